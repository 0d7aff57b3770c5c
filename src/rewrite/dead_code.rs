//! Erasing unreachable blocks, and the ops and block arguments that nothing needs.
//!
//! Values are assumed dead until they are proved live, so cycles of dead values are erased too.
//! Both searches are linear.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::subtree::Subtree;
use super::{Pinned, Rewriter};
use crate::analysis::EffectCache;
use crate::definition::AnyBranch;
use crate::ir::{Block, Ir, Op, Region, ScratchMap, ScratchSet, Value, ValueKind};

/// Erases dead code, as the `dce` pass and the greedy driver do. Keep one for many functions, so that
/// its buffers are reused.
#[derive(Default)]
pub struct DeadCode {
    live_ops: ScratchSet<Op>,
    live_arguments: ScratchSet<Value>,
    reachable: ScratchSet<Block>,
    /// The live ops in the order in which they were found.
    found: Vec<Op>,
    /// The blocks of the live ops.
    blocks: Vec<Block>,
    /// The values that branches pass to arguments that are not live yet. Each argument has a linked
    /// list in `passed`, and this is the index of its head.
    last_passed: ScratchMap<Value, u32>,
    passed: Vec<(Value, Option<u32>)>,
    /// The values that are known to be used, and whose definitions are yet to be marked.
    values: Vec<Value>,
    effects: EffectCache,
}

impl DeadCode {
    /// Makes the buffers.
    pub fn new() -> Self {
        Self { found: Vec::with_capacity(64), blocks: Vec::with_capacity(16), ..Self::default() }
    }

    /// Erases the blocks inside `root` that are unreachable from their region's entry. A region
    /// keeps them all if another op uses anything in them. Linear in `root`.
    #[doc(alias = "eraseUnreachableBlocks")]
    #[track_caller]
    pub fn erase_unreachable_blocks(&mut self, rw: &mut Rewriter<'_>, root: Op) {
        let mut multi_block = Vec::new();
        let has_several = |region: &Region| region.entry_block(rw) != region.last_block(rw);
        root.for_each_view(rw, |op| {
            if op.has_regions() {
                multi_block.extend(op.op().regions(rw).filter(has_several));
            }
        });
        // Inner regions go first, as they may be erased with a block around them.
        for region in multi_block.into_iter().rev() {
            if !self.is_in_flow_order(rw, region) {
                self.erase_unreachable_in(rw, region);
            }
        }
    }

    pub(super) fn erase_unreachable_in(&mut self, rw: &mut Rewriter<'_>, region: Region) {
        self.reachable.clear();
        let mut stack = Vec::from_iter(region.entry_block(rw));
        while let Some(block) = stack.pop() {
            if self.reachable.insert(block) {
                stack.extend(block.successors(rw));
            }
        }
        stack.extend(region.blocks(rw).filter(|&block| !self.reachable.contains(block)));
        rw.erase_blocks(&stack);
    }

    /// Whether each block but the entry follows one of its predecessors. Then all are reachable, and
    /// each follows its dominators. Linear in the region's blocks and edges.
    pub(super) fn is_in_flow_order(&mut self, ir: &Ir, region: Region) -> bool {
        self.reachable.clear();
        let reached = &mut self.reachable;
        region.blocks(ir).enumerate().all(|(number, block)| {
            let is_reached = number == 0 || reached.contains(block);
            block.successors(ir).for_each(|next| _ = reached.insert(next));
            is_reached
        })
    }

    /// Whether a region has an unused block argument, or could have a cycle of values. If no region
    /// does, erasing unused ops removes all dead code. Linear in the region's blocks and edges.
    pub(super) fn may_hide_dead_values(&mut self, ir: &Ir, region: Region) -> bool {
        self.reachable.clear();
        let earlier = &mut self.reachable;
        !region.is_ordered(ir)
            || region.blocks(ir).any(|block| {
                let is_loop = block.predecessors(ir).any(|from| !earlier.contains(from));
                earlier.insert(block);
                is_loop
                    || (!block.is_entry(ir)
                        && block.arguments(ir).any(|argument| argument.use_empty(ir)))
            })
    }

    /// Erases the ops and block arguments inside `root`, except those that an effect, a terminator
    /// or an op outside `root` depends on. That includes cycles of dead values. Linear in `root`.
    #[doc(alias = "runRegionDCE")]
    #[track_caller]
    pub fn erase_dead_values(&mut self, rw: &mut Rewriter<'_>, root: Op) {
        let pinned = Pinned::find(rw, root);
        self.erase_dead_values_except(rw, root, &pinned);
    }

    /// As [`erase_dead_values`](Self::erase_dead_values), given what is used from outside.
    pub(super) fn erase_dead_values_except(
        &mut self,
        rw: &mut Rewriter<'_>,
        root: Op,
        pinned: &Pinned,
    ) {
        let are_all_live = self.find_live(rw, root, pinned);
        let (mut dead, mut blocks) = (Vec::new(), Vec::new());
        for &block in &self.blocks {
            if !are_all_live {
                dead.extend(block.ops(rw).filter(|&op| !self.live_ops.contains(op)));
            }
            if !block.is_entry(rw) && block.arguments(rw).any(|argument| self.is_dead(rw, argument))
            {
                blocks.push(block);
            }
        }
        if !blocks.is_empty() {
            for block in &self.blocks {
                if let Some(branch) = block.last_op(rw).filter(|last| last.num_successors(rw) != 0)
                {
                    remove_dead_operands(rw, branch, |ir, argument| self.is_dead(ir, argument));
                }
            }
        }
        for op in dead.into_iter().rev() {
            op.results(rw).for_each(|result| rw.drop_all_uses(result));
            rw.erase_op(op);
        }
        for block in blocks {
            let flags: Vec<bool> =
                block.arguments(rw).map(|argument| self.is_dead(rw, argument)).collect();
            rw.remove_flagged_arguments(block, &flags);
        }
    }

    /// Marks the live ops and arguments, and returns whether all ops are live.
    fn find_live(&mut self, ir: &Ir, root: Op, pinned: &Pinned) -> bool {
        self.live_ops.clear();
        self.live_arguments.clear();
        self.last_passed.clear();
        self.values.clear();
        self.effects.clear();
        self.passed.clear();
        self.found.clear();
        self.blocks.clear();
        self.found.push(root);
        self.values.extend(&pinned.values);
        let (mut done, mut subtree) = (0, Subtree::new(ir, root, pinned));
        let mut seen = 1;
        while let Some(&op) = self.found.get(done) {
            done += 1;
            let view = op.view(ir);
            if op != root && view.num_successors() == 0 {
                for operand in view.operands().flatten() {
                    self.mark_value(ir, operand, &mut subtree);
                }
            } else if op != root {
                self.use_branch_operands(ir, op);
            }
            if view.has_regions() {
                seen += self.mark_always_live_in(ir, op, pinned);
            }
            while let Some(value) = self.values.pop() {
                self.mark_value(ir, value, &mut subtree);
            }
        }
        seen == done
    }

    /// Marks the ops directly in a live op that are live even if their results are unused. Returns
    /// the number of ops that it has visited.
    fn mark_always_live_in(&mut self, ir: &Ir, op: Op, pinned: &Pinned) -> usize {
        let mut count = 0;
        for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
            self.blocks.push(block);
            for nested in block.ops(ir) {
                count += 1;
                let is_needed = nested.view(ir).num_successors() != 0
                    || !self.effects.is_removable(nested, ir)
                    || pinned.contains(nested);
                if is_needed && self.live_ops.insert(nested) {
                    self.found.push(nested);
                }
            }
        }
        count
    }

    fn use_branch_operands(&mut self, ir: &Ir, op: Op) {
        let Some(branch) = op.cast::<AnyBranch>(ir) else {
            self.values.extend(op.operands(ir));
            // An op that does not say what it passes needs all its successors' arguments.
            op.successors(ir).for_each(|block| self.values.extend(block.arguments(ir)));
            return;
        };
        let mut is_passed: SmallVec<[bool; 16]> = smallvec![false; op.num_operands(ir)];
        for (block, numbers) in op.successors(ir).zip(&*branch.successor_operands(ir)) {
            for (argument, number) in block.arguments(ir).zip(numbers.clone()) {
                is_passed[number] = true;
                if self.live_arguments.contains(argument) {
                    self.values.push(op.operand(ir, number));
                } else {
                    let before = self.last_passed.insert(argument, self.passed.len() as u32);
                    self.passed.push((op.operand(ir, number), before));
                }
            }
        }
        self.values.extend(
            op.operands(ir)
                .zip(is_passed)
                .filter_map(|(operand, is_passed)| (!is_passed).then_some(operand)),
        );
    }

    /// Marks the definition of a value as live. What branches pass to it is added to `values`.
    #[inline(always)]
    fn mark_value(&mut self, ir: &Ir, value: Value, subtree: &mut Subtree) {
        if let Some(op) = value.defining_op(ir) {
            if self.live_ops.insert(op) && subtree.contains(ir, op) {
                self.found.push(op);
            }
        } else if self.live_arguments.insert(value) {
            let mut entry = self.last_passed.get(value);
            while let Some(index) = entry {
                let passed;
                (passed, entry) = self.passed[index as usize];
                self.values.push(passed);
            }
        }
    }

    /// The arguments of an entry block are never dead, since the op around it decides what they
    /// are.
    fn is_dead(&self, ir: &Ir, argument: Value) -> bool {
        !self.live_arguments.contains(argument)
            && matches!(argument.kind(ir), ValueKind::Argument { block, .. } if !block.is_entry(ir))
    }
}

impl fmt::Debug for DeadCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeadCode").finish_non_exhaustive()
    }
}

/// Erases a block's unused arguments and the operands passed to them. Returns false and does
/// nothing for an entry block, or if a predecessor lacks the `Branch` interface.
pub(super) fn erase_unused_arguments(rw: &mut Rewriter<'_>, block: Block) -> bool {
    if block.is_entry(rw) || block.users(rw).any(|user| user.cast::<AnyBranch>(rw).is_none()) {
        return false;
    }
    let is_unused: Vec<bool> = block.arguments(rw).map(|argument| argument.use_empty(rw)).collect();
    for branch in Vec::from_iter(block.distinct_users(rw)) {
        remove_dead_operands(rw, branch, |ir, argument| match argument.kind(ir) {
            ValueKind::Argument { block: owner, number } => owner == block && is_unused[number],
            ValueKind::Result { .. } => false,
        });
    }
    rw.remove_flagged_arguments(block, &is_unused);
    true
}

/// Removes the operands that a branch passes to dead arguments.
fn remove_dead_operands(rw: &mut Rewriter<'_>, op: Op, is_dead: impl Fn(&Ir, Value) -> bool) {
    let Some(branch) = op.cast::<AnyBranch>(rw) else { return };
    let ranges = branch.successor_operands(rw);
    let edges = op.successors(rw).zip(ranges.iter().cloned());
    let passes = edges.flat_map(|(block, numbers): (Block, _)| block.arguments(rw).zip(numbers));
    let mut removed: Vec<usize> =
        passes.filter(|&(argument, _)| is_dead(rw, argument)).map(|(_, number)| number).collect();
    if !removed.is_empty() {
        removed.sort_unstable();
        rw.remove_operands(op, &removed);
    }
}

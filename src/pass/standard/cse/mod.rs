//! Common subexpression elimination.
//!
//! Ops are visited in a pre-order of the dominator tree, and each is looked up in a scoped hash
//! table of the ops that dominate it. Ops are erased only at the end, as in MLIR, so that the
//! results are the same.

mod available;

use std::fmt;

use self::available::AvailableOps;
use crate::analysis::{Dominance, DominatorTreeBuilder, EffectCache, Effects, PostDominance};
use crate::context::Context;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, OpView, Region, SparseSet};
use crate::pass::{Analyses, Pass, PreservedAnalyses, Statistic};

/// `cse`: replaces an op by an equivalent one that dominates it, and erases trivially dead ops.
///
/// To be merged, two ops must have no effects, or only read memory and be in one block with no
/// write between them. Ops with single-block regions are merged too. It takes linear time, plus the
/// size of each op with regions that is dominated by another with the same name, operands and size.
///
/// An op stays if something outside it, such as a detached op, uses a value nested in it.
pub struct Cse {
    available: AvailableOps,
    tasks: Vec<Task>,
    to_erase: Vec<Op>,
    effects: EffectCache,
    dominators: DominatorTreeBuilder,
    /// The last id that was given to a [`Position::memory_state`] or a
    /// [`Position::isolated_scope`].
    last_id: u64,
    summary: Summary,
    /// How many ops the latest run has merged into others, and how many it has found unused.
    num_merged: usize,
    num_dead: usize,
}

/// Where an op is, as far as that limits what can replace it.
#[derive(Clone, Copy)]
struct Position {
    /// Identifies the nearest enclosing op that may be isolated from above.
    isolated_scope: u64,
    /// Identifies a run of ops in one block that has no write.
    memory_state: u64,
    /// The number of blocks that dominate the op, its own included.
    depth: usize,
    is_ordered: bool,
}

/// Running totals, from which the size and effects of an op with regions follow.
#[derive(Clone, Copy)]
struct Summary {
    /// The number of ops that have been visited.
    ops: u64,
    /// The effects of the ops visited so far in the regions of the innermost unfinished op.
    effects: Effects,
}

enum Task {
    Block(Block, Position),
    /// Visit an op whose regions are done, and the ops after it. It has the summary from before
    /// those regions.
    Resume(Op, Position, Summary),
}

/// Why [`Cse::scan`] has stopped.
enum Stop {
    End,
    Regions(Op),
    Duplicate { op: Op, available: Op },
}

impl Cse {
    /// The pass.
    pub fn new() -> Self {
        Self {
            available: AvailableOps::default(),
            tasks: Vec::with_capacity(16),
            to_erase: Vec::new(),
            effects: EffectCache::default(),
            dominators: DominatorTreeBuilder::default(),
            last_id: 0,
            summary: Summary { ops: 0, effects: Effects::None },
            num_merged: 0,
            num_dead: 0,
        }
    }

    fn push_regions(&mut self, ir: &Ir, op: Op, outer: Position) {
        let is_isolated = op.might_have_trait(ir, Trait::IsolatedFromAbove);
        let isolated_scope = if is_isolated { self.new_id() } else { outer.isolated_scope };
        for region in op.regions(ir).rev() {
            let position = Position {
                isolated_scope,
                depth: outer.depth + 1,
                is_ordered: region.is_ordered(ir),
                ..outer
            };
            match region.single_block(ir) {
                Some(block) => self.tasks.push(Task::Block(block, position)),
                None if region.is_empty(ir) => {}
                None => self.push_blocks(ir, region, position),
            }
        }
    }

    fn push_blocks(&mut self, ir: &Ir, region: Region, position: Position) {
        // For each block that dominates the current one, `ends` has the end of its subtree.
        let (start, mut ends) = (self.tasks.len(), Vec::new());
        let tree = self.dominators.build(ir, region);
        // Unreachable ops are not visited, but their effects count.
        for block in region.blocks(ir).filter(|&block| !tree.is_reachable(block)) {
            for op in block.ops(ir) {
                self.summary.effects = self.summary.effects.max(self.effects.of(op, ir));
            }
        }
        for (number, (block, dominated)) in tree.pre_order().into_iter().enumerate() {
            while ends.pop_if(|end| *end <= number).is_some() {}
            let depth = position.depth + ends.len();
            self.tasks.push(Task::Block(block, Position { depth, ..position }));
            ends.push(number + dominated);
        }
        self.tasks[start..].reverse();
    }

    /// Visits ops from `next` on, until one has regions that must be visited first.
    fn visit_ops(&mut self, ir: &mut Ir, mut next: Option<Op>, mut position: Position) {
        while let Some(op) = next {
            next = match self.scan(ir, op, &mut position) {
                Stop::End => None,
                Stop::Regions(op) => {
                    self.tasks.push(Task::Resume(op, position, self.summary));
                    self.summary.effects = Effects::None;
                    return self.push_regions(ir, op, position);
                }
                Stop::Duplicate { op, available } => {
                    self.replace(ir, op, available, position.is_ordered);
                    op.next(ir)
                }
            };
        }
    }

    /// Visits the ops from `first` on, until the block ends or one has regions or is a duplicate.
    #[inline(never)]
    fn scan(&mut self, ir: &Ir, first: Op, position: &mut Position) -> Stop {
        let mut view = first.view(ir);
        while !view.has_regions() {
            let effects = Effects::own(view.op(), view.ir());
            if let Some(available) = self.visit(view, effects, 0, position) {
                return Stop::Duplicate { op: view.op(), available };
            }
            let Some(next) = view.next() else { return Stop::End };
            view = next;
        }
        Stop::Regions(view.op())
    }

    /// Visits an op whose regions are done. `before` is the summary from before those regions.
    fn finish(&mut self, ir: &mut Ir, op: Op, position: &mut Position, before: Summary) {
        let mut effects = Effects::own(op, ir);
        if op.has_trait(ir, Trait::RecursiveEffects) {
            effects = effects.max(self.summary.effects);
        }
        self.summary.effects = before.effects;
        let size = self.summary.ops - before.ops;
        if let Some(available) = self.visit(op.view(ir), effects, size, position) {
            self.replace(ir, op, available, position.is_ordered);
        }
    }

    /// Visits an op that has `size` ops nested in it, and returns the op that can replace it.
    #[inline(always)]
    fn visit(
        &mut self,
        view: OpView<'_>,
        effects: Effects,
        size: u64,
        position: &mut Position,
    ) -> Option<Op> {
        self.summary =
            Summary { ops: self.summary.ops + 1, effects: self.summary.effects.max(effects) };
        let (ir, op, traits) = (view.ir(), view.op(), view.traits());
        if effects == Effects::Any {
            position.memory_state = self.new_id();
            return None;
        } else if traits.contains(Trait::Terminator)
            || traits.contains(Trait::Symbol)
            || view.num_successors() != 0
        {
            return None;
        } else if view.use_empty() {
            self.to_erase.push(op);
            return None;
        }
        let only_reads = effects == Effects::Reads && !traits.contains(Trait::RecursiveEffects);
        let has_branches = |region: Region| region.entry_block(ir) != region.last_block(ir);
        if !(effects == Effects::None || only_reads)
            || (view.has_regions() && op.regions(ir).any(has_branches))
        {
            return None;
        }
        // A read can match only another with no write in between.
        let scope = if only_reads { position.memory_state } else { position.isolated_scope };
        self.available.find_or_insert(view, size, scope)
    }

    fn replace(&mut self, ir: &mut Ir, op: Op, available: Op, is_ordered: bool) {
        if is_ordered {
            for (old, new) in op.results(ir).zip(available.results(ir)) {
                ir.replace_all_uses_with(old, new);
            }
        } else if op.users(ir).any(|user| user == op) {
            // As in MLIR, an op that uses its own result is not merged.
            return;
        } else {
            // In a graph region, an earlier user may be in the table already, under a hash of its
            // old operands. Such a user is left alone.
            let block = op.parent_block(ir);
            ir.replace_op_uses_with_if(op, available.results(ir), |ir, at| {
                let user = at.owner();
                user.parent_block(ir) != block
                    || op.is_before_in_block(ir, user)
                    || self.effects.of(user, ir) != Effects::None
            });
        }
        if op.use_empty(ir) {
            self.to_erase.push(op);
            self.num_merged += 1;
        }
        if available.loc(ir).is_unknown() {
            ir.set_op_loc(available, op.loc(ir));
        }
    }

    /// In `to_erase`, nested ops come before the ops around them.
    fn erase_dead_ops(&mut self, ir: &mut Ir) {
        // The ops around one that could not be erased. Trying each would be quadratic in the depth.
        let mut kept = SparseSet::default();
        for op in self.to_erase.drain(..) {
            if !kept.contains(&op) && ir.try_erase_op(op).is_err() {
                _ = op.ancestors(ir).all(|outer| kept.insert(outer));
            }
        }
    }

    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }
}

impl Default for Cse {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Cse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cse").finish_non_exhaustive()
    }
}

impl Pass for Cse {
    fn name(&self) -> &str {
        "cse"
    }

    fn title(&self) -> &str {
        "CSE"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    /// It erases no branch, and no block except with the whole op around it.
    fn preserves(&self) -> PreservedAnalyses {
        PreservedAnalyses::none().with::<Dominance>().with::<PostDominance>()
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic {
                name: "num-cse'd",
                summary: "Ops replaced by an equivalent one",
                value: self.num_merged,
            },
            Statistic { name: "num-dce'd", summary: "Unused ops erased", value: self.num_dead },
        ]
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn can_be_nested(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.available.leave_blocks(0);
        self.tasks.clear();
        self.to_erase.clear();
        self.num_merged = 0;
        self.effects.clear();
        let start = Position { isolated_scope: 0, memory_state: 0, depth: 0, is_ordered: true };
        self.push_regions(ir, root, start);
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Block(block, position) => {
                    self.available.leave_blocks(position.depth - 1);
                    self.available.enter_block();
                    let position = Position { memory_state: self.new_id(), ..position };
                    self.visit_ops(ir, block.first_op(ir), position);
                }
                Task::Resume(op, mut position, before) => {
                    self.available.leave_blocks(position.depth);
                    self.finish(ir, op, &mut position, before);
                    self.visit_ops(ir, op.next(ir), position);
                }
            }
        }
        self.num_dead = self.to_erase.len() - self.num_merged;
        self.erase_dead_ops(ir);
        Ok(())
    }
}

//! Loop-invariant code motion.
//!
//! Hoisting out of one loop after another moves an op once for each loop around it, which is
//! quadratic in the depth. Here one walk visits definitions before their uses, and moves each op
//! straight to its final place.
//!
//! A block's *level* is the number of regions between it and the block of the root. An op can go to
//! the highest level among the definitions of the values that it uses, which have moved already,
//! but only as far as the ops around it are all loops.
//!
//! An op with regions is placed after the ops in it, and also uses what those *capture*: the values
//! from outside it. For each level on the way to the current op, a max-heap has the levels of the
//! values that the ops there capture. When an op is placed, the heap of its regions is merged into
//! that of its new level, the smaller into the larger. All this is skipped in ops that cannot move
//! anyway, as most have effects.

use std::collections::BinaryHeap;
use std::mem;

use crate::analysis::{DominatorTreeBuilder, EffectCache, Effects};
use crate::context::Context;
use crate::definition::{AnyLoopLike, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, InsertPoint, Ir, Op, Region, ScratchMap, Value};
use crate::pass::{Analyses, Pass};
use crate::rewrite::Rewriter;

/// `loop-invariant-code-motion`: moves ops that compute the same in each iteration out of
/// [`LoopLike`](crate::definition::LoopLike) ops.
///
/// An op moves if it is directly in a loop, has no effect, is [speculatable](Op::is_speculatable),
/// and uses only values from outside the loop. It takes its regions with it. Loads stay where they
/// are, and so do allocations, which therefore never leave their [scope](Op::allocation_scope).
///
/// Each op moves at most once, however many loops it leaves, and the time is near-linear.
///
/// ```
/// use ixir::dialects::arith::MulI;
/// use ixir::dialects::scf::For;
/// use ixir::pass::LoopInvariantCodeMotion;
/// use ixir::prelude::*;
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse(
///     "func.func @f(%n: index) {
///        scf.for %i = %n to %n step %n { %square = arith.muli %n, %n : index }
///        return
///      }",
/// )?;
/// let counted = module.walk(&ir).find(|op| op.is::<For>(&ir)).unwrap();
/// let moved = LoopInvariantCodeMotion::new().hoist(&mut Rewriter::new(&mut ir), counted);
/// assert!(moved == 1 && counted.prev(&ir).unwrap().is::<MulI>(&ir));
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "LICM")]
#[derive(Debug, Default)]
pub struct LoopInvariantCodeMotion {
    tasks: Vec<Task>,
    /// The ops around the current one, outermost first. Each is at the level of its index.
    around: Vec<Op>,
    /// The levels of the blocks that [matter](Position::matters). No op can leave any other block,
    /// so the level of a value there counts as 0.
    levels: ScratchMap<Block, usize>,
    /// For each level, the lower levels whose values are used by the ops that have been placed
    /// there.
    captures: Vec<BinaryHeap<usize>>,
    effects: EffectCache,
    dominators: DominatorTreeBuilder,
    num_moved: usize,
}

/// Where a block is among the loops.
#[derive(Clone, Copy, Debug)]
struct Position {
    level: usize,
    /// The lowest level that its ops can reach by leaving only loops.
    floor: usize,
    /// Whether an op around it may move, depending on what it captures.
    tracks_captures: bool,
}

impl Position {
    fn is_loop_body(self) -> bool {
        self.floor < self.level
    }

    /// Whether the operands of the ops here can affect what moves.
    fn matters(self) -> bool {
        self.is_loop_body() || self.tracks_captures
    }
}

#[derive(Debug)]
enum Task {
    Block(Block, Position),
    /// Place an op whose regions are done, and visit the ops after it.
    Resume(Op, Position),
}

impl LoopInvariantCodeMotion {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Hoists from `root` if it is a loop, and from all loops nested in it. No op moves further
    /// than to just before `root`. Returns how many have moved.
    ///
    /// It is near-linear in the size of `root`, so call it once on a nest of loops, not on each.
    #[doc(alias = "moveLoopInvariantCode")]
    #[track_caller]
    pub fn hoist(&mut self, rw: &mut Rewriter<'_>, root: Op) -> usize {
        self.tasks.clear();
        self.around.clear();
        self.levels.clear();
        self.effects.clear();
        self.num_moved = 0;
        self.push_regions(rw, root, Position { level: 0, floor: 0, tracks_captures: false });
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Block(block, position) => self.visit_ops(rw, block.first_op(rw), position),
                Task::Resume(op, position) => {
                    let next = op.next(rw);
                    self.around.pop();
                    if position.matters() {
                        self.place_with_regions(rw, op, position);
                    }
                    self.visit_ops(rw, next, position);
                }
            }
        }
        self.num_moved
    }

    /// Visits ops from `next` on, until one has regions that must be visited first.
    fn visit_ops(&mut self, rw: &mut Rewriter<'_>, mut next: Option<Op>, position: Position) {
        while let Some(op) = next {
            let view = op.view(rw);
            if view.has_regions() {
                self.tasks.push(Task::Resume(op, position));
                return self.push_regions(rw, op, position);
            }
            next = view.next().map(|next| next.op());
            if position.matters() {
                self.place(rw, op, position, 0);
            }
        }
    }

    fn push_regions(&mut self, ir: &Ir, op: Op, outer: Position) {
        let level = outer.level + 1;
        self.around.push(op);
        if self.captures.len() <= level {
            self.captures.resize_with(level + 1, BinaryHeap::new);
        }
        self.captures[level].clear();
        let as_loop = op.cast::<AnyLoopLike>(ir).filter(|_| can_be_left(op, ir));
        let loop_regions = as_loop.map_or(0..0, |op| op.loop_regions(ir));
        let tracks_captures =
            outer.tracks_captures || (outer.is_loop_body() && can_move(op, ir, &mut self.effects));
        for (number, region) in op.regions(ir).enumerate().rev() {
            let floor = if loop_regions.contains(&number) { outer.floor } else { level };
            self.push_blocks(ir, region, Position { level, floor, tracks_captures });
        }
    }

    fn push_blocks(&mut self, ir: &Ir, region: Region, position: Position) {
        if position.matters() {
            region.blocks(ir).for_each(|block| _ = self.levels.insert(block, position.level));
        }
        if !position.is_loop_body() || region.entry_block(ir) == region.last_block(ir) {
            self.tasks.extend(region.blocks(ir).rev().map(|block| Task::Block(block, position)));
            return;
        }
        // The operands of an unreachable op need not dominate the loop, so it has to stay.
        let tree = self.dominators.build(ir, region);
        let unreachable = region.blocks(ir).filter(|&block| !tree.is_reachable(block));
        let pinned = Position { floor: position.level, ..position };
        self.tasks.extend(unreachable.map(|block| Task::Block(block, pinned)));
        let reachable = tree.pre_order().into_iter().rev();
        self.tasks.extend(reachable.map(|(block, _)| Task::Block(block, position)));
    }

    fn place_with_regions(&mut self, rw: &mut Rewriter<'_>, op: Op, position: Position) {
        let inner = position.level + 1;
        let level = self.place(rw, op, position, self.captures[inner].peek().copied().unwrap_or(0));
        if !position.tracks_captures {
            return;
        }
        let [merged, captured] =
            self.captures.get_disjoint_mut([level, inner]).expect("no op moves inwards");
        while captured.peek() == Some(&level) {
            captured.pop();
        }
        if captured.len() > merged.len() {
            mem::swap(captured, merged);
        }
        merged.extend(captured.drain());
    }

    /// Moves `op` as far out as it can go, and returns its level then. `captured` is the highest
    /// level of the values that its regions capture.
    #[inline(always)]
    fn place(
        &mut self,
        rw: &mut Rewriter<'_>,
        op: Op,
        position: Position,
        captured: usize,
    ) -> usize {
        let mut level = position.floor.max(captured);
        for operand in op.view(rw).operands() {
            if level == position.level {
                break;
            }
            level = level.max(self.level_of(operand, rw, position));
        }
        if level < position.level && can_move(op, rw, &mut self.effects) {
            rw.move_op(op, InsertPoint::Before(self.around[level]));
            self.num_moved += 1;
        } else {
            level = position.level;
        }
        if position.tracks_captures {
            self.record_captures(rw, op, Position { level, ..position });
        }
        level
    }

    fn record_captures(&mut self, ir: &Ir, op: Op, position: Position) {
        for operand in op.view(ir).operands() {
            let used = self.level_of(operand, ir, position);
            let captures = &mut self.captures[position.level];
            if (1..position.level).contains(&used) && captures.peek() != Some(&used) {
                captures.push(used);
            }
        }
    }

    /// The level of an operand of an op at `position`. One that is dropped or detached, or from a
    /// deeper region, gets the op's own level, which keeps the op in place.
    #[inline(always)]
    fn level_of(&self, operand: Option<Value>, ir: &Ir, position: Position) -> usize {
        match operand.and_then(|value| value.parent_block(ir)) {
            Some(block) => self.levels.get(block).unwrap_or(0).min(position.level),
            None => position.level,
        }
    }
}

impl Pass for LoopInvariantCodeMotion {
    fn name(&self) -> &str {
        "loop-invariant-code-motion"
    }

    fn title(&self) -> &str {
        "LoopInvariantCodeMotion"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn can_be_nested(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.hoist(&mut Rewriter::new(ir), root);
        Ok(())
    }
}

/// Whether there is a place before the loop, in which the same values and symbols are visible.
fn can_be_left(op: Op, ir: &Ir) -> bool {
    op.parent_block(ir).is_some()
        && !op.has_trait(ir, Trait::IsolatedFromAbove)
        && !op.has_trait(ir, Trait::SymbolTable)
}

/// Moving an op that has no effect and cannot trap leaves the answers in `effects` right.
fn can_move(op: Op, ir: &Ir, effects: &mut EffectCache) -> bool {
    let view = op.view(ir);
    !view.traits().contains(Trait::Terminator)
        && !view.traits().contains(Trait::Symbol)
        && view.num_successors() == 0
        && effects.of(op, ir) == Effects::None
        && effects.is_speculatable(op, ir)
        && op.name(ir).allows_any_parent(ir)
}

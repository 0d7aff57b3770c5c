//! The greedy driver's listener, which queues what each edit may have made simpler.
//!
//! Whatever it misses is found by the next round. But a chain of rewrites that each need a new
//! round is quadratic, so it also queues the ops near an edit: neighbours, parents and
//! predecessors.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::scopes::Scopes;
use super::selection::Selection;
use super::worklist::{NARROW, Task, Worklist};
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, OpView, Region, Use, Value, ValueKind};
use crate::rewrite::pinned::Pinned;
use crate::rewrite::subtree::Subtree;
use crate::rewrite::{Change, Listener, PatternSet, Rewriter};

/// Keeps the driver's state up to date, and forwards each notification to the user's listener.
pub(super) struct Tracker<'a, 'u> {
    pub(super) patterns: &'a PatternSet,
    pub(super) worklist: &'a mut Worklist,
    /// The values that have lost a use. Their remaining uses are counted after the rewrite.
    pub(super) values_to_recheck: &'a mut Vec<Value>,
    pub(super) subtree: Subtree,
    pub(super) scopes: Scopes,
    pub(super) pinned: Pinned,
    /// The ops that may be rewritten, if not all in the subtree may.
    pub(super) selection: Option<Selection>,
    /// Whether block arguments that always receive the same value are removed.
    pub(super) is_aggressive: bool,
    pub(super) user_listener: Option<&'a mut (dyn Listener + 'u)>,
}

impl Tracker<'_, '_> {
    /// Drops all that is queued, to end a round early.
    #[cold]
    pub(super) fn clear_tasks(&mut self) {
        self.worklist.clear();
        self.values_to_recheck.clear();
    }

    /// A rewriter that notifies only the user's listener, for the edits between two sweeps.
    #[inline]
    pub(super) fn untracked_rewriter<'r>(&'r mut self, ir: &'r mut Ir) -> Rewriter<'r> {
        match &mut self.user_listener {
            Some(user_listener) => Rewriter::new(ir).with_listener(&mut **user_listener),
            None => Rewriter::new(ir),
        }
    }

    #[inline(always)]
    pub(super) fn next_task(&mut self, ir: &Ir) -> Option<Task> {
        if !self.values_to_recheck.is_empty()
            && let Some(unused) = self.recheck_values(ir)
        {
            return Some(Task::Op(unused));
        }
        self.worklist.pop(ir)
    }

    /// Queues the definitions of the values that now have at most one use, since they may simplify.
    /// Stops at a simple op that is now unused, and returns it so that it is erased at once.
    fn recheck_values(&mut self, ir: &Ir) -> Option<Op> {
        while let Some(value) = self.values_to_recheck.pop() {
            if let Some(op) = value.definition_if_live(ir)
                && op.is_simple()
                && (op.traits().contains(Trait::Constant)
                    || self.patterns.for_name(op.name()).are_local())
            {
                // The fold and the patterns of such an op do not depend on its uses.
                if op.use_empty() {
                    return Some(op.op());
                }
            } else if value.is_live(ir) && !value.has_n_uses_or_more(ir, 2) {
                self.push_definition(ir, value);
            }
        }
        None
    }

    fn push_definition(&mut self, ir: &Ir, value: Value) {
        let owner = match value.kind(ir) {
            ValueKind::Result { op, .. } => op,
            ValueKind::Argument { block, .. } => {
                if value.use_empty(ir) {
                    self.worklist.push_block(ir, block);
                }
                let Some(parent) = block.parent_op(ir) else { return };
                parent
            }
        };
        self.worklist.push(ir, owner);
        if value.use_empty(ir) {
            self.worklist.push_change(ir, owner, Change::Unused(value));
        }
    }

    /// Queues an op that is new or has changed. Returns the op with regions whose patterns may read
    /// its operands: the op itself, or for a terminator that leaves its region, the op around it.
    #[inline(always)]
    fn push_changed(&mut self, ir: &Ir, op: Op) -> Option<Op> {
        let view = op.view(ir);
        let is_terminator = view.traits().contains(Trait::Terminator);
        self.worklist.push_changed(ir, op);
        if view.has_regions() {
            self.push_neighbours([view.prev(), view.next()]);
        }
        if is_terminator {
            if view.num_successors() == 0
                && let Some(parent) = op.parent_op(ir)
            {
                self.worklist.defer(parent);
                return Some(parent);
            }
            if self.is_aggressive {
                self.push_targets(ir, view);
            }
        }
        view.has_regions().then_some(op)
    }

    /// Queues the successors of a changed branch, whose arguments may have become redundant. Those
    /// of a branch with many successors wait for the end of the round.
    fn push_targets(&mut self, ir: &Ir, branch: OpView<'_>) {
        if branch.num_successors() <= NARROW {
            for target in branch.successors().flatten() {
                if target.num_arguments(ir) != 0 {
                    self.worklist.push_block(ir, target);
                }
            }
        }
    }

    /// Queues the neighbours that have regions, since adjacent ops with regions may be merged.
    #[inline(always)]
    fn push_neighbours(&mut self, [prev, next]: [Option<OpView<'_>>; 2]) {
        let mut push = |neighbour: Option<OpView<'_>>| {
            if let Some(view) = neighbour.filter(|view| view.has_regions()) {
                self.worklist.defer(view.op());
            }
        };
        push(prev);
        push(next);
    }

    /// Queues what may be simpler once an op has been erased.
    #[inline(always)]
    fn push_surroundings(&mut self, ir: &Ir, view: OpView<'_>) {
        let (op, prev, next) = (view.op(), view.prev(), view.next());
        self.push_neighbours([prev, next]);
        if !view.is_simple() {
            view.successors().flatten().for_each(|block| self.worklist.push_block(ir, block));
        }
        // A block that is left with a terminator and at most one other op may be skipped or merged.
        let is_small = match (prev, next) {
            (Some(prev), Some(next)) => prev.prev().is_none() && next.next().is_none(),
            _ => op.parent_block(ir).is_some_and(|block| block.ops(ir).nth(3).is_none()),
        };
        if is_small && let Some(block) = op.parent_block(ir) {
            self.worklist.push_block(ir, block);
            block.parent_op(ir).into_iter().for_each(|parent| self.worklist.defer(parent));
        }
    }

    /// Queues the moved ops if they are no more than the other ops in their new block, and
    /// otherwise only the first and the last. So merges queue each op at most a logarithmic number
    /// of times.
    fn push_moved(&mut self, ir: &Ir, first: Op, last: Op) {
        let moved = || successors(Some(first), |&op| op.next(ir).filter(|_| op != last));
        let before = successors(first.prev(ir), |op| op.prev(ir));
        let mut others = before.chain(successors(last.next(ir), |op| op.next(ir)));
        if moved().all(|_| others.next().is_some()) {
            moved().for_each(|op| self.worklist.push(ir, op));
        }
        self.worklist.push(ir, first);
        self.push_changed(ir, last);
        self.push_neighbours([first.view(ir).prev(), last.view(ir).next()]);
        last.parent_block(ir).into_iter().for_each(|block| self.worklist.push_block(ir, block));
    }

    /// Updates the caches after ops or blocks have moved from one region to another.
    fn change_region(&mut self, ir: &Ir, from: Option<Region>, to: Option<Region>) {
        if from != to {
            self.subtree.moved_to(ir, to);
            self.scopes.moved(ir, from, to);
            self.pinned.moved(ir, from, to);
        }
    }
}

macro_rules! listen {
    ($(fn $event:ident($this:pat_param, $ir:ident $(, $argument:ident: $ty:ty)*) $body:block)*) => {
        impl Listener for Tracker<'_, '_> {$(
            fn $event(&mut self, $ir: &Ir $(, $argument: $ty)*) {
                let $this = &mut *self;
                $body
                if let Some(user_listener) = &mut self.user_listener {
                    user_listener.$event($ir $(, $argument)*);
                }
            }
        )*}
    };
}

// The rewriter reports every move through `ops_moved`, so `op_moved` is never called.
listen! {
    fn op_created(this, ir, op: Op) {
        if let Some(selection) = &mut this.selection {
            selection.op_created(op);
        }
        this.push_changed(ir, op);
    }

    fn ops_moved(this, ir, ops: RangeInclusive<Op>, from: Option<Block>) {
        let (first, last) = (*ops.start(), *ops.end());
        // Constants are hoisted all the time, and that makes nothing simpler.
        let is_constant = first == last && first.has_trait(ir, Trait::Constant);
        if !is_constant || first.num_regions(ir) != 0 || !this.pinned.is_empty() {
            let from_region = from.and_then(|block| block.parent_region(ir));
            this.change_region(ir, from_region, first.parent_region(ir));
        }
        if !is_constant {
            this.push_moved(ir, first, last);
        }
    }

    fn op_modified(this, ir, op: Op) {
        if op.has_trait(ir, Trait::Constant) {
            this.worklist.mark_all_dirty();
        }
        this.push_changed(ir, op);
    }

    fn location_changed(this, ir, op: Op) {
        // Pooling resets the locations of constants, and that makes nothing simpler.
        if !op.has_trait(ir, Trait::Constant) {
            this.push_changed(ir, op);
        }
    }

    fn type_changed(this, ir, value: Value) {
        this.worklist.mark_all_dirty();
        if let Some(op) = value.defining_op(ir) {
            this.push_changed(ir, op);
        }
    }

    fn operand_replaced(this, ir, at: Use) {
        if let Some(reader) = this.push_changed(ir, at.owner()) {
            this.worklist.push_change(ir, reader, Change::Operand(at));
        }
    }

    fn op_replaced(_, ir, op: Op, values: &[Value]) {}

    fn op_erased(this, ir, op: Op) {
        let view = op.view(ir);
        if !view.traits().contains(Trait::Constant) {
            for operand in view.operands().flatten() {
                this.values_to_recheck.push(operand);
            }
            this.push_surroundings(ir, view);
        }
    }

    fn use_removed(this, ir, value: Value) {
        this.values_to_recheck.push(value);
    }

    fn edge_removed(this, ir, block: Block) {
        this.worklist.push_block(ir, block);
    }

    fn block_inserted(_, ir, block: Block) {}

    fn block_moved(this, ir, block: Block, from: Option<Region>) {
        this.change_region(ir, from, block.parent_region(ir));
    }

    fn block_modified(_, ir, block: Block) {}

    fn block_erased(_, ir, block: Block) {}
}

//! The greedy driver's listener, which queues what each edit may have made simpler.
//!
//! Whatever it misses is found by the next round. But a chain of rewrites that each need a new round
//! is quadratic, so it also queues what is near an edit: neighbours, parents and predecessors.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::scopes::Scopes;
use super::worklist::{Task, Worklist};
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, Region, Use, Value, ValueKind};
use crate::rewrite::pinned::Pinned;
use crate::rewrite::subtree::Subtree;
use crate::rewrite::{Change, Listener, Rewriter};

/// What the driver keeps up to date, and the user's listener after it.
pub(super) struct Tracker<'a, 'u> {
    pub(super) worklist: &'a mut Worklist,
    /// The values that have lost a use. Their uses are counted once the edit is over.
    pub(super) released: &'a mut Vec<Value>,
    pub(super) subtree: Subtree,
    pub(super) scopes: Scopes,
    pub(super) pinned: Pinned,
    pub(super) user: Option<&'a mut (dyn Listener + 'u)>,
}

impl Tracker<'_, '_> {
    /// A rewriter for the edits between sweeps, which only the user's listener needs to know of.
    #[inline]
    pub(super) fn untracked<'r>(&'r mut self, ir: &'r mut Ir) -> Rewriter<'r> {
        match &mut self.user {
            Some(user) => Rewriter::new(ir).with_listener(&mut **user),
            None => Rewriter::new(ir),
        }
    }

    #[inline]
    pub(super) fn next_task(&mut self, ir: &Ir) -> Option<Task> {
        while let Some(value) = self.released.pop() {
            self.push_owner(ir, value);
        }
        self.worklist.pop()
    }

    /// A value that is left with one use or none may let its owner simplify.
    /// A constant must have none.
    #[inline]
    fn push_owner(&mut self, ir: &Ir, value: Value) {
        if !value.is_live(ir) || value.has_n_uses_or_more(ir, 2) {
            return;
        }
        let owner = match value.kind(ir) {
            ValueKind::Result { op, .. }
                if op.has_trait(ir, Trait::Constant) && !value.use_empty(ir) =>
            {
                return;
            }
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

    /// Queues an op that is new or has changed. Returns the op whose patterns read its operands:
    /// for a terminator that leaves its region, that is the op around it.
    #[inline]
    fn push_changed(&mut self, ir: &Ir, op: Op) -> Op {
        self.worklist.push(ir, op);
        if op.num_regions(ir) != 0 {
            self.push_neighbours(ir, [op.prev(ir), op.next(ir)]);
        }
        if op.has_trait(ir, Trait::Terminator)
            && op.num_successors(ir) == 0
            && let Some(parent) = op.parent_op(ir)
        {
            self.worklist.defer(parent);
            return parent;
        }
        op
    }

    /// Ops with regions may merge with the ops beside them.
    #[inline]
    fn push_neighbours(&mut self, ir: &Ir, neighbours: [Option<Op>; 2]) {
        for neighbour in neighbours {
            if let Some(op) = neighbour.filter(|op| op.num_regions(ir) != 0) {
                self.worklist.defer(op);
            }
        }
    }

    /// Queues what may be simpler once `op` has been erased.
    #[inline]
    fn push_surroundings(&mut self, ir: &Ir, op: Op) {
        let (prev, next) = (op.prev(ir), op.next(ir));
        self.push_neighbours(ir, [prev, next]);
        if op.num_successors(ir) != 0 {
            for successor in op.successor_uses(ir).filter_map(|at| at.get(ir)) {
                self.worklist.push_block(ir, successor);
            }
        }
        // A block that is left with a terminator and at most one other op may be skipped or merged.
        let is_small = match (prev, next) {
            (Some(prev), Some(next)) => prev.prev(ir).is_none() && next.next(ir).is_none(),
            _ => op.parent_block(ir).is_some_and(|block| block.ops(ir).nth(3).is_none()),
        };
        if is_small && let Some(block) = op.parent_block(ir) {
            self.worklist.push_block(ir, block);
            block.parent_op(ir).into_iter().for_each(|parent| self.worklist.defer(parent));
        }
    }

    /// Queues moved ops if they are no more than those that they have joined, and otherwise only
    /// the first and the last. So no op is queued more than a logarithmic number of times.
    fn push_moved(&mut self, ir: &Ir, first: Op, last: Op) {
        let moved = || successors(Some(first), |&op| op.next(ir).filter(|_| op != last));
        let before = successors(first.prev(ir), |op| op.prev(ir));
        let mut others = before.chain(successors(last.next(ir), |op| op.next(ir)));
        if moved().all(|_| others.next().is_some()) {
            moved().for_each(|op| self.worklist.push(ir, op));
        }
        self.worklist.push(ir, first);
        self.push_changed(ir, last);
        self.push_neighbours(ir, [first.prev(ir), last.next(ir)]);
        last.parent_block(ir).into_iter().for_each(|block| self.worklist.push_block(ir, block));
    }

    /// Notes that ops or blocks have gone from one region to another.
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
                if let Some(user) = &mut self.user {
                    user.$event($ir $(, $argument)*);
                }
            }
        )*}
    };
}

// The rewriter reports every move through `ops_moved`, so `op_moved` is never called.
listen! {
    fn op_created(this, ir, op: Op) {
        this.push_changed(ir, op);
    }

    fn ops_moved(this, ir, ops: RangeInclusive<Op>, from: Option<Block>) {
        let (first, last) = (*ops.start(), *ops.end());
        let from_region = from.and_then(|block| block.parent_region(ir));
        this.change_region(ir, from_region, first.parent_region(ir));
        // Constants are hoisted all the time, and that makes nothing simpler.
        if first != last || !first.has_trait(ir, Trait::Constant) {
            this.push_moved(ir, first, last);
        }
    }

    fn op_modified(this, ir, op: Op) {
        this.push_changed(ir, op);
    }

    fn operand_replaced(this, ir, at: Use) {
        let reader = this.push_changed(ir, at.owner());
        this.worklist.push_change(ir, reader, Change::Operand(at));
    }

    fn op_replaced(_, ir, op: Op, values: &[Value]) {}

    fn op_erased(this, ir, op: Op) {
        this.released.extend(op.operand_uses(ir).filter_map(|at| at.get(ir)));
        if !op.has_trait(ir, Trait::Constant) {
            this.push_surroundings(ir, op);
        }
    }

    fn use_removed(this, ir, value: Value) {
        this.released.push(value);
    }

    fn block_inserted(_, ir, block: Block) {}

    fn block_moved(this, ir, block: Block, from: Option<Region>) {
        this.change_region(ir, from, block.parent_region(ir));
    }

    fn block_modified(_, ir, block: Block) {}

    fn block_erased(_, ir, block: Block) {}
}

//! Replacing, erasing, moving and copying ops, and replacing uses.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::Rewriter;
use crate::analysis::outside_user;
use crate::ir::{Block, InsertPoint, Ir, Mapping, Op, Revision, Use, Value, Walk, WalkRoot};

/// Ops and uses.
impl Rewriter<'_> {
    /// Replaces the uses of each of an op's results by one of `values`, and erases the op.
    ///
    /// # Panics
    /// Unless there is one value for each result, none is defined by the op or inside it, and
    /// nothing outside the op uses what is nested in it.
    #[inline]
    #[track_caller]
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        let pairs = self.ir.paired(op, values.iter().copied());
        for value in values {
            let owner =
                value.defining_op(self).or_else(|| value.parent_block(self)?.parent_op(self));
            assert!(
                !owner.is_some_and(|owner| op.contains(self, owner)),
                "cannot replace an op by a value that it defines"
            );
        }
        assert!(
            !self.has_outside_users(op),
            "cannot replace an op while something nested in it has uses outside it"
        );
        self.notify(|listener, ir| listener.op_replaced(ir, op, values));
        pairs.for_each(|(old, new)| self.replace_all_uses_with(old, new));
        self.announce_op_erasure(op);
        self.erase_unannounced(op);
    }

    /// [Replaces](Self::replace_op) an op by the results of another.
    #[doc(alias = "replaceOpWithNewOp")]
    #[inline]
    #[track_caller]
    pub fn replace_op_with(&mut self, op: Op, new: impl Into<Op>) {
        let values: SmallVec<[Value; 4]> = new.into().results(self).collect();
        self.replace_op(op, &values);
    }

    /// Erases an op and all that is nested in it.
    #[inline]
    #[track_caller]
    pub fn erase_op(&mut self, op: Op) {
        if self.listener.is_some()
            && (op.use_empty(self) || op.users(self).all(|user| op.contains(self, user)))
            && !self.has_outside_users(op)
        {
            self.announce_op_erasure(op);
        }
        self.erase_unannounced(op);
    }

    /// Moves an op.
    #[track_caller]
    pub fn move_op(&mut self, op: Op, point: InsertPoint) {
        let origin = Origin::of(op, self);
        self.ir.move_op(op, point);
        self.finish_move(op, op, origin);
    }

    /// Moves consecutive ops of one block.
    #[track_caller]
    pub fn splice_ops(&mut self, ops: RangeInclusive<Op>, point: InsertPoint) {
        let (first, last) = ops.clone().into_inner();
        let origin = Origin::of(last, self);
        self.ir.splice_ops(ops, point);
        self.finish_move(first, last, origin);
    }

    /// Inserts a deep copy of an op, made through `mapping` and recorded in it.
    ///
    /// # Panics
    /// If there is no insertion point.
    #[doc(alias = "clone")]
    #[track_caller]
    pub fn clone_op_with(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let point = self.point.expect("the rewriter has no insertion point").anchored(self);
        let copy = self.ir.clone_op_with(op, mapping);
        self.ir.insert_op(copy, point);
        self.announce_creation(copy.into());
        copy
    }

    /// Makes every use of `old` a use of `new`.
    #[inline]
    #[track_caller]
    pub fn replace_all_uses_with(&mut self, old: Value, new: Value) {
        let count = old.num_uses(self);
        if count != 0 && old != new {
            self.notify(|listener, ir| listener.use_removed(ir, old));
            self.ir.replace_all_uses_with(old, new);
            self.announce_users(new, count);
        }
    }

    /// Makes the uses of `old` that `replace` accepts uses of `new`.
    #[track_caller]
    pub fn replace_uses_with_if(
        &mut self,
        old: Value,
        new: Value,
        mut replace: impl FnMut(&Ir, Use) -> bool,
    ) {
        let uses: SmallVec<[Use; 8]> = old.uses(self).filter(|&at| replace(self, at)).collect();
        uses.into_iter().for_each(|at| self.set_operand(at.owner(), at.number(), new));
    }

    /// Drops every use of a value, so that it can be erased before users that are dead too.
    #[track_caller]
    pub fn drop_all_uses(&mut self, value: Value) {
        while let Some(at) = value.first_use(self) {
            self.notify(|listener, ir| listener.use_removed(ir, value));
            self.ir.drop_use(at);
            self.notify(|listener, ir| listener.op_modified(ir, at.owner()));
        }
    }

    /// Whether an op outside `op` uses something that is nested in it.
    #[inline]
    fn has_outside_users(&self, op: Op) -> bool {
        op.num_regions(self) != 0 && outside_user(self, op.into(), Some(op)).is_some()
    }

    #[inline(always)]
    #[track_caller]
    fn erase_unannounced(&mut self, op: Op) {
        let mark = InsertPoint::Before(op);
        let may_mark_a_point = self.point == Some(mark) || !self.saved_points.is_empty();
        let gap = may_mark_a_point.then(|| point_after(op, self));
        self.ir.erase_op(op);
        if let Some(gap) = gap {
            self.redirect_points(gap, |point, _| point == mark);
        }
    }

    /// If the ops have moved at all, leaves the insertion points behind and tells the listener.
    #[inline]
    fn finish_move(&mut self, first: Op, last: Op, origin: Origin) {
        if self.revision() == origin.revision {
            return;
        }
        let has_moved = |op: Op, ir: &Ir| {
            op == first
                || op == last
                || (op.is_live(ir)
                    && first.precedes_in_block(ir, op)
                    && op.precedes_in_block(ir, last))
        };
        self.redirect_points(
            origin.gap,
            |point, ir| matches!(point, InsertPoint::Before(op) if has_moved(op, ir)),
        );
        self.announce_moves(first, last, origin.block);
    }

    #[inline]
    fn announce_op_erasure(&mut self, op: Op) {
        if op.num_regions(self) == 0 {
            self.notify(|listener, ir| listener.op_erased(ir, op));
        } else {
            self.announce_erasure(op.into());
        }
    }

    /// The uses that have just moved are the first `count` of their new value.
    #[inline]
    fn announce_users(&mut self, value: Value, count: usize) {
        self.notify(|listener, ir| {
            value.uses(ir).take(count).for_each(|at| listener.operand_replaced(ir, at))
        });
    }

    pub(super) fn announce_moves(&mut self, first: Op, last: Op, from: Option<Block>) {
        self.notify(|listener, ir| listener.ops_moved(ir, first..=last, from));
    }

    pub(super) fn announce_creation(&mut self, root: WalkRoot) {
        self.notify(|listener, ir| {
            Walk::blocks(root)
                .pre_order()
                .iter(ir)
                .for_each(|block| listener.block_inserted(ir, block));
            Walk::ops(root).pre_order().iter(ir).for_each(|op| listener.op_created(ir, op));
        });
    }

    pub(super) fn announce_erasure(&mut self, root: WalkRoot) {
        self.notify(|listener, ir| {
            for op in Walk::ops(root).reverse().iter(ir) {
                let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
                blocks.for_each(|block| listener.block_erased(ir, block));
                listener.op_erased(ir, op);
            }
        });
    }
}

/// Where some ops were before a move.
struct Origin {
    block: Option<Block>,
    gap: Option<InsertPoint>,
    revision: Revision,
}

impl Origin {
    #[inline]
    #[track_caller]
    fn of(last: Op, ir: &Ir) -> Self {
        Self { block: last.parent_block(ir), gap: point_after(last, ir), revision: ir.revision() }
    }
}

/// The place after an op that is in a block, named so that it outlasts the op.
#[inline]
#[track_caller]
fn point_after(op: Op, ir: &Ir) -> Option<InsertPoint> {
    op.next(ir).map(InsertPoint::Before).or_else(|| op.parent_block(ir).map(InsertPoint::End))
}

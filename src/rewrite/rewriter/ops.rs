//! Replacing, erasing, moving and copying ops, and replacing uses.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::Rewriter;
use crate::analysis::outside_user;
use crate::ir::{Block, InsertPoint, Ir, Mapping, Op, Revision, Use, Value, Walk, WalkRoot};

const REPLACED_BY_OWN_VALUE: &str = "cannot replace an op by a value that it defines";

/// Ops and uses.
impl Rewriter<'_> {
    /// Replaces the uses of each of an op's results by one of `values`, and erases the op.
    ///
    /// # Panics
    /// Unless there is one value for each result, none is defined by the op or inside it, and
    /// nothing outside the op uses what is nested in it.
    #[inline(always)]
    #[track_caller]
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        match (op.view(self).simple_result(), values) {
            (Some(old), &[new]) => self.replace_simple_op(op, old, new),
            _ => self.replace_any_op(op, values),
        }
    }

    /// [Replaces](Self::replace_op) an op by the results of another.
    #[doc(alias = "replaceOpWithNewOp")]
    #[inline]
    #[track_caller]
    pub fn replace_op_with(&mut self, op: Op, new: impl Into<Op>) {
        let new = new.into();
        if new.num_results(self) == 1 {
            return self.replace_op(op, &[new.result(self, 0)]);
        }
        let values: SmallVec<[Value; 4]> = new.results(self).collect();
        self.replace_op(op, &values);
    }

    /// Erases an op and all that is nested in it.
    #[inline]
    #[track_caller]
    pub fn erase_op(&mut self, op: Op) {
        if self.listener.is_some()
            && (op.view(self).use_empty() || op.users(self).all(|user| op.contains(self, user)))
            && !self.has_outside_users(op)
        {
            self.notify_op_erasure(op);
        }
        self.erase_without_notifying(op);
    }

    /// Moves an op.
    #[track_caller]
    pub fn move_op(&mut self, op: Op, point: InsertPoint) {
        let origin = Origin::of(op, self);
        self.ir.move_op(op, point);
        self.finish_move(op, op, origin);
    }

    /// As [`move_op`](Self::move_op), to the start of a block that is known to be outside the op.
    pub(in crate::rewrite) fn move_to_start(&mut self, op: Op, block: Block) {
        if block.first_op(self) != Some(op) {
            let (from, gap) = (op.parent_block(self), self.gap_for_points(op));
            self.ir.detach_op(op);
            self.ir.insert_op(op, InsertPoint::Start(block));
            self.move_points_to_gap(op, gap);
            self.notify_moves(op, op, from);
        }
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
        self.notify_creation(copy.into());
        copy
    }

    /// Makes every use of `old` a use of `new`.
    #[track_caller]
    pub fn replace_all_uses_with(&mut self, old: Value, new: Value) {
        if old != new {
            self.move_uses(old, new);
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

    /// As [`replace_all_uses_with`](Self::replace_all_uses_with), for values that differ.
    #[inline(always)]
    #[track_caller]
    fn move_uses(&mut self, old: Value, new: Value) {
        if old.use_empty(self) {
            return;
        }
        let mut count = 0;
        self.notify(|listener, ir| {
            count = old.num_uses(ir);
            listener.use_removed(ir, old);
        });
        self.ir.replace_all_uses_with(old, new);
        self.notify_uses_replaced(new, count);
    }

    /// As [`replace_op`](Self::replace_op), for the usual op, which has one result and no regions.
    #[track_caller]
    fn replace_simple_op(&mut self, op: Op, old: Value, new: Value) {
        assert!(new.defining_op(self) != Some(op), "{REPLACED_BY_OWN_VALUE}");
        self.notify(|listener, ir| listener.op_replaced(ir, op, &[new]));
        self.move_uses(old, new);
        self.notify(|listener, ir| listener.op_erased(ir, op));
        self.erase_without_notifying(op);
    }

    #[track_caller]
    fn replace_any_op(&mut self, op: Op, values: &[Value]) {
        let pairs = self.ir.paired(op, values.iter().copied());
        for value in values {
            let owner =
                value.defining_op(self).or_else(|| value.parent_block(self)?.parent_op(self));
            assert!(
                !owner.is_some_and(|owner| op.contains(self, owner)),
                "{REPLACED_BY_OWN_VALUE}"
            );
        }
        assert!(
            !self.has_outside_users(op),
            "cannot replace an op while something nested in it has uses outside it"
        );
        self.notify(|listener, ir| listener.op_replaced(ir, op, values));
        pairs.for_each(|(old, new)| self.replace_all_uses_with(old, new));
        self.notify_op_erasure(op);
        self.erase_without_notifying(op);
    }

    /// Whether an op outside `op` uses something that is nested in it.
    #[inline]
    fn has_outside_users(&self, op: Op) -> bool {
        op.num_regions(self) != 0 && outside_user(self, op.into(), Some(op)).is_some()
    }

    #[inline(always)]
    #[track_caller]
    fn erase_without_notifying(&mut self, op: Op) {
        let gap = self.gap_for_points(op);
        self.ir.erase_op(op);
        self.move_points_to_gap(op, gap);
    }

    /// The replacement for the insertion points before `op`, to compute before it leaves its block.
    /// The outer `None` means that no insertion point can be there.
    #[inline(always)]
    #[track_caller]
    fn gap_for_points(&self, op: Op) -> Option<Option<InsertPoint>> {
        let may_mark = self.point == Some(InsertPoint::Before(op)) || !self.saved_points.is_empty();
        may_mark.then(|| point_after(op, self))
    }

    /// Moves the insertion points that were before `op` to the `gap` that it has left.
    #[inline(always)]
    fn move_points_to_gap(&mut self, op: Op, gap: Option<Option<InsertPoint>>) {
        if let Some(gap) = gap {
            self.redirect_points(gap, |point, _| point == InsertPoint::Before(op));
        }
    }

    /// If the ops did move, keeps the insertion points at the old place and notifies the listener.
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
        self.notify_moves(first, last, origin.block);
    }

    #[inline(always)]
    fn notify_op_erasure(&mut self, op: Op) {
        if op.num_regions(self) == 0 {
            self.notify(|listener, ir| listener.op_erased(ir, op));
        } else {
            self.notify_erasure(op.into());
        }
    }

    /// Reports the `count` uses that have just moved to `value`, which are at the front of its
    /// use-list.
    #[inline(always)]
    fn notify_uses_replaced(&mut self, value: Value, count: usize) {
        self.notify(|listener, ir| {
            for (_, at) in (0..count).zip(value.uses(ir)) {
                listener.operand_replaced(ir, at);
            }
        });
    }

    #[inline]
    pub(super) fn notify_moves(&mut self, first: Op, last: Op, from: Option<Block>) {
        self.notify(|listener, ir| listener.ops_moved(ir, first..=last, from));
    }

    pub(super) fn notify_creation(&mut self, root: WalkRoot) {
        self.notify(|listener, ir| {
            Walk::blocks(root)
                .pre_order()
                .iter(ir)
                .for_each(|block| listener.block_inserted(ir, block));
            Walk::ops(root).pre_order().iter(ir).for_each(|op| listener.op_created(ir, op));
        });
    }

    pub(super) fn notify_erasure(&mut self, root: WalkRoot) {
        self.notify(|listener, ir| {
            for op in Walk::ops(root).reverse().iter(ir) {
                for region in op.regions(ir) {
                    region.blocks(ir).for_each(|block| listener.block_erased(ir, block));
                }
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

/// The insertion point after an op, in a form that stays valid when the op is erased or moved.
#[inline]
#[track_caller]
fn point_after(op: Op, ir: &Ir) -> Option<InsertPoint> {
    op.next(ir).map(InsertPoint::Before).or_else(|| op.parent_block(ir).map(InsertPoint::End))
}

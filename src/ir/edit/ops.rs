//! Creating, placing and erasing ops.

use std::ops::RangeInclusive;

use super::data::raw_dictionary;
use crate::context::Context;
use crate::context::limits::MAX_REGIONS;
use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Counts, Ends, Journal, NONE, Node, OpData, Operands, Successors, Tables};
use crate::ir::{EditError, EditErrorKind, InsertPoint, Ir, NewOp, Op};

/// Ops.
impl Ir {
    /// Creates a detached op. Linear in its parts.
    ///
    /// # Panics
    /// If a part is stale or from another context, the attributes are not a dictionary, or there
    /// are more regions than [`MAX_REGIONS`].
    #[doc(alias = "create")]
    #[inline]
    #[track_caller]
    pub fn create_op(&mut self, op: NewOp<'_>) -> Op {
        self.hold_blobs_of_parts(&op);
        let data = self.check_parts(&op);
        let context = &self.context;
        edit!(self, |tables, j| {
            let op = create(tables, j, context, &op, data, NONE);
            tables.mark_detached(j, op.index);
            op
        })
    }

    /// Creates an op and [inserts](Self::insert_op) it.
    ///
    /// # Panics
    /// As [`create_op`](Self::create_op), or if `point` is beside a detached op.
    #[inline(always)]
    #[track_caller]
    pub fn create_op_at(&mut self, point: InsertPoint, op: NewOp<'_>) -> Op {
        let is_plain = op.results.len() == 1 && op.regions == 0 && op.successors.is_empty();
        match op.operands.len() {
            0 if is_plain => self.create_plain::<0>(point, &op),
            1 if is_plain => self.create_plain::<1>(point, &op),
            2 if is_plain => self.create_plain::<2>(point, &op),
            _ => self.create_any(point, &op),
        }
    }

    /// The fast path for ops with one result and few operands, which are most. List lengths that
    /// are known at compile time save a quarter of the work.
    #[inline(never)]
    #[track_caller]
    fn create_plain<const OPERANDS: usize>(&mut self, point: InsertPoint, op: &NewOp<'_>) -> Op {
        self.hold_blobs_of_parts(op);
        let (operands, results) = (&op.operands[..OPERANDS], &op.results[..1]);
        self.create_and_insert(
            point,
            NewOp { operands, results, successors: &[], regions: 0, ..*op },
        )
    }

    #[inline(never)]
    #[track_caller]
    fn create_any(&mut self, point: InsertPoint, op: &NewOp<'_>) -> Op {
        self.hold_blobs_of_parts(op);
        self.create_and_insert(point, *op)
    }

    /// `op` is passed by value and inlined, so that the constant lengths from `create_plain` let
    /// the compiler unroll the loops.
    #[inline(always)]
    #[track_caller]
    fn create_and_insert(&mut self, point: InsertPoint, op: NewOp<'_>) -> Op {
        let (block, next) = or_panic(point.rows(self));
        let (data, context) = (self.check_parts(&op), &self.context);
        edit!(self, |tables, j| {
            let neighbour = if next == NONE { tables.blocks[block].ops.last } else { next };
            let op = create(tables, j, context, &op, data, neighbour);
            tables.attach_op(j, op.index, block, next);
            op
        })
    }

    /// Inserts a detached op, in amortised logarithmic time. An op with nested blocks also costs
    /// the smaller of its size and the depth of `point`.
    ///
    /// # Panics
    /// Where [`try_insert_op`](Self::try_insert_op) fails.
    #[inline]
    #[track_caller]
    pub fn insert_op(&mut self, op: Op, point: InsertPoint) {
        or_panic(self.try_insert_op(op, point));
    }

    /// Like [`insert_op`](Self::insert_op).
    ///
    /// # Errors
    /// If `op` is in a block already, or `point` is inside it or beside a detached op.
    #[inline]
    #[track_caller]
    pub fn try_insert_op(&mut self, op: Op, point: InsertPoint) -> Result<(), EditError> {
        let (block, next) = point.rows(self)?;
        if op.place(self).list != NONE {
            return Err(EditErrorKind::Attached.into());
        }
        self.check_not_inside_itself(op.index, block)?;
        edit!(self, |tables, j| tables.attach_op(j, op.index, block, next));
        Ok(())
    }

    /// Moves an op, detached or not, at the cost of [`insert_op`](Self::insert_op). Moving it to
    /// just before or after itself changes nothing.
    ///
    /// # Panics
    /// Where [`try_move_op`](Self::try_move_op) fails.
    #[doc(alias = "moveBefore", alias = "moveAfter")]
    #[inline]
    #[track_caller]
    pub fn move_op(&mut self, op: Op, point: InsertPoint) {
        or_panic(self.try_move_op(op, point));
    }

    /// Like [`move_op`](Self::move_op).
    ///
    /// # Errors
    /// If `point` is inside `op` or beside a detached op.
    #[inline]
    #[track_caller]
    pub fn try_move_op(&mut self, op: Op, point: InsertPoint) -> Result<(), EditError> {
        let op = op.check(self);
        self.move_rows(Ends { first: op, last: op }, point.rows(self)?)
    }

    /// Moves consecutive ops of one block. Linear in the ops moved. A move to another block is
    /// linear in the other ops of the two blocks instead, if those are fewer.
    ///
    /// # Panics
    /// Where [`try_splice_ops`](Self::try_splice_ops) fails.
    #[track_caller]
    pub fn splice_ops(&mut self, ops: RangeInclusive<Op>, point: InsertPoint) {
        or_panic(self.try_splice_ops(ops, point));
    }

    /// Like [`splice_ops`](Self::splice_ops). A point between two of the ops changes nothing.
    ///
    /// # Errors
    /// If `ops` does not go forward in one block, or `point` is nested in one of them or beside a
    /// detached op.
    #[track_caller]
    pub fn try_splice_ops(
        &mut self,
        ops: RangeInclusive<Op>,
        point: InsertPoint,
    ) -> Result<(), EditError> {
        self.move_rows(self.op_range(&ops)?, point.rows(self)?)
    }

    /// Takes an op out of its block, if it is in one. It keeps its operands and its uses.
    #[doc(alias = "remove")]
    #[inline]
    #[track_caller]
    pub fn detach_op(&mut self, op: Op) {
        let op = op.check(self);
        edit!(self, |tables, j| tables.detach_op(j, op));
    }

    /// Erases an op and all that is nested in it. Linear in its size.
    ///
    /// # Panics
    /// Where [`try_erase_op`](Self::try_erase_op) fails.
    #[doc(alias = "erase")]
    #[inline]
    #[track_caller]
    pub fn erase_op(&mut self, op: Op) {
        or_panic(self.try_erase_op(op));
    }

    /// Like [`erase_op`](Self::erase_op).
    ///
    /// # Errors
    /// If an op outside `op` uses one of its results, or a value or block nested in it.
    #[inline]
    #[track_caller]
    pub fn try_erase_op(&mut self, op: Op) -> Result<(), EditError> {
        let op = op.check(self);
        edit!(self, |tables, j| tables.erase_op(j, op))
            .map_err(|user| EditError::still_used(self, user))
    }

    #[track_caller]
    pub(in crate::ir) fn op_range(&self, ops: &RangeInclusive<Op>) -> Result<Ends, EditError> {
        let (first, last) = (*ops.start(), *ops.end());
        let list = first.place(self).list;
        if list != last.place(self).list || list == NONE || last.is_before_in_block(self, first) {
            return Err(EditErrorKind::NotARange.into());
        }
        Ok(Ends { first: first.index, last: last.index })
    }

    pub(super) fn move_rows(
        &mut self,
        ops: Ends,
        (block, next): (u32, u32),
    ) -> Result<(), EditError> {
        let tables = &self.tables;
        if tables.ops_contain(ops, block) {
            return Err(EditErrorKind::InsideItself.into());
        }
        let is_in_place = tables.block_of(ops.last) == block && tables.next_op(ops.last) == next;
        let stays = is_in_place || tables.is_among(next, ops);
        if !stays {
            edit!(self, |tables, j| tables.move_ops(j, ops, block, next));
        }
        Ok(())
    }

    #[inline]
    fn check_not_inside_itself(&self, op: u32, block: u32) -> Result<(), EditError> {
        let tables = &self.tables;
        if tables.ops[op].shape().has_regions() && tables.contains(Node::Op(op), Node::Block(block))
        {
            return Err(EditErrorKind::InsideItself.into());
        }
        Ok(())
    }

    /// Checks that the handles and interned values of `op` belong to this `Ir`, and returns the
    /// latter.
    #[inline(always)]
    #[track_caller]
    fn check_parts(&self, op: &NewOp<'_>) -> OpData {
        op.name.raw(self);
        for operand in op.operands {
            operand.check(self);
        }
        for ty in op.results {
            ty.raw(self);
        }
        for successor in op.successors {
            successor.check(self);
        }
        assert!(op.regions <= MAX_REGIONS, "an op cannot have more than {MAX_REGIONS} regions");
        let mut data = OpData::default();
        if let Some(location) = op.location {
            data.location = location.raw(self);
        }
        if let Some(properties) = op.properties {
            data.properties = Some(properties.raw(self));
        }
        if let Some(attributes) = op.attributes {
            data.attributes = raw_dictionary(self, attributes);
        }
        data
    }
}

/// Creates the op in a row near the op `near`, if that is not `NONE`.
#[inline(always)]
fn create(
    tables: &mut Tables,
    j: impl Journal,
    ctx: &Context,
    op: &NewOp<'_>,
    data: OpData,
    near: u32,
) -> Op {
    let counts = Counts {
        operands: op.operands.len(),
        results: op.results.len(),
        regions: op.regions,
        successors: op.successors.len(),
    };
    let result_type = |number: usize| op.results[number].raw(ctx);
    let (index, stamp) = tables.create_op(j, near, op.name.raw(ctx), data, counts, result_type);
    tables.link_all::<Operands>(j, index, op.operands.iter().map(|value| value.index));
    if !op.successors.is_empty() {
        tables.link_all::<Successors>(j, index, op.successors.iter().map(|block| block.index));
    }
    Op { index, stamp }
}

//! The rewriter: the edits of an `Ir`, each reported to a listener.

mod blocks;
mod in_place;
mod ops;

use std::ops::Deref;

use super::Listener;
use crate::context::{Attribute, Location, Type};
use crate::ir::{Block, BlockPoint, Build, Edit, InsertPoint, Ir, NewOp, Op, Revision};

/// The only way for a pattern to edit the IR.
///
/// It derefs to the [`Ir`] for reading, and never mutably, so no edit escapes its [`Listener`].
/// Each edit costs and panics as the `Ir`'s of the same name, though the listener may have heard of
/// an erasure that then panics. Setting something to what it is already does not count as a change.
///
/// A pattern starts with the insertion point before its op, and with that op's location. If the op
/// that marks the point is erased or moved, the point stays where it was. That does not hold for
/// the point that [`with_insert_point`](Build::with_insert_point) goes back to.
#[doc(alias = "PatternRewriter", alias = "IRRewriter")]
pub struct Rewriter<'a> {
    ir: &'a mut Ir,
    listener: Option<&'a mut dyn Listener>,
    point: Option<InsertPoint>,
    location: Location,
    start: Revision,
}

impl<'a> Rewriter<'a> {
    /// A rewriter without a listener or an insertion point.
    #[inline]
    pub fn new(ir: &'a mut Ir) -> Self {
        Self {
            listener: None,
            point: None,
            location: Location::unknown(ir),
            start: ir.revision(),
            ir,
        }
    }

    /// Reports all further edits to `listener`.
    #[inline]
    #[must_use]
    pub fn with_listener(self, listener: &'a mut dyn Listener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Whether it has changed anything.
    #[inline]
    pub fn has_changed(&self) -> bool {
        self.ir.revision() != self.start
    }

    /// Where the next op goes.
    pub fn insert_point(&self) -> Option<InsertPoint> {
        self.point
    }

    /// Makes new ops appear at `point`, in the order in which they are created.
    ///
    /// # Panics
    /// If `point` is beside a detached op.
    #[doc(alias = "setInsertionPoint")]
    #[inline]
    #[track_caller]
    pub fn set_insert_point(&mut self, point: InsertPoint) {
        self.point = Some(point.anchored(self.ir));
    }

    /// The location that new ops get.
    pub fn loc(&self) -> Location {
        self.location
    }

    /// Sets the location that new ops get.
    pub fn set_loc(&mut self, location: Location) {
        self.location = location;
    }

    /// Gets ready to rewrite `op`.
    #[inline]
    pub(super) fn focus(&mut self, op: Op) {
        (self.point, self.location) = (Some(InsertPoint::Before(op)), op.loc(self.ir));
    }

    pub(super) fn restore(&mut self, point: Option<InsertPoint>, location: Location) {
        (self.point, self.location) = (point, location);
    }

    #[inline]
    fn notify(&mut self, event: impl FnOnce(&mut dyn Listener, &Ir)) {
        if let Some(listener) = &mut self.listener {
            event(&mut **listener, self.ir);
        }
    }

    /// The insertion point that marks the same place once the ops from `first` to `last` have left.
    #[inline]
    fn point_without(&self, first: Op, last: Op) -> Option<InsertPoint> {
        let ir = &*self.ir;
        if let Some(InsertPoint::Before(op)) = self.point
            && op.is_live(ir)
            && (op == first
                || op == last
                || (first.precedes_in_block(ir, op) && op.precedes_in_block(ir, last)))
            && last.parent_block(ir).is_some()
        {
            return Some(InsertPoint::After(last).anchored(ir));
        }
        self.point
    }
}

impl Deref for Rewriter<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl Edit for Rewriter<'_> {
    #[inline]
    fn ir(&self) -> &Ir {
        self.ir
    }

    fn set_properties(&mut self, op: Op, properties: Option<Attribute>) {
        Rewriter::set_properties(self, op, properties);
    }
}

impl Build for Rewriter<'_> {
    #[inline]
    fn create(&mut self, op: NewOp<'_>) -> Op {
        let point = self.point.expect("the rewriter has no insertion point");
        let op = self.ir.create_op_at(point, op.or_loc(self.location));
        self.notify(|listener, ir| listener.op_created(ir, op));
        op
    }

    fn create_block(&mut self, at: BlockPoint, arguments: &[Type]) -> Block {
        let block = self.ir.create_block_at(at, arguments, self.location);
        self.notify(|listener, ir| listener.block_inserted(ir, block));
        block
    }

    fn with_insert_point<R>(
        &mut self,
        point: InsertPoint,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = self.point.replace(point.anchored(self.ir));
        let built = build(self);
        self.point = outer;
        built
    }
}

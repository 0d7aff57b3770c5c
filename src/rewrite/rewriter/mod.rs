//! The rewriter: the edits of an `Ir`, each reported to a listener.

mod attempt;
mod blocks;
mod in_place;
mod operands;
mod ops;
mod results;
mod successors;
mod types;

use std::fmt;
use std::ops::Deref;

pub use self::attempt::Outcome;
use super::Listener;
use crate::analysis::outside_user;
use crate::context::{Attribute, Location, Type};
use crate::ir::{Block, BlockPoint, Build, Edit, InsertPoint, Ir, NewOp, Op, Value, WalkRoot};

/// The only way for a pattern to edit the IR.
///
/// It derefs to the [`Ir`] for reading, and never mutably, so no edit escapes its [`Listener`].
/// Each edit has the cost and the panics of the `Ir`'s method of the same name. The listener is not
/// notified of an erasure that the `Ir` refuses. Setting something to the value that it already has
/// does not count as a change.
///
/// To undo edits, make them in an [`attempt`](Self::attempt). A [transaction](Ir::transaction) can
/// go around a rewriter too, but its listener is not told of that rollback.
///
/// A pattern starts with the insertion point before its op, and with that op's location. If the op
/// after the insertion point is erased or moved, the point stays where it was. That also holds for
/// the points that [`with_insert_point`](Build::with_insert_point) will restore. Creating an op
/// panics if there is no insertion point, or if its block has been erased.
///
/// ```
/// use ixir::dialects::arith::{AddI, SubI};
/// use ixir::ir::{Build, InsertPoint};
/// use ixir::rewrite::Rewriter;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f(%x: i8) -> i8 {
///     %0 = arith.addi %x, %x : i8
///     return %0 : i8
/// }")?;
/// let add = module.walk(&ir).find_map(|op| op.cast::<AddI>(&ir)).unwrap();
///
/// let rw = &mut Rewriter::new(&mut ir);
/// rw.set_insert_point(InsertPoint::Before(*add));
/// let sub = SubI::build(rw, add.lhs(rw), add.rhs(rw));
/// rw.replace_op_with(*add, sub);
/// assert!(sub.has_one_use(rw) && !add.is_live(rw));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "PatternRewriter", alias = "IRRewriter", alias = "modifyOpInPlace")]
pub struct Rewriter<'a> {
    ir: &'a mut Ir,
    listener: Option<&'a mut dyn Listener>,
    point: Option<InsertPoint>,
    /// The insertion points that will be restored. Edits keep them valid, like the current one.
    saved_points: Vec<Option<InsertPoint>>,
    location: Location,
    edits_at_start: u64,
}

impl<'a> Rewriter<'a> {
    /// A rewriter without a listener or an insertion point.
    #[inline]
    pub fn new(ir: &'a mut Ir) -> Self {
        Self {
            listener: None,
            point: None,
            saved_points: Vec::new(),
            location: Location::unknown(ir),
            edits_at_start: ir.num_kept_edits(),
            ir,
        }
    }

    /// Reports all further edits to `listener`.
    #[inline]
    #[must_use]
    pub fn with_listener(self, listener: &'a mut dyn Listener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Whether it has changed anything. A failed [attempt](Self::attempt) does not count.
    #[inline]
    pub fn has_changed(&self) -> bool {
        self.ir.num_kept_edits() != self.edits_at_start
    }

    /// Sets the insertion point and the location for rewriting `op`.
    #[inline]
    pub(super) fn prepare_for(&mut self, op: Op) {
        (self.point, self.location) = (Some(InsertPoint::Before(op)), op.loc(self.ir));
    }

    /// Runs `work`, and then restores the insertion point.
    pub(super) fn restoring_point<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.saved_points.push(self.point);
        let result = work(self);
        self.pop_insert_point();
        result
    }

    /// Moves the insertion point, until [`pop_insert_point`](Self::pop_insert_point) restores it.
    pub(crate) fn push_insert_point(&mut self, point: InsertPoint) {
        let point = point.anchored(self.ir);
        self.saved_points.push(self.point.replace(point));
    }

    pub(crate) fn pop_insert_point(&mut self) {
        self.point = self.saved_points.pop().flatten();
    }

    #[inline]
    fn notify(&mut self, event: impl FnOnce(&mut dyn Listener, &Ir)) {
        if let Some(listener) = &mut self.listener {
            event(&mut **listener, self.ir);
        }
    }

    /// Sets each insertion point, current or saved, for which `is_lost` holds to `new`.
    #[inline]
    fn redirect_points(
        &mut self,
        new: Option<InsertPoint>,
        is_lost: impl Fn(InsertPoint, &Ir) -> bool,
    ) {
        let redirect = |point: &mut Option<InsertPoint>| {
            if point.is_some_and(|point| is_lost(point, self.ir)) {
                *point = new;
            }
        };
        redirect(&mut self.point);
        self.saved_points.iter_mut().for_each(redirect);
    }

    /// Whether to report the erasure of the blocks in `root`: there is a listener, and the `Ir`
    /// will not refuse the erasure.
    fn should_notify_erasure(&self, root: WalkRoot) -> bool {
        self.listener.is_some() && outside_user(self.ir, root, None).is_none()
    }
}

impl fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewriter")
            .field("point", &self.point)
            .field("location", &self.location)
            .finish_non_exhaustive()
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

    fn insert_operands(&mut self, op: Op, number: usize, values: &[Value]) {
        if !values.is_empty() {
            self.modify(op, |ir| ir.insert_operands(op, number, values));
        }
    }

    fn grow_segment(&mut self, op: Op, key: &str, segment: usize, added: usize) {
        self.modify(op, |ir| ir.grow_segment(op, key, segment, added));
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

    #[inline]
    fn insert_point(&self) -> Option<InsertPoint> {
        self.point
    }

    #[inline]
    fn set_insert_point(&mut self, point: InsertPoint) {
        self.point = Some(point.anchored(self.ir));
    }

    #[inline]
    fn loc(&self) -> Location {
        self.location
    }

    #[inline]
    fn set_loc(&mut self, location: Location) {
        self.location = location;
    }

    fn with_insert_point<R>(
        &mut self,
        point: InsertPoint,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.push_insert_point(point);
        let result = build(self);
        self.pop_insert_point();
        result
    }
}

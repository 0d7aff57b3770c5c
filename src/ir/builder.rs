//! Building ops one after another, and the traits that a builder shares with a rewriter.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::{
    Block, BlockPoint, Constructor, InsertPoint, Ir, NewOp, Op, Region, Transaction, Value,
};
use crate::context::segments::grow_segment;
use crate::context::{Attribute, Location, Type};

/// Something that can edit an op: an [`Ir`], a [`Builder`] or a rewriter. The setters of typed ops
/// take one.
pub trait Edit {
    /// The IR, for reading.
    fn ir(&self) -> &Ir;

    /// As [`Ir::set_properties`].
    #[track_caller]
    fn set_properties(&mut self, op: Op, properties: Option<Attribute>);

    /// As [`Ir::insert_operands`], which leaves segment sizes as they are.
    #[track_caller]
    fn insert_operands(&mut self, op: Op, number: usize, values: &[Value]);

    /// As [`Ir::grow_segment`]. The default implementation interns a new dictionary of properties.
    #[track_caller]
    fn grow_segment(&mut self, op: Op, key: &str, segment: usize, added: usize) {
        let ir = self.ir();
        let old = op.properties(ir).expect("there is no such segment");
        self.set_properties(op, Some(grow_segment(ir, old, key, segment, added)));
    }
}

/// Creates ops at an insertion point. Typed ops build through it, so that they can be made with a
/// [`Builder`] and inside a pattern alike.
pub trait Build: Edit + Deref<Target = Ir> {
    /// Creates an op and inserts it. It gets the builder's location unless it has its own.
    ///
    /// # Panics
    /// As [`Ir::create_op_at`].
    #[track_caller]
    fn create(&mut self, op: NewOp<'_>) -> Op;

    /// Calls `constructor` with this builder and the `arguments`, which may read the builder.
    /// `b.make(AddI::build, (x, y))` is `AddI::build(&mut b, x, y)`.
    ///
    /// Use it where you own the builder, as in a field of a front end. There, the explicit `&mut`
    /// forbids reading the builder, or the struct around it, in the later arguments.
    ///
    /// ```
    /// use ixir::dialects::arith::{AddI, Constant};
    /// use ixir::prelude::*;
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let mut b = Builder::new(&mut ir);
    /// let one = b.make(Constant::int, (Type::integer(&b, 8), 1));
    /// let two = b.make(AddI::build, (one.result(&b), one.result(&b)));
    /// assert_eq!(two.lhs(&b), one.result(&b));
    /// ```
    #[inline]
    fn make<A, F: Constructor<Self, A>>(&mut self, constructor: F, arguments: A) -> F::Output {
        constructor.construct(self, arguments)
    }

    /// Creates a block with arguments of the given types, at the builder's location. The
    /// insertion point stays where it is.
    ///
    /// # Panics
    /// If `at` is beside a detached block.
    #[track_caller]
    fn create_block(&mut self, at: BlockPoint, arguments: &[Type]) -> Block;

    /// Where the next op goes.
    #[doc(alias = "saveInsertionPoint", alias = "getInsertionPoint")]
    fn insert_point(&self) -> Option<InsertPoint>;

    /// Sets the insertion point. New ops appear at `point`, in the order in which they are created.
    ///
    /// # Panics
    /// If `point` is beside a detached op.
    #[doc(alias = "setInsertionPoint", alias = "restoreInsertionPoint")]
    #[track_caller]
    fn set_insert_point(&mut self, point: InsertPoint);

    /// The location that new ops get.
    fn loc(&self) -> Location;

    /// Sets the location that new ops get.
    fn set_loc(&mut self, location: Location);

    /// Calls `build` with the insertion point at `point`, and then restores the previous one.
    ///
    /// # Panics
    /// If `point` is beside a detached op.
    #[doc(alias = "InsertionGuard")]
    #[track_caller]
    fn with_insert_point<R>(&mut self, point: InsertPoint, build: impl FnOnce(&mut Self) -> R)
    -> R;

    /// Adds a block with arguments of these types to an empty region, and calls `fill` to create
    /// its ops.
    ///
    /// # Panics
    /// If the region has a block already.
    #[track_caller]
    fn fill_region<R>(
        &mut self,
        region: Region,
        types: &[Type],
        fill: impl FnOnce(&mut Self, &[Value]) -> R,
    ) -> R {
        assert!(region.is_empty(self), "the region has a block already");
        let block = self.create_block(BlockPoint::End(region), types);
        let arguments: SmallVec<[Value; 4]> = block.arguments(self).collect();
        self.with_insert_point(InsertPoint::End(block), |builder| fill(builder, &arguments))
    }
}

/// An [`Ir`] with an insertion point and a current location. It derefs to the `Ir`.
///
/// The insertion point is stored as the op that follows it, or else as the end of its block, so it
/// moves when that op does. If that op is erased or detached, creating an op panics until the point
/// is set again.
///
/// ```
/// use ixir::context::{Context, Location, OpName};
/// use ixir::ir::{Build, Builder, InsertPoint, Ir, NewOp};
///
/// let mut ir = Ir::new(&Context::default());
/// let (block, here) = (ir.create_block(), Location::file(&ir, "input", 3, 1));
/// let op = NewOp::new(OpName::new(&ir, "demo.op"));
///
/// let mut b = Builder::at(&mut ir, InsertPoint::End(block));
/// b.set_loc(here);
/// let second = b.create(op);
/// let first = b.with_insert_point(InsertPoint::Start(block), |b| b.create(op));
/// let third = b.create(op);
/// assert!(block.ops(&ir).eq([first, second, third]));
/// assert_eq!(first.loc(&ir), here);
/// ```
///
/// # Reading in the arguments of a call
///
/// Rust lets a call's arguments read what the call borrows mutably, unless that borrow is written
/// out as `&mut`. So bind a builder or a rewriter as a reference, `let b = &mut Builder::new(ir)`,
/// or call a method on it.
///
/// | Does not compile | Write |
/// |---|---|
/// | `Constant::int(&mut b, x.ty(&b), 1)` | `Constant::int(b, x.ty(b), 1)` if `b` is a reference, or else [`b.make(Constant::int, (x.ty(&b), 1))`](Build::make) |
/// | `Builder::at(&mut ir, InsertPoint::after_value(&ir, x))` | [`ir.builder_at(InsertPoint::after_value(&ir, x))`](Ir::builder_at) |
///
/// The edits of the `Ir` work this way through a builder too: `b.set_type(x, Type::index(b))`.
/// An argument can only read, so an op that is an operand of another needs a `let` of its own.
#[doc(alias = "OpBuilder")]
#[derive(Debug)]
pub struct Builder<'a> {
    ir: &'a mut Ir,
    point: Option<InsertPoint>,
    location: Location,
}

impl<'a> Builder<'a> {
    /// A builder that leaves its ops detached, and gives them the unknown location.
    pub fn new(ir: &'a mut Ir) -> Self {
        Self { location: Location::unknown(ir), point: None, ir }
    }

    /// A builder that inserts at `point`.
    ///
    /// # Panics
    /// As [`set_insert_point`](Build::set_insert_point).
    #[track_caller]
    pub fn at(ir: &'a mut Ir, point: InsertPoint) -> Self {
        let mut builder = Self::new(ir);
        builder.set_insert_point(point);
        builder
    }
}

/// Builders.
impl Ir {
    /// As [`Builder::at`], but the expression for `point` may read the `Ir`.
    ///
    /// # Panics
    /// If `point` is beside a detached op.
    #[track_caller]
    pub fn builder_at(&mut self, point: InsertPoint) -> Builder<'_> {
        Builder::at(self, point)
    }
}

macro_rules! edit_directly {
    ($($editor:ty),*) => {$(
        impl Edit for $editor {
            #[inline]
            fn ir(&self) -> &Ir {
                self
            }

            #[inline]
            fn set_properties(&mut self, op: Op, properties: Option<Attribute>) {
                Ir::set_properties(self, op, properties);
            }

            fn insert_operands(&mut self, op: Op, number: usize, values: &[Value]) {
                Ir::insert_operands(self, op, number, values);
            }

            fn grow_segment(&mut self, op: Op, key: &str, segment: usize, added: usize) {
                Ir::grow_segment(self, op, key, segment, added);
            }
        }
    )*};
}

edit_directly!(Ir, Builder<'_>, Transaction<'_>);

impl Build for Builder<'_> {
    #[inline(always)]
    fn create(&mut self, op: NewOp<'_>) -> Op {
        match self.point {
            Some(point) => self.ir.create_op_at(point, op.or_loc(self.location)),
            None => self.ir.create_op(op.or_loc(self.location)),
        }
    }

    fn create_block(&mut self, at: BlockPoint, arguments: &[Type]) -> Block {
        self.ir.create_block_at(at, arguments, self.location)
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
        let outer = self.point.replace(point.anchored(self.ir));
        let built = build(self);
        self.point = outer;
        built
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

//! Building ops one after another, and the traits that a builder shares with a rewriter.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::{Block, BlockPoint, InsertPoint, Ir, NewOp, Op, Region, Transaction, Value};
use crate::context::segments::grow_segment;
use crate::context::{Attribute, Location, Type};

/// Whatever can change an op: an [`Ir`], a [`Builder`] or a rewriter. Typed ops' setters take one.
pub trait Edit {
    /// The IR, to read.
    fn ir(&self) -> &Ir;

    /// As [`Ir::set_properties`].
    #[track_caller]
    fn set_properties(&mut self, op: Op, properties: Option<Attribute>);

    /// As [`Ir::insert_operands`], which leaves segment sizes as they are.
    #[track_caller]
    fn insert_operands(&mut self, op: Op, number: usize, values: &[Value]);

    /// As [`Ir::grow_segment`]. The default interns the op's properties anew.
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

    /// Moves the builder. Its ops then appear at `point`, in the order in which they are created.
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

    /// Has `build` create ops at `point`, and then goes back to where the builder was.
    ///
    /// # Panics
    /// If `point` is beside a detached op.
    #[doc(alias = "InsertionGuard")]
    #[track_caller]
    fn with_insert_point<R>(&mut self, point: InsertPoint, build: impl FnOnce(&mut Self) -> R)
    -> R;

    /// Gives an empty region a block with arguments of these types, and has `fill` create its ops.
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
/// The point is marked by the op that follows it, or else by the end of its block. It moves with
/// that op. Once the mark is erased or detached, creating an op panics until the point is set anew.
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

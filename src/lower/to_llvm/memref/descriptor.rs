//! The descriptor of a ranked memref.

use smallvec::SmallVec;

use super::indices::{add_product, bound_of, bound_value, dense_strides, static_size};
use super::memory::{advance, advance_with};
use crate::context::Type;
use crate::convert::{Converter, Operands};
use crate::definition::Bound;
use crate::dialects::llvm::{GepFlags, InsertValue, StructType};
use crate::dialects::memref::{MemRefType, StridedLayout};
use crate::ir::{Op, Value};
use crate::lower::to_llvm::build::{extract_value, insert_value, poison};

// The numbers of the struct's fields.
pub(in crate::lower::to_llvm) const ALLOCATED: i64 = 0;
pub(in crate::lower::to_llvm) const ALIGNED: i64 = 1;
pub(super) const OFFSET: i64 = 2;
pub(super) const SIZES: i64 = 3;
const STRIDES: i64 = 4;

/// What a ranked memref is lowered to, for a pattern to read: a struct of the allocated pointer, the
/// aligned pointer, the offset and, unless the rank is 0, arrays of the sizes and of the strides.
///
/// A method builds ops at the insertion point, but none for a number that the memref's type states, or
/// for a field of a descriptor that has just been built.
///
/// ```
/// use ixir::convert::{Converter, Operands};
/// use ixir::dialects::{llvm, memref};
/// use ixir::lower::to_llvm::{self, RankedDescriptor};
/// use ixir::prelude::*;
///
/// /// Makes every store volatile.
/// fn store(op: memref::Store, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
///     let memref = RankedDescriptor::new(cx, op.memref(cx).ty(cx), operands.single(1))?;
///     let address = memref.element_address(cx, &operands.all()[2..]);
///     llvm::Store::build(cx, operands.single(0), address).set_volatile(cx, true);
///     cx.replace_op(*op, &[]);
///     Some(())
/// }
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
/// let module = ir.parse("func.func @f(%x: f32, %m: memref<4xf32>, %i: index) {
///     memref.store %x, %m[%i] : memref<4xf32>
///     return
/// }")?;
/// to_llvm::conversion(&ir, module)?.add(store).apply_full(&mut ir, module)?;
/// assert!(module.display(&ir).to_string().contains("llvm.store volatile %arg0"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "MemRefDescriptor")]
#[derive(Clone, Debug)]
pub struct RankedDescriptor {
    value: Value,
    pub(super) ty: DescriptorType,
}

/// What a [`RankedDescriptor`] is built from. The numbers count elements, and a dynamic one is a value
/// of the [index type](crate::lower::to_llvm::index_type).
#[derive(Clone, Debug)]
pub struct DescriptorFields {
    /// The pointer that `memref.dealloc` frees.
    pub allocated: Value,
    /// The pointer from which the offset counts.
    pub aligned: Value,
    /// The position of the first element.
    pub offset: Bound,
    /// The size of each dimension.
    pub sizes: SmallVec<[Bound; 4]>,
    /// The step along each dimension.
    pub strides: SmallVec<[Bound; 4]>,
}

/// A ranked memref type that converts to a descriptor, and the types of the parts.
#[derive(Clone, Debug)]
pub(super) struct DescriptorType {
    pub(super) memref: MemRefType,
    pub(super) layout: StridedLayout,
    pub(super) lowered: Type,
    pub(super) pointer: Type,
    pub(super) element: Type,
}

impl DescriptorFields {
    /// The fields of a memref with the identity layout. It builds the products that are dynamic.
    #[track_caller]
    pub fn row_major(
        cx: &mut Converter<'_>,
        allocated: Value,
        aligned: Value,
        sizes: &[Bound],
    ) -> Self {
        let strides = dense_strides(cx, sizes, Bound::Static(1));
        Self { allocated, aligned, offset: Bound::Static(0), sizes: sizes.into(), strides }
    }
}

impl RankedDescriptor {
    /// Views `value`, which a value of the type `memref` has been converted to. It
    /// [declines](Converter::decline) unless that is a ranked memref and `value` its descriptor.
    #[track_caller]
    pub fn new(cx: &mut Converter<'_>, memref: Type, value: Value) -> Option<Self> {
        let ty = DescriptorType::of(cx, memref)?;
        if value.ty(cx) != ty.lowered {
            return cx.decline("a memref has not become its descriptor");
        }
        Some(Self { value, ty })
    }

    /// Builds the descriptor of a `memref`. Linear in the rank.
    ///
    /// # Panics
    /// If that type does not convert to a ranked descriptor, or the fields have another rank.
    #[doc(alias = "createMemRefDescriptor", alias = "pack")]
    #[track_caller]
    pub fn create(cx: &mut Converter<'_>, memref: Type, fields: &DescriptorFields) -> Self {
        let ty = DescriptorType::of(cx, memref).expect("the type has no ranked descriptor");
        let rank = ty.rank();
        assert!(
            fields.sizes.len() == rank && fields.strides.len() == rank,
            "the memref needs {rank} sizes and {rank} strides"
        );
        Self { value: ty.build(cx, fields), ty }
    }

    /// The struct.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The number of dimensions.
    pub fn rank(&self) -> usize {
        self.ty.rank()
    }

    /// The type that the elements have been converted to.
    pub fn element_type(&self) -> Type {
        self.ty.element
    }

    /// The pointer that `memref.dealloc` frees.
    #[doc(alias = "allocatedPtr")]
    #[track_caller]
    pub fn allocated_pointer(&self, cx: &mut Converter<'_>) -> Value {
        field(cx, self.value, &[ALLOCATED])
    }

    /// The pointer from which the offset counts.
    #[doc(alias = "alignedPtr")]
    #[track_caller]
    pub fn aligned_pointer(&self, cx: &mut Converter<'_>) -> Value {
        field(cx, self.value, &[ALIGNED])
    }

    /// How many elements after the aligned pointer the first one lies.
    #[track_caller]
    pub fn offset(&self, cx: &mut Converter<'_>) -> Bound {
        self.number(cx, self.ty.layout.offset, &[OFFSET])
    }

    /// The size of a dimension.
    ///
    /// # Panics
    /// If the memref has no such dimension.
    #[track_caller]
    pub fn size(&self, cx: &mut Converter<'_>, dim: usize) -> Bound {
        let stated = static_size(self.ty.memref.shape(cx)[dim]);
        self.number(cx, stated, &[SIZES, dim as i64])
    }

    /// How many elements one step along a dimension skips.
    ///
    /// # Panics
    /// If the memref has no such dimension.
    #[track_caller]
    pub fn stride(&self, cx: &mut Converter<'_>, dim: usize) -> Bound {
        self.number(cx, self.ty.layout.strides[dim], &[STRIDES, dim as i64])
    }

    /// All fields. Linear in the rank.
    #[doc(alias = "unpack")]
    #[track_caller]
    pub fn fields(&self, cx: &mut Converter<'_>) -> DescriptorFields {
        DescriptorFields {
            allocated: self.allocated_pointer(cx),
            aligned: self.aligned_pointer(cx),
            offset: self.offset(cx),
            sizes: (0..self.rank()).map(|dim| self.size(cx, dim)).collect(),
            strides: (0..self.rank()).map(|dim| self.stride(cx, dim)).collect(),
        }
    }

    /// The address of the first element.
    #[doc(alias = "bufferPtr")]
    #[track_caller]
    pub fn start_address(&self, cx: &mut Converter<'_>) -> Value {
        let (aligned, offset) = (self.aligned_pointer(cx), self.offset(cx));
        advance(cx, aligned, self.ty.element, offset)
    }

    /// The address of the element at converted `indices`. It is poison if that lies outside the buffer.
    ///
    /// # Panics
    /// Unless there is an index for each dimension.
    #[doc(alias = "getStridedElementPtr")]
    #[track_caller]
    pub fn element_address(&self, cx: &mut Converter<'_>, indices: &[Value]) -> Value {
        let distance = self.distance_to(cx, indices);
        let start = self.start_address(cx);
        // A stride may be negative, so the address is not `nuw`.
        advance_with(cx, start, self.ty.element, distance, GepFlags::INBOUNDS)
    }

    /// The descriptor of one of the operands of `op`.
    pub(super) fn of_operand(
        cx: &mut Converter<'_>,
        op: Op,
        operands: &Operands,
        number: usize,
    ) -> Option<Self> {
        let (ty, value) = converted_operand(cx, op, operands, number)?;
        Self::new(cx, ty, value)
    }

    /// How many elements after the first the one at `indices` lies.
    #[track_caller]
    pub(super) fn distance_to(&self, cx: &mut Converter<'_>, indices: &[Value]) -> Bound {
        assert!(indices.len() == self.rank(), "the memref needs {} indices", self.rank());
        let mut distance = Bound::Static(0);
        for (dim, &index) in indices.iter().enumerate() {
            let index = bound_of(cx, index);
            if index != Bound::Static(0) {
                let stride = self.stride(cx, dim);
                distance = add_product(cx, distance, index, stride);
            }
        }
        distance
    }

    fn number(&self, cx: &mut Converter<'_>, stated: Option<i64>, position: &[i64]) -> Bound {
        if let Some(number) = stated {
            return Bound::Static(number);
        }
        let value = field(cx, self.value, position);
        bound_of(cx, value)
    }
}

impl DescriptorType {
    pub(super) fn of(cx: &mut Converter<'_>, memref: Type) -> Option<Self> {
        let mut find = || {
            let memref = MemRefType::from_type(cx, memref)?;
            let (layout, element) = (memref.strided_layout(cx)?, memref.element_type(cx));
            let lowered = cx.types().convert_one(*memref)?;
            let pointer = lowered.cast::<StructType>(cx)?.field(cx, ALIGNED as usize)?;
            Some(Self {
                memref,
                layout,
                lowered,
                pointer,
                element: cx.types().convert_one(element)?,
            })
        };
        find().or_else(|| cx.decline("a memref has no descriptor"))
    }

    /// That of the first result of `op`.
    pub(super) fn of_result(cx: &mut Converter<'_>, op: Op) -> Option<Self> {
        Self::of(cx, op.result(cx, 0).ty(cx))
    }

    pub(super) fn rank(&self) -> usize {
        self.layout.strides.len()
    }

    pub(super) fn build(&self, cx: &mut Converter<'_>, fields: &DescriptorFields) -> Value {
        let mut descriptor = poison(cx, self.lowered);
        let mut insert = |cx: &mut Converter<'_>, value, position: &[i64]| {
            descriptor = insert_value(cx, descriptor, value, position);
        };
        insert(cx, fields.allocated, &[ALLOCATED]);
        insert(cx, fields.aligned, &[ALIGNED]);
        let offset = bound_value(cx, fields.offset);
        insert(cx, offset, &[OFFSET]);
        for (list, numbers) in [(SIZES, &fields.sizes), (STRIDES, &fields.strides)] {
            for (dim, &number) in (0..).zip(numbers) {
                let number = bound_value(cx, number);
                insert(cx, number, &[list, dim]);
            }
        }
        descriptor
    }

    /// Replaces `op`, whose one result has this type, by a new descriptor.
    pub(super) fn replace(&self, cx: &mut Converter<'_>, op: Op, fields: &DescriptorFields) {
        let descriptor = self.build(cx, fields);
        cx.replace_op(op, &[descriptor]);
    }
}

/// The original type of an operand, and the one value that stands for it.
pub(super) fn converted_operand(
    cx: &mut Converter<'_>,
    op: Op,
    operands: &Operands,
    number: usize,
) -> Option<(Type, Value)> {
    match *operands.get(number) {
        [value] => Some((op.operand(cx, number).ty(cx), value)),
        _ => cx.decline("an operand has not become one value"),
    }
}

/// A scalar field of a descriptor. One that has been inserted is not extracted again.
pub(super) fn field(cx: &mut Converter<'_>, descriptor: Value, position: &[i64]) -> Value {
    /// Enough for rank 8. It keeps a high rank from being quadratic, and ends a cycle in dead code.
    const MAX_INSERTIONS: usize = 19;
    let mut container = descriptor;
    for _ in 0..MAX_INSERTIONS {
        let Some(insert) = container.defining_op(cx).and_then(|op| op.cast::<InsertValue>(cx))
        else {
            break;
        };
        let inserted = insert.position(cx).values(cx);
        if inserted.clone().eq(position.iter().copied()) {
            return insert.value(cx);
        }
        let holds_field = inserted.zip(position).all(|(own, &wanted)| own == wanted);
        if holds_field {
            break;
        }
        container = insert.container(cx);
    }
    extract_value(cx, descriptor, position)
}

//! The descriptor of an unranked memref, and code that takes either kind.

use super::RankedDescriptor;
use super::descriptor::{ALIGNED, ALLOCATED, OFFSET, SIZES, converted_operand, field};
use super::indices::{add, bound_value};
use super::memory::{byte_offset, gep_index};
use crate::context::{Type, TypeKind};
use crate::convert::{Converter, Operands};
use crate::definition::Bound::{self, Dynamic};
use crate::dialects::llvm::{self, ArrayType, GepIndex, GetElementPtr, PointerType, StructType};
use crate::ir::{Op, Value};
use crate::lower::to_llvm::build::{index_constant, insert_value, poison};
use crate::lower::to_llvm::index_type;
use crate::lower::to_llvm::types::address_space;

/// What an unranked memref is lowered to, for a pattern to read: a struct of the rank, and of a pointer
/// to a [`RankedDescriptor`] on the stack. Its methods build ops at the insertion point.
///
/// A function returns such a pointer to the heap instead, and its caller frees that.
#[doc(alias = "UnrankedMemRefDescriptor")]
#[derive(Clone, Copy, Debug)]
pub struct UnrankedDescriptor {
    rank: Value,
    /// The address of the ranked descriptor.
    address: Value,
    pub(super) ty: UnrankedType,
}

/// An unranked memref type that converts to a descriptor, and the types of the parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnrankedType {
    lowered: Type,
    pub(super) pointer: Type,
    pub(super) element: Type,
    /// The ranked descriptor, with an array of no fixed length for the sizes and then the strides.
    in_memory: Type,
}

impl UnrankedDescriptor {
    /// Takes apart `value`, which a value of the type `memref` has been converted to. It
    /// [declines](Converter::decline), with nothing built, unless that is an unranked memref and `value`
    /// its descriptor.
    #[track_caller]
    pub fn unpack(cx: &mut Converter<'_>, memref: Type, value: Value) -> Option<Self> {
        Some(UnrankedType::of_value(cx, memref, value)?.unpack(cx, value))
    }

    /// Builds the descriptor of a `memref` that has the contents of `ranked`, which it stores in a new
    /// stack slot.
    ///
    /// # Panics
    /// If that type does not convert to an unranked descriptor.
    #[track_caller]
    pub fn from_ranked(cx: &mut Converter<'_>, memref: Type, ranked: &RankedDescriptor) -> Self {
        let ty = UnrankedType::of(cx, memref).expect("the type has no unranked descriptor");
        let one = index_constant(cx, 1);
        let address = llvm::Alloca::create(cx, ranked.ty.lowered, one).result(cx);
        llvm::Store::build(cx, ranked.value(), address);
        Self { rank: index_constant(cx, ranked.rank() as i64), address, ty }
    }

    /// Builds the struct.
    #[track_caller]
    pub fn pack(self, cx: &mut Converter<'_>) -> Value {
        let empty = poison(cx, self.ty.lowered);
        let with_rank = insert_value(cx, empty, self.rank, &[0]);
        insert_value(cx, with_rank, self.address, &[1])
    }

    /// The number of dimensions.
    pub fn rank(self) -> Value {
        self.rank
    }

    /// The address of the ranked descriptor.
    #[doc(alias = "memRefDescPtr")]
    pub fn ranked_address(self) -> Value {
        self.address
    }

    /// Loads the pointer that `memref.dealloc` frees.
    #[doc(alias = "allocatedPtr")]
    #[track_caller]
    pub fn allocated_pointer(self, cx: &mut Converter<'_>) -> Value {
        let address = self.field_address(cx, ALLOCATED);
        llvm::Load::build(cx, address, self.ty.pointer).result(cx)
    }

    /// Loads the pointer from which the offset counts.
    #[doc(alias = "alignedPtr")]
    #[track_caller]
    pub fn aligned_pointer(self, cx: &mut Converter<'_>) -> Value {
        let address = self.field_address(cx, ALIGNED);
        llvm::Load::build(cx, address, self.ty.pointer).result(cx)
    }

    /// Loads the number of elements between the aligned pointer and the first element.
    #[track_caller]
    pub fn offset(self, cx: &mut Converter<'_>) -> Value {
        let address = self.field_address(cx, OFFSET);
        load_index(cx, address)
    }

    /// Loads the size of a dimension.
    #[track_caller]
    pub fn size(self, cx: &mut Converter<'_>, dim: Bound) -> Value {
        let address = self.size_address(cx, dim);
        load_index(cx, address)
    }

    /// Loads the stride of a dimension.
    #[track_caller]
    pub fn stride(self, cx: &mut Converter<'_>, dim: Bound) -> Value {
        let address = self.stride_address(cx, dim);
        load_index(cx, address)
    }

    pub(super) fn field_address(self, cx: &mut Converter<'_>, field: i64) -> Value {
        if field == 0 {
            return self.address;
        }
        let indices = [0, field as i32].map(GepIndex::Constant);
        GetElementPtr::create(cx, self.address, self.ty.in_memory, &indices).result(cx)
    }

    pub(super) fn size_address(self, cx: &mut Converter<'_>, dim: Bound) -> Value {
        let indices = list_entry(cx, dim);
        GetElementPtr::create(cx, self.address, self.ty.in_memory, &indices).result(cx)
    }

    pub(super) fn stride_address(self, cx: &mut Converter<'_>, dim: Bound) -> Value {
        let entry = add(cx, Dynamic(self.rank), dim);
        self.size_address(cx, entry)
    }

    /// Stores the fields that come before the sizes.
    pub(super) fn store_start(self, cx: &mut Converter<'_>, pointers: [Value; 2], offset: Bound) {
        let offset = bound_value(cx, offset);
        for (field, value) in [(ALLOCATED, pointers[0]), (ALIGNED, pointers[1]), (OFFSET, offset)] {
            let address = self.field_address(cx, field);
            llvm::Store::build(cx, value, address);
        }
    }
}

impl UnrankedType {
    pub(super) fn of(cx: &mut Converter<'_>, memref: Type) -> Option<Self> {
        let mut find = || {
            let TypeKind::UnrankedMemRef { element, memory_space } = *memref.kind(cx) else {
                return None;
            };
            let lowered = *cx.types().convert_one(memref)?.cast::<StructType>(cx)?;
            let (element, index) = (cx.types().convert_one(element)?, index_type(cx));
            let pointer = *PointerType::get(cx, address_space(cx, memory_space)?);
            let list = *ArrayType::new(cx, index, 0).ok()?;
            let in_memory = *StructType::literal(cx, &[pointer, pointer, index, list]).ok()?;
            Some(Self { lowered, pointer, element, in_memory })
        };
        find().or_else(|| cx.decline("a memref has no descriptor"))
    }

    /// Like `of`, and checks that `value` is such a descriptor.
    pub(super) fn of_value(cx: &mut Converter<'_>, memref: Type, value: Value) -> Option<Self> {
        let ty = Self::of(cx, memref)?;
        if value.ty(cx) != ty.lowered {
            return cx.decline("a memref has not become its descriptor");
        }
        Some(ty)
    }

    pub(super) fn unpack(self, cx: &mut Converter<'_>, value: Value) -> UnrankedDescriptor {
        let (rank, address) = (field(cx, value, &[0]), field(cx, value, &[1]));
        UnrankedDescriptor { rank, address, ty: self }
    }

    /// Makes room on the stack for a descriptor whose fields are yet to be stored.
    pub(super) fn allocate(self, cx: &mut Converter<'_>, rank: Value) -> UnrankedDescriptor {
        let bytes = self.byte_size(cx, rank);
        UnrankedDescriptor { rank, address: stack_bytes(cx, bytes), ty: self }
    }

    /// The size of a ranked descriptor.
    pub(super) fn byte_size(self, cx: &mut Converter<'_>, rank: Value) -> Value {
        let entries = add(cx, Dynamic(rank), Dynamic(rank));
        let end = list_entry(cx, entries);
        byte_offset(cx, self.in_memory, &end)
    }
}

/// An operand that is a ranked or an unranked memref. Making it builds nothing.
pub(super) enum AnyDescriptor {
    Ranked(RankedDescriptor),
    Unranked(UnrankedType, Value),
}

impl AnyDescriptor {
    pub(super) fn of_operand(
        cx: &mut Converter<'_>,
        op: Op,
        operands: &Operands,
        number: usize,
    ) -> Option<Self> {
        let (ty, value) = converted_operand(cx, op, operands, number)?;
        Some(match ty.shape(cx) {
            Some(_) => Self::Ranked(RankedDescriptor::new(cx, ty, value)?),
            None => Self::Unranked(UnrankedType::of_value(cx, ty, value)?, value),
        })
    }

    pub(super) fn allocated_pointer(&self, cx: &mut Converter<'_>) -> Value {
        match *self {
            Self::Ranked(ref ranked) => ranked.allocated_pointer(cx),
            Self::Unranked(ty, value) => ty.unpack(cx, value).allocated_pointer(cx),
        }
    }

    pub(super) fn aligned_pointer(&self, cx: &mut Converter<'_>) -> Value {
        match *self {
            Self::Ranked(ref ranked) => ranked.aligned_pointer(cx),
            Self::Unranked(ty, value) => ty.unpack(cx, value).aligned_pointer(cx),
        }
    }

    pub(super) fn offset(&self, cx: &mut Converter<'_>) -> Bound {
        match *self {
            Self::Ranked(ref ranked) => ranked.offset(cx),
            Self::Unranked(ty, value) => Dynamic(ty.unpack(cx, value).offset(cx)),
        }
    }
}

/// The indices that lead to one of the sizes and strides of a descriptor in memory.
fn list_entry(cx: &mut Converter<'_>, entry: Bound) -> [GepIndex; 3] {
    [GepIndex::Constant(0), GepIndex::Constant(SIZES as i32), gep_index(cx, entry)]
}

fn load_index(cx: &mut Converter<'_>, address: Value) -> Value {
    let index = index_type(cx);
    llvm::Load::build(cx, address, index).result(cx)
}

/// A stack slot that is aligned for any pointer and index.
pub(super) fn stack_bytes(cx: &mut Converter<'_>, bytes: Value) -> Value {
    let slot = llvm::Alloca::create(cx, Type::integer(cx, 8), bytes);
    slot.set_alignment(cx, Some(16));
    slot.result(cx)
}

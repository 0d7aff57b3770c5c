//! Addresses, sizes in bytes, and calls of the C library.
//!
//! A size is computed as an address, so that it is right for whichever target compiles the code.

use std::ops::Range;

use super::indices::bound_value;
use crate::analysis::DataLayout;
use crate::context::{Attribute, Context, Type};
use crate::convert::Converter;
use crate::definition::{Bound, Symbol};
use crate::dialects::llvm::{
    self, FunctionType, GepFlags, GepIndex, GetElementPtr, Intrinsic, VoidType,
};
use crate::dialects::memref::Alignment;
use crate::ir::{Op, Value};
use crate::lower::to_llvm::build::{call, pointer_type};
use crate::lower::to_llvm::prototypes::{Key, build_cached};
use crate::lower::to_llvm::symbols::{can_call, symbol_table_around};
use crate::lower::to_llvm::{declare_function, index_type};

pub(super) fn gep_index(cx: &mut Converter<'_>, index: Bound) -> GepIndex {
    /// MLIR takes a constant index of at most 29 bits.
    const INLINE: Range<i64> = -(1 << 28)..1 << 28;
    match index {
        Bound::Static(number) if INLINE.contains(&number) => GepIndex::Constant(number as i32),
        _ => GepIndex::Dynamic(bound_value(cx, index)),
    }
}

/// The address `count` elements after `base`.
pub(super) fn advance(cx: &mut Converter<'_>, base: Value, element: Type, count: Bound) -> Value {
    advance_with(cx, base, element, count, GepFlags::NONE)
}

pub(super) fn advance_with(
    cx: &mut Converter<'_>,
    base: Value,
    element: Type,
    count: Bound,
    flags: GepFlags,
) -> Value {
    let index = gep_index(cx, count);
    let (constant, operands) = match index {
        GepIndex::Constant(0) => return base,
        GepIndex::Constant(number) => (Some(number), &[base][..]),
        GepIndex::Dynamic(value) => (None, &[base, value][..]),
    };
    build_cached(cx, Key::ElementPointer([base.ty(cx), element], flags, constant), operands, |cx| {
        let address = GetElementPtr::create(cx, base, element, &[index]);
        address.set_no_wrap(cx, flags);
        *address
    })
}

/// How many bytes into an array of `ty` the part at `indices` lies.
pub(super) fn byte_offset(cx: &mut Converter<'_>, ty: Type, indices: &[GepIndex]) -> Value {
    let pointer = pointer_type(cx);
    let null = llvm::Zero::build(cx, pointer).result(cx);
    let address = GetElementPtr::create(cx, null, ty, indices).result(cx);
    address_as_index(cx, address)
}

/// The size of `count` elements.
pub(super) fn byte_size(cx: &mut Converter<'_>, element: Type, count: Bound) -> Value {
    let count = gep_index(cx, count);
    byte_offset(cx, element, &[count])
}

/// The alignment that LLVM assumes for an access to `element`, on x86-64 and AArch64.
pub(super) fn access_alignment(ctx: &Context, element: Type) -> u64 {
    DataLayout::new().of(ctx, element).map_or(1, |layout| layout.abi_alignment)
}

/// The alignment of a stack slot or a global. LLVM would not raise one that is too low for its accesses.
pub(super) fn buffer_alignment(ctx: &Context, element: Type, stated: Alignment) -> u64 {
    stated.bytes().max(access_alignment(ctx, element))
}

pub(super) fn address_as_index(cx: &mut Converter<'_>, address: Value) -> Value {
    let index = index_type(cx);
    llvm::PtrToInt::build(cx, address, index).result(cx)
}

/// The same address in the address space of the type `pointer`.
pub(super) fn cast_address(cx: &mut Converter<'_>, address: Value, pointer: Type) -> Value {
    if address.ty(cx) == pointer {
        return address;
    }
    llvm::AddrSpaceCast::build(cx, address, pointer).result(cx)
}

pub(super) fn intrinsic(op_name: &str) -> Intrinsic {
    Intrinsic::named(op_name).expect("the llvm dialect declares it")
}

/// Copies bytes between places that may overlap.
pub(super) fn move_bytes(cx: &mut Converter<'_>, target: Value, source: Value, bytes: Value) {
    let is_volatile = Attribute::bool(cx, false);
    intrinsic("llvm.intr.memmove").create(cx, &[target, source, bytes], &[is_volatile], None);
}

/// The declared function `malloc`.
pub(super) struct Malloc(Symbol, FunctionType);

/// The declared function `free`.
pub(in crate::lower::to_llvm) struct Free(Symbol, FunctionType);

impl Malloc {
    pub(super) fn declare(cx: &mut Converter<'_>, user: Op) -> Option<Self> {
        let (pointer, index) = (pointer_type(cx), index_type(cx));
        let ty = FunctionType::new(cx, pointer, vec![index], false).ok()?;
        Some(Self(declare_function(cx, user, "malloc", ty)?, ty))
    }

    pub(super) fn call(&self, cx: &mut Converter<'_>, bytes: Value) -> Value {
        call(cx, self.0, self.1, &[bytes]).result(cx, 0)
    }
}

impl Free {
    pub(in crate::lower::to_llvm) fn declare(cx: &mut Converter<'_>, user: Op) -> Option<Self> {
        let ty = Self::function_type(cx);
        Some(Self(declare_function(cx, user, "free", ty)?, ty))
    }

    /// Declines where `declare` would, for a pattern that has another edit to make first.
    pub(super) fn check(cx: &mut Converter<'_>, user: Op) -> Option<()> {
        let (table, ty) = (symbol_table_around(cx, user)?, Self::function_type(cx));
        if !can_call(cx, table, "free", ty) {
            return cx.decline("'@free' is defined with another type");
        }
        Some(())
    }

    pub(super) fn call(&self, cx: &mut Converter<'_>, address: Value) {
        let pointer = pointer_type(cx);
        let address = cast_address(cx, address, pointer);
        call(cx, self.0, self.1, &[address]);
    }

    fn function_type(ctx: &Context) -> FunctionType {
        let ty = FunctionType::new(ctx, *VoidType::get(ctx), vec![pointer_type(ctx)], false);
        ty.expect("a function can take a pointer")
    }
}

//! How a memref is passed and returned. An argument becomes the scalar fields of its descriptor, and a
//! result stays a descriptor.

use smallvec::SmallVec;

use super::descriptor::field;
use super::memory::{Free, Malloc, move_bytes};
use super::unranked::{UnrankedType, stack_bytes};
use crate::context::{Context, Type};
use crate::convert::{Converter, TypeList};
use crate::dialects::llvm::{ArrayType, StructType};
use crate::ir::{Op, Value};
use crate::lower::to_llvm::build::{insert_value, poison};

/// The types of the scalars in a ranked or unranked descriptor.
pub(in crate::lower::to_llvm) fn field_types(ctx: &Context, descriptor: Type) -> TypeList {
    scalars(ctx, descriptor).into_iter().map(|(ty, _)| ty).collect()
}

/// Builds a descriptor from values of its [`field_types`].
pub(in crate::lower::to_llvm) fn pack(cx: &mut Converter<'_>, ty: Type, fields: &[Value]) -> Value {
    let mut descriptor = poison(cx, ty);
    for ((_, position), &value) in scalars(cx, ty).into_iter().zip(fields) {
        descriptor = insert_value(cx, descriptor, value, &position);
    }
    descriptor
}

/// Appends the scalars of a descriptor to `out`.
pub(in crate::lower::to_llvm) fn unpack(
    cx: &mut Converter<'_>,
    descriptor: Value,
    out: &mut Vec<Value>,
) {
    for (_, position) in scalars(cx, descriptor.ty(cx)) {
        out.push(field(cx, descriptor, &position));
    }
}

/// Moves what an unranked `descriptor` points to off the stack of a function that is about to return it.
pub(in crate::lower::to_llvm) fn copy_to_heap(
    cx: &mut Converter<'_>,
    user: Op,
    memref: Type,
    descriptor: Value,
) -> Option<Value> {
    let ty = UnrankedType::of_value(cx, memref, descriptor)?;
    let malloc = Malloc::declare(cx, user)?;
    let (moved, _) = relocate(cx, ty, descriptor, |cx, bytes| malloc.call(cx, bytes));
    Some(moved)
}

/// Undoes [`copy_to_heap`] in the caller, and frees the copy.
pub(in crate::lower::to_llvm) fn copy_to_stack(
    cx: &mut Converter<'_>,
    user: Op,
    memref: Type,
    descriptor: Value,
) -> Option<Value> {
    let ty = UnrankedType::of_value(cx, memref, descriptor)?;
    let free = Free::declare(cx, user)?;
    let (moved, old_address) = relocate(cx, ty, descriptor, stack_bytes);
    free.call(cx, old_address);
    Some(moved)
}

/// Copies what an unranked `descriptor` points to into the bytes that `allocate` gives. Returns the
/// descriptor of the copy, and the old address.
fn relocate(
    cx: &mut Converter<'_>,
    ty: UnrankedType,
    descriptor: Value,
    allocate: impl FnOnce(&mut Converter<'_>, Value) -> Value,
) -> (Value, Value) {
    let old = ty.unpack(cx, descriptor);
    let bytes = ty.byte_size(cx, old.rank());
    let address = allocate(cx, bytes);
    move_bytes(cx, address, old.ranked_address(), bytes);
    (insert_value(cx, descriptor, address, &[1]), old.ranked_address())
}

type Position = SmallVec<[i64; 2]>;

/// The type and position of each scalar in a struct of scalars and arrays of them.
fn scalars(ctx: &Context, descriptor: Type) -> SmallVec<[(Type, Position); 8]> {
    let fields = descriptor.cast::<StructType>(ctx).expect("a descriptor is a struct").fields(ctx);
    let mut scalars = SmallVec::new();
    for (number, ty) in (0..).zip(fields) {
        match ty.cast::<ArrayType>(ctx) {
            Some(list) => {
                let entry = |dim| (list.element(ctx), Position::from_buf([number, dim]));
                scalars.extend((0..list.length(ctx).cast_signed()).map(entry));
            }
            None => scalars.push((ty, Position::from_elem(number, 1))),
        }
    }
    scalars
}

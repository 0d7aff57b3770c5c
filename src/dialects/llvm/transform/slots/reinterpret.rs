//! Loads and stores of another type than their slot's, as ops on values.
//!
//! Such an access covers the first bytes of the slot. Both types are taken as integers of their widths.

use super::super::pointers::fixed_layout;
use crate::analysis::DataLayout;
use crate::context::{Attribute, Context, Int, Type};
use crate::dialects::llvm::types::is_aggregate;
use crate::dialects::llvm::{
    And, Bitcast, Constant, Freeze, IntToPtr, LShr, Or, PointerType, PtrToInt, Shl, Trunc, ZExt,
    primitive_bits,
};
use crate::ir::Value;
use crate::rewrite::Rewriter;

/// Code on wider integers would be worse than the access to memory.
const MAX_WIDTH: u64 = 1024;

/// The numbers of bits in a slot and in an access to it.
#[derive(Clone, Copy)]
pub(super) struct Widths {
    pub(super) slot: u32,
    pub(super) access: u32,
}

/// The widths, if an access of the type `access` to a slot of the type `slot` can be promoted.
pub(super) fn can_reinterpret(
    ctx: &Context,
    layout: &DataLayout,
    slot: Type,
    access: Type,
) -> Option<Widths> {
    let widths = Widths { slot: width(ctx, layout, slot)?, access: width(ctx, layout, access)? };
    (widths.access <= widths.slot).then_some(widths)
}

/// The number of bits in a type that converts to an integer and back, and fills its bytes. A pointer
/// outside the usual address space may have no stable integer value.
pub(super) fn width(ctx: &Context, layout: &DataLayout, ty: Type) -> Option<u32> {
    let found = fixed_layout(ctx, layout, ty).filter(|_| !is_aggregate(ctx, ty))?;
    let converts = primitive_bits(ctx, ty) == Some(found.bits) || ty == *PointerType::get(ctx, 0);
    let is_whole_bytes = found.bits.is_multiple_of(8) && (8..=MAX_WIDTH).contains(&found.bits);
    (converts && is_whole_bytes).then_some(found.bits as u32)
}

/// Builds what a load of the type `ty` reads from a slot that holds `content`.
pub(super) fn read_prefix(
    rw: &mut Rewriter<'_>,
    layout: &DataLayout,
    mut content: Value,
    ty: Type,
) -> Value {
    let widths = checked_widths(rw, layout, content.ty(rw), ty);
    // A lane that is poison would spread to those that are read.
    if content.ty(rw).shape(rw).is_some() {
        content = Freeze::build(rw, content).result(rw);
    }
    let mut bits = to_integer(rw, content, widths.slot);
    if widths.access < widths.slot {
        if let Some(amount) = shift(rw, layout, widths) {
            let amount = integer(rw, Int::from_u64(widths.slot, amount.into()));
            bits = LShr::build(rw, bits, amount).result(rw);
        }
        let narrow = Type::integer(rw, widths.access);
        bits = Trunc::build(rw, bits, narrow).result(rw);
    }
    from_integer(rw, bits, ty)
}

/// Builds what a slot of the type `ty` holds after a store of `value`. If that covers only a part of
/// the slot, `content` is what it held before.
pub(super) fn write_prefix(
    rw: &mut Rewriter<'_>,
    layout: &DataLayout,
    ty: Type,
    content: Option<Value>,
    mut value: Value,
) -> Value {
    let widths = checked_widths(rw, layout, ty, value.ty(rw));
    // In memory, poison in some bytes does not spread to the others.
    if content.is_some() || value.ty(rw).shape(rw).is_some() {
        value = Freeze::build(rw, value).result(rw);
    }
    let mut bits = to_integer(rw, value, widths.access);
    if let Some(content) = content {
        let content = Freeze::build(rw, content).result(rw);
        let (old, wide) = (to_integer(rw, content, widths.slot), Type::integer(rw, widths.slot));
        bits = ZExt::build(rw, bits, wide).result(rw);
        let ones = Int::unsigned_max(widths.slot);
        let kept = match shift(rw, layout, widths) {
            Some(amount) => {
                let amount = integer(rw, Int::from_u64(widths.slot, amount.into()));
                bits = Shl::build(rw, bits, amount).result(rw);
                ones.shift_right_unsigned(widths.access)
            }
            None => ones.shift_left(widths.access),
        };
        let mask = integer(rw, kept);
        let rest = And::build(rw, old, mask).result(rw);
        bits = Or::build(rw, rest, bits).result(rw);
    }
    from_integer(rw, bits, ty)
}

fn checked_widths(ctx: &Context, layout: &DataLayout, slot: Type, access: Type) -> Widths {
    can_reinterpret(ctx, layout, slot, access).expect("the access was found promotable")
}

/// The number of bits below the first bytes of a slot, if those are the most significant.
fn shift(ctx: &Context, layout: &DataLayout, widths: Widths) -> Option<u32> {
    (layout.is_big_endian(ctx) == Some(true)).then_some(widths.slot - widths.access)
}

pub(super) fn integer(rw: &mut Rewriter<'_>, value: Int) -> Value {
    let value = Attribute::int(rw, Type::integer(rw, value.width()), value);
    Constant::create(rw, value).result(rw)
}

fn to_integer(rw: &mut Rewriter<'_>, value: Value, width: u32) -> Value {
    let (from, to) = (value.ty(rw), Type::integer(rw, width));
    if from == to {
        value
    } else if from.cast::<PointerType>(rw).is_some() {
        PtrToInt::build(rw, value, to).result(rw)
    } else {
        Bitcast::build(rw, value, to).result(rw)
    }
}

/// The value of the type `ty` that has these bits.
pub(super) fn from_integer(rw: &mut Rewriter<'_>, bits: Value, ty: Type) -> Value {
    if bits.ty(rw) == ty {
        bits
    } else if ty.cast::<PointerType>(rw).is_some() {
        IntToPtr::build(rw, bits, ty).result(rw)
    } else {
        Bitcast::build(rw, bits, ty).result(rw)
    }
}

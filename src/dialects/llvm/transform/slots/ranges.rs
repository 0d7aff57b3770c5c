//! How `memset`, `memcpy` and `memmove` of a constant length are promoted and split.
//!
//! A value does not keep the padding of its type, and neither do the parts of a split aggregate. In a
//! C union those bytes may belong to another member. So a slot that has padding stays whole if it is
//! copied from.

use super::super::pointers::{fixed_layout, is_pointer, known_alignment, stated_alignment};
use super::parts::{limit_alignment, parts_of};
use super::reinterpret::{from_integer, integer, width};
use crate::analysis::DataLayout;
use crate::context::{Attribute, Context, Int, Registry, Type};
use crate::define_model;
use crate::dialects::llvm::types::is_aggregate;
use crate::dialects::llvm::{GetElementPtr, Intrinsic, Load, Or, Shl, Store, ZExt};
use crate::ir::{Ir, Op, Value};
use crate::pass::{MemorySlot, PartUser, PartUses, SlotAccess, SlotPart, SlotUser};
use crate::rewrite::Rewriter;

/// The most bytes in an aggregate whose copies become loads and stores. LLVM makes poor code of more.
const MAX_COPIED_AGGREGATE: u64 = 64;

const LENGTH: &str = "len";

define_model! {
    /// An intrinsic that writes a range of bytes. Its operands are the destination, and then the
    /// source or the byte to fill with.
    struct RangeOp;
}

pub(super) fn register(registry: &mut Registry) {
    for name in [
        "llvm.intr.memset",
        "llvm.intr.memset.inline",
        "llvm.intr.memcpy",
        "llvm.intr.memcpy.inline",
        "llvm.intr.memmove",
    ] {
        <RangeOp as SlotUser>::attach_to(registry, name);
        <RangeOp as PartUser>::attach_to(registry, name);
    }
}

/// What a [`RangeOp`] does to a slot, with its other operand.
#[derive(Clone, Copy)]
enum Action {
    Fill(Value),
    CopyFrom(Value),
    CopyTo(Value),
}

impl RangeOp {
    /// The number of bytes, if it is constant. The `inline` intrinsics have it as a property.
    fn length(self, ir: &Ir) -> Option<Int> {
        match self.property(ir, LENGTH) {
            Some(length) => length.as_int(ir).cloned(),
            None => self.operand(ir, 2).constant_int(ir),
        }
    }

    /// What the op does to the slot and to how many bytes, if it is not volatile and stays within it.
    fn action(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<(Action, u64)> {
        let length = self.length(ir)?.to_u64()?;
        let (destination, source) = (self.operand(ir, 0), self.operand(ir, 1));
        if self.property(ir, "isVolatile")?.as_bool(ir)?
            || destination == source
            || length > fixed_layout(ir, layout, slot.ty)?.size()
        {
            return None;
        }
        let action = if source == slot.pointer {
            Action::CopyTo(destination)
        } else if is_pointer(source, ir) {
            Action::CopyFrom(source)
        } else {
            Action::Fill(source)
        };
        Some((action, length))
    }

    /// What the op does to the slot, if it covers all of it.
    fn whole_action(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<Action> {
        let (action, length) = self.action(ir, slot, layout)?;
        (length == fixed_layout(ir, layout, slot.ty)?.size()).then_some(action)
    }

    /// Builds the same intrinsic on other operands, for `length` bytes.
    fn build_like(self, rw: &mut Rewriter<'_>, [destination, source]: [Value; 2], length: u64) {
        let intrinsic = Intrinsic::of(*self, rw).expect("the model is only for intrinsics");
        let width = self.length(rw).expect("the op has a constant length").width();
        let (length, is_volatile) = (Int::from_u64(width, length), Attribute::bool(rw, false));
        if self.property(rw, LENGTH).is_some() {
            let length = Attribute::int(rw, Type::integer(rw, width), length);
            intrinsic.create(rw, &[destination, source], &[length, is_volatile], None);
        } else {
            let length = integer(rw, length);
            intrinsic.create(rw, &[destination, source, length], &[is_volatile], None);
        }
    }

    /// Makes `access`, which takes the place of the op's access through an operand, assume no more
    /// alignment than the op did.
    fn keep_alignment(
        self,
        rw: &mut Rewriter<'_>,
        layout: &DataLayout,
        operand: usize,
        access: Op,
        ty: Type,
    ) {
        let stated = stated_alignment(*self, rw, operand).unwrap_or(1);
        let alignment = stated.max(known_alignment(self.operand(rw, operand), rw));
        limit_alignment(rw, layout, access, ty, alignment);
    }
}

impl SlotUser for RangeOp {
    fn slot_access(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<SlotAccess> {
        let action = self.whole_action(ir, slot, layout)?;
        let is_small = || {
            !is_aggregate(ir, slot.ty)
                || fixed_layout(ir, layout, slot.ty)
                    .is_some_and(|own| own.size() <= MAX_COPIED_AGGREGATE)
        };
        let (is_promotable, reads) = match action {
            Action::Fill(_) => (width(ir, layout, slot.ty).is_some(), false),
            Action::CopyFrom(_) => (is_small(), false),
            Action::CopyTo(_) => (is_small() && is_dense(ir, layout, slot.ty), true),
        };
        is_promotable.then_some(SlotAccess::Custom { reads, writes: !reads })
    }

    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        slot: MemorySlot,
        content: Option<Value>,
        layout: &DataLayout,
    ) -> Option<Value> {
        match self.whole_action(rw, slot, layout)? {
            Action::Fill(byte) => {
                let width = width(rw, layout, slot.ty)?;
                let bits = repeat_byte(rw, byte, width);
                Some(from_integer(rw, bits, slot.ty))
            }
            Action::CopyFrom(source) => {
                let load = Load::build(rw, source, slot.ty);
                self.keep_alignment(rw, layout, 1, *load, slot.ty);
                Some(load.result(rw))
            }
            Action::CopyTo(destination) => {
                let store = Store::build(rw, content?, destination);
                self.keep_alignment(rw, layout, 0, *store, slot.ty);
                None
            }
        }
    }
}

impl PartUser for RangeOp {
    fn use_parts(
        self,
        ir: &Ir,
        aggregate: MemorySlot,
        layout: &DataLayout,
        uses: &mut PartUses,
    ) -> bool {
        let Some((action, length)) = self.action(ir, aggregate, layout) else { return false };
        let Some(parts) = parts_of(ir, layout, aggregate.ty) else { return false };
        // The other end of a shorter copy could be in the same aggregate.
        let is_whole = self.whole_action(ir, aggregate, layout).is_some();
        match action {
            Action::Fill(_) => true,
            Action::CopyFrom(_) => is_whole,
            Action::CopyTo(_) => {
                uses.parts.extend((0..).zip(parts.iter().map(|part| part.ty)));
                is_whole && parts.iter().map(|part| part.size).sum::<u64>() == length
            }
        }
    }

    fn rewire(
        self,
        rw: &mut Rewriter<'_>,
        aggregate: MemorySlot,
        parts: &[SlotPart],
        layout: &DataLayout,
    ) {
        let (action, length) = self.action(rw, aggregate, layout).expect("the op has agreed");
        let places = parts_of(rw, layout, aggregate.ty).expect("the op has agreed");
        for &SlotPart { number, slot } in parts {
            let place = places[number as usize];
            let length = length.saturating_sub(place.offset).min(place.size);
            if length == 0 {
                continue;
            }
            let mut same_part = |other| {
                let indices = [0.into(), (number as i32).into()];
                GetElementPtr::create(rw, other, aggregate.ty, &indices).result(rw)
            };
            let operands = match action {
                Action::Fill(byte) => [slot.pointer, byte],
                Action::CopyFrom(source) => [slot.pointer, same_part(source)],
                Action::CopyTo(destination) => [same_part(destination), slot.pointer],
            };
            self.build_like(rw, operands, length);
        }
    }

    fn stays_in_bounds(
        self,
        ir: &Ir,
        slot: MemorySlot,
        layout: &DataLayout,
        _: &mut Vec<MemorySlot>,
    ) -> bool {
        self.action(ir, slot, layout).is_some()
    }
}

/// Whether a value of the type keeps every bit of the bytes that it is loaded from.
fn is_dense(ctx: &Context, layout: &DataLayout, ty: Type) -> bool {
    let Some(whole) = fixed_layout(ctx, layout, ty) else { return false };
    if !is_aggregate(ctx, ty) {
        return whole.bits.is_multiple_of(8);
    }
    parts_of(ctx, layout, ty).is_some_and(|parts| {
        parts.iter().map(|part| part.size).sum::<u64>() == whole.size()
            && parts.iter().all(|part| part.size == 0 || is_dense(ctx, layout, part.ty))
    })
}

/// Builds the integer of `width` bits that has `byte` in each of its bytes.
fn repeat_byte(rw: &mut Rewriter<'_>, byte: Value, width: u32) -> Value {
    if let Some(byte) = byte.constant_int(rw).and_then(|byte| byte.to_u64()) {
        return integer(rw, Int::from_le_bytes(width, &vec![byte as u8; width as usize / 8]));
    }
    if width == 8 {
        return byte;
    }
    let ty = Type::integer(rw, width);
    let (mut bits, mut filled) = (ZExt::build(rw, byte, ty).result(rw), 8);
    while filled < width {
        let amount = integer(rw, Int::from_u64(width, filled.into()));
        let shifted = Shl::build(rw, bits, amount).result(rw);
        (bits, filled) = (Or::build(rw, bits, shifted).result(rw), filled * 2);
    }
    bits
}

//! What `sroa` needs to know of `llvm.alloca` and its users.
//!
//! A part's new slot has the alignment of its own type, which may be less than it had in the
//! aggregate. So the alignment that its accesses state is lowered where it would no longer be true.

use smallvec::{SmallVec, smallvec};

use super::super::pointers::{
    constant_index, constant_offset, fixed_layout, is_pointer, offset_within,
};
use crate::analysis::DataLayout;
use crate::context::{Context, Type};
use crate::definition::AsAttribute;
use crate::dialects::func::signature::ARGUMENT_ATTRIBUTES;
use crate::dialects::llvm::types::part_type;
use crate::dialects::llvm::{
    Alloca, ArrayType, AtomicOrdering, GepIndex, GetElementPtr, Load, Store, StructType,
};
use crate::ir::{Ir, Op, Value};
use crate::pass::{MemorySlot, PartUser, PartUses, SlotPart, SplittableAllocation};
use crate::rewrite::Rewriter;

/// A longer array is not split, as in MLIR.
const MAX_ELEMENTS: u64 = 16;

/// Listing the parts of a larger struct for each copy of it would take quadratic time.
const MAX_FIELDS: usize = 256;

/// A field of a struct or an element of an array.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) ty: Type,
    /// The number of bytes before it.
    pub(super) offset: u64,
    pub(super) size: u64,
}

/// The parts of a struct or an array, unless it has too many.
pub(super) fn parts_of(ctx: &Context, layout: &DataLayout, aggregate: Type) -> Option<Vec<Part>> {
    let part =
        |(ty, offset)| Some(Part { ty, offset, size: fixed_layout(ctx, layout, ty)?.size() });
    if let Some(fields) = aggregate.cast::<StructType>(ctx) {
        if fields.num_fields(ctx) > MAX_FIELDS {
            return None;
        }
        let offsets = fields.field_offsets(ctx, layout)?;
        return fields.fields(ctx).zip(offsets.iter().copied()).map(part).collect();
    }
    let array =
        aggregate.cast::<ArrayType>(ctx).filter(|array| array.length(ctx) <= MAX_ELEMENTS)?;
    let element = array.element(ctx);
    let stride = fixed_layout(ctx, layout, element)?.stride();
    (0..array.length(ctx)).map(|number| part((element, number.checked_mul(stride)?))).collect()
}

/// The number and the offset of the last part that starts at `offset` or before it.
fn part_at(ctx: &Context, layout: &DataLayout, aggregate: Type, offset: u64) -> Option<(u64, u64)> {
    if let Some(fields) = aggregate.cast::<StructType>(ctx) {
        let starts = fields.field_offsets(ctx, layout)?;
        let number = starts.partition_point(|&start| start <= offset).checked_sub(1)?;
        return Some((number as u64, starts[number]));
    }
    let array = aggregate.cast::<ArrayType>(ctx)?;
    let stride = fixed_layout(ctx, layout, array.element(ctx))?.stride();
    let number = offset.checked_div(stride)?;
    Some((number, number * stride))
}

impl SplittableAllocation for Alloca {
    fn aggregate_type(self, ir: &Ir) -> Option<Type> {
        let ty = self.element_type(ir);
        let has_parts = match ty.cast::<ArrayType>(ir) {
            Some(array) => array.length(ir) <= MAX_ELEMENTS,
            None => ty.cast::<StructType>(ir).is_some(),
        };
        (has_parts && self.count(ir).constant_int(ir)?.is_one()).then_some(ty)
    }

    fn allocate_part(self, rw: &mut Rewriter<'_>, ty: Type) -> Value {
        let (count, pointer) = (self.count(rw), self.result(rw).ty(rw));
        Alloca::build(rw, count, ty, pointer).result(rw)
    }
}

/// Where in an aggregate a `getelementptr` leads.
struct Place {
    number: u64,
    part: Type,
    /// The number of bytes from the start of the part.
    offset: u64,
    /// Whether the op's second index is the part's number, so that the rest lead on from the part.
    follows_type: bool,
}

impl Place {
    fn of(op: GetElementPtr, ir: &Ir, layout: &DataLayout, aggregate: Type) -> Option<Self> {
        let mut indices = op.indices(ir);
        if op.element_type(ir) == aggregate
            && is_pointer(op.result(ir), ir)
            && constant_index(ir, indices.next()?) == Some(0)
            && let Some(second) = indices.next()
        {
            let number = constant_index(ir, second)?;
            let part = part_type(ir, aggregate, number)?;
            let offset = offset_within(ir, layout, part, indices)?;
            return Some(Self { number, part, offset, follows_type: true });
        }
        let offset = constant_offset(op, ir, layout)?;
        let (number, start) = part_at(ir, layout, aggregate, offset)?;
        let part = part_type(ir, aggregate, number)?;
        Some(Self { number, part, offset: offset - start, follows_type: false })
    }
}

/// The bytes of a `ty` from `offset` on, if there are any, as a slot at the result of `op`.
fn rest_of(
    op: GetElementPtr,
    ir: &Ir,
    layout: &DataLayout,
    ty: Type,
    offset: u64,
) -> Option<MemorySlot> {
    let size =
        fixed_layout(ir, layout, ty)?.size().checked_sub(offset).filter(|&size| size != 0)?;
    let ty = if offset == 0 { ty } else { *ArrayType::new(ir, Type::integer(ir, 8), size).ok()? };
    Some(MemorySlot { pointer: op.result(ir), ty })
}

impl PartUser for GetElementPtr {
    fn use_parts(
        self,
        ir: &Ir,
        aggregate: MemorySlot,
        layout: &DataLayout,
        uses: &mut PartUses,
    ) -> bool {
        let Some(place) = Place::of(self, ir, layout, aggregate.ty) else { return false };
        let Some(rest) = rest_of(self, ir, layout, place.part, place.offset) else { return false };
        uses.parts.push((place.number, place.part));
        uses.pointers.push(rest);
        i32::try_from(place.offset).is_ok()
    }

    fn rewire(
        self,
        rw: &mut Rewriter<'_>,
        aggregate: MemorySlot,
        parts: &[SlotPart],
        layout: &DataLayout,
    ) {
        let place = Place::of(self, rw, layout, aggregate.ty).expect("the op has found its part");
        let (old, part) =
            (self.result(rw), SlotPart::find(parts, place.number).expect("the op uses it"));
        limit_alignments(
            rw,
            layout,
            old,
            aligned_after(slot_alignment(rw, layout, part), place.offset),
        );
        let new = if place.offset == 0 {
            part.pointer
        } else {
            let (element, indices): (_, SmallVec<[GepIndex; 4]>) = if place.follows_type {
                (part.ty, [0.into()].into_iter().chain(self.indices(rw).skip(2)).collect())
            } else {
                (Type::integer(rw, 8), smallvec![(place.offset as i32).into()])
            };
            let (flags, new) =
                (self.no_wrap(rw), Self::create(rw, part.pointer, element, &indices));
            new.set_no_wrap(rw, flags);
            new.result(rw)
        };
        rw.replace_all_uses_with(old, new);
    }

    fn stays_in_bounds(
        self,
        ir: &Ir,
        slot: MemorySlot,
        layout: &DataLayout,
        pointers: &mut Vec<MemorySlot>,
    ) -> bool {
        let rest = constant_offset(self, ir, layout)
            .and_then(|offset| rest_of(self, ir, layout, slot.ty, offset));
        pointers.extend(rest);
        rest.is_some()
    }
}

/// Implements the hook for a load or a store, given the number of its address among its operands and
/// the accessor of the value that it moves. At the start of an aggregate, it accesses the first part.
macro_rules! access_one_part {
    ($($op:ident: $address:literal, $value:ident;)*) => {$(
        impl PartUser for $op {
            fn use_parts(self, ir: &Ir, aggregate: MemorySlot, layout: &DataLayout, uses: &mut PartUses) -> bool {
                let Some(ty) = part_type(ir, aggregate.ty, 0) else { return false };
                uses.parts.push((0, ty));
                // An access to the whole aggregate can be promoted as it is.
                self.$value(ir).ty(ir) != aggregate.ty
                    && self.stays_in_bounds(ir, MemorySlot { ty, ..aggregate }, layout, &mut uses.pointers)
            }

            fn rewire(self, rw: &mut Rewriter<'_>, _: MemorySlot, parts: &[SlotPart], layout: &DataLayout) {
                let first = SlotPart::find(parts, 0).expect("the op uses it");
                let (ty, alignment) = (self.$value(rw).ty(rw), slot_alignment(rw, layout, first));
                rw.set_operand(*self, $address, first.pointer);
                limit_alignment(rw, layout, *self, ty, alignment);
            }

            /// With a lower alignment, a volatile or atomic access might no longer be one instruction.
            fn stays_in_bounds(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout, _: &mut Vec<MemorySlot>) -> bool {
                let (value, size) = (self.$value(ir), |ty| Some(fixed_layout(ir, layout, ty)?.size()));
                !self.is_volatile(ir)
                    && self.ordering(ir) == AtomicOrdering::NotAtomic
                    && value != slot.pointer
                    && size(value.ty(ir)).is_some_and(|own| Some(own) <= size(slot.ty))
            }
        }
    )*};
}
access_one_part! {
    Load: 0, result;
    Store: 1, value;
}

/// The alignment of an `alloca` that states none.
pub(super) fn slot_alignment(ctx: &Context, layout: &DataLayout, slot: MemorySlot) -> u64 {
    fixed_layout(ctx, layout, slot.ty).map_or(1, |found| found.preferred_alignment)
}

/// The alignment of the address that is `offset` bytes after one with this `alignment`.
fn aligned_after(alignment: u64, offset: u64) -> u64 {
    1 << (alignment | offset).trailing_zeros()
}

/// Makes the accesses through `pointer`, which stay in bounds, assume no more than `alignment` of it.
fn limit_alignments(rw: &mut Rewriter<'_>, layout: &DataLayout, pointer: Value, alignment: u64) {
    let mut pending: SmallVec<[(Op, u64); 8]> =
        pointer.users(rw).map(|op| (op, alignment)).collect();
    while let Some((op, alignment)) = pending.pop() {
        if let Some(step) = op.cast::<GetElementPtr>(rw) {
            let alignment =
                aligned_after(alignment, constant_offset(step, rw, layout).unwrap_or(1));
            pending.extend(step.users(rw).map(|op| (op, alignment)));
        } else if let Some(load) = op.cast::<Load>(rw) {
            let ty = load.result(rw).ty(rw);
            limit_alignment(rw, layout, op, ty, alignment);
        } else if let Some(store) = op.cast::<Store>(rw) {
            let ty = store.value(rw).ty(rw);
            limit_alignment(rw, layout, op, ty, alignment);
        } else if op.property(rw, ARGUMENT_ATTRIBUTES).is_some() {
            let properties = op.properties(rw).map(|all| all.without(rw, ARGUMENT_ATTRIBUTES));
            rw.set_properties(op, properties);
        }
    }
}

/// Makes a load or a store of the type `ty` assume no more than `alignment`.
pub(super) fn limit_alignment(
    rw: &mut Rewriter<'_>,
    layout: &DataLayout,
    op: Op,
    ty: Type,
    alignment: u64,
) {
    let stated = op.property(rw, "alignment").and_then(|stated| u64::from_attribute(rw, stated));
    let assumed = stated.or_else(|| Some(fixed_layout(rw, layout, ty)?.abi_alignment));
    if assumed.is_none_or(|assumed| assumed > alignment) {
        let alignment = alignment.into_attribute(rw);
        rw.set_property(op, "alignment", alignment);
    }
}

//! Where a pointer leads, and how it is aligned.

use super::functions::argument_attribute;
use crate::analysis::{DataLayout, TypeLayout, ViewLike};
use crate::context::{Context, Type};
use crate::dialects::llvm::{
    AddrSpaceCast, Alloca, ArrayType, Bitcast, Func, GepIndex, GetElementPtr, PointerType,
    StructType, layout_in_memory,
};
use crate::ir::{Ir, Op, Value, ValueKind};

/// Even without `inbounds`, the result can only be used to access the object of the base.
impl ViewLike for GetElementPtr {
    fn view_source(self, ir: &Ir) -> Value {
        self.base(ir)
    }

    fn starts_at_source(self, ir: &Ir) -> bool {
        is_pointer(self.result(ir), ir)
            && self.indices(ir).all(|index| constant_index(ir, index) == Some(0))
    }
}

impl ViewLike for Bitcast {
    fn view_source(self, ir: &Ir) -> Value {
        self.input(ir)
    }

    fn starts_at_source(self, _: &Ir) -> bool {
        true
    }
}

impl ViewLike for AddrSpaceCast {
    fn view_source(self, ir: &Ir) -> Value {
        self.input(ir)
    }

    fn starts_at_source(self, _: &Ir) -> bool {
        true
    }
}

pub(super) fn is_pointer(value: Value, ir: &Ir) -> bool {
    value.ty(ir).cast::<PointerType>(ir).is_some()
}

/// The layout of a type whose size does not depend on the hardware.
pub(super) fn fixed_layout(ctx: &Context, layout: &DataLayout, ty: Type) -> Option<TypeLayout> {
    layout_in_memory(ctx, layout, ty).filter(|found| !found.is_scalable)
}

/// The value of an index, if it is constant and not negative.
pub(super) fn constant_index(ir: &Ir, index: GepIndex) -> Option<u64> {
    match index {
        GepIndex::Constant(constant) => constant.try_into().ok(),
        GepIndex::Dynamic(value) => value.constant_int(ir)?.to_i64()?.try_into().ok(),
    }
}

/// The number of bytes that `op` adds to a single pointer, if all its indices are constant and none
/// is negative.
pub(super) fn constant_offset(op: GetElementPtr, ir: &Ir, layout: &DataLayout) -> Option<u64> {
    if !is_pointer(op.result(ir), ir) {
        return None;
    }
    let (mut indices, element) = (op.indices(ir), op.element_type(ir));
    let first = indices.next().map_or(Some(0), |index| constant_index(ir, index))?;
    let start = first.checked_mul(fixed_layout(ir, layout, element)?.stride())?;
    start.checked_add(offset_within(ir, layout, element, indices)?)
}

/// The number of bytes from the start of `ty` to the part that constant `indices` lead to.
pub(super) fn offset_within(
    ir: &Ir,
    layout: &DataLayout,
    mut ty: Type,
    indices: impl Iterator<Item = GepIndex>,
) -> Option<u64> {
    let mut offset = 0_u64;
    for index in indices {
        let index = constant_index(ir, index)?;
        let step = if let Some(fields) = ty.cast::<StructType>(ir) {
            let index = usize::try_from(index).ok()?;
            ty = fields.field(ir, index)?;
            fields.field_offsets(ir, layout)?[index]
        } else {
            ty = ty.cast::<ArrayType>(ir)?.element(ir);
            index.checked_mul(fixed_layout(ir, layout, ty)?.stride())?
        };
        offset = offset.checked_add(step)?;
    }
    Some(offset)
}

/// The alignment that a function, a call or an intrinsic states for one of its arguments.
pub(super) fn stated_alignment(op: Op, ir: &Ir, number: usize) -> Option<u64> {
    argument_attribute(op, ir, number, "llvm.align")?.as_int(ir)?.to_u64()
}

/// The alignment that the definition of `pointer` states, or else 1.
pub(super) fn known_alignment(pointer: Value, ir: &Ir) -> u64 {
    let stated = match pointer.kind(ir) {
        ValueKind::Result { op, .. } => op.cast::<Alloca>(ir).and_then(|slot| slot.alignment(ir)),
        ValueKind::Argument { block, number } => {
            let function = block.parent_op(ir).filter(|op| op.is::<Func>(ir) && block.is_entry(ir));
            function.and_then(|function| stated_alignment(function, ir, number))
        }
    };
    stated.unwrap_or(1).max(1)
}

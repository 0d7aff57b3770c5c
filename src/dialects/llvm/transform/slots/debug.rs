//! What becomes of the debug records of a slot that is promoted or split.

use std::ops::Range;

use super::parts::parts_of;
use crate::analysis::DataLayout;
use crate::context::Context;
use crate::dialects::llvm::{
    DIExpressionElem, DILocalVariable, DIType, DbgDeclare, DbgValue, DwarfOperation, LandingPad,
    LocationSteps, Undef,
};
use crate::ir::{Build, InsertPoint, Ir, Value};
use crate::pass::{MemorySlot, SlotAccess, SlotPart, SlotUser};
use crate::rewrite::Rewriter;

/// The step that says which bits of the variable a record is for, by their offset and number.
const FRAGMENT: &str = "DW_OP_LLVM_fragment";

impl SlotUser for DbgDeclare {
    fn slot_access(self, _: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        Some(SlotAccess::Debug)
    }

    fn describe(self, rw: &mut Rewriter<'_>, value: Value) {
        let (variable, steps) = (self.variable(rw), self.expression(rw));
        // Any step but a fragment computes with the address, which is gone.
        if steps.0.iter().any(|step| step.operation(rw).name() != FRAGMENT) {
            return;
        }
        if let Some(InsertPoint::Before(next)) = rw.insert_point()
            && next.is::<LandingPad>(rw)
        {
            rw.set_insert_point(InsertPoint::After(next));
        }
        let record = DbgValue::build(rw, value, variable);
        if !steps.0.is_empty() {
            record.set_expression(rw, steps);
        }
    }

    /// LLVM discards all debug information if a fragment leaves its variable, or is all of it.
    fn describe_parts(
        self,
        rw: &mut Rewriter<'_>,
        aggregate: MemorySlot,
        parts: &[SlotPart],
        layout: &DataLayout,
    ) {
        let variable = self.variable(rw);
        let Some(size) = size_in_bits(rw, variable) else { return };
        let Some(whole) = described_bits(rw, &self.expression(rw), size) else { return };
        let Some(places) = parts_of(rw, layout, aggregate.ty) else { return };
        for part in parts {
            let place = places[part.number as usize];
            let start = whole.start.saturating_add(place.offset.saturating_mul(8));
            let bits = start..start.saturating_add(place.size.saturating_mul(8));
            if bits.is_empty() || bits.end > whole.end {
                continue;
            }
            let record = DbgDeclare::build(rw, part.slot.pointer, variable);
            if bits != (0..size) {
                let steps = fragment(rw, bits);
                record.set_expression(rw, steps);
            }
        }
    }
}

/// A variable that holds the address of the slot has no value from here on.
impl SlotUser for DbgValue {
    fn slot_access(self, _: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        Some(SlotAccess::Marker)
    }

    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        slot: MemorySlot,
        _: Option<Value>,
        _: &DataLayout,
    ) -> Option<Value> {
        let (ty, variable, steps) = (slot.pointer.ty(rw), self.variable(rw), self.expression(rw));
        let unknown = Undef::build(rw, ty).result(rw);
        DbgValue::build(rw, unknown, variable).set_expression(rw, steps);
        None
    }
}

/// The bits of a variable of `size` bits that lie at the address of a record, unless its `steps`
/// compute with that address.
fn described_bits(ctx: &Context, steps: &LocationSteps, size: u64) -> Option<Range<u64>> {
    match steps.0[..] {
        [] => Some(0..size),
        [step] if step.operation(ctx).name() == FRAGMENT => {
            let [offset, length] = step.arguments(ctx)[..] else { return None };
            Some(offset..offset.checked_add(length)?)
        }
        _ => None,
    }
}

fn fragment(ctx: &Context, bits: Range<u64>) -> LocationSteps {
    let operation = DwarfOperation::from_name(FRAGMENT).expect("it is one of LLVM's");
    let step = DIExpressionElem::new(ctx, operation, vec![bits.start, bits.end - bits.start]);
    LocationSteps(vec![step.expect("a step can have any arguments")])
}

/// The size of the variable's type, which a typedef or a qualifier takes from its base type.
fn size_in_bits(ctx: &Context, variable: DILocalVariable) -> Option<u64> {
    let mut ty = variable.source_type(ctx)?;
    let size = loop {
        match ty {
            DIType::Derived(own) if own.size_in_bits(ctx) == 0 => ty = own.base_type(ctx)?,
            DIType::Derived(own) => break own.size_in_bits(ctx),
            DIType::Basic(own) => break own.size_in_bits(ctx),
            DIType::Composite(own) => break own.size_in_bits(ctx),
            DIType::String(own) => break own.size_in_bits(ctx),
            DIType::Null(_) | DIType::Subroutine(_) => return None,
        }
    };
    Some(size).filter(|&size| size != 0)
}

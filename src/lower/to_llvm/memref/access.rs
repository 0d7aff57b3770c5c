//! Loads, stores and prefetches.

use super::RankedDescriptor;
use super::descriptor::converted_operand;
use super::memory::{advance, intrinsic};
use crate::context::{Attribute, Type};
use crate::convert::{Converter, Operands};
use crate::dialects::{llvm, memref};

pub(super) fn load(op: memref::Load, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let memref = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let address = memref.element_address(cx, &operands.all()[1..]);
    let load = llvm::Load::build(cx, address, memref.element_type());
    if let Some(alignment) = op.alignment(cx) {
        load.set_alignment(cx, Some(alignment.bytes()));
    }
    if op.nontemporal(cx) == Some(true) {
        load.set_nontemporal(cx, true);
    }
    cx.replace_op_with(*op, load);
    Some(())
}

pub(super) fn store(op: memref::Store, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let (_, value) = converted_operand(cx, *op, operands, 0)?;
    let memref = RankedDescriptor::of_operand(cx, *op, operands, 1)?;
    let address = memref.element_address(cx, &operands.all()[2..]);
    let store = llvm::Store::build(cx, value, address);
    if let Some(alignment) = op.alignment(cx) {
        store.set_alignment(cx, Some(alignment.bytes()));
    }
    if op.nontemporal(cx) == Some(true) {
        store.set_nontemporal(cx, true);
    }
    cx.replace_op(*op, &[]);
    Some(())
}

pub(super) fn prefetch(
    op: memref::Prefetch,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let memref = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    // A loop may prefetch past the end of its buffer, so the address is not `inbounds`.
    let (start, distance) =
        (memref.start_address(cx), memref.distance_to(cx, &operands.all()[1..]));
    let address = advance(cx, start, memref.element_type(), distance);
    let hints = [op.kind(cx) as i64, op.locality(cx) as i64, op.cache(cx) as i64];
    let hints = hints.map(|hint| Attribute::from_i64(cx, Type::integer(cx, 32), hint));
    intrinsic("llvm.intr.prefetch").create(cx, &[address], &hints, None);
    cx.replace_op(*op, &[]);
    Some(())
}

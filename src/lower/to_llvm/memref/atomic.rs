//! Atomic updates: one instruction where LLVM has it, and else a loop that compares and exchanges.

use super::RankedDescriptor;
use super::descriptor::converted_operand;
use super::loops::{Loop, check_room_for_loop};
use crate::context::Type;
use crate::convert::{Converter, Operands};
use crate::dialects::llvm::AtomicOrdering::{AcqRel, Monotonic};
use crate::dialects::llvm::{self, AtomicBinOp};
use crate::dialects::memref::{self, AtomicKind};
use crate::ir::{Build, Value};
use crate::lower::to_llvm::build::{bitcast, extract_value};

pub(super) fn atomic_rmw(
    op: memref::AtomicRmw,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let (ty, value) = converted_operand(cx, *op, operands, 0)?;
    let memref = RankedDescriptor::of_operand(cx, *op, operands, 1)?;
    let (kind, indices) = (op.kind(cx), &operands.all()[2..]);
    let width = atomic_width(cx, memref.element_type())?;
    if kind != AtomicKind::Assign && ty != value.ty(cx) {
        return cx.decline("LLVM cannot compute in its type");
    }
    if width > 64 && ty.is_signless_integer(cx) && kind != AtomicKind::Assign {
        return cx.decline("the llvm dialect updates integers of at most 64 bits");
    }
    let old = if let Some(operation) = instruction(kind) {
        let address = memref.element_address(cx, indices);
        llvm::AtomicRMW::build(cx, address, value, operation, AcqRel).result(cx)
    } else {
        check_room_for_loop(cx, *op)?;
        let update = Update::begin(cx, &memref, indices, width);
        let product = match kind {
            AtomicKind::MulF => llvm::FMul::build(cx, update.old, value).result(cx),
            _ => llvm::Mul::build(cx, update.old, value).result(cx),
        };
        update.end(cx, product)
    };
    cx.replace_op(*op, &[old]);
    Some(())
}

pub(super) fn generic_atomic_rmw(
    op: memref::GenericAtomicRmw,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let memref = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let width = atomic_width(cx, memref.element_type())?;
    check_room_for_loop(cx, *op)?;
    let body = op.body(cx).single_block(cx)?;
    let terminator = body.last_op(cx)?;
    cx.convert_region(op.body(cx))?;

    let update = Update::begin(cx, &memref, &operands.all()[1..], width);
    let point = cx.insert_point().expect("it is in the loop");
    cx.rewriter().merge_block(body, point, &[update.old]);
    let new = cx.converted(terminator, terminator.operand(cx, 0)).expect("it is an element")[0];
    cx.rewriter().erase_op(terminator);
    let old = update.end(cx, new);
    cx.replace_op(*op, &[old]);
    Some(())
}

/// LLVM has none that multiplies.
fn instruction(kind: AtomicKind) -> Option<AtomicBinOp> {
    Some(match kind {
        AtomicKind::Assign => AtomicBinOp::Xchg,
        AtomicKind::AddI => AtomicBinOp::Add,
        AtomicKind::AndI => AtomicBinOp::And,
        AtomicKind::OrI => AtomicBinOp::Or,
        AtomicKind::XOrI => AtomicBinOp::Xor,
        AtomicKind::MaxS => AtomicBinOp::Max,
        AtomicKind::MinS => AtomicBinOp::Min,
        AtomicKind::MaxU => AtomicBinOp::UMax,
        AtomicKind::MinU => AtomicBinOp::UMin,
        AtomicKind::AddF => AtomicBinOp::FAdd,
        AtomicKind::MaximumF => AtomicBinOp::FMaximum,
        AtomicKind::MinimumF => AtomicBinOp::FMinimum,
        AtomicKind::MaxNumF => AtomicBinOp::FMax,
        AtomicKind::MinNumF => AtomicBinOp::FMin,
        AtomicKind::MulI | AtomicKind::MulF => return None,
    })
}

/// The number of bits in an element. Declines unless they are a power of two of bytes.
fn atomic_width(cx: &mut Converter<'_>, element: Type) -> Option<u32> {
    let bits = llvm::primitive_bits(cx, element).and_then(|bits| u32::try_from(bits).ok());
    let bits = bits.filter(|&bits| bits >= 8 && bits.is_power_of_two());
    bits.or_else(|| cx.decline("LLVM cannot access its type atomically"))
}

/// A loop that tries to replace an element until no other thread has changed that in the meantime.
/// It compares the bits, as an integer.
struct Update {
    retry: Loop,
    address: Value,
    /// The element as it was last read.
    old: Value,
}

impl Update {
    fn begin(
        cx: &mut Converter<'_>,
        memref: &RankedDescriptor,
        indices: &[Value],
        width: u32,
    ) -> Self {
        let address = memref.element_address(cx, indices);
        // A plain load that races with another thread's update would give `undef`.
        let first = llvm::Load::build(cx, address, Type::integer(cx, width));
        first.set_ordering(cx, Monotonic);
        first.set_alignment(cx, Some((width / 8).into()));
        let retry = Loop::begin(cx, &[first.result(cx)]);
        let old = bitcast(cx, retry.variable(cx, 0), memref.element_type());
        Self { retry, address, old }
    }

    /// Gives the element that `new` has replaced.
    fn end(self, cx: &mut Converter<'_>, new: Value) -> Value {
        let expected = self.retry.variable(cx, 0);
        let new = bitcast(cx, new, expected.ty(cx));
        let exchange =
            llvm::AtomicCmpXchg::build(cx, self.address, expected, new, AcqRel, Monotonic);
        let outcome = exchange.result(cx);
        let (found, is_done) = (extract_value(cx, outcome, &[0]), extract_value(cx, outcome, &[1]));
        self.retry.end_if(cx, is_done, &[found]);
        self.old
    }
}

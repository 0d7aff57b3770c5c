//! Patterns that merge a conversion with the ops before it.

use super::{Sign, both_extended, converted, extended, input_of, replace};
use crate::context::{Float, Int, RoundingMode};
use crate::definition::TypedOp;
use crate::dialects::arith::fold::{pair, producer};
use crate::dialects::arith::*;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::Rewriter;

/// `extsi(extui(x))` is `extui(x)`, since the sign bit is zero.
pub(super) fn extend_signed(op: ExtSI, rw: &mut Rewriter<'_>) -> Option<()> {
    let (source, ty) = (input_of::<ExtUI>(op.input(rw), rw)?, op.result(rw).ty(rw));
    replace(rw, *op, |rw| ExtUI::build(rw, source, ty))
}

/// Simplifies the truncation of an extension, or of a right shift that extracts the high bits of a
/// value.
pub(super) fn truncate(op: TruncI, rw: &mut Rewriter<'_>) -> Option<()> {
    let (input, result) = (op.input(rw), op.result(rw));
    let ty = result.ty(rw);
    if let Some((sign, source)) = extended(input, rw) {
        let is_narrower = width(source, rw)? < width(result, rw)?;
        return is_narrower.then(|| replace(rw, *op, |rw| sign.extend(rw, source, ty)))?;
    }
    let keeps_top = |shift: Op| {
        let dropped = width(input, rw)? - width(result, rw)?;
        (shift.operand(rw, 1).constant_int(rw)?.to_u64()? == u64::from(dropped)).then_some(())
    };
    if let Some(shift) = producer::<ShRSI>(input, rw) {
        keeps_top(*shift)?;
        let [value, amount] = pair(*shift, rw);
        let unsigned = ShRUI::build(rw, value, amount);
        unsigned.set_exact(rw, shift.is_exact(rw));
        rw.copy_attributes(*shift, *unsigned);
        // Zeros above a set top bit are a signed overflow, where its copies were none.
        op.set_overflow(rw, op.overflow(rw) & Overflow::NUW);
        rw.set_operand(*op, 0, unsigned.result(rw));
        return Some(());
    }
    let shift = producer::<ShRUI>(input, rw)?;
    let (sign, a, b) = both_extended(*producer::<MulI>(shift.lhs(rw), rw)?, rw)?;
    keeps_top(*shift)?;
    if a.ty(rw) != ty || width(input, rw)? != 2 * width(result, rw)? {
        return None;
    }
    let product = match sign {
        Sign::Signed => *MulSIExtended::build(rw, a, b),
        Sign::Unsigned => *MulUIExtended::build(rw, a, b),
    };
    rw.copy_attributes(*op, product);
    rw.replace_op(*op, &[product.result(rw, 1)]);
    Some(())
}

/// Converts an integer straight to the narrow format, unless it could have been rounded twice.
pub(super) fn round(op: TruncF, rw: &mut Rewriter<'_>) -> Option<()> {
    let (input, ty) = (op.input(rw), op.result(rw).ty(rw));
    let (sign, source) = converted(input, rw).filter(|_| op.rounding(rw).is_none())?;
    let (wide, narrow) =
        (input.ty(rw).scalar(rw).float_format(rw)?, ty.scalar(rw).float_format(rw)?);
    let magnitude = width(source, rw)?.saturating_sub((sign == Sign::Signed).into());
    // The first integers that the wide format rounds may be infinite in the narrow one anyway.
    let is_out_of_range = || {
        let limit = Int::signed_min(wide.precision() + 1);
        Float::from_unsigned(narrow, &limit, RoundingMode::NearestTiesToEven).value.is_infinite()
    };
    // The formats of up to 8 bits may lack the range, a zero or a sign.
    if wide.width() < 16 || !(magnitude <= wide.precision() || is_out_of_range()) {
        return None;
    }
    replace(rw, *op, |rw| match sign {
        Sign::Signed => *SIToFP::build(rw, source, ty),
        Sign::Unsigned => *UIToFP::build(rw, source, ty),
    })
}

pub(super) fn index_signed(op: IndexCast, rw: &mut Rewriter<'_>) -> Option<()> {
    skip::<ExtSI>(*op, rw)
}

pub(super) fn index_unsigned(op: IndexCastUI, rw: &mut Rewriter<'_>) -> Option<()> {
    skip::<ExtUI>(*op, rw)
}

pub(super) fn bitcast(op: Bitcast, rw: &mut Rewriter<'_>) -> Option<()> {
    // Two memrefs that each match a dynamic shape need not match each other.
    let shape = |value: Value| value.ty(rw).shape(rw);
    input_of::<Bitcast>(op.input(rw), rw).filter(|&source| shape(source) == shape(op.input(rw)))?;
    skip::<Bitcast>(*op, rw)
}

/// Makes a cast start from the input of the `T` before it.
fn skip<T: TypedOp>(op: Op, rw: &mut Rewriter<'_>) -> Option<()> {
    rw.set_operand(op, 0, input_of::<T>(op.operand(rw, 0), rw)?);
    Some(())
}

fn width(value: Value, ir: &Ir) -> Option<u32> {
    value.ty(ir).scalar(ir).int_width(ir)
}

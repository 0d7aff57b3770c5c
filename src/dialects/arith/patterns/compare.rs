//! Patterns for comparisons and selections.

use std::cmp::Ordering;

use super::{Sign, both_extended, constant, converted, replace};
use crate::context::{Attribute, Float, Int, RoundingMode};
use crate::dialects::arith::fold::{int_width, producer, with_all_ones};
use crate::dialects::arith::*;
use crate::ir::Value;
use crate::rewrite::Rewriter;

/// Extensions of one kind are equal if their inputs are.
pub(super) fn ints(op: CmpI, rw: &mut Rewriter<'_>) -> Option<()> {
    let (_, a, b) = both_extended(*op, rw)?;
    matches!(op.predicate(rw), IntPredicate::Eq | IntPredicate::Ne)
        .then(|| rw.set_operands(*op, &[a, b]))
}

/// Compares an integer itself, not the float that it is converted to, with a constant.
pub(super) fn floats(op: CmpF, rw: &mut Rewriter<'_>) -> Option<()> {
    let (sign, int) = converted(op.lhs(rw), rw)?;
    let bound = op.rhs(rw).constant(rw)?.as_float(rw)?;
    let (format, width) = (bound.format(), int_width(rw, int.ty(rw))?);
    // In a format of up to 8 bits, a conversion may give a NaN.
    if format.width() < 16 || bound.is_nan() {
        return None;
    }
    let predicate = op.predicate(rw);
    let [less, equal, greater] = [Ordering::Less, Ordering::Equal, Ordering::Greater]
        .map(|order| predicate.accepts(Some(order)));
    let known = |rw: &mut Rewriter<'_>, holds| {
        let answer = Constant::bool(rw, holds);
        rw.replace_op_with(*op, answer);
        Some(())
    };
    let (least, greatest) = match sign {
        Sign::Signed => (Int::signed_min(width), Int::signed_max(width)),
        Sign::Unsigned => (Int::from_i64(width, 0), Int::unsigned_max(width)),
    };
    let order = |int: &Int| {
        let mode = RoundingMode::NearestTiesToEven;
        match sign {
            Sign::Signed => Float::from_signed(format, int, mode)?.value.compare(bound),
            Sign::Unsigned => Float::from_unsigned(format, int, mode).value.compare(bound),
        }
    };
    if (less == equal && less == greater) || order(&greatest)?.is_lt() {
        return known(rw, less);
    }
    if order(&least)?.is_gt() {
        return known(rw, greater);
    }

    // Past the precision, several integers convert to the same float.
    let magnitude = if bound.is_negative() { bound.checked_neg()? } else { bound };
    if width > format.precision() {
        magnitude.to_unsigned(format.precision())?;
    }
    let whole = match sign {
        Sign::Signed => bound.to_signed(width)?.value,
        Sign::Unsigned => magnitude.to_unsigned(width)?.value,
    };
    // With a fraction in the bound, its whole part lies to one side of it.
    let equal = predicate.accepts(order(&whole));
    let either = |signed, unsigned| if sign == Sign::Signed { signed } else { unsigned };
    let predicate = match (less, equal, greater) {
        (false, false, false) | (true, true, true) => return known(rw, less),
        (false, true, false) => IntPredicate::Eq,
        (true, false, true) => IntPredicate::Ne,
        (true, false, false) => either(IntPredicate::Slt, IntPredicate::Ult),
        (true, true, false) => either(IntPredicate::Sle, IntPredicate::Ule),
        (false, false, true) => either(IntPredicate::Sgt, IntPredicate::Ugt),
        (false, true, true) => either(IntPredicate::Sge, IntPredicate::Uge),
    };
    let whole = Attribute::int(rw, int.ty(rw), whole);
    let whole = Constant::build(rw, whole).result(rw);
    replace(rw, *op, |rw| CmpI::build(rw, int, whole, predicate))
}

/// Skips a nested select on the same condition, removes a negation of the condition, and turns a
/// select between one and zero into the condition itself.
pub(super) fn select(op: Select, rw: &mut Rewriter<'_>) -> Option<()> {
    let (condition, yes, no) = (op.condition(rw), op.true_value(rw), op.false_value(rw));
    let alike = |value| producer::<Select>(value, rw).filter(|op| op.condition(rw) == condition);
    let operands = if let Some(inner) = alike(no) {
        [condition, yes, inner.false_value(rw)]
    } else if let Some(inner) = alike(yes) {
        [condition, inner.true_value(rw), no]
    } else if let Some(negated) = with_all_ones::<XOrI>(condition, rw) {
        [negated, no, yes]
    } else {
        return select_bit(op, rw, condition, yes, no);
    };
    rw.set_operands(*op, &operands);
    Some(())
}

fn select_bit(
    op: Select,
    rw: &mut Rewriter<'_>,
    condition: Value,
    yes: Value,
    no: Value,
) -> Option<()> {
    let ty = Some(yes.ty(rw)).filter(|ty| ty.is_signless_integer(rw))?;
    let bit = match (yes.constant_int(rw)?.to_u64()?, no.constant_int(rw)?.to_u64()?) {
        (1, 0) => condition,
        (0, 1) => {
            let one = constant(rw, condition.ty(rw), 1)?;
            if condition.ty(rw) == ty {
                return replace(rw, *op, |rw| XOrI::build(rw, condition, one));
            }
            XOrI::build(rw, condition, one).result(rw)
        }
        _ => return None,
    };
    if bit.ty(rw) != ty {
        return replace(rw, *op, |rw| ExtUI::build(rw, bit, ty));
    }
    // In a graph region, the op can be its own condition.
    (bit != op.result(rw)).then(|| rw.replace_op(*op, &[bit]))
}

//! Patterns for integer arithmetic.

use super::{both_extended, constant, replace};
use crate::context::{Attribute, Int};
use crate::dialects::arith::fold::{follows_its_operands, pair, producer, with_all_ones};
use crate::dialects::arith::*;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::Rewriter;

/// Reassociates and folds constants, and turns `a + b * -1` into `a - b`.
pub(super) fn add(op: AddI, rw: &mut Rewriter<'_>) -> Option<()> {
    let [lhs, rhs] = pair(*op, rw);
    if let Some((inner, outer)) = Offset::with_constant(lhs, rhs, rw) {
        let flags = inner.flags & op.overflow(rw);
        return match inner.form {
            Form::Plus => combine(rw, *op, inner.x, Form::Plus, sum(&inner.c, &outer), flags),
            Form::Minus => combine(rw, *op, inner.x, Form::Plus, diff(&outer, &inner.c), flags),
            Form::SubtractedFrom => {
                combine(rw, *op, inner.x, Form::SubtractedFrom, sum(&inner.c, &outer), flags)
            }
        };
    }
    let (a, b) = match with_all_ones::<MulI>(rhs, rw) {
        Some(negated) => (lhs, negated),
        None => (rhs, with_all_ones::<MulI>(lhs, rw)?),
    };
    replace(rw, *op, |rw| SubI::build(rw, a, b))
}

/// Reassociates and folds constants, and turns `(a - b) - a` into `0 - b`.
pub(super) fn sub(op: SubI, rw: &mut Rewriter<'_>) -> Option<()> {
    let [lhs, rhs] = pair(*op, rw);
    if let Some((inner, outer)) = Offset::with_constant(lhs, rhs, rw) {
        let mut c = if inner.form == Form::Minus { sum } else { diff }(&inner.c, &outer);
        if inner.form == Form::SubtractedFrom {
            // If the constants' difference borrows, the old ops did for every `x`.
            c.1 = c.1 | Overflow::NUW;
        }
        return combine(rw, *op, inner.x, inner.form, c, inner.flags & op.overflow(rw));
    }
    if let Some((inner, outer)) = Offset::with_constant(rhs, lhs, rw) {
        let c = if inner.form == Form::Minus { sum } else { diff }(&outer, &inner.c);
        let form =
            if inner.form == Form::SubtractedFrom { Form::Plus } else { Form::SubtractedFrom };
        return combine(rw, *op, inner.x, form, c, inner.flags & op.overflow(rw));
    }
    let inner = producer::<SubI>(lhs, rw).filter(|inner| inner.lhs(rw) == rhs)?;
    let zero = constant(rw, lhs.ty(rw), 0)?;
    let negation = SubI::build(rw, zero, inner.rhs(rw));
    negation.set_overflow(rw, inner.overflow(rw) & op.overflow(rw));
    replace(rw, *op, |_| negation)
}

/// Reassociates and folds constants.
pub(super) fn mul(op: MulI, rw: &mut Rewriter<'_>) -> Option<()> {
    op.rhs(rw).is_constant(rw).then_some(())?;
    let inner = producer::<MulI>(op.lhs(rw), rw)?;
    let (a, b) = (scalar(inner.rhs(rw), rw)?, scalar(op.rhs(rw), rw)?);
    let (c, valid) = checked(a.overflowing_smul(&b), a.overflowing_umul(&b));
    let c = build_int(rw, *op, c);
    let product = MulI::build(rw, inner.lhs(rw), c);
    product.set_overflow(rw, valid & inner.overflow(rw) & op.overflow(rw));
    replace(rw, *op, |_| product)
}

pub(super) fn and(op: AndI, rw: &mut Rewriter<'_>) -> Option<()> {
    narrow_bitwise_op(rw, *op, |rw, a, b| *AndI::build(rw, a, b))
}

pub(super) fn or(op: OrI, rw: &mut Rewriter<'_>) -> Option<()> {
    narrow_bitwise_op(rw, *op, |rw, a, b| *OrI::build(rw, a, b))
}

/// Narrows the op as `and` does, or negates a comparison by inverting its predicate.
pub(super) fn xor(op: XOrI, rw: &mut Rewriter<'_>) -> Option<()> {
    let Some(comparison) = producer::<CmpI>(op.lhs(rw), rw) else {
        return narrow_bitwise_op(rw, *op, |rw, a, b| *XOrI::build(rw, a, b));
    };
    scalar(op.rhs(rw), rw).filter(Int::is_one)?;
    let ([a, b], predicate) = (pair(*comparison, rw), comparison.predicate(rw).negated());
    replace(rw, *op, |rw| CmpI::build(rw, a, b, predicate))
}

pub(super) fn add_extended(op: AddUIExtended, rw: &mut Rewriter<'_>) -> Option<()> {
    drop_unused_second_result(rw, *op, |rw, a, b| *AddI::build(rw, a, b))
}

pub(super) fn mul_unsigned_extended(op: MulUIExtended, rw: &mut Rewriter<'_>) -> Option<()> {
    drop_unused_second_result(rw, *op, |rw, a, b| *MulI::build(rw, a, b))
}

/// Also turns the high half of `a * 1` into copies of the sign of `a`.
pub(super) fn mul_signed_extended(op: MulSIExtended, rw: &mut Rewriter<'_>) -> Option<()> {
    drop_unused_second_result(rw, *op, |rw, a, b| *MulI::build(rw, a, b)).or_else(|| {
        let [a, one] = pair(*op, rw);
        let ty = a.ty(rw);
        // In an `i1`, the set bit is minus one. No extension gives an `index`.
        one.constant_int(rw).filter(|one| one.to_i64() == Some(1))?;
        if ty.scalar(rw).is_index(rw) || !follows_its_operands(*op, rw) {
            return None;
        }
        let zero = constant(rw, ty, 0)?;
        let is_negative = CmpI::build(rw, a, zero, IntPredicate::Slt).result(rw);
        let high = ExtSI::build(rw, is_negative, ty);
        rw.copy_attributes(*op, *high);
        rw.replace_op(*op, &[a, high.result(rw)]);
        Some(())
    })
}

type BuildBinary = fn(&mut Rewriter<'_>, Value, Value) -> Op;

/// Does a bitwise op on the narrow integers that both its operands extend.
#[inline]
fn narrow_bitwise_op(rw: &mut Rewriter<'_>, op: Op, build: BuildBinary) -> Option<()> {
    let (sign, a, b) = both_extended(op, rw)?;
    let (narrow, ty) = (build(rw, a, b).result(rw, 0), op.result(rw, 0).ty(rw));
    replace(rw, op, |rw| sign.extend(rw, narrow, ty))
}

/// Uses a plain op if nothing needs the second result.
fn drop_unused_second_result(rw: &mut Rewriter<'_>, op: Op, build: BuildBinary) -> Option<()> {
    let [a, b] = op.result(rw, 1).use_empty(rw).then(|| pair(op, rw))?;
    let plain = build(rw, a, b);
    rw.copy_attributes(op, plain);
    rw.replace_all_uses_with(op.result(rw, 0), plain.result(rw, 0));
    rw.erase_op(op);
    Some(())
}

/// A sum or difference of a value and a constant.
struct Offset {
    x: Value,
    form: Form,
    c: Int,
    flags: Overflow,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `x + c`.
    Plus,
    /// `x - c`.
    Minus,
    /// `c - x`.
    SubtractedFrom,
}

impl Offset {
    /// Matches an offset and a constant. Reading a constant costs most, and so comes last.
    #[inline(always)]
    fn with_constant(offset: Value, constant: Value, ir: &Ir) -> Option<(Self, Int)> {
        if !constant.is_constant(ir) {
            return None;
        }
        Some((Self::of(offset, ir)?, scalar(constant, ir)?))
    }

    fn of(value: Value, ir: &Ir) -> Option<Self> {
        if let Some(add) = producer::<AddI>(value, ir) {
            let c = scalar(add.rhs(ir), ir)?;
            return Some(Self { x: add.lhs(ir), form: Form::Plus, c, flags: add.overflow(ir) });
        }
        let sub = producer::<SubI>(value, ir)?;
        let [lhs, rhs] = pair(*sub, ir);
        let (x, form, c) = match scalar(rhs, ir) {
            Some(c) => (lhs, Form::Minus, c),
            None => (rhs, Form::SubtractedFrom, scalar(lhs, ir)?),
        };
        Some(Self { x, form, c, flags: sub.overflow(ir) })
    }
}

/// A computed constant, and the flags whose kind of overflow did not occur in it. If neither old op
/// overflows and the constant does not, the new op has the same exact result, and so cannot either.
type Checked = (Int, Overflow);

fn combine(
    rw: &mut Rewriter<'_>,
    op: Op,
    x: Value,
    form: Form,
    (c, valid): Checked,
    flags: Overflow,
) -> Option<()> {
    let (c, flags) = (build_int(rw, op, c), flags & valid);
    if form == Form::Plus {
        let add = AddI::build(rw, x, c);
        if flags != Overflow::NONE {
            add.set_overflow(rw, flags);
        }
        return replace(rw, op, |_| add);
    }
    let sub = if form == Form::Minus { SubI::build(rw, x, c) } else { SubI::build(rw, c, x) };
    if flags != Overflow::NONE {
        sub.set_overflow(rw, flags);
    }
    replace(rw, op, |_| sub)
}

fn sum(a: &Int, b: &Int) -> Checked {
    checked(a.overflowing_sadd(b), a.overflowing_uadd(b))
}

fn diff(a: &Int, b: &Int) -> Checked {
    checked(a.overflowing_ssub(b), a.overflowing_usub(b))
}

fn checked((value, signed): (Int, bool), (_, unsigned): (Int, bool)) -> Checked {
    let unless = |overflowed, flag| if overflowed { Overflow::NONE } else { flag };
    (value, unless(signed, Overflow::NSW) | unless(unsigned, Overflow::NUW))
}

/// Builds a constant of the type of the result of `op`.
fn build_int(rw: &mut Rewriter<'_>, op: Op, value: Int) -> Value {
    let value = Attribute::int(rw, op.result(rw, 0).ty(rw), value);
    Constant::build(rw, value).result(rw)
}

#[inline]
fn scalar(value: Value, ir: &Ir) -> Option<Int> {
    value.constant(ir)?.as_int(ir).cloned()
}

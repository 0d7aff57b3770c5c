//! Folds of float arithmetic. Results are rounded in their own format, to nearest with ties to
//! even.
//!
//! As in LLVM, an op that passes a NaN on need not make it quiet.

use super::elementwise::evaluate;
use super::{pair, producer};
use crate::context::{Attribute, Float};
use crate::dialects::arith::*;
use crate::ir::{Ir, Op};
use crate::rewrite::{Fold, Folded};

/// Each entry gives an op's arithmetic, a test for its right identity, and optionally another fold.
macro_rules! folds {
    ($($op:ident: $compute:expr, neutral: $neutral:expr $(, also: $also:ident)?;)*) => {$(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
                $(if let Some(folded) = $also(self, ir, constants) {
                    return Some(folded);
                })?
                binary(*self, ir, constants, $compute, $neutral)
            }
        }
    )*};
}

folds! {
    AddF: Float::checked_add, neutral: |c| c.is_zero() && c.is_negative();
    SubF: Float::checked_sub, neutral: |c| c.is_zero() && !c.is_negative();
    MulF: Float::checked_mul, neutral: Float::is_one, also: times_zero;
    DivF: Float::checked_div, neutral: Float::is_one;
    RemF: Float::checked_rem, neutral: |_| false;
    MaximumF: |a, b| Some(a.maximum(b)), neutral: |c| c.is_infinite() && c.is_negative(),
        also: fold_equal_operands;
    MinimumF: |a, b| Some(a.minimum(b)), neutral: |c| c.is_infinite() && !c.is_negative(),
        also: fold_equal_operands;
    MaxNumF: |a, b| Some(unless_nan(a, b, Float::maxnum)), neutral: Float::is_nan, also: fold_equal_operands;
    MinNumF: |a, b| Some(unless_nan(a, b, Float::minnum)), neutral: Float::is_nan, also: fold_equal_operands;
}

impl Fold for NegF {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        match producer::<NegF>(self.input(ir), ir) {
            Some(inner) => Some(inner.input(ir).into()),
            None => evaluate(*self, ir, constants, |[a]: &[Float; 1]| a.checked_neg()),
        }
    }
}

#[inline]
fn binary(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attribute>],
    compute: fn(Float, Float) -> Option<Float>,
    is_neutral: fn(Float) -> bool,
) -> Option<Folded> {
    if constants[1].and_then(|right| right.uniform_float(ir)).is_some_and(is_neutral) {
        return Some(op.operand(ir, 0).into());
    }
    evaluate(op, ir, constants, |&[a, b]| compute(a, b))
}

fn fold_equal_operands(op: impl Into<Op>, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
    let [lhs, rhs] = pair(op.into(), ir);
    (lhs == rhs).then(|| lhs.into())
}

fn times_zero(op: MulF, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
    let is_zero = constants[1]?.uniform_float(ir)?.is_zero();
    (is_zero && op.fastmath(ir).contains(FastMath::NNAN | FastMath::NSZ)).then(|| op.rhs(ir).into())
}

/// Returns the other operand if one is a NaN, even a signaling one.
fn unless_nan(a: Float, b: Float, choose: fn(Float, Float) -> Float) -> Float {
    match (a.is_nan(), b.is_nan()) {
        (_, true) => a,
        (true, false) => b,
        (false, false) => choose(a, b),
    }
}

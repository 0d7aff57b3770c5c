//! The dialect's folds, which evaluate an op on constants.
//!
//! Floats are computed as `f64`s by the `libm` crate, which is plain Rust and so gives the same
//! digits on every host. The sign and payload of a NaN do depend on the host, so none is taken from
//! it: a NaN operand is passed on, and an invalid operation gives the positive quiet NaN.

use super::*;
use crate::context::{Attribute, Float, FloatFormat, Int, RoundingMode};
use crate::dialects::arith::fold::elementwise::evaluate;
use crate::ir::Ir;
use crate::rewrite::{Fold, Folded};

/// Each entry gives an op's result for one element of each operand.
macro_rules! folds {
    ($operands:ty; $($op:ident: |$elements:pat_param| $result:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
                evaluate(*self, ir, constants, |$elements: &$operands| $result)
            }
        }
    )*};
}

folds! {
    [Int; 1];
    AbsI: |[x]| Some(if x.is_negative() { x.wrapping_neg() } else { x.clone() });
    CountLeadingZeros: |[x]| Some(Int::from_u64(x.width(), x.leading_zeros().into()));
    CountTrailingZeros: |[x]| Some(Int::from_u64(x.width(), x.trailing_zeros().into()));
    CtPop: |[x]| Some(Int::from_u64(x.width(), x.count_ones().into()));
}

folds! {
    [Int; 2];
    IPowI: |[base, exponent]| power(base, exponent);
}

folds! {
    [Float; 1];
    AbsF: |&[x]| with_sign(x, false);
    Ceil: |&[x]| round_by(x, libm::ceil);
    Floor: |&[x]| round_by(x, libm::floor);
    Round: |&[x]| round_by(x, libm::round);
    RoundEven: |&[x]| round_by(x, libm::roundeven);
    Trunc: |&[x]| round_by(x, libm::trunc);

    // As in MLIR, a root or logarithm outside its domain is left to the target.
    Sqrt: |&[x]| unary(x, libm::sqrt).filter(|_| !x.is_negative());
    Log: |&[x]| unary(x, libm::log).filter(|_| !x.is_negative());
    Log2: |&[x]| unary(x, libm::log2).filter(|_| !x.is_negative());
    Log10: |&[x]| unary(x, libm::log10).filter(|_| !x.is_negative());
    Log1p: |&[x]| unary(x, libm::log1p).filter(|result| x.is_nan() || !result.is_nan());

    Exp: |&[x]| unary(x, libm::exp);
    Exp2: |&[x]| unary(x, libm::exp2);
    ExpM1: |&[x]| unary(x, libm::expm1);
    Sin: |&[x]| unary(x, libm::sin);
    Cos: |&[x]| unary(x, libm::cos);
    Tan: |&[x]| unary(x, libm::tan);
    Asin: |&[x]| unary(x, libm::asin);
    Acos: |&[x]| unary(x, libm::acos);
    Atan: |&[x]| unary(x, libm::atan);
    Sinh: |&[x]| unary(x, libm::sinh);
    Cosh: |&[x]| unary(x, libm::cosh);
    Tanh: |&[x]| unary(x, libm::tanh);
    Asinh: |&[x]| unary(x, libm::asinh);
    // For some large negative operands, `libm` gives a number.
    Acosh: |&[x]| unary(x, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) });
    Atanh: |&[x]| unary(x, libm::atanh);
    Erf: |&[x]| unary(x, libm::erf);
    Erfc: |&[x]| unary(x, libm::erfc);

    IsFinite: |&[x]| bit(is_finite(x));
    IsInf: |&[x]| bit(x.is_infinite());
    IsNaN: |&[x]| bit(x.is_nan());
    IsNormal: |&[x]| bit(is_finite(x) && !x.is_zero() && !x.is_subnormal());
}

folds! {
    [Float; 2];
    Atan2: |&operands| approximate(operands, |[y, x]| libm::atan2(y, x));
    CopySign: |&[magnitude, sign]| with_sign(magnitude, sign.is_negative());
    PowF: |&operands| approximate(operands, |[base, exponent]| libm::pow(base, exponent));
}

/// Exponentiation by squaring. An exponent of more than 64 bits would take too many steps.
fn power(base: &Int, exponent: &Int) -> Option<Int> {
    let one = Int::from_u64(base.width(), 1);
    if exponent.is_negative() {
        return match base.to_i64() {
            Some(0) => None,
            Some(1 | -1) if exponent.trailing_zeros() == 0 => Some(base.clone()),
            Some(1 | -1) => Some(one),
            _ => Some(Int::from_u64(base.width(), 0)),
        };
    }
    let (mut result, mut square, mut bits) = (one, base.clone(), exponent.to_u64()?);
    while bits != 0 {
        if bits & 1 != 0 {
            result = result.wrapping_mul(&square);
        }
        square = square.wrapping_mul(&square);
        bits >>= 1;
    }
    Some(result)
}

fn with_sign(x: Float, is_negative: bool) -> Option<Float> {
    if x.is_negative() == is_negative { Some(x) } else { x.checked_neg() }
}

/// Rounds to a whole number in any format, if an `f64` holds `x` and the format holds the result.
fn round_by(x: Float, round: fn(f64) -> f64) -> Option<Float> {
    if !is_finite(x) {
        return Some(x);
    }
    let widened = x.convert(FloatFormat::F64, RoundingMode::default()).filter(|x| x.exact)?;
    let whole = round(widened.value.to_f64());
    let result = Float::from(whole).convert(x.format(), RoundingMode::default())?.value;
    // Unlike `exact`, this comparison lets a format without a negative zero drop the sign.
    (result.to_f64() == whole).then_some(result)
}

fn unary(x: Float, function: fn(f64) -> f64) -> Option<Float> {
    approximate([x], |[x]| function(x))
}

/// Evaluates a function of `f32`s or `f64`s. Going through an `f64` makes the result for an `f32`
/// the correctly rounded one in all but very rare cases.
fn approximate<const N: usize>(
    operands: [Float; N],
    function: impl FnOnce([f64; N]) -> f64,
) -> Option<Float> {
    const QUIET_NAN: f64 = f64::from_bits(0x7FF8 << 48);
    let format = operands[0].format();
    if !matches!(format, FloatFormat::F32 | FloatFormat::F64) {
        return None;
    }
    let result = function(operands.map(Float::to_f64));
    if !result.is_nan() {
        return Some(Float::from_f64(format, result));
    }
    let passed_on = operands.into_iter().find(|operand| operand.is_nan());
    Some(passed_on.unwrap_or_else(|| Float::from_f64(format, QUIET_NAN)))
}

fn is_finite(x: Float) -> bool {
    !x.is_infinite() && !x.is_nan()
}

fn bit(holds: bool) -> Option<Int> {
    Some(Int::from_u64(1, holds.into()))
}

//! Casts from and to the floats of at most 8 bits. LLVM lacks them, so they are lowered to integers
//! that hold their *codes*: a sign bit, then a magnitude whose order is that of the values.

use super::build::{
    Extension, bitcast, compare_floats, compare_ints, float_constant, float_op, int_constant,
    resize_int, select, shaped_like,
};
use super::float_casts::resize_float;
use crate::context::FloatFormat::{self, F8E8M0FNU, F32, F64};
use crate::context::{Float, RoundingMode, Type};
use crate::convert::Converter;
use crate::dialects::llvm::{self, FCmpPredicate, FastMath, ICmpPredicate};
use crate::ir::Value;

/// Builds an integer op whose second operand is a constant.
macro_rules! with_constant {
    ($cx:ident, $op:ident, $value:expr, $constant:expr) => {{
        let value = $value;
        let constant = int_constant($cx, value.ty($cx), $constant);
        llvm::$op::build($cx, value, constant).result($cx)
    }};
}

pub(super) fn is_small(format: FloatFormat) -> bool {
    format.width() <= 8
}

/// The `f32` that a code stands for.
pub(super) fn decode(cx: &mut Converter<'_>, code: Value, format: FloatFormat) -> Value {
    let [integer, float] =
        [Type::integer(cx, 32), Type::float(cx, F32)].map(|ty| shaped_like(cx, code.ty(cx), ty));
    let code = resize_int(cx, code, integer, Extension::Zero);
    let or_special = |cx: &mut Converter<'_>, value, (code, predicate, limit), special| {
        let is_special = compare_with(cx, code, predicate, limit);
        let special = float_constant(cx, float, special);
        select(cx, is_special, special, value)
    };
    if format == F8E8M0FNU {
        let bits = with_constant!(cx, Shl, code, fraction_bits(F32));
        let value = bitcast(cx, bits, float);
        let value = or_special(cx, value, (code, ICmpPredicate::Eq, 0), value_of(format, 0));
        return or_special(cx, value, (code, ICmpPredicate::Eq, 255), f64::NAN);
    }

    // In the place of an `f32`'s fields, the magnitude is wrong only by the difference of the biases.
    let (sign_bit, greatest) = (sign_bit(format), greatest_finite(format));
    let magnitude = with_constant!(cx, And, code, sign_bit - 1);
    let bits = with_constant!(cx, Shl, magnitude, fraction_bits(F32) - fraction_bits(format));
    let scale = float_constant(cx, float, least_normal(format) / least_normal(F32));
    let unscaled = bitcast(cx, bits, float);
    let mut value = float_op(cx, "llvm.fmul", &[unscaled, scale], FastMath::NONE);
    if greatest + 1 < sign_bit {
        value = or_special(cx, value, (magnitude, ICmpPredicate::Ugt, greatest), f64::NAN);
        if value_of(format, greatest + 1).is_infinite() {
            value =
                or_special(cx, value, (magnitude, ICmpPredicate::Eq, greatest + 1), f64::INFINITY);
        }
    }
    let is_negative = compare_with(cx, code, ICmpPredicate::Uge, sign_bit);
    let negated = float_op(cx, "llvm.fneg", &[value], FastMath::NONE);
    value = select(cx, is_negative, negated, value);
    if !has_negative_zero(format) {
        value = or_special(cx, value, (code, ICmpPredicate::Eq, sign_bit), f64::NAN);
    }
    value
}

/// The code of the float that is nearest to `value`, which has at most 64 bits. For `f8E8M0FNU` it is
/// the exponent of `value` as an `f32`, as in MLIR.
pub(super) fn encode(cx: &mut Converter<'_>, value: Value, format: FloatFormat) -> Value {
    let is_double = value.ty(cx).scalar(cx).float_format(cx) == Some(F64);
    let wide = if is_double && format != F8E8M0FNU { F64 } else { F32 };
    let value = resize_float(cx, value, wide);
    let [integer, result] = [wide, format]
        .map(|format| shaped_like(cx, value.ty(cx), Type::integer(cx, format.width())));
    let bits = bitcast(cx, value, integer);
    if format == F8E8M0FNU {
        let exponent = with_constant!(cx, LShr, bits, fraction_bits(F32));
        return resize_int(cx, exponent, result, Extension::Zero);
    }

    let magnitude = round_magnitude(cx, value, wide, format);
    let overflows = compare_with(cx, magnitude, ICmpPredicate::Ugt, greatest_finite(format));
    let overflow = code_of(format, f64::MAX).expect("every format can round a finite number");
    let overflow = int_constant(cx, integer, overflow);
    let magnitude = select(cx, overflows, overflow, magnitude);

    let sign = with_constant!(cx, LShr, bits, (wide.width() - format.width()).into());
    let sign = with_constant!(cx, And, sign, sign_bit(format));
    let mut code = llvm::Or::build(cx, magnitude, sign).result(cx);
    if !has_negative_zero(format) {
        let is_zero = compare_with(cx, magnitude, ICmpPredicate::Eq, 0);
        code = select(cx, is_zero, magnitude, code);
    }
    if let Some(nan) = code_of(format, f64::NAN) {
        let is_nan = compare_floats(cx, value, FCmpPredicate::Uno, value);
        let nan = int_constant(cx, integer, nan);
        code = select(cx, is_nan, nan, code);
    }
    resize_int(cx, code, result, Extension::Zero)
}

/// The magnitude of the code of `value`, were there no greatest exponent. Ties go to even.
fn round_magnitude(
    cx: &mut Converter<'_>,
    value: Value,
    wide: FloatFormat,
    format: FloatFormat,
) -> Value {
    let float = value.ty(cx);
    let integer = shaped_like(cx, float, Type::integer(cx, wide.width()));
    let (least, dropped) = (least_normal(format), fraction_bits(wide) - fraction_bits(format));
    let bits_of = |number| Float::from_f64(wide, number).bits() as i64;
    let size = float_op(cx, "llvm.intr.fabs", &[value], FastMath::NONE);

    // Adding a float whose last bit is worth the least subnormal rounds to a multiple of that.
    let offset = least * (1_u64 << dropped) as f64;
    let addend = float_constant(cx, float, offset);
    let sum = float_op(cx, "llvm.fadd", &[size, addend], FastMath::NONE);
    let subnormal = with_constant!(cx, Sub, bitcast(cx, sum, integer), bits_of(offset));

    // Adding half a unit, less one unless the last kept bit is odd, carries exactly when it should.
    let bits = bitcast(cx, size, integer);
    let is_odd = with_constant!(cx, And, with_constant!(cx, LShr, bits, dropped), 1);
    let half = with_constant!(cx, Add, is_odd, (1 << (dropped - 1)) - 1);
    let rounded = with_constant!(cx, LShr, llvm::Add::build(cx, bits, half).result(cx), dropped);
    let bias = (bits_of(least) >> dropped) - (1 << fraction_bits(format));
    let normal = with_constant!(cx, Sub, rounded, bias);

    let is_subnormal = compare_with(cx, bits, ICmpPredicate::Ult, bits_of(least));
    select(cx, is_subnormal, subnormal, normal)
}

fn compare_with(cx: &mut Converter<'_>, value: Value, predicate: ICmpPredicate, to: i64) -> Value {
    let constant = int_constant(cx, value.ty(cx), to);
    compare_ints(cx, value, predicate, constant)
}

fn value_of(format: FloatFormat, code: i64) -> f64 {
    Float::from_bits(format, code as u128).to_f64()
}

/// `None` for a NaN, in a format that has none.
fn code_of(format: FloatFormat, value: f64) -> Option<i64> {
    let rounded = Float::from_f64(F64, value).convert(format, RoundingMode::NearestTiesToEven)?;
    Some(rounded.value.bits() as i64)
}

fn fraction_bits(format: FloatFormat) -> i64 {
    i64::from(format.precision()) - 1
}

fn sign_bit(format: FloatFormat) -> i64 {
    1 << (format.width() - 1)
}

fn least_normal(format: FloatFormat) -> f64 {
    value_of(format, 1 << fraction_bits(format))
}

fn greatest_finite(format: FloatFormat) -> i64 {
    (0..sign_bit(format)).rfind(|&code| value_of(format, code).is_finite()).unwrap_or(0)
}

/// If not, that code is the format's NaN.
fn has_negative_zero(format: FloatFormat) -> bool {
    value_of(format, sign_bit(format)) == 0.0
}

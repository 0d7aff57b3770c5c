//! Lowering the casts between floats, also those that have a rounding mode or a scale.

use super::build::{
    Extension, bitcast, compare_floats, float_op, int_constant, resize_int, select, shaped_like,
};
use super::elementwise::{bits_row, fast_math, number_row, one_to_one, replace_rows};
use super::small_floats;
use crate::context::{FloatFormat, Type};
use crate::convert::{Conversion, Converter, Operands};
use crate::dialects::arith::{ExtF, Rounding, ScalingExtF, ScalingTruncF, TruncF};
use crate::dialects::llvm::{self, FCmpPredicate, FastMath};
use crate::ir::{Ir, Op, Value};

pub(super) fn add_patterns(conversion: &mut Conversion) {
    conversion.add(extend).add(truncate).add(extend_and_scale).add(scale_and_truncate);
}

/// Extends or rounds one of LLVM's floats, or a vector of them, to another such format.
pub(super) fn resize_float(cx: &mut Converter<'_>, value: Value, format: FloatFormat) -> Value {
    let old = value.ty(cx);
    let new = shaped_like(cx, old, Type::float(cx, format));
    if old == new {
        value
    } else if llvm::primitive_bits(cx, old) < llvm::primitive_bits(cx, new) {
        llvm::FPExt::build(cx, value, new).result(cx)
    } else {
        llvm::FPTrunc::build(cx, value, new).result(cx)
    }
}

fn extend(op: ExtF, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let cast = Cast::of(*op, None, cx)?;
    if !small_floats::is_small(cast.from) {
        return one_to_one(*op, operands, cx, "llvm.fpext", None);
    }
    replace_rows(*op, operands, cx, |cx, row| [cast.build(cx, row[0])])
}

fn truncate(op: TruncF, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let cast = Cast::of(*op, op.rounding(cx), cx)?;
    if cast.rounding == Rounding::ToNearestEven && !small_floats::is_small(cast.to) {
        return one_to_one(*op, operands, cx, "llvm.fptrunc", None);
    }
    replace_rows(*op, operands, cx, |cx, row| [cast.build(cx, row[0])])
}

fn extend_and_scale(op: ScalingExtF, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let cast = Cast::of(*op, None, cx)?;
    let (scale, flags) = (Scale::of(*op, cast.to, cx)?, fast_math(*op, cx));
    replace_rows(*op, operands, cx, |cx, row| {
        let factors = [cast.build(cx, row[0]), scale.build(cx, row[1])];
        [float_op(cx, "llvm.fmul", &factors, flags)]
    })
}

fn scale_and_truncate(
    op: ScalingTruncF,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let cast = Cast::of(*op, op.rounding(cx), cx)?;
    let (scale, flags) = (Scale::of(*op, cast.from, cx)?, fast_math(*op, cx));
    replace_rows(*op, operands, cx, |cx, row| {
        let scale = scale.build(cx, row[1]);
        let quotient = float_op(cx, "llvm.fdiv", &[row[0], scale], flags);
        [cast.build(cx, quotient)]
    })
}

/// A cast between two formats that can be built.
#[derive(Clone, Copy)]
struct Cast {
    from: FloatFormat,
    to: FloatFormat,
    rounding: Rounding,
}

impl Cast {
    /// The cast from the op's first operand to its result.
    fn of(op: Op, rounding: Option<Rounding>, cx: &mut Converter<'_>) -> Option<Self> {
        let (from, to) = (format_of(op.operand(cx, 0), cx)?, format_of(op.result(cx, 0), cx)?);
        if small_floats::is_small(from) || small_floats::is_small(to) {
            bits_row(op, cx)?;
        } else {
            number_row(op, cx)?;
        }
        Self::new(from, to, rounding.unwrap_or(Rounding::ToNearestEven), cx)
    }

    fn new(
        from: FloatFormat,
        to: FloatFormat,
        rounding: Rounding,
        cx: &mut Converter<'_>,
    ) -> Option<Self> {
        let is_directed = rounding != Rounding::ToNearestEven;
        if small_floats::is_small(to) && from.width() > 64 {
            return cx.decline("a float of at most 8 bits cannot be made from one of over 64");
        }
        if is_directed && (small_floats::is_small(to) || to == FloatFormat::F80) {
            return cx.decline("its result's format supports no other rounding mode");
        }
        Some(Self { from, to, rounding })
    }

    fn build(self, cx: &mut Converter<'_>, mut value: Value) -> Value {
        if self.from == self.to {
            return value;
        }
        if small_floats::is_small(self.from) {
            value = small_floats::decode(cx, value, self.from);
        }
        if small_floats::is_small(self.to) {
            return small_floats::encode(cx, value, self.to);
        }
        let nearest = resize_float(cx, value, self.to);
        match self.rounding {
            Rounding::ToNearestEven => nearest,
            _ => self.correct(cx, value, nearest),
        }
    }

    /// Turns the float that is `nearest` to `exact` into the one that the rounding mode asks for: the
    /// same, or its neighbour on the other side of `exact`. Neighbours' bits differ by one.
    fn correct(self, cx: &mut Converter<'_>, exact: Value, nearest: Value) -> Value {
        let (narrow, widened) = (nearest.ty(cx), resize_float(cx, nearest, self.from));
        let [exact_size, size] =
            [exact, widened].map(|own| float_op(cx, "llvm.intr.fabs", &[own], FastMath::NONE));
        let is_too_large = compare_floats(cx, size, FCmpPredicate::Ogt, exact_size);

        let integer = shaped_like(cx, narrow, Type::integer(cx, self.to.width()));
        let (bits, one) = (bitcast(cx, nearest, integer), int_constant(cx, integer, 1));
        let minus_one_or_zero = resize_int(cx, is_too_large, integer, Extension::Sign);
        let step = llvm::Or::build(cx, minus_one_or_zero, one).result(cx);
        let neighbour = llvm::Add::build(cx, bits, step).result(cx);
        let neighbour = bitcast(cx, neighbour, narrow);

        let takes_neighbour = match self.rounding {
            Rounding::Downward => compare_floats(cx, widened, FCmpPredicate::Ogt, exact),
            Rounding::Upward => compare_floats(cx, widened, FCmpPredicate::Olt, exact),
            Rounding::TowardZero => is_too_large,
            _ => {
                let other = resize_float(cx, neighbour, self.from);
                let [near, far] = [[exact, widened], [other, exact]]
                    .map(|pair| float_op(cx, "llvm.fsub", &pair, FastMath::NONE));
                let is_tie = compare_floats(cx, near, FCmpPredicate::Oeq, far);
                let is_too_small = compare_floats(cx, size, FCmpPredicate::Olt, exact_size);
                llvm::And::build(cx, is_tie, is_too_small).result(cx)
            }
        };
        select(cx, takes_neighbour, neighbour, nearest)
    }
}

/// The casts from a scale to its exponent alone, and from that to the format that is scaled.
#[derive(Clone, Copy)]
struct Scale([Cast; 2]);

impl Scale {
    fn of(op: Op, scaled: FloatFormat, cx: &mut Converter<'_>) -> Option<Self> {
        let (input, scale) = (op.operand(cx, 0), op.operand(cx, 1));
        if small_floats::is_small(scaled) || input.ty(cx).shape(cx) != scale.ty(cx).shape(cx) {
            return cx.decline("LLVM cannot scale a value of this type");
        }
        let (exponent, nearest) = (FloatFormat::F8E8M0FNU, Rounding::ToNearestEven);
        let to_exponent = Cast::new(format_of(scale, cx)?, exponent, nearest, cx)?;
        Some(Self([to_exponent, Cast::new(exponent, scaled, nearest, cx)?]))
    }

    fn build(self, cx: &mut Converter<'_>, scale: Value) -> Value {
        self.0.iter().fold(scale, |value, cast| cast.build(cx, value))
    }
}

fn format_of(value: Value, ir: &Ir) -> Option<FloatFormat> {
    value.ty(ir).scalar(ir).float_format(ir)
}

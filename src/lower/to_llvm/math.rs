//! Lowering math: to LLVM's intrinsics, and where there is none to a formula or the C library.

use super::build::{
    Extension, call, compare_ints, float_constant, float_op, int_constant, resize_int, select,
};
use super::elementwise::{
    Lanes, add_one_to_one, add_with_property, fast_math, number_row, replace_rows,
};
use super::float_casts::resize_float;
use super::symbols::{declare_function, define_function};
use crate::context::{Attribute, FloatFormat, NamedAttribute, Type};
use crate::convert::{Conversion, Converter, Operands};
use crate::dialects::llvm::{self, FunctionType, ICmpPredicate};
use crate::dialects::math::{ClampF, FPowI, IPowI, Rsqrt, Sincos};
use crate::ir::{BlockPoint, Build, InsertPoint, Op, Region, Value};

const ONE_TO_ONE: &[(&str, &str)] = &[
    ("math.absf", "llvm.intr.fabs"),
    ("math.copysign", "llvm.intr.copysign"),
    ("math.ceil", "llvm.intr.ceil"),
    ("math.floor", "llvm.intr.floor"),
    ("math.round", "llvm.intr.round"),
    ("math.roundeven", "llvm.intr.roundeven"),
    ("math.trunc", "llvm.intr.trunc"),
    ("math.fma", "llvm.intr.fma"),
    ("math.sqrt", "llvm.intr.sqrt"),
    ("math.powf", "llvm.intr.pow"),
    ("math.exp", "llvm.intr.exp"),
    ("math.exp2", "llvm.intr.exp2"),
    ("math.log", "llvm.intr.log"),
    ("math.log2", "llvm.intr.log2"),
    ("math.log10", "llvm.intr.log10"),
    ("math.sin", "llvm.intr.sin"),
    ("math.cos", "llvm.intr.cos"),
    ("math.tan", "llvm.intr.tan"),
    ("math.asin", "llvm.intr.asin"),
    ("math.acos", "llvm.intr.acos"),
    ("math.atan", "llvm.intr.atan"),
    ("math.atan2", "llvm.intr.atan2"),
    ("math.sinh", "llvm.intr.sinh"),
    ("math.cosh", "llvm.intr.cosh"),
    ("math.tanh", "llvm.intr.tanh"),
    ("math.ctpop", "llvm.intr.ctpop"),
];

/// Intrinsics with a flag that would make one input give poison.
const DEFINED_EVERYWHERE: [(&str, &str, &str); 3] = [
    ("math.absi", "llvm.intr.abs", "is_int_min_poison"),
    ("math.ctlz", "llvm.intr.ctlz", "is_zero_poison"),
    ("math.cttz", "llvm.intr.cttz", "is_zero_poison"),
];

/// The masks of `llvm.is.fpclass`. From the right, its bits stand for two kinds of NaN and then for
/// the infinite, normal, subnormal and zero floats: first the negative ones, then the positive.
const CLASSES: [(&str, i64); 4] = [
    ("math.isnan", 0b00_0000_0011),
    ("math.isinf", 0b10_0000_0100),
    ("math.isnormal", 0b01_0000_1000),
    ("math.isfinite", 0b01_1111_1000),
];

/// The ops that become calls of the C library's functions of the same names.
const LIBRARY: [&str; 8] = [
    "math.cbrt",
    "math.expm1",
    "math.log1p",
    "math.asinh",
    "math.acosh",
    "math.atanh",
    "math.erf",
    "math.erfc",
];

pub(super) fn add_patterns(conversion: &mut Conversion) {
    let ctx = &conversion.context().clone();
    add_one_to_one(conversion, ONE_TO_ONE);
    for (old, new, flag) in DEFINED_EVERYWHERE {
        let flag = NamedAttribute::new(ctx, flag, Attribute::bool(ctx, false));
        add_with_property(conversion, old, new, Some(flag));
    }
    for (old, mask) in CLASSES {
        let mask = Attribute::from_i64(ctx, Type::integer(ctx, 32), mask);
        let mask = NamedAttribute::new(ctx, "bit", mask);
        add_with_property(conversion, old, "llvm.intr.is.fpclass", Some(mask));
    }
    for name in LIBRARY {
        conversion.add_for(name, call_library);
    }
    conversion.add(reciprocal_root).add(clamp).add(sine_and_cosine);
    conversion.add(float_power).add(integer_power);
}

fn call_library(op: Op, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let row = number_row(op, cx)?;
    let (lanes, format) = (Lanes::of(row, cx)?, row.scalar(cx).float_format(cx)?);
    let (passed, suffix) = match format {
        FloatFormat::F64 => (format, ""),
        FloatFormat::F80 => (format, "l"),
        FloatFormat::F128 => (format, "f128"),
        _ => (FloatFormat::F32, "f"),
    };
    let name = [op.name(cx).as_str(cx).strip_prefix("math.")?, suffix].concat();
    let float = Type::float(cx, passed);
    let ty = FunctionType::new(cx, float, vec![float], false).ok()?;
    let function = declare_function(cx, op, &name, ty)?;
    replace_rows(op, operands, cx, |cx, row| {
        [lanes.map(cx, row, |cx, lane| {
            let argument = resize_float(cx, lane[0], passed);
            let result = call(cx, function, ty, &[argument]).result(cx, 0);
            resize_float(cx, result, format)
        })]
    })
}

fn reciprocal_root(op: Rsqrt, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let (ty, flags) = (number_row(*op, cx)?, fast_math(*op, cx));
    replace_rows(*op, operands, cx, |cx, row| {
        let fraction = [float_constant(cx, ty, 1.0), float_op(cx, "llvm.intr.sqrt", row, flags)];
        [float_op(cx, "llvm.fdiv", &fraction, flags)]
    })
}

fn clamp(op: ClampF, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    number_row(*op, cx)?;
    let flags = fast_math(*op, cx);
    replace_rows(*op, operands, cx, |cx, row| {
        let capped = float_op(cx, "llvm.intr.minimum", &[row[0], row[2]], flags);
        [float_op(cx, "llvm.intr.maximum", &[capped, row[1]], flags)]
    })
}

/// LLVM joins the two calls again where the C library has `sincos`.
fn sine_and_cosine(op: Sincos, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    number_row(*op, cx)?;
    let flags = fast_math(*op, cx);
    replace_rows(*op, operands, cx, |cx, row| {
        ["llvm.intr.sin", "llvm.intr.cos"].map(|name| float_op(cx, name, row, flags))
    })
}

/// LLVM's back ends take `llvm.powi` only with one exponent, of 32 bits.
fn float_power(op: FPowI, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let (row, flags) = (number_row(*op, cx)?, fast_math(*op, cx));
    let (lanes, format) = (Lanes::of(row, cx)?, row.scalar(cx).float_format(cx)?);
    let power = |cx: &mut Converter<'_>, lane: &[Value]| {
        let (base, exponent) = (lane[0], lane[1]);
        if exponent.ty(cx).int_width(cx) <= Some(32) {
            let exponent = resize_int(cx, exponent, Type::integer(cx, 32), Extension::Sign);
            return float_op(cx, "llvm.intr.powi", &[base, exponent], flags);
        }
        // As a float, a large exponent may lose the last bit, which decides the sign.
        let is_odd = resize_int(cx, exponent, Type::integer(cx, 1), Extension::Sign);
        let base =
            if format.width() < 64 { resize_float(cx, base, FloatFormat::F64) } else { base };
        let exponent = llvm::SIToFP::build(cx, exponent, base.ty(cx)).result(cx);
        let size = float_op(cx, "llvm.intr.fabs", &[base], flags);
        let size = float_op(cx, "llvm.intr.pow", &[size, exponent], flags);
        let signed = float_op(cx, "llvm.intr.copysign", &[size, base], flags);
        let power = select(cx, is_odd, signed, size);
        resize_float(cx, power, format)
    };
    replace_rows(*op, operands, cx, |cx, row| [lanes.map(cx, row, power)])
}

/// It needs a loop, which goes into one function for each width.
fn integer_power(op: IPowI, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let row = number_row(*op, cx)?;
    let (lanes, integer) = (Lanes::of(row, cx)?, row.scalar(cx));
    let name = format!("math.ipowi.i{}", integer.int_width(cx)?);
    let ty = FunctionType::new(cx, integer, vec![integer; 2], false).ok()?;
    let function = define_function(cx, *op, &name, ty, |cx, body| build_power(cx, body, integer))?;
    replace_rows(*op, operands, cx, |cx, row| {
        [lanes.map(cx, row, |cx, lane| call(cx, function, ty, lane).result(cx, 0))]
    })
}

/// Squares and multiplies. That reads the exponent without a sign, which is right for a negative one
/// too if the base is 1 or -1. Any other base then gives zero.
fn build_power(cx: &mut Converter<'_>, body: Region, ty: Type) {
    let [entry, step, exit] =
        [2, 3, 0].map(|n| cx.create_block(BlockPoint::End(body), &[ty; 3][..n]));
    cx.set_insert_point(InsertPoint::End(entry));
    let (base, exponent) = (entry.argument(cx, 0), entry.argument(cx, 1));
    let [zero, one, minus_one] = [0, 1, -1].map(|value| int_constant(cx, ty, value));
    // Shifting an `i1` by one would give poison, but its only step needs no shift.
    let has_one_bit = ty.int_width(cx) == Some(1);
    llvm::Br::build(cx, &[one, base, exponent], step);

    cx.set_insert_point(InsertPoint::End(step));
    let [product, factor, rest] = [0, 1, 2].map(|number| step.argument(cx, number));
    let is_odd = resize_int(cx, rest, Type::integer(cx, 1), Extension::Zero);
    let multiplied = llvm::Mul::build(cx, product, factor).result(cx);
    let product = select(cx, is_odd, multiplied, product);
    let square = llvm::Mul::build(cx, factor, factor).result(cx);
    let rest = if has_one_bit { zero } else { llvm::LShr::build(cx, rest, one).result(cx) };
    let is_done = compare_ints(cx, rest, ICmpPredicate::Eq, zero);
    llvm::CondBr::build(cx, is_done, &[], &[product, square, rest], exit, step);

    cx.set_insert_point(InsertPoint::End(exit));
    let tests = [
        (base, ICmpPredicate::Eq, one),
        (base, ICmpPredicate::Eq, minus_one),
        (exponent, ICmpPredicate::Sge, zero),
    ];
    let power = tests.into_iter().fold(zero, |otherwise, (lhs, predicate, rhs)| {
        let is_exact = compare_ints(cx, lhs, predicate, rhs);
        select(cx, is_exact, product, otherwise)
    });
    llvm::Return::build(cx, Some(power));
}

//! Arithmetic on offsets, sizes and strides. It builds an op only where a number is dynamic, and wraps
//! around as the lowered code does.

use smallvec::{SmallVec, smallvec};

use crate::context::{Context, Dim};
use crate::convert::Converter;
use crate::definition::Bound::{self, Dynamic, Static};
use crate::definition::I64Array;
use crate::dialects::llvm::{self, ICmpPredicate};
use crate::ir::{Ir, Value};
use crate::lower::to_llvm::build::{self, compare_ints, index_constant};

pub(super) type Bounds = SmallVec<[Bound; 4]>;

/// An offset, size or stride as a value of the [index type](crate::lower::to_llvm::index_type). For a
/// static one, it builds a constant.
#[inline]
#[track_caller]
pub fn bound_value(cx: &mut Converter<'_>, bound: Bound) -> Value {
    match bound {
        Static(number) => index_constant(cx, number),
        Dynamic(value) => value,
    }
}

/// A converted index, as a static number if it is a constant.
pub(super) fn bound_of(ir: &Ir, value: Value) -> Bound {
    value.constant_int(ir).and_then(|number| number.to_i64()).map_or(Dynamic(value), Static)
}

pub(super) fn static_size(dim: Dim) -> Option<i64> {
    dim.size().map(u64::cast_signed)
}

/// The list that `numbers` stores. Its dynamic entries are taken from the front of `operands`.
pub(super) fn take_bounds(ctx: &Context, numbers: I64Array, operands: &mut &[Value]) -> Bounds {
    let (own, rest) = operands.split_at(Bound::count_dynamic(ctx, numbers));
    *operands = rest;
    Bound::join(ctx, numbers, own.iter().copied()).collect()
}

/// The sizes of a shape, with one of `operands` for each `?`.
pub(super) fn sizes_of(shape: &[Dim], operands: &[Value]) -> Bounds {
    let mut operands = operands.iter();
    let mut next = || Dynamic(*operands.next().expect("a dynamic size has no operand"));
    shape.iter().map(|&dim| static_size(dim).map_or_else(&mut next, Static)).collect()
}

pub(super) fn add(cx: &mut Converter<'_>, lhs: Bound, rhs: Bound) -> Bound {
    match (lhs, rhs) {
        (Static(lhs), Static(rhs)) => Static(lhs.wrapping_add(rhs)),
        (Static(0), other) | (other, Static(0)) => other,
        _ => {
            let (lhs, rhs) = (bound_value(cx, lhs), bound_value(cx, rhs));
            Dynamic(llvm::Add::build(cx, lhs, rhs).result(cx))
        }
    }
}

pub(super) fn mul(cx: &mut Converter<'_>, lhs: Bound, rhs: Bound) -> Bound {
    match (lhs, rhs) {
        (Static(lhs), Static(rhs)) => Static(lhs.wrapping_mul(rhs)),
        (Static(0), _) | (_, Static(0)) => Static(0),
        (Static(1), other) | (other, Static(1)) => other,
        _ => {
            let (lhs, rhs) = (bound_value(cx, lhs), bound_value(cx, rhs));
            Dynamic(llvm::Mul::build(cx, lhs, rhs).result(cx))
        }
    }
}

/// `sum + lhs * rhs`.
pub(super) fn add_product(cx: &mut Converter<'_>, sum: Bound, lhs: Bound, rhs: Bound) -> Bound {
    let product = mul(cx, lhs, rhs);
    add(cx, sum, product)
}

pub(super) fn product(cx: &mut Converter<'_>, factors: &[Bound]) -> Bound {
    factors.iter().fold(Static(1), |product, &factor| mul(cx, product, factor))
}

/// `chosen` if `lhs` and `rhs` compare as `predicate` says, and else `other`.
pub(super) fn select(
    cx: &mut Converter<'_>,
    (lhs, predicate, rhs): (Bound, ICmpPredicate, Bound),
    chosen: Bound,
    other: Bound,
) -> Bound {
    let [lhs, rhs, chosen, other] = [lhs, rhs, chosen, other].map(|own| bound_value(cx, own));
    let condition = compare_ints(cx, lhs, predicate, rhs);
    Dynamic(build::select(cx, condition, chosen, other))
}

pub(super) fn min(cx: &mut Converter<'_>, lhs: Bound, rhs: Bound) -> Bound {
    match (lhs, rhs) {
        (Static(lhs), Static(rhs)) => Static(lhs.min(rhs)),
        _ => select(cx, (lhs, ICmpPredicate::Slt, rhs), lhs, rhs),
    }
}

pub(super) fn max(cx: &mut Converter<'_>, lhs: Bound, rhs: Bound) -> Bound {
    match (lhs, rhs) {
        (Static(lhs), Static(rhs)) => Static(lhs.max(rhs)),
        _ => select(cx, (lhs, ICmpPredicate::Sgt, rhs), lhs, rhs),
    }
}

/// The strides of dimensions that follow one another without gaps, given that of the innermost.
pub(super) fn dense_strides(cx: &mut Converter<'_>, sizes: &[Bound], innermost: Bound) -> Bounds {
    let mut strides: Bounds = smallvec![innermost; sizes.len()];
    for dim in (1..sizes.len()).rev() {
        strides[dim - 1] = mul(cx, strides[dim], sizes[dim]);
    }
    strides
}

//! The simplifications made while an affine expression is built.
//!
//! They are visible in the printed text, so they are exactly MLIR's, in the same order. Each gives
//! `None` where it does not apply. Two constants whose result overflows are not folded, while
//! coefficients wrap, as `index` values do.

use num_integer::Integer;

use super::AffineExprKind::{Dim, Symbol};
use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineOp};

/// `lhs op rhs`, which the caller has found to be affine.
pub(super) fn build(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> AffineExpr {
    let simplified = match (op, rhs.as_constant()) {
        (Add, _) => sum(lhs, rhs),
        (Mul, _) => product(lhs, rhs),
        (FloorDiv | CeilDiv, Some(divisor)) if divisor != 0 => quotient(op, lhs, divisor),
        (Mod, Some(modulus @ 1..)) => remainder(lhs, modulus),
        _ => None,
    };
    simplified.unwrap_or_else(|| match (op, lhs.kind(), rhs.kind()) {
        (Add | Mul, Dim(a), Dim(b)) | (Add | Mul, Symbol(a), Symbol(b)) if a > b => {
            AffineExpr::node(op, rhs, lhs)
        }
        _ => AffineExpr::node(op, lhs, rhs),
    })
}

fn build_constant(op: AffineOp, lhs: &AffineExpr, rhs: i64) -> AffineExpr {
    build(op, lhs, &AffineExpr::constant(rhs))
}

/// Dimensions go to the left of symbols, and symbols to the left of constants.
fn out_of_order(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    lhs.as_constant().is_some() || (lhs.is_symbolic() && !rhs.is_symbolic())
}

fn sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs.as_constant(), rhs.as_constant()) {
        (Some(a), Some(b)) => a.checked_add(b).map(AffineExpr::constant),
        _ if out_of_order(lhs, rhs) => Some(build(Add, rhs, lhs)),
        (_, Some(0)) => Some(lhs.clone()),
        _ => like_terms(lhs, rhs)
            .or_else(|| constant_last(Add, lhs, rhs, i64::wrapping_add))
            .or_else(|| symbolic_modulus(lhs, rhs))
            .or_else(|| constant_modulus(lhs, rhs)),
    }
}

fn product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs.as_constant(), rhs.as_constant()) {
        (Some(a), Some(b)) => a.checked_mul(b).map(AffineExpr::constant),
        _ if out_of_order(lhs, rhs) => Some(build(Mul, rhs, lhs)),
        (_, Some(0)) => Some(rhs.clone()),
        (_, Some(1)) => Some(lhs.clone()),
        _ => constant_last(Mul, lhs, rhs, i64::wrapping_mul),
    }
}

/// `(x op a) op b` is `x op (a op b)` for a constant `b`, and `(x op b) op a` for any other.
fn constant_last(
    op: AffineOp,
    lhs: &AffineExpr,
    rhs: &AffineExpr,
    fold: fn(i64, i64) -> i64,
) -> Option<AffineExpr> {
    let (x, a) = lhs.with_constant(op)?;
    Some(match rhs.as_constant() {
        Some(b) => build_constant(op, x, fold(a, b)),
        None => build_constant(op, &build(op, x, rhs), a),
    })
}

/// `x * a + x * b` is `x * (a + b)`.
fn like_terms(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let [(x, a), (y, b)] = [lhs, rhs].map(|term| term.with_constant(Mul).unwrap_or((term, 1)));
    (x == y).then(|| build_constant(Mul, x, a.wrapping_add(b)))
}

/// `x - (x floordiv q) * q` is `x mod q`.
fn symbolic_modulus(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (subtrahend, -1) = rhs.with_constant(Mul)? else { return None };
    let (quotient, q) = subtrahend.sides(Mul)?;
    (quotient.sides(FloorDiv)? == (lhs, q)).then(|| build(Mod, lhs, q))
}

/// `x + (x floordiv c) * -c` is `x mod c`. Failing that, such a multiple may merge with the last
/// term of `lhs`.
fn constant_modulus(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (quotient, factor) = rhs.sides(Mul)?;
    let (x, divisor) = quotient.sides(FloorDiv)?;
    if divisor.as_constant().is_some_and(|c| c > 0 && factor.as_constant() == Some(-c)) && x == lhs
    {
        return Some(build(Mod, lhs, divisor));
    }
    let (rest, last) = lhs.sides(Add)?;
    Some(build(Add, rest, &sum(last, rhs)?))
}

fn quotient(op: AffineOp, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if let Some(value) = lhs.as_constant() {
        let round = if op == FloorDiv { Integer::div_floor } else { Integer::div_ceil };
        return value.checked_div(divisor).map(|_| AffineExpr::constant(round(&value, &divisor)));
    }
    if divisor == 1 {
        return Some(lhs.clone());
    }
    if let Some((x, factor)) = lhs.with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0)
            .then(|| build_constant(Mul, x, factor / divisor));
    }
    let (x, y) = lhs.sides(Add)?;
    if op == FloorDiv && (divides(divisor, x) || divides(divisor, y)) {
        return Some(build(Add, &build_constant(op, x, divisor), &build_constant(op, y, divisor)));
    }
    None
}

fn remainder(lhs: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if let Some(value) = lhs.as_constant() {
        return Some(AffineExpr::constant(value.rem_euclid(modulus)));
    }
    if divides(modulus, lhs) {
        return Some(AffineExpr::constant(0));
    }
    let congruent = match (lhs.sides(Add), lhs.with_constant(Mod)) {
        (Some((x, y)), _) if divides(modulus, x) => y,
        (Some((x, y)), _) if divides(modulus, y) => x,
        (_, Some((x, inner @ 1..))) if inner % modulus == 0 => x,
        _ => return None,
    };
    Some(build_constant(Mod, congruent, modulus))
}

fn divides(divisor: i64, expr: &AffineExpr) -> bool {
    expr.known_divisor().is_multiple_of(divisor.unsigned_abs())
}

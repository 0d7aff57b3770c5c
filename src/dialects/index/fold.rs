//! The dialect's folds. Each is computed for a 64-bit and for a 32-bit target, and is carried out
//! only if the two agree.

use std::cmp::{Ordering, max_by, min_by};

use super::*;
use crate::context::{Attribute, Int};
use crate::definition::AsAttribute;
use crate::dialects::arith::IntPredicate;
use crate::dialects::arith::fold::elementwise::int_width;
use crate::dialects::arith::fold::integer::{ceil_sdiv, ceil_udiv, floor_sdiv, shift};
use crate::dialects::arith::fold::pair;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Fold, Folded};

/// A binary op's arithmetic.
pub(super) trait Arithmetic {
    /// The result at the width of the operands, unless it is undefined or poison.
    fn compute(lhs: &Int, rhs: &Int) -> Option<Int>;

    /// The constant that is the result on both targets, if there is one.
    fn evaluate(lhs: i64, rhs: i64) -> Option<i64> {
        let at = |width| Self::compute(&Int::from_i64(width, lhs), &Int::from_i64(width, rhs));
        let wide = at(64)?;
        if wide.trunc(32) == at(32)? { wide.to_i64() } else { None }
    }
}

/// Each entry gives an op's arithmetic. It may add the right operand for which the result is the
/// left one, and the right operand that is itself the result.
macro_rules! folds {
    ($(
        $op:ident: |$a:ident, $b:ident| $result:expr
        $(, neutral: $neutral:literal)? $(, absorbing: $absorbing:literal)?;
    )*) => {$(
        impl Arithmetic for $op {
            fn compute($a: &Int, $b: &Int) -> Option<Int> {
                $result
            }
        }

        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
                match number(constants[1], ir)? {
                    $($neutral => Some(self.lhs(ir).into()),)?
                    $($absorbing => Some(self.rhs(ir).into()),)?
                    rhs => {
                        let result = Self::evaluate(number(constants[0], ir)?, rhs)?;
                        Some(IndexValue(result).into_attribute(ir).into())
                    }
                }
            }
        }
    )*};
}

folds! {
    Add: |a, b| Some(a.wrapping_add(b)), neutral: 0;
    Sub: |a, b| Some(a.wrapping_sub(b)), neutral: 0;
    Mul: |a, b| Some(a.wrapping_mul(b)), neutral: 1, absorbing: 0;
    DivS: |a, b| a.sdiv(b);
    DivU: |a, b| a.udiv(b);
    CeilDivS: |a, b| ceil_sdiv(a, b);
    CeilDivU: |a, b| ceil_udiv(a, b);
    FloorDivS: |a, b| floor_sdiv(a, b);
    RemS: |a, b| a.srem(b);
    RemU: |a, b| a.urem(b);
    MaxS: |a, b| Some(max_by(a, b, |a, b| a.scmp(b)).clone());
    MaxU: |a, b| Some(max_by(a, b, |a, b| a.ucmp(b)).clone());
    MinS: |a, b| Some(min_by(a, b, |a, b| a.scmp(b)).clone());
    MinU: |a, b| Some(min_by(a, b, |a, b| a.ucmp(b)).clone());
    Shl: |a, b| Some(a.shift_left(shift(b)?));
    ShrS: |a, b| Some(a.shift_right_signed(shift(b)?));
    ShrU: |a, b| Some(a.shift_right_unsigned(shift(b)?));
    And: |a, b| Some(a & b);
    Or: |a, b| Some(a | b);
    XOr: |a, b| Some(a ^ b);
}

impl Fold for CastS {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        fold_cast(*self, ir, constants[0]?.as_int(ir)?, Int::sext)
    }
}

impl Fold for CastU {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        fold_cast(*self, ir, constants[0]?.as_int(ir)?, Int::zext)
    }
}

fn fold_cast(op: Op, ir: &Ir, input: &Int, extend: fn(&Int, u32) -> Int) -> Option<Folded> {
    let ty = op.result(ir, 0).ty(ir);
    let width = int_width(ir, ty)?;
    let resize =
        |int: &Int| if width > int.width() { extend(int, width) } else { int.trunc(width) };
    // The low half of a cast to 64 bits is always the cast to 32.
    let result = if ty.is_index(ir) {
        resize(input)
    } else {
        on_both_targets([input.to_i64()?], |[input]| Some(resize(&input)))?
    };
    Some(Attribute::int(ir, ty, result).into())
}

impl Fold for Cmp {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let ([lhs, rhs], Predicate(predicate)) = (pair(*self, ir), self.predicate(ir));
        let holds = match (number(constants[0], ir), number(constants[1], ir)) {
            _ if lhs == rhs => predicate.accepts(Ordering::Equal),
            (Some(a), Some(b)) => on_both_targets([a, b], |[a, b]| Some(predicate.holds(&a, &b)))?,
            (None, Some(constant)) => {
                let (limit, range) = limited_range(lhs, ir)?;
                on_both_targets([limit, constant], |[limit, constant]| {
                    compare_range(predicate, range(limit), &constant)
                })?
            }
            (_, None) => return None,
        };
        Some(Attribute::bool(ir, holds).into())
    }
}

/// Gives the values that a minimum or maximum with this constant can take: the first and the last,
/// counting upwards.
type RangeFromLimit = fn(Int) -> [Int; 2];

/// If `value` is the minimum or maximum of something and a constant, that constant and its range.
fn limited_range(value: Value, ir: &Ir) -> Option<(i64, RangeFromLimit)> {
    let op = value.defining_op(ir)?;
    let range: RangeFromLimit = if op.is::<MaxS>(ir) {
        |limit| [limit.clone(), Int::signed_max(limit.width())]
    } else if op.is::<MaxU>(ir) {
        |limit| [limit.clone(), Int::unsigned_max(limit.width())]
    } else if op.is::<MinS>(ir) {
        |limit| [Int::signed_min(limit.width()), limit]
    } else if op.is::<MinU>(ir) {
        |limit| [Int::from_u64(limit.width(), 0), limit]
    } else {
        return None;
    };
    Some((constant_index(op.operand(ir, 1), ir)?, range))
}

/// The result of comparing any value of a range with `constant`, if it is the same for all.
fn compare_range(predicate: IntPredicate, [first, last]: [Int; 2], constant: &Int) -> Option<bool> {
    let width = constant.width();
    let length = last.wrapping_sub(&first);
    let is_in_range = |value: &Int| value.wrapping_sub(&first).ucmp(&length).is_le();
    // Counting upwards, the result can change only at the constant, just after it, and where the
    // signed or the unsigned order starts again.
    let after_constant = constant.wrapping_add(&Int::from_u64(width, 1));
    let changes =
        [constant.clone(), after_constant, Int::signed_min(width), Int::from_u64(width, 0)];
    let holds = predicate.holds(&first, constant);
    let mut reached = changes.iter().filter(|value| is_in_range(value));
    reached.all(|value| predicate.holds(value, constant) == holds).then_some(holds)
}

/// What `compute` gives for some `index` constants, if that is the same in 64 and in 32 bits.
pub(super) fn on_both_targets<R: PartialEq, const N: usize>(
    constants: [i64; N],
    compute: impl Fn([Int; N]) -> Option<R>,
) -> Option<R> {
    let at = |width| compute(constants.map(|constant| Int::from_i64(width, constant)));
    let wide = at(64)?;
    (wide == at(32)?).then_some(wide)
}

pub(super) fn constant_index(value: Value, ir: &Ir) -> Option<i64> {
    number(value.constant(ir), ir)
}

fn number(constant: Option<Attribute>, ir: &Ir) -> Option<i64> {
    constant?.as_int(ir)?.to_i64()
}

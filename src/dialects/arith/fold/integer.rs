//! Folds of integer arithmetic.
//!
//! Constants wrap whatever the flags say, which refines poison. Division by zero, a quotient that
//! overflows and a shift by the width or more are left as they are.

use std::cmp::{max_by, min_by};

use super::elementwise::{evaluate, map};
use super::{int_like, pair, producer, with_all_ones};
use crate::context::{Attribute, Int};
use crate::dialects::arith::*;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Fold, FoldResult, Folded};

/// The algebraic laws of a binary op.
struct Laws {
    compute: fn(&Int, &Int) -> Option<Int>,
    /// Whether a right operand is an identity: the result is the left operand.
    neutral: fn(&Int) -> bool,
    /// Whether a right operand is absorbing: it is the result.
    absorbing: fn(&Int) -> bool,
    /// Whether a right operand makes the result zero.
    gives_zero: fn(&Int) -> bool,
    equal_operands: EqualOperands,
    /// A fold that looks at the ops that define the operands.
    cancel: fn(&Ir, Value, Value) -> Option<Folded>,
}

/// The result of an op whose two operands are the same value.
enum EqualOperands {
    Unknown,
    Same,
    Zero,
}

macro_rules! laws {
    ($($op:ident: $compute:expr $(, $law:ident: $value:expr)*;)*) => {$(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
                const { Laws { $($law: $value,)* ..Laws::new($compute) } }.fold(*self, ir, constants)
            }
        }
    )*};
}

laws! {
    AddI: |a, b| Some(a.wrapping_add(b)), neutral: Int::is_zero, cancel: add_of_difference;
    SubI: |a, b| Some(a.wrapping_sub(b)), neutral: Int::is_zero, equal_operands: EqualOperands::Zero,
        cancel: sub_of_sum;
    MulI: |a, b| Some(a.wrapping_mul(b)), neutral: Int::is_one, absorbing: Int::is_zero;

    DivUI: Int::udiv, neutral: Int::is_one,
        cancel: |ir, lhs, rhs| div_of_product(ir, lhs, rhs, Overflow::NUW);
    DivSI: Int::sdiv, neutral: Int::is_one,
        cancel: |ir, lhs, rhs| div_of_product(ir, lhs, rhs, Overflow::NSW);
    CeilDivUI: ceil_udiv, neutral: Int::is_one;
    CeilDivSI: ceil_sdiv, neutral: Int::is_one;
    FloorDivSI: floor_sdiv, neutral: Int::is_one;
    RemUI: Int::urem, gives_zero: Int::is_one;
    RemSI: Int::srem, gives_zero: Int::is_one;

    AndI: |a, b| Some(a & b), neutral: Int::is_all_ones, absorbing: Int::is_zero,
        equal_operands: EqualOperands::Same, cancel: and_of_related;
    OrI: |a, b| Some(a | b), neutral: Int::is_zero, absorbing: Int::is_all_ones,
        equal_operands: EqualOperands::Same, cancel: |ir, lhs, rhs| if_complementary(ir, lhs, rhs, -1);
    XOrI: |a, b| Some(a ^ b), neutral: Int::is_zero, equal_operands: EqualOperands::Zero, cancel: xor_of_xor;

    ShLI: |a, b| Some(a.shift_left(shift(b)?)), neutral: Int::is_zero;
    ShRUI: |a, b| Some(a.shift_right_unsigned(shift(b)?)), neutral: Int::is_zero;
    ShRSI: |a, b| Some(a.shift_right_signed(shift(b)?)), neutral: Int::is_zero;

    MaxSI: |a, b| Some(max_by(a, b, |a, b| a.scmp(b)).clone()),
        neutral: is_signed_min, absorbing: is_signed_max, equal_operands: EqualOperands::Same;
    MinSI: |a, b| Some(min_by(a, b, |a, b| a.scmp(b)).clone()),
        neutral: is_signed_max, absorbing: is_signed_min, equal_operands: EqualOperands::Same;
    MaxUI: |a, b| Some(max_by(a, b, |a, b| a.ucmp(b)).clone()),
        neutral: Int::is_zero, absorbing: Int::is_all_ones, equal_operands: EqualOperands::Same;
    MinUI: |a, b| Some(min_by(a, b, |a, b| a.ucmp(b)).clone()),
        neutral: Int::is_all_ones, absorbing: Int::is_zero, equal_operands: EqualOperands::Same;
}

impl Laws {
    const fn new(compute: fn(&Int, &Int) -> Option<Int>) -> Self {
        let never = |_: &Int| false;
        Self {
            compute,
            neutral: never,
            absorbing: never,
            gives_zero: never,
            equal_operands: EqualOperands::Unknown,
            cancel: |_, _, _| None,
        }
    }

    /// Inlining this removes the laws that the op lacks, and makes the calls of the others direct.
    #[inline(always)]
    fn fold(self, op: Op, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let [lhs, rhs] = pair(op, ir);
        let zero = || int_like(ir, lhs.ty(ir), 0).map(Folded::from);
        match (constants[1].and_then(|constant| constant.uniform_int(ir)), self.equal_operands) {
            (Some(right), _) if (self.neutral)(&right) => Some(lhs.into()),
            (Some(right), _) if (self.absorbing)(&right) => Some(rhs.into()),
            (Some(right), _) if (self.gives_zero)(&right) => zero(),
            (_, EqualOperands::Same) if lhs == rhs => Some(lhs.into()),
            (_, EqualOperands::Zero) if lhs == rhs => zero(),
            // The one constant is a number, and so not poison.
            (Some(_), _) if constants[0].is_none() => (self.cancel)(ir, lhs, rhs),
            _ => match (self.cancel)(ir, lhs, rhs) {
                None => evaluate(op, ir, constants, |[a, b]| (self.compute)(a, b)),
                folded => folded,
            },
        }
    }
}

impl Fold for AddUIExtended {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        if right_is(ir, constants, Int::is_zero) {
            return left_and_zero(*self, ir);
        }
        evaluate_both(*self, ir, constants, |a, b| {
            let (sum, carry) = a.overflowing_uadd(b);
            (sum, Int::from_u64(1, carry.into()))
        })
    }
}

impl Fold for MulSIExtended {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        product(*self, ir, constants, Int::widening_smul)
    }
}

impl Fold for MulUIExtended {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        if right_is(ir, constants, Int::is_one) {
            return left_and_zero(*self, ir);
        }
        product(*self, ir, constants, Int::widening_umul)
    }
}

type TwoResults = fn(&Int, &Int) -> (Int, Int);

fn product(op: Op, ir: &Ir, constants: &[Option<Attribute>], mul: TwoResults) -> Option<Folded> {
    if right_is(ir, constants, Int::is_zero) {
        return Some(Folded::Many([op.operand(ir, 1).into(); 2].into()));
    }
    evaluate_both(op, ir, constants, mul)
}

fn evaluate_both(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attribute>],
    compute: TwoResults,
) -> Option<Folded> {
    let first = map(ir, op.result(ir, 0).ty(ir), constants, &|[a, b]| Some(compute(a, b).0))?;
    let second = map(ir, op.result(ir, 1).ty(ir), constants, &|[a, b]| Some(compute(a, b).1))?;
    Some(Folded::Many([first, second].map(FoldResult::from).into()))
}

fn left_and_zero(op: Op, ir: &Ir) -> Option<Folded> {
    let zero = int_like(ir, op.result(ir, 1).ty(ir), 0)?;
    Some(Folded::Many([op.operand(ir, 0).into(), zero.into()].into()))
}

fn right_is(ir: &Ir, constants: &[Option<Attribute>], test: fn(&Int) -> bool) -> bool {
    constants[1].and_then(|right| right.uniform_int(ir)).is_some_and(|right| test(&right))
}

/// `(a - b) + b` is `a`.
#[inline]
fn add_of_difference(ir: &Ir, lhs: Value, rhs: Value) -> Option<Folded> {
    in_either_order(lhs, rhs, |difference, addend| {
        let [a, b] = pair(*producer::<SubI>(difference, ir)?, ir);
        (b == addend).then_some(a)
    })
}

/// `(a + b) - b` is `a`.
fn sub_of_sum(ir: &Ir, lhs: Value, rhs: Value) -> Option<Folded> {
    other_operand(*producer::<AddI>(lhs, ir)?, ir, rhs).map(Folded::from)
}

/// `a * b / b` is `a`, if the product does not wrap.
fn div_of_product(ir: &Ir, lhs: Value, rhs: Value, needed: Overflow) -> Option<Folded> {
    let product = producer::<MulI>(lhs, ir)?;
    other_operand(*product, ir, rhs)
        .filter(|_| product.overflow(ir).contains(needed))
        .map(Folded::from)
}

/// `(a ^ b) ^ b` is `a`.
fn xor_of_xor(ir: &Ir, lhs: Value, rhs: Value) -> Option<Folded> {
    in_either_order(lhs, rhs, |inner, b| other_operand(*producer::<XOrI>(inner, ir)?, ir, b))
}

/// `a & !a` is zero, and `(a & b) & b` is `a & b`.
fn and_of_related(ir: &Ir, lhs: Value, rhs: Value) -> Option<Folded> {
    if_complementary(ir, lhs, rhs, 0).or_else(|| {
        in_either_order(lhs, rhs, |inner, b| {
            other_operand(*producer::<AndI>(inner, ir)?, ir, b).map(|_| inner)
        })
    })
}

/// `result`, if one operand is the other with all bits flipped.
fn if_complementary(ir: &Ir, lhs: Value, rhs: Value, result: i64) -> Option<Folded> {
    let flips = |a, b| with_all_ones::<XOrI>(a, ir) == Some(b);
    (flips(lhs, rhs) || flips(rhs, lhs))
        .then(|| int_like(ir, lhs.ty(ir), result))?
        .map(Folded::from)
}

#[inline(always)]
fn in_either_order(
    a: Value,
    b: Value,
    fold: impl Fn(Value, Value) -> Option<Value>,
) -> Option<Folded> {
    [(a, b), (b, a)].into_iter().find_map(|(a, b)| fold(a, b)).map(Folded::from)
}

fn other_operand(op: Op, ir: &Ir, operand: Value) -> Option<Value> {
    let [lhs, rhs] = pair(op, ir);
    if rhs == operand { Some(lhs) } else { (lhs == operand).then_some(rhs) }
}

pub(in crate::dialects) fn ceil_udiv(a: &Int, b: &Int) -> Option<Int> {
    Some(plus(&a.udiv(b)?, (!a.urem(b)?.is_zero()).into()))
}

pub(in crate::dialects) fn ceil_sdiv(a: &Int, b: &Int) -> Option<Int> {
    let was_rounded_down = !a.srem(b)?.is_zero() && a.is_negative() == b.is_negative();
    Some(plus(&a.sdiv(b)?, was_rounded_down.into()))
}

pub(in crate::dialects) fn floor_sdiv(a: &Int, b: &Int) -> Option<Int> {
    let was_rounded_up = !a.srem(b)?.is_zero() && a.is_negative() != b.is_negative();
    Some(plus(&a.sdiv(b)?, -i64::from(was_rounded_up)))
}

fn plus(int: &Int, step: i64) -> Int {
    int.wrapping_add(&Int::from_i64(int.width(), step))
}

/// The distance of a shift, if it is less than the width.
pub(in crate::dialects) fn shift(amount: &Int) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&distance| distance < amount.width())
}

fn is_signed_min(int: &Int) -> bool {
    int.trailing_zeros() + 1 == int.width()
}

fn is_signed_max(int: &Int) -> bool {
    is_signed_min(&!int)
}

//! How often a counted loop runs, and removing an `scf.for` that hardly does.

use super::regions::{Values, bypass, inline, is_idle, is_local};
use crate::context::Int;
use crate::dialects::arith::{AddI, Overflow};
use crate::dialects::scf::{Bound, For};
use crate::ir::{Ir, Value};
use crate::rewrite::Rewriter;

/// A known number of trips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trips {
    Zero,
    One,
    Several,
}

pub(super) fn remove_trivial_loop(op: For, rw: &mut Rewriter<'_>) -> Option<()> {
    let order = if op.is_unsigned(rw) { Order::Unsigned } else { Order::Signed };
    let bounds = [op.lower_bound(rw), op.upper_bound(rw), op.step(rw)];
    match trips(bounds.map(Bound::Dynamic), order, rw)? {
        Trips::Zero => bypass(rw, *op, &op.inits(rw).collect::<Values>()),
        Trips::One => {
            let arguments: Values = std::iter::once(bounds[0]).chain(op.inits(rw)).collect();
            inline(rw, *op, op.block(rw), &arguments)
        }
        Trips::Several => {
            let exit = is_idle(op.block(rw), rw).then(|| op.terminator(rw))?;
            let yielded: Values = exit.operands(rw).collect();
            yielded.iter().all(|&value| !is_local(value, *op, rw)).then_some(())?;
            bypass(rw, *op, &yielded)
        }
    }
}

/// The trips in one dimension of a parallel loop, from its lower bound, upper bound and step.
pub(super) fn dimension_trips(bounds: [Bound; 3], ir: &Ir) -> Option<Trips> {
    trips(bounds, Order::Signed, ir)
}

/// How a loop compares its counter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Signed,
    Unsigned,
}

impl Order {
    fn is_less(self, a: &Int, b: &Int) -> bool {
        if self == Self::Signed { a.scmp(b).is_lt() } else { a.ucmp(b).is_lt() }
    }

    fn is_positive(self, value: &Int) -> bool {
        !value.is_zero() && (self == Self::Unsigned || !value.is_negative())
    }
}

/// Says nothing of a loop that is entered with a step that is not positive.
fn trips([lower, upper, step]: [Bound; 3], order: Order, ir: &Ir) -> Option<Trips> {
    let constant = |bound| match bound {
        Bound::Static(number) => Some(Int::from_i64(64, number)),
        Bound::Dynamic(value) => value.constant_int(ir),
    };
    if lower == upper {
        return Some(Trips::Zero);
    }
    // The distance is read as unsigned, where it always fits.
    let distance = match (constant(lower), constant(upper), lower, upper) {
        (Some(from), Some(to), ..) => order.is_less(&from, &to).then(|| to.wrapping_sub(&from)),
        (.., Bound::Dynamic(from), Bound::Dynamic(to)) => {
            Some(offset(from, to, order, ir)?).filter(|offset| order.is_positive(offset))
        }
        _ => return None,
    };
    let Some(distance) = distance else { return Some(Trips::Zero) };
    let step = constant(step).filter(|step| order.is_positive(step))?;
    if step.ucmp(&distance).is_lt() {
        return Some(Trips::Several);
    }
    // A counter that wraps around is below the bound again. From an unknown start, only a step that
    // lands exactly on the bound is known not to wrap.
    let wraps = match constant(lower) {
        Some(from) => order.is_less(&from.wrapping_add(&step), &from),
        None => step != distance,
    };
    (!wraps).then_some(Trips::One)
}

/// The `c` of `to = from + c`, if that sum cannot wrap.
fn offset(from: Value, to: Value, order: Order, ir: &Ir) -> Option<Int> {
    let sum = to.defined_by::<AddI>(ir).filter(|sum| sum.lhs(ir) == from)?;
    let promise = if order == Order::Signed { Overflow::NSW } else { Overflow::NUW };
    sum.rhs(ir).constant_int(ir).filter(|_| sum.overflow(ir).contains(promise))
}

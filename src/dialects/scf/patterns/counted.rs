//! Trip counts, and the removal of an `scf.for` that runs at most once or has an empty body.

use super::regions::{Values, has_only_terminator, is_defined_by_or_in, replace_with_values};
use crate::context::Int;
use crate::definition::KnownConstants;
use crate::dialects::arith::{AddI, Overflow};
use crate::dialects::scf::{Bound, For};
use crate::ir::{Ir, Value};
use crate::rewrite::{Rewriter, inline_only_path};

/// What is known about a loop's number of iterations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum TripCount {
    Zero,
    One,
    Several,
}

pub(super) fn remove_trivial_loop(op: For, rw: &mut Rewriter<'_>) -> Option<()> {
    match loop_trip_count(op, rw, &|value| value.constant(rw))? {
        TripCount::Zero => replace_with_values(rw, *op, &op.inits(rw).collect::<Values>()),
        TripCount::One => inline_only_path(op, rw),
        TripCount::Several => {
            let exit = has_only_terminator(op.block(rw), rw).then(|| op.terminator(rw))?;
            let yielded: Values = exit.operands(rw).collect();
            yielded.iter().all(|&value| !is_defined_by_or_in(value, *op, rw)).then_some(())?;
            replace_with_values(rw, *op, &yielded)
        }
    }
}

/// The trip count of a sequential loop, given the `known` constants.
pub(in super::super) fn loop_trip_count(
    op: For,
    ir: &Ir,
    known: KnownConstants<'_>,
) -> Option<TripCount> {
    let signedness = if op.is_unsigned(ir) { Signedness::Unsigned } else { Signedness::Signed };
    let bounds = [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)];
    trip_count(bounds.map(Bound::Dynamic), signedness, ir, known)
}

/// The trip count of one dimension of a parallel loop, from its lower bound, upper bound and step.
pub(super) fn dimension_trip_count(bounds: [Bound; 3], ir: &Ir) -> Option<TripCount> {
    trip_count(bounds, Signedness::Signed, ir, &|value| value.constant(ir))
}

/// How a loop compares its counter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Signedness {
    Signed,
    Unsigned,
}

impl Signedness {
    fn is_less(self, a: &Int, b: &Int) -> bool {
        if self == Self::Signed { a.scmp(b).is_lt() } else { a.ucmp(b).is_lt() }
    }

    fn is_positive(self, value: &Int) -> bool {
        !value.is_zero() && (self == Self::Unsigned || !value.is_negative())
    }
}

/// `None` if the count is unknown, as it is for a loop that is entered with a step that is not
/// positive.
fn trip_count(
    [lower, upper, step]: [Bound; 3],
    signedness: Signedness,
    ir: &Ir,
    known: KnownConstants<'_>,
) -> Option<TripCount> {
    let constant = |bound| match bound {
        Bound::Static(number) => Some(Int::from_i64(64, number)),
        Bound::Dynamic(value) => known(value)?.uniform_int(ir),
    };
    if lower == upper {
        return Some(TripCount::Zero);
    }
    // The distance is read as unsigned, where it always fits.
    let distance = match (constant(lower), constant(upper), lower, upper) {
        (Some(from), Some(to), ..) => {
            signedness.is_less(&from, &to).then(|| to.wrapping_sub(&from))
        }
        (.., Bound::Dynamic(from), Bound::Dynamic(to)) => {
            Some(offset(from, to, signedness, ir)?).filter(|offset| signedness.is_positive(offset))
        }
        _ => return None,
    };
    let Some(distance) = distance else { return Some(TripCount::Zero) };
    let step = constant(step).filter(|step| signedness.is_positive(step))?;
    if step.ucmp(&distance).is_lt() {
        return Some(TripCount::Several);
    }
    // A counter that wraps around is below the bound again. From an unknown start, only a step that
    // lands exactly on the bound is known not to wrap.
    let wraps = match constant(lower) {
        Some(from) => signedness.is_less(&from.wrapping_add(&step), &from),
        None => step != distance,
    };
    (!wraps).then_some(TripCount::One)
}

/// The `c` of `to = from + c`, if that sum cannot wrap.
fn offset(from: Value, to: Value, signedness: Signedness, ir: &Ir) -> Option<Int> {
    let sum = to.defined_by::<AddI>(ir).filter(|sum| sum.lhs(ir) == from)?;
    let promise = if signedness == Signedness::Signed { Overflow::NSW } else { Overflow::NUW };
    sum.rhs(ir).constant_int(ir).filter(|_| sum.overflow(ir).contains(promise))
}

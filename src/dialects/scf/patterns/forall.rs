//! The patterns of `scf.forall`, except those that need the tensor dialect.

use smallvec::SmallVec;

use super::counted::{TripCount, dimension_trip_count};
use super::regions::{Values, has_result_among, move_region, replace_with_values};
use crate::dialects::arith::Constant;
use crate::dialects::scf::{AnyParallelCombining, Bound, Forall};
use crate::ir::{InsertPoint, Ir, Op, Value};
use crate::rewrite::Rewriter;

pub(super) fn make_bounds_static(op: Forall, rw: &mut Rewriter<'_>) -> Option<()> {
    let fixed = |bound| match bound {
        Bound::Dynamic(value) => (value.constant_int(rw).and_then(|number| number.to_i64()))
            .filter(|&number| number != i64::MIN)
            .map_or(bound, Bound::Static),
        Bound::Static(_) => bound,
    };
    dimensions(op, rw).flatten().find(|&bound| fixed(bound) != bound)?;
    let bounds: Vec<_> = dimensions(op, rw).map(|bounds| bounds.map(fixed)).collect();
    let new = rebuild(rw, op, &bounds, &op.outputs(rw).collect::<Values>());
    rw.replace_op_with(*op, new);
    Some(())
}

/// An output that no iteration writes, or whose result is unused, need not be shared.
pub(super) fn drop_unneeded_outputs(op: Forall, rw: &mut Rewriter<'_>) -> Option<()> {
    let (block, rank, end) = (op.block(rw), op.rank(rw), *op.terminator(rw));
    // An op that writes several outputs, or an unknown one, has to stay.
    let writes_only = |writer: Op, shared: Value| {
        writer.parent_op(rw) == Some(end)
            && writer.use_empty(rw)
            && writer.cast::<AnyParallelCombining>(rw).is_some_and(|combining| {
                combining.destinations(rw).map(|number| writer.operand(rw, number)).eq([shared])
            })
    };
    let (mut is_dropped, mut writers) = (SmallVec::<[bool; 16]>::new(), Vec::new());
    for (shared, result) in op.shared_outs(rw).zip(op.results(rw)) {
        let own = shared.users(rw).filter(|&user| end.contains(rw, user));
        let is_unneeded = own.clone().all(|user| result.use_empty(rw) && writes_only(user, shared));
        is_dropped.push(is_unneeded);
        writers.extend(own.take_while(|_| is_unneeded));
    }
    if !is_dropped.contains(&true) || has_result_among(*op, op.operands(rw), rw) {
        return None;
    }
    for writer in writers {
        if writer.is_live(rw) {
            rw.erase_op(writer);
        }
    }
    let mut results: Values = op.outputs(rw).collect();
    let mut kept = Values::new();
    for (number, &output) in results.iter().enumerate() {
        match is_dropped[number] {
            true => rw.replace_all_uses_with(block.argument(rw, rank + number), output),
            false => kept.push(output),
        }
    }
    rw.remove_arguments_if(block, |number| number >= rank && is_dropped[number - rank]);
    let new = rebuild(rw, op, &dimensions(op, rw).collect::<Vec<_>>(), &kept);
    let shared = results.iter_mut().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped);
    shared.zip(new.results(rw)).for_each(|((result, _), new)| *result = new);
    rw.replace_op(*op, &results);
    Some(())
}

/// Removes the loop if a dimension has no iterations, and removes each dimension that has exactly
/// one. A loop that is mapped to processors is left alone.
pub(super) fn drop_trivial_dimensions(op: Forall, rw: &mut Rewriter<'_>) -> Option<()> {
    if op.mapping(rw).is_some_and(|mapping| !mapping.is_empty()) {
        return None;
    }
    let trips: SmallVec<[_; 8]> =
        dimensions(op, rw).map(|bounds| dimension_trip_count(bounds, rw)).collect();
    let outputs: Values = op.outputs(rw).collect();
    if trips.contains(&Some(TripCount::Zero)) {
        return replace_with_values(rw, *op, &outputs);
    }
    let is_single = |number: usize| trips.get(number) == Some(&Some(TripCount::One));
    let kept = dimensions(op, rw).enumerate().filter(|&(number, _)| !is_single(number));
    let kept: SmallVec<[_; 4]> = kept.map(|(_, bounds)| bounds).collect();
    // Outside a loop, it would take tensor ops to write the outputs.
    let can_drop = match kept.is_empty() {
        true => op.terminator(rw).body(rw).ops(rw).next().is_none(),
        false => kept.len() < trips.len(),
    };
    if !can_drop || has_result_among(*op, op.operands(rw), rw) {
        return None;
    }
    replace_constant_induction_vars(op, rw);
    let block = op.block(rw);
    rw.remove_arguments_if(block, is_single);
    if kept.is_empty() {
        rw.merge_without_terminator(block, InsertPoint::Before(*op), &outputs);
        rw.replace_op(*op, &outputs);
    } else {
        let new = rebuild(rw, op, &kept, &outputs);
        rw.replace_op_with(*op, new);
    }
    Some(())
}

/// Replaces the induction variable of a dimension with one iteration by its lower bound.
pub(super) fn replace_constant_induction_vars(op: Forall, rw: &mut Rewriter<'_>) -> Option<()> {
    let counters = op.induction_vars(rw).zip(dimensions(op, rw));
    let is_fixed = |&(counter, bounds): &(Value, _)| {
        !counter.use_empty(rw) && dimension_trip_count(bounds, rw) == Some(TripCount::One)
    };
    for (counter, [lower, ..]) in counters.filter(is_fixed).collect::<Vec<_>>() {
        let start = match lower {
            Bound::Static(number) => Constant::index(rw, number).result(rw),
            Bound::Dynamic(value) => value,
        };
        rw.replace_all_uses_with(counter, start);
    }
    Some(())
}

/// The lower bound, upper bound and step of each dimension.
fn dimensions(op: Forall, ir: &Ir) -> impl Iterator<Item = [Bound; 3]> {
    let bounds = op.lower_bounds(ir).zip(op.upper_bounds(ir)).zip(op.steps(ir));
    bounds.map(|((lower, upper), step)| [lower, upper, step])
}

/// A loop with other bounds and outputs, and with the body, mapping and attributes of `op`.
fn rebuild(rw: &mut Rewriter<'_>, op: Forall, bounds: &[[Bound; 3]], outputs: &[Value]) -> Forall {
    let [lower, upper, steps] =
        [0, 1, 2].map(|part| bounds.iter().map(|bounds| bounds[part]).collect::<Vec<_>>());
    let (new, mapping) = (Forall::create(rw, &lower, &upper, &steps, outputs), op.mapping(rw));
    new.set_mapping(rw, mapping);
    rw.copy_attributes(*op, *new);
    move_region(rw, op.body(rw), new.body(rw));
    new
}

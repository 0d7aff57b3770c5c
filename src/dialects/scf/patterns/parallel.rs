//! The patterns of `scf.parallel`.

use smallvec::SmallVec;

use super::counted::{TripCount, dimension_trip_count};
use super::regions::{
    Values, can_share_attributes, has_result_among, move_region, only_op, replace_with_values,
};
use crate::context::Type;
use crate::dialects::scf::{Bound, Parallel, ReduceReturn};
use crate::ir::{BlockPoint, Build, InsertPoint, Ir, SparseSet, Value};
use crate::rewrite::Rewriter;

/// Removes the loop if a dimension has no iterations, and removes each dimension that has exactly
/// one.
pub(super) fn drop_trivial_dimensions(op: Parallel, rw: &mut Rewriter<'_>) -> Option<()> {
    op.check_operands(rw).ok()?;
    let trips =
        dimensions(op, rw).map(|bounds| dimension_trip_count(bounds.map(Bound::Dynamic), rw));
    let trips: SmallVec<[_; 8]> = trips.collect();
    if trips.contains(&Some(TripCount::Zero)) {
        return replace_with_values(rw, *op, &op.inits(rw).collect::<Values>());
    }
    let is_single = |number: usize| trips[number] == Some(TripCount::One);
    if !trips.contains(&Some(TripCount::One)) || has_result_among(*op, op.operands(rw), rw) {
        return None;
    }
    if (0..trips.len()).all(is_single) {
        return run_once(rw, op);
    }
    let (block, mut kept) = (op.block(rw), Vec::new());
    for (number, bounds) in dimensions(op, rw).enumerate().collect::<Vec<_>>() {
        match is_single(number) {
            true => rw.replace_all_uses_with(block.argument(rw, number), bounds[0]),
            false => kept.push(bounds),
        }
    }
    rw.remove_arguments_if(block, is_single);
    let new = build(rw, &kept, op);
    move_region(rw, op.body(rw), new.body(rw));
    rw.replace_op_with(*op, new);
    Some(())
}

/// Merges perfectly nested loops that have no reductions and the same attributes, if no bound
/// depends on an outer induction variable.
pub(super) fn merge_nest(op: Parallel, rw: &mut Rewriter<'_>) -> Option<()> {
    let inner_of = |outer: Parallel| {
        let inner = only_op(outer.block(rw), rw)?.cast::<Parallel>(rw)?;
        let can_merge = outer.num_results(rw) + inner.num_results(rw) == 0
            && can_share_attributes(*outer, *inner, inner.regions(rw), rw)
            && [outer, inner].iter().all(|op| op.check_operands(rw).is_ok());
        can_merge.then_some(inner)
    };
    inner_of(op)?;
    let (mut nest, mut counters, mut last) = (vec![op], SparseSet::<Value>::default(), op);
    while let Some(inner) = inner_of(last) {
        counters.extend(last.induction_vars(rw));
        if inner.operands(rw).any(|bound| counters.contains(&bound)) {
            break;
        }
        nest.push(inner);
        last = inner;
    }
    (last != op).then_some(())?;

    let bounds: Vec<_> = nest.iter().flat_map(|&op| dimensions(op, rw)).collect();
    let old: Values = nest.iter().flat_map(|op| op.induction_vars(rw)).collect();
    let new = build(rw, &bounds, op);
    let (body, types) = (new.body(rw), vec![Type::index(rw); bounds.len()]);
    let block = rw.create_block(BlockPoint::End(body), &types);
    let counters: Values = block.arguments(rw).collect();
    old.iter().zip(&counters).for_each(|(&old, &new)| rw.replace_all_uses_with(old, new));
    let innermost = &counters[counters.len() - last.steps(rw).len()..];
    rw.merge_block(last.block(rw), InsertPoint::End(block), innermost);
    rw.erase_op(*op);
    Some(())
}

/// Replaces the loop by its body and then its reductions.
fn run_once(rw: &mut Rewriter<'_>, op: Parallel) -> Option<()> {
    let reduce = op.terminator(rw);
    let exits = reduce.reductions(rw).map(|region| region.single_block(rw)?.last_op(rw)?.cast(rw));
    let exits: Vec<ReduceReturn> = exits.collect::<Option<_>>()?;
    let passed = reduce.operands(rw).chain(exits.iter().map(|exit| exit.value(rw)));
    if has_result_among(*op, passed, rw) {
        return None;
    }
    let (starts, mut results): (Values, Values) =
        (op.lower_bounds(rw).collect(), op.inits(rw).collect());
    rw.merge_block(op.block(rw), InsertPoint::Before(*op), &starts);
    for (number, result) in results.iter_mut().enumerate() {
        let block = exits[number].parent_block(rw)?;
        let pair = [*result, reduce.operand(rw, number)];
        *result = rw.merge_without_terminator(block, InsertPoint::Before(*reduce), &pair)[0];
    }
    rw.erase_op(*reduce);
    rw.replace_op(*op, &results);
    Some(())
}

/// The lower bound, upper bound and step of each dimension.
fn dimensions(op: Parallel, ir: &Ir) -> impl Iterator<Item = [Value; 3]> {
    let bounds = op.lower_bounds(ir).zip(op.upper_bounds(ir)).zip(op.steps(ir));
    bounds.map(|((lower, upper), step)| [lower, upper, step])
}

/// A loop without a block, with the initial values, results and attributes of `like`.
fn build(rw: &mut Rewriter<'_>, dimensions: &[[Value; 3]], like: Parallel) -> Parallel {
    let [lower, upper, steps] =
        [0, 1, 2].map(|part| dimensions.iter().map(|bounds| bounds[part]).collect::<Values>());
    let inits: Values = like.inits(rw).collect();
    let new = Parallel::create(rw, &lower, &upper, &steps, &inits);
    rw.copy_attributes(*like, *new);
    new
}

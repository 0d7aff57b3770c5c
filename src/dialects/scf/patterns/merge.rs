//! Merging several `scf.if`s into one.
//!
//! Only ops with the same attributes merge, and the merged op has them too.

use std::iter::successors;

use super::conditional::negated;
use super::regions::{
    Values, can_share_attributes, has_only_terminator, has_result_among, move_region, only_op,
    terminator,
};
use crate::context::{Attribute, Type};
use crate::dialects::arith::{Constant, Select};
use crate::dialects::scf::{If, Yield};
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Ir, Op, Region, Use, ValueKind};
use crate::rewrite::Rewriter;

/// Merges a run of adjacent `scf.if`s that test one condition or its negation. Merging the whole
/// run at once avoids rebuilding the results for each op. It starts from the first op, which the
/// driver defers while later ops are still joining the run.
pub(super) fn merge_adjacent(first: If, rw: &mut Rewriter<'_>) -> Option<()> {
    let second = first.next(rw)?;
    let condition = first.condition(rw);
    let orient = |next: Op| {
        let next = next.cast::<If>(rw)?;
        let (own, yes, no) = (next.condition(rw), next.then_region(rw), next.else_region(rw));
        // An attribute may describe one branch, so it is not valid for the opposite test.
        let is_opposite = || {
            (negated(own, rw) == Some(condition) || negated(condition, rw) == Some(own))
                && next.attributes(rw) == Attribute::empty_dictionary(rw)
        };
        let sides =
            if own == condition { [yes, no] } else { is_opposite().then_some([no, yes])? };
        can_share_attributes(*first, *next, sides, rw).then_some((*next, sides))
    };
    orient(second)?;
    let run: Vec<_> = successors(Some(*first), |op| op.next(rw)).map_while(orient).collect();
    let old: Values = run.iter().flat_map(|(op, _)| op.results(rw)).collect();
    let types: Vec<Type> = old.iter().map(|result| result.ty(rw)).collect();

    let new = If::build(rw, condition, &types);
    rw.copy_attributes(*first, *new);
    for side in 0..2 {
        let parts = run.iter().filter_map(|&(op, sides)| Some((op, sides[side].entry_block(rw)?)));
        let parts: Vec<(Op, Block)> = parts.collect();
        concatenate(rw, &parts, new.region(rw, side));
    }
    for (number, result) in old.into_iter().enumerate() {
        rw.replace_all_uses_with(result, new.result(rw, number));
    }
    run.into_iter().for_each(|(op, _)| rw.erase_op(op));
    Some(())
}

/// `if a { if b { .. } }` is `if a && b { .. }`, provided that neither has anything else to do.
pub(super) fn merge_nested(op: If, rw: &mut Rewriter<'_>) -> Option<()> {
    let inner = only_op(op.then_block(rw), rw)?.cast::<If>(rw)?;
    if [op, inner]
        .iter()
        .any(|op| op.else_block(rw).is_some_and(|block| !has_only_terminator(block, rw)))
    {
        return None;
    }
    if !can_share_attributes(*op, *inner, inner.regions(rw), rw) {
        return None;
    }
    let mut yielded: Values = op.then_yield(rw).operands(rw).collect();
    let others: Values = op.else_yield(rw).iter().flat_map(|exit| exit.operands(rw)).collect();
    let (outer_condition, inner_condition) = (op.condition(rw), inner.condition(rw));
    let used = yielded.iter().chain(&others).chain([&outer_condition, &inner_condition]);
    if has_result_among(*op, used.copied(), rw) || inner_condition.defining_op(rw) == Some(*inner) {
        return None;
    }
    let mut selected = Vec::new();
    for (index, value) in yielded.iter_mut().enumerate() {
        match value.kind(rw) {
            ValueKind::Result { op, number } if op == *inner => {
                (inner.else_yield(rw)?.operand(rw, number) == others[index]).then_some(())?;
                *value = inner.then_yield(rw).operand(rw, number);
            }
            _ => selected.push(index),
        }
    }
    // Anything else that uses the inner results is inside that op, and so never runs.
    if inner.users(rw).any(|user| user != *op.then_yield(rw)) {
        return None;
    }

    // An `andi` would be poison if the inner condition is, even where the outer one guards it.
    let no = Constant::bool(rw, false).result(rw);
    let both = Select::build(rw, outer_condition, inner_condition, no).result(rw);
    let types: Vec<Type> = op.result_types(rw).collect();
    let new = If::build(rw, both, &types);
    rw.copy_attributes(*op, *new);
    let mut results: Values = new.results(rw).collect();
    rw.set_insert_point(InsertPoint::Before(*new));
    for index in selected {
        let (yes, no) = (yielded[index], others[index]);
        results[index] = Select::build(rw, outer_condition, yes, no).result(rw);
    }
    rw.set_operands(*inner.then_yield(rw), &yielded);
    move_region(rw, inner.then_region(rw), new.then_region(rw));
    if !types.is_empty() {
        move_region(rw, op.else_region(rw), new.else_region(rw));
    }
    rw.replace_op(*op, &results);
    Some(())
}

/// Gives `into` one block that runs the block of each part in turn, and yields all their values.
fn concatenate(rw: &mut Rewriter<'_>, parts: &[(Op, Block)], into: Region) {
    let Some((&(_, whole), rest)) = parts.split_first() else { return };
    let exits: Vec<Op> = parts.iter().map(|&(_, block)| terminator(block, rw)).collect();
    rw.move_block(whole, BlockPoint::End(into));
    rest.iter().for_each(|&(_, block)| rw.merge_block(block, InsertPoint::End(whole), &[]));
    let mut yielded = Values::new();
    for (&(op, _), &exit) in parts.iter().zip(&exits) {
        // In a graph region, the earlier parts may use the results too.
        let is_later = |ir: &Ir, at: Use| {
            whole.contains(ir, at.owner())
                && (whole.find_ancestor(ir, at.owner()))
                    .is_some_and(|user| exit.is_before_in_block(ir, user))
        };
        for number in 0..op.num_results(rw) {
            let value = exit.operand(rw, number);
            rw.replace_uses_with_if(op.result(rw, number), value, is_later);
            yielded.push(value);
        }
    }
    let end = rw.with_insert_point(InsertPoint::End(whole), |rw| Yield::build(rw, &yielded));
    rw.copy_attributes(exits[0], *end);
    exits.into_iter().for_each(|exit| rw.erase_op(exit));
}

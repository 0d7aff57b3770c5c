//! The patterns of `scf.while`. Its second region runs only when the condition has held.

use smallvec::SmallVec;

use super::regions::{Values, has_only_terminator};
use crate::context::Type;
use crate::dialects::arith::{CmpI, Constant};
use crate::dialects::scf::{If, While};
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Ir, SparseMap, Use, Value, ValueKind};
use crate::rewrite::Rewriter;

/// The condition, passed to the second region, is true there.
pub(super) fn propagate_condition(op: While, rw: &mut Rewriter<'_>) -> Option<()> {
    let condition = op.condition_op(rw).condition(rw);
    let copies: Values = copies_of(condition, op, rw).filter(|copy| !copy.use_empty(rw)).collect();
    copies.first()?;
    let known = Constant::bool(rw, true).result(rw);
    copies.into_iter().for_each(|copy| rw.replace_all_uses_with(copy, known));
    Some(())
}

/// Folds a comparison in the second region that repeats the condition or its opposite.
pub(super) fn decide_repeated_comparison(op: While, rw: &mut Rewriter<'_>) -> Option<()> {
    let test = op.condition_op(rw).condition(rw).defined_by::<CmpI>(rw)?;
    let mut decided = SmallVec::<[(CmpI, bool); 2]>::new();
    for (side, other) in [(0, 1), (1, 0)] {
        let users = copies_of(test.operand(rw, side), op, rw).flat_map(|copy| copy.users(rw));
        for again in users.filter_map(|user| user.cast::<CmpI>(rw)) {
            let (known, asked) = (test.predicate(rw), again.predicate(rw));
            if again.operand(rw, other) == test.operand(rw, other)
                && (asked == known || asked == known.negated())
            {
                decided.push((again, asked == known));
            }
        }
    }
    for (again, holds) in decided {
        let known = Constant::bool(rw, holds).result(rw);
        rw.replace_all_uses_with(again.result(rw), known);
    }
    Some(())
}

/// If the first region forwards a permutation of its arguments, reorders the results to match the
/// arguments.
pub(super) fn align_forwarded_arguments(op: While, rw: &mut Rewriter<'_>) -> Option<()> {
    let (before, after, exit) = (op.before_block(rw), op.after_block(rw), op.condition_op(rw));
    if before.num_arguments(rw) != op.num_results(rw) || exit.values(rw).eq(before.arguments(rw)) {
        return None;
    }
    let mut is_passed: SmallVec<[bool; 16]> = SmallVec::from_elem(false, op.num_results(rw));
    let place = |value: Value| match value.kind(rw) {
        ValueKind::Argument { block, number } if block == before => {
            (!std::mem::replace(&mut is_passed[number], true)).then_some(number)
        }
        _ => None,
    };
    let places: SmallVec<[usize; 8]> = exit.values(rw).map(place).collect::<Option<_>>()?;

    let types: Vec<Type> = before.argument_types(rw).collect();
    let operands: Values =
        std::iter::once(exit.condition(rw)).chain(before.arguments(rw)).collect();
    rw.set_operands(*exit, &operands);
    let aligned = rw.create_block(BlockPoint::After(after), &types);
    let arguments: Values = places.iter().map(|&place| aligned.argument(rw, place)).collect();
    rw.merge_block(after, InsertPoint::End(aligned), &arguments);
    let new = rw.recreate_with_results(*op, &types);
    let results: Values = places.iter().map(|&place| new.result(rw, place)).collect();
    rw.replace_op(*op, &results);
    Some(())
}

/// An `if` on the condition that ends the first region becomes the start of the second.
pub(super) fn sink_guarded_ops(op: While, rw: &mut Rewriter<'_>) -> Option<()> {
    let (before, after, exit) = (op.before_block(rw), op.after_block(rw), op.condition_op(rw));
    let guard = exit.prev(rw)?.cast::<If>(rw)?;
    if guard.condition(rw) != exit.condition(rw)
        || guard.else_block(rw).is_some_and(|block| !has_only_terminator(block, rw))
        || guard.uses(rw).any(|at| at.owner() != *exit || at.number() == 0)
    {
        return None;
    }

    // What the ops use from the first region has to be passed along.
    let (body, count) = (guard.then_block(rw), op.num_results(rw));
    let (mut copies, mut passed) = (SparseMap::<Value, Value>::default(), Values::new());
    for (at, value) in captured_uses(before, body, rw) {
        let copy = *copies.entry(value).or_insert_with(|| {
            passed.push(value);
            rw.add_argument(after, value.ty(rw), value.loc(rw))
        });
        rw.set_operand(at.owner(), at.number(), copy);
    }
    let yielded = rw.merge_without_terminator(body, InsertPoint::Start(after), &[]);
    for position in 0..count {
        if let ValueKind::Result { op, number } = exit.operand(rw, 1 + position).kind(rw)
            && op == *guard
        {
            rw.replace_all_uses_with(after.argument(rw, position), yielded[number]);
        }
    }
    let otherwise: Values = guard.else_yield(rw).iter().flat_map(|end| end.operands(rw)).collect();
    rw.replace_op(*guard, &otherwise);
    rw.insert_operands(*exit, 1 + count, &passed);
    let types: Vec<Type> = after.argument_types(rw).collect();
    let new = rw.recreate_with_results(*op, &types);
    rw.replace_op(*op, &new.results(rw).take(count).collect::<Values>());
    Some(())
}

/// The uses inside `inner` of the values defined in `outer`, in the order of the ops of `inner`. It
/// follows the use-lists, since walking `inner` would be quadratic in the depth of nested loops.
fn captured_uses(outer: Block, inner: Block, ir: &Ir) -> Vec<(Use, Value)> {
    let values = outer.arguments(ir).chain(outer.ops(ir).flat_map(|op| op.results(ir)));
    let uses = values.flat_map(|value| value.uses(ir).map(move |at| (at, value)));
    let mut captured: Vec<_> = uses.filter(|(at, _)| inner.contains(ir, at.owner())).collect();
    let places: SparseMap<_, usize> = inner.ops(ir).zip(0..).collect();
    captured.sort_by_cached_key(|(at, _)| {
        (inner.find_ancestor(ir, at.owner()).map(|user| places[&user]), at.number())
    });
    captured
}

/// The arguments of the second region that get `value`.
fn copies_of(value: Value, op: While, ir: &Ir) -> impl Iterator<Item = Value> {
    let pairs = op.condition_op(ir).values(ir).zip(op.after_block(ir).arguments(ir));
    pairs.filter_map(move |(passed, copy)| (passed == value).then_some(copy))
}

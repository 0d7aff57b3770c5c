//! The patterns for a single `scf.if`.

use smallvec::SmallVec;

use super::regions::{has_only_terminator, is_defined_by_or_in};
use crate::dialects::arith::{Constant, Select, XOrI};
use crate::dialects::scf::If;
use crate::ir::{BlockPoint, Ir, Region, Use, Value};
use crate::rewrite::Rewriter;

/// How many levels of nesting a condition is propagated into. Without a limit, the cost would be
/// quadratic in the depth. The count restarts at an op that uses the condition, so nested `scf.if`s
/// on one condition still collapse.
const MAX_DEPTH: usize = 64;

/// `if !c { a } else { b }` is `if c { b } else { a }`.
pub(super) fn swap_negated_branches(op: If, rw: &mut Rewriter<'_>) -> Option<()> {
    let (no, condition) = (op.else_block(rw)?, negated(op.condition(rw), rw)?);
    // Negations can form a cycle in a graph region. A double one is for arith to fold.
    if negated(condition, rw).is_some() {
        return None;
    }
    rw.set_operand(*op, 0, condition);
    rw.move_block(op.then_block(rw), BlockPoint::End(op.else_region(rw)));
    rw.move_block(no, BlockPoint::End(op.then_region(rw)));
    Some(())
}

/// Inside a branch, the condition is known.
pub(super) fn propagate_condition(op: If, rw: &mut Rewriter<'_>) -> Option<()> {
    let condition = op.condition(rw);
    if condition.has_one_use(rw) || condition.constant(rw).is_some() {
        return None;
    }
    for (region, holds) in [(op.then_region(rw), true), (op.else_region(rw), false)] {
        let uses = uses_near_top_of(condition, region, rw);
        if !uses.is_empty() {
            let known = Constant::bool(rw, holds).result(rw);
            uses.into_iter().for_each(|at| rw.set_operand(at.owner(), at.number(), known));
        }
    }
    Some(())
}

/// A result for which both branches yield a value from outside becomes an `arith.select`.
pub(super) fn select_outer_values(op: If, rw: &mut Rewriter<'_>) -> Option<()> {
    op.results(rw).next()?;
    let (yes, no) = (*op.then_yield(rw), *op.else_yield(rw)?);
    let is_outer = |(a, b)| !is_defined_by_or_in(a, *op, rw) && !is_defined_by_or_in(b, *op, rw);
    let selected: SmallVec<[bool; 16]> =
        yes.operands(rw).zip(no.operands(rw)).map(is_outer).collect();
    selected.contains(&true).then_some(())?;
    for number in (0..selected.len()).filter(|&number| selected[number]) {
        let (condition, a, b) = (op.condition(rw), yes.operand(rw, number), no.operand(rw, number));
        let value = if a == b { a } else { Select::build(rw, condition, a, b).result(rw) };
        rw.replace_all_uses_with(op.result(rw, number), value);
    }
    for exit in [yes, no] {
        rw.remove_operands_if(exit, |number| selected[number]);
    }
    rw.remove_results_if(*op, |number| selected[number]);
    Some(())
}

pub(super) fn drop_empty_else(op: If, rw: &mut Rewriter<'_>) -> Option<()> {
    let is_empty = op.num_results(rw) == 0 && has_only_terminator(op.else_block(rw)?, rw);
    is_empty.then(|| rw.clear_region(op.else_region(rw)))
}

/// The `c` of `xori c, true`.
pub(super) fn negated(condition: Value, ir: &Ir) -> Option<Value> {
    let xor = condition.defined_by::<XOrI>(ir)?;
    xor.rhs(ir).constant_int(ir)?.is_one().then(|| xor.lhs(ir))
}

/// The uses of `value` in `region`, down to [`MAX_DEPTH`]. If the value has few uses, it walks up
/// from each, and otherwise it searches the region.
fn uses_near_top_of(value: Value, region: Region, ir: &Ir) -> SmallVec<[Use; 4]> {
    const FEW: usize = 8;
    if region.is_empty(ir) {
        return SmallVec::new();
    }
    if !value.has_n_uses_or_more(ir, FEW) {
        let is_inside = |at: &Use| {
            std::iter::successors(at.owner().parent_region(ir), |inner| inner.parent_region(ir))
                .take(MAX_DEPTH)
                .any(|outer| outer == region)
        };
        return value.uses(ir).filter(is_inside).collect();
    }
    let mut uses = SmallVec::new();
    let mut pending = SmallVec::<[_; 8]>::from_elem((region, 1), 1);
    while let Some((region, depth)) = pending.pop() {
        for op in region.ops(ir) {
            let found = uses.len();
            uses.extend(op.operand_uses(ir).filter(|at| at.get(ir) == Some(value)));
            let depth = if uses.len() > found { 0 } else { depth };
            if depth < MAX_DEPTH {
                pending.extend(op.regions(ir).map(|nested| (nested, depth + 1)));
            }
        }
    }
    uses
}

//! The patterns of `cf.cond_br`.

use smallvec::SmallVec;

use super::edge::{
    Values, forwarding_branch, only_incoming_edge, replace_with_branch, skip_forwarding_blocks,
};
use crate::dialects::arith::{Constant, Select};
use crate::dialects::cf::CondBr;
use crate::dialects::ub::Unreachable;
use crate::ir::{Block, Ir, Use, Value};
use crate::rewrite::Rewriter;

/// Folds a branch on a constant, or on the same condition as the only branch that leads to it.
pub(super) fn take_constant_branch(op: CondBr, rw: &mut Rewriter<'_>) -> Option<()> {
    let condition = op.condition(rw);
    let holds = condition.constant_int(rw).map(|value| value.is_one()).or_else(|| {
        let incoming = only_incoming_edge(*op, rw)?;
        let before = incoming.owner().cast::<CondBr>(rw)?;
        (before.condition(rw) == condition).then_some(incoming.number() == 0)
    })?;
    branch_to_successor(rw, op, usize::from(!holds));
    Some(())
}

pub(super) fn skip_empty_blocks(op: CondBr, rw: &mut Rewriter<'_>) -> Option<()> {
    let old = [op.true_target(rw), op.false_target(rw)];
    old.iter().find_map(|&target| forwarding_branch(target, rw))?;
    let [mut yes, mut no] = old;
    let (mut to_yes, mut to_no) =
        (op.true_arguments(rw).collect(), op.false_arguments(rw).collect());
    (skip_forwarding_blocks(rw, &mut yes, &mut to_yes)
        | skip_forwarding_blocks(rw, &mut no, &mut to_no))
    .then_some(())?;
    let (condition, weights) = (op.condition(rw), op.weights(rw));
    let new = CondBr::build(rw, condition, &to_yes, &to_no, yes, no);
    new.set_weights(rw, weights);
    rw.copy_attributes(*op, *new);
    rw.erase_op(*op);
    Some(())
}

/// Replaces a branch with two equal targets by `cf.br`. Arguments that differ need an
/// `arith.select`, which is created only if the two blocks can then be merged.
pub(super) fn join_equal_targets(op: CondBr, rw: &mut Rewriter<'_>) -> Option<()> {
    let target = Some(op.true_target(rw)).filter(|&target| target == op.false_target(rw))?;
    if !target.has_n_uses(rw, 2) && !op.true_arguments(rw).eq(op.false_arguments(rw)) {
        return None;
    }
    let pairs: SmallVec<[_; 4]> = op.true_arguments(rw).zip(op.false_arguments(rw)).collect();
    let condition = op.condition(rw);
    let select =
        |(yes, no)| if yes == no { yes } else { Select::build(rw, condition, yes, no).result(rw) };
    let arguments: Values = pairs.into_iter().map(select).collect();
    replace_with_branch(rw, *op, target, &arguments);
    Some(())
}

/// In a target that has no other predecessor, the condition is known.
pub(super) fn propagate_condition(op: CondBr, rw: &mut Rewriter<'_>) -> Option<()> {
    let condition = Some(op.condition(rw)).filter(|condition| !condition.has_one_use(rw))?;
    for (target, holds) in [(op.true_target(rw), true), (op.false_target(rw), false)] {
        if !target.has_one_use(rw) {
            continue;
        }
        let uses = uses_in(condition, target, rw);
        if !uses.is_empty() {
            let known = Constant::bool(rw, holds).result(rw);
            uses.into_iter().for_each(|at| rw.set_operand(at.owner(), at.number(), known));
        }
    }
    Some(())
}

/// Control never goes to a block that starts with `ub.unreachable`.
pub(super) fn avoid_unreachable(op: CondBr, rw: &mut Rewriter<'_>) -> Option<()> {
    let is_trap = |block: Block| block.first_op(rw).is_some_and(|op| op.is::<Unreachable>(rw));
    let trap = op.successors(rw).position(is_trap)?;
    branch_to_successor(rw, op, 1 - trap);
    Some(())
}

fn branch_to_successor(rw: &mut Rewriter<'_>, op: CondBr, successor: usize) {
    let arguments: Values = match successor {
        0 => op.true_arguments(rw).collect(),
        _ => op.false_arguments(rw).collect(),
    };
    replace_with_branch(rw, *op, op.successor(rw, successor), &arguments);
}

/// The uses of `value` by ops directly in `block`. It scans the use-list or the block, whichever is
/// shorter.
fn uses_in(value: Value, block: Block, ir: &Ir) -> SmallVec<[Use; 4]> {
    let mut ops = block.ops(ir);
    if value.uses(ir).all(|_| ops.next().is_some()) {
        return value.uses(ir).filter(|at| at.owner().parent_block(ir) == Some(block)).collect();
    }
    let operands = block.ops(ir).flat_map(|op| op.operand_uses(ir));
    operands.filter(|at| at.get(ir) == Some(value)).collect()
}

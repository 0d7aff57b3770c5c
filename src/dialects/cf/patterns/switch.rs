//! The patterns of `cf.switch`. Of two cases for one value, the first is taken.

use hashbrown::HashSet;

use super::edge::{
    Values, forwarding_branch, only_incoming_edge, replace_with_branch, skip_forwarding_blocks,
};
use crate::context::Int;
use crate::dialects::cf::{Case, Switch};
use crate::ir::{Block, Ir, Value};
use crate::rewrite::Rewriter;

/// Folds a switch that has no cases or a constant flag, or that is reached only from one case of
/// another switch on the same flag.
pub(super) fn take_known_case(op: Switch, rw: &mut Rewriter<'_>) -> Option<()> {
    let mut taken = None;
    if op.num_successors(rw) > 1 {
        let flag = op.flag(rw).constant_int(rw).or_else(|| {
            let (before, successor) = switch_before(op, rw)?;
            before.case_values(rw)?.get(rw, successor.checked_sub(1)?)
        })?;
        taken = op.cases(rw).find(|case| case.value == flag);
    }
    match taken {
        Some(case) => replace_with_branch(rw, *op, case.target, &case.arguments),
        None => {
            let arguments: Values = op.default_arguments(rw).collect();
            replace_with_branch(rw, *op, op.default_target(rw), &arguments);
        }
    }
    Some(())
}

pub(super) fn drop_cases_like_default(op: Switch, rw: &mut Rewriter<'_>) -> Option<()> {
    let default = op.default_target(rw);
    op.case_targets(rw).find(|&target| target == default)?;
    let (arguments, mut seen) = (op.default_arguments(rw).collect::<Vec<_>>(), HashSet::new());
    // Dropping a case must not expose a later one with the same value.
    retain(rw, op, |case| {
        seen.insert(case.value.clone()) && (case.target != default || case.arguments != arguments)
    })
}

pub(super) fn skip_empty_blocks(op: Switch, rw: &mut Rewriter<'_>) -> Option<()> {
    op.successors(rw).find_map(|target| forwarding_branch(target, rw))?;
    let (mut default, mut arguments) = (op.default_target(rw), op.default_arguments(rw).collect());
    let mut cases: Vec<Case> = op.cases(rw).collect();
    let mut changed = skip_forwarding_blocks(rw, &mut default, &mut arguments);
    for case in &mut cases {
        changed |= skip_forwarding_blocks(rw, &mut case.target, &mut case.arguments);
    }
    changed.then(|| replace(rw, op, default, &arguments, &cases))
}

/// In the default target of another switch on the same flag, none of that switch's case values can
/// occur.
pub(super) fn drop_excluded_cases(op: Switch, rw: &mut Rewriter<'_>) -> Option<()> {
    let (before, _) = switch_before(op, rw).filter(|&(_, successor)| successor == 0)?;
    let excluded: HashSet<Int> = before.case_values(rw)?.values(rw).collect();
    retain(rw, op, |case| !excluded.contains(&case.value))
}

/// The switch on the same flag that has the only edge into `op`'s block, and the number of that
/// successor.
fn switch_before(op: Switch, ir: &Ir) -> Option<(Switch, usize)> {
    let incoming = only_incoming_edge(*op, ir)?;
    let before = incoming.owner().cast::<Switch>(ir)?;
    (before.flag(ir) == op.flag(ir)).then_some((before, incoming.number()))
}

fn retain(rw: &mut Rewriter<'_>, op: Switch, keep: impl FnMut(&Case) -> bool) -> Option<()> {
    let cases: Vec<Case> = op.cases(rw).filter(keep).collect();
    let arguments: Values = op.default_arguments(rw).collect();
    let has_fewer = cases.len() < op.case_targets(rw).len();
    has_fewer.then(|| replace(rw, op, op.default_target(rw), &arguments, &cases))
}

fn replace(rw: &mut Rewriter<'_>, op: Switch, default: Block, arguments: &[Value], cases: &[Case]) {
    let flag = op.flag(rw);
    let new = Switch::create(rw, flag, default, arguments, cases);
    rw.copy_attributes(*op, *new);
    rw.erase_op(*op);
}

//! The canonicalization patterns of cf.
//!
//! Folding a branch can make code unreachable while the driver is running. So no pattern assumes
//! that its block is reachable, or that definitions come before uses.

mod conditional;
mod edge;
mod merge;
mod switch;

use super::{Assert, Br, CondBr, Switch};
use crate::rewrite::{Canonicalize, PatternSet, Rewriter};

impl Canonicalize for Assert {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(erase_true_assertion);
    }
}

impl Canonicalize for Br {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(merge::merge_with_target).add(skip_empty_blocks);
    }
}

impl Canonicalize for CondBr {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns
            .add(conditional::take_constant_branch)
            .add(conditional::skip_empty_blocks)
            .add(conditional::join_equal_targets)
            .add(conditional::propagate_condition)
            .add(conditional::avoid_unreachable);
    }
}

impl Canonicalize for Switch {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns
            .add(switch::take_known_case)
            .add(switch::drop_cases_like_default)
            .add(switch::skip_empty_blocks)
            .add(switch::drop_excluded_cases);
    }
}

fn erase_true_assertion(op: Assert, rw: &mut Rewriter<'_>) -> Option<()> {
    op.condition(rw).constant_int(rw)?.is_one().then(|| rw.erase_op(*op))
}

fn skip_empty_blocks(op: Br, rw: &mut Rewriter<'_>) -> Option<()> {
    let end = edge::shorten_chain(rw, op.target(rw))?;
    // The branch may itself have been a link of the chain, if that is a cycle.
    op.is_live(rw).then(|| edge::redirect_to_end(rw, op, end))
}

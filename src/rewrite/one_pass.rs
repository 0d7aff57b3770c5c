//! The driver for lowerings, which visits each op once.

use super::{PatternSet, Rewriter};
use crate::ir::{Op, Walk};

/// Tries the patterns once on each op nested in `root`, in post-order, and returns whether anything
/// changed. It does not fold, and does not erase dead ops.
///
/// The ops are listed before any is rewritten. So an op that a pattern creates is not visited, one
/// that it erases is skipped, and one that it moves, even by splitting a block, is visited in its
/// original order. [`apply_once_in_order`] visits them in another order.
///
/// # Panics
/// If the IR has another context than the patterns.
#[doc(alias = "walkAndApplyPatterns")]
#[track_caller]
pub fn apply_once(rewriter: &mut Rewriter<'_>, root: Op, patterns: &PatternSet) -> bool {
    let ops = Walk::ops(root).iter(rewriter).filter(|&op| op != root).collect();
    apply_to_each(rewriter, ops, patterns)
}

/// Like [`apply_once`], but for the ops that `walk` visits, in its order. If the walk's root is an
/// op, that op is included.
///
/// A lowering that inlines regions should take `Walk::ops(root).pre_order()`. Then each block moves
/// once, where in post-order it moves once for each op around it.
///
/// # Panics
/// If the IR has another context than the patterns.
#[track_caller]
pub fn apply_once_in_order(
    rewriter: &mut Rewriter<'_>,
    walk: Walk<Op>,
    patterns: &PatternSet,
) -> bool {
    let ops = walk.iter(rewriter).collect();
    apply_to_each(rewriter, ops, patterns)
}

#[track_caller]
fn apply_to_each(rewriter: &mut Rewriter<'_>, ops: Vec<Op>, patterns: &PatternSet) -> bool {
    patterns.check_context(rewriter);
    let mut changed = false;
    for op in ops {
        changed |= op.is_live(rewriter)
            && patterns.for_name(op.name(rewriter)).apply(op, rewriter).is_some();
    }
    changed
}

//! The driver for lowering: one pass, and each op once.

use super::{PatternSet, Rewriter};
use crate::ir::{Op, Walk};

/// Tries the patterns once on each op nested in `root`, in post-order, and says whether any changed
/// something. Nothing is folded and no dead op is erased.
///
/// The ops are those that are there at the start: one that a pattern creates is not visited, one
/// that it erases is skipped, and one that it moves, also by splitting a block, keeps its turn.
///
/// # Panics
/// If the IR has another context than the patterns.
#[doc(alias = "walkAndApplyPatterns")]
#[track_caller]
pub fn apply_once(rewriter: &mut Rewriter<'_>, root: Op, patterns: &PatternSet) -> bool {
    patterns.check_context(rewriter);
    let ops: Vec<Op> = Walk::ops(root).iter(rewriter).filter(|&op| op != root).collect();
    let mut changed = false;
    for op in ops {
        changed |= op.is_live(rewriter) && patterns.apply(op, rewriter).is_some();
    }
    changed
}

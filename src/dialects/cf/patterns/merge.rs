//! Merging a block into its only predecessor.

use super::edge::Values;
use crate::dialects::cf::Br;
use crate::ir::InsertPoint;
use crate::rewrite::Rewriter;

pub(super) fn merge_with_target(op: Br, rw: &mut Rewriter<'_>) -> Option<()> {
    let target = Some(op.target(rw)).filter(|target| target.has_one_use(rw))?;
    let block = op.parent_block(rw).filter(|&block| block != target)?;
    // A value can flow back into the block that defines it only in an unreachable loop.
    if op.operands(rw).any(|value| value.parent_block(rw) == Some(target)) {
        return None;
    }
    let arguments: Values = op.operands(rw).collect();
    rw.erase_op(*op);
    rw.merge_block(target, InsertPoint::End(block), &arguments);
    Some(())
}

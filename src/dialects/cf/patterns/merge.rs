//! Merging a block with the one that only it leads to.

use std::iter::once;

use super::edge::Values;
use crate::dialects::cf::Br;
use crate::ir::{Block, BlockPoint, InsertPoint, Ir};
use crate::rewrite::Rewriter;

pub(super) fn merge_with_target(op: Br, rw: &mut Rewriter<'_>) -> Option<()> {
    let target = Some(op.target(rw)).filter(|target| target.has_one_use(rw))?;
    let block = op.parent_block(rw).filter(|&block| block != target)?;
    // Only in a loop that is cut off can a value flow back into the block that defines it.
    if op.operands(rw).any(|value| value.parent_block(rw) == Some(target)) {
        return None;
    }
    let arguments: Values = op.operands(rw).collect();
    rw.erase_op(*op);
    if is_much_lighter(block, target, rw) {
        for (number, &new) in arguments.iter().enumerate() {
            rw.replace_all_uses_with(target.argument(rw, number), new);
        }
        rw.remove_arguments_if(target, |_| true);
        absorb_predecessor(rw, block, target);
    } else {
        rw.merge_block(target, InsertPoint::End(block), &arguments);
    }
    Some(())
}

/// Moving the lighter block keeps a chain from costing its square when it merges from its end.
fn is_much_lighter(block: Block, target: Block, ir: &Ir) -> bool {
    const MARGIN: usize = 32;
    let uses = block.arguments(ir).flat_map(|value| once(()).chain(value.uses(ir).map(drop)));
    let mut work = block.ops(ir).map(drop).chain(block.uses(ir).map(drop)).chain(uses);
    target.ops(ir).skip(MARGIN).any(|_| work.next().is_none())
}

/// Gives `target` the place, the arguments, the predecessors and the ops of `block`.
fn absorb_predecessor(rw: &mut Rewriter<'_>, block: Block, target: Block) {
    let mut arguments = Values::new();
    for number in 0..block.num_arguments(rw) {
        let old = block.argument(rw, number);
        arguments.push(rw.add_argument(target, old.ty(rw), old.loc(rw)));
    }
    while let Some(edge) = block.first_use(rw) {
        rw.set_successor(edge.owner(), edge.number(), target);
    }
    rw.move_block(target, BlockPoint::After(block));
    rw.merge_block(block, InsertPoint::Start(target), &arguments);
}

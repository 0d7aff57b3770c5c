//! The rules of LLVM for exceptions that a valid function of the llvm dialect may still break.

use crate::analysis::Dominance;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{Invoke, LandingPad};
use crate::ir::{Block, Ir, Region};
use crate::target::Unsupported;

pub(super) fn check_exceptions(ir: &Ir, body: Region) -> Result<(), Diagnostic> {
    let mut dominance = Dominance::new();
    for block in body.blocks(ir) {
        for op in block.ops(ir) {
            let problem = if op.is::<LandingPad>(ir) && !is_only_unwound_to(ir, block) {
                "only an 'llvm.invoke' that unwinds may lead to its block"
            } else if op.is::<LandingPad>(ir) && op.prev(ir).is_some() {
                "it must be the first op of its block"
            } else if let Some(invoke) = op.cast::<Invoke>(ir)
                && !is_used_only_after_return(ir, invoke, block, &mut dominance)
            {
                "its result is used where the call may not have returned"
            } else {
                continue;
            };
            return Err(Unsupported::new(problem).at(op, ir));
        }
    }
    Ok(())
}

fn is_only_unwound_to(ir: &Ir, block: Block) -> bool {
    block.uses(ir).all(|edge| edge.owner().is::<Invoke>(ir) && edge.number() == 1)
}

/// The result exists on the edge to the normal target, so that edge must dominate each use.
fn is_used_only_after_return(
    ir: &Ir,
    invoke: Invoke,
    block: Block,
    dominance: &mut Dominance,
) -> bool {
    let (normal, body) = (invoke.normal_target(ir), block.parent_region(ir));
    if invoke.use_empty(ir)
        || !body.is_some_and(|body| dominance.tree(ir, body).is_reachable(block))
    {
        return true;
    }
    let other_ways_in = normal.predecessors(ir).filter(|&other| other != block);
    let users = invoke.users(ir).filter_map(|user| user.parent_block(ir));
    other_ways_in.chain(users).all(|other| dominance.block_dominates(ir, normal, other))
}

//! Inlining `scf.execute_region`.

use super::regions::Values;
use crate::dialects::cf::Br;
use crate::dialects::func::Func;
use crate::dialects::scf::{ExecuteRegion, Yield};
use crate::dialects::ub::Unreachable;
use crate::ir::{BlockPoint, Build, InsertPoint, Ir, Op};
use crate::rewrite::{Rewriter, inline_only_path};

pub(super) fn inline_single_block(op: ExecuteRegion, rw: &mut Rewriter<'_>) -> Option<()> {
    if op.no_inline(rw) { None } else { inline_only_path(op, rw) }
}

/// Where the region around allows several blocks, joins the op's own to them with branches.
pub(super) fn inline_blocks(op: ExecuteRegion, rw: &mut Rewriter<'_>) -> Option<()> {
    let parent = op.parent_op(rw)?;
    if !(parent.is::<Func>(rw) || parent.is::<ExecuteRegion>(rw)) || !can_join(op, rw) {
        return None;
    }
    join(rw, op)
}

/// An unknown terminator might mean something else in another op.
fn can_join(op: ExecuteRegion, ir: &Ir) -> bool {
    let is_known = |last: Op| {
        last.num_successors(ir) != 0 || last.is::<Yield>(ir) || last.is::<Unreachable>(ir)
    };
    let body = op.body(ir);
    !op.no_inline(ir)
        && body.blocks(ir).all(|block| block.last_op(ir).is_some_and(is_known))
        && body
            .single_block(ir)
            .is_none_or(|block| !block.last_op(ir).is_some_and(|last| last.is::<Yield>(ir)))
}

fn join(rw: &mut Rewriter<'_>, op: ExecuteRegion) -> Option<()> {
    let (before, body, entry) = (op.parent_block(rw)?, op.body(rw), op.entry_block(rw));
    let after = rw.split_block(InsertPoint::Before(*op));
    let mut results = Values::new();
    for number in 0..op.num_results(rw) {
        results.push(rw.add_argument(after, op.result(rw, number).ty(rw), op.loc(rw)));
    }
    let exits: Vec<Yield> =
        body.blocks(rw).filter_map(|block| block.last_op(rw)?.cast(rw)).collect();
    rw.inline_region(body, BlockPoint::Before(after));
    rw.set_insert_point(InsertPoint::End(before));
    rw.set_loc(op.loc(rw));
    Br::build(rw, &[], entry);
    for exit in exits {
        let values: Values = exit.operands(rw).collect();
        rw.set_insert_point(InsertPoint::Before(*exit));
        rw.set_loc(exit.loc(rw));
        let branch = Br::build(rw, &values, after);
        rw.copy_attributes(*exit, *branch);
        rw.erase_op(*exit);
    }
    rw.replace_op(*op, &results);
    Some(())
}

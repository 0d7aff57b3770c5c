//! The checks that come before an op is lowered, so that a lowering never stops halfway.

use std::fmt::Display;

use super::Result;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::verify::AnyVerify;

/// Checks that the op and the terminators of its regions can be read through their accessors.
pub(super) fn check_shape(op: Op, ir: &Ir) -> Result {
    op.verify_declaration(ir)?;
    op.cast::<AnyVerify>(ir).map_or(Ok(()), |hook| hook.verify(ir))?;
    for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
        match block.last_op(ir) {
            None => return Err(refusal(op, ir, "one of its blocks is empty")),
            Some(_) if block.is_entry(ir) && !block.use_empty(ir) => {
                return Err(refusal(op, ir, "one of its entry blocks is the target of a branch"));
            }
            Some(terminator) => terminator.verify_declaration(ir)?,
        }
    }
    Ok(())
}

/// Checks that the op's block may be split.
pub(super) fn check_surroundings(op: Op, ir: &Ir) -> Result {
    let Some(problem) = why_block_cannot_split(op, ir) else { return Ok(()) };
    let error = refusal(op, ir, problem);
    let Some(parent) = op.parent_op(ir) else { return Err(error) };
    let note = format_args!("the region belongs to this '{}'", parent.name(ir).as_str(ir));
    Err(error.note_at(parent.loc(ir), note))
}

/// What keeps a lowering from turning `op` into several blocks, if anything.
pub(in crate::lower) fn why_block_cannot_split(op: Op, ir: &Ir) -> Option<&'static str> {
    let Some((block, region)) = op.parent_block(ir).zip(op.parent_region(ir)) else {
        return Some("it is not in a region");
    };
    let parent = region.parent_op(ir).name(ir);
    if region.single_block(ir).is_some() && !parent.allows_several_blocks(ir) {
        return Some(if parent.is_registered(ir) {
            "the region around it may have only one block"
        } else {
            "the region around it is an unknown op's, and may have to stay one block"
        });
    }
    let is_ended =
        block.last_op(ir).is_some_and(|last| last.might_have_trait(ir, Trait::Terminator));
    (!is_ended).then_some("its block has no terminator")
}

pub(super) fn refusal(op: Op, ir: &Ir, reason: impl Display) -> Diagnostic {
    op.op_error(ir, format_args!("cannot be lowered to branches: {reason}"))
}

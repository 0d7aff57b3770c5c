//! Where ops and blocks may stand: terminators, successors and parents.

use super::CheckResult;
use crate::definition::{OpDescription, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op};

/// Checks how a block begins and ends, and returns its first op.
pub(super) fn check_block(block: Block, ir: &Ir) -> Result<Option<Op>, Diagnostic> {
    let region = block.parent_region(ir).expect("the verifier came through it");
    let owner = region.parent_op(ir);
    if block.is_entry(ir) && !block.use_empty(ir) {
        return Err(owner.op_error(ir, "has an entry block that is the target of a branch"));
    }
    let needs_terminator =
        || region.single_block(ir).is_none() || !owner.might_have_trait(ir, Trait::NoTerminator);
    match block.last_op(ir) {
        None if needs_terminator() => {
            Err(owner.op_error(ir, "has an empty block, which needs a terminator"))
        }
        Some(last) if !last.might_have_trait(ir, Trait::Terminator) && needs_terminator() => {
            Err(last.op_error(ir, "ends its block, but is not a terminator"))
        }
        _ => Ok(block.first_op(ir)),
    }
}

pub(super) fn check_no_dropped_uses(op: Op, ir: &Ir) -> CheckResult {
    if let Some(at) = op.operand_uses(ir).find(|at| at.get(ir).is_none()) {
        return Err(op.op_error(ir, format_args!("operand #{} was dropped", at.number())));
    }
    match op.successor_uses(ir).find(|at| at.get(ir).is_none()) {
        Some(at) => Err(op.op_error(ir, format_args!("successor #{} was dropped", at.number()))),
        None => Ok(()),
    }
}

pub(super) fn check_successors(op: Op, ir: &Ir) -> CheckResult {
    if op.has_dropped_uses(ir) {
        return check_no_dropped_uses(op, ir);
    }
    if op.num_successors(ir) != 0 && op.next(ir).is_some() {
        return Err(op.op_error(ir, "has successors, and so must end its block"));
    }
    let region = op.parent_region(ir);
    match op.successors(ir).position(|block| block.parent_region(ir) != region) {
        Some(number) if region.is_some() => {
            Err(op.op_error(ir, format_args!("successor #{number} is not in the op's region")))
        }
        _ => Ok(()),
    }
}

/// Checks the rules that the op's declaration sets for its position: that a terminator ends its
/// block, and that the parent is an allowed one.
#[inline]
pub(super) fn check_declared(op: Op, def: &OpDescription, ir: &Ir) -> CheckResult {
    if def.traits.contains(Trait::Terminator) && op.next(ir).is_some() {
        return Err(op.op_error(ir, "is a terminator, and so must end its block"));
    }
    if def.parents.is_empty()
        || op
            .parent_op(ir)
            .is_some_and(|parent| def.parents.iter().any(|name| name == parent.name(ir).as_str(ir)))
    {
        return Ok(());
    }
    Err(op.op_error(ir, format_args!("must be directly inside '{}'", def.parents.join("' or '"))))
}

pub(super) fn check_terminators(op: Op, terminator: &str, ir: &Ir) -> CheckResult {
    let mut ends = op.regions(ir).filter_map(|region| region.entry_block(ir)?.last_op(ir));
    match ends.find(|last| last.name(ir).as_str(ir) != terminator) {
        Some(last) => Err(op
            .op_error(ir, format_args!("needs its regions to end with '{terminator}'"))
            .note_at(last.loc(ir), format_args!("one ends with '{}'", last.name(ir).as_str(ir)))),
        None => Ok(()),
    }
}

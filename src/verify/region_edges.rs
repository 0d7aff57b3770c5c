//! The checks on the edges of structured control flow: each passes values of the types that its
//! target takes.

use crate::definition::{AnyRegionBranch, RegionEdge, RegionTarget, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// Checks an op that has passed its own checks, as have the ops in its regions.
pub(super) fn check_edges(branch: AnyRegionBranch, ir: &Ir) -> Result<(), Diagnostic> {
    let op = *branch;
    for edge in branch.entry_edges(ir, &|_| None) {
        check_edge(op, op, &edge, ir)?;
    }
    for region in op.regions(ir) {
        let last_ops = region.blocks(ir).filter_map(|block| block.last_op(ir));
        let terminators = last_ops.filter(|last| last.might_have_trait(ir, Trait::Terminator));
        for exit in terminators.filter(|last| last.num_successors(ir) == 0) {
            for edge in branch.exit_edges(ir, exit, &|_| None).iter().flatten() {
                check_edge(op, exit, edge, ir)
                    .map_err(|error| error.note_at(exit.loc(ir), "they are yielded here"))?;
            }
        }
    }
    Ok(())
}

#[inline]
fn check_edge(op: Op, source: Op, edge: &RegionEdge, ir: &Ir) -> Result<(), Diagnostic> {
    let RegionEdge { target, operands, inputs } = edge.clone();
    let (entry, receivers) = match target {
        RegionTarget::Region(region) => {
            (region.entry_block(ir).filter(|_| region.parent_op(ir) == op), "region's arguments")
        }
        RegionTarget::Exit => (None, "results"),
    };
    let num_inputs = entry.map_or_else(|| op.num_results(ir), |entry| entry.num_arguments(ir));
    if (entry.is_none() && target != RegionTarget::Exit)
        || operands.end > source.num_operands(ir)
        || inputs.end > num_inputs
    {
        let problem = format_args!("has a 'RegionBranch' hook whose {edge:?} is out of range");
        return Err(op.op_error(ir, problem));
    }
    if operands.is_empty() && inputs.is_empty() {
        return Ok(());
    }
    let input =
        |number| entry.map_or_else(|| op.result(ir, number), |entry| entry.argument(ir, number));
    let passed = if source == op { "initial values" } else { "yielded values" };
    op.check_types(
        ir,
        (passed, operands.map(|number| source.operand(ir, number).ty(ir))),
        (receivers, inputs.map(|number| input(number).ty(ir))),
    )
}

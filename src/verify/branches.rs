//! Checks the operands that branches pass to blocks.

use std::ops::Range;

use hashbrown::HashMap;

use super::CheckResult;
use crate::definition::AnyBranch;
use crate::ir::{Block, Ir, OpView, Signature, Value};

/// The signatures of the small branches that have passed, with the operands for each successor.
#[derive(Default)]
pub(super) struct BranchCache(HashMap<Signature, [Range<usize>; Signature::SUCCESSORS]>);

impl BranchCache {
    /// Checks the operands that a branch passes against the arguments of its successors. The op must
    /// have passed its own checks, since its `Branch` hook may rely on them.
    pub(super) fn check(&mut self, branch: AnyBranch, ir: &Ir) -> CheckResult {
        let ranges = branch.successor_operands(ir);
        check_branch(branch, &ranges, ir)?;
        if let Some(signature) = branch.view(ir).branch_signature() {
            if self.0.len() == Signature::WORTH_KEEPING {
                self.0.clear();
            }
            let range = |number: usize| ranges.get(number).cloned().unwrap_or_default();
            self.0.insert(signature, std::array::from_fn(range));
        }
        Ok(())
    }

    /// Whether a branch with the same signature has passed, and this one's successors take what it
    /// passes them.
    #[inline]
    pub(super) fn accepts(&self, op: OpView<'_>) -> bool {
        let ranges = op.branch_signature().and_then(|signature| self.0.get(&signature));
        let (Some(ranges), ir) = (ranges, op.ir()) else { return false };
        let takes = |block: Block, operands: Range<usize>| {
            let fits = |(argument, number): (Value, usize)| {
                argument.ty(ir) == op.op().operand(ir, number).ty(ir)
            };
            block.num_arguments(ir) == operands.len()
                && (operands.is_empty() || block.arguments(ir).zip(operands).all(fits))
        };
        let mut edges = op.successors().zip(ranges);
        edges.all(|(block, operands)| block.is_some_and(|block| takes(block, operands.clone())))
    }
}

fn check_branch(branch: AnyBranch, ranges: &[Range<usize>], ir: &Ir) -> CheckResult {
    if ranges.len() != branch.num_successors(ir) || !are_disjoint(ranges, branch.num_operands(ir)) {
        let need = "each successor needs a range of operands of its own";
        return Err(branch
            .op_error(ir, format_args!("has a 'Branch' hook that gives {ranges:?}, but {need}")));
    }
    for (number, (block, operands)) in branch.successors(ir).zip(ranges.iter().cloned()).enumerate()
    {
        let (given, wanted) = (operands.len(), block.num_arguments(ir));
        if given != wanted {
            return Err(branch.op_error(
                ir,
                format_args!(
                    "passes {given} operands to successor #{number}, which takes {wanted}"
                ),
            ));
        }
        for (operand, argument) in operands.zip(block.arguments(ir)) {
            let (given, wanted) = (branch.operand(ir, operand).ty(ir), argument.ty(ir));
            if given != wanted {
                let (given, wanted) = (given.brief(ir), wanted.brief(ir));
                let error = branch.op_error(
                    ir,
                    format_args!(
                        "passes '{given}' to successor #{number}, which takes '{wanted}' there"
                    ),
                );
                return Err(error.note_at(argument.loc(ir), "the argument is here"));
            }
        }
    }
    Ok(())
}

/// Whether the ranges end by `limit`, and do not overlap.
fn are_disjoint(ranges: &[Range<usize>], limit: usize) -> bool {
    let are_rising = |ranges: &[Range<usize>]| {
        ranges.iter().flat_map(|range| [range.start, range.end]).chain([limit]).is_sorted()
    };
    are_rising(ranges) || {
        let mut sorted = ranges.to_vec();
        sorted.sort_unstable_by_key(|range| (range.start, range.end));
        are_rising(&sorted)
    }
}

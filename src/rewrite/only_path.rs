//! Inlining a [`RegionBranch`](crate::definition::RegionBranch) op whose path is known.

use smallvec::SmallVec;

use super::Rewriter;
use crate::definition::{AnyLoopLike, AnyRegionBranch, Bound, RegionEdge, RegionTarget, Trait};
use crate::ir::{InsertPoint, Ir, Op, Value};

type Values = SmallVec<[Value; 4]>;

/// A pattern that replaces a [`RegionBranch`](crate::definition::RegionBranch) op by the one path
/// that its constants leave: either no region, or a region of one block that runs once. That is an
/// `if` on a constant, or a loop with at most one iteration.
///
/// An induction variable becomes its lower bound, if that is an operand. An op that is itself a
/// terminator is left alone.
///
/// Add it only for an op that has no effects but those of its regions, and that no nested op other
/// than its terminator needs as its parent.
#[doc(alias = "populateRegionBranchOpInterfaceInliningPattern")]
pub fn inline_only_path<T: Into<Op>>(op: T, rw: &mut Rewriter<'_>) -> Option<()> {
    replace_by_path(op.into(), rw)
}

fn replace_by_path(op: Op, rw: &mut Rewriter<'_>) -> Option<()> {
    let ir: &Ir = rw;
    let (branch, known) = (op.cast::<AnyRegionBranch>(ir)?, |value: Value| value.constant(ir));
    let [entry] = &branch.entry_edges(ir, &known)[..] else { return None };
    if op.has_trait(ir, Trait::Terminator) {
        return None;
    }
    let arguments = inputs(op, op, entry, ir)?;
    let RegionTarget::Region(region) = entry.target else {
        rw.replace_op(op, &arguments);
        return Some(());
    };

    let block = region.single_block(ir)?;
    let terminator = block.last_op(ir).filter(|&last| only_passes_values(last, ir))?;
    if op.has_trait(ir, Trait::GraphRegion) {
        return None;
    }
    let exits = branch.exit_edges(ir, terminator, &known)?;
    let [exit @ RegionEdge { target: RegionTarget::Exit, .. }] = &exits[..] else { return None };
    // This only checks that every result gets a value. Merging may replace the operands.
    inputs(op, terminator, exit, ir)?;
    let passed = exit.operands.clone();
    let yielded = rw.merge_without_terminator(block, InsertPoint::Before(op), &arguments);
    rw.replace_op(op, &yielded[passed]);
    Some(())
}

/// Whether `op` is a terminator that can be erased once its operands are passed on.
fn only_passes_values(op: Op, ir: &Ir) -> bool {
    op.has_trait(ir, Trait::Terminator)
        && op.has_trait(ir, Trait::NoMemoryEffect)
        && op.num_results(ir) + op.num_successors(ir) + op.num_regions(ir) == 0
}

/// The values of all inputs of an edge's target, when it is taken for the first time. `None` if one is
/// unknown, or is a result of `op` itself, as it can be in a graph region or in unreachable code.
fn inputs(op: Op, source: Op, edge: &RegionEdge, ir: &Ir) -> Option<Values> {
    let count = edge.target.num_inputs(op, ir);
    let counters = match op.cast::<AnyLoopLike>(ir) {
        Some(looping) if edge.inputs.len() < count => looping.induction_variables(ir),
        _ => Vec::new(),
    };
    let value = |number: usize| {
        if edge.inputs.contains(&number) {
            return Some(source.operand(ir, edge.operands.start + number - edge.inputs.start));
        }
        let input = edge.target.input(op, ir, number);
        match counters.iter().find(|counter| counter.value == input)?.lower_bound {
            Bound::Dynamic(start) => Some(start),
            Bound::Static(_) => None,
        }
    };
    (0..count)
        .map(|number| value(number).filter(|value| value.defining_op(ir) != Some(op)))
        .collect()
}

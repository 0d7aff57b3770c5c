//! Runs a function along a random path, whatever its conditions are.

use std::collections::HashMap;

use ixir::definition::{AnyBranch, AnyRegionBranch, RegionTarget, Trait};
use ixir::ir::{Block, Ir, Op, Value};

use super::generate::Random;

/// Passes values along the edges, and has `run` compute the results of all other ops from their
/// operands. A value that nothing has given is the default.
///
/// The path depends only on the seed and on the numbers of edges to choose from.
pub(crate) fn walk<T: Clone + Default>(
    ir: &Ir,
    function: Op,
    seed: u64,
    arguments: &[T],
    mut run: impl FnMut(Op, &[T]) -> Vec<T>,
) {
    let (mut random, mut choices_left) = (Random::new(seed), 40);
    let entry = function.region(ir, 0).entry_block(ir).unwrap();
    let mut values: HashMap<Value, T> = entry.arguments(ir).zip(arguments.to_vec()).collect();
    let start = |block: Block| block.first_op(ir).unwrap();
    let mut op = start(entry);
    while choices_left != 0 {
        let read = |value| values.get(&value).cloned().unwrap_or_default();
        let operands: Vec<T> = op.operands(ir).map(read).collect();
        if let Some(branch) = op.cast::<AnyBranch>(ir) {
            choices_left -= 1;
            let successor = random.below(op.num_successors(ir));
            let passed = &operands[branch.operands_of_successor(ir, successor).unwrap()];
            let target = op.successor(ir, successor);
            values.extend(target.arguments(ir).zip(passed.to_vec()));
            op = start(target);
            continue;
        }
        let (owner, edges) = if let Some(owner) = op.cast::<AnyRegionBranch>(ir) {
            (op, owner.entry_edges(ir, &|_| None))
        } else if op.has_trait(ir, Trait::Terminator) {
            let Some(owner) = op.parent_op(ir).unwrap().cast::<AnyRegionBranch>(ir) else { return };
            (*owner, owner.exit_edges(ir, op, &|_| None).unwrap())
        } else {
            values.extend(op.results(ir).zip(run(op, &operands)));
            op = op.next(ir).unwrap();
            continue;
        };
        choices_left -= usize::from(edges.len() > 1);
        let edge = edges[if edges.len() > 1 { random.below(edges.len()) } else { 0 }].clone();
        let inputs = edge.inputs.map(|number| edge.target.input(owner, ir, number));
        values.extend(inputs.zip(operands[edge.operands].to_vec()));
        op = match edge.target {
            RegionTarget::Region(region) => start(region.entry_block(ir).unwrap()),
            RegionTarget::Exit => owner.next(ir).unwrap(),
        };
    }
}

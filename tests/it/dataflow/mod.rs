//! The dataflow solvers, each with a small analysis of a user's.

mod backward;
mod dense;
mod forward;
mod graph;

use ixir::analysis::dataflow::{DataflowGraph, ForwardSolver, Lattice};
use ixir::prelude::*;
use ixir::rewrite::ConstantPropagation;

use crate::program;

/// A set of small numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bits(u64);

impl Lattice for Bits {
    fn join(&mut self, other: &Self) -> bool {
        let old = self.0;
        self.0 |= other.0;
        self.0 != old
    }
}

#[track_caller]
fn parse(text: &str) -> (Ir, Op) {
    let (ir, module) = program::parse(&program::core(), text);
    module.verify(&ir).unwrap();
    (ir, module)
}

fn number(op: Op, ir: &Ir, attribute: &str) -> Option<u64> {
    op.attribute(ir, attribute)?.as_int(ir)?.to_u64()
}

/// The ops that have an attribute `expect`, each with its value, or `None` if that is no number.
fn expectations(ir: &Ir, module: Op) -> Vec<(Op, Option<Bits>)> {
    let marked = module.walk(ir).filter(|op| op.attribute(ir, "expect").is_some());
    let all = Vec::from_iter(marked.map(|op| (op, number(op, ir, "expect").map(Bits))));
    assert!(!all.is_empty());
    all
}

fn pruned(ir: &Ir, module: Op) -> DataflowGraph {
    let mut graph = DataflowGraph::new(ir, module);
    ForwardSolver::new().prune(ir, &mut graph, &mut ConstantPropagation::new(ir));
    graph
}

//! How control and values flow through the ops. With these hooks, the standard passes can inline calls
//! and carry variables through `if` and `while`.

use std::ops::Range;

use ixir::definition::RegionTarget::{self, Exit, Region as Enter};
use ixir::definition::{
    CallLike, Callable, Callee, KnownConstants, RegionBranch, RegionEdge, RegionEdges,
};
use ixir::prelude::*;

use crate::dialect::{Call, Func, If, While};

impl CallLike for Call {
    fn call_target(self, ir: &Ir) -> Callee {
        Callee::Symbol(*self.callee(ir))
    }

    fn call_operands(self, ir: &Ir) -> Range<usize> {
        0..self.num_operands(ir)
    }
}

impl Callable for Func {
    fn callable_region(self, ir: &Ir) -> Option<Region> {
        Some(self.body(ir))
    }

    fn parameter_types(self, ir: &Ir) -> &[Type] {
        self.function_type(ir).inputs(ir)
    }

    fn return_types(self, ir: &Ir) -> &[Type] {
        self.function_type(ir).results(ir)
    }
}

impl RegionBranch for If {
    fn entry_edges(self, ir: &Ir, known: KnownConstants<'_>) -> RegionEdges {
        let edges = [self.then(ir), self.otherwise(ir)].map(|region| RegionEdge::to(Enter(region)));
        choose(known(self.condition(ir)), edges, ir)
    }

    fn exit_edges(self, ir: &Ir, end: Op, _: KnownConstants<'_>) -> Option<RegionEdges> {
        Some(RegionEdges::from_iter([edge(*self, Exit, 0..end.num_operands(ir), ir)]))
    }

    fn can_add_inputs(self, _: &Ir, target: RegionTarget) -> bool {
        target == Exit
    }
}

impl RegionBranch for While {
    fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
        RegionEdges::from_iter([edge(*self, Enter(self.test(ir)), 0..self.num_operands(ir), ir)])
    }

    fn exit_edges(self, ir: &Ir, end: Op, known: KnownConstants<'_>) -> Option<RegionEdges> {
        let count = end.num_operands(ir);
        if end.parent_region(ir) == Some(self.body(ir)) {
            return Some(RegionEdges::from_iter([edge(*self, Enter(self.test(ir)), 0..count, ir)]));
        }
        let edges = [Enter(self.body(ir)), Exit].map(|target| edge(*self, target, 1..count, ir));
        Some(choose(known(end.operand(ir, 0)), edges, ir))
    }

    fn can_add_inputs(self, _: &Ir, _: RegionTarget) -> bool {
        true
    }
}

/// An edge of `op` that passes `operands` to all arguments or results of `target`.
fn edge(op: Op, target: RegionTarget, operands: Range<usize>, ir: &Ir) -> RegionEdge {
    RegionEdge::to(target).passing(operands, 0..target.num_inputs(op, ir))
}

/// The edge that a known condition takes, or both.
fn choose(condition: Option<Attribute>, [yes, no]: [RegionEdge; 2], ir: &Ir) -> RegionEdges {
    match condition.and_then(|condition| condition.as_bool(ir)) {
        Some(holds) => RegionEdges::from_iter([if holds { yes } else { no }]),
        None => RegionEdges::from([yes, no]),
    }
}

//! How control and values flow through the ops: their [`RegionBranch`] and [`LoopLike`] hooks.

use std::ops::Range;

use smallvec::smallvec;

use super::{Bound, ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While, Yield};
use crate::context::Int;
use crate::definition::RegionTarget::{self, Exit, Region as Enter};
use crate::definition::{
    InductionVariable, KnownConstants, LoopLike, RegionBranch, RegionEdge, RegionEdges,
};
use crate::dialects::scf::patterns::{TripCount, loop_trip_count};
use crate::dialects::ub::Unreachable;
use crate::ir::{Builder, Ir, Op, Region, Value};

impl RegionBranch for If {
    fn entry_edges(self, ir: &Ir, known: KnownConstants<'_>) -> RegionEdges {
        let edges = [self.then_region(ir), self.else_region(ir)].map(|region| enter(region, ir));
        by_condition(self.condition(ir), edges, ir, known)
    }

    fn exit_edges(self, ir: &Ir, terminator: Op, _: KnownConstants<'_>) -> Option<RegionEdges> {
        yield_results(*self, terminator, ir)
    }

    fn can_add_inputs(self, _: &Ir, target: RegionTarget) -> bool {
        target == Exit
    }

    fn prepare_for_inputs(self, builder: &mut Builder<'_>) {
        if self.else_block(builder).is_none() {
            self.fill_else(builder, |builder| Yield::build(builder, &[]));
        }
    }
}

impl RegionBranch for IndexSwitch {
    fn entry_edges(self, ir: &Ir, known: KnownConstants<'_>) -> RegionEdges {
        match known_int(self.selector(ir), ir, known).and_then(Int::to_i64) {
            Some(selector) => smallvec![enter(self.region_for(ir, selector), ir)],
            None => self.regions(ir).map(|region| enter(region, ir)).collect(),
        }
    }

    fn exit_edges(self, ir: &Ir, terminator: Op, _: KnownConstants<'_>) -> Option<RegionEdges> {
        yield_results(*self, terminator, ir)
    }

    fn can_add_inputs(self, _: &Ir, target: RegionTarget) -> bool {
        target == Exit
    }
}

impl RegionBranch for ExecuteRegion {
    fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
        smallvec![enter(self.body(ir), ir)]
    }

    fn exit_edges(self, ir: &Ir, terminator: Op, _: KnownConstants<'_>) -> Option<RegionEdges> {
        yield_results(*self, terminator, ir)
    }

    fn can_add_inputs(self, _: &Ir, target: RegionTarget) -> bool {
        target == Exit
    }
}

impl RegionBranch for For {
    fn entry_edges(self, ir: &Ir, known: KnownConstants<'_>) -> RegionEdges {
        let inits = self.num_operands(ir) - self.num_results(ir)..self.num_operands(ir);
        let iterate = pass(*self, Enter(self.body(ir)), inits.clone(), 1, ir);
        let skip = pass(*self, Exit, inits, 0, ir);
        match known_trip_count(self, ir, known) {
            Some(TripCount::Zero) => smallvec![skip],
            Some(TripCount::One | TripCount::Several) => smallvec![iterate],
            None => smallvec![iterate, skip],
        }
    }

    fn exit_edges(self, ir: &Ir, terminator: Op, known: KnownConstants<'_>) -> Option<RegionEdges> {
        let mut edges = yield_results(*self, terminator, ir)?;
        if known_trip_count(self, ir, known) != Some(TripCount::One) {
            edges.push(pass(*self, Enter(self.body(ir)), 0..terminator.num_operands(ir), 1, ir));
        }
        Some(edges)
    }

    fn can_add_inputs(self, _: &Ir, _: RegionTarget) -> bool {
        true
    }
}

impl RegionBranch for While {
    fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
        smallvec![pass(*self, Enter(self.before(ir)), 0..self.num_operands(ir), 0, ir)]
    }

    fn exit_edges(self, ir: &Ir, terminator: Op, known: KnownConstants<'_>) -> Option<RegionEdges> {
        let count = terminator.num_operands(ir);
        if terminator.parent_region(ir) == Some(self.after(ir)) {
            return Some(smallvec![pass(*self, Enter(self.before(ir)), 0..count, 0, ir)]);
        }
        let edges =
            [Enter(self.after(ir)), Exit].map(|target| pass(*self, target, 1..count, 0, ir));
        Some(by_condition(terminator.operand(ir, 0), edges, ir, known))
    }

    fn can_add_inputs(self, _: &Ir, _: RegionTarget) -> bool {
        true
    }
}

/// The results of the parallel loops are combined from all iterations, so no edge passes them.
macro_rules! parallel_edges {
    ($($op:ident),*) => {$(
        impl RegionBranch for $op {
            fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
                smallvec![enter(self.body(ir), ir), RegionEdge::to(Exit)]
            }

            fn exit_edges(self, ir: &Ir, _: Op, known: KnownConstants<'_>) -> Option<RegionEdges> {
                Some(self.entry_edges(ir, known))
            }
        }
    )*};
}
parallel_edges!(Parallel, Forall);

impl LoopLike for While {}

impl LoopLike for For {
    fn induction_variables(self, ir: &Ir) -> Vec<InductionVariable> {
        let bounds = [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)];
        let counter = signed_counter(self.induction_var(ir), bounds.map(Bound::Dynamic));
        vec![InductionVariable { is_unsigned: self.is_unsigned(ir), ..counter }]
    }
}

impl LoopLike for Parallel {
    fn induction_variables(self, ir: &Ir) -> Vec<InductionVariable> {
        let bounds = self.lower_bounds(ir).zip(self.upper_bounds(ir)).zip(self.steps(ir));
        let bounds = bounds.map(|((lower, upper), step)| [lower, upper, step].map(Bound::Dynamic));
        self.induction_vars(ir)
            .zip(bounds)
            .map(|(value, bounds)| signed_counter(value, bounds))
            .collect()
    }
}

impl LoopLike for Forall {
    fn induction_variables(self, ir: &Ir) -> Vec<InductionVariable> {
        let bounds = self.lower_bounds(ir).zip(self.upper_bounds(ir)).zip(self.steps(ir));
        let bounds = bounds.map(|((lower, upper), step)| [lower, upper, step]);
        self.induction_vars(ir)
            .zip(bounds)
            .map(|(value, bounds)| signed_counter(value, bounds))
            .collect()
    }
}

fn signed_counter(value: Value, [lower_bound, upper_bound, step]: [Bound; 3]) -> InductionVariable {
    InductionVariable { value, lower_bound, upper_bound, step, is_unsigned: false }
}

/// An edge into `region`, or past the op if that has no block.
fn enter(region: Region, ir: &Ir) -> RegionEdge {
    RegionEdge::to(if region.is_empty(ir) { Exit } else { Enter(region) })
}

/// An edge of `op` that passes `operands` to all inputs of `target` from number `first` on.
fn pass(op: Op, target: RegionTarget, operands: Range<usize>, first: usize, ir: &Ir) -> RegionEdge {
    RegionEdge::to(target).passing(operands, first..target.num_inputs(op, ir))
}

/// The trip count, if the step is a known constant. A loop whose bounds are one value never runs
/// whatever its step, but a caller that knows no constants must get every edge.
fn known_trip_count(op: For, ir: &Ir, known: KnownConstants<'_>) -> Option<TripCount> {
    known(op.step(ir))?;
    loop_trip_count(op, ir, known)
}

/// The edges from a terminator of an op whose regions yield its results.
fn yield_results(op: Op, terminator: Op, ir: &Ir) -> Option<RegionEdges> {
    if terminator.is::<Yield>(ir) {
        Some(smallvec![pass(op, Exit, 0..terminator.num_operands(ir), 0, ir)])
    } else {
        terminator.is::<Unreachable>(ir).then(RegionEdges::new)
    }
}

fn by_condition(
    condition: Value,
    [if_true, if_false]: [RegionEdge; 2],
    ir: &Ir,
    known: KnownConstants<'_>,
) -> RegionEdges {
    match known_int(condition, ir, known) {
        Some(value) => smallvec![if value.is_zero() { if_false } else { if_true }],
        None => smallvec![if_true, if_false],
    }
}

fn known_int<'a>(value: Value, ir: &'a Ir, known: KnownConstants<'_>) -> Option<&'a Int> {
    known(value)?.as_int(ir)
}

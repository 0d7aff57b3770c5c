//! Removing the values that no effect depends on, across regions and calls.
//!
//! A backward analysis finds the live values. It counts uses in code that cannot run as well, since
//! that code has to stay valid. Dead values can keep each other in use through loops and calls, so
//! their uses are first moved to placeholders. After that, dead simply means unused.

use hashbrown::HashMap;

use crate::analysis::EffectCache;
use crate::analysis::dataflow::{
    BackwardAnalysis, BackwardSolver, Callers, Constraints, DataflowGraph, ValueStates,
};
use crate::context::{Context, Location};
use crate::definition::{AnyBranch, AnyCallLike, AnyRegionBranch, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, Value, Walk};
use crate::pass::{Analyses, Options, Pass};
use crate::rewrite::{DeadCode, PassedValues, Rewriter};

/// `remove-dead-values`: erases the ops, block arguments and values passed by region branches that no
/// effect depends on. On a symbol table, it also removes such arguments and results from the functions
/// whose [callers are all known](Callers::are_complete), and from their calls. It takes linear time.
///
/// It keeps blocks, branches, calls and functions, even those that cannot run. If an op outside the
/// pass's op uses a value in it, it does no more than [`DeadCode::erase_dead_values`].
///
/// With the option `canonicalize=false`, region branches keep all their values.
#[derive(Debug)]
pub struct RemoveDeadValues {
    graph: DataflowGraph,
    solver: BackwardSolver<()>,
    liveness: LiveValues,
    dead_code: DeadCode,
}

/// The analysis, in which a value is live if it has a state.
#[derive(Debug, Default)]
struct LiveValues {
    /// All blocks in the root.
    blocks: Vec<Block>,
    /// Whether region branches may lose values.
    shrinks_region_branches: bool,
    /// The region branches in the root that are not terminators.
    region_branches: Vec<Op>,
    effects: EffectCache,
}

impl RemoveDeadValues {
    /// The pass.
    pub fn new() -> Self {
        let liveness = LiveValues { shrinks_region_branches: true, ..LiveValues::default() };
        let (graph, solver, dead_code) = Default::default();
        Self { graph, solver, liveness, dead_code }
    }
}

impl Default for RemoveDeadValues {
    fn default() -> Self {
        Self::new()
    }
}

impl Pass for RemoveDeadValues {
    fn name(&self) -> &str {
        "remove-dead-values"
    }

    fn title(&self) -> &str {
        "RemoveDeadValues"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        let summary = "Also remove the values that loops and other region branches pass";
        options.add("canonicalize", summary, &mut self.liveness.shrinks_region_branches);
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        let mut copy = Self::new();
        copy.liveness.shrinks_region_branches = self.liveness.shrinks_region_branches;
        Some(Box::new(copy))
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        if root.outside_user(ir).is_some() {
            self.dead_code.erase_dead_values(&mut Rewriter::new(ir), root);
            return Ok(());
        }
        let mut functions = Vec::new();
        self.graph.rebuild(ir, root, |callers| {
            let is_editable = can_change_signature(callers, ir);
            if is_editable {
                functions.push(callers.clone());
            }
            is_editable
        });
        self.liveness.reset(ir, root);
        let live = self.solver.solve(ir, &self.graph, &mut self.liveness);
        let placeholders = replace_dead_values(ir, &self.liveness.blocks, &live);

        let rw = &mut Rewriter::new(ir);
        self.dead_code.erase_dead_values(rw, root);
        if self.liveness.shrinks_region_branches {
            self.liveness.region_branches.iter().for_each(|&op| remove_unused_slots(rw, op));
        }
        for callers in functions {
            shrink_signature(rw, callers);
        }
        placeholders.into_iter().for_each(|block| ir.erase_block(block));
        Ok(())
    }
}

impl LiveValues {
    fn reset(&mut self, ir: &Ir, root: Op) {
        self.effects.clear();
        self.blocks.clear();
        self.blocks.extend(Walk::blocks(root).iter(ir));
        self.region_branches.clear();
        root.for_each_view(ir, |view| {
            let may_change = view.op() != root && !view.traits().contains(Trait::Terminator);
            if view.has_regions() && may_change && view.op().is::<AnyRegionBranch>(ir) {
                self.region_branches.push(view.op());
            }
        });
    }
}

impl BackwardAnalysis for LiveValues {
    type State = ();

    fn unknown(&mut self, _: &Ir, _: Value) {}

    /// An op that is needed needs all its operands, which is the default.
    fn transfer(&mut self, _: &Ir, _: Op, _: &[Option<()>], _: &mut [Option<()>]) {}

    fn is_needed(&mut self, ir: &Ir, op: Op) -> bool {
        !self.effects.is_removable(op, ir)
    }

    /// What is passed to an argument or result has to stay as long as that does.
    fn constrain(&mut self, ir: &Ir, constraints: &mut Constraints<'_, ()>) {
        for block in &self.blocks {
            if block.num_arguments(ir) != 0 && !block.users(ir).all(|op| op.is::<AnyBranch>(ir)) {
                block.arguments(ir).for_each(|argument| constraints.require(argument, &()));
            }
        }
        for &op in &self.region_branches {
            let passed = PassedValues::of(op, ir).filter(|_| self.shrinks_region_branches);
            let Some(passed) = passed else {
                let entries = op.regions(ir).filter_map(|region| region.entry_block(ir));
                let inputs = entries.flat_map(|entry| entry.arguments(ir)).chain(op.results(ir));
                inputs.for_each(|input| constraints.require(input, &()));
                continue;
            };
            for slot in 0..passed.num_slots() {
                let mut receivers = passed.receivers(slot, ir);
                let first = receivers.next().expect("a slot has a receiver");
                receivers.for_each(|other| constraints.tie(first, other));
            }
        }
    }
}

fn can_change_signature(callers: &Callers, ir: &Ir) -> bool {
    let can_change = |call: &AnyCallLike| call.call_properties_without(ir, &[], &[]).is_some();
    callers.are_complete
        && callers.callable.callable_properties_without(ir, &[], &[]).is_some()
        && callers.calls.iter().all(can_change)
}

/// Moves the uses of the dead values in `blocks` to the arguments of a detached block, one for each
/// type. Returns that block, if there were any such uses.
fn replace_dead_values(ir: &mut Ir, blocks: &[Block], live: &ValueStates<'_, ()>) -> Option<Block> {
    let defined_in =
        |block: &Block| block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir)));
    let is_dead_and_used = |&value: &Value| live.get(value).is_none() && !value.use_empty(ir);
    let dead = Vec::from_iter(blocks.iter().flat_map(defined_in).filter(is_dead_and_used));
    if dead.is_empty() {
        return None;
    }
    let (block, mut placeholders) = (ir.create_block(), HashMap::new());
    for value in dead {
        let (ty, location) = (value.ty(ir), Location::unknown(ir));
        let placeholder =
            placeholders.entry(ty).or_insert_with(|| ir.add_argument(block, ty, location));
        ir.replace_all_uses_with(value, *placeholder);
    }
    Some(block)
}

/// Removes the unused values that a region branch passes, unless it has been erased.
fn remove_unused_slots(rw: &mut Rewriter<'_>, op: Op) {
    if op.is_live(rw)
        && let Some(passed) = PassedValues::of(op, rw)
    {
        let is_unused = |slot| passed.receivers(slot, rw).all(|value| value.use_empty(rw));
        let are_unused = Vec::from_iter((0..passed.num_slots()).map(is_unused));
        passed.remove_slots_if(rw, |slot| are_unused[slot]);
    }
}

/// Removes the arguments that a function does not use, and the results that none of its calls does.
fn shrink_signature(rw: &mut Rewriter<'_>, callers: Callers) {
    let Callers { callable, mut calls, .. } = callers;
    if !callable.is_live(rw) {
        return;
    }
    calls.retain(|call| call.is_live(rw));
    let body = callable.callable_region(rw).expect("a followed callable has a body");
    let entry = body.entry_block(rw).expect("a followed callable has a block");
    let is_argument_unused = |&number: &usize| entry.argument(rw, number).use_empty(rw);
    let is_result_unused =
        |&number: &usize| calls.iter().all(|call| call.result(rw, number).use_empty(rw));
    let arguments = Vec::from_iter((0..entry.num_arguments(rw)).filter(is_argument_unused));
    let results = Vec::from_iter((0..callable.return_types(rw).len()).filter(is_result_unused));
    if arguments.is_empty() && results.is_empty() {
        return;
    }
    let is_in = |numbers: &[usize], number| numbers.binary_search(&number).is_ok();

    for call in calls {
        let passed = call.call_operands(rw);
        rw.set_properties(*call, call.call_properties_without(rw, &arguments, &results));
        rw.remove_operands_if(*call, |number| {
            passed.contains(&number) && is_in(&arguments, number - passed.start)
        });
        rw.remove_results_if(*call, |number| is_in(&results, number));
    }
    let last_ops = body.blocks(rw).filter_map(|block| block.last_op(rw));
    for op in Vec::from_iter(last_ops.filter(|last| last.has_trait(rw, Trait::ReturnLike))) {
        rw.remove_operands_if(op, |number| is_in(&results, number));
    }
    rw.set_properties(*callable, callable.callable_properties_without(rw, &arguments, &results));
    rw.remove_arguments_if(entry, |number| is_in(&arguments, number));
}

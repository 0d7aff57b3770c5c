//! The forward solver's loop.
//!
//! Only what can run is visited. When an op is first visited or an edge is first taken, it becomes a
//! dependent of the values that it reads. A changed state then costs one join or one queued op for
//! each dependent, however wide the branch, loop or call that passes it is.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::{Dependent, ForwardAnalysis, ForwardSolver, Operands};
use crate::analysis::dataflow::graph::{ExitKind, Span, Step};
use crate::analysis::dataflow::{DataflowGraph, ValueStates};
use crate::definition::{AnyBranch, KnownConstants};
use crate::ir::{Ir, Op};

/// One run of a solver.
pub(super) struct Run<'a, A: ForwardAnalysis> {
    pub(super) ir: &'a Ir,
    pub(super) graph: &'a DataflowGraph,
    pub(super) analysis: &'a mut A,
    pub(super) solver: &'a mut ForwardSolver<A::State>,
}

/// The edges of a node that may be taken.
enum Choice {
    All,
    /// The edge with this number.
    Successor(usize),
    /// The edges to these nodes, which are sorted.
    Targets(SmallVec<[u32; 2]>),
}

impl<A: ForwardAnalysis> Run<'_, A> {
    pub(super) fn finish(&mut self, root: Op) {
        // Waiting for these could be waiting in a circle.
        for &(value, step) in &self.graph.unordered {
            self.solver.states.join(step, &self.analysis.unknown(self.ir, value));
        }
        self.reach_unfollowed_regions(root);
        while let Some(step) = self.solver.worklist.pop() {
            let is_first =
                !std::mem::replace(&mut self.solver.is_step_visited[step as usize], true);
            match self.graph.steps[step as usize] {
                Step::Input(_) => self.notify(step),
                Step::Unknown(value) => {
                    self.solver.states.join(step, &self.analysis.unknown(self.ir, value));
                    self.notify(step);
                }
                Step::Op { op, operands, num_results, has_regions } => {
                    if is_first && has_regions {
                        self.reach_unfollowed_regions(op);
                    }
                    if num_results != 0 {
                        self.transfer(step, op, operands, is_first);
                    }
                }
                Step::Result(_) => {}
                Step::Exit { op, node, kind, .. } => self.visit_exit(step, op, node, kind),
            }
        }
    }

    #[inline]
    fn transfer(&mut self, step: u32, op: Op, operands: Span, is_first: bool) {
        let (ir, graph, steps) = (self.ir, self.graph, self.graph.definitions(operands));
        let ForwardSolver { states, results, others, dependents, .. } = self.solver;
        if is_first {
            steps.iter().for_each(|&operand| dependents.push(operand, Dependent::Op(step)));
        }
        if steps.iter().any(|&operand| states.get(operand).is_none()) {
            return;
        }
        results.clear();
        for result in op.results(ir) {
            results.push(self.analysis.unknown(ir, result));
        }
        let all = ValueStates { graph, states };
        self.analysis.transfer(ir, op, &mut Operands { all, steps, others }, results);
        while let Some(other) = others.pop() {
            dependents.push(other, Dependent::Op(step));
        }
        for number in 0..results.len() {
            let result = step + number as u32;
            if self.solver.states.join(result, &self.solver.results[number]) {
                self.notify(result);
            }
        }
    }

    /// Tells the dependents of a value that its state has changed.
    #[inline]
    fn notify(&mut self, step: u32) {
        let ForwardSolver { states, dependents, worklist, .. } = self.solver;
        for dependent in dependents.iter(step) {
            match dependent {
                Dependent::Op(user) => self.graph.revisit(user, worklist),
                Dependent::Input(input) if states.pass(step, input) => worklist.push(input),
                Dependent::Input(_) => {}
            }
        }
    }

    fn visit_exit(&mut self, step: u32, op: Op, node: u32, kind: ExitKind) {
        if matches!(kind, ExitKind::Call | ExitKind::EnterRegions) {
            self.reach(self.graph.node_after(op));
        } else {
            self.reach_unfollowed_regions(op);
        }
        let edges = self.graph.node(node).edges.indices();
        let has_choice = edges.len() > 1 && kind != ExitKind::Call;
        let choice = if has_choice { self.choose(step, op, kind) } else { Some(Choice::All) };
        let Some(choice) = choice else { return };
        for (number, edge) in edges.enumerate() {
            let is_chosen = match &choice {
                Choice::All => true,
                Choice::Successor(taken) => number == *taken,
                Choice::Targets(nodes) => nodes.binary_search(&self.graph.edges[edge].to).is_ok(),
            };
            if is_chosen {
                self.take(edge);
            }
        }
    }

    /// Asks an op which edges the known constants allow, and makes it a dependent of the values that
    /// it asks about. `None` if one of them has no state yet.
    fn choose(&mut self, step: u32, op: Op, kind: ExitKind) -> Option<Choice> {
        let (graph, states) = (self.graph, &self.solver.states);
        let may_change = RefCell::new(SmallVec::<[u32; 4]>::new());
        let known = |value| {
            let asked = graph.step_of(value)?;
            let constant = states.get(asked).and_then(|state| self.analysis.constant(state));
            if constant.is_some() || states.get(asked).is_none() {
                may_change.borrow_mut().push(asked);
            }
            constant
        };
        let choice = self.ask(op, kind, &known);
        let may_change = may_change.into_inner();
        may_change
            .iter()
            .for_each(|&asked| self.solver.dependents.push(asked, Dependent::Op(step)));
        may_change.iter().all(|&asked| self.solver.states.get(asked).is_some()).then_some(choice)
    }

    fn ask(&self, op: Op, kind: ExitKind, known: KnownConstants<'_>) -> Choice {
        let ir = self.ir;
        if kind == ExitKind::Branch {
            let taken = op.cast::<AnyBranch>(ir).and_then(|op| op.taken_successor(ir, known));
            return taken.map_or(Choice::All, Choice::Successor);
        }
        let (owner, edges) = (kind.owner(op, ir), kind.region_edges(op, ir, known));
        let targets =
            edges.iter().filter_map(|edge| self.graph.target_node(ir, owner, edge.target));
        let mut targets: SmallVec<_> = targets.collect();
        targets.sort_unstable();
        Choice::Targets(targets)
    }

    fn take(&mut self, index: usize) {
        let edge = &self.graph.edges[index];
        if edge.is_dead || std::mem::replace(&mut self.solver.is_edge_taken[index], true) {
            return;
        }
        self.reach(edge.to);
        for (operand, input) in self.graph.passed(edge) {
            self.solver.dependents.push(operand, Dependent::Input(input));
            if self.solver.states.pass(operand, input) {
                self.solver.worklist.push(input);
            }
        }
    }

    /// Reaches those of an op's regions that may run without an edge leading there.
    fn reach_unfollowed_regions(&mut self, op: Op) {
        for region in op.regions(self.ir) {
            if let Some(entry) = self.graph.entry_node(self.ir, region)
                && self.graph.node(entry).has_unknown_predecessor
            {
                self.reach(entry);
            }
        }
    }

    fn reach(&mut self, index: u32) {
        let node = self.graph.node(index);
        let is_reached = &mut self.solver.is_node_reached[index as usize];
        if !node.is_dead && !std::mem::replace(is_reached, true) {
            (node.steps.start..node.steps.end).for_each(|step| self.solver.worklist.push(step));
        }
    }
}

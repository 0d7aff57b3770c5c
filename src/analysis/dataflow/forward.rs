//! Sparse forward analysis, which also finds the code that can run.
//!
//! Only what can run is visited. When an op is first visited or an edge is first taken, it becomes a
//! dependent of the values that it reads. A changed state then costs one join or one queued op for
//! each dependent, however wide the branch, loop or call that passes it is.

use std::cell::RefCell;
use std::ops::Index;

use smallvec::SmallVec;

use super::graph::{ExitKind, Span, Step};
use super::lists::{Lists, reset};
use super::states::States;
use super::worklist::Worklist;
use super::{DataflowGraph, Direction, Lattice, ValueStates};
use crate::context::Attribute;
use crate::definition::{AnyBranch, KnownConstants};
use crate::ir::{Ir, Op, Value};

/// An analysis in which the state of a value follows from its definition. The
/// [module](super) has an example.
#[doc(alias = "SparseForwardDataFlowAnalysis")]
pub trait ForwardAnalysis {
    /// What is known of one value.
    type State: Lattice;

    /// What holds of a value wherever it comes from. That is the state of an argument of a public
    /// function, of an induction variable, and of a result that `transfer` leaves alone.
    #[doc(alias = "setToEntryState")]
    fn unknown(&mut self, ir: &Ir, value: Value) -> Self::State;

    /// Computes the states of an op's `results`, which start as [`unknown`](Self::unknown). They are
    /// then joined into those of earlier calls.
    ///
    /// It is called once all operands have states, and again when one changes. It is not called for
    /// an op without results, a terminator, or a call or region branch that the graph follows.
    #[doc(alias = "visitOperation")]
    fn transfer(
        &mut self,
        ir: &Ir,
        op: Op,
        operands: &mut Operands<'_, Self::State>,
        results: &mut [Self::State],
    );

    /// The one value that a state allows, if there is just one. The solver leaves out the edges that
    /// such constants rule out.
    fn constant(&self, _state: &Self::State) -> Option<Attribute> {
        None
    }
}

/// The states of an op's operands, indexed by their numbers.
#[derive(Debug)]
pub struct Operands<'a, S> {
    all: ValueStates<'a, S>,
    steps: &'a [u32],
    /// The steps of the other values that have been asked for.
    others: SmallVec<[u32; 2]>,
}

/// Runs a [`ForwardAnalysis`]. Keep one for many functions, so that its memory is reused.
#[doc(alias = "DataFlowSolver")]
#[derive(Debug)]
pub struct ForwardSolver<S> {
    states: States<S>,
    dependents: Lists<Dependent>,
    worklist: Worklist,
    is_step_visited: Vec<bool>,
    is_node_reached: Vec<bool>,
    is_edge_taken: Vec<bool>,
    results: Vec<S>,
}

/// What has to happen when a value's state changes.
#[derive(Clone, Copy, Debug)]
enum Dependent {
    /// The op at this step is visited again.
    Op(u32),
    /// The state is passed to the input at this step.
    Input(u32),
}

/// One run of a solver.
struct Run<'a, A: ForwardAnalysis> {
    ir: &'a Ir,
    graph: &'a DataflowGraph,
    analysis: &'a mut A,
    solver: &'a mut ForwardSolver<A::State>,
}

/// The edges of a node that may be taken.
enum Choice {
    All,
    /// The edge with this number.
    Successor(usize),
    /// The edges to these nodes, which are sorted.
    Targets(SmallVec<[u32; 2]>),
}

impl<'a, S> Operands<'a, S> {
    /// The states, in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &S> {
        (0..self.steps.len()).map(|number| &self[number])
    }

    /// The state of any value, if it has one yet. The op is visited again when that changes.
    #[doc(alias = "getLatticeElementFor")]
    pub fn state_of(&mut self, value: Value) -> Option<&'a S> {
        let step = self.all.graph.step_of(value)?;
        self.others.push(step);
        self.all.states.get(step)
    }
}

impl<S> Index<usize> for Operands<'_, S> {
    type Output = S;

    #[inline]
    #[track_caller]
    fn index(&self, number: usize) -> &S {
        self.all.states.get(self.steps[number]).expect("the op has waited for its operands")
    }
}

impl<S: Lattice> ForwardSolver<S> {
    /// A solver. It allocates nothing.
    pub fn new() -> Self {
        Self {
            states: States::default(),
            dependents: Lists::default(),
            worklist: Worklist::default(),
            is_step_visited: Vec::new(),
            is_node_reached: Vec::new(),
            is_edge_taken: Vec::new(),
            results: Vec::new(),
        }
    }

    /// Finds the state of each value. Linear in the graph, times how often a state can change.
    ///
    /// # Panics
    /// If the IR has changed since the graph was built.
    #[doc(alias = "initializeAndRun")]
    #[track_caller]
    pub fn solve<'a>(
        &'a mut self,
        ir: &Ir,
        graph: &'a DataflowGraph,
        analysis: &mut impl ForwardAnalysis<State = S>,
    ) -> ValueStates<'a, S> {
        let (root, num_steps) = (graph.checked_root(ir), graph.steps.len());
        self.states.reset(num_steps);
        self.dependents.reset(num_steps);
        self.worklist.reset(num_steps, Direction::Forward);
        reset(&mut self.is_step_visited, num_steps, false);
        reset(&mut self.is_node_reached, graph.nodes.len(), false);
        reset(&mut self.is_edge_taken, graph.edges.len(), false);
        Run { ir, graph, analysis, solver: self }.finish(root);
        ValueStates { graph, states: &self.states }
    }

    /// [Solves](Self::solve) the analysis, and removes from the graph the blocks and edges that it
    /// has not reached.
    ///
    /// ```
    /// use ixir::analysis::dataflow::{DataflowGraph, ForwardSolver};
    /// use ixir::prelude::*;
    /// use ixir::rewrite::ConstantPropagation;
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("func.func private @log() { return }
    /// func.func @main() {
    ///     %debug = arith.constant false
    ///     scf.if %debug { func.call @log() : () -> () }
    ///     return
    /// }")?;
    /// let log = Walk::blocks(module).iter(&ir).next().unwrap();
    ///
    /// let mut graph = DataflowGraph::new(&ir, module);
    /// ForwardSolver::new().prune(&ir, &mut graph, &mut ConstantPropagation::new(&ir));
    /// assert!(!graph.can_run(log));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    #[track_caller]
    pub fn prune(
        &mut self,
        ir: &Ir,
        graph: &mut DataflowGraph,
        analysis: &mut impl ForwardAnalysis<State = S>,
    ) {
        self.solve(ir, graph, analysis);
        for (node, is_reached) in graph.nodes.iter_mut().zip(&self.is_node_reached) {
            node.is_dead = !is_reached;
        }
        for (edge, is_taken) in graph.edges.iter_mut().zip(&self.is_edge_taken) {
            edge.is_dead = !is_taken;
        }
    }
}

impl<S: Lattice> Default for ForwardSolver<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A: ForwardAnalysis> Run<'_, A> {
    fn finish(&mut self, root: Op) {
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
                Step::Op { op, operands, num_results } => {
                    if is_first {
                        self.start_op(step, op, operands, num_results);
                    }
                    if num_results != 0 {
                        self.transfer(step, op, operands);
                    }
                }
                Step::Result(_) => {}
                Step::Exit { op, node, kind, .. } => self.visit_exit(step, op, node, kind),
            }
        }
    }

    #[inline]
    fn start_op(&mut self, step: u32, op: Op, operands: Span, num_results: u32) {
        if op.view(self.ir).has_regions() {
            self.reach_unfollowed_regions(op);
        }
        if num_results != 0 {
            for &operand in self.graph.definitions(operands) {
                self.solver.dependents.push(operand, Dependent::Op(step));
            }
        }
    }

    #[inline]
    fn transfer(&mut self, step: u32, op: Op, operands: Span) {
        let (ir, graph, steps) = (self.ir, self.graph, self.graph.definitions(operands));
        let ForwardSolver { states, results, dependents, .. } = self.solver;
        if steps.iter().any(|&operand| states.get(operand).is_none()) {
            return;
        }
        results.clear();
        results.extend(op.results(ir).map(|result| self.analysis.unknown(ir, result)));
        let all = ValueStates { graph, states };
        let mut operands = Operands { all, steps, others: SmallVec::new() };
        self.analysis.transfer(ir, op, &mut operands, results);
        operands.others.iter().for_each(|&other| dependents.push(other, Dependent::Op(step)));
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

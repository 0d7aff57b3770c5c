//! Sparse forward analysis, which also finds the code that can run.

mod run;

use std::ops::Index;

use self::run::Run;
use super::lists::{Lists, reset};
use super::states::States;
use super::worklist::Worklist;
use super::{DataflowGraph, Direction, Lattice, ValueStates};
use crate::context::Attribute;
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
    others: &'a mut Vec<u32>,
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
    /// Buffers for one call of a transfer function.
    results: Vec<S>,
    others: Vec<u32>,
}

/// What has to happen when a value's state changes.
#[derive(Clone, Copy, Debug)]
enum Dependent {
    /// The op at this step is visited again.
    Op(u32),
    /// The state is passed to the input at this step.
    Input(u32),
}

impl<'a, S> Operands<'a, S> {
    /// The states, in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &S> {
        self.steps.iter().map(|&step| self.state(step))
    }

    /// The state of any value, if it has one yet. The op is visited again when that changes.
    #[doc(alias = "getLatticeElementFor")]
    pub fn state_of(&mut self, value: Value) -> Option<&'a S> {
        let step = self.all.graph.step_of(value)?;
        self.others.push(step);
        self.all.states.get(step)
    }

    #[inline]
    fn state(&self, operand: u32) -> &'a S {
        self.all.states.get(operand).expect("the op has waited for its operands")
    }
}

impl<S> Index<usize> for Operands<'_, S> {
    type Output = S;

    #[inline]
    #[track_caller]
    fn index(&self, number: usize) -> &S {
        self.state(self.steps[number])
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
            others: Vec::new(),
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
        self.others.clear();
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

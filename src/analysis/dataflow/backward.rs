//! Sparse backward analysis.
//!
//! Every op is visited once, from the last to the first, and again when the state of a result
//! changes. An edge passes the state of each input back to its operand, one value at a time.

use super::graph::{ExitKind, Span, Step};
use super::lists::{Lists, reset};
use super::states::States;
use super::worklist::Worklist;
use super::{DataflowGraph, Direction, Lattice, ValueStates};
use crate::ir::{Ir, Op, ScratchMap, Use, Value};

/// An analysis in which the state of a value is the join of what its uses ask of it. A value of
/// which nothing is asked has no state.
///
/// This one finds the values that some effect depends on:
///
/// ```
/// use ixir::analysis::dataflow::{BackwardAnalysis, BackwardSolver, DataflowGraph};
/// use ixir::prelude::*;
///
/// struct Live;
///
/// impl BackwardAnalysis for Live {
///     type State = ();
///
///     fn unknown(&mut self, _: &Ir, _: Value) {}
///
///     fn transfer(&mut self, _: &Ir, _: Op, _: &[Option<()>], _: &mut [Option<()>]) {}
///
///     fn is_needed(&mut self, ir: &Ir, op: Op) -> bool {
///         !op.is_removable(ir)
///     }
/// }
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse("func.func private @first(%a: i8, %b: i8) -> i8 { return %a : i8 }
/// func.func @f(%x: i8, %y: i8) -> i8 {
///     %r = call @first(%x, %y) : (i8, i8) -> i8
///     return %r : i8
/// }")?;
/// let f = Walk::blocks(module).iter(&ir).nth(1).unwrap();
///
/// let (graph, mut solver) = (DataflowGraph::new(&ir, module), BackwardSolver::new());
/// let states = solver.solve(&ir, &graph, &mut Live);
/// assert!(f.arguments(&ir).map(|value| states.get(value).is_some()).eq([true, false]));
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "SparseBackwardDataFlowAnalysis")]
pub trait BackwardAnalysis {
    /// What is asked of one value.
    type State: Lattice;

    /// The most that any use could ask of a value. That is the state of what a public function
    /// returns, and of an operand that `transfer` leaves alone.
    #[doc(alias = "setToExitState")]
    fn unknown(&mut self, ir: &Ir, value: Value) -> Self::State;

    /// Computes what an op asks of its `operands`, which start as [`unknown`](Self::unknown). Set
    /// one to `None` to ask nothing.
    ///
    /// It is not called for a terminator, or for a call or region branch that the graph follows.
    #[doc(alias = "visitOperation")]
    fn transfer(
        &mut self,
        ir: &Ir,
        op: Op,
        results: &[Option<Self::State>],
        operands: &mut [Option<Self::State>],
    );

    /// What a terminator, or a followed call or region branch, asks of an operand that it passes to
    /// no input, such as a condition or a loop's bound. The default is [`unknown`](Self::unknown).
    #[doc(alias = "visitBranchOperand", alias = "visitCallOperand")]
    fn control_operand(&mut self, ir: &Ir, at: Use) -> Option<Self::State> {
        Some(self.unknown(ir, at.get(ir)?))
    }

    /// Whether an op matters even while none of its results has a state. If not, then until one has,
    /// the op and the terminators in its regions ask nothing of their own. The default is true.
    fn is_needed(&mut self, _ir: &Ir, _op: Op) -> bool {
        true
    }

    /// Adds what does not follow from the uses. It is called once, before the other methods.
    fn constrain(&mut self, _ir: &Ir, _constraints: &mut Constraints<'_, Self::State>) {}
}

/// What a [`BackwardAnalysis`] demands beside what the uses ask. Values that the graph lacks are
/// ignored.
#[derive(Debug)]
pub struct Constraints<'a, S> {
    graph: &'a DataflowGraph,
    solver: &'a mut BackwardSolver<S>,
}

/// Runs a [`BackwardAnalysis`]. Keep one for many functions, so that its memory is reused.
#[derive(Debug)]
pub struct BackwardSolver<S> {
    states: States<S>,
    dependents: Lists<Dependent>,
    worklist: Worklist,
    /// A number for each op that owns an exit step, to index the next two tables.
    owners: ScratchMap<Op, u32>,
    is_owner_needed: Vec<bool>,
    /// The exit steps to visit again once their owner is needed.
    waiting_exits: Lists<u32>,
    operands: Vec<Option<S>>,
    is_operand_passed: Vec<bool>,
}

/// What has to happen when a value's state changes.
#[derive(Clone, Copy, Debug)]
enum Dependent {
    /// The state is joined into that of the value at this step.
    Value(u32),
    /// The owner with this number, whose result the value is, is needed.
    Owner(u32),
}

/// One run of a solver.
struct Run<'a, A: BackwardAnalysis> {
    ir: &'a Ir,
    graph: &'a DataflowGraph,
    root: Op,
    analysis: &'a mut A,
    solver: &'a mut BackwardSolver<A::State>,
}

impl<S: Lattice> Constraints<'_, S> {
    /// Joins `state` into that of a value.
    pub fn require(&mut self, value: Value, state: &S) {
        if let Some(step) = self.graph.step_of(value) {
            self.solver.join(self.graph, step, state);
        }
    }

    /// Gives two values the same state, as for values that can only be changed together.
    pub fn tie(&mut self, first: Value, second: Value) {
        if let [Some(first), Some(second)] = [first, second].map(|value| self.graph.step_of(value))
        {
            self.solver.dependents.push(first, Dependent::Value(second));
            self.solver.dependents.push(second, Dependent::Value(first));
        }
    }
}

impl<S: Lattice> BackwardSolver<S> {
    /// A solver. It allocates nothing.
    pub fn new() -> Self {
        Self {
            states: States::default(),
            dependents: Lists::default(),
            worklist: Worklist::default(),
            owners: ScratchMap::new(),
            is_owner_needed: Vec::new(),
            waiting_exits: Lists::default(),
            operands: Vec::new(),
            is_operand_passed: Vec::new(),
        }
    }

    /// Finds the state of each value. Uses in code that cannot run count too, unless the graph has
    /// been [pruned](super::ForwardSolver::prune). Linear in the graph, times how often a state can
    /// change.
    ///
    /// # Panics
    /// If the IR has changed since the graph was built.
    #[track_caller]
    pub fn solve<'a>(
        &'a mut self,
        ir: &Ir,
        graph: &'a DataflowGraph,
        analysis: &mut impl BackwardAnalysis<State = S>,
    ) -> ValueStates<'a, S> {
        let (root, num_steps) = (graph.checked_root(ir), graph.steps.len());
        self.states.reset(num_steps);
        self.dependents.reset(num_steps);
        self.worklist.reset(num_steps, Direction::Backward);
        self.owners.clear();
        self.is_owner_needed.clear();
        self.waiting_exits.reset(0);
        for node in graph.nodes.iter().filter(|node| !node.is_dead) {
            (node.steps.start..node.steps.end).for_each(|step| self.worklist.push(step));
        }
        for edge in graph.edges.iter().filter(|edge| !edge.is_dead) {
            for (operand, input) in graph.passed(edge) {
                self.dependents.push(input, Dependent::Value(operand));
            }
        }
        analysis.constrain(ir, &mut Constraints { graph, solver: self });
        Run { ir, graph, root, analysis, solver: self }.finish();
        ValueStates { graph, states: &self.states }
    }

    #[inline]
    fn join(&mut self, graph: &DataflowGraph, step: u32, state: &S) {
        if self.states.join(step, state) {
            graph.revisit(step, &mut self.worklist);
        }
    }

    /// Tells the dependents of a value that its state has changed, if it has one.
    #[inline]
    fn notify(&mut self, graph: &DataflowGraph, step: u32) {
        if self.states.get(step).is_none() {
            return;
        }
        for dependent in self.dependents.iter(step) {
            match dependent {
                Dependent::Value(value) => {
                    if self.states.pass(step, value) {
                        graph.revisit(value, &mut self.worklist);
                    }
                }
                Dependent::Owner(owner) => {
                    if !std::mem::replace(&mut self.is_owner_needed[owner as usize], true) {
                        self.waiting_exits.iter(owner).for_each(|exit| self.worklist.push(exit));
                    }
                }
            }
        }
    }
}

impl<S: Lattice> Default for BackwardSolver<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A: BackwardAnalysis> Run<'_, A> {
    fn finish(&mut self) {
        while let Some(step) = self.solver.worklist.pop() {
            self.solver.notify(self.graph, step);
            match self.graph.steps[step as usize] {
                Step::Input(_) | Step::Unknown(_) => {}
                Step::Result(op) if self.solver.states.get(step).is_some() => {
                    self.graph.revisit(op, &mut self.solver.worklist);
                }
                Step::Result(_) => {}
                Step::Op { op, operands, num_results, .. } => {
                    self.transfer(step, op, operands, num_results);
                }
                Step::Exit { op, operands, node, kind } => {
                    self.visit_exit(step, op, operands, node, kind);
                }
            }
        }
    }

    fn transfer(&mut self, step: u32, op: Op, operands: Span, num_results: u32) {
        let (ir, results) = (self.ir, self.solver.states.run(step, num_results));
        if results.iter().all(Option::is_none) && !self.analysis.is_needed(ir, op) {
            return;
        }
        let mut asked = std::mem::take(&mut self.solver.operands);
        let values = op.view(ir).operands();
        asked.extend(values.map(|value| value.map(|value| self.analysis.unknown(ir, value))));
        self.analysis.transfer(ir, op, results, &mut asked);
        for (state, &operand) in asked.drain(..).zip(self.graph.definitions(operands)) {
            if let Some(state) = state {
                self.solver.join(self.graph, operand, &state);
            }
        }
        self.solver.operands = asked;
    }

    /// Visits the operands of an exit that no edge accounts for.
    fn visit_exit(&mut self, step: u32, op: Op, operands: Span, node: u32, kind: ExitKind) {
        let (ir, graph, node) = (self.ir, self.graph, self.graph.node(node));
        if operands.len() == 0 || !self.is_owner_needed(kind.owner(op, ir), step) {
            return;
        }
        reset(&mut self.solver.is_operand_passed, operands.len(), false);
        for edge in &graph.edges[node.edges.indices()] {
            // The edge back from a callee passes other values than the call's operands.
            if operands.indices().contains(&(edge.operands.start as usize)) {
                let first = (edge.operands.start - operands.start) as usize;
                self.solver.is_operand_passed[first..][..edge.operands.len()].fill(true);
            }
        }
        for (number, &operand) in graph.definitions(operands).iter().enumerate() {
            let at = Use::new(op, number);
            let state = if node.has_unknown_successor {
                at.get(ir).map(|value| self.analysis.unknown(ir, value))
            } else if self.solver.is_operand_passed[number] {
                None
            } else {
                self.analysis.control_operand(ir, at)
            };
            if let Some(state) = state {
                self.solver.join(graph, operand, &state);
            }
        }
    }

    /// Whether `owner` is needed. If it is not, `exit` is visited again once it is.
    fn is_owner_needed(&mut self, owner: Op, exit: u32) -> bool {
        let number = self.solver.owners.get(owner).unwrap_or_else(|| self.add_owner(owner));
        let is_needed = self.solver.is_owner_needed[number as usize];
        if !is_needed {
            self.solver.waiting_exits.push(number, exit);
        }
        is_needed
    }

    fn add_owner(&mut self, owner: Op) -> u32 {
        let number = self.solver.waiting_exits.add_list();
        let mut is_needed = owner == self.root || self.analysis.is_needed(self.ir, owner);
        for result in owner.results(self.ir).filter_map(|result| self.graph.step_of(result)) {
            is_needed |= self.solver.states.get(result).is_some();
            self.solver.dependents.push(result, Dependent::Owner(number));
        }
        self.solver.owners.insert(owner, number);
        self.solver.is_owner_needed.push(is_needed);
        number
    }
}

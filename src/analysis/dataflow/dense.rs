//! Dense analysis, in either direction.
//!
//! States are stored only where control flow splits or joins: at the two ends of each node. Those
//! between the ops of a node are computed again when they are asked for.

use super::graph::{ExitKind, Node, Step};
use super::lists::Lists;
use super::states::States;
use super::worklist::Worklist;
use super::{DataflowGraph, Direction, Lattice};
use crate::ir::{Block, Ir, Op};

/// An analysis with a state at each point between ops.
///
/// This one finds where an assertion has certainly been checked:
///
/// ```
/// use ixir::analysis::dataflow::{DenseAnalysis, DenseSolver, Direction, DataflowGraph, Lattice};
/// use ixir::dialects::cf::Assert;
/// use ixir::prelude::*;
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Checked(bool);
///
/// impl Lattice for Checked {
///     fn join(&mut self, other: &Self) -> bool {
///         let changed = self.0 && !other.0;
///         self.0 &= other.0;
///         changed
///     }
/// }
///
/// struct Assertions;
///
/// impl DenseAnalysis for Assertions {
///     type State = Checked;
///     const DIRECTION: Direction = Direction::Forward;
///
///     fn unknown(&mut self, _: &Ir, _: Block) -> Checked {
///         Checked(false)
///     }
///
///     fn transfer(&mut self, ir: &Ir, op: Op, state: &mut Checked) {
///         state.0 |= op.is::<Assert>(ir);
///     }
/// }
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse(r#"func.func @f(%c: i1) { call @check(%c) : (i1) -> ()  return }
///     func.func private @check(%c: i1) { cf.assert %c, "failed"  return }"#)?;
/// let f = Walk::blocks(module).iter(&ir).next().unwrap();
///
/// let (graph, mut solver) = (DataflowGraph::new(&ir, module), DenseSolver::new());
/// let states = solver.solve(&ir, &graph, &mut Assertions);
/// assert_eq!((states.at_start(f), states.at_end(f)), (Some(&Checked(false)), Some(&Checked(true))));
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "DenseForwardDataFlowAnalysis", alias = "DenseBackwardDataFlowAnalysis")]
pub trait DenseAnalysis {
    /// What is known at one point.
    type State: Lattice;

    /// Whether a state follows from the ops before its point, or from those after it.
    const DIRECTION: Direction;

    /// The state where control comes into `block` from code that the graph does not show, or for a
    /// backward analysis where it leaves for such code. A backward analysis also starts from this
    /// state in a loop that has no exit.
    #[doc(alias = "setToEntryState", alias = "setToExitState")]
    fn unknown(&mut self, ir: &Ir, block: Block) -> Self::State;

    /// Moves a state past an op. For a region branch that the graph follows, that is only the op's
    /// own start. For any other op, it is all that the op may do, with its regions.
    #[doc(alias = "visitOperation")]
    fn transfer(&mut self, ir: &Ir, op: Op, state: &mut Self::State);

    /// Takes the place of `transfer` for a call that the graph follows. It moves a state between the
    /// point before the call and the start of the callee. The default changes nothing.
    #[doc(alias = "visitCallControlFlowTransfer")]
    fn transfer_call(&mut self, _ir: &Ir, _call: Op, _state: &mut Self::State) {}
}

/// Runs a [`DenseAnalysis`]. Keep one for many functions, so that its memory is reused.
#[derive(Debug)]
pub struct DenseSolver<S> {
    /// For each node, the state that flows into it, and the one that flows out.
    incoming: States<S>,
    outgoing: States<S>,
    /// For each node, those that its state flows to.
    targets: Lists<u32>,
    worklist: Worklist,
}

/// The states that a [`DenseSolver`] has found. A point has none if it is not in the graph, has been
/// pruned, or in a forward analysis is never reached.
#[derive(Debug)]
pub struct DenseStates<'a, S> {
    graph: &'a DataflowGraph,
    solver: &'a DenseSolver<S>,
    direction: Direction,
}

impl<S: Lattice> DenseSolver<S> {
    /// A solver. It allocates nothing.
    pub fn new() -> Self {
        Self {
            incoming: States::default(),
            outgoing: States::default(),
            targets: Lists::default(),
            worklist: Worklist::default(),
        }
    }

    /// Finds the states. Linear in the graph, times how often a state can change. It copies a state
    /// for each block, followed call and region branch, and not for each op.
    ///
    /// # Panics
    /// If the IR has changed since the graph was built.
    #[track_caller]
    pub fn solve<'a, A: DenseAnalysis<State = S>>(
        &'a mut self,
        ir: &Ir,
        graph: &'a DataflowGraph,
        analysis: &mut A,
    ) -> DenseStates<'a, S> {
        graph.checked_root(ir);
        let (num_nodes, is_forward) = (graph.nodes.len(), A::DIRECTION == Direction::Forward);
        self.incoming.reset(num_nodes);
        self.outgoing.reset(num_nodes);
        self.targets.reset(num_nodes);
        self.worklist.reset(num_nodes, A::DIRECTION);
        for edge in graph.edges.iter().filter(|edge| !edge.is_dead) {
            let (from, to) = if is_forward { (edge.from, edge.to) } else { (edge.to, edge.from) };
            self.targets.push(from, to);
        }
        let live_nodes = (0..num_nodes as u32).filter(|&index| !graph.node(index).is_dead);
        for index in live_nodes.clone() {
            let node = graph.node(index);
            let is_boundary =
                if is_forward { node.has_unknown_predecessor } else { node.has_unknown_successor };
            if is_boundary {
                self.start_at(index, &analysis.unknown(ir, node.block));
            }
        }
        self.propagate(ir, graph, analysis);
        if !is_forward {
            // No exit can be reached from the nodes that are left, but they do run.
            for index in live_nodes.rev() {
                if self.incoming.get(index).is_none() {
                    self.start_at(index, &analysis.unknown(ir, graph.node(index).block));
                    self.propagate(ir, graph, analysis);
                }
            }
        }
        DenseStates { graph, solver: self, direction: A::DIRECTION }
    }

    fn start_at(&mut self, node: u32, state: &S) {
        self.incoming.join(node, state);
        self.worklist.push(node);
    }

    fn propagate(
        &mut self,
        ir: &Ir,
        graph: &DataflowGraph,
        analysis: &mut impl DenseAnalysis<State = S>,
    ) {
        while let Some(node) = self.worklist.pop() {
            let outgoing = self.outgoing.entry(node);
            outgoing.clone_from(self.incoming.entry(node));
            let state = outgoing.as_mut().expect("a queued node has a state");
            transfer_node(ir, graph, graph.node(node), analysis, state, |_, _| {});
            for target in self.targets.iter(node) {
                if self.incoming.join(target, state) {
                    self.worklist.push(target);
                }
            }
        }
    }
}

impl<S: Lattice> Default for DenseSolver<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, S: Lattice> DenseStates<'a, S> {
    /// The state before the first op of a block.
    pub fn at_start(&self, block: Block) -> Option<&'a S> {
        let (first, _) = self.graph.nodes_of(block)?;
        match self.direction {
            Direction::Forward => self.solver.incoming.get(first),
            Direction::Backward => self.solver.outgoing.get(first),
        }
    }

    /// The state after the last op of a block.
    pub fn at_end(&self, block: Block) -> Option<&'a S> {
        let (_, last) = self.graph.nodes_of(block)?;
        match self.direction {
            Direction::Forward => self.solver.outgoing.get(last),
            Direction::Backward => self.solver.incoming.get(last),
        }
    }

    /// Visits each op with the state that flows into it: the one before it in a forward analysis, and
    /// the one after it in a backward one. It runs `analysis` once more over all ops that have a state.
    ///
    /// # Panics
    /// If the IR has changed since the graph was built.
    #[track_caller]
    pub fn for_each_op(
        &self,
        ir: &Ir,
        analysis: &mut impl DenseAnalysis<State = S>,
        mut visit: impl FnMut(Op, &S),
    ) {
        self.graph.checked_root(ir);
        for (node, index) in self.graph.nodes.iter().zip(0..) {
            if let Some(state) = self.solver.incoming.get(index) {
                transfer_node(ir, self.graph, node, analysis, &mut state.clone(), &mut visit);
            }
        }
    }
}

/// Moves a state past the ops of a node, and shows it to `visit` before each.
fn transfer_node<A: DenseAnalysis>(
    ir: &Ir,
    graph: &DataflowGraph,
    node: &Node,
    analysis: &mut A,
    state: &mut A::State,
    mut visit: impl FnMut(Op, &A::State),
) {
    let transfer = |step: &Step| {
        let (Step::Op { op, .. } | Step::Exit { op, .. }) = *step else { return };
        visit(op, state);
        match step {
            Step::Exit { kind: ExitKind::Call, .. } => analysis.transfer_call(ir, op, state),
            _ => analysis.transfer(ir, op, state),
        }
    };
    let steps = graph.steps[node.steps.indices()].iter();
    match A::DIRECTION {
        Direction::Forward => steps.for_each(transfer),
        Direction::Backward => steps.rev().for_each(transfer),
    }
}

//! The flow of control and values in an op, flattened into one graph.
//!
//! A *node* is a run of ops that ends with a block, or at a call or region branch that the graph
//! follows. Its *inputs* are the block's arguments, or the results of the op before it. A callable
//! also has a node without ops, whose inputs are what it returns, so that r returns and c calls need
//! r + c edges. Each *edge* passes some operands to some inputs. So branches, structured control flow
//! and calls all look alike to the solvers.
//!
//! Inputs, ops and results are *steps*, numbered in the order of the nodes. A value's state is
//! stored under the number of the step that defines it. Blocks are in reverse post-order, and the
//! regions of a region branch come between the nodes before and after it.

mod callers;
mod edges;
mod nodes;

use std::ops::Range;

pub use callers::Callers;

use super::worklist::Worklist;
use crate::ir::{Block, Ir, Op, Revision, ScratchMap, Value};

/// How control and values move inside one op, the *root*. Any number of analyses can run on it, until
/// the IR is edited. For the control flow of one function alone, as a graph that you can read, use a
/// [`FlowGraph`](crate::analysis::FlowGraph).
///
/// | It follows | If | Otherwise |
/// |---|---|---|
/// | Successors | Always | |
/// | Operands passed to them | The op has [`Branch`](crate::definition::Branch) | The blocks' arguments are unknown |
/// | An op's regions | It has [`RegionBranch`](crate::definition::RegionBranch), and knows their terminators | They may run at any time, with unknown arguments |
/// | A [call](crate::definition::CallLike) | The root is a symbol table, and the call names a [`Callable`](crate::definition::Callable) in it that has a body and ends in no unknown op | The call is an ordinary op |
///
/// A callable has [unknown callers](Callers::are_complete) too, unless it is hidden from the outside
/// and only followed calls name it. All calls of one callable share its states.
///
/// The ops after a call or region branch count as running whenever that op does, even if it never
/// ends. A value that is defined outside the root, or used before its definition in a graph region,
/// is unknown. Users outside the root, such as detached ops, do not count.
#[derive(Debug, Default)]
pub struct DataflowGraph {
    /// The root, and the IR's revision when the graph was built.
    source: Option<(Op, Revision)>,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub(super) steps: Vec<Step>,
    /// For the operands of all ops, the steps that define them.
    operands: Vec<u32>,
    /// The values that are used where no definition comes before, with their steps.
    pub(super) unordered: Vec<(Value, u32)>,
    values: ScratchMap<Value, u32>,
    /// The first and the last node of each block.
    blocks: ScratchMap<Block, (u32, u32)>,
    /// The node after each followed call or region branch, and the one that each followed callable
    /// returns to.
    node_after: ScratchMap<Op, u32>,
    buffers: nodes::Buffers,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// For the node that a callable returns to, this is its entry block.
    pub(super) block: Block,
    /// Its inputs come first.
    pub(super) steps: Span,
    num_inputs: u32,
    /// The numbers of the inputs that every edge to it passes.
    passed_inputs: Span,
    /// The edges that its last op takes. Those of a branch are in the order of its successors. A call
    /// has the edge into the callee, and the one back from it.
    pub(super) edges: Span,
    pub(super) has_unknown_predecessor: bool,
    pub(super) has_unknown_successor: bool,
    /// Whether it has been pruned.
    pub(super) is_dead: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    /// What it passes, in `DataflowGraph::operands`.
    pub(super) operands: Span,
    /// The step of the input that gets the first operand.
    first_input: u32,
    /// Whether it has been pruned.
    pub(super) is_dead: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// A value that only edges give a state. One that a callable returns has no handle.
    Input(Option<Value>),
    /// A value that may come from somewhere that the graph does not show.
    Unknown(Value),
    /// An ordinary op. It stands for its first result too, and the others follow it.
    Op { op: Op, operands: Span, num_results: u32, has_regions: bool },
    /// A further result of the op at this step.
    Result(u32),
    /// An op that ends a node by passing control on.
    Exit { op: Op, operands: Span, node: u32, kind: ExitKind },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExitKind {
    /// A terminator with successors.
    Branch,
    /// A followed region branch.
    EnterRegions,
    /// A terminator without successors in a followed region branch.
    LeaveRegion,
    /// A followed call.
    Call,
    /// A return from a followed callable.
    Return,
    /// Any other terminator.
    Unknown,
}

/// A range of indices that is `Copy`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

/// An op with more operands and results than this is visited again only when nothing else is left.
const WIDE: usize = 32;

impl DataflowGraph {
    /// The graph of all that is nested in `root`, which must be valid. Linear in `root`.
    #[track_caller]
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut graph = Self::default();
        graph.rebuild(ir, root, |_| true);
        graph
    }

    /// Makes this the graph of `root`, in the memory that it has. A pass can start from the
    /// [`default`](Self::default), which is empty, and call this for each function.
    ///
    /// `follow` is asked about each callable that the graph could follow calls into, in program
    /// order. If it refuses, those calls are ordinary ops. With `|_| false`, each function is
    /// analysed by itself.
    #[track_caller]
    pub fn rebuild(&mut self, ir: &Ir, root: Op, mut follow: impl FnMut(&Callers) -> bool) {
        let mut callables = callers::find(ir, root);
        callables.retain(|callers| follow(callers));
        self.build(ir, root, &callables);
    }

    /// Whether a block may run. That is true of every block in the root until the graph is
    /// [pruned](super::ForwardSolver::prune). For a function or a region, ask about its entry block.
    #[doc(alias = "Executable", alias = "DeadCodeAnalysis")]
    pub fn can_run(&self, block: Block) -> bool {
        self.nodes_of(block).is_some_and(|(first, _)| !self.node(first).is_dead)
    }

    /// Whether the terminator of `block` may go to its successor with this number, as
    /// [`can_run`](Self::can_run) tells for blocks.
    pub fn can_take(&self, block: Block, successor: usize) -> bool {
        let Some((_, last)) = self.nodes_of(block) else { return false };
        let node = self.node(last);
        let last_step = self.steps[node.steps.indices()].last();
        matches!(last_step, Some(Step::Exit { kind: ExitKind::Branch, .. }))
            && self.edges[node.edges.indices()].get(successor).is_some_and(|edge| !edge.is_dead)
    }

    fn build(&mut self, ir: &Ir, root: Op, callables: &[Callers]) {
        self.source = None;
        let calls = callers::Calls::new(callables);
        self.add_nodes(ir, root, &calls);
        self.add_edges(ir, &calls);
        self.source = Some((root, ir.revision()));
    }

    /// The root, for a solver that is about to read the graph.
    #[track_caller]
    pub(super) fn checked_root(&self, ir: &Ir) -> Op {
        let (root, revision) = self.source.expect("the dataflow graph has not been built");
        assert!(revision == ir.revision(), "the IR has changed since the dataflow graph was built");
        root
    }

    #[inline]
    pub(super) fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    #[inline]
    pub(super) fn step_of(&self, value: Value) -> Option<u32> {
        self.values.get(value)
    }

    #[inline]
    pub(super) fn nodes_of(&self, block: Block) -> Option<(u32, u32)> {
        self.blocks.get(block)
    }

    /// The steps that define some operands.
    #[inline]
    pub(super) fn definitions(&self, operands: Span) -> &[u32] {
        &self.operands[operands.indices()]
    }

    /// For each value that an edge passes, its step and that of the input which gets it.
    #[inline]
    pub(super) fn passed(&self, edge: &Edge) -> impl Iterator<Item = (u32, u32)> {
        self.definitions(edge.operands).iter().copied().zip(edge.first_input..)
    }

    /// Queues a step that may have been visited before.
    #[inline]
    pub(super) fn revisit(&self, step: u32, worklist: &mut Worklist) {
        let width = match self.steps[step as usize] {
            Step::Op { operands, num_results, .. } => operands.len() + num_results as usize,
            Step::Exit { operands, node, .. } => operands.len() + self.node(node).edges.len(),
            Step::Input(_) | Step::Unknown(_) | Step::Result(_) => 0,
        };
        if width > WIDE { worklist.postpone(step) } else { worklist.push(step) }
    }
}

impl Span {
    fn new(indices: Range<usize>) -> Self {
        let narrow = |index| u32::try_from(index).expect("the dataflow graph is too large");
        Self { start: narrow(indices.start), end: narrow(indices.end) }
    }

    #[inline]
    pub(super) fn indices(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.indices().len()
    }
}

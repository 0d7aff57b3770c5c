//! Which values are live where.
//!
//! This is the usual backward dataflow problem, on the [`FlowGraph`]. Neighbouring nodes have nearly
//! the same live values, so the [sets](sets) share what is equal, and an operation on two of them
//! costs only what differs. The values of each node have consecutive numbers, which makes removing
//! them one operation.
//!
//! Iterating to a fixed point would be quadratic in the depth of loops. So it takes the two passes of
//! Brandner et al., "Computing Liveness Sets for SSA-Form Programs": one in post-order, and one that
//! makes what is live into a loop's header live in the whole loop. A worklist then completes the
//! cycles that are irreducible or unreachable.

mod sets;

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use self::sets::{Set, Sets};
use super::loops::{Membership, find_members};
use super::{FlowGraph, FlowNode, GraphDominators};
use crate::ir::{Block, Ir, Op, SparseMap, Value};

/// Which values may still be used at each point of a function. A value is *live* at a point if some
/// path leads from there to a use without passing its definition.
///
/// Paths go through nested regions as in a [`FlowGraph`]. So a value is live before an op if one of
/// its regions uses it, and live in the regions if it is used after the op. Unlike in MLIR, a value
/// from outside that a loop's region uses is live in the whole loop. The regions of an op without
/// [`RegionBranch`](crate::definition::RegionBranch) may run in any order, and repeatedly. The ops
/// of a graph region count as running in their written order.
///
/// It describes the op as it was when the analysis was made, without the insides of nested ops that
/// are isolated from above. The methods panic on a block or op that it does not cover.
///
/// Time and memory follow the number of ops and of places where a value becomes live or dead, times a
/// logarithm. They do not grow with blocks times values. Irreducible cycles take further passes.
///
/// ```
/// use ixir::analysis::Liveness;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f(%x: i8, %y: i8) -> i8 {
///     %sum = arith.addi %x, %y : i8
///     cf.br ^next
///     ^next: return %x : i8
/// }")?;
/// let [add, branch, _, function, _] = module.walk(&ir).collect::<Vec<_>>()[..] else { panic!() };
/// let (x, y) = (add.operand(&ir, 0), add.operand(&ir, 1));
///
/// let liveness = Liveness::new(&ir, function);
/// assert!(liveness.live_in(branch.successor(&ir, 0)).eq([x]));
/// assert!(liveness.is_dead_after(&ir, y, add) && !liveness.is_dead_after(&ir, x, add));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "LivenessBlockInfo")]
pub struct Liveness {
    graph: FlowGraph,
    /// The values that each node defines, node by node, and then those from outside the op.
    values: Vec<Value>,
    numbers: SparseMap<Value, usize>,
    /// For each node, sorted: the number of each value that it uses, with its last user there.
    last_users: Vec<(usize, Op)>,
    nodes: Vec<Node>,
    sets: Sets,
}

#[derive(Clone)]
struct Node {
    /// The numbers of the values that it defines. The start of a block has those of the whole block,
    /// since in a graph region they may be used before their definitions.
    defined: Range<usize>,
    /// Its part of `last_users`.
    used: Range<usize>,
    live_in: Set,
    live_out: Set,
}

impl Liveness {
    /// The liveness in the regions of `op`, which must be valid. Nothing is live when they end.
    #[track_caller]
    pub fn new(ir: &Ir, op: Op) -> Self {
        let mut graph = FlowGraph::new();
        graph.build(ir, op);
        let empty = Node { defined: 0..0, used: 0..0, live_in: Set::EMPTY, live_out: Set::EMPTY };
        let mut liveness = Self {
            values: Vec::new(),
            numbers: SparseMap::default(),
            last_users: Vec::new(),
            nodes: vec![empty; graph.num_nodes()],
            sets: Sets::new(0),
            graph,
        };
        liveness.number_definitions(ir);
        liveness.find_last_users(ir);
        liveness.solve();
        liveness
    }

    /// The values that are live as control enters `block`, which its own arguments are not. Each
    /// takes at most logarithmic time.
    #[doc(alias = "getLiveIn")]
    #[track_caller]
    pub fn live_in(&self, block: Block) -> impl Iterator<Item = Value> {
        self.values_in(self.nodes[self.nodes_of(block).start].live_in)
    }

    /// The values that are live after the last op of `block`. Being passed by that op does not make
    /// a value one of them.
    #[doc(alias = "getLiveOut")]
    #[track_caller]
    pub fn live_out(&self, block: Block) -> impl Iterator<Item = Value> {
        self.values_in(self.nodes[self.nodes_of(block).end - 1].live_out)
    }

    /// Whether [`live_in`](Self::live_in) has `value`.
    #[track_caller]
    pub fn is_live_in(&self, value: Value, block: Block) -> bool {
        self.contains(self.nodes[self.nodes_of(block).start].live_in, value)
    }

    /// Whether [`live_out`](Self::live_out) has `value`.
    #[track_caller]
    pub fn is_live_out(&self, value: Value, block: Block) -> bool {
        self.contains(self.nodes[self.nodes_of(block).end - 1].live_out, value)
    }

    /// Whether `value` is not live once `op` has finished, with its regions. In a graph region, any
    /// later use makes it live, even if its definition comes in between.
    #[doc(alias = "isDeadAfter")]
    #[track_caller]
    pub fn is_dead_after(&self, ir: &Ir, value: Value, op: Op) -> bool {
        let own = self.graph.node_of(ir, op).expect("the liveness does not cover this op");
        let node = &self.nodes[own + usize::from(self.ends(op, own))];
        let is_later = |other: Op| {
            other.parent_block(ir) == op.parent_block(ir) && op.is_before_in_block(ir, other)
        };
        let Some(number) = self.numbers.get(&value) else { return true };
        let users = &self.last_users[node.used.clone()];
        let found = users.binary_search_by_key(number, |&(number, _)| number);
        let is_used_later = found.is_ok_and(|position| is_later(users[position].1));
        let is_needed = is_used_later || self.sets.contains(node.live_out, *number);
        let is_ordered = op.parent_region(ir).is_some_and(|region| region.is_ordered(ir));
        !is_needed || (is_ordered && value.defining_op(ir).is_some_and(is_later))
    }

    #[track_caller]
    fn nodes_of(&self, block: Block) -> Range<usize> {
        self.graph.nodes_of(block).expect("the liveness does not cover this block")
    }

    fn values_in(&self, set: Set) -> impl Iterator<Item = Value> {
        self.sets.iter(set).map(|number| self.values[number])
    }

    fn contains(&self, set: Set, value: Value) -> bool {
        self.numbers.get(&value).is_some_and(|&number| self.sets.contains(set, number))
    }

    /// Whether `op` is the op with regions that ends `node`.
    fn ends(&self, op: Op, node: usize) -> bool {
        node + 1 < self.nodes.len() && self.graph.node(node + 1) == FlowNode::After(op)
    }

    fn number_definitions(&mut self, ir: &Ir) {
        for first in 0..self.nodes.len() {
            let FlowNode::Start(block) = self.graph.node(first) else { continue };
            let mut node = first;
            self.nodes[first].defined.start = self.values.len();
            self.values.extend(block.arguments(ir));
            for op in block.ops(ir) {
                if self.ends(op, node) {
                    node += 1;
                    self.nodes[node].defined.start = self.values.len();
                }
                self.values.extend(op.results(ir));
                self.nodes[node].defined.end = self.values.len();
            }
            self.nodes[first].defined.end = self.values.len();
        }
        self.numbers.extend(self.values.iter().copied().zip(0..));
    }

    fn find_last_users(&mut self, ir: &Ir) {
        let mut uses = Vec::new();
        for mut node in 0..self.nodes.len() {
            let FlowNode::Start(block) = self.graph.node(node) else { continue };
            for op in block.ops(ir) {
                for value in op.view(ir).operands().flatten() {
                    let number = *self.numbers.entry(value).or_insert_with(|| {
                        self.values.push(value);
                        self.values.len() - 1
                    });
                    uses.push((number, op));
                }
                if self.ends(op, node) {
                    self.take_uses(node, &mut uses);
                    node += 1;
                }
            }
            self.take_uses(node, &mut uses);
        }
    }

    /// Keeps the last of a node's `uses` of each value.
    fn take_uses(&mut self, node: usize, uses: &mut Vec<(usize, Op)>) {
        uses.reverse();
        uses.sort_by_key(|&(number, _)| number);
        uses.dedup_by_key(|&mut (number, _)| number);
        self.nodes[node].used = self.last_users.len()..self.last_users.len() + uses.len();
        self.last_users.append(uses);
    }

    fn solve(&mut self) {
        let Self { graph, last_users, nodes, sets, .. } = self;
        *sets = Sets::new(self.values.len());
        let ((order, _), mut used) = (graph.post_order(), Vec::new());
        for &node in &order {
            used.clear();
            used.extend(last_users[nodes[node].used.clone()].iter().map(|&(number, _)| number));
            used.retain(|number| !nodes[node].defined.contains(number));
            nodes[node].live_in = sets.of_sorted(&used);
            graph.successors(node).for_each(|next| _ = flow_back(nodes, sets, next, node));
        }

        let mut dominators = GraphDominators::new();
        dominators.compute(graph.num_nodes(), graph.edges());
        let members = find_members(graph.num_nodes(), graph.edges(), &dominators);
        for node in dominators.pre_order() {
            let Membership { header, size, .. } = members[node];
            for header in header.into_iter().chain((size != 0).then_some(node)) {
                flow_back(nodes, sets, header, node);
            }
        }

        let (mut is_queued, mut queue) = (vec![true; order.len()], VecDeque::from(order));
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for previous in graph.predecessors(node) {
                if flow_back(nodes, sets, node, previous)
                    && !std::mem::replace(&mut is_queued[previous], true)
                {
                    queue.push_back(previous);
                }
            }
        }
    }
}

/// Makes what is live into `target` live out of `source`. Returns whether more is then live into it.
fn flow_back(nodes: &mut [Node], sets: &mut Sets, target: usize, source: usize) -> bool {
    let (needed, node) = (nodes[target].live_in, &mut nodes[source]);
    let live_out = sets.union(node.live_out, needed);
    if std::mem::replace(&mut node.live_out, live_out) == live_out {
        return false;
    }
    let passing = sets.without(live_out, node.defined.clone());
    let live_in = sets.union(node.live_in, passing);
    std::mem::replace(&mut node.live_in, live_in) != live_in
}

impl fmt::Debug for Liveness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Liveness").field("values", &self.values.len()).finish_non_exhaustive()
    }
}

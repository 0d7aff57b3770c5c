//! Dominators and dominance frontiers of a graph with numbered nodes.
//!
//! A table of all frontiers can be quadratic, so none is made. The frontier of `x` has the targets
//! of the edges that start in its subtree, unless `x` strictly dominates them. With the edges
//! sorted by the pre-order position of their source, those of a subtree are one range. Each edge
//! gets a key: the position after the source of the previous edge to the same target, or for the
//! first such edge, after the target's immediate dominator. In the range of `x`, the keys that do
//! not exceed the position of `x` then belong to exactly one edge for each node of its frontier,
//! and a tree of minima finds them.

use std::ops::Range;

use super::min_tree::MinTree;
use super::{DominatorTreeBuilder, NONE};
use crate::analysis::adjacency::Adjacency;

/// The dominator tree and the dominance frontiers of any graph whose nodes are numbered, such as a
/// [`FlowGraph`](crate::analysis::FlowGraph). Node 0 is the entry. It takes linear memory, which
/// it reuses for the next graph.
///
/// For blocks, [`DominatorTree`](super::DominatorTree) and
/// [`DominanceFrontiers`](crate::analysis::DominanceFrontiers) are easier to use. All methods panic
/// on a node that the graph does not have.
///
/// ```
/// use ixir::analysis::GraphDominators;
///
/// let mut diamond = GraphDominators::new();
/// diamond.compute(4, [(0, 1), (0, 2), (1, 3), (2, 3)].into_iter());
/// assert_eq!(diamond.immediate_dominator(3), Some(0));
/// assert_eq!(diamond.frontier(1), [3]);
/// ```
#[derive(Debug, Default)]
pub struct GraphDominators {
    builder: DominatorTreeBuilder,
    successors: Adjacency,
    nodes: Vec<Node>,
    pre_order: Vec<u32>,
    /// For each position, and for the end, the number of its first edge.
    first_edges: Vec<u32>,
    /// The target of each edge that puts it in some frontier.
    targets: Vec<u32>,
    keys: MinTree,
    /// The edges that the current search has found, and taken out of `keys`, with their keys.
    found: Vec<(usize, u32)>,
    /// The nodes whose frontiers the search has yet to find. Building the tree borrows the memory.
    pending: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    dominator: u32,
    /// `NONE` if the node is unreachable.
    position: u32,
    size: u32,
    /// The position for the next child, and afterwards the key for the next edge to this node.
    next: u32,
    /// Whether the current search has found the node.
    is_found: bool,
}

impl GraphDominators {
    /// The dominators of a graph without nodes. It allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the graph by one with these edges, each a source and a target. O(edges · log nodes).
    ///
    /// # Panics
    /// If there is no node, or an edge names one that does not exist.
    #[track_caller]
    pub fn compute(
        &mut self,
        num_nodes: usize,
        edges: impl Iterator<Item = (usize, usize)> + Clone,
    ) {
        assert!(num_nodes != 0, "the graph has no entry");
        self.successors.fill(num_nodes, edges);
        self.build_tree(num_nodes);
        self.index_edges();
    }

    /// The nearest other node that dominates this one. The entry and unreachable nodes have none.
    #[track_caller]
    pub fn immediate_dominator(&self, node: usize) -> Option<usize> {
        let dominator = self.nodes[node].dominator;
        (dominator != NONE).then_some(dominator as usize)
    }

    /// Whether `a` is `b` or dominates it. Every node dominates an unreachable one.
    #[track_caller]
    pub fn dominates(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.subtree(a), self.subtree(b));
        b.is_none_or(|b| a.is_some_and(|a| a.contains(&b.start)))
    }

    /// The reachable nodes, in a pre-order of the tree.
    pub fn pre_order(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.pre_order.iter().map(|&node| node as usize)
    }

    /// The positions in [`pre_order`](Self::pre_order) of the nodes that `node` dominates. Its own
    /// is the first. `None` if it is unreachable.
    #[inline]
    #[track_caller]
    pub fn subtree(&self, node: usize) -> Option<Range<usize>> {
        let Node { position, size, .. } = self.nodes[node];
        (position != NONE).then(|| position as usize..(position + size) as usize)
    }

    /// The nodes that `node` does not strictly dominate, although it dominates a reachable
    /// predecessor of each. Logarithmic for each of them.
    #[track_caller]
    pub fn frontier(&self, node: usize) -> Vec<usize> {
        let mut frontier = Vec::new();
        self.find_edges(node, |edge, _| frontier.push(self.targets[edge] as usize));
        frontier
    }

    /// Finds the frontiers of `nodes`, the frontiers of what is in those, and so on. That is where
    /// definitions in `nodes` meet.
    ///
    /// `visit` gets each node once, with its [`subtree`](Self::subtree), and says whether to go on
    /// to that node's frontier. It takes logarithmic time for each given node, and at most for each
    /// edge to a visited one.
    #[doc(alias = "IDFCalculator")]
    #[track_caller]
    pub fn iterated_frontier(
        &mut self,
        nodes: impl IntoIterator<Item = usize>,
        mut visit: impl FnMut(usize, Range<usize>) -> bool,
    ) {
        self.undo_search();
        self.pending.extend(nodes);
        while let Some(node) = self.pending.pop() {
            let mut found = std::mem::take(&mut self.found);
            let known = found.len();
            self.find_edges(node, |edge, key| found.push((edge, key)));
            self.found = found;
            for number in known..self.found.len() {
                // No later node of this search has to find the edge again.
                let (edge, _) = self.found[number];
                self.keys.set(edge, u32::MAX);
                let target = self.targets[edge] as usize;
                let is_new = !std::mem::replace(&mut self.nodes[target].is_found, true);
                if is_new && self.subtree(target).is_some_and(|subtree| visit(target, subtree)) {
                    self.pending.push(target);
                }
            }
        }
        self.undo_search();
    }

    /// Also called before a search, in case the last one ended with a panic.
    fn undo_search(&mut self) {
        self.pending.clear();
        for (edge, key) in self.found.drain(..) {
            self.keys.set(edge, key);
            self.nodes[self.targets[edge] as usize].is_found = false;
        }
    }

    /// Visits one edge to each node in the frontier of `node`, with its key.
    #[track_caller]
    fn find_edges(&self, node: usize, visit: impl FnMut(usize, u32)) {
        if let Some(Range { start, end }) = self.subtree(node) {
            let edges = self.first_edges[start] as usize..self.first_edges[end] as usize;
            self.keys.for_each_at_most(edges, start as u32, visit);
        }
    }

    fn build_tree(&mut self, num_nodes: usize) {
        let Self { builder, successors, nodes, pre_order, pending: order, .. } = self;
        let alone = Node { dominator: NONE, position: NONE, size: 1, next: 1, is_found: false };
        nodes.clear();
        nodes.resize(num_nodes, alone);
        order.clear();
        for (node, dominator) in builder.in_graph(num_nodes, |node| successors.of(node).rev()) {
            nodes[node].dominator = dominator as u32;
            order.push(node);
        }
        for &node in order.iter().rev() {
            let Node { dominator, size, .. } = nodes[node];
            nodes[dominator as usize].size += size;
        }
        nodes[0].position = 0;
        pre_order.clear();
        pre_order.resize(order.len() + 1, 0);
        for node in order.drain(..) {
            let Node { dominator, size, .. } = nodes[node];
            let position = nodes[dominator as usize].next;
            nodes[dominator as usize].next += size;
            (nodes[node].position, nodes[node].next) = (position, position + 1);
            pre_order[position as usize] = node as u32;
        }
    }

    fn index_edges(&mut self) {
        let Self { successors, nodes, pre_order, first_edges, targets, keys, found, .. } = self;
        for &node in &*pre_order {
            let dominator = nodes.get(nodes[node as usize].dominator as usize);
            nodes[node as usize].next = dominator.map_or(0, |dominator| dominator.position + 1);
        }
        first_edges.clear();
        targets.clear();
        found.clear();
        keys.refill(|keys| {
            for (&source, position) in pre_order.iter().zip(0..) {
                first_edges.push(targets.len() as u32);
                for target in successors.of(source as usize) {
                    let key = std::mem::replace(&mut nodes[target].next, position + 1);
                    if key <= position {
                        targets.push(target as u32);
                        keys.push(key);
                    }
                }
            }
        });
        first_edges.push(targets.len() as u32);
    }
}

//! Finding dominators, by the algorithm of Lengauer and Tarjan.

use std::fmt;
use std::sync::OnceLock;

use super::{DominatorTree, NONE, Node};
use crate::ir::{Block, Ir, Region, RowMap, Stamped};

/// The buffers start with room for this many nodes.
const INITIAL_CAPACITY: usize = 16;

/// Builds one [`DominatorTree`] after another in the same memory, for a pass that visits each
/// region once. To ask about the same regions again and again, use
/// [`Dominance`](crate::analysis::Dominance).
pub struct DominatorTreeBuilder {
    tree: DominatorTree,
    /// The algorithm's state for each node of the tree.
    states: Vec<NodeState>,
    /// For each edge, its source and the index of the previous edge with the same target.
    edges: Vec<(u32, u32)>,
    /// The edges that the depth-first search has yet to follow.
    pending: Vec<(u32, Block)>,
    path: Vec<u32>,
}

/// The state of one node. Nodes are processed from the highest number down. Those that are done
/// count as linked to their depth-first parents, and form the forest that `evaluate` searches.
#[derive(Clone, Copy)]
struct NodeState {
    /// The latest edge into the node.
    last_edge: u32,
    ancestor: u32,
    semi: u32,
    /// The node with the least semidominator from here up to, but without, `ancestor`.
    best: u32,
    dominator: u32,
    /// The head of the list of nodes whose semidominator this is. 0, the root, ends a list.
    bucket: u32,
    next_in_bucket: u32,
    /// The position in the tree's pre-order for the node's next child.
    next_position: u32,
}

impl Default for DominatorTreeBuilder {
    fn default() -> Self {
        let numbers = RowMap::new(0, NONE);
        let tree = DominatorTree {
            numbers,
            nodes: Vec::new(),
            path_tops: OnceLock::new(),
            by_position: OnceLock::new(),
        };
        Self { tree, states: Vec::new(), edges: Vec::new(), pending: Vec::new(), path: Vec::new() }
    }
}

impl fmt::Debug for DominatorTreeBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DominatorTreeBuilder").finish_non_exhaustive()
    }
}

impl DominatorTreeBuilder {
    /// A builder that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The dominator tree of a region, in O(edges · log blocks). Unlike [`DominatorTree::new`], it
    /// looks for a branch only in the last op of each block, which is enough for valid IR.
    #[track_caller]
    pub fn build(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.clear();
        self.explore(ir, region, region.entry_block(ir), |block| block.successors(ir).rev());
        self.finish();
        &self.tree
    }

    /// Runs a depth-first search from `start`, which becomes a child of the root, unless it has
    /// been visited. The last of a block's `edges` is followed first.
    pub(super) fn explore<I: Iterator<Item = Block>>(
        &mut self,
        ir: &Ir,
        region: Region,
        start: Option<Block>,
        edges: impl Fn(Block) -> I,
    ) {
        if self.states.is_empty() {
            self.tree.nodes.reserve(INITIAL_CAPACITY);
            self.states.reserve(INITIAL_CAPACITY);
            self.edges.reserve(INITIAL_CAPACITY);
            self.add_node(None, 0);
        }
        self.pending
            .extend(start.filter(|&block| !self.tree.is_reachable(block)).map(|block| (0, block)));
        while let Some((source, block)) = self.pending.pop() {
            let mut node = self.tree.numbers.get(block.index());
            if node == NONE {
                // Invalid IR may have edges that leave the region.
                if block.parent_region(ir) != Some(region) {
                    continue;
                }
                node = self.add_node(Some(block), source);
                self.tree.numbers.set(block.index(), node);
                for target in edges(block) {
                    self.pending.push((node, target));
                }
            }
            self.add_edge(source, node);
        }
    }

    /// Finds the dominators in any graph whose nodes are numbered from its root, 0. Yields each
    /// other reachable node with its immediate dominator, which is yielded before it.
    pub(crate) fn in_graph<I: Iterator<Item = usize>>(
        &mut self,
        num_nodes: usize,
        successors: impl Fn(usize) -> I,
    ) -> impl Iterator<Item = (usize, usize)> {
        self.clear();
        // Each node's number in depth-first order, and the inverse.
        let (mut numbers, mut order) = (vec![NONE; num_nodes], Vec::new());
        let mut pending = vec![(0, 0)];
        while let Some((source, node)) = pending.pop() {
            if numbers[node] == NONE {
                numbers[node] = self.add_node(None, source);
                order.push(node);
                pending.extend(successors(node).map(|target| (numbers[node], target)));
            }
            self.add_edge(source, numbers[node]);
        }
        self.find_dominators();
        let states = self.states.iter().enumerate().skip(1);
        states.map(move |(number, state)| (order[number], order[state.dominator as usize]))
    }

    #[inline]
    fn add_edge(&mut self, source: u32, target: u32) {
        let last_edge = &mut self.states[target as usize].last_edge;
        let before = std::mem::replace(last_edge, self.edges.len() as u32);
        self.edges.push((source, before));
    }

    pub(super) fn into_tree(mut self) -> DominatorTree {
        self.finish();
        self.tree
    }

    fn clear(&mut self) {
        let DominatorTree { numbers, nodes, path_tops, by_position } = &mut self.tree;
        nodes
            .drain(..)
            .filter_map(|node| node.block)
            .for_each(|block| numbers.set(block.index(), NONE));
        path_tops.take();
        by_position.take();
        self.states.clear();
        self.edges.clear();
    }

    #[inline]
    fn add_node(&mut self, block: Option<Block>, parent: u32) -> u32 {
        let node = self.states.len() as u32;
        self.tree.nodes.push(Node { block, parent, position: 0, size: 1 });
        self.states.push(NodeState {
            last_edge: NONE,
            ancestor: parent,
            semi: node,
            best: node,
            dominator: 0,
            bucket: 0,
            next_in_bucket: 0,
            next_position: 1,
        });
        node
    }

    /// Turns the depth-first tree into the tree of dominators.
    fn finish(&mut self) {
        self.find_dominators();
        let (nodes, states) = (&mut self.tree.nodes[..], &mut self.states[..]);
        // A dominator has a smaller number than what it dominates.
        for node in (1..nodes.len()).rev() {
            nodes[node].parent = states[node].dominator;
            nodes[states[node].dominator as usize].size += nodes[node].size;
        }
        for node in 1..nodes.len() {
            let dominator = &mut states[nodes[node].parent as usize];
            nodes[node].position = dominator.next_position;
            dominator.next_position += nodes[node].size;
            states[node].next_position = nodes[node].position + 1;
        }
    }

    fn find_dominators(&mut self) {
        let (states, path) = (&mut self.states[..], &mut self.path);
        for node in (0..states.len() as u32).rev() {
            let NodeState { bucket: mut waiting, last_edge: mut edge, mut semi, .. } =
                states[node as usize];
            while waiting != 0 {
                let best = evaluate(states, path, waiting, node);
                let dominator = if states[best as usize].semi < node { best } else { node };
                states[waiting as usize].dominator = dominator;
                waiting = states[waiting as usize].next_in_bucket;
            }
            while let Some(&(source, before)) = self.edges.get(edge as usize) {
                let best = evaluate(states, path, source, node);
                (semi, edge) = (semi.min(states[best as usize].semi), before);
            }
            if node != 0 {
                states[node as usize].semi = semi;
                states[node as usize].next_in_bucket =
                    std::mem::replace(&mut states[semi as usize].bucket, node);
            }
        }
        for node in 1..states.len() {
            let NodeState { dominator, semi, .. } = states[node];
            if dominator != semi {
                states[node].dominator = states[dominator as usize].dominator;
            }
        }
    }
}

/// The node with the least semidominator among `node` and its ancestors above `floor`.
#[inline(always)]
fn evaluate(states: &mut [NodeState], path: &mut Vec<u32>, node: u32, floor: u32) -> u32 {
    if node > floor && states[node as usize].ancestor > floor {
        compress(states, path, node, floor);
    }
    states[node as usize].best
}

fn compress(states: &mut [NodeState], path: &mut Vec<u32>, node: u32, floor: u32) {
    let mut top = node;
    while states[top as usize].ancestor > floor {
        path.push(top);
        top = states[top as usize].ancestor;
    }
    while let Some(below) = path.pop() {
        let (NodeState { ancestor, best, .. }, own) =
            (states[top as usize], states[below as usize].best);
        if states[best as usize].semi < states[own as usize].semi {
            states[below as usize].best = best;
        }
        states[below as usize].ancestor = ancestor;
        top = below;
    }
}

//! The dominator tree of a region's blocks, by the algorithm of Lengauer and Tarjan.
//!
//! Node 0 is an artificial root. It leads to the entry block, or for post-dominance to the exits.

use std::fmt;
use std::sync::OnceLock;

use crate::ir::{Block, Ir, Region, RowMap, Stamped};

/// Which blocks of one region dominate, or post-dominate, which.
///
/// It describes the region as it was when the tree was made. [`Dominance`](super::Dominance) keeps
/// itself up to date, and answers for ops and values too.
pub struct DominatorTree {
    /// Each reachable block's node. Nodes are numbered in depth-first pre-order of the edges.
    numbers: RowMap<u32>,
    nodes: Vec<Node>,
    /// For each node, the top of its heavy path: the longest chain upward in which each node
    /// dominates over half of what its parent does. A way to the root meets O(log blocks) of them.
    path_tops: OnceLock<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct Node {
    block: Option<Block>,
    /// In the search, the depth-first parent; afterwards, the immediate dominator.
    parent: u32,
    /// The node's place in a pre-order of the tree, and the size of its subtree.
    place: u32,
    size: u32,
}

const NONE: u32 = u32::MAX;

impl DominatorTree {
    /// The dominators: a block dominates those that the entry reaches only through it. It takes
    /// O(edges · log blocks), and a pass over the ops of the blocks that branch nowhere.
    #[track_caller]
    pub fn new(ir: &Ir, region: Region) -> Self {
        let mut search = Search::new(ir);
        search.explore(region.entry_block(ir), |block| local(ir, region, successors(block, ir)));
        search.into_tree()
    }

    /// As [`new`](Self::new), without that pass, for where no op may stand after a branch.
    pub(crate) fn by_last_ops(ir: &Ir, region: Region) -> Self {
        let mut search = Search::new(ir);
        search.explore(region.entry_block(ir), |block| local(ir, region, block.successors(ir)));
        search.into_tree()
    }

    /// The post-dominators: a block post-dominates those that reach an exit only through it. Among
    /// blocks that reach none, the last counts as an exit, until all do. It costs as much as
    /// [`new`](Self::new).
    #[track_caller]
    pub fn post(ir: &Ir, region: Region) -> Self {
        let mut search = Search::new(ir);
        let edges = |block: Block| local(ir, region, block.predecessors(ir));
        for exit in region.blocks(ir).filter(|&block| successors(block, ir).next().is_none()) {
            search.explore(Some(exit), edges);
        }
        region.blocks(ir).rev().for_each(|block| search.explore(Some(block), edges));
        search.into_tree()
    }

    /// Whether the block is in the tree: for dominators, whether the entry reaches it.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.node(block).is_some()
    }

    /// Whether `a` is `b` or dominates it. As in MLIR, every block dominates an unreachable one.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.node(b).is_none_or(|b| self.node(a).is_some_and(|a| a.covers(b)))
    }

    /// The nearest other block that dominates this one.
    #[doc(alias = "getIDom")]
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.nodes[self.node(block)?.parent as usize].block
    }

    /// The nearest block that dominates both. The first call is linear, and the others logarithmic.
    #[doc(alias = "findNearestCommonDominator")]
    pub fn common_dominator(&self, a: Block, b: Block) -> Option<Block> {
        let tops = self.path_tops.get_or_init(|| self.find_path_tops());
        let (mut a, mut b) = (self.number(a)?, self.number(b)?);
        while tops[a] != tops[b] {
            // A dominator has a smaller number than what it dominates, so the path with the later
            // top holds no common dominator.
            let lower = if tops[a] > tops[b] { &mut a } else { &mut b };
            *lower = self.nodes[tops[*lower] as usize].parent as usize;
        }
        self.nodes[a.min(b)].block
    }

    /// The reachable blocks in a pre-order of the tree, each with the number of blocks that it
    /// dominates, which are itself and those right after it. Linear.
    pub fn pre_order(&self) -> Vec<(Block, usize)> {
        let mut order = vec![None; self.nodes.len()];
        for node in &self.nodes {
            order[node.place as usize] = node.block.map(|block| (block, node.size as usize));
        }
        order.into_iter().flatten().collect()
    }

    fn find_path_tops(&self) -> Vec<u32> {
        let mut tops = vec![0];
        for (node, number) in self.nodes.iter().zip(0..).skip(1) {
            let parent = node.parent as usize;
            tops.push(if node.size > self.nodes[parent].size / 2 { tops[parent] } else { number });
        }
        tops
    }

    fn number(&self, block: Block) -> Option<usize> {
        self.is_reachable(block).then(|| self.numbers.get(block.index()) as usize)
    }

    #[inline]
    fn node(&self, block: Block) -> Option<&Node> {
        self.nodes
            .get(self.numbers.get(block.index()) as usize)
            .filter(|node| node.block == Some(block))
    }
}

impl fmt::Debug for DominatorTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DominatorTree")
            .field("pre_order", &self.pre_order())
            .finish_non_exhaustive()
    }
}

impl Node {
    #[inline]
    fn covers(&self, other: &Self) -> bool {
        other.place.wrapping_sub(self.place) < self.size
    }
}

/// A branch counts even while other ops stand after it, as they may between two edits. So adding
/// and erasing those never outdates a tree.
fn successors(block: Block, ir: &Ir) -> impl Iterator<Item = Block> {
    let branch = block.ops(ir).rfind(|op| op.num_successors(ir) != 0);
    branch.into_iter().flat_map(|op| op.successor_uses(ir)).filter_map(|at| at.get(ir))
}

/// Invalid IR may have edges that leave the region.
fn local(
    ir: &Ir,
    region: Region,
    blocks: impl Iterator<Item = Block>,
) -> impl Iterator<Item = Block> {
    blocks.filter(move |block| block.parent_region(ir) == Some(region))
}

/// A depth-first search that numbers the nodes and lists the edges into each.
struct Search {
    tree: DominatorTree,
    /// Each node's latest edge, and each edge's source and the edge before it.
    last_edge: Vec<u32>,
    edges: Vec<(u32, u32)>,
}

impl Search {
    fn new(ir: &Ir) -> Self {
        let nodes = vec![Node { block: None, parent: 0, place: 0, size: 1 }];
        Self {
            tree: DominatorTree {
                numbers: RowMap::new(Block::rows(ir), NONE),
                nodes,
                path_tops: OnceLock::new(),
            },
            last_edge: vec![NONE],
            edges: Vec::new(),
        }
    }

    /// Searches from a block that has not been seen, as a child of the root.
    fn explore<I: Iterator<Item = Block>>(
        &mut self,
        start: Option<Block>,
        edges: impl Fn(Block) -> I,
    ) {
        let Some(start) = start.filter(|&block| !self.tree.is_reachable(block)) else { return };
        let mut stack = Vec::from_iter(self.follow(0, start).map(|node| (node, edges(start))));
        while let Some((source, targets)) = stack.last_mut() {
            match targets.next() {
                Some(target) => {
                    let new = self.follow(*source, target);
                    stack.extend(new.map(|node| (node, edges(target))));
                }
                None => _ = stack.pop(),
            }
        }
    }

    /// Records an edge, and returns its target's number if that is new.
    fn follow(&mut self, source: u32, target: Block) -> Option<u32> {
        let (mut node, count) =
            (self.tree.numbers.get(target.index()), self.tree.nodes.len() as u32);
        if node == NONE {
            node = count;
            self.tree.numbers.set(target.index(), node);
            self.tree.nodes.push(Node { block: Some(target), parent: source, place: 0, size: 1 });
            self.last_edge.push(NONE);
        }
        let before = std::mem::replace(&mut self.last_edge[node as usize], self.edges.len() as u32);
        self.edges.push((source, before));
        (node == count).then_some(node)
    }

    fn into_tree(mut self) -> DominatorTree {
        let dominators = self.immediate_dominators();
        let nodes = &mut self.tree.nodes;
        // A dominator has a smaller number than what it dominates.
        for node in (1..nodes.len()).rev() {
            nodes[node].parent = dominators[node] as u32;
            nodes[dominators[node]].size += nodes[node].size;
        }
        let mut next_place = vec![1; nodes.len()];
        for node in 1..nodes.len() {
            nodes[node].place = next_place[dominators[node]];
            next_place[dominators[node]] += nodes[node].size;
            next_place[node] = nodes[node].place + 1;
        }
        self.tree
    }

    fn immediate_dominators(&self) -> Vec<usize> {
        let count = self.tree.nodes.len();
        let links = self.tree.nodes.iter().zip(0..).map(|(node, n)| Link {
            ancestor: node.parent as usize,
            semi: n,
            best: n,
        });
        let mut forest = Forest { links: links.collect(), path: Vec::new() };
        let mut dominators = vec![0; count];
        // The nodes that wait at their semidominator, chained: each node's first and next.
        let mut buckets = vec![(0, 0); count];
        for node in (0..count).rev() {
            let mut waiting = buckets[node].0;
            while waiting != 0 {
                let best = forest.evaluate(waiting, node);
                dominators[waiting] = if forest.links[best].semi < node { best } else { node };
                waiting = buckets[waiting].1;
            }
            let mut edge = self.last_edge[node];
            while let Some(&(source, before)) = self.edges.get(edge as usize) {
                let best = forest.evaluate(source as usize, node);
                forest.links[node].semi = forest.links[node].semi.min(forest.links[best].semi);
                edge = before;
            }
            if node != 0 {
                buckets[node].1 = std::mem::replace(&mut buckets[forest.links[node].semi].0, node);
            }
        }
        for node in 1..count {
            if dominators[node] != forest.links[node].semi {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

/// The depth-first tree, of which the nodes above a moving number count as linked to their parents.
struct Forest {
    links: Vec<Link>,
    path: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Link {
    ancestor: usize,
    semi: usize,
    /// The node with the least semidominator from here up to, but without, `ancestor`.
    best: usize,
}

impl Forest {
    /// The node with the least semidominator among `node` and its ancestors above `floor`.
    fn evaluate(&mut self, node: usize, floor: usize) -> usize {
        let mut top = node;
        while top > floor && self.links[top].ancestor > floor {
            self.path.push(top);
            top = self.links[top].ancestor;
        }
        while let Some(below) = self.path.pop() {
            let (above, own) = (self.links[top], self.links[below].best);
            let best =
                if self.links[above.best].semi < self.links[own].semi { above.best } else { own };
            self.links[below] = Link { ancestor: above.ancestor, best, ..self.links[below] };
            top = below;
        }
        self.links[node].best
    }
}

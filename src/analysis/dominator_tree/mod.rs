//! The dominator tree of a region's blocks.
//!
//! Node 0 is an artificial root. It leads to the entry block, or for post-dominance to the exits.

mod graph;
mod min_tree;
mod search;

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

pub use self::graph::GraphDominators;
pub use self::search::DominatorTreeBuilder;
use crate::ir::{Block, Ir, Region, RowMap, Stamped};

/// Which blocks of one region dominate, or post-dominate, which.
///
/// It describes the region as it was when the tree was made. [`Dominance`](super::Dominance) keeps
/// itself up to date, and answers for ops and values too. For frontiers, see
/// [`DominanceFrontiers`](super::DominanceFrontiers).
pub struct DominatorTree {
    /// Each reachable block's node. Nodes are numbered in depth-first pre-order of the edges.
    numbers: RowMap<u32>,
    nodes: Vec<Node>,
    /// For each node, the top of its heavy path: the longest chain upward in which each node
    /// dominates over half of what its parent does. The path from a node to the root crosses O(log
    /// blocks) heavy paths.
    path_tops: OnceLock<Vec<u32>>,
    /// The node at each position of the tree's pre-order.
    by_position: OnceLock<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct Node {
    block: Option<Block>,
    /// In the search, the depth-first parent; afterwards, the immediate dominator.
    parent: u32,
    /// The node's position in a pre-order of the tree, and the size of its subtree.
    position: u32,
    size: u32,
}

const NONE: u32 = u32::MAX;

impl DominatorTree {
    /// The dominator tree: a block dominates those that the entry reaches only through it. It takes
    /// O(edges · log blocks), plus a scan of the ops in blocks that have no branch. To make many
    /// trees, use a [`DominatorTreeBuilder`].
    #[track_caller]
    pub fn new(ir: &Ir, region: Region) -> Self {
        let mut builder = DominatorTreeBuilder::default();
        builder.explore(ir, region, region.entry_block(ir), |block| successors(block, ir).rev());
        builder.into_tree()
    }

    /// The post-dominator tree: a block post-dominates those that reach an exit only through it.
    /// While some blocks reach no exit, as in an infinite loop, the last of them is treated as one.
    /// It costs as much as [`new`](Self::new).
    #[track_caller]
    pub fn post(ir: &Ir, region: Region) -> Self {
        let mut builder = DominatorTreeBuilder::default();
        let exits = region.blocks(ir).filter(|&block| successors(block, ir).next().is_none());
        for start in exits.chain(region.blocks(ir).rev()) {
            builder.explore(ir, region, Some(start), |block| block.predecessors(ir));
        }
        builder.into_tree()
    }

    /// Whether the block is in the tree: for dominators, whether the entry reaches it.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.node(block).is_some()
    }

    /// Whether `a` is `b` or dominates it. As in MLIR, every block dominates an unreachable one.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.node(b).is_none_or(|b| self.node(a).is_some_and(|a| a.dominates(b)))
    }

    /// The nearest other block that dominates this one.
    #[doc(alias = "getIDom")]
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.nodes[self.node(block)?.parent as usize].block
    }

    /// The blocks whose immediate dominator this is. The first call is linear.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        let by_position = self.by_position.get_or_init(|| {
            let mut numbers = vec![0; self.nodes.len()];
            self.nodes.iter().zip(0..).for_each(|(node, n)| numbers[node.position as usize] = n);
            numbers
        });
        let mut rest = self.node(block).map_or(0..0, |at| at.position + 1..at.position + at.size);
        std::iter::from_fn(move || {
            let child = &self.nodes[by_position[rest.next()? as usize] as usize];
            rest.start = child.position + child.size;
            child.block
        })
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

    /// The reachable blocks in a pre-order of the tree, each with the size of its subtree. A block
    /// dominates that many entries of the list, starting with its own. Linear.
    pub fn pre_order(&self) -> Vec<(Block, usize)> {
        let mut order = vec![None; self.nodes.len()];
        for node in &self.nodes {
            order[node.position as usize] = node.block.map(|block| (block, node.size as usize));
        }
        order.into_iter().flatten().collect()
    }

    /// The positions in [`pre_order`](Self::pre_order), counted from 1, of the blocks that `block`
    /// dominates. Its own is the first. `None` if it is unreachable.
    #[inline]
    pub(crate) fn dominated_places(&self, block: Block) -> Option<Range<u32>> {
        self.node(block).map(|node| node.position..node.position + node.size)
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
    fn dominates(&self, other: &Self) -> bool {
        other.position.wrapping_sub(self.position) < self.size
    }
}

/// The successors of the last branch in a block, even if other ops follow it, as they may between
/// two edits. So inserting or erasing those other ops never makes a tree stale.
fn successors(block: Block, ir: &Ir) -> impl DoubleEndedIterator<Item = Block> {
    let branch = block.ops(ir).rfind(|op| op.num_successors(ir) != 0);
    branch.into_iter().flat_map(|op| op.successor_uses(ir)).filter_map(|at| at.get(ir))
}

//! The dominance frontiers of blocks.

use super::GraphDominators;
use super::block_graph::BlockGraph;
use crate::ir::{Block, Ir, Op};

/// Where the dominance of each block ends. That is where a value from the block can meet others.
///
/// It covers the regions of an op and all nested ones, except in ops that are isolated from above,
/// as they were when it was made. Its memory is linear, even where the frontiers together are not.
/// A block that is unreachable, or not covered, has an empty frontier and is in none.
///
/// ```
/// use ixir::analysis::DominanceFrontiers;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f(%c: i1) {
///     cf.cond_br %c, ^then, ^join
///     ^then: cf.br ^join
///     ^join: return
/// }")?;
/// let function = module.region(&ir, 0).ops(&ir).next().unwrap();
/// let blocks: Vec<_> = function.region(&ir, 0).blocks(&ir).collect();
/// assert_eq!(DominanceFrontiers::new(&ir, function).of(blocks[1]), [blocks[2]]);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "DominanceFrontier")]
#[derive(Debug)]
pub struct DominanceFrontiers {
    graph: BlockGraph,
    dominators: GraphDominators,
}

impl DominanceFrontiers {
    /// The frontiers in `op`. Linear in its ops, plus O(edges · log blocks).
    #[track_caller]
    pub fn new(ir: &Ir, op: Op) -> Self {
        let (graph, mut dominators) = (BlockGraph::new(ir, op), GraphDominators::new());
        dominators.compute(graph.num_nodes(), graph.edges(ir).iter().copied());
        Self { graph, dominators }
    }

    /// The blocks that `block` does not strictly dominate, although it dominates a reachable
    /// predecessor of each. They are in the region's order, and each takes logarithmic time.
    pub fn of(&self, block: Block) -> Vec<Block> {
        let frontier = self.graph.node(block).map(|node| self.dominators.frontier(node));
        self.sorted_blocks(frontier.unwrap_or_default())
    }

    /// The frontiers of `blocks`, the frontiers of what is in those, and so on: the blocks that need
    /// an argument for a variable that `blocks` assign. They are in their region's order. It takes
    /// logarithmic time for each given block, and at most for each edge to a returned one.
    #[doc(alias = "IDFCalculator")]
    pub fn iterated(&mut self, blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
        let mut found = Vec::new();
        let nodes = blocks.into_iter().filter_map(|block| self.graph.node(block));
        self.dominators.iterated_frontier(nodes, |node, _| {
            found.push(node);
            true
        });
        self.sorted_blocks(found)
    }

    fn sorted_blocks(&self, mut nodes: Vec<usize>) -> Vec<Block> {
        nodes.sort_unstable();
        nodes.into_iter().map(|node| self.graph.block(node)).collect()
    }
}

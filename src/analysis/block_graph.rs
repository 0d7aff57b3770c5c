//! The blocks in an op as one graph with numbered nodes, for analyses of each region by itself.

use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, SparseMap, Walk};

/// The blocks nested in an op, except in ops that are isolated from above. They are the nodes from 1
/// on. Node 0 leads to the entry of each region, and no other edge leaves a region.
#[derive(Debug)]
pub(super) struct BlockGraph {
    blocks: Vec<Block>,
    nodes: SparseMap<Block, u32>,
}

impl BlockGraph {
    #[track_caller]
    pub(super) fn new(ir: &Ir, root: Op) -> Self {
        let (mut blocks, mut ops) = (Vec::new(), Walk::ops(root).pre_order().iter(ir));
        while let Some(op) = ops.next() {
            if op != root && op.has_trait(ir, Trait::IsolatedFromAbove) {
                ops.skip_nested();
            } else {
                blocks.extend(op.regions(ir).flat_map(|region| region.blocks(ir)));
            }
        }
        Self { nodes: blocks.iter().copied().zip(1..).collect(), blocks }
    }

    pub(super) fn num_nodes(&self) -> usize {
        self.blocks.len() + 1
    }

    pub(super) fn node(&self, block: Block) -> Option<usize> {
        self.nodes.get(&block).map(|&node| node as usize)
    }

    pub(super) fn block(&self, node: usize) -> Block {
        self.blocks[node - 1]
    }

    pub(super) fn edges(&self, ir: &Ir) -> Vec<(usize, usize)> {
        let mut edges = Vec::new();
        for (&block, node) in self.blocks.iter().zip(1..) {
            if block.is_entry(ir) {
                edges.push((0, node));
            }
            let targets = successors_in_region(ir, block).filter_map(|target| self.node(target));
            edges.extend(targets.map(|target| (node, target)));
        }
        edges
    }
}

/// The successors of a block, without those of invalid IR that are dropped or in another region.
pub(super) fn successors_in_region(ir: &Ir, block: Block) -> impl Iterator<Item = Block> {
    let uses = block.last_op(ir).into_iter().flat_map(|last| last.successor_uses(ir));
    let targets = uses.filter_map(|at| at.get(ir));
    targets.filter(move |target| target.parent_region(ir) == block.parent_region(ir))
}

//! Reading a region.

use super::handle::Checked;
use super::tables::Node;
use super::{Block, Ir, Op, Region};

impl Region {
    /// The blocks, in their order in the text.
    #[doc(alias = "getBlocks")]
    #[inline]
    #[track_caller]
    pub fn blocks(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Block> + Clone {
        ir.tables.blocks_in(self.check(ir)).map(|block| Block::at(&ir.tables, block))
    }

    /// The ops directly in the region's blocks.
    #[doc(alias = "getOps")]
    #[track_caller]
    pub fn ops(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Op> + Clone {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// Whether the region has no blocks.
    #[inline]
    #[track_caller]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.row(ir).blocks.is_empty()
    }

    /// The first block.
    #[doc(alias = "front")]
    #[inline]
    #[track_caller]
    pub fn entry_block(self, ir: &Ir) -> Option<Block> {
        Block::linked(&ir.tables, self.row(ir).blocks.first)
    }

    /// The last block.
    #[doc(alias = "back")]
    #[inline]
    #[track_caller]
    pub fn last_block(self, ir: &Ir) -> Option<Block> {
        Block::linked(&ir.tables, self.row(ir).blocks.last)
    }

    /// The block, if there is exactly one.
    #[doc(alias = "hasOneBlock")]
    #[inline]
    #[track_caller]
    pub fn single_block(self, ir: &Ir) -> Option<Block> {
        let blocks = self.row(ir).blocks;
        if blocks.first == blocks.last { self.entry_block(ir) } else { None }
    }

    /// The op that owns the region.
    #[doc(alias = "getParentOp")]
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Op {
        Op { index: self.row(ir).op, stamp: self.stamp }
    }

    /// The region that holds the [`parent_op`](Self::parent_op).
    #[doc(alias = "getParentRegion")]
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_op(ir).parent_region(ir)
    }

    /// The region's index among those of its op.
    #[doc(alias = "getRegionNumber")]
    #[inline]
    #[track_caller]
    pub fn number(self, ir: &Ir) -> usize {
        (self.index - ir.tables.extra(self.row(ir).op).regions.start) as usize
    }

    /// Whether `other` is this region or nested in it. Costs the smaller of `other`'s depth and
    /// this region's size.
    #[doc(alias = "isAncestor")]
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        ir.tables.contains(Node::Region(self.check(ir)), Node::Region(other.check(ir)))
    }

    /// The op directly in one of the region's blocks that contains `op`. Linear in the depth of
    /// `op`.
    #[doc(alias = "findAncestorOpInRegion")]
    #[track_caller]
    pub fn find_ancestor(self, ir: &Ir, op: Op) -> Option<Op> {
        self.check(ir);
        op.ancestors(ir).find(|op| op.parent_region(ir) == Some(self))
    }
}

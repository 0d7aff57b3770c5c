//! Insertion points for ops and for blocks.

use super::error::or_panic;
use super::handle::Checked;
use super::tables::{NONE, link};
use super::{Block, EditError, EditErrorKind, Ir, Op, Region, Value, ValueKind};

/// A place among the ops of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InsertPoint {
    /// Just before this op.
    #[doc(alias = "setInsertionPoint")]
    Before(Op),
    /// Just after this op.
    #[doc(alias = "setInsertionPointAfter")]
    After(Op),
    /// Before the block's first op.
    #[doc(alias = "setInsertionPointToStart")]
    Start(Block),
    /// After the block's last op.
    #[doc(alias = "setInsertionPointToEnd")]
    End(Block),
}

/// A place among the blocks of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockPoint {
    /// Just before this block.
    Before(Block),
    /// Just after this block.
    After(Block),
    /// Before the region's first block.
    Start(Region),
    /// After the region's last block.
    End(Region),
}

impl InsertPoint {
    /// The first place where `value` can be used: after its op, or at the start of its block.
    #[doc(alias = "setInsertionPointAfterValue")]
    #[track_caller]
    pub fn after_value(ir: &Ir, value: Value) -> Self {
        match value.kind(ir) {
            ValueKind::Result { op, .. } => Self::After(op),
            ValueKind::Argument { block, .. } => Self::Start(block),
        }
    }

    /// The block that the point is in, or `None` if it is beside a detached op.
    #[doc(alias = "getInsertionBlock")]
    #[inline]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        self.rows(ir).ok().map(|(block, _)| Block::at(&ir.tables, block))
    }

    /// The same position as `Before` the next op, or as the `End` of the block. Ops that are
    /// inserted there one after another end up in that order.
    #[inline]
    #[track_caller]
    pub(crate) fn anchored(self, ir: &Ir) -> Self {
        let (block, next) = or_panic(self.rows(ir));
        Op::linked(&ir.tables, next)
            .map_or_else(|| Self::End(Block::at(&ir.tables, block)), Self::Before)
    }

    /// The rows of the block and of the op that follows the point.
    #[inline(always)]
    #[track_caller]
    pub(super) fn rows(self, ir: &Ir) -> Result<(u32, u32), EditError> {
        let (block, next) = match self {
            Self::Before(op) => (ir.tables.block_of(op.check(ir)), op.index),
            Self::After(op) => (ir.tables.block_of(op.check(ir)), ir.tables.next_op(op.index)),
            Self::Start(block) => (block.index, block.row(ir).ops.first),
            Self::End(block) => return Ok((block.check(ir), NONE)),
        };
        Ok((link(block).ok_or(EditErrorKind::Detached)?, next))
    }
}

impl BlockPoint {
    /// The rows of the region and of the block that follows the point.
    #[track_caller]
    pub(super) fn rows(self, ir: &Ir) -> Result<(u32, u32), EditError> {
        let (region, next) = match self {
            Self::Before(block) => (block.row(ir).region, block.index),
            Self::After(block) => (block.row(ir).region, block.row(ir).next),
            Self::Start(region) => (region.index, region.row(ir).blocks.first),
            Self::End(region) => (region.check(ir), NONE),
        };
        Ok((link(region).ok_or(EditErrorKind::Detached)?, next))
    }
}

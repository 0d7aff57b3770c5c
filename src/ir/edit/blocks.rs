//! Creating, placing, splitting, merging and erasing blocks.

use std::ops::RangeInclusive;

use crate::context::{Location, Type};
use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Ends, NONE, Node, link};
use crate::ir::{Block, BlockPoint, EditError, EditErrorKind, InsertPoint, Ir, Region, Value};

/// Blocks and regions.
impl Ir {
    /// Creates a detached block without arguments.
    pub fn create_block(&mut self) -> Block {
        let block = edit!(self, |tables, j| tables.create_block(j));
        Block::at(&self.tables, block)
    }

    /// Creates a block at `point`, with arguments of the given types that all have `location`.
    ///
    /// # Panics
    /// If `point` is beside a detached block.
    #[track_caller]
    pub fn create_block_at(
        &mut self,
        point: BlockPoint,
        arguments: &[Type],
        location: Location,
    ) -> Block {
        let (region, next) = or_panic(point.rows(self));
        let arguments = self.raw_arguments(arguments.iter().map(|&ty| (ty, location)));
        let block = self.create_block();
        edit!(self, |tables, j| {
            tables.insert_arguments(j, block.index, 0, arguments.into_iter());
            tables.attach_block(j, block.index, region, next);
        });
        block
    }

    /// Inserts a detached block. Costs the smaller of its size and the depth of `point`.
    ///
    /// # Panics
    /// Where [`try_insert_block`](Self::try_insert_block) fails.
    #[track_caller]
    pub fn insert_block(&mut self, block: Block, point: BlockPoint) {
        or_panic(self.try_insert_block(block, point));
    }

    /// Like [`insert_block`](Self::insert_block).
    ///
    /// # Errors
    /// If `block` is in a region already, or `point` is inside it or beside a detached block.
    #[track_caller]
    pub fn try_insert_block(&mut self, block: Block, point: BlockPoint) -> Result<(), EditError> {
        let point = point.rows(self)?;
        if block.row(self).region != NONE {
            return Err(EditErrorKind::Attached.into());
        }
        self.move_block_rows(Ends { first: block.index, last: block.index }, point)
    }

    /// Moves a block, detached or not, at the cost of [`insert_block`](Self::insert_block).
    ///
    /// # Panics
    /// Where [`try_move_block`](Self::try_move_block) fails.
    #[doc(alias = "moveBefore")]
    #[track_caller]
    pub fn move_block(&mut self, block: Block, point: BlockPoint) {
        or_panic(self.try_move_block(block, point));
    }

    /// Like [`move_block`](Self::move_block).
    ///
    /// # Errors
    /// If `point` is inside `block` or beside a detached block.
    #[track_caller]
    pub fn try_move_block(&mut self, block: Block, point: BlockPoint) -> Result<(), EditError> {
        let block = block.check(self);
        self.move_block_rows(Ends { first: block, last: block }, point.rows(self)?)
    }

    /// Moves consecutive blocks of one region. Linear in the blocks moved.
    ///
    /// # Panics
    /// Where [`try_splice_blocks`](Self::try_splice_blocks) fails.
    #[doc(alias = "takeBody")]
    #[track_caller]
    pub fn splice_blocks(&mut self, blocks: RangeInclusive<Block>, point: BlockPoint) {
        or_panic(self.try_splice_blocks(blocks, point));
    }

    /// Like [`splice_blocks`](Self::splice_blocks). A point between two of the blocks changes
    /// nothing.
    ///
    /// # Errors
    /// If `blocks` does not go forward in one region, or `point` is nested in one of them or
    /// beside a detached block.
    #[track_caller]
    pub fn try_splice_blocks(
        &mut self,
        blocks: RangeInclusive<Block>,
        point: BlockPoint,
    ) -> Result<(), EditError> {
        let (first, last) = (blocks.start().check(self), blocks.end().check(self));
        let rows = &self.tables.blocks;
        let mut onward = std::iter::successors(Some(first), |&block| link(rows[block].next));
        if rows[first].region == NONE || !onward.any(|block| block == last) {
            return Err(EditErrorKind::NotARange.into());
        }
        self.move_block_rows(Ends { first, last }, point.rows(self)?)
    }

    /// Takes a block out of its region, if it is in one. It keeps its ops and its uses.
    #[track_caller]
    pub fn detach_block(&mut self, block: Block) {
        let block = block.check(self);
        edit!(self, |tables, j| tables.detach_block(j, block));
    }

    /// Moves the ops from `point` to the end of its block into a new block, and returns that. The
    /// new block follows the old one, or is detached if the old one is. Linear in the smaller part.
    ///
    /// # Panics
    /// If `point` is beside a detached op.
    #[track_caller]
    pub fn split_block(&mut self, point: InsertPoint) -> Block {
        let (block, first) = or_panic(point.rows(self));
        let row = self.tables.blocks[block];
        let new = self.create_block();
        edit!(self, |tables, j| {
            if row.region != NONE {
                tables.attach_block(j, new.index, row.region, row.next);
            }
            if first != NONE {
                tables.move_ops(j, Ends { first, last: row.ops.last }, new.index, NONE);
            }
        });
        new
    }

    /// Moves all ops of `block` to `point`, replaces the uses of its arguments by `arguments`, and
    /// erases it. Linear in those uses, and in the ops of the shorter of the two blocks.
    ///
    /// # Panics
    /// If there is not one value for each argument, or where
    /// [`try_merge_block`](Self::try_merge_block) fails.
    #[doc(alias = "inlineBlockBefore", alias = "mergeBlocks")]
    #[track_caller]
    pub fn merge_block(&mut self, block: Block, point: InsertPoint, arguments: &[Value]) {
        or_panic(self.try_merge_block(block, point, arguments));
    }

    /// Like [`merge_block`](Self::merge_block).
    ///
    /// # Errors
    /// If an op still branches to `block`, `point` is inside it or beside a detached op, or one
    /// of `arguments` is its own argument.
    #[track_caller]
    pub fn try_merge_block(
        &mut self,
        block: Block,
        point: InsertPoint,
        arguments: &[Value],
    ) -> Result<(), EditError> {
        let (target, next) = self.check_merge(block, point, arguments)?;
        let ops = block.row(self).ops;
        for (number, &new) in arguments.iter().enumerate() {
            self.replace_all_uses_with(block.argument(self, number), new);
        }
        edit!(self, |tables, j| tables.move_ops(j, ops, target, next));
        self.try_erase_block(block)
    }

    /// Erases a block with its arguments and ops. Linear in its size.
    ///
    /// # Panics
    /// Where [`try_erase_block`](Self::try_erase_block) fails.
    #[doc(alias = "erase")]
    #[track_caller]
    pub fn erase_block(&mut self, block: Block) {
        or_panic(self.try_erase_block(block));
    }

    /// Like [`erase_block`](Self::erase_block).
    ///
    /// # Errors
    /// If an op outside `block` uses it, or a value or block defined in it.
    #[track_caller]
    pub fn try_erase_block(&mut self, block: Block) -> Result<(), EditError> {
        self.erase_tree(Node::Block(block.check(self)))
    }

    /// Erases all blocks of a region. Linear in its size.
    ///
    /// # Panics
    /// Where [`try_clear_region`](Self::try_clear_region) fails.
    #[track_caller]
    pub fn clear_region(&mut self, region: Region) {
        or_panic(self.try_clear_region(region));
    }

    /// Like [`clear_region`](Self::clear_region).
    ///
    /// # Errors
    /// If an op outside `region` uses a value or block defined in it.
    #[track_caller]
    pub fn try_clear_region(&mut self, region: Region) -> Result<(), EditError> {
        self.erase_tree(Node::Region(region.check(self)))
    }

    /// Checks that a merge would succeed, and returns the rows of the block and the op that follows
    /// `point`.
    #[track_caller]
    pub(crate) fn check_merge(
        &self,
        block: Block,
        point: InsertPoint,
        arguments: &[Value],
    ) -> Result<(u32, u32), EditError> {
        let (row, (target, next)) = (*block.row(self), point.rows(self)?);
        let wanted = row.arguments.len as usize;
        assert!(
            arguments.len() == wanted,
            "the block has {wanted} arguments, not {}",
            arguments.len()
        );
        let mut inside = self.tables.contains(Node::Block(block.index), Node::Block(target));
        for value in arguments {
            inside |= value.defining_op(self).is_none() && value.parent_block(self) == Some(block);
        }
        if inside {
            return Err(EditErrorKind::InsideItself.into());
        }
        if let Some(user) = block.users(self).next() {
            return Err(EditError::still_used(self, user.index));
        }
        Ok((target, next))
    }

    fn erase_tree(&mut self, root: Node) -> Result<(), EditError> {
        edit!(self, |tables, j| tables.erase_tree(j, root))
            .map_err(|user| EditError::still_used(self, user))
    }

    fn move_block_rows(
        &mut self,
        blocks: Ends,
        (region, next): (u32, u32),
    ) -> Result<(), EditError> {
        let (tables, mut rest) = (&self.tables, blocks);
        let last = &tables.blocks[blocks.last];
        let mut stays = last.region == region && last.next == next;
        while let Some(block) = rest.pop_first(|block| tables.blocks[block].next) {
            if tables.contains(Node::Block(block), Node::Region(region)) {
                return Err(EditErrorKind::InsideItself.into());
            }
            stays |= block == next;
        }
        if !stays {
            edit!(self, |tables, j| tables.move_blocks(j, blocks, region, next));
        }
        Ok(())
    }
}

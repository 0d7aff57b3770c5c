//! Inlining, merging, splitting and erasing blocks and regions.

use smallvec::SmallVec;

use super::Rewriter;
use crate::analysis::find_outside_use;
use crate::context::{Location, Type};
use crate::definition::Trait;
use crate::ir::{Block, BlockPoint, InsertPoint, Mapping, Op, Region, Value, Walk};

/// Blocks and regions.
impl Rewriter<'_> {
    /// Moves all ops of `block` to `point`, replaces the uses of its arguments by `arguments`, and
    /// erases it.
    #[doc(alias = "inlineBlockBefore", alias = "mergeBlocks")]
    #[track_caller]
    pub fn merge_block(&mut self, block: Block, point: InsertPoint, arguments: &[Value]) {
        if let Err(error) = self.ir.check_merge(block, point, arguments) {
            panic!("{error}");
        }
        for (number, &new) in arguments.iter().enumerate() {
            self.replace_all_uses_with(block.argument(self, number), new);
        }
        // The block will be erased, so an insertion point in it follows its ops.
        let point = point.anchored(self);
        self.redirect_points(Some(point), |own, _| own == InsertPoint::End(block));
        if let (Some(first), Some(last)) = (block.first_op(self), block.last_op(self)) {
            self.ir.splice_ops(first..=last, point);
            self.notify_moves(first, last, Some(block));
        }
        self.notify(|listener, ir| listener.block_erased(ir, block));
        self.ir.erase_block(block);
    }

    /// [Merges](Self::merge_block) a block, erases its terminator, and returns the terminator's
    /// operands. When a region that runs exactly once is inlined, they replace the results of its
    /// op.
    ///
    /// # Panics
    /// As `merge_block`, and if the block does not end with a terminator, or that has results,
    /// successors or dropped operands.
    #[track_caller]
    pub fn merge_without_terminator(
        &mut self,
        block: Block,
        point: InsertPoint,
        arguments: &[Value],
    ) -> SmallVec<[Value; 4]> {
        let exit = block.last_op(self).filter(|exit| {
            exit.might_have_trait(self, Trait::Terminator)
                && exit.num_results(self) + exit.num_successors(self) == 0
                && !exit.has_dropped_uses(self)
        });
        let exit = exit.expect("the block does not end with a terminator that only passes values");
        self.merge_block(block, point, arguments);
        let passed = exit.operands(self).collect();
        self.erase_op(exit);
        passed
    }

    /// Moves the ops from `point` to the end of its block into a new block, and returns that.
    #[track_caller]
    pub fn split_block(&mut self, point: InsertPoint) -> Block {
        let (from, new) = (point.block(self), self.ir.split_block(point));
        self.notify(|listener, ir| listener.block_inserted(ir, new));
        if let (Some(first), Some(last)) = (new.first_op(self), new.last_op(self)) {
            self.notify_moves(first, last, from);
        }
        new
    }

    /// Moves a block.
    #[track_caller]
    pub fn move_block(&mut self, block: Block, point: BlockPoint) {
        let (before, from) = (self.revision(), block.parent_region(self));
        self.ir.move_block(block, point);
        if self.revision() != before {
            self.notify(|listener, ir| listener.block_moved(ir, block, from));
        }
    }

    /// Moves all blocks of a region to `point`. Linear in the blocks.
    #[doc(alias = "inlineRegionBefore", alias = "takeBody")]
    #[track_caller]
    pub fn inline_region(&mut self, region: Region, point: BlockPoint) {
        let blocks: Vec<Block> = region.blocks(self).collect();
        if let (Some(&first), Some(&last)) = (blocks.first(), blocks.last()) {
            self.ir.splice_blocks(first..=last, point);
            self.notify(|listener, ir| {
                blocks.iter().for_each(|&block| listener.block_moved(ir, block, Some(region)))
            });
        }
    }

    /// Moves the blocks of each region of `from` to the end of the same region of `to`. Linear in
    /// the blocks.
    ///
    /// # Panics
    /// If the ops differ in their numbers of regions, or `to` is inside `from`.
    #[track_caller]
    pub fn move_regions(&mut self, from: Op, to: Op) {
        assert!(
            from.num_regions(self) == to.num_regions(self),
            "the ops differ in their numbers of regions"
        );
        assert!(!from.contains(self, to), "cannot move the regions of an op inside themselves");
        for (old, new) in from.regions(self).zip(to.regions(self)) {
            self.inline_region(old, BlockPoint::End(new));
        }
    }

    /// Copies the blocks of a region to `point`, through `mapping`, and records them in it.
    #[doc(alias = "cloneRegionBefore")]
    #[track_caller]
    pub fn clone_region(&mut self, region: Region, point: BlockPoint, mapping: &mut Mapping) {
        let originals: Vec<Block> = region.blocks(self).collect();
        self.ir.clone_region(region, point, mapping);
        originals.iter().for_each(|block| self.notify_creation(mapping.blocks[block].into()));
    }

    /// Erases a block with its arguments and ops.
    #[track_caller]
    pub fn erase_block(&mut self, block: Block) {
        if self.should_notify_erasure(block.into()) {
            self.notify_block_erasure(block);
        }
        self.ir.erase_block(block);
    }

    /// Erases all blocks of a region.
    #[track_caller]
    pub fn clear_region(&mut self, region: Region) {
        if region.is_empty(self) {
            return;
        }
        if self.should_notify_erasure(region.into()) {
            self.notify_erasure(region.into());
            self.notify(|listener, ir| {
                region.blocks(ir).for_each(|block| listener.block_erased(ir, block))
            });
        }
        self.ir.clear_region(region);
    }

    /// Appends an argument to a block.
    #[track_caller]
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let argument = self.ir.add_argument(block, ty, location);
        self.notify(|listener, ir| listener.block_modified(ir, block));
        argument
    }

    /// Erases the arguments whose numbers `remove` accepts.
    #[track_caller]
    pub fn remove_arguments_if(&mut self, block: Block, remove: impl FnMut(usize) -> bool) {
        let flags: Vec<bool> = (0..block.num_arguments(self)).map(remove).collect();
        self.remove_flagged_arguments(block, &flags);
    }

    /// Erases the arguments whose flags are set.
    #[track_caller]
    pub(in crate::rewrite) fn remove_flagged_arguments(&mut self, block: Block, flags: &[bool]) {
        if flags.contains(&true) {
            self.ir.remove_arguments_if(block, |number| flags[number]);
            self.notify(|listener, ir| listener.block_modified(ir, block));
        }
    }

    /// Erases blocks that may use each other. Returns false and does nothing if an op outside them
    /// uses one of them, or a value in them.
    pub(in crate::rewrite) fn erase_blocks(&mut self, blocks: &[Block]) -> bool {
        let nested = blocks.iter().flat_map(|&block| Walk::blocks(block).iter(self));
        if find_outside_use(self, nested, |_, _, _| true).is_some() {
            return false;
        }
        blocks.iter().for_each(|&block| self.notify_block_erasure(block));
        let ir = &mut *self.ir;
        for &block in blocks {
            ir.drop_all_uses(block);
            let values: Vec<Value> =
                block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir))).collect();
            values.into_iter().for_each(|value| ir.drop_all_uses(value));
            ir.erase_block(block);
        }
        true
    }

    fn notify_block_erasure(&mut self, block: Block) {
        self.notify_erasure(block.into());
        self.notify(|listener, ir| listener.block_erased(ir, block));
    }
}

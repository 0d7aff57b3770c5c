//! The doubly linked lists of ops in a block and of blocks in a region.

use super::order::order_between;
use super::{Ends, Journal, NONE, Next, Node, Place, Tables};

impl Tables {
    /// Puts a new or detached op in `block`, before `next` or else at the end.
    #[inline(always)]
    pub(in crate::ir) fn attach_op(&mut self, j: impl Journal, op: u32, block: u32, next: u32) {
        self.count_move(op);
        let (list, prev, high, link) = if next == NONE {
            let prev = std::mem::replace(&mut self.blocks.edit(j, block).ops.last, op);
            (self.block_lists[block], prev, None, Next::End(block))
        } else {
            let place = self.op_places.edit(j, next);
            (place.list, std::mem::replace(&mut place.prev, op), Some(place.order), Next::Op(next))
        };
        *self.op_next.edit(j, op) = link.pack();
        let low = if prev == NONE {
            self.blocks.edit(j, block).ops.first = op;
            None
        } else {
            *self.op_next.edit(j, prev) = Next::Op(op).pack();
            Some(self.op_places[prev].order)
        };
        let order = order_between(low, high);
        *self.op_places.edit(j, op) = Place { list, prev, order: order.unwrap_or(0) };
        if order.is_none() {
            self.renumber_around(j, op, low.unwrap_or(0).into());
        }
    }

    #[inline(always)]
    pub(in crate::ir) fn mark_detached(&mut self, j: impl Journal, op: u32) {
        *self.op_next.edit(j, op) = Next::DETACHED.pack();
        *self.op_places.edit(j, op) = Place::DETACHED;
    }

    /// Takes an op out of its block, if it is in one.
    #[inline(always)]
    pub(in crate::ir) fn detach_op(&mut self, j: impl Journal, op: u32) {
        let block = self.block_of(op);
        if block != NONE {
            let (prev, next) = self.unlink_op(j, op, block);
            self.frames.remove_child(j, Node::Block(block), op, prev, next);
        }
    }

    /// Takes an op out of `block` without updating the walks in progress, and returns its old
    /// neighbours.
    #[inline(always)]
    pub(super) fn unlink_op(&mut self, j: impl Journal, op: u32, block: u32) -> (u32, u32) {
        self.count_move(op);
        let prev = std::mem::replace(self.op_places.edit(j, op), Place::DETACHED).prev;
        let next = self.next_op(op);
        let link = std::mem::replace(self.op_next.edit(j, op), Next::DETACHED.pack());
        match prev {
            NONE => self.blocks.edit(j, block).ops.first = next,
            _ => *self.op_next.edit(j, prev) = link,
        }
        match next {
            NONE => self.blocks.edit(j, block).ops.last = prev,
            _ => self.op_places.edit(j, next).prev = prev,
        }
        (prev, next)
    }

    /// Puts a detached block in `region`, before `next` or else at the end.
    pub(in crate::ir) fn attach_block(
        &mut self,
        j: impl Journal,
        block: u32,
        region: u32,
        next: u32,
    ) {
        // The region's row is always written, so that the undo log shows that the region has
        // changed.
        let ends = &mut self.regions.edit(j, region).blocks;
        let prev = match next {
            NONE => std::mem::replace(&mut ends.last, block),
            _ => std::mem::replace(&mut self.blocks.edit(j, next).prev, block),
        };
        match prev {
            NONE => self.regions.edit(j, region).blocks.first = block,
            _ => self.blocks.edit(j, prev).next = block,
        }
        self.control_edits += 1;
        let row = self.blocks.edit(j, block);
        (row.region, row.prev, row.next) = (region, prev, next);
    }

    /// Takes a block out of its region, if it is in one.
    pub(in crate::ir) fn detach_block(&mut self, j: impl Journal, block: u32) {
        self.control_edits += 1;
        let row = self.blocks.edit(j, block);
        let (region, prev, next) = (row.region, row.prev, row.next);
        if region == NONE {
            return;
        }
        (row.region, row.prev, row.next) = (NONE, NONE, NONE);
        match prev {
            NONE => self.regions.edit(j, region).blocks.first = next,
            _ => self.blocks.edit(j, prev).next = next,
        }
        match next {
            NONE => self.regions.edit(j, region).blocks.last = prev,
            _ => self.blocks.edit(j, next).prev = prev,
        }
        self.frames.remove_child(j, Node::Region(region), block, prev, next);
    }

    /// Moves sibling blocks to before `next` in `region`. `next` is not among them.
    pub(in crate::ir) fn move_blocks(
        &mut self,
        j: impl Journal,
        mut blocks: Ends,
        region: u32,
        next: u32,
    ) {
        while let Some(block) = blocks.pop_first(|block| self.blocks[block].next) {
            self.detach_block(j, block);
            self.attach_block(j, block, region, next);
        }
    }

    /// Moving an op that may have regions or successors counts as an edit to control flow.
    #[inline(always)]
    fn count_move(&mut self, op: u32) {
        self.control_edits += u64::from(self.ops[op].shape().has_extra());
    }

    #[inline]
    pub(in crate::ir) fn ops_in(&self, ops: Ends) -> impl DoubleEndedIterator<Item = u32> + Clone {
        Siblings { ends: ops, next: |op| self.next_op(op), prev: |op| self.op_places[op].prev }
    }

    #[inline]
    pub(in crate::ir) fn blocks_in(
        &self,
        region: u32,
    ) -> impl DoubleEndedIterator<Item = u32> + Clone {
        Siblings {
            ends: self.regions[region].blocks,
            next: |block| self.blocks[block].next,
            prev: |block| self.blocks[block].prev,
        }
    }
}

#[derive(Clone)]
struct Siblings<N, P> {
    ends: Ends,
    next: N,
    prev: P,
}

impl<N: Fn(u32) -> u32, P> Iterator for Siblings<N, P> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.ends.pop_first(&self.next)
    }
}

impl<N: Fn(u32) -> u32, P: Fn(u32) -> u32> DoubleEndedIterator for Siblings<N, P> {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        self.ends.pop_last(&self.prev)
    }
}

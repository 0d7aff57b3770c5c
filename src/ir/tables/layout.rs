//! The doubly linked lists of ops in a block and of blocks in a region.

use super::{Control, Ends, Journal, NONE, Next, Node, Tables};

impl Tables {
    /// Puts a detached op in `block`, before `next` or else at the end.
    #[inline(always)]
    pub(in crate::ir) fn attach_op(&mut self, j: impl Journal, op: u32, block: u32, next: u32) {
        let prev = match next {
            NONE => std::mem::replace(&mut self.blocks.edit(j, block).ops.last, op),
            _ => std::mem::replace(&mut self.op_details.edit(j, next).prev, op),
        };
        match prev {
            NONE => self.blocks.edit(j, block).ops.first = op,
            _ => *self.op_next.edit(j, prev) = Next::Op(op).pack(),
        }
        self.set_list(j, op, self.block_lists[block]);
        *self.op_next.edit(j, op) =
            if next == NONE { Next::End(block) } else { Next::Op(next) }.pack();
        self.place_op(j, op, prev, next);
    }

    /// Takes an op out of its block, if it is in one.
    #[inline(always)]
    pub(in crate::ir) fn detach_op(&mut self, j: impl Journal, op: u32) {
        let block = self.block_of(op);
        if block != NONE {
            let (prev, next) = self.unlink_op(j, op, block);
            self.frames.child_left(j, Node::Block(block), op, prev, next);
        }
    }

    /// Takes an op out of `block` without telling the walks, and returns its old neighbours.
    #[inline(always)]
    pub(super) fn unlink_op(&mut self, j: impl Journal, op: u32, block: u32) -> (u32, u32) {
        self.set_list(j, op, NONE);
        let prev = std::mem::replace(&mut self.op_details.edit(j, op).prev, NONE);
        let next = self.next_op(op);
        let link = std::mem::replace(self.op_next.edit(j, op), Next::DETACHED.pack());
        match prev {
            NONE => self.blocks.edit(j, block).ops.first = next,
            _ => *self.op_next.edit(j, prev) = link,
        }
        match next {
            NONE => self.blocks.edit(j, block).ops.last = prev,
            _ => self.op_details.edit(j, next).prev = prev,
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
        let prev = match next {
            NONE => std::mem::replace(&mut self.regions.edit(j, region).blocks.last, block),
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
        self.frames.child_left(j, Node::Region(region), block, prev, next);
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

    #[inline]
    fn set_list(&mut self, j: impl Journal, op: u32, list: u32) {
        self.control_edits += u64::from(self.ops[op].control != Control::default());
        self.op_details.edit(j, op).list = list;
    }

    #[inline]
    pub(in crate::ir) fn ops_in(&self, ops: Ends) -> impl DoubleEndedIterator<Item = u32> + Clone {
        Siblings { ends: ops, next: |op| self.next_op(op), prev: |op| self.op_details[op].prev }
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

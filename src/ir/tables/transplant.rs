//! Bulk copies of self-contained IR from one set of tables to another.
//!
//! Unlike a [`Copier`](super::Copier), this links no use while it copies the structure. Afterwards
//! it follows each use-list of the original once, and writes the same list for the copy. That needs
//! only a map of ops, whose memory is proportional to the copy and is reused.

use super::{
    Ends, Journal, NONE, Next, Operands, Place, Row, Slot, Successors, Tables, UseKind, link,
};
use crate::ir::row_map::PagedMap;

/// How much of an op's regions is copied.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Whole,
    /// Only the entry block of each region, with its arguments and without ops.
    EntryBlocks,
}

/// The buffers for copying between two `Ir`s of one context.
pub(crate) struct Transplant {
    /// The copy of each op of the last tree.
    pub(in crate::ir) op_copies: PagedMap<u32>,
    /// The values and blocks that have uses, each with its copy.
    used_values: Vec<(u32, u32)>,
    used_blocks: Vec<(u32, u32)>,
    /// The regions whose blocks are still to be copied, each with its copy.
    pending_regions: Vec<(u32, u32)>,
    /// The number of operands and successors of the originals, without those that are dropped.
    num_slots: usize,
    /// The row near which the next op goes, or `NONE` for near the previous one.
    near: u32,
}

impl Default for Transplant {
    fn default() -> Self {
        Self {
            op_copies: PagedMap::new(NONE),
            used_values: Vec::new(),
            used_blocks: Vec::new(),
            pending_regions: Vec::new(),
            num_slots: 0,
            near: NONE,
        }
    }
}

impl Transplant {
    /// Makes a detached copy of `op`. Also returns whether it is [complete](Self::finish).
    pub(in crate::ir) fn copy_tree(
        &mut self,
        (tables, j): (&mut Tables, impl Journal),
        from: &Tables,
        op: u32,
        depth: Depth,
    ) -> (u32, bool) {
        self.op_copies.clear();
        let copy = self.copy_shell(tables, j, from, op);
        tables.mark_detached(j, copy);
        (copy, self.finish(tables, j, from, depth))
    }

    /// Copies the regions of `original` into those of `op`, which are empty, in rows near `near`.
    pub(in crate::ir) fn fill_regions(
        &mut self,
        (tables, j): (&mut Tables, impl Journal),
        (op, near): (u32, u32),
        from: &Tables,
        original: u32,
    ) {
        let regions = from.extra(original).regions.rows().zip(tables.extra(op).regions.rows());
        self.op_copies.clear();
        self.pending_regions.extend(regions);
        self.near = near;
        self.finish(tables, j, from, Depth::Whole);
    }

    /// Copies the pending regions, and links all uses. A use of something that was not copied is
    /// dropped. Returns whether there is none, and no op that was not copied uses something that was.
    fn finish(
        &mut self,
        tables: &mut Tables,
        j: impl Journal,
        from: &Tables,
        depth: Depth,
    ) -> bool {
        while let Some((region, region_copy)) = self.pending_regions.pop() {
            for block in from.blocks_in(region) {
                let copy = self.copy_block(tables, j, from, block);
                tables.attach_block(j, copy, region_copy, NONE);
                if depth == Depth::EntryBlocks {
                    break;
                }
                self.copy_ops(tables, j, from, block, copy);
            }
        }
        let (op_copies, mut has_outside_users) = (&self.op_copies, false);
        let mut num_linked = 0;
        let mut copy_of_user = |op| {
            let copy = *op_copies.get(op);
            has_outside_users |= copy == NONE;
            copy
        };
        for pair in self.used_values.drain(..) {
            num_linked += tables.copy_use_list::<Operands>(j, from, pair, &mut copy_of_user);
        }
        for pair in self.used_blocks.drain(..) {
            num_linked += tables.copy_use_list::<Successors>(j, from, pair, &mut copy_of_user);
        }
        self.near = NONE;
        std::mem::take(&mut self.num_slots) == num_linked && !has_outside_users
    }

    /// Copies a block with its arguments and without its ops.
    #[inline]
    fn copy_block(
        &mut self,
        tables: &mut Tables,
        j: impl Journal,
        from: &Tables,
        block: u32,
    ) -> u32 {
        let (row, copy) = (&from.blocks[block], tables.create_block(j));
        if row.first_use != NONE {
            self.used_blocks.push((block, copy));
        }
        if row.arguments.len != 0 {
            let run = tables.arguments.allocate(j, row.arguments.len as usize, Row::vacant(NONE));
            tables.blocks.edit(j, copy).arguments = run;
            for (row, argument) in run.rows().zip(from.arguments.run(row.arguments)) {
                let ty = from.value(argument.value).value_type();
                let value = tables.fill_argument(j, row, copy, ty, argument.location);
                self.used_values.push((argument.value, value));
            }
        }
        copy
    }

    /// Copies the ops of `original` into the empty `block`. The copies keep the order numbers.
    #[inline]
    fn copy_ops(
        &mut self,
        tables: &mut Tables,
        j: impl Journal,
        from: &Tables,
        original: u32,
        block: u32,
    ) {
        let (list, mut ends) = (tables.block_lists[block], Ends::EMPTY);
        let mut next = from.blocks[original].ops.first;
        while let Some(op) = link(next) {
            let copy = self.copy_shell(tables, j, from, op);
            let order = from.op_places[op].order;
            *tables.op_places.edit(j, copy) = Place { list, prev: ends.last, order };
            match ends.last {
                NONE => ends.first = copy,
                prev => *tables.op_next.edit(j, prev) = Next::Op(copy).pack(),
            }
            (ends.last, next) = (copy, from.next_op(op));
        }
        if let Some(last) = link(ends.last) {
            *tables.op_next.edit(j, last) = Next::End(block).pack();
            tables.blocks.edit(j, block).ops = ends;
        }
    }

    /// Copies an op with dropped uses and empty regions, and notes what is left to do for it.
    #[inline(always)]
    fn copy_shell(&mut self, tables: &mut Tables, j: impl Journal, from: &Tables, op: u32) -> u32 {
        let head = from.ops[op];
        let copy = tables.copy_shell(j, Some(from), op, std::mem::replace(&mut self.near, NONE)).0;
        *self.op_copies.get_mut(op) = copy;
        if head.first_use != NONE {
            self.used_values.push((op, copy));
        }
        self.drop_slots::<Operands>(tables, j, from, (op, copy));
        if head.shape().has_extra() {
            self.drop_slots::<Successors>(tables, j, from, (op, copy));
            let (old, new) = (from.extra(op), tables.extra(copy));
            self.used_values.extend(old.results.rows().zip(new.results.rows()));
            self.pending_regions.extend(old.regions.rows().zip(new.regions.rows()));
        }
        copy
    }

    /// Reading the original's slots here, in order, also brings them into the processor's cache
    /// before their use-lists are followed.
    #[inline(always)]
    fn drop_slots<K: UseKind>(
        &mut self,
        tables: &mut Tables,
        j: impl Journal,
        from: &Tables,
        (op, copy): (u32, u32),
    ) {
        for (slot, original) in (K::run(tables, copy).start..).zip(K::run(from, op).rows()) {
            self.num_slots += usize::from(K::slot(from, original).target != NONE);
            *K::slot_mut(tables, j, slot) = Slot::DROPPED;
        }
    }
}

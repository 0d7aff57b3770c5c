//! Erasing ops and blocks with everything inside them.
//!
//! An erasure fails if an op outside the erased tree uses a value or block inside it. In that case
//! some use-list link leaves the tree: either the `first_use` of a value or block inside, or the
//! `next` of one of its uses inside. So one pass over the tree's own rows finds such a user,
//! without following any use-list. Only the uses of values and blocks outside the tree have to be
//! unlinked.

use super::runs::List;
use super::{
    Arguments, Definition, Dictionary, Journal, NONE, Node, Operands, Run, Successors, Tables,
    UseKind, bytes, first_own_slot, link,
};

/// The ops and blocks that are being erased. It is empty between erasures, and kept for its buffers.
#[derive(Default)]
pub(in crate::ir) struct ErasedTree {
    /// In program order, which is most likely their order in memory too.
    ops: RowSet,
    blocks: RowSet,
    /// The slots that use something from outside.
    outward_operands: Vec<u32>,
    outward_successors: Vec<u32>,
    /// The stack of the traversal. Each entry is an op that is still to be added with its later
    /// siblings.
    pending_ops: Vec<u32>,
}

/// A list of rows with a test for membership.
#[derive(Default)]
struct RowSet {
    rows: Vec<u32>,
    /// A bit for each row of the table.
    bits: Vec<u64>,
}

/// The capacity to which the buffers shrink after an erasure.
const KEPT_CAPACITY: usize = 1 << 10;

impl Tables {
    /// Erases an op, or returns an op outside it that uses something in it.
    #[inline(always)]
    pub(in crate::ir) fn erase_op(&mut self, j: impl Journal, op: u32) -> Result<(), u32> {
        let head = self.ops[op];
        if head.shape().has_regions()
            || head.shape().has_several_results()
            || head.first_use != NONE
        {
            return self.erase_tree(j, Node::Op(op));
        }
        self.operands(op).rows().for_each(|slot| self.unlink_use::<Operands>(j, slot));
        if head.shape().has_extra() {
            let successors = self.extra(op).successors.rows();
            successors.for_each(|slot| self.unlink_use::<Successors>(j, slot));
        }
        self.detach_op(j, op);
        self.release_op(j, op);
        Ok(())
    }

    /// Erases an op or a block, or empties a region. If something in it is used from outside, it
    /// returns that user and changes nothing.
    #[inline(never)]
    pub(in crate::ir) fn erase_tree(&mut self, j: impl Journal, root: Node) -> Result<(), u32> {
        let mut tree = std::mem::take(&mut self.erasing);
        let top_blocks = tree.collect(self, root);
        let outcome = tree.check_uses(self);
        if outcome.is_ok() {
            tree.outward_operands.iter().for_each(|&slot| self.unlink_use::<Operands>(j, slot));
            tree.outward_successors.iter().for_each(|&slot| self.unlink_use::<Successors>(j, slot));
            if let Node::Op(op) = root {
                self.detach_op(j, op);
            }
            self.release_tree(j, &tree, top_blocks);
        }
        tree.clear();
        self.erasing = tree;
        outcome
    }

    /// Empties the regions of `op`. The caller knows that no use crosses their border.
    pub(in crate::ir) fn clear_self_contained(&mut self, j: impl Journal, op: u32) {
        let mut tree = std::mem::take(&mut self.erasing);
        for region in self.extra(op).regions.rows() {
            let top_blocks = tree.collect(self, Node::Region(region));
            self.release_tree(j, &tree, top_blocks);
            tree.clear();
        }
        self.erasing = tree;
    }

    #[inline]
    fn release_tree(&mut self, j: impl Journal, tree: &ErasedTree, top_blocks: usize) {
        tree.blocks.rows[..top_blocks].iter().for_each(|&block| self.detach_block(j, block));
        // Backwards, so that the pools hand their rows out again in the old order.
        tree.ops.rows.iter().rev().for_each(|&op| self.release_op(j, op));
        tree.blocks.rows.iter().rev().for_each(|&block| self.release_block(j, block));
        self.control_edits += 1;
    }

    #[inline]
    pub(in crate::ir) fn user_of_value(&self, value: u32) -> Option<u32> {
        link(self.value(value).first_use).map(|slot| Operands::owner(self, slot))
    }

    #[inline(always)]
    fn release_op(&mut self, j: impl Journal, op: u32) {
        if !self.ops[op].shape().is_plain() || !self.drafts.is_empty() {
            self.release_pooled_parts(j, op);
        }
        self.release_op_row(j, op);
    }

    #[inline(never)]
    fn release_pooled_parts(&mut self, j: impl Journal, op: u32) {
        if self.data(op).has_draft() {
            self.drafts.remove(op, Dictionary::Properties);
            self.drafts.remove(op, Dictionary::Attributes);
        }
        <Operands as UseKind>::release(self, j, self.operands(op));
        let (shape, extra) = (self.ops[op].shape(), *self.extra(op));
        if shape.has_several_results() {
            self.values.release(j, extra.results.to_pool_rows());
        }
        if shape.has_extra() {
            self.regions.release(j, extra.regions);
            self.successor_owners.release(j, extra.successors);
            self.extras.release(j, Run::one(self.op_data[op].extra_or_attributes));
        }
    }

    fn release_block(&mut self, j: impl Journal, block: u32) {
        let arguments = self.blocks[block].arguments;
        arguments.rows().for_each(|row| Arguments::clear(self, j, row));
        self.arguments.release(j, arguments);
        self.blocks.release(j, Run::one(block));
    }
}

impl ErasedTree {
    pub(in crate::ir) fn bytes(&self) -> usize {
        let lists = [&self.outward_operands, &self.outward_successors, &self.pending_ops];
        let sets = [&self.ops, &self.blocks].map(|set| bytes(&set.rows) + bytes(&set.bits));
        lists.map(bytes).into_iter().chain(sets).sum()
    }

    /// Adds `root` and all that is nested in it. Returns the number of outermost blocks, which come
    /// first in `self.blocks` and which the caller has to detach. It is 0 if `root` is an op.
    fn collect(&mut self, tables: &Tables, root: Node) -> usize {
        self.ops.resize_for(tables.ops.len());
        self.blocks.resize_for(tables.blocks.len());
        match root {
            Node::Op(op) => {
                self.ops.insert(op);
                self.add_regions(tables, tables.extra(op).regions);
            }
            Node::Block(block) => {
                self.blocks.insert(block);
                self.pending_ops.push(tables.blocks[block].ops.first);
            }
            Node::Region(region) => self.add_regions(tables, Run::one(region)),
        }
        let top_blocks = if matches!(root, Node::Op(_)) { 0 } else { self.blocks.rows.len() };
        while let Some(mut op) = self.pending_ops.pop() {
            while op != NONE {
                self.ops.insert(op);
                let next = tables.next_op(op);
                if tables.ops[op].shape().has_regions() {
                    self.pending_ops.push(next);
                    self.add_regions(tables, tables.extra(op).regions);
                    break;
                }
                op = next;
            }
        }
        top_blocks
    }

    /// Adds the blocks of `regions`, and pushes their first ops on the stack.
    fn add_regions(&mut self, tables: &Tables, regions: Run) {
        let known = self.blocks.rows.len();
        for region in regions.rows() {
            tables.blocks_in(region).for_each(|block| self.blocks.insert(block));
        }
        let new = self.blocks.rows[known..].iter().rev();
        self.pending_ops.extend(new.map(|&block| tables.blocks[block].ops.first));
    }

    /// Collects the slots that use something outside the tree. Fails with an op outside the tree
    /// that uses something inside.
    fn check_uses(&mut self, tables: &Tables) -> Result<(), u32> {
        let (ops, blocks) = (&self.ops, &self.blocks);
        let is_inside = |value: u32| match tables.definition(value) {
            Definition::Result(op) => ops.contains(op),
            Definition::Argument(row) => blocks.contains(tables.arguments[row].block),
        };
        for &op in &ops.rows {
            let head = &tables.ops[op];
            // Replacing `NONE` by one of the op's own slots, which always passes, saves an
            // unpredictable branch.
            let or_own_slot = |slot: u32| if slot == NONE { first_own_slot(op) } else { slot };
            ops.check_owner::<Operands>(tables, or_own_slot(head.first_use))?;
            for (slot, row) in (tables.operands(op).start..).zip(tables.operand_slots(op)) {
                if row.target != NONE && is_inside(row.target) {
                    ops.check_owner::<Operands>(tables, or_own_slot(row.next))?;
                } else {
                    self.outward_operands.push(slot);
                }
            }
            if !head.shape().has_extra() {
                continue;
            }
            for result in tables.result_rows(op) {
                ops.check_owner::<Operands>(tables, result.first_use)?;
            }
            for slot in tables.extra(op).successors.rows() {
                let row = &tables.successors[slot];
                if blocks.contains(row.target) {
                    ops.check_owner::<Successors>(tables, row.next)?;
                } else {
                    self.outward_successors.push(slot);
                }
            }
        }
        for &block in &blocks.rows {
            let row = &tables.blocks[block];
            ops.check_owner::<Successors>(tables, row.first_use)?;
            for argument in tables.arguments.run(row.arguments) {
                ops.check_owner::<Operands>(tables, tables.value(argument.value).first_use)?;
            }
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.ops.clear();
        self.blocks.clear();
        let lists = [&mut self.ops.rows, &mut self.blocks.rows, &mut self.pending_ops];
        for list in
            lists.into_iter().chain([&mut self.outward_operands, &mut self.outward_successors])
        {
            list.clear();
            list.shrink_to(KEPT_CAPACITY);
        }
    }
}

impl RowSet {
    /// Makes room for the rows of a table of this length.
    fn resize_for(&mut self, rows: u32) {
        self.bits.resize(rows.div_ceil(u64::BITS) as usize, 0);
    }

    #[inline(always)]
    fn insert(&mut self, row: u32) {
        self.rows.push(row);
        self.bits[(row / u64::BITS) as usize] |= 1 << (row % u64::BITS);
    }

    #[inline(always)]
    fn contains(&self, row: u32) -> bool {
        let word = self.bits.get((row / u64::BITS) as usize);
        word.is_some_and(|word| word >> (row % u64::BITS) & 1 != 0)
    }

    /// Fails with the owner of `slot` if that op is not in this set. A `slot` of `NONE` passes.
    #[inline(always)]
    fn check_owner<K: UseKind>(&self, tables: &Tables, slot: u32) -> Result<(), u32> {
        match link(slot).map(|slot| K::owner(tables, slot)) {
            Some(owner) if !self.contains(owner) => Err(owner),
            _ => Ok(()),
        }
    }

    fn clear(&mut self) {
        self.rows.drain(..).for_each(|row| self.bits[(row / u64::BITS) as usize] = 0);
    }
}

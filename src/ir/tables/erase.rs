//! Erasing ops and blocks with everything inside them.
//!
//! Uses from inside do not count against an erasure. A use from outside shows as a link that leaves
//! the erased tree: from a value or block inside to its first use, or from one of its uses to the
//! next. So one pass over the tree's own rows decides, without following any use-list, and only the
//! uses of what is outside have to be unlinked.

use super::runs::List;
use super::{
    Arguments, Definition, Dictionary, Journal, NONE, Node, Operands, Run, Successors, Tables,
    UseKind, bytes, first_own_slot, link,
};

/// The ops and blocks that are being erased. It is empty between erasures, and kept for its buffers.
#[derive(Default)]
pub(in crate::ir) struct Tree {
    /// In program order, in which the rows are most likely to lie.
    ops: RowSet,
    blocks: RowSet,
    /// The slots that use something from outside.
    outward_operands: Vec<u32>,
    outward_successors: Vec<u32>,
    /// The first of each run of sibling ops that is still to be added, the next run's last.
    starts: Vec<u32>,
}

/// A list of rows with a test for membership.
#[derive(Default)]
struct RowSet {
    rows: Vec<u32>,
    /// A bit for each row of the table.
    bits: Vec<u64>,
}

/// The most entries for which a list keeps its buffer.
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
            tree.blocks.rows[..top_blocks].iter().for_each(|&block| self.detach_block(j, block));
            // Backwards, so that the pools hand their rows out again in the old order.
            tree.ops.rows.iter().rev().for_each(|&op| self.release_op(j, op));
            tree.blocks.rows.iter().rev().for_each(|&block| self.release_block(j, block));
            self.control_edits += 1;
        }
        tree.clear();
        self.erasing = tree;
        outcome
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

impl Tree {
    pub(in crate::ir) fn bytes(&self) -> usize {
        let lists = [&self.outward_operands, &self.outward_successors, &self.starts];
        let sets = [&self.ops, &self.blocks].map(|set| bytes(&set.rows) + bytes(&set.bits));
        lists.map(bytes).into_iter().chain(sets).sum()
    }

    /// Adds `root` and all that is nested in it. Returns how many blocks are at the top.
    fn collect(&mut self, tables: &Tables, root: Node) -> usize {
        self.ops.cover(tables.ops.len());
        self.blocks.cover(tables.blocks.len());
        match root {
            Node::Op(op) => {
                self.ops.insert(op);
                self.open(tables, tables.extra(op).regions);
            }
            Node::Block(block) => {
                self.blocks.insert(block);
                self.starts.push(tables.blocks[block].ops.first);
            }
            Node::Region(region) => self.open(tables, Run::one(region)),
        }
        let top_blocks = if matches!(root, Node::Op(_)) { 0 } else { self.blocks.rows.len() };
        while let Some(mut op) = self.starts.pop() {
            while op != NONE {
                self.ops.insert(op);
                let next = tables.next_op(op);
                if tables.ops[op].shape().has_regions() {
                    self.starts.push(next);
                    self.open(tables, tables.extra(op).regions);
                    break;
                }
                op = next;
            }
        }
        top_blocks
    }

    fn open(&mut self, tables: &Tables, regions: Run) {
        let known = self.blocks.rows.len();
        for region in regions.rows() {
            tables.blocks_in(region).for_each(|block| self.blocks.insert(block));
        }
        let new = self.blocks.rows[known..].iter().rev();
        self.starts.extend(new.map(|&block| tables.blocks[block].ops.first));
    }

    /// Finds the outward slots, or an op outside that uses something inside.
    fn check_uses(&mut self, tables: &Tables) -> Result<(), u32> {
        let (ops, blocks) = (&self.ops, &self.blocks);
        let is_inside = |value: u32| match tables.definition(value) {
            Definition::Result(op) => ops.contains(op),
            Definition::Argument(row) => blocks.contains(tables.arguments[row].block),
        };
        for &op in &ops.rows {
            let head = &tables.ops[op];
            // Standing in for the end of a list with a slot of the op saves an unpredictable branch.
            let or_own = |slot: u32| if slot == NONE { first_own_slot(op) } else { slot };
            ops.check_owner::<Operands>(tables, or_own(head.first_use))?;
            for (slot, row) in (tables.operands(op).start..).zip(tables.operand_slots(op)) {
                if row.target != NONE && is_inside(row.target) {
                    ops.check_owner::<Operands>(tables, or_own(row.next))?;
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
        let lists = [&mut self.ops.rows, &mut self.blocks.rows, &mut self.starts];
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
    fn cover(&mut self, rows: u32) {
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

    /// Gives the op that has `slot` as an error, unless it is in this set or `slot` is `NONE`.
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

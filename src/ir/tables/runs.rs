//! Growing and shrinking the lists that are stored as runs: operands, successors and arguments.
//!
//! An entry that shifts keeps its identity: a use stays where it was in its use-list, and an
//! argument keeps its value.

use std::ops::Range;

use super::{
    ArgumentRow, Definition, Journal, NONE, Pool, Row, Run, Slot, Tables, UseKind, ValueRow,
};
use crate::context::{RawLocation, RawType};

/// A list that an op or block keeps in a run.
pub(in crate::ir) trait List {
    type Row: Row;

    fn pool(tables: &mut Tables) -> &mut Pool<Self::Row>;
    fn get(tables: &Tables, owner: u32) -> Run;
    fn set(tables: &mut Tables, j: impl Journal, owner: u32, run: Run);
    /// Points whatever referred to an entry at its new row.
    fn arrived(tables: &mut Tables, j: impl Journal, row: u32);
    /// Lets go of what an entry refers to. A slot must forget it, as a gap's rows are relocated too.
    fn leave(tables: &mut Tables, j: impl Journal, row: u32);
}

/// The arguments of a block.
pub(in crate::ir) struct Arguments;

impl Tables {
    /// Replaces the uses in `range` of an op's list by uses of `targets`.
    pub(in crate::ir) fn splice_uses<K: UseKind>(
        &mut self,
        j: impl Journal,
        op: u32,
        range: Range<u32>,
        targets: impl ExactSizeIterator<Item = u32>,
    ) {
        let gap = self.splice::<K>(j, op, range, targets.len());
        let mut lists = K::lists(self);
        for (slot, target) in (gap..).zip(targets) {
            lists.slots.edit(j, slot).op = op;
            lists.link(j, slot, target);
        }
    }

    /// Inserts new arguments before the one numbered `number`.
    pub(in crate::ir) fn insert_arguments(
        &mut self,
        j: impl Journal,
        block: u32,
        number: u32,
        arguments: impl ExactSizeIterator<Item = (RawType, RawLocation)>,
    ) {
        let gap = self.splice::<Arguments>(j, block, number..number, arguments.len());
        for (row, (ty, location)) in (gap..).zip(arguments) {
            let stamp = Some(self.stamps.fresh());
            let definition = Definition::Argument(row).pack();
            let value = self.values.insert(j, ValueRow { stamp, first_use: NONE, ty, definition });
            *self.arguments.edit(j, row) = ArgumentRow { value, block, location };
        }
    }

    /// Removes the entries whose flag is set.
    pub(in crate::ir) fn remove_flagged<L: List>(
        &mut self,
        j: impl Journal,
        owner: u32,
        flags: &[bool],
    ) {
        let run = L::get(self, owner);
        let mut kept = 0;
        for (row, &remove) in run.rows().zip(flags) {
            if remove {
                L::leave(self, j, row);
            } else {
                self.relocate::<L>(j, row, run.start + kept);
                kept += 1;
            }
        }
        self.resize::<L>(j, owner, kept as usize);
    }

    /// Replaces the entries in `range` by a gap of `len` rows, and returns the first of them.
    pub(in crate::ir) fn splice<L: List>(
        &mut self,
        j: impl Journal,
        owner: u32,
        range: Range<u32>,
        len: usize,
    ) -> u32 {
        let old = L::get(self, owner);
        let new_len = old.len as usize - range.len() + len;
        let tail = range.end..old.len;
        let shifted = |number: u32| number - range.end + range.start + len as u32;
        let run = if len > range.len() { self.resize::<L>(j, owner, new_len) } else { old };
        for number in range.clone() {
            L::leave(self, j, run.start + number);
        }
        let shift = |n: u32| self.relocate::<L>(j, run.start + n, run.start + shifted(n));
        if len > range.len() {
            tail.rev().for_each(shift);
            run.start + range.start
        } else {
            tail.for_each(shift);
            self.resize::<L>(j, owner, new_len).start + range.start
        }
    }

    /// Keeps the first entries, in a run of the size class that `len` needs.
    fn resize<L: List>(&mut self, j: impl Journal, owner: u32, len: usize) -> Run {
        let old = L::get(self, owner);
        if len == old.len as usize {
            return old;
        }
        let mut new = Run { len: len.min(old.capacity() as usize) as u32, ..old };
        if new.len as usize != len || new.capacity() != old.capacity() {
            new = L::pool(self).allocate(j, len, |_| Row::vacant(NONE));
            for (from, to) in old.rows().zip(new.rows()) {
                self.relocate::<L>(j, from, to);
            }
            L::pool(self).release(j, old);
        }
        L::set(self, j, owner, new);
        new
    }

    fn relocate<L: List>(&mut self, j: impl Journal, from: u32, to: u32) {
        if from != to {
            let pool = L::pool(self);
            *pool.edit(j, to) = pool[from];
            L::arrived(self, j, to);
        }
    }
}

impl<K: UseKind> List for K {
    type Row = Slot;

    fn pool(tables: &mut Tables) -> &mut Pool<Slot> {
        K::lists(tables).slots
    }

    fn get(tables: &Tables, op: u32) -> Run {
        K::run(tables, op)
    }

    fn set(tables: &mut Tables, j: impl Journal, op: u32, run: Run) {
        K::set_run(tables, j, op, run);
    }

    fn arrived(tables: &mut Tables, j: impl Journal, slot: u32) {
        K::lists(tables).relink(j, slot);
    }

    fn leave(tables: &mut Tables, j: impl Journal, slot: u32) {
        K::lists(tables).set(j, slot, NONE);
    }
}

impl List for Arguments {
    type Row = ArgumentRow;

    fn pool(tables: &mut Tables) -> &mut Pool<ArgumentRow> {
        &mut tables.arguments
    }

    fn get(tables: &Tables, block: u32) -> Run {
        tables.blocks[block].arguments
    }

    fn set(tables: &mut Tables, j: impl Journal, block: u32, run: Run) {
        tables.blocks.edit(j, block).arguments = run;
    }

    fn arrived(tables: &mut Tables, j: impl Journal, row: u32) {
        let value = tables.arguments[row].value;
        tables.values.edit(j, value).definition = Definition::Argument(row).pack();
    }

    fn leave(tables: &mut Tables, j: impl Journal, row: u32) {
        tables.values.release(j, Run::one(tables.arguments[row].value));
    }
}

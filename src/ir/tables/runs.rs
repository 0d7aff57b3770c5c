//! Growing and shrinking the lists that are stored as runs: operands, successors and arguments.
//!
//! An entry that shifts keeps its identity: a use stays where it was in its use-list, and an
//! argument keeps its value.

use std::ops::Range;

use super::{ArgumentRow, Definition, Head, Journal, NONE, POOLED, Row, Run, Tables, UseKind};
use crate::context::{RawLocation, RawType};

/// A list that an op or block keeps in a run.
pub(in crate::ir) trait List {
    fn get(tables: &Tables, owner: u32) -> Run;
    fn set(tables: &mut Tables, j: impl Journal, owner: u32, run: Run);
    /// How many rows are reserved for a list of this length.
    fn reserved(len: u32) -> u32;
    fn reserve(tables: &mut Tables, j: impl Journal, owner: u32, len: usize) -> Run;
    fn free(tables: &mut Tables, j: impl Journal, run: Run);
    /// Copies an entry to another row, and points whatever referred to it at that row.
    fn move_entry(tables: &mut Tables, j: impl Journal, from: u32, to: u32);
    /// Unlinks or frees what an entry refers to. The row can still be moved afterwards.
    fn clear(tables: &mut Tables, j: impl Journal, row: u32);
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
        for (slot, target) in (gap..).zip(targets) {
            self.link_use::<K>(j, slot, target);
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
            self.fill_argument(j, row, block, ty, location);
        }
    }

    /// Creates the value for a new row of a block's argument list, and returns its id.
    #[inline]
    pub(super) fn fill_argument(
        &mut self,
        j: impl Journal,
        row: u32,
        block: u32,
        ty: RawType,
        location: RawLocation,
    ) -> u32 {
        let head = Head::of_value(self.stamps.fresh(), Definition::Argument(row), ty);
        let value = POOLED + self.values.insert(j, head);
        *self.arguments.edit(j, row) = ArgumentRow { value, block, location };
        value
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
                L::clear(self, j, row);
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
            L::clear(self, j, run.start + number);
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

    /// Changes the length of a list, and moves its first `len` entries to another run if the size
    /// class changes. The caller has cleared the entries that are cut off, and fills those that are
    /// added.
    fn resize<L: List>(&mut self, j: impl Journal, owner: u32, len: usize) -> Run {
        let old = L::get(self, owner);
        if len == old.len as usize {
            return old;
        }
        let fits = u32::try_from(len).is_ok_and(|len| {
            len <= L::reserved(old.len) && L::reserved(len) == L::reserved(old.len)
        });
        let mut new = Run { len: len as u32, ..old };
        if !fits {
            new = L::reserve(self, j, owner, len);
            for (from, to) in old.rows().zip(new.rows()) {
                self.relocate::<L>(j, from, to);
            }
            L::free(self, j, old);
        }
        L::set(self, j, owner, new);
        new
    }

    fn relocate<L: List>(&mut self, j: impl Journal, from: u32, to: u32) {
        if from != to {
            L::move_entry(self, j, from, to);
        }
    }
}

impl<K: UseKind> List for K {
    fn get(tables: &Tables, op: u32) -> Run {
        K::run(tables, op)
    }

    fn set(tables: &mut Tables, j: impl Journal, op: u32, run: Run) {
        K::set_run(tables, j, op, run);
    }

    fn reserved(len: u32) -> u32 {
        K::capacity(len)
    }

    fn reserve(tables: &mut Tables, j: impl Journal, op: u32, len: usize) -> Run {
        K::allocate(tables, j, op, len)
    }

    fn free(tables: &mut Tables, j: impl Journal, run: Run) {
        K::release(tables, j, run);
    }

    fn move_entry(tables: &mut Tables, j: impl Journal, from: u32, to: u32) {
        *K::slot_mut(tables, j, to) = *K::slot(tables, from);
        tables.relink_use::<K>(j, to);
    }

    fn clear(tables: &mut Tables, j: impl Journal, slot: u32) {
        tables.set_use::<K>(j, slot, NONE);
    }
}

impl List for Arguments {
    fn get(tables: &Tables, block: u32) -> Run {
        tables.blocks[block].arguments
    }

    fn set(tables: &mut Tables, j: impl Journal, block: u32, run: Run) {
        tables.blocks.edit(j, block).arguments = run;
    }

    fn reserved(len: u32) -> u32 {
        Run { start: 0, len }.capacity()
    }

    fn reserve(tables: &mut Tables, j: impl Journal, _: u32, len: usize) -> Run {
        tables.arguments.allocate(j, len, Row::vacant(NONE))
    }

    fn free(tables: &mut Tables, j: impl Journal, run: Run) {
        tables.arguments.release(j, run);
    }

    fn move_entry(tables: &mut Tables, j: impl Journal, from: u32, to: u32) {
        let argument = tables.arguments[from];
        *tables.arguments.edit(j, to) = argument;
        tables.value_mut(j, argument.value).set_definition(Definition::Argument(to));
    }

    fn clear(tables: &mut Tables, j: impl Journal, row: u32) {
        tables.values.release(j, Run::one(tables.arguments[row].value).to_pool_rows());
    }
}

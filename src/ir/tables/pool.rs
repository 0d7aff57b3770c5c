//! Pools: columns whose rows are allocated in runs, and reused after they are released.

use std::ops::Range;

use super::{Column, Direct, Journal, NONE, POOLED};
use crate::context::limits::MAX_ROWS;

/// Consecutive rows or ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::ir) struct Run {
    pub(in crate::ir) start: u32,
    pub(in crate::ir) len: u32,
}

impl Run {
    pub(in crate::ir) const EMPTY: Self = Self { start: 0, len: 0 };

    #[inline]
    pub(in crate::ir) fn one(start: u32) -> Self {
        Self { start, len: 1 }
    }

    #[inline]
    pub(in crate::ir) fn rows(self) -> Range<u32> {
        self.start..self.start + self.len
    }

    /// The ids of these rows of the pool of values.
    #[inline]
    pub(in crate::ir) fn to_ids(self) -> Self {
        Self { start: self.start + POOLED, ..self }
    }

    /// The inverse of [`to_ids`](Self::to_ids).
    #[inline]
    pub(in crate::ir) fn to_pool_rows(self) -> Self {
        Self { start: self.start - POOLED, ..self }
    }

    /// The rows that a pool reserves for the run: its length up to `EXACT`, then a power of two.
    #[inline]
    pub(in crate::ir) fn capacity(self) -> u32 {
        if self.len <= EXACT { self.len } else { self.len.next_power_of_two() }
    }

    #[inline]
    fn size_class(len: u32) -> u32 {
        if len <= EXACT { len } else { EXACT + (len - 1).ilog2() - EXACT.ilog2() + 1 }
    }
}

/// The longest run that has a size class of its own.
const EXACT: u32 = 8;
const SIZE_CLASSES: u32 = EXACT + 32 - EXACT.ilog2();

/// A row of a [`Pool`]. While it is vacant, one of its fields links the free list.
pub(in crate::ir) trait Row: Copy {
    fn vacant(next_free: u32) -> Self;
    fn next_free(&self) -> u32;
}

/// A column whose rows are handed out in runs and reused, with a free list for each size class.
pub(in crate::ir) struct Pool<T> {
    pub(in crate::ir) rows: Column<T>,
    pub(in crate::ir) free: Column<u32>,
    /// The runs that were released inside a transaction. They are not reused until it ends, since a
    /// rollback would restore them.
    pub(in crate::ir) retired: Column<Run>,
}

impl<T: Row> Pool<T> {
    /// Allocates a run, and fills it and its spare rows with copies of `row`.
    #[inline]
    pub(in crate::ir) fn allocate(&mut self, j: impl Journal, len: usize, row: T) -> Run {
        if len == 0 {
            return Run::EMPTY;
        }
        check_rows(len);
        let class = Run::size_class(len as u32);
        let mut run = Run { start: self.free[class], len: len as u32 };
        if run.start == NONE {
            run.start = self.rows.len();
            check_rows(run.start as usize + run.capacity() as usize);
            self.rows.grow(run.capacity(), row);
        } else {
            *self.free.edit(j, class) = self.rows[run.start].next_free();
            for index in run.start..run.start + run.capacity() {
                *self.rows.edit(j, index) = row;
            }
        }
        run
    }

    #[inline(always)]
    pub(in crate::ir) fn insert(&mut self, j: impl Journal, row: T) -> u32 {
        let index = self.free[1].min(self.rows.len());
        if index == self.rows.len() {
            check_rows(index as usize + 1);
            self.rows.push(row);
        } else {
            *self.free.edit(j, 1) = std::mem::replace(self.rows.edit(j, index), row).next_free();
        }
        index
    }

    #[inline(always)]
    pub(in crate::ir) fn release<J: Journal>(&mut self, j: J, run: Run) {
        if run.len == 0 {
            return;
        }
        let next = if J::RECORDS {
            self.retired.push(run);
            NONE
        } else {
            std::mem::replace(self.free.edit(j, Run::size_class(run.len)), run.start)
        };
        for index in run.rows() {
            *self.rows.edit(j, index) = T::vacant(next);
        }
    }

    /// Copies the rows of `source`, as they will be once its transactions have committed.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.rows.copy_from(&source.rows);
        self.free.copy_from(&source.free);
        self.retired.copy_from(&source.retired);
        self.free_retired();
    }

    /// Puts the retired runs on the free lists, once no transaction is open.
    pub(super) fn free_retired(&mut self) {
        for index in 0..self.retired.len() {
            self.release(Direct, self.retired[index]);
        }
        self.retired.clear();
    }

    #[inline]
    pub(in crate::ir) fn edit(&mut self, j: impl Journal, index: u32) -> &mut T {
        self.rows.edit(j, index)
    }

    pub(in crate::ir) fn bytes(&self) -> usize {
        self.rows.bytes() + self.free.bytes() + self.retired.bytes()
    }

    /// The runs on the free lists, at their full capacity. It never ends if a list is cyclic.
    pub(in crate::ir) fn free_runs(&self) -> impl Iterator<Item = Run> {
        (1..SIZE_CLASSES).flat_map(move |class| {
            let len = if class <= EXACT { class } else { EXACT << (class - EXACT) };
            let next = |&start: &u32| self.rows.get(start).map(Row::next_free);
            std::iter::successors(Some(self.free[class]), next)
                .take_while(|&start| start != NONE)
                .map(move |start| Run { start, len })
        })
    }
}

/// Panics if a table would be too long. Unlike the checks for misuse, this can stop an edit
/// halfway, but the undo logs cover all that was written, so a rollback still works.
#[inline(always)]
pub(super) fn check_rows(rows: usize) {
    assert!(rows <= MAX_ROWS, "a table of the IR cannot have more than {MAX_ROWS} rows");
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        let free = vec![NONE; SIZE_CLASSES as usize].into();
        Self { rows: Column::default(), free, retired: Column::default() }
    }
}

impl<T> std::ops::Deref for Pool<T> {
    type Target = Column<T>;

    #[inline]
    fn deref(&self) -> &Column<T> {
        &self.rows
    }
}

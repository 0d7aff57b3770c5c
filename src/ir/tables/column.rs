//! The primitives through which every table is written.
//!
//! A write takes a [`Journal`]. Edits are compiled once for each journal, so outside a
//! transaction they carry no trace of undo.

use std::ops::{Index, Range};

use crate::context::limits::MAX_ROWS;

/// The absent link.
pub(in crate::ir) const NONE: u32 = u32::MAX;

/// Whether writes keep the rows they overwrite.
pub(in crate::ir) trait Journal: Copy {
    const RECORDS: bool;
}

/// Writes outside any transaction.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Direct;

/// Writes that can be rolled back.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Recorded;

impl Journal for Direct {
    const RECORDS: bool = false;
}

impl Journal for Recorded {
    const RECORDS: bool = true;
}

/// A vector of rows with an undo log.
pub(in crate::ir) struct Column<T> {
    rows: Vec<T>,
    undo: Vec<(u32, T)>,
}

/// The state to which a column can be rolled back.
#[derive(Clone, Copy, Default)]
pub(in crate::ir) struct Mark {
    rows: usize,
    undo: usize,
}

/// What is done to all columns alike, whatever their rows.
pub(in crate::ir) trait AnyColumn {
    fn mark(&self) -> Mark;
    fn roll_back(&mut self, mark: Mark);
    fn forget_undo(&mut self);
    fn shrink(&mut self);
    /// The length of the undo log.
    fn num_writes(&self) -> usize;
    /// The row that an entry of the undo log is about.
    fn written_row(&self, write: usize) -> u32;
}

impl<T: Copy> Column<T> {
    #[inline]
    pub(in crate::ir) fn len(&self) -> u32 {
        self.rows.len() as u32
    }

    #[inline]
    pub(in crate::ir) fn get(&self, index: u32) -> Option<&T> {
        self.rows.get(index as usize)
    }

    #[inline]
    pub(in crate::ir) fn run(&self, run: Run) -> &[T] {
        &self.rows[run.start as usize..][..run.len as usize]
    }

    #[inline]
    pub(in crate::ir) fn edit<J: Journal>(&mut self, _: J, index: u32) -> &mut T {
        let row = &mut self.rows[index as usize];
        if J::RECORDS {
            self.undo.push((index, *row));
        }
        row
    }

    /// Overwrites a row, or appends it if `index` is one past the end.
    #[inline]
    pub(in crate::ir) fn put(&mut self, j: impl Journal, index: u32, row: T) {
        if index as usize == self.rows.len() {
            self.rows.push(row);
        } else {
            *self.edit(j, index) = row;
        }
    }

    /// Takes the rows of `source`, and forgets the undo log.
    pub(super) fn copy_from(&mut self, source: &Self) {
        if self.rows.capacity() < source.rows.len() {
            // Growing would copy the old rows first.
            self.rows = Vec::new();
        }
        self.rows.clone_from(&source.rows);
        self.undo.clear();
    }

    /// Drops the last row for good: a rollback does not bring it back.
    #[inline]
    pub(in crate::ir) fn pop(&mut self) -> Option<T> {
        self.rows.pop()
    }

    pub(in crate::ir) fn bytes(&self) -> usize {
        bytes(&self.rows) + bytes(&self.undo)
    }
}

/// The size of a vector's allocation.
pub(in crate::ir) fn bytes<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

impl<T: Copy> AnyColumn for Column<T> {
    fn mark(&self) -> Mark {
        Mark { rows: self.rows.len(), undo: self.undo.len() }
    }

    fn roll_back(&mut self, mark: Mark) {
        self.rows.truncate(mark.rows);
        for (index, old) in self.undo.drain(mark.undo..).rev() {
            if let Some(row) = self.rows.get_mut(index as usize) {
                *row = old;
            }
        }
    }

    fn forget_undo(&mut self) {
        self.undo.clear();
    }

    fn shrink(&mut self) {
        self.rows.shrink_to_fit();
    }

    fn num_writes(&self) -> usize {
        self.undo.len()
    }

    fn written_row(&self, write: usize) -> u32 {
        self.undo[write].0
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Column<T> {
    fn from(rows: Vec<T>) -> Self {
        Self { rows, undo: Vec::new() }
    }
}

impl<T> Index<u32> for Column<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.rows[index as usize]
    }
}

/// Consecutive rows. An empty run starts at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::ir) struct Run {
    pub(in crate::ir) start: u32,
    pub(in crate::ir) len: u32,
}

impl Run {
    #[inline]
    pub(in crate::ir) fn one(start: u32) -> Self {
        Self { start, len: 1 }
    }

    #[inline]
    pub(in crate::ir) fn rows(self) -> Range<u32> {
        self.start..self.start + self.len
    }

    /// The rows reserved for the run: its length up to `EXACT`, then a power of two.
    #[inline]
    pub(in crate::ir) fn capacity(self) -> u32 {
        if self.len <= EXACT { self.len } else { self.len.next_power_of_two() }
    }

    #[inline]
    fn size_class(len: u32) -> u32 {
        if len <= EXACT { len } else { EXACT + (len - 1).ilog2() - EXACT.ilog2() + 1 }
    }
}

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
    /// The runs that were released while a rollback could still bring their rows back.
    pub(in crate::ir) retired: Column<Run>,
}

impl<T: Row> Pool<T> {
    /// Allocates a run and fills it; `row` gets the offset in the run.
    #[inline(always)]
    pub(in crate::ir) fn allocate(
        &mut self,
        j: impl Journal,
        len: usize,
        mut row: impl FnMut(u32) -> T,
    ) -> Run {
        if len == 0 {
            return Run::default();
        }
        if len == 1 {
            return Run::one(self.insert(j, row(0)));
        }
        check_rows(len);
        let class = Run::size_class(len as u32);
        let mut run = Run { start: self.free[class], len: len as u32 };
        if run.start == NONE {
            run.start = self.rows.len();
            let end = run.start as usize + run.capacity() as usize;
            check_rows(end);
            self.rows.rows.extend((0..run.len).map(row));
            if run.len > EXACT {
                self.rows.rows.resize(end, T::vacant(NONE));
            }
        } else {
            *self.free.edit(j, class) = self.rows[run.start].next_free();
            for offset in 0..run.len {
                *self.rows.edit(j, run.start + offset) = row(offset);
            }
        }
        run
    }

    /// The row that [`insert`](Self::insert) will take.
    #[inline(always)]
    pub(in crate::ir) fn next_row(&self) -> u32 {
        self.free[1].min(self.rows.len())
    }

    #[inline(always)]
    pub(in crate::ir) fn insert(&mut self, j: impl Journal, row: T) -> u32 {
        let index = self.next_row();
        if index == self.rows.len() {
            check_rows(index as usize + 1);
            self.rows.rows.push(row);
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
            self.retired.rows.push(run);
            NONE
        } else {
            std::mem::replace(self.free.edit(j, Run::size_class(run.len)), run.start)
        };
        for index in run.rows() {
            *self.rows.edit(j, index) = T::vacant(next);
        }
    }

    /// Takes the rows of `source`, as they will be once its transactions have committed.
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
        self.retired.rows.clear();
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

/// Unlike misuse, this can stop an edit halfway. The undo logs are complete at that point.
#[inline(always)]
fn check_rows(rows: usize) {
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

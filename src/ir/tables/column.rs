//! The primitives through which every table is written.
//!
//! A write takes a [`Journal`]. Edits are compiled once for each journal, so outside a
//! transaction they contain no code for undo.

use std::ops::Index;

use super::Run;

/// The absent link.
pub(in crate::ir) const NONE: u32 = u32::MAX;

/// A type-level flag for whether a write logs the row that it overwrites.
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
    /// The writes and rows that [`seek`](AnyColumn::seek) has undone, the earliest last.
    redo: Vec<(u32, T)>,
}

/// The state to which a column can be rolled back.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ir) struct Mark {
    pub(super) rows: usize,
    pub(super) undo: usize,
}

/// The operations on a column that do not depend on the type of its rows.
pub(in crate::ir) trait AnyColumn {
    fn mark(&self) -> Mark;
    /// Undoes the writes since `mark`. With `log_again`, the log is not truncated and the undoing
    /// writes are appended to it, so that those who watch the log for changes see the rollback.
    fn roll_back(&mut self, mark: Mark, log_again: bool);
    /// Goes back to an earlier mark, or forward to one that it has gone back from. Going forward
    /// must retrace the same marks, with no write in between.
    fn seek(&mut self, mark: Mark);
    fn forget_undo(&mut self);
    fn shrink(&mut self);
    /// The length of the undo log.
    fn num_writes(&self) -> usize;
    /// The row that an entry of the undo log restores.
    fn written_row(&self, write: usize) -> u32;

    fn as_dyn(&mut self) -> &mut dyn AnyColumn
    where
        Self: Sized + 'static,
    {
        self
    }
}

impl<T: Copy> Column<T> {
    #[inline(always)]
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

    /// Appends a row, which a rollback removes.
    #[inline]
    pub(in crate::ir) fn push(&mut self, row: T) {
        self.rows.push(row);
    }

    #[inline]
    pub(super) fn grow(&mut self, count: u32, row: T) {
        self.rows.resize(self.rows.len() + count as usize, row);
    }

    /// Inserts rows before all others, whose indices rise. A rollback leaves them there.
    #[cold]
    pub(super) fn grow_front(&mut self, count: u32, row: T) {
        self.rows.splice(..0, std::iter::repeat_n(row, count as usize));
        self.undo.iter_mut().for_each(|(index, _)| *index += count);
    }

    /// Copies the rows of `source`, and clears the undo log.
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

    pub(super) fn clear(&mut self) {
        self.rows.clear();
    }

    pub(in crate::ir) fn bytes(&self) -> usize {
        bytes(&self.rows) + bytes(&self.undo) + bytes(&self.redo)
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

    fn roll_back(&mut self, mark: Mark, log_again: bool) {
        self.rows.truncate(mark.rows);
        for write in (mark.undo..self.undo.len()).rev() {
            let (index, old) = self.undo[write];
            if let Some(row) = self.rows.get_mut(index as usize) {
                let undone = std::mem::replace(row, old);
                if log_again {
                    self.undo.push((index, undone));
                }
            }
        }
        if !log_again {
            self.undo.truncate(mark.undo);
        }
    }

    fn seek(&mut self, mark: Mark) {
        let Self { rows, undo, redo } = self;
        // A log may name a row that a rollback has removed.
        let swap = |rows: &mut [T], (index, row): (u32, T)| match rows.get_mut(index as usize) {
            Some(place) => (index, std::mem::replace(place, row)),
            None => (index, row),
        };
        while undo.len() > mark.undo
            && let Some(write) = undo.pop()
        {
            redo.push(swap(rows, write));
        }
        while rows.len() > mark.rows
            && let Some(row) = rows.pop()
        {
            redo.push((NONE, row));
        }
        let mut undone = || redo.pop().expect("it has gone back from this mark");
        while rows.len() < mark.rows {
            rows.push(undone().1);
        }
        while undo.len() < mark.undo {
            undo.push(swap(rows, undone()));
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
        Self { rows, undo: Vec::new(), redo: Vec::new() }
    }
}

impl<T> Index<u32> for Column<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.rows[index as usize]
    }
}

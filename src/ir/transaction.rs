//! Transactions: edits that can be rolled back.
//!
//! While a transaction is open, each write logs the row that it overwrites. A rollback applies the
//! logs backwards and truncates the columns to their old lengths. It does not reset the stamp
//! counter, so a handle that was created in the transaction never matches a row again.
//!
//! A row that is freed inside a transaction is not reused until the outermost one commits. So once
//! a row has been reused, no rollback can make its old handle valid again.

use std::ops::{Deref, DerefMut};

use super::Ir;
use super::metadata::FilesMark;
use super::stamp::Serial;
use super::tables::{COLUMNS, Drafts, Mark};

/// An open transaction on an [`Ir`], to which it derefs.
///
/// Dropping it, as an early return or a panic does, rolls back.
///
/// ```
/// use ixir::{context::Context, ir::Ir};
///
/// let mut ir = Ir::new(&Context::default());
/// let old = ir.create_block();
///
/// let mut attempt = ir.transaction();
/// attempt.erase_block(old);
/// let new = attempt.create_block();
/// attempt.roll_back();
/// assert!(old.is_live(&ir) && !new.is_live(&ir));
/// ```
#[derive(Debug)]
#[must_use = "a transaction that is dropped rolls back"]
pub struct Transaction<'a> {
    ir: &'a mut Ir,
    start: Checkpoint,
}

/// The start of a transaction that is not tied to a scope. Prefer [`Ir::transaction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "the transaction stays open until it is committed or rolled back"]
pub struct Checkpoint {
    depth: usize,
    serial: Serial,
}

/// The state at a checkpoint that a rollback restores.
pub(super) struct Saved {
    serial: Serial,
    marks: [Mark; COLUMNS],
    drafts: Drafts,
    files: FilesMark,
    live_ops: u32,
    kept_edits: u64,
    control_edits: u64,
    walk_frames: u32,
}

/// Transactions. They nest: the edits of a committed inner one are undone if the outer one rolls
/// back. Inside a pattern, use [`Rewriter::attempt`](crate::rewrite::Rewriter::attempt).
///
/// A rollback is linear in the edits. It restores everything, including the order of use-lists and
/// the handles of what was erased. Handles to what was created stay stale forever.
///
/// Two cases cost more. Rolling back a transaction that added a resource copies the list of the
/// `Ir`'s resources. The first change to a large dictionary in a transaction copies the entries
/// that have changed since the dictionary was last read as a whole.
impl Ir {
    /// Opens a transaction.
    pub fn transaction(&mut self) -> Transaction<'_> {
        Transaction { start: self.checkpoint(), ir: self }
    }

    /// Opens a transaction, for [`commit`](Self::commit) or [`roll_back`](Self::roll_back) to end.
    pub fn checkpoint(&mut self) -> Checkpoint {
        self.recording.open_transaction();
        let files = self.mark_files();
        let tables = &self.tables;
        let checkpoint = Checkpoint { depth: self.transactions.len(), serial: Serial::fresh() };
        self.transactions.push(Saved {
            serial: checkpoint.serial,
            marks: tables.marks(),
            drafts: tables.drafts.clone(),
            files,
            live_ops: tables.live_ops,
            kept_edits: self.num_kept_edits(),
            control_edits: tables.control_edits,
            walk_frames: tables.frames.stack.len(),
        });
        checkpoint
    }

    /// Whether the transaction that began at `checkpoint` is open, and no editing walk that began
    /// after it is still in progress.
    pub fn can_end(&self, checkpoint: Checkpoint) -> bool {
        let saved = self
            .transactions
            .get(checkpoint.depth)
            .filter(|saved| saved.serial == checkpoint.serial);
        saved.is_some_and(|saved| saved.walk_frames == self.tables.frames.stack.len())
    }

    /// Keeps the edits since `checkpoint`, and ends its transaction and those inside it.
    ///
    /// # Panics
    /// Unless it [can end](Self::can_end).
    #[track_caller]
    pub fn commit(&mut self, checkpoint: Checkpoint) {
        assert!(self.can_end(checkpoint), "{CANNOT_END}");
        self.close_to(checkpoint.depth);
    }

    /// Undoes the edits since `checkpoint`, and ends its transaction and those inside it.
    ///
    /// # Panics
    /// Unless it [can end](Self::can_end).
    #[track_caller]
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        assert!(self.can_end(checkpoint), "{CANNOT_END}");
        self.roll_back_to(checkpoint.depth);
    }

    /// The number of edits that have not been rolled back. Unlike the [revision](Self::revision),
    /// it returns to its old value in a rollback.
    #[inline]
    pub(crate) fn num_kept_edits(&self) -> u64 {
        self.edits - self.undone_edits
    }

    /// Rolls back all transactions but the outermost `depth`.
    pub(super) fn roll_back_to(&mut self, depth: usize) {
        let Some(saved) = self.transactions.get(depth) else { return };
        let is_watched = self.recording.watches_rollback(&self.tables);
        for (column, &mark) in self.tables.columns().into_iter().zip(&saved.marks) {
            column.roll_back(mark, is_watched);
        }
        self.tables.drafts.clone_from(&saved.drafts);
        self.tables.live_ops = saved.live_ops;
        if self.tables.control_edits != saved.control_edits {
            self.tables.control_edits += 1;
        }
        self.edits += 1;
        self.undone_edits = self.edits - saved.kept_edits;
        self.rollbacks += 1;
        self.roll_back_files(saved.files);
        self.close_to(depth);
    }

    fn close_to(&mut self, depth: usize) {
        self.transactions.truncate(depth);
        if depth == 0 {
            self.recording.close_transaction(&mut self.tables);
        }
    }
}

const CANNOT_END: &str =
    "the transaction has ended, is another Ir's, or began before a walk that is in progress";

impl Transaction<'_> {
    /// Keeps the edits.
    ///
    /// # Panics
    /// If it has been ended already, as by ending an older checkpoint through it.
    #[track_caller]
    pub fn commit(self) {
        self.ir.commit(self.start);
    }

    /// Undoes the edits.
    ///
    /// # Panics
    /// If it has been ended already, as by ending an older checkpoint through it.
    #[track_caller]
    pub fn roll_back(self) {
        self.ir.roll_back(self.start);
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if self.ir.can_end(self.start) {
            self.ir.roll_back(self.start);
        }
    }
}

impl Deref for Transaction<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Transaction<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use crate::context::limits::MAX_ROWS;
    use crate::context::{Context, OpName, RawType};
    use crate::ir::Ir;
    use crate::ir::tables::{Counts, NONE, OpData, Recorded};

    /// This calls the tables directly, since the API would need a list of several gigabytes.
    #[test]
    fn a_rollback_undoes_an_edit_that_a_full_table_stopped() {
        let mut ir = Ir::new(&Context::default());
        let (name, start) = (OpName::new(&ir, "t.op").raw(&ir), ir.checkpoint());
        let counts = Counts { operands: 3, results: MAX_ROWS + 1, regions: 1, successors: 0 };
        let ty = |_| RawType::default();
        let create = || ir.tables.create_op(Recorded, NONE, name, OpData::default(), counts, ty);
        let panic = catch_unwind(AssertUnwindSafe(create)).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().contains("more than 536870912 rows"));
        assert!(ir.check_integrity().is_err());
        ir.roll_back(start);
        assert_eq!(ir.check_integrity(), Ok(()));
    }
}

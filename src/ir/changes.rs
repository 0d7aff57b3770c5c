//! Reporting to a cache which ops have been edited.
//!
//! The undo logs already list every row that is written. So while a cache *watches* the `Ir`, edits
//! are logged as in a transaction, and the cache reads the entries that are new since it last
//! looked. Without a watcher, edits pay nothing. To keep the logs short, watching ends
//! automatically after a number of writes proportional to the size of the IR, and the cache must
//! then recompute everything.

use std::sync::atomic::{AtomicU8, Ordering};

use super::handle::Checked;
use super::stamp::Serial;
use super::tables::{AnyColumn, Definition, MIDDLE, Node, Operands, Tables, UseKind, link};
use super::{Ir, Op};

/// Why edits are being recorded, if they are.
#[derive(Default)]
pub(super) struct Recording {
    /// A set of `IN_TRANSACTION` and `WATCHED`. It is atomic because watching starts through `&Ir`.
    reasons: AtomicU8,
    /// How often watching has ended. A [`Watch`] from an earlier epoch is outdated.
    epoch: u64,
}

const IN_TRANSACTION: u8 = 1;
const WATCHED: u8 = 2;

/// How many columns [`Tables::logs`] lists.
const LOGS: usize = 11;

/// A position in the undo logs, from which later edits can be read.
#[derive(Clone, Copy)]
pub(crate) struct Watch {
    identity: Serial,
    epoch: u64,
    lengths: [usize; LOGS],
}

/// What an edit has changed. This is conservative: a reported change may not have happened.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// The op's operands, results, successors or data.
    Op(Op),
    /// The op's position or its neighbours, in a block of `parent`.
    Placed { op: Op, parent: Op },
    /// The arguments, the uses, or the first or last op of a block of this op.
    Block(Op),
    /// Which blocks this op has, or all the ops in one of them.
    Regions(Op),
}

impl Recording {
    #[inline(always)]
    pub(super) fn is_on(&mut self) -> bool {
        *self.reasons.get_mut() != 0
    }

    pub(super) fn open_transaction(&mut self) {
        *self.reasons.get_mut() |= IN_TRANSACTION;
    }

    /// Must be called when the outermost transaction has ended.
    pub(super) fn close_transaction(&mut self, tables: &mut Tables) {
        *self.reasons.get_mut() &= !IN_TRANSACTION;
        self.clear_if_due(tables);
    }

    /// Must be called before a rollback. Returns whether watching continues, in which case the
    /// rollback's own writes must be logged too.
    pub(super) fn watches_rollback(&mut self, tables: &Tables) -> bool {
        if tables.has_long_logs() {
            *self.reasons.get_mut() &= !WATCHED;
            self.epoch += 1;
        }
        *self.reasons.get_mut() & WATCHED != 0
    }

    /// Must be called after each recorded edit. Clears the logs if nothing needs them any more, or
    /// if they are too long to be worth reading.
    #[inline]
    pub(super) fn clear_if_due(&mut self, tables: &mut Tables) {
        let reasons = self.reasons.get_mut();
        if *reasons == 0 || (*reasons == WATCHED && tables.has_long_logs()) {
            tables.forget_undo();
            *reasons = 0;
            self.epoch += 1;
        }
    }
}

impl Ir {
    /// Starts to keep track of edits, for [`changes_since`](Self::changes_since).
    pub(crate) fn watch(&self) -> Watch {
        self.recording.reasons.fetch_or(WATCHED, Ordering::Relaxed);
        let lengths = self.tables.logs().map(|(log, _)| log.num_writes());
        Watch { identity: self.identity, epoch: self.recording.epoch, lengths }
    }

    /// Reports each edit since `watch`. Returns false if the logs no longer have them.
    ///
    /// An erased op is reported as a change to its neighbours or its block.
    pub(crate) fn changes_since(&self, watch: Watch, mut report: impl FnMut(Change)) -> bool {
        if watch.identity != self.identity || watch.epoch != self.recording.epoch {
            return false;
        }
        let logs = self.tables.logs().into_iter().zip(watch.lengths);
        // During a replay, the watch may have begun in a state that is later than the current one.
        if logs.clone().any(|((log, _), known)| known > log.num_writes()) {
            return false;
        }
        for ((log, change_of), known) in logs {
            let rows = (known..log.num_writes()).map(|write| log.written_row(write));
            rows.filter_map(|row| change_of(&self.tables, row)).for_each(&mut report);
        }
        true
    }
}

/// Maps a written row of one column to a change. The row may have been freed, reused or rolled back
/// since the write.
type ChangeOf = fn(&Tables, u32) -> Option<Change>;

impl Tables {
    #[inline(always)]
    fn logs(&self) -> [(&dyn AnyColumn, ChangeOf); LOGS] {
        [
            (&self.ops, Self::change_to_op),
            (&self.op_data, Self::change_to_op),
            (&self.op_next, Self::change_to_place),
            (&self.op_places, Self::change_to_place),
            (&self.operands, Self::change_to_operand),
            (&self.successors, |tables, slot| {
                tables.change_to_op(tables.successor_owners.get(slot)?.op)
            }),
            (&self.values.rows, Self::change_to_value),
            (&self.arguments.rows, |tables, row| {
                tables.owner(tables.arguments.get(row)?.block).map(Change::Block)
            }),
            (&self.blocks.rows, |tables, row| tables.owner(row).map(Change::Block)),
            (&self.block_lists, |tables, row| tables.owner(row).map(Change::Regions)),
            (&self.regions.rows, |tables, row| {
                let region = tables.regions.get(row)?;
                region.stamp.map(|stamp| Change::Regions(Op { index: region.op, stamp }))
            }),
        ]
    }

    /// Whether reading the logs would cost about as much as recomputing the cache.
    fn has_long_logs(&self) -> bool {
        let writes: usize = self.logs().map(|(log, _)| log.num_writes()).into_iter().sum();
        writes > 4096 + self.live_ops as usize
    }

    fn change_to_operand(&self, slot: u32) -> Option<Change> {
        let exists = slot >= MIDDLE || MIDDLE - slot <= self.operand_owners.len();
        self.change_to_op(exists.then(|| Operands::owner(self, slot))?)
    }

    fn change_to_op(&self, op: u32) -> Option<Change> {
        self.live_op(op).map(Change::Op)
    }

    fn change_to_place(&self, op: u32) -> Option<Change> {
        Some(Change::Placed { op: self.live_op(op)?, parent: self.owner(self.block_of(op))? })
    }

    fn change_to_value(&self, value: u32) -> Option<Change> {
        self.values.get(value)?.stamp?;
        match self.values[value].definition() {
            Definition::Result(op) => self.change_to_op(op),
            Definition::Argument(row) => self.owner(self.arguments[row].block).map(Change::Block),
        }
    }

    /// The op around a block, if that is live and in a region.
    fn owner(&self, block: u32) -> Option<Op> {
        let region = link(self.blocks.get(block)?.region)?;
        self.live_op(self.regions[region].op)
    }

    fn live_op(&self, op: u32) -> Option<Op> {
        self.stamp(Node::Op(op)).map(|_| Op::at(self, op))
    }
}

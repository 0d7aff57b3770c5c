//! Telling a cache which ops have been edited.
//!
//! The undo logs already name every row that is written. So while someone watches, edits are
//! recorded as in a transaction, and the watcher reads the logs from where it last stood. Edits
//! that nobody watches pay nothing. To keep the logs short, watching ends by itself after a number
//! of writes in proportion to the size of the IR, and the watcher has to start afresh.

use std::sync::atomic::{AtomicU8, Ordering};

use super::handle::Checked;
use super::stamp::Serial;
use super::tables::{AnyColumn, Definition, MIDDLE, Node, Operands, Tables, UseKind, link};
use super::{Ir, Op};

/// Why edits are being recorded, if they are.
#[derive(Default)]
pub(super) struct Recording {
    /// Atomic, since watching starts through a shared reference.
    reasons: AtomicU8,
    /// How often watching has ended.
    epoch: u64,
}

const IN_TRANSACTION: u8 = 1;
const WATCHED: u8 = 2;

/// How many columns [`Tables::logs`] lists.
const LOGS: usize = 11;

/// A place in the undo logs.
#[derive(Clone, Copy)]
pub(crate) struct Watch {
    identity: Serial,
    epoch: u64,
    lengths: [usize; LOGS],
}

/// What an edit has touched. Changes may be reported that did not happen.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// The op's operands, results, successors or data.
    Op(Op),
    /// The op's place or its neighbours, in a block of `parent`.
    Placed { op: Op, parent: Op },
    /// The arguments, uses or ends of a block of this op.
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

    /// To be called when the outermost transaction has ended.
    pub(super) fn close_transaction(&mut self, tables: &mut Tables) {
        *self.reasons.get_mut() &= !IN_TRANSACTION;
        self.clear_if_due(tables);
    }

    /// To be called before a rollback. Answers whether someone goes on watching, for whom its writes
    /// must be logged too.
    pub(super) fn watches_rollback(&mut self, tables: &Tables) -> bool {
        if tables.has_long_logs() {
            *self.reasons.get_mut() &= !WATCHED;
            self.epoch += 1;
        }
        *self.reasons.get_mut() & WATCHED != 0
    }

    /// To be called after each recorded edit.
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

    /// Reports each edit since `watch`, or answers false if they are no longer known.
    ///
    /// An op that was erased is reported through what was around it.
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

/// What a write to a row of some column means. The row may have been freed, reused or rolled back since.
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

    /// Whether reading the logs would cost about as much as starting afresh.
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

//! What a Python `Context` owns: the `Ir`, and the bookkeeping for the objects that refer to it.
//!
//! Every edit goes through [`State::edit`], and every change of an op's or block's parent is
//! reported to [`Holds`].

mod context;
mod cursor;
mod garbage;
mod held;
mod holds;
mod interned;
mod long_calls;

use std::ops::Deref;
use std::thread::{self, ThreadId};

use ixir::ir::{Block, Checkpoint, InsertPoint, Ir, Op};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

pub(crate) use context::{Context, Locked};
pub(crate) use cursor::Cursor;
pub(crate) use held::{Handle, Held};
pub(crate) use holds::Node;
pub(crate) use interned::Interned;

use crate::errors::value_error;
use cursor::Cursors;
use garbage::Garbage;
use holds::Holds;

/// Derefs to the `Ir` for reading.
pub(crate) struct State {
    ir: Ir,
    holds: Holds,
    garbage: Garbage,
    cursors: Cursors,
    transactions: Vec<OpenTransaction>,
    walks: usize,
    /// Walks and transactions nest on one stack, so all that are open belong to one thread.
    thread: Option<ThreadId>,
    /// Changes whenever a pipeline runs or is rolled back, which may renumber operands.
    pipelines: u64,
}

/// An open transaction, and the counters at its start.
#[derive(Clone, Copy)]
struct OpenTransaction {
    start: Checkpoint,
    pipelines: u64,
    revisits: usize,
    holds: usize,
}

impl State {
    pub(crate) fn new(context: &ixir::context::Context) -> Self {
        Self {
            ir: Ir::new(context),
            holds: Holds::default(),
            garbage: Garbage::default(),
            cursors: Cursors::default(),
            transactions: Vec::new(),
            walks: 0,
            thread: None,
            pipelines: 0,
        }
    }

    /// The IR, for an edit that changes no op's or block's parent.
    pub(crate) fn edit(&mut self) -> &mut Ir {
        self.cursors.freeze(&self.ir);
        self.garbage.note_edit();
        &mut self.ir
    }

    /// Moves an op, detached or not.
    pub(crate) fn move_op(&mut self, op: Op, point: InsertPoint) -> PyResult<()> {
        self.edit().try_move_op(op, point).map_err(value_error)?;
        self.moved(op);
        Ok(())
    }

    pub(crate) fn erase_op(&mut self, op: Op) -> PyResult<()> {
        self.edit().try_erase_op(op).map_err(value_error)?;
        self.moved(op);
        Ok(())
    }

    /// To be called after `op` was inserted, moved, detached or erased.
    pub(crate) fn moved(&mut self, op: Op) {
        self.holds.reparent(&self.ir, Node::Op(op), &mut self.garbage);
        if !self.transactions.is_empty() {
            self.garbage.revisit_after_rollback(op);
        }
    }

    /// To be called after `block` was moved.
    pub(crate) fn moved_block(&mut self, block: Block) {
        self.holds.reparent(&self.ir, Node::Block(block), &mut self.garbage);
    }

    /// Lends the IR to passes, which may move anything.
    pub(crate) fn run_passes<T>(&mut self, run: impl FnOnce(&mut Ir) -> T) -> T {
        self.pipelines += 1;
        let outcome = run(self.edit());
        self.holds.reparent_all(&self.ir, &mut self.garbage);
        outcome
    }

    pub(crate) fn pipelines(&self) -> u64 {
        self.pipelines
    }

    fn claim_thread(&mut self) -> PyResult<()> {
        let current = Some(thread::current().id());
        if self.thread != current && self.walks + self.transactions.len() > 0 {
            return Err(PyRuntimeError::new_err(
                "another thread is in a walk or transaction of this context",
            ));
        }
        self.thread = current;
        Ok(())
    }
}

/// Walks. `Ir::walk` borrows the IR throughout, so the walk owns it, and swaps it back in for the
/// time of each callback.
impl State {
    pub(crate) fn begin_walk(&mut self) -> PyResult<Ir> {
        self.claim_thread()?;
        self.walks += 1;
        let spare = Ir::new(self.ir.context());
        Ok(std::mem::replace(&mut self.ir, spare))
    }

    pub(crate) fn swap(&mut self, ir: &mut Ir) {
        std::mem::swap(&mut self.ir, ir);
    }

    pub(crate) fn end_walk(&mut self, ir: Ir) {
        self.ir = ir;
        self.walks -= 1;
    }
}

/// Transactions.
impl State {
    pub(crate) fn begin_transaction(&mut self) -> PyResult<Checkpoint> {
        self.claim_thread()?;
        let (start, revisits) = (self.ir.checkpoint(), self.garbage.revisits());
        let (pipelines, holds) = (self.pipelines, self.holds.mark());
        self.transactions.push(OpenTransaction { start, pipelines, revisits, holds });
        Ok(start)
    }

    pub(crate) fn transaction_depth(&self) -> usize {
        self.transactions.len()
    }

    /// The number of transactions around the one that began at `start`, if that can end now.
    pub(crate) fn depth_of(&self, start: Checkpoint) -> PyResult<usize> {
        let depth = self.transactions.iter().rposition(|open| open.start == start);
        depth.filter(|_| self.ir.can_end(start)).ok_or_else(|| {
            PyRuntimeError::new_err(
                "the transaction has ended, or began before a walk that is still in progress",
            )
        })
    }

    /// Commits all transactions but the outermost `depth`.
    pub(crate) fn commit_to(&mut self, depth: usize) {
        self.ir.commit(self.transactions[depth].start);
        self.close_to(depth);
    }

    /// Rolls back all transactions but the outermost `depth`.
    pub(crate) fn roll_back_to(&mut self, depth: usize) {
        let OpenTransaction { start, pipelines, revisits, holds } = self.transactions[depth];
        self.edit().roll_back(start);
        self.pipelines += u64::from(self.pipelines != pipelines);
        self.holds.reparent_since(holds, &self.ir, &mut self.garbage);
        self.garbage.rolled_back(revisits);
        self.close_to(depth);
    }

    fn close_to(&mut self, depth: usize) {
        self.transactions.truncate(depth);
        if depth == 0 {
            self.garbage.forget_rollbacks();
        }
        self.collect();
    }
}

impl Deref for State {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        &self.ir
    }
}

//! One run of the workers: handing out batches, and merging their results in program order.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::excerpt::{Excerpt, Original, Template};
use super::log::{Entry, Log};
use super::{BATCH_OPS, Batch, Job, Task, Worker};
use crate::context::Identifier;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Transplant};
use crate::threads::{Spares, Threads};

/// For each thread, the ops that may have been copied and not yet merged, unless a batch is huge.
const OPS_IN_FLIGHT: usize = 4 * BATCH_OPS;

/// The batches that are left of a job.
pub(super) struct Work<'a> {
    pub(super) ops: &'a [Op],
    pub(super) batches: &'a [Batch],
    pub(super) template: &'a Template,
    pub(super) threads: Threads,
}

/// Why the workers have stopped early. All batches before that point have been merged.
pub(super) enum Stop {
    Failure(Diagnostic),
    /// The batch with this index has to be edited in place.
    Outside {
        batch: usize,
        added_symbols: Vec<Identifier>,
    },
}

/// The caller's IR behind its lock.
#[derive(Clone)]
pub(in crate::pass::manager) struct Shared(Arc<RwLock<Original>>);

/// Gives the IR back to the caller, on a panic too.
struct Loan<'a> {
    owner: &'a mut Ir,
    shared: Shared,
}

/// A batch that can be merged.
struct Edited<E> {
    excerpt: Excerpt,
    changed: Vec<bool>,
    log: Vec<Entry<E>>,
    panic: Option<Box<dyn Any + Send>>,
}

impl Work<'_> {
    pub(super) fn run<J: Job>(
        &self,
        ir: &mut Ir,
        parent: Op,
        workers: Vec<J::Worker>,
        job: &mut J,
    ) -> Result<(), Stop> {
        let loan = Loan::new(ir, parent);
        let (original, order) = (&loan.shared, self.starting_order());
        let (workers, spare_excerpts) = (Spares::new(workers), Spares::new([]));
        let (mut transplant, mut waiting, mut next) = (Transplant::default(), BTreeMap::new(), 0);
        let sizes = order.iter().map(|&batch| self.batches[batch].size);
        // Large ops take longer for their size, and the others must not have to wait for one.
        let in_flight = sizes.clone().fold(OPS_IN_FLIGHT, |most, size| most.max(2 * size));
        let outcome = self.threads.split(sizes, 0).in_flight(in_flight).run(
            || (workers.take(), Transplant::default()),
            |(worker, transplant), place| {
                let batch = order[place.start];
                let excerpt = spare_excerpts.take().unwrap_or_else(|| Excerpt::new(self.template));
                (batch, self.edit(batch, original, excerpt, worker, transplant))
            },
            |(batch, result)| {
                waiting.insert(batch, result);
                while let Some(result) = waiting.remove(&next) {
                    let excerpt = self.merge(next, result?, original, job, &mut transplant)?;
                    // The memory of a huge batch is not worth keeping.
                    if self.batches[next].size <= OPS_IN_FLIGHT {
                        spare_excerpts.put(excerpt);
                    }
                    next += 1;
                }
                Ok(())
            },
        );
        outcome.map(drop)
    }

    /// Program order, except that a batch comes first if the others would have to wait for it when
    /// it is started late.
    fn starting_order(&self) -> Vec<usize> {
        let total: usize = self.batches.iter().map(|batch| batch.size).sum();
        let huge = OPS_IN_FLIGHT.max(total / (4 * self.threads.count()));
        let mut order = Vec::from_iter(0..self.batches.len());
        order.sort_by_key(|&batch| self.batches[batch].size <= huge);
        order
    }

    /// Copies a batch and edits it. A worker that does not finish is dropped, since it may be broken.
    fn edit<W: Worker>(
        &self,
        batch: usize,
        original: &Shared,
        mut excerpt: Excerpt,
        slot: &mut Option<W>,
        transplant: &mut Transplant,
    ) -> Result<Edited<W::Event>, Stop> {
        let items = self.batches[batch].items.clone();
        let (first_item, ops) = (items.start, &self.ops[items]);
        let not_copied = || Stop::Outside { batch, added_symbols: Vec::new() };
        let worker = slot.as_mut().ok_or_else(not_copied)?;
        if !excerpt.fill(&original.read(), self.template, ops, transplant) {
            return Err(not_copied());
        }
        let ((log, _scope), mut changed) = (Log::new(&mut excerpt.ir), Vec::new());
        let task =
            Task { excerpt: &mut excerpt, first_item, original, log: &log, changed: &mut changed };
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| worker.run(task)));
        if !matches!(outcome, Ok(true)) {
            *slot = None;
        }
        if matches!(outcome, Ok(false)) || !excerpt.check_edits() {
            return Err(Stop::Outside { batch, added_symbols: excerpt.added_symbols() });
        }
        Ok(Edited { excerpt, changed, log: log.take(), panic: outcome.err() })
    }

    /// Copies the changed ops back, and replays the log. Returns the excerpt, for reuse.
    fn merge<J: Job>(
        &self,
        batch: usize,
        edited: Edited<<J::Worker as Worker>::Event>,
        original: &Shared,
        job: &mut J,
        transplant: &mut Transplant,
    ) -> Result<Excerpt, Stop> {
        let Edited { excerpt, changed, log, panic } = edited;
        if changed.contains(&true) {
            let (original, ops) =
                (&mut *original.write(), &self.ops[self.batches[batch].items.clone()]);
            for number in (0..changed.len()).filter(|&number| changed[number]) {
                excerpt.merge(number, original, ops[number], transplant);
            }
        }
        let ir = &original.read().ir;
        for entry in log {
            match entry {
                Entry::Emitted(diagnostic) => ir.emit(diagnostic),
                Entry::Event(event) => job.replay(ir, event).map_err(Stop::Failure)?,
            }
        }
        panic.map_or(Ok(excerpt), |payload| panic::resume_unwind(payload))
    }
}

impl Shared {
    pub(in crate::pass::manager) fn read(&self) -> RwLockReadGuard<'_, Original> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Original> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Loan<'a> {
    /// The IR is moved and not borrowed, since [`Analyses`](crate::pass::Analyses) has no lifetime.
    fn new(owner: &'a mut Ir, parent: Op) -> Self {
        let children = parent.region(owner, 0).ops(owner);
        let symbols = children.filter_map(|op| Some((op.symbol_name(owner)?, op))).collect();
        let ir = std::mem::replace(owner, Ir::new(owner));
        Self { owner, shared: Shared(Arc::new(RwLock::new(Original { ir, parent, symbols }))) }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        std::mem::swap(self.owner, &mut self.shared.write().ir);
    }
}

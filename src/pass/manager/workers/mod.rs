//! Editing the ops of a symbol table on several threads.
//!
//! An `Ir` has one writer, so a worker copies a batch of ops into an [`Excerpt`] and edits that. The
//! calling thread copies the results back in program order, and replays what the worker has logged,
//! while the others go on. A read-write lock keeps the two kinds of copying apart.
//!
//! A worker's result is speculative. If it has changed or analysed anything outside its batch, it is
//! dropped with all later ones. The calling thread then edits that batch in place, and starts the
//! workers again. Each time it keeps twice as many batches for itself, so restarts are few.

mod batches;
mod excerpt;
mod log;
mod merge;
mod pipeline;

use std::ops::Range;

pub use self::batches::edit_in_batches;
use self::excerpt::Template;
pub(super) use self::excerpt::stands_alone;
pub(super) use self::log::Log;
pub(super) use self::merge::Shared;
use self::merge::Stop;
pub(super) use self::pipeline::{Event, GroupJob};
use crate::context::Context;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, MIN_SHARED_OPS, Op};
use crate::threads::Threads;

/// The ops in a batch, unless the module is huge. An excerpt of this size stays in a core's cache.
const BATCH_OPS: usize = 2048;

/// The most batches for each thread. A batch may pay once for an analysis of the whole module.
const BATCHES_PER_THREAD: usize = 256;

/// Work on a list of ops, as the calling thread sees it.
pub(super) trait Job {
    type Worker: Worker;

    /// `None` if the job cannot be shared.
    fn new_worker(&mut self, ctx: &Context) -> Option<Self::Worker>;

    /// Does the work for the ops with these numbers, without copying them.
    fn run_in_place(&mut self, ir: &mut Ir, items: Range<usize>) -> Result<(), Diagnostic>;

    /// Takes an event that a worker has logged. An error ends the job.
    fn replay(&mut self, ir: &Ir, event: <Self::Worker as Worker>::Event)
    -> Result<(), Diagnostic>;
}

/// The part of a [`Job`] that one thread owns.
pub(super) trait Worker: Send {
    type Event: Send + 'static;

    /// Edits a batch. Returns false if it needed more of the program than its excerpt has.
    fn run(&mut self, task: Task<'_, Self::Event>) -> bool;
}

/// A batch that has been copied for a worker.
pub(super) struct Task<'a, E> {
    excerpt: &'a mut excerpt::Excerpt,
    /// The number in the job of the batch's first op.
    first_item: usize,
    original: &'a Shared,
    log: &'a Log<E>,
    /// For each op that the worker has finished, whether it has changed. Only those are merged.
    changed: &'a mut Vec<bool>,
}

/// Runs `job` on `ops`, which are directly in `parent` and in program order.
pub(super) fn run(
    ir: &mut Ir,
    parent: Op,
    ops: &[Op],
    threads: Threads,
    job: &mut impl Job,
) -> Result<(), Diagnostic> {
    let threads = if ops.len() > 1 { threads.for_op(ir, parent) } else { Threads::One };
    let done = if Threads::ARE_BUILT_IN && threads.is_parallel() {
        share(ir, parent, ops, threads, job)?
    } else {
        0
    };
    if done < ops.len() { job.run_in_place(ir, done..ops.len()) } else { Ok(()) }
}

/// Runs `job` on threads for as long as that is possible. Returns the number of ops that are done.
fn share<J: Job>(
    ir: &mut Ir,
    parent: Op,
    ops: &[Op],
    threads: Threads,
    job: &mut J,
) -> Result<usize, Diagnostic> {
    let (mut plan, mut shared_symbols) = (Vec::new(), Vec::new());
    let (mut next_batch, mut batches_in_place, mut done) = (0, 1, 0);
    while done < ops.len() && can_be_copied(ir, parent, &ops[done..]) {
        let workers = (0..threads.count()).map(|_| job.new_worker(ir)).collect();
        let Some(workers) = workers else { break };
        if done == 0 {
            let Some(batches) = split(ir, ops, threads) else { break };
            plan = batches;
        }
        let mut template = Template::new(ir, parent, &ops[done..]);
        template.shared_symbols = shared_symbols;
        let work = merge::Work { ops, batches: &plan[next_batch..], template: &template, threads };
        match work.run(ir, parent, workers, job) {
            Ok(()) => return Ok(ops.len()),
            Err(Stop::Failure(error)) => return Err(error),
            Err(Stop::Outside { batch, added_symbols }) => {
                // A worker adds a symbol such as `malloc` because it finds none. The next ones will.
                shared_symbols = [template.shared_symbols, added_symbols].concat();
                let first = next_batch + batch;
                next_batch = plan.len().min(first + batches_in_place);
                batches_in_place *= 2;
                done = plan[next_batch - 1].items.end;
                job.run_in_place(ir, plan[first].items.start..done)?;
            }
        }
    }
    Ok(done)
}

fn can_be_copied(ir: &Ir, parent: Op, ops: &[Op]) -> bool {
    let is_table = parent.is_live(ir)
        && parent.has_trait(ir, Trait::SymbolTable)
        && parent.num_regions(ir) == 1
        && parent.num_operands(ir) == 0;
    let Some(block) = is_table.then(|| parent.symbol_block(ir)).flatten() else { return false };
    ops.iter()
        .all(|&op| op.is_live(ir) && op.parent_block(ir) == Some(block) && stands_alone(op, ir))
}

/// Consecutive ops of a job, and the number of ops in them.
struct Batch {
    items: Range<usize>,
    size: usize,
}

/// `None` if the ops are too few, or one has nearly all the work. It is then better left in place,
/// where it takes no more memory and a pipeline nested in it can use the threads.
fn split(ir: &Ir, ops: &[Op], threads: Threads) -> Option<Vec<Batch>> {
    let sizes = threads.map(ops.len(), |number| ops[number].count_ops(ir));
    let (total, largest) = (sizes.iter().sum::<usize>(), *sizes.iter().max()?);
    if threads != Threads::Always && (total < MIN_SHARED_OPS || largest > total / 4 * 3) {
        return None;
    }
    let batch_ops = BATCH_OPS.max(total / (BATCHES_PER_THREAD * threads.count()));
    let batches = threads.split(sizes.iter().copied(), batch_ops);
    let with_size = |items: Range<usize>| Batch { size: sizes[items.clone()].iter().sum(), items };
    Some(batches.ranges().map(with_size).collect())
}

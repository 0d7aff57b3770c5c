//! Runs batches on the pool, and hands their results to the calling thread in order.
//!
//! Each thread takes the next batch that is left. The calling thread is one of them, so the work
//! goes on while the pool is busy. A helper never waits: when it is too far ahead it leaves, and the
//! caller starts it again. Waiting could deadlock, since rayon may run a helper inside a batch that
//! uses the pool itself.

use std::collections::VecDeque;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::Batches;

struct Run<'a, S, R> {
    batches: &'a Batches,
    max_in_flight: usize,
    new_state: &'a (dyn Fn() -> S + Sync),
    work: &'a (dyn Fn(&mut S, Range<usize>) -> R + Sync),
    progress: Mutex<Progress<S, R>>,
    has_result: Condvar,
}

struct Progress<S, R> {
    num_taken: usize,
    /// A slot for each batch that has been started and not taken.
    results: VecDeque<Option<thread::Result<R>>>,
    /// No batch from this one on is to be started.
    end: usize,
    /// The state of each helper that is not running, if it has one yet.
    idle: Vec<Option<S>>,
}

pub(super) fn run<S: Send, R: Send, E>(
    batches: &Batches,
    new_state: &(dyn Fn() -> S + Sync),
    work: &(dyn Fn(&mut S, Range<usize>) -> R + Sync),
    take: &mut dyn FnMut(R) -> Result<(), E>,
) -> Result<Vec<S>, E> {
    let end = batches.ranges().len();
    let num_threads = batches.threads.count().min(end);
    let idle = (1..num_threads).map(|_| None).collect();
    let run = &Run {
        batches,
        max_in_flight: batches.weight_per_thread.saturating_mul(num_threads),
        new_state,
        work,
        progress: Mutex::new(Progress { num_taken: 0, results: VecDeque::new(), end, idle }),
        has_result: Condvar::new(),
    };
    let mut own_state = None;
    rayon::in_place_scope(|scope| {
        let _stop = StopOnDrop(run);
        let mut progress = run.lock();
        while progress.num_taken < end {
            if run.can_start(&progress) {
                for state in progress.idle.drain(..) {
                    scope.spawn(move |_| run.help(state));
                }
            }
            if let Some(result) = progress.results.front_mut().and_then(Option::take) {
                progress.results.pop_front();
                progress.num_taken += 1;
                drop(progress);
                take(result.unwrap_or_else(|payload| panic::resume_unwind(payload)))?;
                progress = run.lock();
            } else if run.can_start(&progress) {
                progress = run.do_next(progress, &mut own_state);
            } else {
                let woken = run.has_result.wait(progress);
                progress = woken.unwrap_or_else(PoisonError::into_inner);
            }
        }
        Ok(())
    })?;
    Ok(run.lock().idle.drain(..).flatten().chain(own_state).collect())
}

impl<S, R> Run<'_, S, R> {
    fn lock(&self) -> MutexGuard<'_, Progress<S, R>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn can_start(&self, progress: &Progress<S, R>) -> bool {
        let (bounds, first) = (&self.batches.bounds, progress.num_taken);
        let next = first + progress.results.len();
        next < progress.end && bounds[next + 1].weight - bounds[first].weight <= self.max_in_flight
    }

    fn help(&self, mut state: Option<S>) {
        let mut progress = self.lock();
        while self.can_start(&progress) {
            progress = self.do_next(progress, &mut state);
            self.has_result.notify_one();
        }
        progress.idle.push(state);
    }

    /// Does the next batch, without holding the lock meanwhile.
    fn do_next<'a>(
        &'a self,
        mut progress: MutexGuard<'a, Progress<S, R>>,
        state: &mut Option<S>,
    ) -> MutexGuard<'a, Progress<S, R>> {
        let number = progress.num_taken + progress.results.len();
        progress.results.push_back(None);
        drop(progress);
        let items = self.batches.bounds[number].item..self.batches.bounds[number + 1].item;
        let work = || (self.work)(state.get_or_insert_with(self.new_state), items);
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        let mut progress = self.lock();
        if result.is_err() {
            // The state may be broken, and all earlier batches have been started.
            progress.end = 0;
        }
        let slot = number - progress.num_taken;
        progress.results[slot] = Some(result);
        progress
    }
}

/// Stops the helpers when the caller leaves, be it by an error or a panic.
struct StopOnDrop<'a, S, R>(&'a Run<'a, S, R>);

impl<S, R> Drop for StopOnDrop<'_, S, R> {
    fn drop(&mut self) {
        self.0.lock().end = 0;
    }
}

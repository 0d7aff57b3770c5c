//! Waiting for a context whose state is locked by a call that has released the GIL.
//!
//! Such a call runs no Python code and waits for nothing, so waiting for it cannot deadlock. Any
//! other holder of the lock was interrupted by Python code, and is not waited for. The atomics here
//! are only accessed with the GIL held.
//!
//! If a thread has run no Python code or long call since it took the lock, it can retake it without
//! releasing the GIL. Walks rely on that, since the state lacks its IR between their callbacks.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, TryLockError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

/// How long a thread stands back for another. There is a limit because a waiting daemon thread
/// never resumes once the interpreter is shutting down.
const PAUSE: Duration = Duration::from_micros(50);
const MAX_PAUSES: usize = 200;

#[derive(Default)]
pub(super) struct LongCalls {
    running: Mutex<()>,
    waiting: AtomicUsize,
    /// Whether threads waited for the last call, and the state has not been locked since.
    owes_turn: AtomicBool,
}

impl LongCalls {
    /// Runs `work` with the GIL released. The caller has locked the state.
    pub(super) fn run<R: Send>(&self, py: Python<'_>, work: impl FnOnce() -> R + Send) -> R {
        let _running = self.running.lock();
        let result = py.detach(work);
        self.owes_turn.store(self.waiting.load(Relaxed) > 0, Relaxed);
        result
    }

    /// Whether the state must be locked through [`wait`](Self::wait). Otherwise a loop of long
    /// calls would starve other threads, as it only releases the GIL while it has the lock.
    #[inline]
    pub(super) fn owes_turn(&self) -> bool {
        self.owes_turn.load(Relaxed)
    }

    /// Lets a waiting thread go first, then calls `try_lock` after each long call until it succeeds.
    #[cold]
    pub(super) fn wait<G>(&self, py: Python<'_>, try_lock: impl Fn() -> Option<G>) -> Option<G> {
        for _ in (0..MAX_PAUSES).take_while(|_| self.owes_turn()) {
            py.detach(|| thread::sleep(PAUSE));
        }
        loop {
            if let Some(guard) = try_lock() {
                self.owes_turn.store(false, Relaxed);
                return Some(guard);
            }
            if !matches!(self.running.try_lock(), Err(TryLockError::WouldBlock)) {
                return None;
            }
            self.waiting.fetch_add(1, Relaxed);
            py.detach(|| drop(self.running.lock()));
            self.waiting.fetch_sub(1, Relaxed);
        }
    }
}

//! The data of a Python `Context`, and the lock on its state.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};

use ixir::text::ParseOptions;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::State;
use super::holds::Node;
use super::long_calls::LongCalls;
use crate::stack;

/// Owns IR, types and attributes. In a `with` block, it is the default for `context` arguments.
///
/// It knows all of ixir's dialects, or only builtin and those that `dialects` names. `load`
/// adds the dialects of modules from `ixir.dialects.load`.
#[pyclass(frozen, weakref, module = "ixir.ir")]
pub(crate) struct Context {
    pub(crate) interner: ixir::context::Context,
    pub(crate) allows_unregistered: AtomicBool,
    pub(crate) emits_errors: AtomicBool,
    /// The attached `DiagnosticHandler`s, oldest first. Python can break a cycle through a list,
    /// and frees a long chain of lists without recursion.
    pub(crate) handlers: OnceLock<Py<PyList>>,
    state: Mutex<State>,
    long_calls: LongCalls,
    /// The holds that were released while the state was locked.
    released: Mutex<Vec<Node>>,
    has_released: AtomicBool,
}

impl Context {
    pub(crate) fn with_interner(interner: ixir::context::Context) -> Self {
        Self {
            allows_unregistered: AtomicBool::new(false),
            emits_errors: AtomicBool::new(false),
            handlers: OnceLock::new(),
            state: Mutex::new(State::new(&interner)),
            long_calls: LongCalls::default(),
            released: Mutex::default(),
            has_released: AtomicBool::new(false),
            interner,
        }
    }

    pub(crate) fn parse_options(&self) -> ParseOptions<'static> {
        let options = ParseOptions::new().file_name("-");
        match self.allows_unregistered.load(Relaxed) {
            true => options.allow_unregistered_dialects(),
            false => options,
        }
    }

    pub(crate) fn check_same(this: &Bound<'_, Self>, other: &Py<Self>, noun: &str) -> PyResult<()> {
        match this.is(other) {
            true => Ok(()),
            false => Err(PyValueError::new_err(format!("the {noun} belongs to another context"))),
        }
    }

    /// Releases a hold, now or when the state is unlocked.
    pub(crate) fn release(&self, node: Node) {
        if let Some(mut state) = self.try_state() {
            state.release(node);
            state.collect();
        } else {
            self.released.lock().unwrap_or_else(PoisonError::into_inner).push(node);
            self.has_released.store(true, Relaxed);
        }
    }

    fn try_state(&self) -> Option<MutexGuard<'_, State>> {
        match self.state.try_lock() {
            Ok(state) => Some(state),
            Err(TryLockError::Poisoned(state)) => Some(state.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}

/// A context's state, locked for one step. Making a Python object can run a finaliser that needs
/// the lock, so objects are made after this is dropped.
pub(crate) struct Locked<'a> {
    context: &'a Bound<'a, Context>,
    state: MutexGuard<'a, State>,
}

impl<'a> Locked<'a> {
    #[inline]
    pub(crate) fn new(context: &'a Bound<'a, Context>) -> PyResult<Self> {
        if !context.get().long_calls.owes_turn()
            && let Some(state) = context.get().try_state()
        {
            return Ok(Self { context, state });
        }
        let state = context.get().long_calls.wait(context.py(), || context.get().try_state());
        let state = state.ok_or_else(|| PyRuntimeError::new_err("the context is in use"))?;
        Ok(Self { context, state })
    }

    /// Runs `work` with the GIL released, and with enough stack for the library's recursion over
    /// types and attributes. Other threads that need this state wait until it is done.
    pub(crate) fn long_call<R: Send>(&mut self, work: impl FnOnce(&mut State) -> R + Send) -> R {
        let state = &mut *self.state;
        self.context.get().long_calls.run(self.context.py(), || stack::with_room(|| work(state)))
    }

    pub(crate) fn context(&self) -> &'a Bound<'a, Context> {
        self.context
    }
}

impl Deref for Locked<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Locked<'_> {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        let context = self.context.get();
        if context.has_released.load(Relaxed) {
            context.has_released.store(false, Relaxed);
            let mut released = context.released.lock().unwrap_or_else(PoisonError::into_inner);
            released.drain(..).for_each(|node| self.state.release(node));
            self.state.collect();
        }
    }
}

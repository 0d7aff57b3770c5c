//! `Context`, and the lock on its state.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use ixir::context::{self as core, BlobGuard};
use ixir::text::ParseOptions;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::scope;
use crate::state::{Node, State};
use crate::transaction::Transaction;

/// Owns IR, types and attributes. In a `with` block, it is the default for `context` arguments.
#[pyclass(frozen, weakref, module = "ixir.ir")]
pub(crate) struct Context {
    pub(crate) interner: ixir::context::Context,
    allows_unregistered: AtomicBool,
    state: Mutex<State>,
    /// Holds that were given up while the state was taken.
    released: Mutex<Vec<Node>>,
    has_released: AtomicBool,
}

#[pymethods]
impl Context {
    #[new]
    fn new() -> Self {
        let interner = ixir::context::Context::new(ixir::dialects::registry());
        Self {
            allows_unregistered: AtomicBool::new(false),
            state: Mutex::new(State::new(&interner)),
            released: Mutex::default(),
            has_released: AtomicBool::new(false),
            interner,
        }
    }

    /// The context of the innermost `with` block, or `None`.
    #[classattr]
    fn current() -> scope::Current {
        scope::Current::Context
    }

    /// Whether parsing and verifying accept ops, types and attributes of unknown dialects.
    #[getter]
    pub(crate) fn allow_unregistered_dialects(&self) -> bool {
        self.allows_unregistered.load(Relaxed)
    }

    #[setter]
    fn set_allow_unregistered_dialects(&self, allow: bool) {
        self.allows_unregistered.store(allow, Relaxed);
    }

    /// The number of ops in the context, once those that nothing can reach are erased.
    #[getter]
    fn num_operations(slf: &Bound<'_, Self>) -> PyResult<usize> {
        let mut state = Locked::new(slf)?;
        state.sweep();
        Ok(state.num_ops())
    }

    /// Whether one of the built-in dialects has an op of this name.
    fn is_registered_operation(&self, operation_name: &str) -> bool {
        ixir::context::OpName::registered(&self.interner, operation_name).is_some()
    }

    /// A `with` block whose edits are undone if an exception leaves it.
    fn transaction(slf: Py<Self>) -> Transaction {
        Transaction::new(slf)
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        scope::enter(&slf, scope::Entered::Context(slf.clone().unbind()));
        slf
    }

    #[pyo3(signature = (*_args))]
    fn __exit__(slf: &Bound<'_, Self>, _args: &Bound<'_, PyTuple>) -> PyResult<()> {
        scope::exit(slf)
    }
}

impl Context {
    pub(crate) fn parse_options(&self) -> ParseOptions<'static> {
        let options = ParseOptions::new().file_name("-");
        match self.allow_unregistered_dialects() {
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

    /// Gives up a hold, now or when the state is put back.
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

/// A context's state, taken for one step. Making a Python object can run a finaliser that wants
/// the state, so objects are made after this is dropped.
pub(crate) struct Locked<'a> {
    context: &'a Bound<'a, Context>,
    state: MutexGuard<'a, State>,
}

impl<'a> Locked<'a> {
    pub(crate) fn new(context: &'a Bound<'a, Context>) -> PyResult<Self> {
        let state = context.get().try_state();
        let state = state.ok_or_else(|| PyRuntimeError::new_err("the context is in use"))?;
        Ok(Self { context, state })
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

/// A type, attribute or location, with the context that it belongs to.
pub(crate) struct Interned<T> {
    pub(crate) context: Py<Context>,
    pub(crate) value: T,
    /// The object may outlive the ops that its value was read from.
    _blobs: BlobGuard,
}

/// A value that may refer to resources.
pub(crate) trait HasBlobs: Copy {
    fn guard(self, ctx: &core::Context) -> BlobGuard;
}

macro_rules! has_blobs {
    ($($ty:ty $(=> $field:ident)?),*) => {$(
        impl HasBlobs for $ty {
            fn guard(self, ctx: &core::Context) -> BlobGuard {
                self$(.$field)?.keep_blobs(ctx)
            }
        }
    )*};
}

has_blobs!(core::Attribute, core::Type, core::Location, core::NamedAttribute => value);

impl<T: HasBlobs> Interned<T> {
    pub(crate) fn new(context: &Bound<'_, Context>, value: T) -> Self {
        let blobs = value.guard(&context.get().interner);
        Self { context: context.clone().unbind(), value, _blobs: blobs }
    }

    pub(crate) fn interner(&self) -> &ixir::context::Context {
        &self.context.get().interner
    }

    /// The value, if it is of this context.
    pub(crate) fn get(&self, context: &Bound<'_, Context>) -> PyResult<T> {
        Context::check_same(context, &self.context, "type, attribute or location")?;
        Ok(self.value)
    }
}

impl<T: PartialEq> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: std::hash::Hash> std::hash::Hash for Interned<T> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.value.hash(hasher);
    }
}

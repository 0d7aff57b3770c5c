//! The methods of `Context`.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::scope;
use crate::state::{Context, Locked};
use crate::transaction::Transaction;

#[pymethods]
impl Context {
    #[new]
    #[pyo3(signature = (*, dialects = None, load = None))]
    fn new(dialects: Option<Vec<String>>, load: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let registry = crate::op_view::registry::with_loaded(load)?;
        let interner = match dialects {
            None => ixir::context::Context::new(registry),
            Some(names) => ixir::context::Context::with_dialects(registry, &names)
                .map_err(|error| PyValueError::new_err(error.to_string()))?,
        };
        Ok(Self::with_interner(interner))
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

//! The methods of `Context`.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::dialect_info::{DialectDescriptor, DialectRegistry, Dialects};
use crate::errors::value_error;
use crate::handlers::{self, DiagnosticHandler};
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
            Some(names) => {
                ixir::context::Context::with_dialects(registry, &names).map_err(value_error)?
            }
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

    /// Whether one of its dialects has an op of this name.
    fn is_registered_operation(&self, operation_name: &str) -> bool {
        ixir::context::OpName::registered(&self.interner, operation_name).is_some()
    }

    /// Whether the diagnostics of a failure go to the handlers, rather than into its `MLIRError`.
    #[getter]
    pub(crate) fn emit_error_diagnostics(&self) -> bool {
        self.emits_errors.load(Relaxed)
    }

    #[setter]
    fn set_emit_error_diagnostics(&self, emit: bool) {
        self.emits_errors.store(emit, Relaxed);
    }

    /// Makes `callback` the first to get each `Diagnostic`. It returns true to consume it, or false
    /// to pass it to the next handler. What none consumes is printed to `sys.stderr`.
    fn attach_diagnostic_handler<'py>(
        &self,
        callback: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, DiagnosticHandler>> {
        handlers::attach(self, callback)
    }

    /// The dialects, by name.
    #[getter]
    fn dialects(slf: Py<Self>) -> Dialects {
        Dialects(slf)
    }

    /// Short for `dialects`.
    #[getter]
    fn d(slf: Py<Self>) -> Dialects {
        Dialects(slf)
    }

    /// The descriptor of a dialect. Raises `ValueError` if the context lacks it.
    fn get_dialect_descriptor(&self, dialect_name: &str) -> PyResult<DialectDescriptor> {
        DialectDescriptor::find(self, dialect_name).map_err(value_error)
    }

    /// Raises `ValueError` unless the context has these dialects, since it cannot gain any.
    fn append_dialect_registry(&self, registry: &DialectRegistry) -> PyResult<()> {
        let mut names = registry.dialect_names.iter();
        names.try_for_each(|name| self.get_dialect_descriptor(name).map(drop))
    }

    /// Has no effect: a context's dialects are loaded from the start.
    fn load_all_available_dialects(&self) {}

    /// Has no effect: passes run on the calling thread, so that objects stay valid through them.
    #[expect(unused_variables, reason = "the name is MLIR's keyword")]
    fn enable_multithreading(&self, enable: bool) {}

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

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.handlers.get())
    }
}

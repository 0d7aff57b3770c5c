//! Diagnostic handlers that are written in Python.
//!
//! The library's diagnostics are collected during a call and delivered after it, when the context's
//! state is unlocked. So a handler may do anything with the IR.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ixir::diagnostic;
use pyo3::exceptions::{PyException, PyRecursionError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::diagnostics::{Diagnostic, render};
use crate::stack;
use crate::state::Context;

/// A callback that is attached to a context until `detach`, or to the end of its `with` block.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct DiagnosticHandler {
    callback: Py<PyAny>,
    /// The context's handlers.
    stack: Py<PyList>,
    had_error: AtomicBool,
}

#[pymethods]
impl DiagnosticHandler {
    /// Removes the handler from its context, if it is still attached.
    fn detach(slf: &Bound<'_, Self>) -> PyResult<()> {
        let stack = slf.get().stack.bind(slf.py());
        stack.iter().position(|other| other.is(slf)).map_or(Ok(()), |index| stack.del_item(index))
    }

    /// Whether it has not been detached.
    #[getter]
    fn attached(slf: &Bound<'_, Self>) -> bool {
        slf.get().stack.bind(slf.py()).iter().any(|other| other.is(slf))
    }

    /// Whether the callback has ever raised an exception.
    #[getter]
    fn had_error(&self) -> bool {
        self.had_error.load(Relaxed)
    }

    fn __enter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (*_args))]
    fn __exit__(slf: &Bound<'_, Self>, _args: &Bound<'_, PyTuple>) -> PyResult<()> {
        Self::detach(slf)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.callback)?;
        visit.call(&self.stack)
    }
}

impl DiagnosticHandler {
    /// Whether the callback consumes the diagnostic. As in MLIR, an exception is reported and means
    /// no, except those that must unwind the stack.
    fn offer(&self, diagnostic: &Bound<'_, Diagnostic>) -> PyResult<bool> {
        let py = diagnostic.py();
        let callback = self.callback.bind(py);
        stack::check()?;
        callback.call1((diagnostic,)).and_then(|answer| answer.is_truthy()).or_else(|error| {
            self.had_error.store(true, Relaxed);
            let is_ordinary = error.is_instance_of::<PyException>(py);
            if !is_ordinary || error.is_instance_of::<PyRecursionError>(py) {
                return Err(error);
            }
            error.write_unraisable(py, Some(callback));
            Ok(false)
        })
    }
}

pub(crate) fn attach<'py>(
    context: &Context,
    callback: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, DiagnosticHandler>> {
    if !callback.is_callable() {
        return Err(PyTypeError::new_err("a diagnostic handler must be callable"));
    }
    let py = callback.py();
    let empty = PyList::empty(py).unbind();
    let stack = context.handlers.get_or_init(|| empty).bind(py);
    let handler = DiagnosticHandler {
        callback: callback.unbind(),
        stack: stack.clone().unbind(),
        had_error: AtomicBool::new(false),
    };
    let handler = Bound::new(py, handler)?;
    stack.append(&handler)?;
    Ok(handler)
}

/// Offers a diagnostic to each handler, newest first, and prints it if none consumes it. The
/// context's state must not be locked.
pub(crate) fn emit(
    context: &Bound<'_, Context>,
    diagnostic: &diagnostic::Diagnostic,
) -> PyResult<()> {
    let py = context.py();
    if let Some(stack) = context.get().handlers.get() {
        let object = Diagnostic::new(context, diagnostic)?;
        for handler in stack.bind(py).to_tuple().iter().rev() {
            let handler = handler.cast_into::<DiagnosticHandler>()?;
            if DiagnosticHandler::attached(&handler) && handler.get().offer(&object)? {
                return Ok(());
            }
        }
    }
    let stderr = py.import("sys")?.getattr("stderr")?;
    if !stderr.is_none() {
        stack::check()?;
        stderr.call_method1("write", (render(context.get(), diagnostic) + "\n",))?;
    }
    Ok(())
}

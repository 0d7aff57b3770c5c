//! Exceptions, and the diagnostics that `MLIRError` carries.

use std::fmt::Display;

use ixir::diagnostic::{Diagnostic, Severity};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

use crate::context::{Context, Interned};
use crate::location::Location;

pyo3::create_exception!(
    ixir.ir,
    MLIRError,
    PyException,
    "Parsing, verifying or a pass failed. `message` says which, and `error_diagnostics` why."
);

/// How grave a diagnostic is.
#[pyclass(frozen, eq, hash, rename_all = "UPPERCASE", module = "ixir.ir")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum DiagnosticSeverity {
    Error,
    Warning,
    Note,
    Remark,
}

/// A message about a place in the IR or its text.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct DiagnosticInfo {
    context: Py<Context>,
    diagnostic: Diagnostic,
}

#[pymethods]
impl DiagnosticInfo {
    /// How grave it is.
    #[getter]
    fn severity(&self) -> DiagnosticSeverity {
        match self.diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Note,
            Severity::Remark => DiagnosticSeverity::Remark,
        }
    }

    /// What it is about.
    #[getter]
    fn location(&self, py: Python<'_>) -> Location {
        Location(Interned::new(self.context.bind(py), self.diagnostic.location()))
    }

    /// The text, without location or notes.
    #[getter]
    fn message(&self) -> String {
        reword(self.diagnostic.message())
    }

    /// The notes that are attached to it.
    #[getter]
    fn notes(&self, py: Python<'_>) -> Vec<Self> {
        let info = |diagnostic| Self { context: self.context.clone_ref(py), diagnostic };
        self.diagnostic.notes().iter().cloned().map(info).collect()
    }

    fn __str__(&self) -> String {
        self.message()
    }
}

/// An `MLIRError`. The context's state must not be taken.
pub(crate) fn failed(context: &Bound<'_, Context>, message: &str, diagnostic: Diagnostic) -> PyErr {
    let diagnostic = diagnostic.located(&context.get().interner);
    let error = MLIRError::new_err(format!("{message}:\n{}", reword(&diagnostic.to_string())));
    let info = DiagnosticInfo { context: context.clone().unbind(), diagnostic };
    let value = error.value(context.py());
    let filled =
        value.setattr("message", message).and_then(|()| value.setattr("error_diagnostics", [info]));
    filled.err().unwrap_or(error)
}

/// The exception for an argument or edit that makes no sense.
pub(crate) fn refused(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// The parser's advice names a flag of the command line.
fn reword(message: &str) -> String {
    message.replace("--allow-unregistered-dialect", "Context.allow_unregistered_dialects")
}

//! The diagnostics that an `MLIRError` carries.

use ixir::diagnostic::{Diagnostic, Severity};
use pyo3::prelude::*;

use crate::classes::Location;
use crate::errors::MLIRError;
use crate::state::{Context, Interned};

/// The severity of a diagnostic.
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
    /// The severity.
    #[getter]
    fn severity(&self) -> DiagnosticSeverity {
        match self.diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Note,
            Severity::Remark => DiagnosticSeverity::Remark,
        }
    }

    /// The location that it refers to.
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

/// An `MLIRError`. The context's state must not be locked.
pub(crate) fn mlir_error(
    context: &Bound<'_, Context>,
    message: &str,
    diagnostic: Diagnostic,
) -> PyErr {
    let diagnostic = diagnostic.located(&context.get().interner);
    let error = MLIRError::new_err(format!("{message}:\n{}", reword(&diagnostic.to_string())));
    let info = DiagnosticInfo { context: context.clone().unbind(), diagnostic };
    let value = error.value(context.py());
    let filled =
        value.setattr("message", message).and_then(|()| value.setattr("error_diagnostics", [info]));
    filled.err().unwrap_or(error)
}

/// Replaces the command-line flag that the parser suggests by its Python equivalent.
fn reword(message: &str) -> String {
    message.replace("--allow-unregistered-dialect", "Context.allow_unregistered_dialects")
}

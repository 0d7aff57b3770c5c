//! Turning a diagnostic into the `MLIRError` that a failed call raises.

use ixir::diagnostic;
use pyo3::prelude::*;

use crate::diagnostics::{DiagnosticInfo, render};
use crate::errors::MLIRError;
use crate::handlers;
use crate::state::Context;

/// An `MLIRError`. The context's state must not be locked.
pub(crate) fn mlir_error(
    context: &Bound<'_, Context>,
    message: &str,
    diagnostic: diagnostic::Diagnostic,
) -> PyErr {
    let error = MLIRError::new_err(format!("{message}:\n{}", render(context.get(), &diagnostic)));
    let fill = || {
        let mut carried = Vec::new();
        if context.get().emit_error_diagnostics() {
            handlers::emit(context, &diagnostic)?;
        } else {
            carried.push(DiagnosticInfo::new(context, &diagnostic));
        }
        let value = error.value(context.py());
        value.setattr("message", message)?;
        value.setattr("error_diagnostics", carried)
    };
    fill().err().unwrap_or(error)
}

//! Exceptions.

use std::fmt::Display;

use pyo3::exceptions::{PyException, PyIndexError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    ixir.ir,
    MLIRError,
    PyException,
    "Parsing, verifying or a pass failed. `message` says which, and `error_diagnostics` why."
);

/// The exception for an invalid argument or edit.
pub(crate) fn value_error(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

pub(crate) fn out_of_range() -> PyErr {
    PyIndexError::new_err("the index is out of range")
}

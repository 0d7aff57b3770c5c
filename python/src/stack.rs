//! Keeping the native stack from overflowing, whatever its size and Python's recursion limit.
//!
//! The library recurses over types, attributes and locations to a bounded depth, and gets a larger
//! stack if the thread's is too small. Python code must stay on the thread's own stack, so a
//! callback for which there is no room raises `RecursionError`.

use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;

/// Enough for the library to parse, print or rewrite the most deeply nested attribute.
const LIBRARY_ROOM: usize = 2 << 20;

/// Enough for a callback to reach the next check, or to handle the exception.
const CALLBACK_ROOM: usize = 48 << 10;

/// Runs `work`, which must run no Python code, with enough stack for any call of the library.
#[inline]
pub(crate) fn with_room<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(LIBRARY_ROOM, 2 * LIBRARY_ROOM, work)
}

/// To be called before calling Python code that may call back into this package.
#[pyfunction(name = "_check_stack")]
pub(crate) fn check() -> PyResult<()> {
    match stacker::remaining_stack() {
        Some(left) if left < CALLBACK_ROOM => Err(PyRecursionError::new_err(
            "too little of the thread's stack is left for a callback",
        )),
        _ => Ok(()),
    }
}

//! `Transaction`: a `with` block around a checkpoint.

use ixir::ir::{Checkpoint, Revision};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::state::{Context, Locked};

/// Keeps the edits of its `with` block, unless an exception leaves it. Transactions nest.
///
/// After a rollback, the objects for what was erased are valid again. Those for what was created
/// count as erased.
#[pyclass(module = "ixir.ir")]
pub(crate) struct Transaction {
    context: Py<Context>,
    /// While it is open, its checkpoint and the revision of the IR then.
    start: Option<(Checkpoint, Revision)>,
}

#[pymethods]
impl Transaction {
    /// Undoes the edits so far, and ends the transaction. Later edits of the block are kept.
    fn roll_back(&mut self, py: Python<'_>) -> PyResult<()> {
        let (start, _) =
            self.start.ok_or_else(|| PyRuntimeError::new_err("the transaction is not open"))?;
        let mut state = Locked::new(self.context.bind(py))?;
        let depth = state.depth_of(start)?;
        state.roll_back_to(depth);
        self.start = None;
        Ok(())
    }

    /// Whether it is open, and the IR has been edited since it began.
    #[getter]
    fn has_changed(&self, py: Python<'_>) -> PyResult<bool> {
        let state = Locked::new(self.context.bind(py))?;
        Ok(self.start.is_some_and(|(_, revision)| revision != state.revision()))
    }

    fn __enter__(mut slf: PyRefMut<'_, Self>) -> PyResult<PyRefMut<'_, Self>> {
        if slf.start.is_some() {
            return Err(PyRuntimeError::new_err("the transaction is open already"));
        }
        let start = {
            let mut state = Locked::new(slf.context.bind(slf.py()))?;
            (state.begin_transaction()?, state.revision())
        };
        slf.start = Some(start);
        Ok(slf)
    }

    #[pyo3(signature = (kind, _value, _traceback, /))]
    fn __exit__(
        &mut self,
        kind: &Bound<'_, PyAny>,
        _value: &Bound<'_, PyAny>,
        _traceback: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let Some((start, _)) = self.start else { return Ok(()) };
        if !kind.is_none() {
            return self.roll_back(kind.py());
        }
        let mut state = Locked::new(self.context.bind(kind.py()))?;
        let depth = state.depth_of(start)?;
        state.commit_to(depth);
        self.start = None;
        Ok(())
    }
}

impl Transaction {
    pub(crate) fn new(context: Py<Context>) -> Self {
        Self { context, start: None }
    }
}

//! The methods of `InsertionPoint`.

use ixir::definition::Trait;
use ixir::ir::{self, InsertPoint, Ir, Op};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::classes::{Block, InsertionPoint, Operation, Place};
use crate::errors::value_error;
use crate::scope;
use crate::state::{Held, Locked};

#[pymethods]
impl InsertionPoint {
    #[new]
    #[pyo3(signature = (block_or_operation, /))]
    fn new(block_or_operation: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = block_or_operation.py();
        if let Ok(block) = block_or_operation.cast::<Block>() {
            return Ok(Self(Place::End(block.get().0.try_clone(py)?)));
        }
        let op = &block_or_operation.cast::<Operation>()?.get().0;
        Ok(Self(Place::Before(op.map(py, |op, ir| parent_block(op, ir).map(|_| op))?)))
    }

    /// The insertion point of the innermost `with` block. Raises `ValueError` if there is none.
    #[classattr]
    fn current() -> scope::Current {
        scope::Current::InsertionPoint
    }

    /// Before the op that is now the first of `block`.
    #[staticmethod]
    fn at_block_begin(py: Python<'_>, block: &Block) -> PyResult<Self> {
        let (mut state, block) = block.0.lock(py)?;
        let first = block.first_op(&state);
        Ok(Self::in_block(&mut state, block, first))
    }

    /// Before the terminator of `block`. An unregistered op does not count as one.
    #[staticmethod]
    fn at_block_terminator(py: Python<'_>, block: &Block) -> PyResult<Self> {
        let terminator = block.0.map(py, |block, ir| {
            let last = block.last_op(ir).filter(|op| op.has_trait(ir, Trait::Terminator));
            last.ok_or_else(|| value_error("the block has no terminator"))
        });
        Ok(Self(Place::Before(terminator?)))
    }

    /// Before the op that now follows `operation`.
    #[staticmethod]
    fn after(py: Python<'_>, operation: &Operation) -> PyResult<Self> {
        let (mut state, op) = operation.0.lock(py)?;
        let (block, next) = (parent_block(op, &state)?, op.next(&state));
        Ok(Self::in_block(&mut state, block, next))
    }

    /// Inserts a detached op.
    fn insert(&self, py: Python<'_>, operation: &Operation) -> PyResult<()> {
        let (mut state, op) = operation.0.lock(py)?;
        let point = self.get(&state)?;
        state.edit().try_insert_op(op, point).map_err(value_error)?;
        state.moved(op);
        Ok(())
    }

    /// The block that ops go into.
    #[getter]
    fn block(&self, py: Python<'_>) -> PyResult<Block> {
        match &self.0 {
            Place::End(block) => block.try_clone(py).map(Block),
            Place::Before(op) => op.map(py, parent_block).map(Block),
        }
    }

    /// The op that they go before, or `None` at the end of the block.
    #[getter]
    fn ref_operation(&self, py: Python<'_>) -> PyResult<Option<Operation>> {
        match &self.0 {
            Place::End(_) => Ok(None),
            Place::Before(op) => op.try_clone(py).map(Operation).map(Some),
        }
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        let context = match &slf.get().0 {
            Place::End(block) => &block.context,
            Place::Before(op) => &op.context,
        };
        scope::enter(context.bind(slf.py()), scope::Entered::Point(slf.clone().unbind()));
        slf
    }

    #[pyo3(signature = (*_args))]
    fn __exit__(slf: &Bound<'_, Self>, _args: &Bound<'_, PyTuple>) -> PyResult<()> {
        scope::exit(slf)
    }
}

impl InsertionPoint {
    /// The point, if an op can go there.
    pub(crate) fn get(&self, state: &Locked<'_>) -> PyResult<InsertPoint> {
        match &self.0 {
            Place::Before(op) => {
                let op = op.get(state)?;
                parent_block(op, state).map(|_| InsertPoint::Before(op))
            }
            Place::End(block) => {
                let block = block.get(state)?;
                if block.last_op(state).is_some_and(|op| op.has_trait(state, Trait::Terminator)) {
                    return Err(PyIndexError::new_err(
                        "the block ends in a terminator: use InsertionPoint.at_block_terminator",
                    ));
                }
                Ok(InsertPoint::End(block))
            }
        }
    }

    fn in_block(state: &mut Locked<'_>, block: ir::Block, before: Option<Op>) -> Self {
        Self(match before {
            Some(op) => Place::Before(Held::new(state, op)),
            None => Place::End(Held::new(state, block)),
        })
    }
}

pub(crate) fn parent_block(op: Op, ir: &Ir) -> PyResult<ir::Block> {
    op.parent_block(ir).ok_or_else(|| value_error("the operation is detached"))
}

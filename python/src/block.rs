//! The methods of `Block` and `Region`.

use ixir::ir::{self, BlockPoint, InsertPoint, Ir, Op};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use crate::arguments::position;
use crate::classes::{Block, Location, Operation, Region, Type};
use crate::errors::value_error;
use crate::lists::{BlockArgumentList, BlockList, OperationIterator, OperationList, create_block};
use crate::state::Held;
use crate::value::AnyValue;
use crate::view_classes::AnyOp;

#[pymethods]
impl Region {
    /// The blocks.
    #[getter]
    fn blocks(&self, py: Python<'_>) -> PyResult<BlockList> {
        self.0.try_clone(py).map(BlockList)
    }

    /// The op that it belongs to.
    #[getter]
    fn owner(&self, py: Python<'_>) -> PyResult<AnyOp> {
        self.0.map(py, |region, ir| Ok(region.parent_op(ir))).map(AnyOp)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        Bound::new(py, self.blocks(py)?)?.try_iter()
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }
}

#[pymethods]
impl Block {
    /// Makes the first block of `parent`. The arguments' locations default to the current one.
    #[staticmethod]
    #[pyo3(signature = (parent, arg_types=None, arg_locs=None))]
    fn create_at_start(
        py: Python<'_>,
        parent: &Region,
        arg_types: Option<&Bound<'_, PyAny>>,
        arg_locs: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        create_block(py, &parent.0, BlockPoint::Start, arg_types, arg_locs)
    }

    /// Makes a block just before this one.
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn create_before(
        &self,
        arg_types: &Bound<'_, PyTuple>,
        arg_locs: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        create_block(arg_types.py(), &self.0, BlockPoint::Before, Some(arg_types), arg_locs)
    }

    /// Makes a block just after this one.
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn create_after(
        &self,
        arg_types: &Bound<'_, PyTuple>,
        arg_locs: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        create_block(arg_types.py(), &self.0, BlockPoint::After, Some(arg_types), arg_locs)
    }

    /// The op that it is in.
    #[getter]
    fn owner(&self, py: Python<'_>) -> PyResult<AnyOp> {
        self.region(py)?.owner(py)
    }

    /// The region that it is in.
    #[getter]
    fn region(&self, py: Python<'_>) -> PyResult<Region> {
        let region = |block: ir::Block, ir: &Ir| {
            block.parent_region(ir).ok_or_else(|| value_error("the block is detached"))
        };
        self.0.map(py, region).map(Region)
    }

    /// The arguments.
    #[getter]
    fn arguments(&self, py: Python<'_>) -> PyResult<BlockArgumentList> {
        self.0.try_clone(py).map(BlockArgumentList)
    }

    /// The ops.
    #[getter]
    fn operations(&self, py: Python<'_>) -> PyResult<OperationList> {
        self.0.try_clone(py).map(OperationList)
    }

    /// The blocks that its last op may branch to.
    #[getter]
    fn successors(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let targets = |block: ir::Block, ir: &Ir| {
            block.last_op(ir).into_iter().flat_map(|last| last.successors(ir)).collect()
        };
        Ok(self.0.map_all(py, targets)?.into_iter().map(Self).collect())
    }

    /// The block of each branch to this one.
    #[getter]
    fn predecessors(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let sources = |block: ir::Block, ir: &Ir| {
            block.users(ir).filter_map(|branch| branch.parent_block(ir)).collect()
        };
        Ok(self.0.map_all(py, sources)?.into_iter().map(Self).collect())
    }

    /// Whether it has not been erased.
    #[getter]
    fn is_live(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.is_live(py)
    }

    /// Adds an argument after the others, and returns it.
    fn add_argument(&self, py: Python<'_>, r#type: &Type, loc: &Location) -> PyResult<AnyValue> {
        let (mut state, block) = self.0.lock(py)?;
        let (ty, loc) = (r#type.0.get(state.context())?, loc.0.get(state.context())?);
        let argument = state.edit().add_argument(block, ty, loc);
        Ok(AnyValue(Held::new(&mut state, argument)))
    }

    /// Erases an argument. Raises `ValueError` if it is still used.
    fn erase_argument(&self, py: Python<'_>, index: isize) -> PyResult<()> {
        let (mut state, block) = self.0.lock(py)?;
        let index = position(index, block.num_arguments(&state))?;
        state.edit().try_remove_arguments_if(block, |number| number == index).map_err(value_error)
    }

    /// Moves an op, detached or not, to the end of the block.
    fn append(&self, py: Python<'_>, operation: &Operation) -> PyResult<()> {
        let (mut state, block) = self.0.lock(py)?;
        let op = operation.0.get(&state)?;
        state.move_op(op, InsertPoint::End(block))
    }

    /// Moves the block to the end of `region`.
    fn append_to(&self, py: Python<'_>, region: &Region) -> PyResult<()> {
        let (mut state, block) = self.0.lock(py)?;
        let region = region.0.get(&state)?;
        state.edit().try_move_block(block, BlockPoint::End(region)).map_err(value_error)?;
        state.moved_block(block);
        Ok(())
    }

    fn __iter__(&self, py: Python<'_>) -> PyResult<OperationIterator> {
        OperationIterator::new(py, &self.0)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let (mut state, block) = self.0.lock(py)?;
        Ok(state.long_call(|state| block.display(state).to_string()))
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }
}

pub(crate) fn entry_block(op: Op, ir: &Ir) -> PyResult<ir::Block> {
    let block = op.regions(ir).next().and_then(|region| region.entry_block(ir));
    block.ok_or_else(|| PyIndexError::new_err("the operation has no body"))
}

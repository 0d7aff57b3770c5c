//! The containers: live views of an op's, region's or block's parts.
//!
//! A slice is a plain list, and so is what an iterator runs over, except for a block's ops.

use ixir::ir::{self, BlockPoint, Op};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyTuple};

use crate::arguments::{items, position};
use crate::classes::{Block, Location, Region, Type, Value};
use crate::errors::{out_of_range, value_error};
use crate::scope;
use crate::state::{Cursor, Handle, Held, Locked};
use crate::value::AnyValue;
use crate::view_classes::AnyOp;

/// A class over `$items`, which wraps each of them in `$item`.
macro_rules! list {
    (
        $(#[$doc:meta])* $name:ident($owner:ty) of $item:ident = |$of:ident, $ir:ident| $items:expr;
        $($methods:tt)*
    ) => {
        $(#[$doc])*
        #[pyclass(frozen, sequence, module = "ixir.ir")]
        pub(crate) struct $name(pub(crate) Held<$owner>);

        #[pymethods]
        impl $name {
            fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
                self.0.read(py, |$of, $ir| count($items))
            }

            fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
                self.0.read(py, |$of, $ir| $items.next().is_some())
            }

            fn __getitem__(&self, index: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
                let py = index.py();
                if let Ok(slice) = index.cast::<PySlice>() {
                    return Ok(self.to_list(py)?.as_any().get_item(slice)?.unbind());
                }
                let index = index.extract()?;
                $item(self.0.map(py, |$of, $ir| nth($items, index))?).into_py_any(py)
            }

            $($methods)*
        }

        impl $name {
            fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
                let all = self.0.map_all(py, |$of, $ir| $items.collect())?;
                PyList::new(py, all.into_iter().map($item))
            }
        }
    };
}

/// A `list!` whose iterator runs over a copy. After `in` stands the iterator's class, if it has one.
macro_rules! short_list {
    ($(#[$doc:meta])* $name:ident($owner:ty) of $item:ident $(in $iterator:ident)? = |$of:ident, $ir:ident| $items:expr; $($methods:tt)*) => {
        $(
            /// Yields the items that a list had at the start.
            #[pyclass(frozen, module = "ixir.ir")]
            pub(crate) struct $iterator(Py<PyIterator>);

            #[pymethods]
            impl $iterator {
                fn __iter__(slf: Py<Self>) -> Py<Self> {
                    slf
                }

                fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
                    self.0.bind(py).clone().next().transpose()
                }
            }
        )?

        list! {
            $(#[$doc])* $name($owner) of $item = |$of, $ir| $items;

            fn __iter__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
                let items = self.to_list(py)?.try_iter()?.unbind();
                $(let items = $iterator(items);)?
                items.into_py_any(py)
            }

            fn __add__<'py>(&self, other: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                self.to_list(other.py())?.add(other.get().to_list(other.py())?)
            }

            $($methods)*
        }
    };
}

short_list! {
    /// An op's operands.
    OpOperandList(Op) of AnyValue = |op, ir| op.operands(ir);

    fn __setitem__(&self, py: Python<'_>, index: isize, value: &Value) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        let (index, value) = (position(index, op.num_operands(&state))?, value.0.get(&state)?);
        state.edit().set_operand(op, index, value);
        Ok(())
    }
}

short_list! {
    /// An op's results.
    OpResultList(Op) of AnyValue = |op, ir| op.results(ir);

    /// The op.
    #[getter]
    fn owner(&self, py: Python<'_>) -> PyResult<AnyOp> {
        self.0.try_clone(py).map(AnyOp)
    }

    /// The type of each.
    #[getter]
    fn types(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let types: Vec<_> = self.0.read(py, |op, ir| op.result_types(ir).collect())?;
        Type::wrap_all(self.0.context.bind(py), &types)
    }
}

short_list! {
    /// The blocks that an op may branch to.
    OpSuccessors(Op) of Block = |op, ir| op.successors(ir);

    fn __setitem__(&self, py: Python<'_>, index: isize, block: &Block) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        let (index, block) = (position(index, op.num_successors(&state))?, block.0.get(&state)?);
        state.edit().set_successor(op, index, block);
        Ok(())
    }
}

short_list! {
    /// An op's regions.
    RegionSequence(Op) of Region in RegionIterator = |op, ir| op.regions(ir);
}

short_list! {
    /// A block's arguments.
    BlockArgumentList(ir::Block) of AnyValue = |block, ir| block.arguments(ir);

    /// The type of each.
    #[getter]
    fn types(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let types: Vec<_> = self.0.read(py, |block, ir| block.argument_types(ir).collect())?;
        Type::wrap_all(self.0.context.bind(py), &types)
    }
}

short_list! {
    /// A region's blocks. `len` and indexing follow a linked list.
    BlockList(ir::Region) of Block in BlockIterator = |region, ir| region.blocks(ir);

    /// Makes a block after the others. The arguments' locations default to the current one.
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn append(&self, arg_types: &Bound<'_, PyTuple>, arg_locs: Option<&Bound<'_, PyAny>>) -> PyResult<Block> {
        create_block(arg_types.py(), &self.0, BlockPoint::End, Some(arg_types), arg_locs)
    }
}

list! {
    /// A block's ops. `len` and indexing follow a linked list.
    OperationList(ir::Block) of AnyOp = |block, ir| block.ops(ir);

    fn __iter__(&self, py: Python<'_>) -> PyResult<OperationIterator> {
        OperationIterator::new(py, &self.0)
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let ops = self.to_list(py)?;
        ops.reverse()?;
        ops.try_iter()
    }
}

/// Yields the ops that a block had at the start, except those that have left it by the time they
/// are reached.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct OperationIterator {
    block: Held<ir::Block>,
    cursor: Cursor<Op>,
}

#[pymethods]
impl OperationIterator {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<AnyOp>> {
        let (mut state, block) = self.block.lock(py)?;
        let is_current = |op: &Op| op.is_live(&state) && op.parent_block(&state) == Some(block);
        Ok(self.cursor.find(&state, is_current).map(|op| AnyOp(Held::new(&mut state, op))))
    }
}

impl OperationIterator {
    pub(crate) fn new(py: Python<'_>, block: &Held<ir::Block>) -> PyResult<Self> {
        let (mut state, block) = block.lock(py)?;
        let first = block.first_op(&state);
        Ok(Self { block: Held::new(&mut state, block), cursor: Cursor::new(&mut state, first) })
    }
}

/// Makes a block at `point(anchor)`.
pub(crate) fn create_block<T: Handle>(
    py: Python<'_>,
    anchor: &Held<T>,
    point: fn(T) -> BlockPoint,
    types: Option<&Bound<'_, PyAny>>,
    locations: Option<&Bound<'_, PyAny>>,
) -> PyResult<Block> {
    let types = items::<Type>(types)?;
    let locations = match locations {
        None => types.iter().map(|_| scope::location(py, None)).collect::<PyResult<_>>()?,
        given => items::<Location>(given)?,
    };
    if locations.len() != types.len() {
        return Err(value_error("there must be one location for each argument"));
    }
    let context = anchor.context.bind(py);
    let arguments = types.iter().zip(&locations);
    let arguments = arguments
        .map(|(ty, loc)| Ok((ty.get().0.get(context)?, loc.get().0.get(context)?)))
        .collect::<PyResult<Vec<_>>>()?;
    let mut state = Locked::new(context)?;
    let point = point(anchor.get(&state)?);
    let ir = state.edit();
    let block = ir.create_block_at(point, &[], ixir::context::Location::unknown(ir));
    ir.insert_arguments(block, 0, &arguments);
    Ok(Block(Held::new(&mut state, block)))
}

fn nth<T>(mut items: impl DoubleEndedIterator<Item = T>, index: isize) -> PyResult<T> {
    let item = match usize::try_from(index) {
        Ok(index) => items.nth(index),
        Err(_) => items.nth_back(index.unsigned_abs() - 1),
    };
    item.ok_or_else(out_of_range)
}

fn count(items: impl Iterator) -> usize {
    match items.size_hint() {
        (least, Some(most)) if least == most => most,
        _ => items.count(),
    }
}

//! The methods of `Operation`.

use ixir::context::OpName;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{InsertPoint, NewOp, Op, Walk};
use ixir::text::PrintOptions;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use smallvec::SmallVec;

use crate::arguments::{items, named_attributes};
use crate::block::entry_block;
use crate::classes::{Block, InsertionPoint, Location, Operation, Type, Value};
use crate::diagnostics::mlir_error;
use crate::errors::value_error;
use crate::insertion_point::parent_block;
use crate::lists::{OpOperandList, OpResultList, OpSuccessors, RegionSequence};
use crate::op_attributes::OpAttributeMap;
use crate::scope;
use crate::state::{Context, Held, Interned, Locked};
use crate::value::AnyValue;
use crate::walk::{WalkOrder, walk};

/// Keeps a mistyped number from exhausting memory.
const MAX_REGIONS: i64 = 1 << 16;

#[pymethods]
impl Operation {
    /// Makes an op, and inserts it at `ip` or at the current insertion point. It stays detached if
    /// there is neither, or `ip` is `False`. Attributes that the op declares become its properties.
    #[staticmethod]
    #[pyo3(signature = (name, results=None, operands=None, attributes=None, successors=None, regions=0, loc=None, ip=None))]
    #[expect(clippy::too_many_arguments, reason = "MLIR's signature")]
    fn create<'py>(
        py: Python<'py>,
        name: &str,
        results: Option<&Bound<'py, PyAny>>,
        operands: Option<&Bound<'py, PyAny>>,
        attributes: Option<&Bound<'py, PyDict>>,
        successors: Option<&Bound<'py, PyAny>>,
        regions: i64,
        loc: Option<Bound<'py, Location>>,
        ip: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        if name.is_empty() || name.contains('\0') {
            return Err(value_error("an op's name must not be empty or have a zero byte"));
        }
        if !(0..=MAX_REGIONS).contains(&regions) {
            return Err(value_error(format_args!("an op can have 0 to {MAX_REGIONS} regions")));
        }
        let loc = scope::location(py, loc)?;
        let context = loc.get().0.context.bind(py);
        let ip = insertion_point(py, ip)?;
        let (results, operands) = (items::<Type>(results)?, items::<Value>(operands)?);
        let successors = items::<Block>(successors)?;
        let entries = named_attributes(context, attributes)?;

        let mut state = Locked::new(context)?;
        let results: Few<_> =
            results.iter().map(|ty| ty.get().0.get(context)).collect::<PyResult<_>>()?;
        let operands: Few<_> =
            operands.iter().map(|value| value.get().0.get(&state)).collect::<PyResult<_>>()?;
        let successors: Few<_> =
            successors.iter().map(|block| block.get().0.get(&state)).collect::<PyResult<_>>()?;
        let point = ip.as_ref().map(|ip| ip.get().get(&state)).transpose()?;
        let name = OpName::new(&state, name);
        let (properties, attributes) =
            name.split_properties(&state, &entries).map_err(value_error)?;
        let new = NewOp::new(name)
            .loc(loc.get().0.value)
            .results(&results)
            .operands(&operands)
            .successors(&successors)
            .regions(regions as usize)
            .properties(properties)
            .attributes(attributes);
        let op = match point {
            Some(point) => state.edit().create_op_at(point, new),
            None => state.edit().create_op(new),
        };
        Ok(Self(Held::new(&mut state, op)))
    }

    /// The op's name, such as `arith.addi`.
    #[getter]
    fn name(&self, py: Python<'_>) -> PyResult<&str> {
        Ok(self.0.read(py, Op::name)?.as_str(&self.0.context.get().interner))
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    /// Whether it has not been erased.
    #[getter]
    fn is_live(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.is_live(py)
    }

    /// The op itself.
    #[getter(operation)]
    fn itself(slf: Py<Self>) -> Py<Self> {
        slf
    }

    /// The op itself: there are no classes for single kinds of op.
    #[getter]
    fn opview(slf: Py<Self>) -> Py<Self> {
        slf
    }

    /// The operands. An item can be assigned to.
    #[getter]
    fn operands(&self, py: Python<'_>) -> PyResult<OpOperandList> {
        self.0.try_clone(py).map(OpOperandList)
    }

    /// The results.
    #[getter]
    fn results(&self, py: Python<'_>) -> PyResult<OpResultList> {
        self.0.try_clone(py).map(OpResultList)
    }

    /// The only result. Raises `ValueError` if there is not exactly one.
    #[getter]
    fn result(&self, py: Python<'_>) -> PyResult<AnyValue> {
        let result = self.0.map(py, |op, ir| match op.num_results(ir) {
            1 => Ok(op.result(ir, 0)),
            count => Err(value_error(format_args!(
                "'{}' has {count} results, not one",
                op.name(ir).as_str(ir)
            ))),
        });
        result.map(AnyValue)
    }

    /// The regions.
    #[getter]
    fn regions(&self, py: Python<'_>) -> PyResult<RegionSequence> {
        self.0.try_clone(py).map(RegionSequence)
    }

    /// The blocks that it may branch to. An item can be assigned to.
    #[getter]
    fn successors(&self, py: Python<'_>) -> PyResult<OpSuccessors> {
        self.0.try_clone(py).map(OpSuccessors)
    }

    /// The properties and attributes, as one map that can be edited.
    #[getter]
    fn attributes(&self, py: Python<'_>) -> PyResult<OpAttributeMap> {
        self.0.try_clone(py).map(OpAttributeMap)
    }

    /// The first block of the first region, as of a function. Raises `IndexError` without one.
    #[getter]
    fn entry_block(&self, py: Python<'_>) -> PyResult<Block> {
        self.0.map(py, entry_block).map(Block)
    }

    /// The op around it, or `None`.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        let (mut state, op) = self.0.lock(py)?;
        Ok(op.parent_op(&state).map(|parent| Self(Held::new(&mut state, parent))))
    }

    /// The block that it is in. Raises `ValueError` if it is detached.
    #[getter]
    fn block(&self, py: Python<'_>) -> PyResult<Block> {
        self.0.map(py, parent_block).map(Block)
    }

    /// Where it comes from.
    #[getter]
    fn location(&self, py: Python<'_>) -> PyResult<Location> {
        Ok(Location(Interned::new(self.0.context.bind(py), self.0.read(py, Op::loc)?)))
    }

    #[setter]
    fn set_location(&self, py: Python<'_>, location: &Location) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        let location = location.0.get(state.context())?;
        state.edit().set_op_loc(op, location);
        Ok(())
    }

    /// Checks the op and all that is in it. Returns `True`, or raises `MLIRError`.
    fn verify(&self, py: Python<'_>) -> PyResult<bool> {
        let outcome = self.0.lock(py).map(|(state, op)| verify(&state, op))?;
        outcome
            .map_err(|error| mlir_error(self.0.context.bind(py), "Verification failed", error))?;
        Ok(true)
    }

    /// A deep copy, inserted as by `create`.
    #[pyo3(signature = (ip=None))]
    fn clone(&self, py: Python<'_>, ip: Option<Bound<'_, PyAny>>) -> PyResult<Self> {
        let ip = insertion_point(py, ip)?;
        let (mut state, op) = self.0.lock(py)?;
        let point = ip.as_ref().map(|ip| ip.get().get(&state)).transpose()?;
        let copy = state.edit().clone_op(op);
        if let Some(point) = point {
            state.edit().insert_op(copy, point);
        }
        Ok(Self(Held::new(&mut state, copy)))
    }

    /// Erases the op and all that is in it. Raises `ValueError` if any of that is still used.
    pub(crate) fn erase(&self, py: Python<'_>) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        state.erase_op(op).or_else(|_| {
            // The user may be garbage that waits for a sweep.
            state.sweep();
            state.erase_op(op)
        })
    }

    /// Takes the op out of its block, and returns it. It keeps its operands and its uses.
    fn detach_from_parent(slf: Bound<'_, Self>) -> PyResult<Bound<'_, Self>> {
        let (mut state, op) = slf.get().0.lock(slf.py())?;
        parent_block(op, &state)?;
        state.edit().detach_op(op);
        state.moved(op);
        drop(state);
        Ok(slf)
    }

    /// Moves the op to just before `other`.
    fn move_before(&self, py: Python<'_>, other: &Self) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        let other = other.0.get(&state)?;
        state.move_op(op, InsertPoint::Before(other))
    }

    /// Moves the op to just after `other`.
    fn move_after(&self, py: Python<'_>, other: &Self) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        let other = other.0.get(&state)?;
        state.move_op(op, InsertPoint::After(other))
    }

    /// Calls `callback` on the op and on each op in it. The callback returns a `WalkResult`, or
    /// `None` to go on. It may raise, and may edit anything: what it erases is not visited.
    #[pyo3(signature = (callback, walk_order=WalkOrder::PostOrder))]
    fn walk(&self, callback: &Bound<'_, PyAny>, walk_order: WalkOrder) -> PyResult<()> {
        walk(&self.0, callback, walk_order)
    }

    /// The op as text. An invalid op is printed in generic form, unless `assume_verified` is set.
    #[pyo3(signature = (binary=false, *, enable_debug_info=false, print_generic_op_form=false, use_local_scope=false, assume_verified=false))]
    fn get_asm(
        &self,
        py: Python<'_>,
        binary: bool,
        enable_debug_info: bool,
        print_generic_op_form: bool,
        use_local_scope: bool,
        assume_verified: bool,
    ) -> PyResult<Py<PyAny>> {
        let (state, op) = self.0.lock(py)?;
        let mut options = PrintOptions::new();
        if enable_debug_info {
            options = options.debug_info();
        }
        if print_generic_op_form || !assume_verified && op.verify(&state).is_err() {
            options = options.generic();
        }
        if use_local_scope {
            options = options.local_scope();
        }
        let mut text = op.display(&state).with_options(options).to_string();
        text.truncate(text.trim_end_matches('\n').len());
        if op.parent_block(&state).is_none() && !use_local_scope {
            text.push('\n');
        }
        drop(state);
        if binary { text.as_bytes().into_py_any(py) } else { text.into_py_any(py) }
    }

    pub(crate) fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.get_asm(py, false, false, false, false, false)?.extract(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Operation {}>", self.name(py).unwrap_or("(erased)"))
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }
}

/// The verifier's checks, and that the context accepts each op's name.
pub(crate) fn verify(state: &Locked<'_>, root: Op) -> Result<(), Diagnostic> {
    let allows_unregistered = state.context().get().allow_unregistered_dialects();
    for op in Walk::ops(root).iter(state).filter(|op| !op.name(state).is_registered(state)) {
        let dialect = op.name(state).dialect(state);
        if !state.has_dialect(dialect) && !allows_unregistered {
            let advice = "set Context.allow_unregistered_dialects to accept it";
            return Err(op.op_error(state, format_args!("is of an unregistered dialect: {advice}")));
        }
    }
    root.verify(state)
}

type Few<T> = SmallVec<[T; 4]>;

/// The meaning of an `ip` argument.
fn insertion_point<'py>(
    py: Python<'py>,
    ip: Option<Bound<'py, PyAny>>,
) -> PyResult<Option<Bound<'py, InsertionPoint>>> {
    Ok(match ip {
        None => scope::point(py),
        Some(ip) if ip.is(PyBool::new(py, false)) => None,
        Some(ip) => Some(ip.cast_into()?),
    })
}

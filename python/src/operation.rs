//! The methods of `Operation`.

use ixir::ir::{InsertPoint, Op};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{OptionalContext, Text, items, named_attributes};
use crate::block::entry_block;
use crate::classes::{Block, Location, Operation};
use crate::errors::value_error;
use crate::failure::mlir_error;
use crate::insertion_point::parent_block;
use crate::lists::{OpOperandList, OpResultList, OpSuccessors, RegionSequence};
use crate::new_op::{Request, insertion_point, one_value};
use crate::op_attributes::OpAttributeMap;
use crate::output::{self, Printing};
use crate::state::{Context, Held, Interned};
use crate::value::{AnyValue, only_result};
use crate::verification::verify;
use crate::view_classes::AnyOp;
use crate::walk::{WalkOrder, walk};
use crate::{parsing, scope};

#[pymethods]
impl Operation {
    /// Makes an op, and inserts it at `ip` or at the current insertion point. It stays detached if
    /// there is neither, or `ip` is `False`. Attributes that the op declares become its properties.
    /// With `infer_type`, result types that are not given are inferred.
    #[staticmethod]
    #[pyo3(signature = (name, results=None, operands=None, attributes=None, successors=None, regions=0, loc=None, ip=None, infer_type=false))]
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
        infer_type: bool,
    ) -> PyResult<AnyOp> {
        let loc = scope::location(py, loc)?;
        let results = items(results)?;
        let mut request = Request {
            infers: infer_type && results.is_empty(),
            results,
            successors: items(successors)?,
            entries: named_attributes(loc.get().0.context.bind(py), attributes)?,
            regions,
            ..Request::default()
        };
        for operand in &items::<PyAny>(operands)? {
            request.operands.push(one_value(operand)?);
        }
        request.create(name, &loc, ip).map(AnyOp)
    }

    /// Reads and verifies one op, from text or bytecode. Raises `MLIRError` if either fails.
    #[staticmethod]
    #[pyo3(signature = (source, *, source_name="", context=None))]
    fn parse(
        py: Python<'_>,
        source: Text,
        source_name: &str,
        context: OptionalContext<'_>,
    ) -> PyResult<AnyOp> {
        parsing::operation(&scope::context(py, context)?, source.as_ref(), source_name).map(AnyOp)
    }

    /// The op's name, such as `arith.addi`.
    #[getter]
    pub(crate) fn name(&self, py: Python<'_>) -> PyResult<&str> {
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

    /// The op as a plain `Operation`, whose members no view has redefined.
    #[getter(operation)]
    fn plain(slf: Bound<'_, Self>) -> PyResult<Bound<'_, Self>> {
        match slf.is_exact_instance_of::<Self>() {
            true => Ok(slf),
            false => Bound::new(slf.py(), Self(slf.get().0.try_clone(slf.py())?)),
        }
    }

    /// The op as an instance of its class in `ixir.dialects`, or else of `OpView`.
    #[getter]
    fn opview(&self, py: Python<'_>) -> PyResult<AnyOp> {
        self.0.try_clone(py).map(AnyOp)
    }

    /// The operands. An item can be assigned to.
    #[getter]
    fn operands(&self, py: Python<'_>) -> PyResult<OpOperandList> {
        self.0.try_clone(py).map(OpOperandList)
    }

    /// The results.
    #[getter]
    pub(crate) fn results(&self, py: Python<'_>) -> PyResult<OpResultList> {
        self.0.try_clone(py).map(OpResultList)
    }

    /// The only result. Raises `ValueError` if there is not exactly one.
    #[getter]
    fn result(&self, py: Python<'_>) -> PyResult<AnyValue> {
        only_result(py, &self.0)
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
        let outcome = self.0.lock(py).map(|(mut state, op)| verify(&mut state, op))?;
        outcome
            .map_err(|error| mlir_error(self.0.context.bind(py), "Verification failed", error))?;
        Ok(true)
    }

    /// A deep copy, inserted as by `create`.
    #[pyo3(signature = (ip=None))]
    fn clone(&self, py: Python<'_>, ip: Option<Bound<'_, PyAny>>) -> PyResult<AnyOp> {
        let ip = insertion_point(py, ip)?;
        let (mut state, op) = self.0.lock(py)?;
        let point = ip.as_ref().map(|ip| ip.get().get(&state)).transpose()?;
        let copy = state.edit().clone_op(op);
        if let Some(point) = point {
            state.edit().insert_op(copy, point);
        }
        Ok(AnyOp(Held::new(&mut state, copy)))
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
    fn detach_from_parent(&self, py: Python<'_>) -> PyResult<AnyOp> {
        let (mut state, op) = self.0.lock(py)?;
        parent_block(op, &state)?;
        state.edit().detach_op(op);
        state.moved(op);
        Ok(AnyOp(Held::new(&mut state, op)))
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
    ///
    /// The data of an attribute with more elements than `large_elements_limit` is left out, and so
    /// is a resource whose text is longer than `large_resource_limit`.
    #[pyo3(signature = (
        binary=false, large_elements_limit=None, large_resource_limit=None, enable_debug_info=false,
        pretty_debug_info=false, print_generic_op_form=false, use_local_scope=false,
        use_name_loc_as_prefix=false, assume_verified=false, skip_regions=false,
    ))]
    #[expect(clippy::too_many_arguments, reason = "MLIR's signature")]
    fn get_asm<'py>(
        &self,
        py: Python<'py>,
        binary: bool,
        large_elements_limit: Option<u64>,
        large_resource_limit: Option<u64>,
        enable_debug_info: bool,
        pretty_debug_info: bool,
        print_generic_op_form: bool,
        use_local_scope: bool,
        use_name_loc_as_prefix: bool,
        assume_verified: bool,
        skip_regions: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let printing = Printing {
            large_elements_limit,
            large_resource_limit,
            enable_debug_info,
            pretty_debug_info,
            print_generic_op_form,
            use_local_scope,
            use_name_loc_as_prefix,
            assume_verified,
            skip_regions,
        };
        Ok(output::text_object(py, &printing.print(py, &self.0)?, binary))
    }

    /// Writes the text to `file`, or to `sys.stdout`. It takes an `AsmState`, or the options of
    /// `get_asm`.
    #[pyo3(signature = (*args, **kwargs))]
    fn print(
        slf: &Bound<'_, Self>,
        args: &Bound<'_, PyTuple>,
        kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        output::print(slf, args, kwargs)
    }

    /// Writes the op to a binary file object. Raises `ValueError` for any version but the newest.
    #[pyo3(signature = (file, desired_version=None))]
    fn write_bytecode(&self, file: Bound<'_, PyAny>, desired_version: Option<i64>) -> PyResult<()> {
        const NEWEST: u64 = ixir::bytecode::VERSION;
        if desired_version.is_some_and(|version| version != NEWEST as i64) {
            return Err(value_error(format_args!("ixir writes only version {NEWEST} of bytecode")));
        }
        let bytes = output::bytecode(file.py(), &self.0)?;
        output::write(Some(file), bytes)
    }

    /// The op's graph in Graphviz's language, as the pass `view-op-graph` draws it.
    fn to_dot(&self, py: Python<'_>) -> PyResult<String> {
        output::graph(py, &self.0)
    }

    /// The graph that a notebook shows, or `None` if the op is large or Graphviz is missing.
    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        output::picture(py, &self.0)
    }

    pub(crate) fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(output::text_object(py, &Printing::default().print(py, &self.0)?, false))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Operation {}>", self.name(py).unwrap_or("(erased)"))
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }
}

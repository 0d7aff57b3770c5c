//! `OpView`, and the native half of `ixir.dialects`.
//!
//! `ixir/dialects/_define.py` makes a subclass of `OpView` for each op. Its constructor is a
//! [`Builder`], and its named parts are [`Accessor`]s, so using it runs no Python code.

mod accessor;
mod builder;
pub(crate) mod groups;
mod interfaces;
pub(crate) mod registry;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use ixir::context::OpName;
use ixir::ir::Op;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple, PyType};

pub(crate) use accessor::Accessor;
pub(crate) use builder::Builder;
pub(crate) use interfaces::{InferShapedTypeOpInterface, InferTypeOpInterface};

use crate::arguments::{OptionalContext, Text, items, named_attributes};
use crate::classes::{Location, Operation};
use crate::diagnostics::mlir_error;
use crate::new_op::Request;
use crate::state::Held;
use crate::{parsing, scope, stack};
use groups::Groups;

/// An op with named parts. `ixir.dialects` has a subclass for each kind of op, and once that is
/// imported, the ops of its kind are instances of it. A view is an `Operation` too.
#[pyclass(frozen, subclass, extends = Operation, module = "ixir.ir")]
pub(crate) struct OpView;

#[pymethods]
impl OpView {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*args, **kwargs))]
    fn new(
        cls: &Bound<'_, PyType>,
        args: &Bound<'_, PyTuple>,
        kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let py = cls.py();
        if let Some(first) = args.iter_borrowed().next()
            && let Ok(existing) = first.cast_exact::<Existing>()
            && let Some(op) = existing.borrow_mut().0.take()
        {
            return Ok(Self::of(op));
        }
        if let Some(builder) = cls.getattr_opt(intern!(py, "_builder"))? {
            return builder.cast::<Builder>()?.get().build(args, kwargs).map(Self::of);
        }
        match (args.extract::<(Bound<'_, Operation>,)>(), kwargs) {
            (Ok((op,)), None) => op.get().0.try_clone(py).map(Self::of),
            _ => Err(PyTypeError::new_err("this view takes one argument, an Operation")),
        }
    }

    /// Makes an op of the class's `OPERATION_NAME`. `results` and `operands` have an item for each
    /// group: one member, a list of them, or `None`. Without `results`, their types are inferred.
    #[classmethod]
    #[pyo3(signature = (results=None, operands=None, attributes=None, successors=None, regions=None, loc=None, ip=None))]
    #[expect(clippy::too_many_arguments, reason = "MLIR's signature")]
    fn build_generic<'py>(
        cls: &Bound<'py, PyType>,
        results: Option<&Bound<'py, PyAny>>,
        operands: Option<&Bound<'py, PyAny>>,
        attributes: Option<&Bound<'py, PyDict>>,
        successors: Option<&Bound<'py, PyAny>>,
        regions: Option<i64>,
        loc: Option<Bound<'py, Location>>,
        ip: Option<Bound<'py, PyAny>>,
    ) -> PyResult<AnyOp> {
        let (name, loc) = (operation_name(cls)?, scope::location(cls.py(), loc)?);
        let context = loc.get().0.context.bind(cls.py());
        let interner = &context.get().interner;
        let def = OpName::registered(interner, &name).and_then(|name| name.description(interner));
        let declared_regions = def.map_or(0, |def| Groups::new(&def.regions).num_single());
        let mut request = Request {
            infers: results.is_none() && def.is_some_and(|def| !def.results.is_empty()),
            successors: items(successors)?,
            entries: named_attributes(context, attributes)?,
            regions: regions.unwrap_or(declared_regions as i64),
            ..Request::default()
        };
        items::<PyAny>(results)?.iter().try_for_each(|group| request.add_results(group))?;
        items::<PyAny>(operands)?.iter().try_for_each(|group| request.add_operands(group))?;
        request.create(&name, &loc, ip).map(AnyOp)
    }

    /// Like `Operation.parse`, but the op must have the class's `OPERATION_NAME`.
    #[classmethod]
    #[pyo3(signature = (source, *, source_name="", context=None))]
    fn parse<'py>(
        cls: &Bound<'py, PyType>,
        source: Text,
        source_name: &str,
        context: OptionalContext<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, expected) = (cls.py(), operation_name(cls)?);
        let context = scope::context(py, context)?;
        let op = parsing::operation(&context, source.as_ref(), source_name)?;
        let mismatch = op.read(py, |op, ir| {
            let is_other = op.name(ir).as_str(ir) != expected;
            is_other.then(|| op.op_error(ir, format_args!("is not a '{expected}'")))
        })?;
        if let Some(error) = mismatch {
            return Err(mlir_error(&context, "Unable to parse operation assembly", error));
        }
        view_as(cls, op)
    }
}

impl OpView {
    fn of(op: Held<Op>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Operation(op)).add_subclass(Self)
    }
}

/// An op that converts to an instance of the view class for its name. The state must not be locked.
pub(crate) struct AnyOp(pub(crate) Held<Op>);

impl<'py> IntoPyObject<'py> for AnyOp {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let mut class = None;
        if !classes().is_empty()
            && let Ok(name) = self.0.read(py, Op::name)
        {
            class = view_class(py, name.as_str(&self.0.context.get().interner));
        }
        match class {
            Some(class) => view_as(&class, self.0),
            None => Bound::new(py, OpView::of(self.0)).map(Bound::into_any),
        }
    }
}

/// Makes ops of `view_class.OPERATION_NAME` instances of `view_class`. Returns the class that they
/// had.
#[pyfunction]
pub(crate) fn register_view(view_class: Bound<'_, PyType>) -> PyResult<Option<Py<PyType>>> {
    if !view_class.is_subclass_of::<OpView>()? {
        return Err(PyTypeError::new_err("the class must be a subclass of OpView"));
    }
    let name = operation_name(&view_class)?;
    Ok(classes().insert(name, view_class.unbind()))
}

/// The view class for ops of this name, or `None`.
#[pyfunction]
pub(crate) fn view_class<'py>(py: Python<'py>, name: &str) -> Option<Bound<'py, PyType>> {
    classes().get(name).map(|class| class.bind(py).clone())
}

/// No Python code may run while this is locked.
fn classes() -> MutexGuard<'static, HashMap<String, Py<PyType>>> {
    static CLASSES: LazyLock<Mutex<HashMap<String, Py<PyType>>>> = LazyLock::new(Mutex::default);
    CLASSES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The argument that makes `OpView.__new__` wrap an op, where it would otherwise build one.
#[pyclass]
struct Existing(Option<Held<Op>>);

/// Only a call of `__new__` can make an instance of a class that is written in Python.
fn view_as<'py>(class: &Bound<'py, PyType>, op: Held<Op>) -> PyResult<Bound<'py, PyAny>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = class.py();
    stack::check()?;
    let new =
        NEW.get_or_try_init(py, || py.get_type::<OpView>().getattr("__new__").map(Bound::unbind))?;
    new.bind(py).call1((class, Existing(Some(op))))
}

fn operation_name(class: &Bound<'_, PyType>) -> PyResult<String> {
    class.getattr(intern!(class.py(), "OPERATION_NAME"))?.extract()
}

//! The methods of `OpView`, and the native half of `ixir.dialects`.
//!
//! `ixir/dialects/_define.py` makes a subclass of `OpView` for each op. Its constructor is a
//! [`Builder`], and its named parts are [`Accessor`]s, so using it runs no Python code.

mod accessor;
mod builder;
mod interfaces;
pub(crate) mod registry;

use ixir::context::OpName;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

pub(crate) use accessor::Accessor;
pub(crate) use builder::Builder;
pub(crate) use interfaces::{InferShapedTypeOpInterface, InferTypeOpInterface};

use crate::arguments::{OptionalContext, Text, items, named_attributes};
use crate::classes::{Location, Operation};
use crate::failure::mlir_error;
use crate::groups::Groups;
use crate::new_op::Request;
use crate::view_classes::{AnyOp, Existing, OpView, operation_name, view_as};
use crate::{parsing, scope};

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

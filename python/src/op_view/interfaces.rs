//! MLIR's interfaces for inferring result types, which every op has whose types follow from its
//! description.

use ixir::context::{self as core, NamedAttribute, OpName};
use ixir::ir::Op;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::OptionalContext;
use crate::classes::{Attribute, Location, Operation, Type};
use crate::errors::value_error;
use crate::new_op::{Request, infer_results};
use crate::scope;
use crate::state::{Context, Held, Locked};
use crate::types::ShapedTypeComponents;
use crate::view_classes::{AnyOp, operation_name, view_class};

/// An op or a view class whose result types can be inferred.
struct Inferring {
    name: String,
    op: Option<Held<Op>>,
    context: Py<Context>,
}

impl Inferring {
    fn new(object: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> PyResult<Self> {
        let py = object.py();
        let (name, op, context) = match object.cast::<Operation>() {
            Ok(op) => {
                let (op, context) = (op.get(), op.get().0.context.clone_ref(py));
                (op.name(py)?.to_owned(), Some(op.0.try_clone(py)?), context)
            }
            Err(_) => {
                let name = operation_name(object.cast::<PyType>()?)?;
                (name, None, scope::context(py, context)?.unbind())
            }
        };
        let dialects = py.import("ixir.dialects")?;
        dialects.call_method1("_import_dialect_of", (&name,))?;
        let flag = view_class(py, &name).map(|class| class.getattr_opt("_infers_results"));
        match flag.transpose()?.flatten() {
            Some(flag) if flag.is_truthy()? => Ok(Self { name, op, context }),
            _ => Err(value_error(format_args!("the result types of '{name}' cannot be inferred"))),
        }
    }

    fn op(&self, py: Python<'_>) -> PyResult<Held<Op>> {
        let op = self.op.as_ref();
        op.ok_or_else(|| PyTypeError::new_err("the interface is of a class, not of an op"))?
            .try_clone(py)
    }

    fn infer(
        &self,
        py: Python<'_>,
        operands: Option<&Bound<'_, PyAny>>,
        attributes: Option<&Attribute>,
        context: OptionalContext<'_>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let context = context.unwrap_or_else(|| self.context.bind(py).clone());
        let mut request = Request::default();
        operands.map(|operands| request.add_operands(operands)).transpose()?;
        let state = Locked::new(&context)?;
        let operands = request.operands.iter().map(|value| value.get().0.get(&state));
        let operands = operands.collect::<PyResult<Vec<_>>>()?;
        let entries: &[NamedAttribute] = match attributes {
            Some(all) => core::Attribute::as_dictionary(all.0.get(&context)?, &state)
                .ok_or_else(|| value_error("the attributes must be a DictAttr"))?,
            None => &[],
        };
        let name = OpName::new(&state, &self.name);
        let (properties, _) = name.split_properties(&state, entries).map_err(value_error)?;
        let types = infer_results(&state, name, &operands, properties)?;
        drop(state);
        Type::wrap_all(&context, &types)
    }
}

macro_rules! interface {
    ($(#[$doc:meta])* $name:ident, $(#[$method_doc:meta])* $method:literal -> $item:ty = $wrap:expr) => {
        $(#[$doc])*
        ///
        /// It is made from an op or a view class, and raises `ValueError` for one that lacks it.
        #[pyclass(frozen, module = "ixir.ir")]
        pub(crate) struct $name(Inferring);

        #[pymethods]
        impl $name {
            #[new]
            #[pyo3(signature = (object, context=None))]
            fn new(object: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> PyResult<Self> {
                Inferring::new(object, context).map(Self)
            }

            /// The op. Raises `TypeError` if the interface was made from a class.
            #[getter]
            fn operation(&self, py: Python<'_>) -> PyResult<Operation> {
                self.0.op(py).map(Operation)
            }

            /// The op's view. Raises `TypeError` if the interface was made from a class.
            #[getter]
            fn opview(&self, py: Python<'_>) -> PyResult<AnyOp> {
                self.0.op(py).map(AnyOp)
            }

            $(#[$method_doc])*
            #[pyo3(name = $method, signature = (operands=None, attributes=None, *, regions=None, context=None, loc=None))]
            #[allow(unused_variables, reason = "no rule for a type reads regions or a location")]
            fn infer(
                &self,
                py: Python<'_>,
                operands: Option<&Bound<'_, PyAny>>,
                attributes: Option<&Attribute>,
                regions: Option<&Bound<'_, PyAny>>,
                context: OptionalContext<'_>,
                loc: Option<&Location>,
            ) -> PyResult<Vec<$item>> {
                let wrap: fn(Bound<'_, PyAny>) -> PyResult<$item> = $wrap;
                let types = self.0.infer(py, operands, attributes, context)?;
                types.into_iter().map(|ty| wrap(ty.into_bound(py))).collect()
            }
        }
    };
}

interface! {
    /// Infers an op's result types.
    InferTypeOpInterface,
    /// The result types of an op with these operands, and the properties among `attributes`.
    "inferReturnTypes" -> Py<PyAny> = |ty| Ok(ty.unbind())
}

interface! {
    /// Infers the shapes and element types of an op's results.
    InferShapedTypeOpInterface,
    /// The components of each result type. Raises `ValueError` if one is not a shaped type.
    "inferReturnTypeComponents" -> ShapedTypeComponents = components
}

fn components(ty: Bound<'_, PyAny>) -> PyResult<ShapedTypeComponents> {
    let Some(has_rank) = ty.getattr_opt("has_rank")? else {
        return Err(value_error(format_args!("'{ty}' is not a shaped type")));
    };
    let shape = has_rank.is_truthy()?.then(|| ty.getattr("shape")).transpose()?;
    ShapedTypeComponents::get(shape, Some(ty.getattr("element_type")?.extract()?), None)
}

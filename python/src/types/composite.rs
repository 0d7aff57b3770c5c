//! The classes for function, tuple and complex types.

use ixir::context::{self as core, TypeKind};
use pyo3::prelude::*;

use crate::arguments::{OptionalContext, items, position};
use crate::classes::Type;
use crate::scope;
use crate::state::Context;
use crate::subclass::{Object, kind, wrong_kind};

kind! {
    /// The type of a function.
    FunctionType: Type;

    /// `(inputs) -> results`.
    #[staticmethod]
    #[pyo3(signature = (inputs, results, context=None))]
    fn get(
        inputs: &Bound<'_, PyAny>,
        results: &Bound<'_, PyAny>,
        context: OptionalContext<'_>,
    ) -> Object {
        let context = &scope::context(inputs.py(), context)?;
        let (inputs, results) = (types(context, inputs)?, types(context, results)?);
        Type::make(context, TypeKind::Function { inputs, results })
    }

    /// The types of the arguments.
    #[getter]
    fn inputs(slf: &Bound<'_, Self>) -> PyResult<Vec<Py<PyAny>>> {
        let ty = slf.as_super().get();
        Type::wrap_all(ty.0.context.bind(slf.py()), ty.contents(core::Type::as_function)?.0)
    }

    /// The types of the results.
    #[getter]
    fn results(slf: &Bound<'_, Self>) -> PyResult<Vec<Py<PyAny>>> {
        let ty = slf.as_super().get();
        Type::wrap_all(ty.0.context.bind(slf.py()), ty.contents(core::Type::as_function)?.1)
    }
}

kind! {
    /// A list of types as one type.
    TupleType: Type;

    /// A type such as `tuple<i32, f32>`.
    #[staticmethod]
    #[pyo3(signature = (elements, context=None))]
    fn get_tuple(elements: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> Object {
        let context = &scope::context(elements.py(), context)?;
        Type::make(context, TypeKind::Tuple(types(context, elements)?))
    }

    /// The type at a position.
    fn get_type(slf: &Bound<'_, Self>, pos: isize) -> Object {
        let all = Self::types(slf)?;
        slf.as_super().get().part(slf.py(), all[position(pos, all.len())?])
    }

    /// The number of types.
    #[getter]
    fn num_types(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(Self::types(slf)?.len())
    }
}

impl TupleType {
    fn types<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a [core::Type]> {
        let TypeKind::Tuple(all) = slf.as_super().get().kind() else { return Err(wrong_kind()) };
        Ok(all)
    }
}

kind! {
    /// The type of complex numbers.
    ComplexType: Type;

    /// A type such as `complex<f32>`, of an integer or floating-point type.
    #[staticmethod]
    fn get(py: Python<'_>, element_type: &Type) -> Object {
        Type::make(element_type.0.context.bind(py), TypeKind::Complex(element_type.0.value))
    }

    /// The type of the two parts.
    #[getter]
    fn element_type(slf: &Bound<'_, Self>) -> Object {
        let ty = slf.as_super().get();
        let &TypeKind::Complex(part) = ty.kind() else { return Err(wrong_kind()) };
        ty.part(slf.py(), part)
    }
}

fn types(context: &Bound<'_, Context>, all: &Bound<'_, PyAny>) -> PyResult<Box<[core::Type]>> {
    items::<Type>(Some(all))?.iter().map(|ty| ty.get().0.get(context)).collect()
}

//! The classes for single kinds of value, type, attribute and affine expression.
//!
//! Objects are made with the most specific class that fits, so MLIR's casts usually only check.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;

use crate::classes::{Attribute, Type, Value};
use crate::errors::value_error;

/// A new object, whose class is chosen when it is made.
pub(crate) type Object = PyResult<Py<PyAny>>;

/// A class without data of its own, with MLIR's casting constructor and `isinstance`.
macro_rules! subclass {
    ($(#[$doc:meta])* $name:ident: $base:ident $(, $option:ident)?; $($methods:tt)*) => {
        $(#[$doc])*
        #[pyclass(frozen, extends = $base, module = "ixir.ir" $(, $option)?)]
        pub(crate) struct $name;

        #[pymethods]
        impl $name {
            #[new]
            #[pyo3(signature = (other, /))]
            fn new<'py>(other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
                crate::subclass::cast(other)
            }

            /// Whether `other` can be cast to this class.
            #[staticmethod]
            fn isinstance(other: &Bound<'_, PyAny>) -> PyResult<bool> {
                Ok(crate::subclass::try_cast::<Self>(other)?.is_some())
            }

            $($methods)*
        }
    };
}

/// A `subclass!` for exactly one kind of type or attribute, which therefore has a `TypeID`.
macro_rules! kind {
    ($(#[$doc:meta])* $name:ident: $base:ident $(, $option:ident)?; $($methods:tt)*) => {
        crate::subclass::subclass! {
            $(#[$doc])*
            $name: $base $(, $option)?;

            /// The `typeid` of the objects of this class.
            #[classattr]
            fn static_typeid() -> crate::type_id::TypeID {
                crate::type_id::TypeID::named(stringify!($name))
            }

            $($methods)*
        }
    };
}

/// Makes an object from its base's data and its classes, the most general first.
macro_rules! instance {
    ($py:expr, $base:expr $(, $class:ident)*) => {
        Py::new($py, PyClassInitializer::from($base)$(.add_subclass($class))*).map(Py::into_any)
    };
}

pub(crate) use {instance, kind, subclass};

/// `object` as a `T`, or `ValueError`.
pub(crate) fn cast<'py, T: PyTypeInfo>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, T>> {
    if let Some(cast) = try_cast(object)? {
        return Ok(cast);
    }
    let (from, to) = (object.get_type().name()?, object.py().get_type::<T>().name()?);
    Err(value_error(format_args!("this {from} cannot be cast to {to}")))
}

/// `object` as a `T`. One that a base class such as `Type(...)` has made, or a user's subclass of
/// it, is judged by its contents.
pub(crate) fn try_cast<'py, T: PyTypeInfo>(
    object: &Bound<'py, PyAny>,
) -> PyResult<Option<Bound<'py, T>>> {
    let py = object.py();
    let specific = if let Ok(cast) = object.cast::<T>() {
        return Ok(Some(cast.clone()));
    } else if let Ok(ty) = object.cast::<Type>() {
        Type::specific(ty.get().0.context.bind(py), ty.get().0.value)?
    } else if let Ok(attribute) = object.cast::<Attribute>() {
        Attribute::specific(attribute.get().0.context.bind(py), attribute.get().0.value)?
    } else if let Ok(value) = object.cast::<Value>()
        && value.get().0.is_live(py)?
    {
        Value::new(py, value.get())?.into_specific(py)?
    } else {
        return Ok(None);
    };
    Ok(specific.into_bound(py).cast_into().ok())
}

/// The error of an accessor whose object has been given a class that does not fit its contents.
pub(crate) fn wrong_kind() -> PyErr {
    value_error("the type, attribute or expression is of another kind")
}

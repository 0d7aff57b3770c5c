//! The classes for single kinds of value, type and attribute.
//!
//! Every object is made with the most specific class that fits, so MLIR's casts only check.

use pyo3::prelude::*;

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
            fn new(other: Bound<'_, PyAny>) -> PyResult<Bound<'_, Self>> {
                other.cast_into().map_err(crate::errors::value_error)
            }

            /// Whether `other` is of this class.
            #[staticmethod]
            fn isinstance(other: &Bound<'_, PyAny>) -> bool {
                other.is_instance_of::<Self>()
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

pub(crate) use {instance, subclass};

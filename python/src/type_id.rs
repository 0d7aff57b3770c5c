//! `TypeID`, which tells the kinds of types and attributes apart.

use std::borrow::Cow;

use pyo3::prelude::*;

/// The identity of a kind of type or attribute, such as all integer types.
#[pyclass(frozen, eq, hash, module = "ixir.ir")]
#[derive(PartialEq, Hash)]
pub(crate) struct TypeID(Cow<'static, str>);

impl TypeID {
    pub(crate) fn named(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

#[pymethods]
impl TypeID {
    fn __repr__(&self) -> String {
        format!("TypeID({})", self.0)
    }
}

//! The classes for strings and for references to symbols.

use ixir::context::{self as core, AttributeKind};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use crate::arguments::{OptionalContext, Text, identifier, list};
use crate::classes::{Attribute, Type};
use crate::errors::value_error;
use crate::scope;
use crate::state::Context;
use crate::subclass::{Object, kind, subclass};

kind! {
    /// A string of bytes.
    StringAttr: Attribute;

    /// The attribute for `value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    pub(crate) fn get(py: Python<'_>, value: Text, context: OptionalContext<'_>) -> Object {
        let kind = AttributeKind::String { bytes: value.as_ref().into(), ty: None };
        Attribute::make(&scope::context(py, context)?, kind)
    }

    /// `"value" : type`.
    #[staticmethod]
    fn get_typed(py: Python<'_>, r#type: &Type, value: Text) -> Object {
        let kind = AttributeKind::String { bytes: value.as_ref().into(), ty: Some(r#type.0.value) };
        Attribute::make(r#type.0.context.bind(py), kind)
    }

    /// The string. Raises `ValueError` if it is not UTF-8.
    #[getter]
    fn value<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a str> {
        str::from_utf8(Self::value_bytes(slf)?).map_err(value_error)
    }

    /// The bytes.
    #[getter]
    fn value_bytes<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a [u8]> {
        slf.as_super().get().contents(core::Attribute::as_bytes)
    }
}

kind! {
    /// A reference to a symbol, which may be nested in others.
    SymbolRefAttr: Attribute, subclass;

    /// A reference such as `@outer::@inner`. One string stands for a list of it alone.
    #[staticmethod]
    #[pyo3(signature = (symbols, context=None))]
    pub(crate) fn get(symbols: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> Object {
        let context = scope::context(symbols.py(), context)?;
        match symbols.cast::<PyString>() {
            Ok(name) => reference(&context, &[name.to_str()?]),
            Err(_) => reference(&context, &list::<PyBackedStr>(symbols)?),
        }
    }

    /// The names, the outermost first.
    #[getter]
    fn value<'a>(slf: &'a Bound<'_, Self>) -> PyResult<Vec<&'a str>> {
        let reference = slf.as_super().get();
        let names = reference.contents(core::Attribute::as_symbol_ref)?.iter();
        names
            .map(|name| str::from_utf8(name.as_bytes(reference.0.interner())).map_err(value_error))
            .collect()
    }
}

subclass! {
    /// A reference to a symbol by one name.
    FlatSymbolRefAttr: SymbolRefAttr;

    /// `@value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    pub(crate) fn get(py: Python<'_>, value: &str, context: OptionalContext<'_>) -> Object {
        reference(&scope::context(py, context)?, &[value])
    }

    /// The name.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(SymbolRefAttr::value(slf.as_super())?.concat())
    }
}

fn reference(context: &Bound<'_, Context>, names: &[impl AsRef<str>]) -> Object {
    let path = names.iter().map(|name| identifier(&context.get().interner, name.as_ref()));
    Attribute::make(context, AttributeKind::SymbolRef(path.collect::<PyResult<_>>()?))
}

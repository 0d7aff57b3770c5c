//! The classes for arrays and dictionaries of attributes.

use ixir::context::{self as core, AttributeKind};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::sequence::sequence;
use crate::arguments::{OptionalContext, items, named_attributes, position};
use crate::classes::Attribute;
use crate::state::{Context, Interned};
use crate::subclass::{Object, kind};
use crate::{scope, stack};

sequence! {
    /// A list of attributes.
    ArrayAttr: Attribute, sequence;

    /// The array of `attributes`.
    #[staticmethod]
    #[pyo3(signature = (attributes, context=None))]
    pub(crate) fn get(attributes: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> Object {
        array(&scope::context(attributes.py(), context)?, &[], attributes)
    }

    fn __add__(slf: &Bound<'_, Self>, more: &Bound<'_, PyAny>) -> Object {
        let first = slf.as_super().get();
        array(first.0.context.bind(slf.py()), first.contents(core::Attribute::as_array)?, more)
    }
}

fn array(
    context: &Bound<'_, Context>,
    first: &[core::Attribute],
    rest: &Bound<'_, PyAny>,
) -> Object {
    let rest = items::<Attribute>(Some(rest))?;
    let all =
        first.iter().copied().map(Ok).chain(rest.iter().map(|item| item.get().0.get(context)));
    Attribute::make(context, AttributeKind::Array(all.collect::<PyResult<_>>()?))
}

kind! {
    /// Attributes by name. An index, and so iterating, gives a `NamedAttribute`.
    DictAttr: Attribute;

    /// The dictionary with the entries of `value`.
    #[staticmethod]
    #[pyo3(signature = (value=None, context=None))]
    pub(crate) fn get(
        py: Python<'_>,
        value: Option<&Bound<'_, PyDict>>,
        context: OptionalContext<'_>,
    ) -> Object {
        let context = scope::context(py, context)?;
        Attribute::make(
            &context,
            AttributeKind::Dictionary(named_attributes(&context, value)?.into()),
        )
    }

    fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(slf.as_super().get().contents(core::Attribute::as_dictionary)?.len())
    }

    fn __contains__(slf: &Bound<'_, Self>, name: &str) -> bool {
        let all = &slf.as_super().get().0;
        all.value.get(all.interner(), name).is_some()
    }

    fn __getitem__(slf: &Bound<'_, Self>, key: &Bound<'_, PyAny>) -> Object {
        let (py, all) = (slf.py(), slf.as_super().get());
        let context = all.0.context.bind(py);
        let Ok(name) = key.cast::<PyString>() else {
            let entries = all.contents(core::Attribute::as_dictionary)?;
            let entry = entries[position(key.extract()?, entries.len())?];
            return NamedAttribute::new(context, entry).into_py_any(py);
        };
        let found = all.0.value.get(all.0.interner(), name.to_str()?);
        Attribute::wrap(context, found.ok_or_else(|| PyKeyError::new_err(name.clone().unbind()))?)
    }
}

/// An entry of a dictionary.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct NamedAttribute(Interned<core::NamedAttribute>);

#[pymethods]
impl NamedAttribute {
    /// The key.
    #[getter]
    pub(crate) fn name(&self) -> String {
        String::from_utf8_lossy(self.0.value.name.as_bytes(self.0.interner())).into_owned()
    }

    /// The value.
    #[getter]
    pub(crate) fn attr(&self, py: Python<'_>) -> Object {
        Attribute::wrap(self.0.context.bind(py), self.0.value.value)
    }

    fn __repr__(&self) -> String {
        let value = self.0.value.value.display(self.0.interner());
        stack::with_room(|| format!("NamedAttribute({}={value})", self.name()))
    }
}

impl NamedAttribute {
    pub(crate) fn new(context: &Bound<'_, Context>, entry: core::NamedAttribute) -> Self {
        Self(Interned::new(context, entry))
    }
}

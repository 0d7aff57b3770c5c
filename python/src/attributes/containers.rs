//! The classes for arrays and dictionaries of attributes.

use std::ops::Range;

use ixir::context::{self as core, AttributeKind};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::numbers::python_number;
use crate::arguments::{OptionalContext, items, named_attributes, position, subscript};
use crate::classes::Attribute;
use crate::state::{Context, Interned};
use crate::subclass::{Object, kind, wrong_kind};
use crate::{scope, stack};

kind! {
    /// A list of attributes.
    ArrayAttr: Attribute, sequence;

    /// The array of `attributes`.
    #[staticmethod]
    #[pyo3(signature = (attributes, context=None))]
    pub(crate) fn get(attributes: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> Object {
        array(&scope::context(attributes.py(), context)?, &[], attributes)
    }

    fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
        slf.as_super().get().num_items()
    }

    fn __iter__(slf: &Bound<'_, Self>) -> PyResult<ArrayAttributeIterator> {
        ArrayAttributeIterator::new(slf.as_super())
    }

    fn __getitem__(slf: &Bound<'_, Self>, index: &Bound<'_, PyAny>) -> Object {
        slf.as_super().get().subscript(index)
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

/// Reading an array of attributes or a dense array as a Python sequence.
impl Attribute {
    pub(super) fn num_items(&self) -> PyResult<usize> {
        match self.kind() {
            AttributeKind::Array(items) => Ok(items.len()),
            AttributeKind::DenseArray(array) => Ok(array.values().len()),
            _ => Err(wrong_kind()),
        }
    }

    /// The item at an index, or a list for a slice.
    pub(super) fn subscript(&self, index: &Bound<'_, PyAny>) -> Object {
        subscript(index, self.num_items()?, |position| self.item(index.py(), position))
    }

    /// `position` must be below `num_items`.
    fn item(&self, py: Python<'_>, position: usize) -> Object {
        match self.kind() {
            AttributeKind::Array(items) => self.part(py, items[position]),
            AttributeKind::DenseArray(array) => python_number(
                py,
                array.values(),
                position,
                array.element_type().signedness(self.0.interner()),
            ),
            _ => Err(wrong_kind()),
        }
    }
}

/// An iterator over an `ArrayAttr` or a dense array.
#[pyclass(module = "ixir.ir")]
pub(crate) struct ArrayAttributeIterator {
    array: Py<Attribute>,
    positions: Range<usize>,
}

impl ArrayAttributeIterator {
    pub(super) fn new(array: &Bound<'_, Attribute>) -> PyResult<Self> {
        Ok(Self { positions: 0..array.get().num_items()?, array: array.clone().unbind() })
    }
}

#[pymethods]
impl ArrayAttributeIterator {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.positions.next().map(|position| self.array.get().item(py, position)).transpose()
    }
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

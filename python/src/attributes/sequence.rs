//! Reading an array of attributes or a dense array as a Python sequence.

use std::ops::Range;

use ixir::context::AttributeKind;
use pyo3::prelude::*;

use super::numbers::python_number;
use crate::arguments::subscript;
use crate::classes::Attribute;
use crate::subclass::{Object, wrong_kind};

/// A `kind!` with a length, an iterator and subscripts.
macro_rules! sequence {
    ($(#[$doc:meta])* $name:ident: $base:ident, $option:ident; $($methods:tt)*) => {
        crate::subclass::kind! {
            $(#[$doc])*
            $name: $base, $option;

            fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
                slf.as_super().get().num_items()
            }

            fn __iter__(slf: &Bound<'_, Self>) -> PyResult<super::ArrayAttributeIterator> {
                super::ArrayAttributeIterator::new(slf.as_super())
            }

            fn __getitem__(slf: &Bound<'_, Self>, index: &Bound<'_, PyAny>) -> Object {
                slf.as_super().get().subscript(index)
            }

            $($methods)*
        }
    };
}

pub(super) use sequence;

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

//! Converting the arguments of Python calls.

use ixir::context::{self as core, AttributeKind, Identifier};
use pyo3::PyTypeInfo;
use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyDict, PyList, PySlice, PyString};
use smallvec::SmallVec;

use crate::classes::Attribute;
use crate::errors::{out_of_range, value_error};
use crate::state::Context;
use crate::subclass::Object;

/// A `context` argument, which defaults to that of the innermost `with` block.
pub(crate) type OptionalContext<'py> = Option<Bound<'py, Context>>;

/// A list that is usually short.
pub(crate) type Few<T> = SmallVec<[T; 4]>;

/// Text, as `str` or `bytes`.
#[derive(FromPyObject)]
pub(crate) enum Text {
    #[pyo3(annotation = "str")]
    Str(PyBackedStr),
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// The items of an iterable argument, each of which must be a `T`.
pub(crate) fn items<'py, T: PyTypeInfo>(
    iterable: Option<&Bound<'py, PyAny>>,
) -> PyResult<Few<Bound<'py, T>>> {
    let Some(iterable) = iterable else { return Ok(Few::new()) };
    match iterable.cast_exact::<PyList>() {
        Ok(list) => list.iter().map(|item| Ok(item.cast_into()?)).collect(),
        Err(_) => {
            crate::stack::check()?;
            iterable.try_iter()?.map(|item| Ok(item?.cast_into()?)).collect()
        }
    }
}

/// The items of an iterable, converted. Unlike a `Vec` argument, it reserves nothing on the word of `len()`.
pub(crate) fn list<'py, T: FromPyObjectOwned<'py>>(all: &Bound<'py, PyAny>) -> PyResult<Vec<T>> {
    let extract = |item: Bound<'py, PyAny>| item.extract::<T>().map_err(Into::into);
    match all.cast_exact::<PyList>() {
        Ok(list) => list.iter().map(extract).collect(),
        Err(_) => all.try_iter()?.map(|item| extract(item?)).collect(),
    }
}

/// The position that a Python index stands for.
pub(crate) fn position(index: isize, len: usize) -> PyResult<usize> {
    let position = usize::try_from(index).ok().or_else(|| len.checked_add_signed(index));
    position.filter(|&position| position < len).ok_or_else(out_of_range)
}

/// `sequence[index]` for a sequence of `len` items: an item, or a list for a slice.
pub(crate) fn subscript(
    index: &Bound<'_, PyAny>,
    len: usize,
    item: impl Fn(usize) -> Object,
) -> Object {
    let Ok(slice) = index.cast::<PySlice>() else { return item(position(index.extract()?, len)?) };
    let slice = slice.indices(len.try_into()?)?;
    let items = PyList::empty(index.py());
    for step in 0..slice.slicelength {
        items.append(item((slice.start + step.cast_signed() * slice.step).cast_unsigned())?)?;
    }
    Ok(items.into_any().unbind())
}

/// Like `Identifier::new`, but a name past the size limit raises instead of panicking.
pub(crate) fn identifier(interner: &core::Context, name: &str) -> PyResult<Identifier> {
    let kind = AttributeKind::String { bytes: name.as_bytes().into(), ty: None };
    let string = core::Attribute::new(interner, kind).map_err(value_error)?;
    string.as_identifier(interner).ok_or_else(|| value_error("a name must be a string"))
}

/// The entries of a `dict` argument.
pub(crate) fn named_attributes(
    context: &Bound<'_, Context>,
    entries: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<core::NamedAttribute>> {
    let entry = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let name = identifier(&context.get().interner, name.cast::<PyString>()?.to_str()?)?;
        Ok(core::NamedAttribute { name, value: value.cast::<Attribute>()?.get().0.get(context)? })
    };
    entries.into_iter().flatten().map(entry).collect()
}

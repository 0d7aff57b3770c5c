//! Numbers in bulk: reading any Python buffer, and showing interned data to NumPy.
//!
//! Reading takes one copy, and showing none. NumPy is not imported for either.

use ixir::context::{self as core, FloatFormat, Signedness, TypeKind};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyMemoryView, PyTuple};

use crate::arguments::list;
use crate::errors::value_error;
use crate::shape::size;

/// A copy of an object with the buffer protocol.
pub(crate) struct Buffer {
    /// In row-major order. Numbers of a known kind are little-endian.
    pub(crate) bytes: Vec<u8>,
    pub(crate) shape: Vec<i64>,
    pub(crate) item_size: usize,
    /// `None` for records, strings and numbers that the buffer protocol has no code for.
    pub(crate) number: Option<Number>,
}

/// The kind of a buffer's items.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Number {
    Bool,
    Signed,
    Unsigned,
    Float,
    Complex,
}

impl Buffer {
    pub(crate) fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = object.py();
        let view = match PyMemoryView::from(object) {
            Ok(view) => view,
            // NumPy has no buffer for an array of a type such as `ml_dtypes.bfloat16`.
            Err(_) if object.hasattr("dtype")? && object.hasattr("tobytes")? => {
                return Self::new(object, copy_of_any(object)?);
            }
            Err(error) => return Err(error),
        };
        let format: String = view.getattr(intern!(py, "format"))?.extract()?;
        if format == "O" {
            return Err(PyTypeError::new_err("the array holds Python objects, not numbers"));
        }
        // Only a view that is contiguous and not empty can be cast.
        let bytes = match view.call_method1(intern!(py, "cast"), (intern!(py, "B"),)) {
            Ok(flat) => PyBuffer::<u8>::get(&flat)?.to_vec(py)?,
            Err(_) => copy_of_any(&view)?,
        };
        let mut buffer = Self::new(&view, bytes)?;
        buffer.interpret(&format);
        Ok(buffer)
    }

    /// The type that fits the items, if there is one.
    pub(crate) fn element_type(
        &self,
        interner: &core::Context,
        signless: bool,
    ) -> Option<core::Type> {
        let integer = |signedness| {
            let signedness = if signless { Signedness::Signless } else { signedness };
            Some(TypeKind::Integer { width: u32::try_from(8 * self.item_size).ok()?, signedness })
        };
        let float = |size| FLOATS.into_iter().find(|format| format.width() as usize == 8 * size);
        let kind = match self.number? {
            Number::Bool => return Some(core::Type::integer(interner, 1)),
            Number::Signed => integer(Signedness::Signed)?,
            Number::Unsigned => integer(Signedness::Unsigned)?,
            Number::Float => TypeKind::Float(float(self.item_size)?),
            Number::Complex => {
                TypeKind::Complex(core::Type::float(interner, float(self.item_size / 2)?))
            }
        };
        core::Type::new(interner, kind).ok()
    }

    /// Whether it has one dimension, and each item is the same number when it is read as `element`.
    pub(crate) fn is_list_of(&self, interner: &core::Context, element: core::Type) -> bool {
        self.shape.len() == 1
            && self.number != Some(Number::Unsigned)
            && self.element_type(interner, true) == Some(element)
    }

    fn new(array: &Bound<'_, PyAny>, bytes: Vec<u8>) -> PyResult<Self> {
        let shape = list(&array.getattr(intern!(array.py(), "shape"))?)?;
        let item_size = array.getattr(intern!(array.py(), "itemsize"))?.extract()?;
        Ok(Self { bytes, shape, item_size, number: None })
    }

    /// Takes the kind of number and the byte order from a format of Python's `struct` module.
    fn interpret(&mut self, format: &str) {
        let number = match format.trim_start_matches(['@', '=', '<', '>', '!']) {
            "?" => Number::Bool,
            "b" | "h" | "i" | "l" | "q" | "n" => Number::Signed,
            "B" | "H" | "I" | "L" | "Q" | "N" => Number::Unsigned,
            "e" | "f" | "d" => Number::Float,
            "Zf" | "Zd" | "F" | "D" => Number::Complex,
            _ => return,
        };
        self.number = Some(number);
        let is_big_endian = format.starts_with(['>', '!'])
            || cfg!(target_endian = "big") && !format.starts_with('<');
        let part_size = if number == Number::Complex { self.item_size / 2 } else { self.item_size };
        if number == Number::Bool {
            self.bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        } else if is_big_endian && part_size > 1 {
            self.bytes.chunks_exact_mut(part_size).for_each(<[u8]>::reverse);
        }
    }
}

/// The formats that NumPy has.
const FLOATS: [FloatFormat; 3] = [FloatFormat::F16, FloatFormat::F32, FloatFormat::F64];

/// The bytes of a view or array, whatever its strides.
fn copy_of_any(array: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    Ok(array.call_method0("tobytes")?.cast::<PyBytes>()?.as_bytes().into())
}

/// The `__array_interface__` of `bytes`, which hold all the elements of `ty`, or one that they all
/// equal.
///
/// NumPy reads them in place, and keeps the object that it asked for as long as it does. So they
/// must not move, change or be freed while that object lives.
pub(crate) fn array_interface<'py>(
    py: Python<'py>,
    interner: &core::Context,
    ty: core::Type,
    bytes: &[u8],
) -> PyResult<Bound<'py, PyDict>> {
    let (Some(shape), Some(len)) = (ty.shape(interner), ty.element_count(interner)) else {
        return Err(value_error("the type has no static shape"));
    };
    let Some((code, item_size)) = ty.element_type(interner).and_then(|ty| dtype(interner, ty))
    else {
        return Err(PyTypeError::new_err("NumPy has no type for these elements: use `raw_data`"));
    };
    let strides = if Some(bytes.len() as u64) == len.checked_mul(item_size.into()) {
        None
    } else if bytes.len() == item_size as usize {
        Some(PyTuple::new(py, shape.iter().map(|_| 0))?)
    } else {
        return Err(value_error("the data does not have the size of the type"));
    };
    let (interface, read_only) = (PyDict::new(py), true);
    interface.set_item(intern!(py, "version"), 3)?;
    interface.set_item(intern!(py, "typestr"), format!("<{code}{item_size}"))?;
    interface.set_item(intern!(py, "shape"), PyTuple::new(py, shape.iter().copied().map(size))?)?;
    interface.set_item(intern!(py, "strides"), strides)?;
    interface.set_item(intern!(py, "data"), (bytes.as_ptr().expose_provenance(), read_only))?;
    Ok(interface)
}

/// NumPy's code for a type, and its size in bytes.
fn dtype(interner: &core::Context, element: core::Type) -> Option<(char, u32)> {
    match *element.kind(interner) {
        TypeKind::Index => Some(('i', 8)),
        TypeKind::Integer { width: 1, .. } => Some(('b', 1)),
        TypeKind::Integer { width: width @ (8 | 16 | 32 | 64), signedness } => {
            Some((if signedness == Signedness::Unsigned { 'u' } else { 'i' }, width / 8))
        }
        TypeKind::Float(format) if FLOATS.contains(&format) => Some(('f', format.width() / 8)),
        TypeKind::Complex(part) => match part.float_format(interner)? {
            format @ (FloatFormat::F32 | FloatFormat::F64) => Some(('c', format.width() / 4)),
            _ => None,
        },
        _ => None,
    }
}

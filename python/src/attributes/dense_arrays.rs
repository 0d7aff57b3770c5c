//! The classes for dense arrays, such as `array<i32: 1, 2>`.

use ixir::context::{self as core, AttributeKind, DenseArray, FloatFormat, Signedness, TypeKind};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::sequence::sequence;
use crate::arguments::OptionalContext;
use crate::buffer::Buffer;
use crate::classes::Attribute;
use crate::errors::value_error;
use crate::scope;
use crate::state::Context;
use crate::subclass::{Object, instance, subclass};

sequence! {
    /// A list of numbers of one type. The common types have subclasses.
    DenseArrayAttr: Attribute, subclass;

    fn __add__(slf: &Bound<'_, Self>, more: &Bound<'_, PyAny>) -> Object {
        let attribute = slf.as_super().get();
        let first = attribute.contents(core::Attribute::as_dense_array)?;
        let context = attribute.0.context.bind(slf.py());
        dense_array(context, first.element_type(), first.values().as_bytes().into(), more)
    }
}

/// For each class: its element type, and how a Python number becomes the bytes of one element.
macro_rules! dense_arrays {
    ($($name:ident, $doc:literal, $element:ident = $kind:expr, |$item:ident| $bytes:expr;)*) => {
        $(
            const $element: TypeKind = $kind;

            subclass! {
                #[doc = $doc]
                $name: DenseArrayAttr;

                /// The array of `values`. A NumPy array of this element type is copied at once.
                #[staticmethod]
                #[pyo3(signature = (values, context=None))]
                pub(crate) fn get(
                    values: &Bound<'_, PyAny>,
                    context: OptionalContext<'_>,
                ) -> Object {
                    let context = scope::context(values.py(), context)?;
                    let element = core::Type::new(&context.get().interner, $element);
                    dense_array(&context, element.map_err(value_error)?, Vec::new(), values)
                }
            }
        )*

        pub(super) fn dense_array_instance(
            py: Python<'_>,
            base: Attribute,
            element: &TypeKind,
        ) -> Object {
            match element {
                $(_ if *element == $element => instance!(py, base, DenseArrayAttr, $name),)*
                _ => instance!(py, base, DenseArrayAttr),
            }
        }

        /// Appends the bytes of each of `values`.
        fn encode(
            element: &TypeKind,
            values: &Bound<'_, PyAny>,
            bytes: &mut Vec<u8>,
        ) -> PyResult<()> {
            match element {
                $(_ if *element == $element => for_each(values, |$item| {
                    bytes.extend($bytes);
                    Ok(())
                }),)*
                _ => Err(PyTypeError::new_err("an array of this type cannot be extended")),
            }
        }
    };
}

dense_arrays! {
    DenseBoolArrayAttr, "An array of truth values.", I1 = signless(1),
        |item| [u8::from(item.is_truthy()?)];
    DenseI8ArrayAttr, "An array of `i8`.", I8 = signless(8),
        |item| item.extract::<i8>()?.to_le_bytes();
    DenseI16ArrayAttr, "An array of `i16`.", I16 = signless(16),
        |item| item.extract::<i16>()?.to_le_bytes();
    DenseI32ArrayAttr, "An array of `i32`.", I32 = signless(32),
        |item| item.extract::<i32>()?.to_le_bytes();
    DenseI64ArrayAttr, "An array of `i64`.", I64 = signless(64),
        |item| item.extract::<i64>()?.to_le_bytes();
    DenseF32ArrayAttr, "An array of `f32`.", F32 = TypeKind::Float(FloatFormat::F32),
        |item| item.extract::<f32>()?.to_le_bytes();
    DenseF64ArrayAttr, "An array of `f64`.", F64 = TypeKind::Float(FloatFormat::F64),
        |item| item.extract::<f64>()?.to_le_bytes();
}

const fn signless(width: u32) -> TypeKind {
    TypeKind::Integer { width, signedness: Signedness::Signless }
}

/// The array of the elements in `bytes`, and then `values`.
fn dense_array(
    context: &Bound<'_, Context>,
    element: core::Type,
    mut bytes: Vec<u8>,
    values: &Bound<'_, PyAny>,
) -> Object {
    let interner = &context.get().interner;
    let is_plain = values.is_instance_of::<PyList>() || values.is_instance_of::<PyTuple>();
    let buffer = if is_plain { None } else { Buffer::read(values).ok() };
    match buffer.filter(|buffer| buffer.is_list_of(interner, element)) {
        Some(buffer) if bytes.is_empty() => bytes = buffer.bytes,
        Some(buffer) => bytes.extend(buffer.bytes),
        None => encode(element.kind(interner), values, &mut bytes)?,
    }
    let array = DenseArray::from_bytes(interner, element, bytes).map_err(value_error)?;
    Attribute::make(context, AttributeKind::DenseArray(array))
}

fn for_each<'py>(
    values: &Bound<'py, PyAny>,
    mut visit: impl FnMut(Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    match values.cast_exact::<PyList>() {
        Ok(list) => list.iter().try_for_each(visit),
        Err(_) => values.try_iter()?.try_for_each(|item| visit(item?)),
    }
}

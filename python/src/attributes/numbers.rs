//! The classes for integers, truth values and floats, and their conversion to and from Python's.

use ixir::context::limits::MAX_CONSTANT_WIDTH;
use ixir::context::{
    self as core, AttributeKind, Float, FloatFormat, Int, RoundingMode, Scalars, Signedness,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::arguments::OptionalContext;
use crate::classes::{Attribute, Location, Type};
use crate::errors::{out_of_range, value_error};
use crate::interning::invalid;
use crate::scope;
use crate::state::Context;
use crate::subclass::{Object, kind, subclass, wrong_kind};

kind! {
    /// An integer of any width.
    IntegerAttr: Attribute, subclass;

    /// `value`, wrapped to the width of an integer type or of `index`.
    #[staticmethod]
    fn get(r#type: &Type, value: &Bound<'_, PyAny>) -> Object {
        integer(r#type.0.context.bind(value.py()), r#type.0.value, value)
    }

    /// The integer. It is read as signed, unless its type is unsigned.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> Object {
        let attribute = slf.as_super().get();
        let AttributeKind::Int { ty, value } = attribute.kind() else { return Err(wrong_kind()) };
        python_int(slf.py(), value, ty.signedness(attribute.0.interner()))
    }

    fn __int__(slf: &Bound<'_, Self>) -> Object {
        Self::value(slf)
    }
}

subclass! {
    /// `true` or `false`, which are the integers of type `i1`.
    BoolAttr: IntegerAttr;

    /// The attribute for `value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    pub(crate) fn get(py: Python<'_>, value: bool, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        Attribute::specific(&context, core::Attribute::bool(&context.get().interner, value))
    }

    /// The truth value.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> PyResult<bool> {
        slf.as_super().as_super().get().contents(core::Attribute::as_bool)
    }

    fn __bool__(slf: &Bound<'_, Self>) -> PyResult<bool> {
        Self::value(slf)
    }
}

kind! {
    /// A floating-point number.
    FloatAttr: Attribute;

    /// `value`, rounded to a floating-point type. Any other type raises `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (r#type, value, loc=None))]
    fn get(py: Python<'_>, r#type: &Type, value: f64, loc: Option<&Location>) -> Object {
        let format = r#type.0.value.float_format(r#type.0.interner());
        let context = &r#type.context_with(py, loc)?;
        let reason = "the type must be a floating-point type";
        let format = format.ok_or_else(|| invalid(context, loc, "Invalid attribute", reason))?;
        float(context, format, value)
    }

    /// `value` as an `f32`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    fn get_f32(py: Python<'_>, value: f64, context: OptionalContext<'_>) -> Object {
        float(&scope::context(py, context)?, FloatFormat::F32, value)
    }

    /// `value` as an `f64`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    fn get_f64(py: Python<'_>, value: f64, context: OptionalContext<'_>) -> Object {
        float(&scope::context(py, context)?, FloatFormat::F64, value)
    }

    /// The nearest Python `float`.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> PyResult<f64> {
        slf.as_super().get().contents(core::Attribute::as_float).map(Float::to_f64)
    }

    fn __float__(slf: &Bound<'_, Self>) -> PyResult<f64> {
        Self::value(slf)
    }
}

/// The attribute for a Python integer, wrapped to the width of `ty`.
pub(super) fn integer(
    context: &Bound<'_, Context>,
    ty: core::Type,
    value: &Bound<'_, PyAny>,
) -> Object {
    let width =
        ty.constant_width(&context.get().interner).filter(|&width| width <= MAX_CONSTANT_WIDTH);
    let Some(width) = width else {
        return Err(value_error(format_args!(
            "the type must be `index` or an integer of at most {MAX_CONSTANT_WIDTH} bits"
        )));
    };
    let value = match value.extract() {
        Ok(small) => Int::from_i64(width, small),
        Err(_) => {
            let py = value.py();
            let mask = PyInt::new(py, 1).lshift(width)?.sub(1)?;
            let bits = py.import("operator")?.call_method1("index", (value,))?.bitand(mask)?;
            let bytes = bits.call_method1("to_bytes", (width.div_ceil(8), "little"))?;
            Int::from_le_bytes(width, bytes.extract()?)
        }
    };
    Attribute::make(context, AttributeKind::Int { ty, value })
}

/// The attribute for a Python float, rounded to `format`.
pub(super) fn float(context: &Bound<'_, Context>, format: FloatFormat, value: f64) -> Object {
    let rounded = match format {
        FloatFormat::F64 => Some(Float::from(value)),
        FloatFormat::F32 if !value.is_nan() => Some(Float::from(value as f32)),
        _ => Float::from(value).convert(format, RoundingMode::NearestTiesToEven).map(|it| it.value),
    };
    let rounded = rounded.ok_or_else(|| {
        value_error(format_args!("{} has nothing to stand for {value}", format.name()))
    })?;
    Attribute::make(context, AttributeKind::Float(rounded))
}

/// The `bool`, `int` or `float` at `index`, of numbers whose type has this signedness.
pub(super) fn python_number(
    py: Python<'_>,
    numbers: &Scalars,
    index: usize,
    signedness: Option<Signedness>,
) -> Object {
    if let Some(float) = numbers.float(index) {
        return float.to_f64().into_py_any(py);
    }
    let int = numbers.int(index).ok_or_else(out_of_range)?;
    if int.width() == 1 && signedness == Some(Signedness::Signless) {
        return (!int.is_zero()).into_py_any(py);
    }
    python_int(py, &int, signedness)
}

fn python_int(py: Python<'_>, value: &Int, signedness: Option<Signedness>) -> Object {
    let is_negative = value.is_negative() && signedness != Some(Signedness::Unsigned);
    match (is_negative, value.to_i64(), value.to_u64()) {
        (true, Some(small), _) => return small.into_py_any(py),
        (false, _, Some(small)) => return small.into_py_any(py),
        _ => {}
    }
    let mut bytes = Vec::new();
    value.write_le_bytes(&mut bytes);
    let mut number = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
    if is_negative {
        number = number.sub(PyInt::new(py, 1).lshift(value.width())?)?;
    }
    Ok(number.unbind())
}

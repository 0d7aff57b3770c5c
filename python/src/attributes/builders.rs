//! `AttrBuilder`: the functions that make an attribute from a plain Python value, by the name that
//! the attribute's constraint has in TableGen.

use ixir::context::Signedness::{self, Signed, Signless, Unsigned};
use ixir::context::{self as core, FloatFormat, TypeKind};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::elements::from_buffer;
use super::numbers::{float, integer};
use super::{
    ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
    DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, DictAttr,
    FlatSymbolRefAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
};
use crate::affine::{AffineMapAttr, IntegerSetAttr};
use crate::arguments::OptionalContext;
use crate::buffer::Buffer;
use crate::casters::{Functions, Registration};
use crate::classes::Attribute;
use crate::errors::value_error;
use crate::scope;
use crate::state::Context;
use crate::subclass::Object;

/// The functions that the builders of ops use for arguments that are not attributes yet. Each is
/// called as `function(value, context=context)`, and is known by a kind such as `"I32Attr"`.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct AttrBuilder;

#[pymethods]
impl AttrBuilder {
    /// Whether a kind has a function.
    #[staticmethod]
    fn contains(py: Python<'_>, attribute_kind: &str) -> PyResult<bool> {
        Ok(builtin(attribute_kind).is_some()
            || REGISTERED.get(py, || Ok(attribute_kind))?.is_some())
    }

    /// The function for a kind, or `KeyError`.
    #[staticmethod]
    fn get(py: Python<'_>, attribute_kind: &str) -> Object {
        match (REGISTERED.get(py, || Ok(attribute_kind))?, builtin(attribute_kind)) {
            (Some(function), _) => Ok(function.unbind()),
            (None, Some(build)) => Builtin(build).into_py_any(py),
            (None, None) => Err(PyKeyError::new_err(attribute_kind.to_owned())),
        }
    }

    /// Registers a function. Raises `RuntimeError` if the kind has one, unless `replace` is true.
    #[staticmethod]
    #[pyo3(signature = (attribute_kind, attr_builder, replace=false))]
    fn insert(
        py: Python<'_>,
        attribute_kind: &str,
        attr_builder: Bound<'_, PyAny>,
        replace: bool,
    ) -> PyResult<()> {
        register_attribute_builder(py, attribute_kind, replace).__call__(attr_builder).map(drop)
    }
}

/// A decorator that does `AttrBuilder.insert`.
#[pyfunction]
#[pyo3(signature = (kind, replace=false))]
pub(crate) fn register_attribute_builder(
    py: Python<'_>,
    kind: &str,
    replace: bool,
) -> Registration {
    let key = PyString::new(py, kind).into_any().unbind();
    Registration { functions: &REGISTERED, key, has_builtin: builtin(kind).is_some(), replace }
}

static REGISTERED: Functions = Functions::new();

type Build = for<'py> fn(&Bound<'py, PyAny>, &Bound<'py, Context>) -> Object;

/// Makes an attribute of one kind from a plain value.
#[pyclass(frozen, name = "BuiltinAttrBuilder", module = "ixir.ir")]
struct Builtin(Build);

#[pymethods]
impl Builtin {
    #[pyo3(signature = (x, context=None))]
    fn __call__<'py>(&self, x: &Bound<'py, PyAny>, context: OptionalContext<'py>) -> Object {
        (self.0)(x, &scope::context(x.py(), context)?)
    }
}

fn builtin(kind: &str) -> Option<Build> {
    Some(match kind {
        "I1Attr" => |x, c| int(x, c, 1, Signless),
        "I8Attr" => |x, c| int(x, c, 8, Signless),
        "I16Attr" => |x, c| int(x, c, 16, Signless),
        "I32Attr" => |x, c| int(x, c, 32, Signless),
        "I64Attr" => |x, c| int(x, c, 64, Signless),
        "SI1Attr" => |x, c| int(x, c, 1, Signed),
        "SI8Attr" => |x, c| int(x, c, 8, Signed),
        "SI16Attr" => |x, c| int(x, c, 16, Signed),
        "SI32Attr" => |x, c| int(x, c, 32, Signed),
        "SI64Attr" => |x, c| int(x, c, 64, Signed),
        "UI1Attr" => |x, c| int(x, c, 1, Unsigned),
        "UI8Attr" => |x, c| int(x, c, 8, Unsigned),
        "UI16Attr" => |x, c| int(x, c, 16, Unsigned),
        "UI32Attr" => |x, c| int(x, c, 32, Unsigned),
        "UI64Attr" => |x, c| int(x, c, 64, Unsigned),
        "IndexAttr" => |x, c| integer(c, core::Type::index(&c.get().interner), x),
        "F32Attr" => |x, c| float(c, FloatFormat::F32, x.extract()?),
        "F64Attr" => |x, c| float(c, FloatFormat::F64, x.extract()?),
        "BoolAttr" => |x, c| BoolAttr::get(x.py(), x.is_truthy()?, Some(c.clone())),
        "UnitAttr" => |x, c| {
            if x.is_truthy()? { UnitAttr::get(x.py(), Some(c.clone())) } else { Ok(x.py().None()) }
        },
        "StrAttr" | "SymbolNameAttr" => {
            |x, c| StringAttr::get(x.py(), x.extract()?, Some(c.clone()))
        }
        "SymbolRefAttr" => |x, c| SymbolRefAttr::get(x, Some(c.clone())),
        "FlatSymbolRefAttr" => |x, c| FlatSymbolRefAttr::get(x.py(), x.extract()?, Some(c.clone())),
        "TypeAttr" | "MemRefTypeAttr" => {
            |x, c| TypeAttr::get(x.py(), x.cast()?.get(), Some(c.clone()))
        }
        "AffineMapAttr" => |x, _| AffineMapAttr::get(x.py(), x.cast()?.get()),
        "IntegerSetAttr" => |x, _| IntegerSetAttr::get(x.py(), x.cast()?.get()),
        "DictionaryAttr" => |x, c| DictAttr::get(x.py(), Some(x.cast()?), Some(c.clone())),
        "ArrayAttr" => |x, c| ArrayAttr::get(x, Some(c.clone())),
        "AffineMapArrayAttr" => |x, c| array_of("AffineMapAttr", x, c),
        "BoolArrayAttr" => |x, c| array_of("BoolAttr", x, c),
        "DictArrayAttr" => |x, c| array_of("DictionaryAttr", x, c),
        "F32ArrayAttr" => |x, c| array_of("F32Attr", x, c),
        "F64ArrayAttr" => |x, c| array_of("F64Attr", x, c),
        "FlatSymbolRefArrayAttr" => |x, c| array_of("FlatSymbolRefAttr", x, c),
        "I32ArrayAttr" => |x, c| array_of("I32Attr", x, c),
        "I64ArrayAttr" | "I64SmallVectorArrayAttr" => |x, c| array_of("I64Attr", x, c),
        "IndexListArrayAttr" => |x, c| array_of("I64ArrayAttr", x, c),
        "StrArrayAttr" => |x, c| array_of("StrAttr", x, c),
        "SymbolRefArrayAttr" => |x, c| array_of("SymbolRefAttr", x, c),
        "TypeArrayAttr" => |x, c| array_of("TypeAttr", x, c),
        "DenseBoolArrayAttr" => |x, c| DenseBoolArrayAttr::get(x, Some(c.clone())),
        "DenseI8ArrayAttr" => |x, c| DenseI8ArrayAttr::get(x, Some(c.clone())),
        "DenseI16ArrayAttr" => |x, c| DenseI16ArrayAttr::get(x, Some(c.clone())),
        "DenseI32ArrayAttr" => |x, c| DenseI32ArrayAttr::get(x, Some(c.clone())),
        "DenseI64ArrayAttr" => |x, c| DenseI64ArrayAttr::get(x, Some(c.clone())),
        "DenseF32ArrayAttr" => |x, c| DenseF32ArrayAttr::get(x, Some(c.clone())),
        "DenseF64ArrayAttr" => |x, c| DenseF64ArrayAttr::get(x, Some(c.clone())),
        "F64ElementsAttr" => |x, c| elements(x, c, "float64", None),
        "I32ElementsAttr" => |x, c| elements(x, c, "int32", None),
        "I64ElementsAttr" => |x, c| elements(x, c, "int64", None),
        "IndexElementsAttr" => {
            |x, c| elements(x, c, "int64", Some(core::Type::index(&c.get().interner)))
        }
        _ => return None,
    })
}

fn int(
    value: &Bound<'_, PyAny>,
    context: &Bound<'_, Context>,
    width: u32,
    signedness: Signedness,
) -> Object {
    let ty = core::Type::new(&context.get().interner, TypeKind::Integer { width, signedness });
    integer(context, ty.map_err(value_error)?, value)
}

fn array_of<'py>(kind: &str, values: &Bound<'py, PyAny>, context: &Bound<'py, Context>) -> Object {
    let build = builtin(kind).expect("the kind of an array's items is in the table");
    let items = PyList::empty(values.py());
    for value in values.try_iter()? {
        items.append(build(&value?, context)?)?;
    }
    ArrayAttr::get(&items, Some(context.clone()))
}

/// The elements in nested lists or an array, which NumPy converts to `dtype`.
fn elements(
    values: &Bound<'_, PyAny>,
    context: &Bound<'_, Context>,
    dtype: &str,
    element: Option<core::Type>,
) -> Object {
    let array = values.py().import("numpy")?.call_method1("asarray", (values, dtype))?;
    Attribute::make(
        context,
        from_buffer(&context.get().interner, Buffer::read(&array)?, true, element, None)?,
    )
}

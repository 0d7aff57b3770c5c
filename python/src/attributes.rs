//! The methods of `Attribute`, and the classes for the common builtin attributes.

use ixir::context::limits::MAX_CONSTANT_WIDTH;
use ixir::context::{
    self as core, AttributeKind, Float, FloatFormat, Identifier, Int, RoundingMode, Signedness,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyIterator, PyList, PySlice, PyString};

use crate::arguments::{OptionalContext, Text, identifier, items, named_attributes, position};
use crate::classes::{Attribute, Location, Type};
use crate::diagnostics::mlir_error;
use crate::errors::value_error;
use crate::scope;
use crate::state::{Context, Interned};
use crate::subclass::{Object, instance, subclass};

#[pymethods]
impl Attribute {
    #[new]
    fn new(cast_from_attr: Py<Self>) -> Py<Self> {
        cast_from_attr
    }

    /// Reads an attribute, or raises `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse(py: Python<'_>, asm: Text, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        let parsed = core::Attribute::parse_with(
            &context.get().interner,
            asm,
            context.get().parse_options(),
        );
        Self::wrap(
            &context,
            parsed.map_err(|error| mlir_error(&context, "Unable to parse attribute", error))?,
        )
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    /// Its type, which is `none` if it has no other.
    #[getter]
    fn r#type(&self, py: Python<'_>) -> Object {
        let ty = self.read(core::Attribute::ty).unwrap_or(core::Type::none(self.0.interner()));
        Type::wrap(self.0.context.bind(py), ty)
    }

    fn __str__(&self) -> String {
        self.0.value.display(self.0.interner()).to_string()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("{}({})", slf.get_type().name()?, slf.get().__str__()))
    }
}

impl Attribute {
    /// The object for `attribute`, of the most specific class.
    pub(crate) fn wrap(context: &Bound<'_, Context>, attribute: core::Attribute) -> Object {
        let (py, base) = (context.py(), Self(Interned::new(context, attribute)));
        let interner = &context.get().interner;
        match attribute.kind(interner) {
            AttributeKind::Unit => instance!(py, base, UnitAttr),
            _ if attribute.as_bool(interner).is_some() => {
                instance!(py, base, IntegerAttr, BoolAttr)
            }
            AttributeKind::Int { .. } => instance!(py, base, IntegerAttr),
            AttributeKind::Float(_) => instance!(py, base, FloatAttr),
            AttributeKind::String { .. } => instance!(py, base, StringAttr),
            AttributeKind::Type(_) => instance!(py, base, TypeAttr),
            AttributeKind::Array(_) => instance!(py, base, ArrayAttr),
            AttributeKind::Dictionary(_) => instance!(py, base, DictAttr),
            AttributeKind::SymbolRef(path) if path.len() == 1 => {
                instance!(py, base, SymbolRefAttr, FlatSymbolRefAttr)
            }
            AttributeKind::SymbolRef(_) => instance!(py, base, SymbolRefAttr),
            _ => instance!(py, base),
        }
    }

    fn make(context: &Bound<'_, Context>, kind: AttributeKind) -> Object {
        Self::wrap(
            context,
            core::Attribute::new(&context.get().interner, kind).map_err(value_error)?,
        )
    }

    fn read<'a, T>(&'a self, read: fn(core::Attribute, &'a core::Context) -> T) -> T {
        read(self.0.value, self.0.interner())
    }

    /// The contents, as the accessor for the object's class reads them.
    fn contents<'a, T>(
        &'a self,
        read: fn(core::Attribute, &'a core::Context) -> Option<T>,
    ) -> PyResult<T> {
        self.read(read).ok_or_else(|| value_error("the attribute is of another kind"))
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
        format!("NamedAttribute({}={})", self.name(), self.0.value.value.display(self.0.interner()))
    }
}

impl NamedAttribute {
    pub(crate) fn new(context: &Bound<'_, Context>, entry: core::NamedAttribute) -> Self {
        Self(Interned::new(context, entry))
    }
}

subclass! {
    /// A flag that has no value.
    UnitAttr: Attribute;

    /// `unit`.
    #[staticmethod]
    #[pyo3(signature = (context=None))]
    fn get(py: Python<'_>, context: OptionalContext<'_>) -> Object {
        Attribute::make(&scope::context(py, context)?, AttributeKind::Unit)
    }
}

subclass! {
    /// An integer of any width.
    IntegerAttr: Attribute, subclass;

    /// `value`, wrapped to the width of an integer type or of `index`.
    #[staticmethod]
    fn get(r#type: &Type, value: &Bound<'_, PyAny>) -> Object {
        let (py, ty) = (value.py(), r#type.0.value);
        let width = ty.constant_width(r#type.0.interner()).filter(|&width| width <= MAX_CONSTANT_WIDTH);
        let width = width.ok_or_else(|| value_error(format_args!("the type must be `index` or an integer of at most {MAX_CONSTANT_WIDTH} bits")))?;
        let value = match value.extract() {
            Ok(small) => Int::from_i64(width, small),
            Err(_) => {
                let mask = PyInt::new(py, 1).lshift(width)?.sub(1)?;
                let bits = value.cast::<PyInt>()?.bitand(mask)?;
                let bytes = bits.call_method1("to_bytes", (width.div_ceil(8), "little"))?;
                Int::from_le_bytes(width, bytes.extract()?)
            }
        };
        Attribute::make(r#type.0.context.bind(py), AttributeKind::Int { ty, value })
    }

    /// The integer. It is read as signed, unless its type is unsigned.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> Object {
        let (py, attribute) = (slf.py(), slf.as_super().get());
        let value = attribute.contents(core::Attribute::as_int)?;
        let signedness = attribute.contents(core::Attribute::ty)?.signedness(attribute.0.interner());
        let mut bytes = Vec::new();
        value.write_le_bytes(&mut bytes);
        let mut number = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
        if value.is_negative() && signedness != Some(Signedness::Unsigned) {
            number = number.sub(PyInt::new(py, 1).lshift(value.width())?)?;
        }
        Ok(number.unbind())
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
    fn get(py: Python<'_>, value: bool, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        Attribute::wrap(&context, core::Attribute::bool(&context.get().interner, value))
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

subclass! {
    /// A floating-point number.
    FloatAttr: Attribute;

    /// `value`, rounded to a floating-point type.
    #[staticmethod]
    #[pyo3(signature = (r#type, value, loc=None))]
    fn get(py: Python<'_>, r#type: &Type, value: f64, loc: Option<&Location>) -> Object {
        let format = r#type.0.value.float_format(r#type.0.interner());
        let format = format.ok_or_else(|| value_error("the type must be a floating-point type"))?;
        float(&r#type.context_with(py, loc)?, format, value)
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

subclass! {
    /// A string of bytes.
    StringAttr: Attribute;

    /// The attribute for `value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    fn get(py: Python<'_>, value: Text, context: OptionalContext<'_>) -> Object {
        let kind = AttributeKind::String { bytes: value.as_ref().into(), ty: None };
        Attribute::make(&scope::context(py, context)?, kind)
    }

    /// The string. Raises `ValueError` if it is not UTF-8.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> PyResult<String> {
        String::from_utf8(Self::value_bytes(slf)?).map_err(value_error)
    }

    /// The bytes.
    #[getter]
    fn value_bytes(slf: &Bound<'_, Self>) -> PyResult<Vec<u8>> {
        slf.as_super().get().contents(core::Attribute::as_bytes).map(Vec::from)
    }
}

subclass! {
    /// A type as an attribute.
    TypeAttr: Attribute;

    /// The attribute for `value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    fn get(py: Python<'_>, value: &Type, context: OptionalContext<'_>) -> Object {
        let context = context.unwrap_or_else(|| value.0.context.bind(py).clone());
        Attribute::make(&context, AttributeKind::Type(value.0.get(&context)?))
    }

    /// The type.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> Object {
        let attribute = slf.as_super().get();
        Type::wrap(attribute.0.context.bind(slf.py()), attribute.contents(core::Attribute::as_type)?)
    }
}

subclass! {
    /// A list of attributes.
    ArrayAttr: Attribute, sequence;

    /// The array of `attributes`.
    #[staticmethod]
    #[pyo3(signature = (attributes, context=None))]
    fn get(attributes: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> Object {
        let context = scope::context(attributes.py(), context)?;
        let all = items::<Attribute>(Some(attributes))?;
        let all = all.iter().map(|item| item.get().0.get(&context)).collect::<PyResult<_>>()?;
        Attribute::make(&context, AttributeKind::Array(all))
    }

    fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(slf.as_super().get().contents(core::Attribute::as_array)?.len())
    }

    fn __iter__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        Self::to_list(slf)?.try_iter()
    }

    fn __getitem__(slf: &Bound<'_, Self>, index: &Bound<'_, PyAny>) -> Object {
        if index.is_instance_of::<PySlice>() {
            return Ok(Self::to_list(slf)?.as_any().get_item(index)?.unbind());
        }
        let array = slf.as_super().get();
        let all = array.contents(core::Attribute::as_array)?;
        Attribute::wrap(array.0.context.bind(slf.py()), all[position(index.extract()?, all.len())?])
    }
}

impl ArrayAttr {
    fn to_list<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let array = slf.as_super().get();
        let all = array.contents(core::Attribute::as_array)?.iter();
        let all = all.map(|&item| Attribute::wrap(array.0.context.bind(slf.py()), item));
        PyList::new(slf.py(), all.collect::<PyResult<Vec<_>>>()?)
    }
}

subclass! {
    /// Attributes by name. An index, and so iterating, gives a `NamedAttribute`.
    DictAttr: Attribute;

    /// The dictionary with the entries of `value`.
    #[staticmethod]
    #[pyo3(signature = (value=None, context=None))]
    fn get(py: Python<'_>, value: Option<&Bound<'_, PyDict>>, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        Attribute::make(&context, AttributeKind::Dictionary(named_attributes(&context, value)?.into()))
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

subclass! {
    /// A reference to a symbol, which may be nested in others.
    SymbolRefAttr: Attribute, subclass;

    /// A reference such as `@outer::@inner`.
    #[staticmethod]
    #[pyo3(signature = (symbols, context=None))]
    fn get(py: Python<'_>, symbols: Vec<String>, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        let path = symbols.iter().map(|name| identifier(&context.get().interner, name));
        Attribute::make(&context, AttributeKind::SymbolRef(path.collect::<PyResult<_>>()?))
    }

    /// The names, the outermost first.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> PyResult<Vec<String>> {
        let reference = slf.as_super().get();
        let text = |name: &Identifier| String::from_utf8(name.as_bytes(reference.0.interner()).into()).map_err(value_error);
        reference.contents(core::Attribute::as_symbol_ref)?.iter().map(text).collect()
    }
}

subclass! {
    /// A reference to a symbol by one name.
    FlatSymbolRefAttr: SymbolRefAttr;

    /// `@value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    fn get(py: Python<'_>, value: String, context: OptionalContext<'_>) -> Object {
        SymbolRefAttr::get(py, vec![value], context)
    }

    /// The name.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(SymbolRefAttr::value(slf.as_super())?.concat())
    }
}

fn float(context: &Bound<'_, Context>, format: FloatFormat, value: f64) -> Object {
    let rounded = Float::from(value).convert(format, RoundingMode::NearestTiesToEven);
    let rounded = rounded.ok_or_else(|| {
        value_error(format_args!("{} has nothing to stand for {value}", format.name()))
    })?;
    Attribute::make(context, AttributeKind::Float(rounded.value))
}

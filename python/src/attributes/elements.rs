//! The classes for the elements of a tensor or vector: `dense<...>` and `dense_resource<...>`.

use ixir::context::{self as core, AttributeKind, Blob, DenseElements, Dim, Resource, TypeKind};
use ixir::ir::Ir;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyComplex, PyDict, PyList};

use super::numbers::python_number;
use crate::arguments::{OptionalContext, items, list, position};
use crate::buffer::{Buffer, Number, array_interface};
use crate::classes::{Attribute, Type};
use crate::errors::value_error;
use crate::interning::context_of;
use crate::scope;
use crate::shape::dims;
use crate::state::Context;
use crate::subclass::{Object, instance, kind, subclass, wrong_kind};

kind! {
    /// The elements of a tensor or vector. An index counts them in row-major order.
    ///
    /// `numpy.asarray(attribute)` is a read-only view of them, and `numpy.array(attribute)` a copy.
    DenseElementsAttr: Attribute, subclass;

    /// The elements in a NumPy array or any other buffer, or as `get(attrs, type)`, in a list of
    /// attributes.
    ///
    /// The type is a tensor of the buffer's `shape` and items, with signless integers unless
    /// `signless` is false. `type` overrides the element type or the whole type, and the bytes are
    /// then read as that. A buffer that holds one element gives a splat. Elements of `i1` come as
    /// truth values, or eight in a byte, as from `numpy.packbits(..., bitorder="little")`. Raises
    /// `ValueError` if the size does not fit.
    #[staticmethod]
    #[pyo3(signature = (
        array=None, signless=None, r#type=None, shape=None, context=None, *, attrs=None
    ))]
    pub(crate) fn get<'py>(
        array: Option<&Bound<'py, PyAny>>,
        signless: Option<&Bound<'py, PyAny>>,
        r#type: Option<&Bound<'py, PyAny>>,
        shape: Option<&Bound<'py, PyAny>>,
        mut context: OptionalContext<'py>,
        attrs: Option<&Bound<'py, PyAny>>,
    ) -> Object {
        let source = array
            .xor(attrs)
            .ok_or_else(|| PyTypeError::new_err("pass either `array` or `attrs`"))?;
        let (py, is_list) = (source.py(), attrs.is_some() || source.is_instance_of::<PyList>());
        // After a list, the type and the context stand one and two places earlier.
        let mut ty = None;
        for argument in [signless.filter(|_| is_list), r#type].into_iter().flatten() {
            match argument.cast::<Context>() {
                Ok(given) if is_list => context = Some(given.clone()),
                _ => ty = Some(argument.cast::<Type>()?.get()),
            }
        }
        let context = &match ty {
            Some(ty) => context_of(py, &ty.0.context, context)?,
            None => scope::context(py, context)?,
        };
        let (interner, ty) = (&context.get().interner, ty.map(|ty| ty.0.value));
        let kind = if is_list {
            let all = items::<Attribute>(Some(source))?;
            let all =
                all.iter().map(|item| item.get().0.get(context)).collect::<PyResult<Vec<_>>>()?;
            from_list(interner, ty, &all)?
        } else {
            let signless = signless.map_or(Ok(true), |flag| flag.is_truthy())?;
            let buffer = Buffer::read(source)?;
            from_buffer(interner, buffer, signless, ty, shape.map(list).transpose()?)?
        };
        Attribute::make(context, kind)
    }

    /// The elements of a type of static shape, all equal to an attribute of its element type.
    #[staticmethod]
    fn get_splat(py: Python<'_>, shaped_type: &Type, element_attr: &Attribute) -> Object {
        let context = shaped_type.0.context.bind(py);
        let element = element_attr.0.get(context)?;
        Attribute::make(
            context,
            from_list(&context.get().interner, Some(shaped_type.0.value), &[element])?,
        )
    }

    /// Whether all elements are equal.
    #[getter]
    fn is_splat(slf: &Bound<'_, Self>) -> PyResult<bool> {
        match slf.as_super().get().kind() {
            AttributeKind::DenseStrings { values, .. } => Ok(values.len() == 1),
            _ => Ok(Self::numbers(slf)?.is_splat()),
        }
    }

    /// The attribute that all elements equal, or `ValueError`. A complex number is an array of its
    /// parts.
    fn get_splat_value(slf: &Bound<'_, Self>) -> Object {
        if !Self::is_splat(slf)? {
            return Err(value_error("the elements are not a splat"));
        }
        let attribute = slf.as_super().get();
        attribute.part(slf.py(), splat_value(attribute)?)
    }

    /// A copy of the stored numbers, little-endian and each in whole bytes. A splat stores one
    /// element.
    #[getter]
    fn raw_data<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a [u8]> {
        Ok(Self::numbers(slf)?.values().as_bytes())
    }

    /// The elements for NumPy.
    #[getter(__array_interface__)]
    fn array_interface<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        // Interned data lives as long as the context, which this object holds.
        let (interner, numbers) = (slf.as_super().get().0.interner(), Self::numbers(slf)?);
        array_interface(slf.py(), interner, numbers.ty(), numbers.values().as_bytes())
    }

    fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
        let attribute = slf.as_super().get();
        let len = attribute.contents(core::Attribute::ty)?.element_count(attribute.0.interner());
        Ok(len.ok_or_else(wrong_kind)?.try_into()?)
    }

    fn __getitem__(slf: &Bound<'_, Self>, index: isize) -> Object {
        let (py, attribute) = (slf.py(), slf.as_super().get());
        let position = position(index, Self::__len__(slf)?)?;
        let stored = if Self::is_splat(slf)? { 0 } else { position };
        if let AttributeKind::DenseStrings { values, .. } = attribute.kind() {
            return PyBytes::new(py, &values[stored]).into_py_any(py);
        }
        let numbers = Self::numbers(slf)?;
        let signedness = scalar_type(attribute)?.signedness(attribute.0.interner());
        let number = |index| python_number(py, numbers.values(), index, signedness);
        if !numbers.is_complex() {
            return number(stored);
        }
        let (real, imaginary) =
            (number(2 * stored)?.extract(py)?, number(2 * stored + 1)?.extract(py)?);
        PyComplex::from_doubles(py, real, imaginary).into_py_any(py)
    }
}

impl DenseElementsAttr {
    fn numbers<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a DenseElements> {
        let attribute = &slf.as_super().get().0;
        let numbers = attribute.value.as_dense_elements(attribute.interner());
        numbers.ok_or_else(|| PyTypeError::new_err("the elements are not numbers"))
    }
}

subclass! {
    /// Elements of an integer type or of `index`.
    DenseIntElementsAttr: DenseElementsAttr;
}

subclass! {
    /// Elements of a floating-point type.
    DenseFPElementsAttr: DenseElementsAttr;
}

kind! {
    /// Elements that are kept in a named blob, which is not hashed and is freed with its last user.
    ///
    /// `numpy.asarray(attribute)` is a read-only view of them.
    DenseResourceElementsAttr: Attribute;

    /// A new resource with a copy of a buffer, for elements of a shaped type. `alignment` defaults
    /// to the size of an item. `is_mutable` has no effect, since nothing writes to a blob.
    #[staticmethod]
    #[pyo3(signature = (array, name, r#type, alignment=None, is_mutable=false, context=None))]
    fn get_from_buffer(
        array: &Bound<'_, PyAny>,
        name: &str,
        r#type: &Type,
        alignment: Option<u32>,
        #[expect(unused_variables, reason = "MLIR's keyword")] is_mutable: bool,
        context: OptionalContext<'_>,
    ) -> Object {
        let context = context_of(array.py(), &r#type.0.context, context)?;
        let buffer = Buffer::read(array)?;
        let item_alignment = 1 << buffer.item_size.max(1).trailing_zeros().min(31);
        let alignment = alignment.unwrap_or(item_alignment);
        let blob = Blob::new(alignment, buffer.bytes).map_err(value_error)?;
        // A context would keep the blob for good. This keeps it until the attribute's object does.
        let holder = Ir::new(&context.get().interner);
        let resource = Resource::new(&holder, name);
        resource
            .set_blob(&holder, blob)
            .map_err(|_| value_error("the resource has data already"))?;
        Attribute::make(&context, AttributeKind::DenseResource { ty: r#type.0.value, resource })
    }

    /// A copy of the blob. Raises `ValueError` if the resource has none, as when it was elided.
    #[getter]
    fn raw_data<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyBytes>> {
        Self::read(slf, |_, _, bytes| Ok(PyBytes::new(slf.py(), bytes)))
    }

    /// The elements for NumPy.
    #[getter(__array_interface__)]
    fn array_interface<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        // A blob never changes, and this object is one of the users that keep it.
        Self::read(slf, |interner, ty, bytes| array_interface(slf.py(), interner, ty, bytes))
    }
}

impl DenseResourceElementsAttr {
    fn read<T>(
        slf: &Bound<'_, Self>,
        read: impl FnOnce(&core::Context, core::Type, &[u8]) -> PyResult<T>,
    ) -> PyResult<T> {
        let attribute = slf.as_super().get();
        let &AttributeKind::DenseResource { ty, resource } = attribute.kind() else {
            return Err(wrong_kind());
        };
        // A context through which a blob is read would keep it for good.
        let holder = Ir::new(attribute.0.interner());
        let blob = resource.blob(&holder).ok_or_else(|| value_error("the resource has no data"))?;
        read(&holder, ty, blob.bytes())
    }
}

pub(super) fn elements_instance(
    py: Python<'_>,
    base: Attribute,
    element: Option<core::Type>,
) -> Object {
    match element.map(|element| element.kind(base.0.interner())) {
        Some(TypeKind::Integer { .. } | TypeKind::Index) => {
            instance!(py, base, DenseElementsAttr, DenseIntElementsAttr)
        }
        Some(TypeKind::Float(_)) => instance!(py, base, DenseElementsAttr, DenseFPElementsAttr),
        _ => instance!(py, base, DenseElementsAttr),
    }
}

pub(super) fn from_buffer(
    interner: &core::Context,
    buffer: Buffer,
    signless: bool,
    ty: Option<core::Type>,
    shape: Option<Vec<i64>>,
) -> PyResult<AttributeKind> {
    let Some(mut ty) = ty.or_else(|| buffer.element_type(interner, signless)) else {
        return Err(value_error("no type fits the items of the buffer: pass `type=`"));
    };
    if ty.element_type(interner).is_none() {
        let shape = dims(shape.as_ref().unwrap_or(&buffer.shape)).map_err(value_error)?;
        ty = tensor(interner, shape, ty)?;
    } else if shape.is_some() {
        return Err(value_error("a shape cannot be given with a shaped type"));
    }
    let has_bits =
        ty.element_type(interner).and_then(|element| element.int_width(interner)) == Some(1);
    let elements = if has_bits && buffer.number != Some(Number::Bool) {
        DenseElements::from_bit_data(interner, ty, buffer.bytes)
    } else {
        DenseElements::from_bytes(interner, ty, buffer.bytes)
    };
    Ok(AttributeKind::DenseElements(elements.map_err(value_error)?))
}

fn from_list(
    interner: &core::Context,
    ty: Option<core::Type>,
    all: &[core::Attribute],
) -> PyResult<AttributeKind> {
    let first = all.first().ok_or_else(|| value_error("the list of attributes is empty"))?;
    let ty = match (ty, first.ty(interner)) {
        (Some(ty), _) => ty,
        (None, Some(element)) => tensor(interner, [Dim::Fixed(all.len() as u64)].into(), element)?,
        (None, None) => return Err(value_error("the attributes have no type")),
    };
    let string = |item: &core::Attribute| item.as_bytes(interner).map(Box::from);
    if let Some(values) = all.iter().map(string).collect() {
        return Ok(AttributeKind::DenseStrings { ty, values });
    }
    let elements = DenseElements::from_attributes(interner, ty, all.iter().copied());
    Ok(AttributeKind::DenseElements(elements.map_err(value_error)?))
}

fn tensor(
    interner: &core::Context,
    shape: Box<[Dim]>,
    element: core::Type,
) -> PyResult<core::Type> {
    core::Type::new(interner, TypeKind::Tensor { shape, element, encoding: None })
        .map_err(value_error)
}

/// The type of the elements, or of their parts if they are complex.
fn scalar_type(elements: &Attribute) -> PyResult<core::Type> {
    let interner = elements.0.interner();
    let element =
        elements.contents(core::Attribute::ty)?.element_type(interner).ok_or_else(wrong_kind)?;
    Ok(if let &TypeKind::Complex(part) = element.kind(interner) { part } else { element })
}

fn splat_value(splat: &Attribute) -> PyResult<core::Attribute> {
    let (interner, ty) = (splat.0.interner(), scalar_type(splat)?);
    let intern = |kind| core::Attribute::new(interner, kind).map_err(value_error);
    if let AttributeKind::DenseStrings { values, .. } = splat.kind() {
        return intern(AttributeKind::String { bytes: values[0].clone(), ty: Some(ty) });
    }
    let numbers = splat.contents(core::Attribute::as_dense_elements)?.values();
    let ints = numbers.ints().map(|value| AttributeKind::Int { ty, value });
    let parts = ints.chain(numbers.floats().map(AttributeKind::Float)).map(intern);
    let parts: Box<[_]> = parts.collect::<PyResult<_>>()?;
    if let [only] = *parts { Ok(only) } else { intern(AttributeKind::Array(parts)) }
}

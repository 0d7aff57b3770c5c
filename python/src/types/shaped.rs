//! The classes for tensor and vector types, and what they share with memref types.

use ixir::context::{self as core, Dim, TypeKind};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{list, position};
use crate::classes::{Attribute, Location, Type};
use crate::errors::value_error;
use crate::shape::{DYNAMIC, dims, size};
use crate::subclass::{Object, kind, subclass, wrong_kind};

subclass! {
    /// A tensor, vector or memref type. Asking an unranked one for its shape raises `ValueError`.
    ShapedType: Type, subclass;

    /// The size that stands for `?` in a shape.
    #[staticmethod]
    fn get_dynamic_size() -> i64 {
        DYNAMIC
    }

    /// The number that stands for `?` as a stride or offset.
    #[staticmethod]
    fn get_dynamic_stride_or_offset() -> i64 {
        DYNAMIC
    }

    /// Whether a size stands for `?`.
    #[staticmethod]
    fn is_dynamic_size(dim_size: i64) -> bool {
        dim_size == DYNAMIC
    }

    /// Whether a size is a number, and not `?`.
    #[staticmethod]
    fn is_static_size(dim_size: i64) -> bool {
        dim_size != DYNAMIC
    }

    /// Whether a stride or offset stands for `?`.
    #[staticmethod]
    fn is_dynamic_stride_or_offset(dim_size: i64) -> bool {
        dim_size == DYNAMIC
    }

    /// Whether a stride or offset is a number, and not `?`.
    #[staticmethod]
    fn is_static_stride_or_offset(dim_size: i64) -> bool {
        dim_size != DYNAMIC
    }

    /// The type of the elements.
    #[getter]
    fn element_type(slf: &Bound<'_, Self>) -> Object {
        let ty = slf.as_super().get();
        ty.part(slf.py(), ty.contents(core::Type::element_type)?)
    }

    /// Whether the number of dimensions is known.
    #[getter]
    fn has_rank(slf: &Bound<'_, Self>) -> bool {
        Self::dims(slf).is_ok()
    }

    /// Whether all sizes are known.
    #[getter]
    fn has_static_shape(slf: &Bound<'_, Self>) -> bool {
        Self::dims(slf).is_ok_and(|dims| !dims.contains(&Dim::Dynamic))
    }

    /// The number of dimensions.
    #[getter]
    fn rank(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(Self::dims(slf)?.len())
    }

    /// The size of each dimension.
    #[getter]
    fn shape<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(slf.py(), Self::dims(slf)?.iter().copied().map(size))
    }

    /// The size of one dimension.
    fn get_dim_size(slf: &Bound<'_, Self>, dim: isize) -> PyResult<i64> {
        let dims = Self::dims(slf)?;
        Ok(size(dims[position(dim, dims.len())?]))
    }

    /// Whether the size of a dimension is unknown.
    fn is_dynamic_dim(slf: &Bound<'_, Self>, dim: isize) -> PyResult<bool> {
        Ok(Self::get_dim_size(slf, dim)? == DYNAMIC)
    }

    /// Whether the size of a dimension is known.
    fn is_static_dim(slf: &Bound<'_, Self>, dim: isize) -> PyResult<bool> {
        Ok(Self::get_dim_size(slf, dim)? != DYNAMIC)
    }
}

impl ShapedType {
    fn dims<'a>(slf: &'a Bound<'_, Self>) -> PyResult<&'a [Dim]> {
        let ty = &slf.as_super().get().0;
        ty.value.shape(ty.interner()).ok_or_else(|| value_error("the type has no rank"))
    }
}

kind! {
    /// A tensor type with a known number of dimensions.
    RankedTensorType: ShapedType;

    /// A type such as `tensor<2x?xf32>`, or `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (shape, element_type, encoding=None, loc=None))]
    fn get(
        shape: &Bound<'_, PyAny>,
        element_type: &Type,
        encoding: Option<&Attribute>,
        loc: Option<&Location>,
    ) -> Object {
        element_type.make_shaped(shape.py(), loc, |context| {
            let (element, encoding) =
                (element_type.0.value, Attribute::optional(context, encoding)?);
            Ok(dims(&list(shape)?).map(|shape| TypeKind::Tensor { shape, element, encoding }))
        })
    }

    /// The attribute after the element type, or `None`.
    #[getter]
    fn encoding(slf: &Bound<'_, Self>) -> Object {
        let ty = slf.as_super().as_super().get();
        let &TypeKind::Tensor { encoding, .. } = ty.kind() else { return Err(wrong_kind()) };
        ty.parameter(slf.py(), encoding)
    }
}

kind! {
    /// A tensor type with any number of dimensions.
    UnrankedTensorType: ShapedType;

    /// A type such as `tensor<*xf32>`, or `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (element_type, loc=None))]
    fn get(py: Python<'_>, element_type: &Type, loc: Option<&Location>) -> Object {
        let kind = TypeKind::UnrankedTensor { element: element_type.0.value };
        element_type.make_shaped(py, loc, |_| Ok(Ok(kind)))
    }
}

kind! {
    /// A vector type.
    VectorType: ShapedType;

    /// A type such as `vector<2x[4]xf32>`, or `MLIRError`. The scalable dimensions are given either
    /// by a flag for each dimension in `scalable`, or by their positions in `scalable_dims`.
    #[staticmethod]
    #[pyo3(signature = (shape, element_type, *, scalable=None, scalable_dims=None, loc=None))]
    fn get(
        shape: &Bound<'_, PyAny>,
        element_type: &Type,
        scalable: Option<&Bound<'_, PyAny>>,
        scalable_dims: Option<&Bound<'_, PyAny>>,
        loc: Option<&Location>,
    ) -> Object {
        let (sizes, element) = (list(shape)?, element_type.0.value);
        let scalable = scalable_positions(sizes.len(), scalable, scalable_dims)?;
        let kind = dims(&sizes).map(|mut shape| {
            for dim in scalable {
                shape[dim] = shape[dim].size().map_or(Dim::Dynamic, Dim::Scalable);
            }
            TypeKind::Vector { shape, element }
        });
        element_type.make_shaped(shape.py(), loc, |_| Ok(kind))
    }

    /// Whether any dimension is scalable.
    #[getter]
    fn scalable(slf: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(Self::scalable_dims(slf)?.contains(&true))
    }

    /// For each dimension, whether it is scalable.
    #[getter]
    fn scalable_dims(slf: &Bound<'_, Self>) -> PyResult<Vec<bool>> {
        Ok(ShapedType::dims(slf.as_super())?
            .iter()
            .map(|dim| matches!(dim, Dim::Scalable(_)))
            .collect())
    }
}

/// What is inferred of a shaped type: its element type, and perhaps its shape and an attribute.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct ShapedTypeComponents {
    /// The type of the elements.
    #[pyo3(get)]
    element_type: Py<Type>,
    /// The size of each dimension, or `None`.
    #[pyo3(get)]
    shape: Option<Vec<i64>>,
    /// The encoding or layout, or `None`.
    #[pyo3(get)]
    attribute: Option<Py<Attribute>>,
}

#[pymethods]
impl ShapedTypeComponents {
    /// `get(element_type)` has no rank, and `get(shape, element_type)` has one.
    #[staticmethod]
    #[pyo3(signature = (shape=None, element_type=None, attribute=None))]
    pub(crate) fn get(
        shape: Option<Bound<'_, PyAny>>,
        element_type: Option<Py<Type>>,
        attribute: Option<Py<Attribute>>,
    ) -> PyResult<Self> {
        let (shape, element_type) = match (shape, element_type) {
            (shape, Some(element_type)) => (shape.as_ref().map(list).transpose()?, element_type),
            (Some(only), None) => (None, only.cast_into::<Type>()?.unbind()),
            (None, None) => return Err(PyTypeError::new_err("an element type is needed")),
        };
        Ok(Self { element_type, shape, attribute })
    }

    /// Whether the number of dimensions is known.
    #[getter]
    fn has_rank(&self) -> bool {
        self.shape.is_some()
    }

    /// The number of dimensions, or `None`.
    #[getter]
    fn rank(&self) -> Option<usize> {
        self.shape.as_ref().map(Vec::len)
    }
}

fn scalable_positions(
    rank: usize,
    flags: Option<&Bound<'_, PyAny>>,
    positions: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<usize>> {
    match (flags, positions) {
        (None, None) => Ok(Vec::new()),
        (Some(flags), None) => {
            let flags: Vec<bool> = list(flags)?;
            if flags.len() != rank {
                return Err(value_error("`scalable` must have a flag for each dimension"));
            }
            Ok((0..rank).filter(|&dim| flags[dim]).collect())
        }
        (None, Some(positions)) => {
            let valid = |dim: isize| usize::try_from(dim).ok().filter(|&dim| dim < rank);
            let positions: Option<_> = list(positions)?.into_iter().map(valid).collect();
            positions.ok_or_else(|| value_error("a scalable dimension is out of bounds"))
        }
        (Some(_), Some(_)) => Err(value_error("pass `scalable` or `scalable_dims`, not both")),
    }
}

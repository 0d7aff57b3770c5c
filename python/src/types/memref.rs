//! The classes for memref types, and for the strided layout.

use ixir::context::{self as core, AffineError, AffineOp, AttributeKind, TypeKind};
use ixir::dialects::memref;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::ShapedType;
use crate::affine::{AffineMap, Count};
use crate::arguments::{OptionalContext, list};
use crate::classes::{Attribute, Location, Type};
use crate::errors::value_error;
use crate::shape::{DYNAMIC, dims};
use crate::subclass::{Object, kind, wrong_kind};
use crate::{scope, stack};

kind! {
    /// A memref type with a known number of dimensions.
    MemRefType: ShapedType;

    /// A type such as `memref<2x?xf32, strided<[?, 1]>, 3>`, or `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (shape, element_type, layout=None, memory_space=None, loc=None))]
    fn get(
        shape: &Bound<'_, PyAny>,
        element_type: &Type,
        layout: Option<&Attribute>,
        memory_space: Option<&Attribute>,
        loc: Option<&Location>,
    ) -> Object {
        element_type.make_shaped(shape.py(), loc, |context| {
            let (element, layout) = (element_type.0.value, Attribute::optional(context, layout)?);
            let memory_space = Attribute::optional(context, memory_space)?;
            Ok(dims(&list(shape)?).map(|shape| TypeKind::MemRef {
                shape,
                element,
                layout,
                memory_space,
            }))
        })
    }

    /// The layout, which is the identity map if the type shows none.
    #[getter]
    fn layout(slf: &Bound<'_, Self>) -> Object {
        let ty = slf.as_super().as_super().get();
        ty.parameter(slf.py(), Some(layout(ty)?))
    }

    /// The layout as a map. Raises `ValueError` for a dialect's layout.
    #[getter]
    fn affine_map(slf: &Bound<'_, Self>) -> PyResult<AffineMap> {
        let ty = slf.as_super().as_super().get();
        let map = match layout(ty)?.kind(ty.0.interner()) {
            AttributeKind::AffineMap(map) => map.clone(),
            AttributeKind::Strided { strides, offset } => {
                stack::with_room(|| strided_map(strides, *offset)).map_err(value_error)?
            }
            _ => return Err(value_error("the layout is not an affine map")),
        };
        Ok(AffineMap::new(ty.0.context.bind(slf.py()), map))
    }

    /// The memory space, or `None` for the default one.
    #[getter]
    fn memory_space(slf: &Bound<'_, Self>) -> Object {
        memory_space(slf.as_super())
    }

    /// The strides and the offset. Raises `RuntimeError` if the layout is not strided.
    fn get_strides_and_offset(slf: &Bound<'_, Self>) -> PyResult<(Vec<i64>, i64)> {
        let ty = slf.as_super().as_super().get();
        let ranked = ranked(ty)?;
        let layout = stack::with_room(|| ranked.strided_layout(ty.0.interner()));
        let layout = layout.ok_or_else(|| PyRuntimeError::new_err("the layout is not strided"))?;
        Ok(numbers(&layout.strides, layout.offset))
    }
}

kind! {
    /// A memref type with any number of dimensions.
    UnrankedMemRefType: ShapedType;

    /// A type such as `memref<*xf32, 3>`, or `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (element_type, memory_space=None, loc=None))]
    fn get(
        py: Python<'_>,
        element_type: &Type,
        memory_space: Option<&Attribute>,
        loc: Option<&Location>,
    ) -> Object {
        element_type.make_shaped(py, loc, |context| {
            let memory_space = Attribute::optional(context, memory_space)?;
            Ok(Ok(TypeKind::UnrankedMemRef { element: element_type.0.value, memory_space }))
        })
    }

    /// The memory space, or `None` for the default one.
    #[getter]
    fn memory_space(slf: &Bound<'_, Self>) -> Object {
        memory_space(slf.as_super())
    }
}

kind! {
    /// The layout of a memref by an offset and strides, in elements.
    /// `ShapedType.get_dynamic_stride_or_offset()` stands for `?`.
    StridedLayoutAttr: Attribute;

    /// A layout such as `strided<[?, 1], offset: 4>`.
    #[staticmethod]
    #[pyo3(signature = (offset, strides, context=None))]
    fn get(offset: i64, strides: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> Object {
        let context = scope::context(strides.py(), context)?;
        let known = |number: i64| (number != DYNAMIC).then_some(number);
        let strides = list(strides)?.into_iter().map(known).collect();
        Attribute::make(&context, AttributeKind::Strided { strides, offset: known(offset) })
    }

    /// The layout whose offset and strides are all unknown.
    #[staticmethod]
    #[pyo3(signature = (rank, context=None))]
    fn get_fully_dynamic(py: Python<'_>, rank: Count, context: OptionalContext<'_>) -> Object {
        let kind =
            AttributeKind::Strided { strides: vec![None; rank.0 as usize].into(), offset: None };
        Attribute::make(&scope::context(py, context)?, kind)
    }

    /// The position of the first element.
    #[getter]
    fn offset(slf: &Bound<'_, Self>) -> PyResult<i64> {
        Ok(Self::numbers(slf)?.1)
    }

    /// The step along each dimension.
    #[getter]
    fn strides(slf: &Bound<'_, Self>) -> PyResult<Vec<i64>> {
        Ok(Self::numbers(slf)?.0)
    }
}

impl StridedLayoutAttr {
    fn numbers(slf: &Bound<'_, Self>) -> PyResult<(Vec<i64>, i64)> {
        match slf.as_super().get().kind() {
            AttributeKind::Strided { strides, offset } => Ok(numbers(strides, *offset)),
            _ => Err(wrong_kind()),
        }
    }
}

fn numbers(strides: &[Option<i64>], offset: Option<i64>) -> (Vec<i64>, i64) {
    (strides.iter().map(|stride| stride.unwrap_or(DYNAMIC)).collect(), offset.unwrap_or(DYNAMIC))
}

fn ranked(ty: &Type) -> PyResult<memref::MemRefType> {
    memref::MemRefType::from_type(ty.0.interner(), ty.0.value).ok_or_else(wrong_kind)
}

fn layout(ty: &Type) -> PyResult<core::Attribute> {
    let (ranked, interner) = (ranked(ty)?, ty.0.interner());
    if let Some(layout) = ranked.layout(interner) {
        return Ok(layout);
    }
    let identity = core::AffineMap::identity(ranked.rank(interner).try_into()?);
    core::Attribute::new(interner, AttributeKind::AffineMap(identity)).map_err(value_error)
}

fn memory_space(ty: &Bound<'_, ShapedType>) -> Object {
    let (py, ty) = (ty.py(), ty.as_super().get());
    match *ty.kind() {
        TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => {
            ty.parameter(py, memory_space)
        }
        _ => Err(wrong_kind()),
    }
}

/// The map to an element's position. Each unknown number is a symbol, the offset first.
fn strided_map(
    strides: &[Option<i64>],
    offset: Option<i64>,
) -> Result<core::AffineMap, AffineError> {
    use core::AffineExpr;
    let (mut dims, mut symbols) = (0, 0);
    let mut term = |number: Option<i64>| match number {
        Some(known) => AffineExpr::constant(known),
        None => {
            symbols += 1;
            AffineExpr::symbol(symbols - 1)
        }
    };
    let mut sum = term(offset);
    for &stride in strides {
        let step = AffineExpr::binary(AffineOp::Mul, &AffineExpr::dim(dims), &term(stride))?;
        sum = AffineExpr::binary(AffineOp::Add, &sum, &step)?;
        dims += 1;
    }
    core::AffineMap::new(dims, symbols, [sum])
}

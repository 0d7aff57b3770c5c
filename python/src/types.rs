//! The methods of `Type`, and the classes for the common builtin types.

use ixir::context::{self as core, Dim, FloatFormat, Signedness, TypeKind};
use pyo3::prelude::*;

use crate::arguments::{OptionalContext, Text, items, position};
use crate::classes::{Attribute, Location, Type};
use crate::diagnostics::mlir_error;
use crate::errors::value_error;
use crate::scope;
use crate::state::{Context, Interned};
use crate::subclass::{Object, instance, subclass};

/// The size that stands for `?` in a shape.
const DYNAMIC: i64 = i64::MIN;

#[pymethods]
impl Type {
    #[new]
    fn new(cast_from_type: Py<Self>) -> Py<Self> {
        cast_from_type
    }

    /// Reads a type, or raises `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse(py: Python<'_>, asm: Text, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        let ty =
            core::Type::parse_with(&context.get().interner, asm, context.get().parse_options());
        Self::wrap(
            &context,
            ty.map_err(|error| mlir_error(&context, "Unable to parse type", error))?,
        )
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    fn __str__(&self) -> String {
        self.0.value.display(self.0.interner()).to_string()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("{}({})", slf.get_type().name()?, slf.get().__str__()))
    }
}

impl Type {
    /// The object for `ty`, of the most specific class.
    pub(crate) fn wrap(context: &Bound<'_, Context>, ty: core::Type) -> Object {
        let (py, base) = (context.py(), Self(Interned::new(context, ty)));
        match ty.kind(&context.get().interner) {
            TypeKind::None => instance!(py, base, NoneType),
            TypeKind::Index => instance!(py, base, IndexType),
            TypeKind::Integer { .. } => instance!(py, base, IntegerType),
            TypeKind::Float(FloatFormat::BF16) => instance!(py, base, FloatType, BF16Type),
            TypeKind::Float(FloatFormat::F16) => instance!(py, base, FloatType, F16Type),
            TypeKind::Float(FloatFormat::F32) => instance!(py, base, FloatType, F32Type),
            TypeKind::Float(FloatFormat::F64) => instance!(py, base, FloatType, F64Type),
            TypeKind::Float(_) => instance!(py, base, FloatType),
            TypeKind::Function { .. } => instance!(py, base, FunctionType),
            TypeKind::Tensor { .. } => instance!(py, base, ShapedType, RankedTensorType),
            TypeKind::UnrankedTensor { .. } => instance!(py, base, ShapedType, UnrankedTensorType),
            TypeKind::Vector { .. } | TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. } => {
                instance!(py, base, ShapedType)
            }
            _ => instance!(py, base),
        }
    }

    pub(crate) fn wrap_all(
        context: &Bound<'_, Context>,
        types: &[core::Type],
    ) -> PyResult<Vec<Py<PyAny>>> {
        types.iter().map(|&ty| Self::wrap(context, ty)).collect()
    }

    fn make(py: Python<'_>, context: OptionalContext<'_>, kind: TypeKind) -> Object {
        let context = scope::context(py, context)?;
        Self::wrap(&context, core::Type::new(&context.get().interner, kind).map_err(value_error)?)
    }

    /// The context of a type that is made of this one, which a given location must share.
    pub(crate) fn context_with<'py>(
        &self,
        py: Python<'py>,
        loc: Option<&Location>,
    ) -> PyResult<Bound<'py, Context>> {
        let context = self.0.context.bind(py);
        loc.map(|loc| loc.0.get(context)).transpose()?;
        Ok(context.clone())
    }

    fn read<'a, T>(&'a self, read: fn(core::Type, &'a core::Context) -> T) -> T {
        read(self.0.value, self.0.interner())
    }
}

/// A class for one type.
macro_rules! single_type {
    ($(#[$doc:meta])* $name:ident: $base:ident = $kind:expr) => {
        subclass! {
            $(#[$doc])*
            $name: $base;

            /// The type.
            #[staticmethod]
            #[pyo3(signature = (context=None))]
            fn get(py: Python<'_>, context: OptionalContext<'_>) -> Object {
                Type::make(py, context, $kind)
            }
        }
    };
}

single_type!(
    /// `none`.
    NoneType: Type = TypeKind::None
);
single_type!(
    /// `index`.
    IndexType: Type = TypeKind::Index
);
single_type!(
    /// `bf16`.
    BF16Type: FloatType = TypeKind::Float(FloatFormat::BF16)
);
single_type!(
    /// `f16`.
    F16Type: FloatType = TypeKind::Float(FloatFormat::F16)
);
single_type!(
    /// `f32`.
    F32Type: FloatType = TypeKind::Float(FloatFormat::F32)
);
single_type!(
    /// `f64`.
    F64Type: FloatType = TypeKind::Float(FloatFormat::F64)
);

subclass! {
    /// A floating-point type.
    FloatType: Type, subclass;

    /// The number of bits.
    #[getter]
    fn width(slf: &Bound<'_, Self>) -> Option<u32> {
        slf.as_super().get().read(core::Type::float_format).map(FloatFormat::width)
    }
}

subclass! {
    /// An integer type.
    IntegerType: Type;

    /// A type such as `i32`.
    #[staticmethod]
    #[pyo3(signature = (width, context=None))]
    fn get_signless(py: Python<'_>, width: u32, context: OptionalContext<'_>) -> Object {
        Type::make(py, context, TypeKind::Integer { width, signedness: Signedness::Signless })
    }

    /// A type such as `si32`.
    #[staticmethod]
    #[pyo3(signature = (width, context=None))]
    fn get_signed(py: Python<'_>, width: u32, context: OptionalContext<'_>) -> Object {
        Type::make(py, context, TypeKind::Integer { width, signedness: Signedness::Signed })
    }

    /// A type such as `ui32`.
    #[staticmethod]
    #[pyo3(signature = (width, context=None))]
    fn get_unsigned(py: Python<'_>, width: u32, context: OptionalContext<'_>) -> Object {
        Type::make(py, context, TypeKind::Integer { width, signedness: Signedness::Unsigned })
    }

    /// The number of bits.
    #[getter]
    fn width(slf: &Bound<'_, Self>) -> Option<u32> {
        slf.as_super().get().read(core::Type::int_width)
    }

    /// Whether it is like `i32`.
    #[getter]
    fn is_signless(slf: &Bound<'_, Self>) -> bool {
        slf.as_super().get().read(core::Type::signedness) == Some(Signedness::Signless)
    }

    /// Whether it is like `si32`.
    #[getter]
    fn is_signed(slf: &Bound<'_, Self>) -> bool {
        slf.as_super().get().read(core::Type::signedness) == Some(Signedness::Signed)
    }

    /// Whether it is like `ui32`.
    #[getter]
    fn is_unsigned(slf: &Bound<'_, Self>) -> bool {
        slf.as_super().get().read(core::Type::signedness) == Some(Signedness::Unsigned)
    }
}

subclass! {
    /// The type of a function.
    FunctionType: Type;

    /// `(inputs) -> results`.
    #[staticmethod]
    #[pyo3(signature = (inputs, results, context=None))]
    fn get(inputs: &Bound<'_, PyAny>, results: &Bound<'_, PyAny>, context: OptionalContext<'_>) -> Object {
        let context = scope::context(inputs.py(), context)?;
        let types = |all| -> PyResult<_> {
            items::<Type>(Some(all))?.iter().map(|ty| ty.get().0.get(&context)).collect()
        };
        let kind = TypeKind::Function { inputs: types(inputs)?, results: types(results)? };
        Type::make(inputs.py(), Some(context), kind)
    }

    /// The types of the arguments.
    #[getter]
    fn inputs(slf: &Bound<'_, Self>) -> PyResult<Vec<Py<PyAny>>> {
        let ty = slf.as_super().get();
        let (inputs, _) = ty.read(core::Type::as_function).unwrap_or_default();
        Type::wrap_all(ty.0.context.bind(slf.py()), inputs)
    }

    /// The types of the results.
    #[getter]
    fn results(slf: &Bound<'_, Self>) -> PyResult<Vec<Py<PyAny>>> {
        let ty = slf.as_super().get();
        let (_, results) = ty.read(core::Type::as_function).unwrap_or_default();
        Type::wrap_all(ty.0.context.bind(slf.py()), results)
    }
}

subclass! {
    /// A tensor, vector or memref type. Asking an unranked one for its shape raises `ValueError`.
    ShapedType: Type, subclass;

    /// The size that stands for `?` in a shape.
    #[staticmethod]
    fn get_dynamic_size() -> i64 {
        DYNAMIC
    }

    /// The type of the elements.
    #[getter]
    fn element_type(slf: &Bound<'_, Self>) -> PyResult<Option<Py<PyAny>>> {
        let ty = slf.as_super().get();
        let element = ty.read(core::Type::element_type);
        element.map(|element| Type::wrap(ty.0.context.bind(slf.py()), element)).transpose()
    }

    /// Whether the number of dimensions is known.
    #[getter]
    fn has_rank(slf: &Bound<'_, Self>) -> bool {
        Self::shape(slf).is_ok()
    }

    /// Whether all sizes are known.
    #[getter]
    fn has_static_shape(slf: &Bound<'_, Self>) -> bool {
        Self::shape(slf).is_ok_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The number of dimensions.
    #[getter]
    fn rank(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(Self::shape(slf)?.len())
    }

    /// The size of each dimension.
    #[getter]
    fn shape(slf: &Bound<'_, Self>) -> PyResult<Vec<i64>> {
        let shape = slf.as_super().get().read(core::Type::shape);
        let shape = shape.ok_or_else(|| value_error("the type has no rank"))?;
        Ok(shape.iter().map(|dim| dim.size().map_or(DYNAMIC, u64::cast_signed)).collect())
    }

    /// The size of one dimension.
    fn get_dim_size(slf: &Bound<'_, Self>, dim: isize) -> PyResult<i64> {
        let shape = Self::shape(slf)?;
        Ok(shape[position(dim, shape.len())?])
    }

    /// Whether the size of a dimension is unknown.
    fn is_dynamic_dim(slf: &Bound<'_, Self>, dim: isize) -> PyResult<bool> {
        Ok(Self::get_dim_size(slf, dim)? == DYNAMIC)
    }
}

subclass! {
    /// A tensor type with a known number of dimensions.
    RankedTensorType: ShapedType;

    /// A type such as `tensor<2x?xf32>`.
    #[staticmethod]
    #[pyo3(signature = (shape, element_type, encoding=None, loc=None))]
    fn get(py: Python<'_>, shape: Vec<i64>, element_type: &Type, encoding: Option<&Attribute>, loc: Option<&Location>) -> Object {
        let context = element_type.context_with(py, loc)?;
        let dim = |size| match size {
            DYNAMIC => Ok(Dim::Dynamic),
            0.. => Ok(Dim::Fixed(size.cast_unsigned())),
            _ => Err(value_error("a size must not be negative: `?` is ShapedType.get_dynamic_size()")),
        };
        let shape = shape.into_iter().map(dim).collect::<PyResult<_>>()?;
        let encoding = encoding.map(|encoding| encoding.0.get(&context)).transpose()?;
        let element = element_type.0.value;
        Type::make(py, Some(context), TypeKind::Tensor { shape, element, encoding })
    }

    /// The attribute after the element type, or `None`.
    #[getter]
    fn encoding(slf: &Bound<'_, Self>) -> PyResult<Option<Py<PyAny>>> {
        let ty = slf.as_super().as_super().get();
        let &TypeKind::Tensor { encoding: Some(encoding), .. } = ty.read(core::Type::kind) else {
            return Ok(None);
        };
        Attribute::wrap(ty.0.context.bind(slf.py()), encoding).map(Some)
    }
}

subclass! {
    /// A tensor type with any number of dimensions.
    UnrankedTensorType: ShapedType;

    /// A type such as `tensor<*xf32>`.
    #[staticmethod]
    #[pyo3(signature = (element_type, loc=None))]
    fn get(py: Python<'_>, element_type: &Type, loc: Option<&Location>) -> Object {
        let kind = TypeKind::UnrankedTensor { element: element_type.0.value };
        Type::make(py, Some(element_type.context_with(py, loc)?), kind)
    }
}

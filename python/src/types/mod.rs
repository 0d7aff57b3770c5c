//! The methods of `Type`, and the choice of a class for each kind of type.

mod composite;
mod memref;
mod scalar;
mod shaped;

use ixir::context::{self as core, FloatFormat, TypeKind};
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, intern};

pub(crate) use composite::*;
pub(crate) use memref::*;
pub(crate) use scalar::*;
pub(crate) use shaped::*;

use crate::arguments::{OptionalContext, Text};
use crate::casters::cast_type;
use crate::classes::{Attribute, Location, Type};
use crate::errors::value_error;
use crate::interning::{self, context_of, invalid};
use crate::opaque::OpaqueType;
use crate::state::{Context, Interned};
use crate::subclass::{Object, instance, wrong_kind};
use crate::type_id::TypeID;
use crate::{output, scope, stack};

#[pymethods]
impl Type {
    #[new]
    fn new(py: Python<'_>, cast_from_type: &Self) -> Self {
        Self(Interned::new(cast_from_type.0.context.bind(py), cast_from_type.0.value))
    }

    /// Reads a type, or raises `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse(py: Python<'_>, asm: Text, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        let ty = interning::parse(
            &context,
            asm.as_ref(),
            "Unable to parse type",
            |ctx, text, options| core::Type::parse_with(ctx, text, options),
        )?;
        Self::wrap(&context, ty)
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    /// The identity of its kind.
    #[getter]
    fn typeid(&self, py: Python<'_>) -> Object {
        let name = match self.kind() {
            TypeKind::Dialect(value) => format!("!{}", value.name(self.0.interner())),
            TypeKind::Float(format @ (FloatFormat::F80 | FloatFormat::F128)) => {
                format.name().into()
            }
            _ => {
                let specific = Self::specific(self.0.context.bind(py), self.0.value)?;
                return specific.getattr(py, intern!(py, "static_typeid"));
            }
        };
        TypeID::named(name).into_py_any(py)
    }

    /// The same type as an object of the most specific class, or of a registered caster's.
    fn maybe_downcast(&self, py: Python<'_>) -> Object {
        self.part(py, self.0.value)
    }

    /// Writes it to `sys.stderr`.
    fn dump(&self, py: Python<'_>) -> PyResult<()> {
        output::dump(py, self.__str__().as_bytes())
    }

    fn __str__(&self) -> String {
        stack::with_room(|| self.0.value.display(self.0.interner()).to_string())
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("{}({})", slf.get_type().name()?, slf.get().__str__()))
    }
}

impl Type {
    /// The object for a type that is read or parsed. It may run a user's caster.
    pub(crate) fn wrap(context: &Bound<'_, Context>, ty: core::Type) -> Object {
        cast_type(context.py(), Self::specific(context, ty)?)
    }

    pub(crate) fn wrap_all(
        context: &Bound<'_, Context>,
        types: &[core::Type],
    ) -> PyResult<Vec<Py<PyAny>>> {
        types.iter().map(|&ty| Self::wrap(context, ty)).collect()
    }

    /// The object for `ty`, of the most specific of this package's classes.
    pub(crate) fn specific(context: &Bound<'_, Context>, ty: core::Type) -> Object {
        let (py, base) = (context.py(), Self(Interned::new(context, ty)));
        match ty.kind(&context.get().interner) {
            TypeKind::None => instance!(py, base, NoneType),
            TypeKind::Index => instance!(py, base, IndexType),
            TypeKind::Integer { .. } => instance!(py, base, IntegerType),
            TypeKind::Float(format) => float_instance(py, base, *format),
            TypeKind::Complex(_) => instance!(py, base, ComplexType),
            TypeKind::Tuple(_) => instance!(py, base, TupleType),
            TypeKind::Function { .. } => instance!(py, base, FunctionType),
            TypeKind::Vector { .. } => instance!(py, base, ShapedType, VectorType),
            TypeKind::Tensor { .. } => instance!(py, base, ShapedType, RankedTensorType),
            TypeKind::UnrankedTensor { .. } => instance!(py, base, ShapedType, UnrankedTensorType),
            TypeKind::MemRef { .. } => instance!(py, base, ShapedType, MemRefType),
            TypeKind::UnrankedMemRef { .. } => instance!(py, base, ShapedType, UnrankedMemRefType),
            TypeKind::Opaque(_) => instance!(py, base, OpaqueType),
            _ => instance!(py, base),
        }
    }

    /// A type, or `ValueError` if it is invalid.
    pub(crate) fn make(context: &Bound<'_, Context>, kind: TypeKind) -> Object {
        let ty = core::Type::new(&context.get().interner, kind).map_err(value_error)?;
        Self::specific(context, ty)
    }

    /// A type that has this one for its elements, or `MLIRError` if it is invalid. `kind` is given
    /// the context.
    fn make_shaped(
        &self,
        py: Python<'_>,
        loc: Option<&Location>,
        kind: impl FnOnce(&Bound<'_, Context>) -> PyResult<Result<TypeKind, &'static str>>,
    ) -> Object {
        let context = &self.context_with(py, loc)?;
        let invalid =
            |reason: &dyn std::fmt::Display| invalid(context, loc, "Invalid type", reason);
        let kind = kind(context)?.map_err(|reason| invalid(&reason))?;
        let ty = stack::with_room(|| core::Type::new(self.0.interner(), kind));
        Self::specific(context, ty.map_err(|reason| invalid(&reason))?)
    }

    /// The context of a value that is made of this type, which a given location must share.
    pub(crate) fn context_with<'py>(
        &self,
        py: Python<'py>,
        loc: Option<&Location>,
    ) -> PyResult<Bound<'py, Context>> {
        context_of(py, &self.0.context, loc.map(|loc| loc.0.context.bind(py).clone()))
    }

    pub(crate) fn kind(&self) -> &TypeKind {
        self.0.value.kind(self.0.interner())
    }

    /// The contents, as the accessor for the object's class reads them.
    fn contents<'a, T>(
        &'a self,
        read: fn(core::Type, &'a core::Context) -> Option<T>,
    ) -> PyResult<T> {
        read(self.0.value, self.0.interner()).ok_or_else(wrong_kind)
    }

    /// The object for a type in this one.
    fn part(&self, py: Python<'_>, part: core::Type) -> Object {
        Self::wrap(self.0.context.bind(py), part)
    }

    /// The object for an attribute in this type, or `None`.
    fn parameter(&self, py: Python<'_>, parameter: Option<core::Attribute>) -> Object {
        parameter
            .map_or(Ok(py.None()), |parameter| Attribute::wrap(self.0.context.bind(py), parameter))
    }
}

//! The methods of `Attribute`, and the choice of a class for each kind of attribute.

mod builders;
mod containers;
mod dense_arrays;
mod elements;
mod numbers;
mod sequence;
mod strings;

use ixir::context::{self as core, AttributeKind};
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, intern};

pub(crate) use builders::*;
pub(crate) use containers::*;
pub(crate) use dense_arrays::*;
pub(crate) use elements::*;
pub(crate) use numbers::*;
pub(crate) use sequence::ArrayAttributeIterator;
pub(crate) use strings::*;

use crate::affine::{AffineMapAttr, IntegerSetAttr};
use crate::arguments::{OptionalContext, Text, identifier};
use crate::casters::cast_type;
use crate::classes::{Attribute, Type};
use crate::errors::value_error;
use crate::interning::{self, context_of};
use crate::opaque::OpaqueAttr;
use crate::state::{Context, Interned};
use crate::subclass::{Object, instance, kind, wrong_kind};
use crate::type_id::TypeID;
use crate::types::StridedLayoutAttr;
use crate::{output, scope, stack};

#[pymethods]
impl Attribute {
    #[new]
    fn new(py: Python<'_>, cast_from_attr: &Self) -> Self {
        Self(Interned::new(cast_from_attr.0.context.bind(py), cast_from_attr.0.value))
    }

    /// Reads an attribute, or raises `MLIRError`.
    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse(py: Python<'_>, asm: Text, context: OptionalContext<'_>) -> Object {
        let context = scope::context(py, context)?;
        let failure = "Unable to parse attribute";
        let attribute = interning::parse(&context, asm.as_ref(), failure, |ctx, text, options| {
            core::Attribute::parse_with(ctx, text, options)
        })?;
        Self::wrap(&context, attribute)
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    /// Its type, which is `none` if it has no other.
    #[getter]
    fn r#type(&self, py: Python<'_>) -> Object {
        let interner = self.0.interner();
        let ty = self.0.value.ty(interner).unwrap_or(core::Type::none(interner));
        Type::wrap(self.0.context.bind(py), ty)
    }

    /// The identity of its kind.
    #[getter]
    fn typeid(&self, py: Python<'_>) -> Object {
        let name = match self.kind() {
            AttributeKind::Dialect { value, .. } => format!("#{}", value.name(self.0.interner())),
            AttributeKind::Sparse { .. } => "SparseElementsAttr".into(),
            AttributeKind::Distinct(_) => "DistinctAttr".into(),
            AttributeKind::Location(_) => "LocationAttr".into(),
            _ => {
                let specific = Self::specific(self.0.context.bind(py), self.0.value)?;
                return specific.getattr(py, intern!(py, "static_typeid"));
            }
        };
        TypeID::named(name).into_py_any(py)
    }

    /// The same attribute as an object of the most specific class, or of a registered caster's.
    fn maybe_downcast(&self, py: Python<'_>) -> Object {
        self.part(py, self.0.value)
    }

    /// This attribute under a name.
    fn get_named(&self, py: Python<'_>, name: &str) -> PyResult<NamedAttribute> {
        let entry = core::NamedAttribute {
            name: identifier(self.0.interner(), name)?,
            value: self.0.value,
        };
        Ok(NamedAttribute::new(self.0.context.bind(py), entry))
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

impl Attribute {
    /// The object for an attribute that is read or parsed. It may run a user's caster.
    pub(crate) fn wrap(context: &Bound<'_, Context>, attribute: core::Attribute) -> Object {
        cast_type(context.py(), Self::specific(context, attribute)?)
    }

    /// The object for `attribute`, of the most specific of this package's classes.
    pub(crate) fn specific(context: &Bound<'_, Context>, attribute: core::Attribute) -> Object {
        let (py, base) = (context.py(), Self(Interned::new(context, attribute)));
        let interner = &context.get().interner;
        match attribute.kind(interner) {
            AttributeKind::Unit => instance!(py, base, UnitAttr),
            AttributeKind::Int { .. } if attribute.as_bool(interner).is_some() => {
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
            AttributeKind::DenseArray(array) => {
                dense_array_instance(py, base, array.element_type().kind(interner))
            }
            AttributeKind::DenseElements(all) => {
                elements_instance(py, base, all.ty().element_type(interner))
            }
            AttributeKind::DenseStrings { .. } => instance!(py, base, DenseElementsAttr),
            AttributeKind::DenseResource { .. } => instance!(py, base, DenseResourceElementsAttr),
            AttributeKind::AffineMap(_) => instance!(py, base, AffineMapAttr),
            AttributeKind::IntegerSet(_) => instance!(py, base, IntegerSetAttr),
            AttributeKind::Strided { .. } => instance!(py, base, StridedLayoutAttr),
            AttributeKind::Opaque { .. } => instance!(py, base, OpaqueAttr),
            _ => instance!(py, base),
        }
    }

    /// An attribute, or `ValueError` if it is invalid.
    pub(crate) fn make(context: &Bound<'_, Context>, kind: AttributeKind) -> Object {
        let interner = &context.get().interner;
        let attribute = stack::with_room(|| core::Attribute::new(interner, kind));
        Self::specific(context, attribute.map_err(value_error)?)
    }

    /// The value of an optional argument, which must be of this context.
    pub(crate) fn optional(
        context: &Bound<'_, Context>,
        argument: Option<&Self>,
    ) -> PyResult<Option<core::Attribute>> {
        argument.map(|attribute| attribute.0.get(context)).transpose()
    }

    pub(crate) fn kind(&self) -> &AttributeKind {
        self.0.value.kind(self.0.interner())
    }

    /// The contents, as the accessor for the object's class reads them.
    pub(crate) fn contents<'a, T>(
        &'a self,
        read: fn(core::Attribute, &'a core::Context) -> Option<T>,
    ) -> PyResult<T> {
        read(self.0.value, self.0.interner()).ok_or_else(wrong_kind)
    }

    /// The object for an attribute in this one.
    fn part(&self, py: Python<'_>, part: core::Attribute) -> Object {
        Self::wrap(self.0.context.bind(py), part)
    }
}

kind! {
    /// A flag that has no value.
    UnitAttr: Attribute;

    /// `unit`.
    #[staticmethod]
    #[pyo3(signature = (context=None))]
    pub(crate) fn get(py: Python<'_>, context: OptionalContext<'_>) -> Object {
        Attribute::make(&scope::context(py, context)?, AttributeKind::Unit)
    }
}

kind! {
    /// A type as an attribute.
    TypeAttr: Attribute;

    /// The attribute for `value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    pub(crate) fn get(py: Python<'_>, value: &Type, context: OptionalContext<'_>) -> Object {
        let context = context_of(py, &value.0.context, context)?;
        Attribute::make(&context, AttributeKind::Type(value.0.value))
    }

    /// The type.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> Object {
        let attribute = slf.as_super().get();
        Type::wrap(
            attribute.0.context.bind(slf.py()),
            attribute.contents(core::Attribute::as_type)?,
        )
    }
}

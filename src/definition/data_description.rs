//! The description of a dialect's type or attribute that the registry owns.

use std::any::TypeId;
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::data::kind_of_handle;
use super::error::require;
use super::register::{check_has_dialect, check_notation, repeated};
use super::{AttributePredicate, DataHandle, DefinitionError};
use crate::context::names::continues_suffix_id;
use crate::context::{
    AnyMap, Attribute, Context, DataKind, InvalidValue, NO_WRAPPER, RegisteredData, Registry, Type,
};

/// What a dialect's type or attribute looks like. [`define_data!`](crate::define_data) makes one for
/// each that it declares, and a program can make one from data and pass it to
/// [`Registry::add_data_description`]. Its values are
/// [`DialectValue`](crate::context::DialectValue)s.
///
/// ```
/// use ixir::context::InvalidValue;
/// use ixir::definition::{AttributePredicate, DataDescription};
/// use ixir::prelude::*;
///
/// let most = 64;
/// let fixed = DataDescription::new::<Type>(format!("{}.fixed", "calc"))
///     .parameter("bits", AttributePredicate::of::<u32>())
///     .verify(move |ctx, parameters, _| match parameters[0].as_i64(ctx) {
///         Some(bits) if bits <= most => Ok(()),
///         _ => Err(InvalidValue::new("it is too wide")),
///     });
///
/// let mut registry = Registry::new();
/// registry.add_data_description(fixed)?;
/// let ctx = &Context::new(registry);
/// assert!(Type::parse(ctx, "!calc.fixed<8>").is_ok());
/// assert!(Type::parse(ctx, "!calc.fixed<80>").is_err());
/// # Ok::<(), ixir::definition::DefinitionError>(())
/// ```
#[doc(alias = "DynamicTypeDefinition", alias = "DynamicAttrDefinition")]
#[derive(Clone)]
pub struct DataDescription {
    /// The dialect, a dot and the mnemonic.
    pub name: Cow<'static, str>,
    /// The name of each parameter, and the values that it may have.
    pub parameters: Vec<(Cow<'static, str>, AttributePredicate)>,
    /// Whether it is an attribute that is followed by `: type`.
    pub is_typed: bool,
    may_lack_type: bool,
    pub(crate) kind: DataKind,
    verify: Option<Arc<Verify>>,
}

type Verify =
    dyn Fn(&Context, &[Attribute], Option<Type>) -> Result<(), InvalidValue> + Send + Sync;

impl DataDescription {
    /// A [`Type`] or an [`Attribute`], as `H` says, without parameters.
    pub fn new<H: DataHandle>(name: impl Into<Cow<'static, str>>) -> Self {
        let (name, kind) = (name.into(), kind_of_handle::<H>());
        Self {
            name,
            parameters: Vec::new(),
            is_typed: false,
            may_lack_type: false,
            kind,
            verify: None,
        }
    }

    /// Adds a parameter.
    pub fn parameter(
        mut self,
        name: impl Into<Cow<'static, str>>,
        constraint: AttributePredicate,
    ) -> Self {
        self.parameters.push((name.into(), constraint));
        self
    }

    /// Lets an attribute carry a type, as in `#d.a<1> : i8`.
    pub fn typed(self) -> Self {
        Self { is_typed: true, ..self }
    }

    /// Like [`typed`](Self::typed), but the type may be left out. `none` counts as no type.
    #[doc(alias = "AttributeSelfTypeParameter")]
    pub fn optionally_typed(self) -> Self {
        Self { may_lack_type: true, ..self.typed() }
    }

    /// Sets a check on the parameters, which meet their constraints, and on the type of a typed
    /// attribute. It runs once for each new value.
    pub fn verify(
        self,
        verify: impl Fn(&Context, &[Attribute], Option<Type>) -> Result<(), InvalidValue>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { verify: Some(Arc::new(verify)), ..self }
    }

    pub(crate) fn of(definition: &RegisteredData) -> &Arc<Self> {
        definition.hooks.get::<Arc<Self>>().expect("every definition has a description")
    }

    fn check_value(
        &self,
        ctx: &Context,
        values: &[Attribute],
        ty: Option<Type>,
    ) -> Result<(), InvalidValue> {
        let (expected, given) = (self.parameters.len(), values.len());
        if expected != given {
            return Err(InvalidValue::new(format_args!(
                "it takes {expected} parameters, not {given}"
            )));
        }
        for ((name, constraint), &value) in self.parameters.iter().zip(values) {
            if !constraint.accepts(value, ctx) {
                let summary = constraint.summary();
                return Err(InvalidValue::new(format_args!(
                    "the parameter '{name}' is of the wrong kind: it needs to be {summary}"
                )));
            }
        }
        self.verify.as_ref().map_or(Ok(()), |verify| verify(ctx, values, ty))
    }

    fn check(&self) -> Result<(), DefinitionError> {
        let Self { name, parameters, .. } = self;
        check_has_dialect(name)?;
        require!(
            !name.starts_with(|first: char| first.is_ascii_digit())
                && name.bytes().all(continues_suffix_id),
            "the name {name:?} cannot be written after a '{}'",
            self.kind.sigil()
        );
        require!(
            !self.is_typed || self.kind != DataKind::Type,
            "the type '{name}' cannot have a type"
        );
        if let Some(parameter) = repeated(parameters.iter().map(|(name, _)| &**name)) {
            return Err(DefinitionError::new(format_args!(
                "'{name}' declares '{parameter}' twice"
            )));
        }
        parameters.iter().try_for_each(|(name, constraint)| check_notation(name, constraint))
    }
}

impl Registry {
    /// Registers a type or attribute that has no typed wrapper, and its dialect. Its syntax is
    /// `!dialect.name<p0, p1>`, unless [`attach_data_syntax`](Self::attach_data_syntax) gives it another.
    ///
    /// # Errors
    /// If its name is not a dialect, a dot and a mnemonic, or is taken, or if the description is
    /// inconsistent.
    #[doc(alias = "registerDynamicType", alias = "registerDynamicAttr")]
    pub fn add_data_description(&mut self, data: DataDescription) -> Result<(), DefinitionError> {
        self.register_data(data, None)
    }

    /// Whether a [`Type`] or an [`Attribute`], as `H` says, is registered as `name`.
    pub fn has_data<H: DataHandle>(&self, name: &str) -> bool {
        self.data.get(kind_of_handle::<H>(), name).is_some()
    }

    pub(super) fn register_data(
        &mut self,
        data: DataDescription,
        wrapper: Option<TypeId>,
    ) -> Result<(), DefinitionError> {
        data.check()?;
        let (name, kind, is_typed) = (data.name.clone(), data.kind, data.is_typed);
        require!(
            self.data.get(kind, &name).is_none(),
            "two definitions are registered as '{}{name}'",
            kind.sigil()
        );
        let needs_type = is_typed && !data.may_lack_type;
        let (data, mut hooks) = (Arc::new(data), AnyMap::default());
        hooks.insert(data.clone());
        let check =
            Arc::new(move |ctx: &Context, values: &[_], ty| data.check_value(ctx, values, ty));
        let wrapper = wrapper.unwrap_or(NO_WRAPPER);
        self.declare_dialect_of(&name);
        self.data.declare(
            kind,
            name,
            RegisteredData { wrapper, is_typed, needs_type, alias: None, check, hooks },
        );
        Ok(())
    }
}

impl Context {
    /// The description of the [`Type`] or [`Attribute`], as `H` says, that is registered as `name`.
    pub fn data_description<H: DataHandle>(&self, name: &str) -> Option<&DataDescription> {
        self.registered_data(kind_of_handle::<H>(), name).map(|data| &**DataDescription::of(data))
    }
}

impl fmt::Debug for DataDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("DataDescription");
        fields.field("name", &self.name).field("parameters", &self.parameters);
        fields.finish_non_exhaustive()
    }
}

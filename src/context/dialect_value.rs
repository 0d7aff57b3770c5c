//! The types and attributes that registered dialects define: a name and a list of parameters.
//!
//! A type and an attribute may share a name. Interning runs the check that the dialect registered.

use std::any::TypeId;
use std::sync::Arc;

use hashbrown::HashMap;

use super::by_type::AnyMap;
use super::nested::{LocalSummary, nested};
use super::registry::Name;
use super::{Attribute, AttributeKind, Context, ContextId, Interned, InvalidValue, Type, TypeKind};

/// A registered dialect's type or attribute, in the form that generic code sees. The wrappers that
/// `define_data!` declares give typed access to the same values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DialectValue {
    name: u32,
    context: ContextId,
    parameters: Box<[Attribute]>,
}

impl DialectValue {
    /// A value to intern, if a type or attribute is registered as `name`, such as `toy.ptr`.
    /// Interning checks the parameters.
    pub fn new(ctx: &Context, name: &str, parameters: Vec<Attribute>) -> Option<Self> {
        let name = *ctx.shared.registry.data.by_name.get(name)?;
        Some(Self { name, context: ctx.id, parameters: parameters.into() })
    }

    /// The whole name, dialect included.
    #[track_caller]
    pub fn name<'c>(&self, ctx: &'c Context) -> &'c str {
        &self.entry(ctx).name
    }

    /// The parameters, in the order of their declaration.
    pub fn parameters(&self) -> &[Attribute] {
        &self.parameters
    }

    /// What is registered for values of this name and kind.
    #[inline]
    #[track_caller]
    pub(crate) fn definition<'c>(
        &self,
        ctx: &'c Context,
        kind: DataKind,
    ) -> Option<&'c RegisteredData> {
        self.entry(ctx).definitions[kind as usize].as_ref()
    }

    pub(crate) fn intern(
        self,
        ctx: &Context,
        kind: DataKind,
        ty: Option<Type>,
    ) -> Result<Interned, InvalidValue> {
        match kind {
            DataKind::Type => Type::new(ctx, TypeKind::Dialect(self)).map(Interned::from),
            DataKind::Attribute => {
                Attribute::new(ctx, AttributeKind::Dialect { value: self, ty }).map(Interned::from)
            }
        }
    }

    pub(super) fn check(
        &self,
        ctx: &Context,
        kind: DataKind,
        ty: Option<Type>,
    ) -> Result<(), InvalidValue> {
        let outcome = match self.definition(ctx, kind) {
            None => Err(InvalidValue::new("it is not registered")),
            Some(data) if ty.is_some() && !data.is_typed => {
                Err(InvalidValue::new("it takes no type"))
            }
            Some(data) if ty.is_none() && data.needs_type => {
                Err(InvalidValue::new("it needs a type"))
            }
            Some(definition) => (definition.check)(ctx, &self.parameters, ty),
        };
        let (sigil, name) = (kind.sigil(), self.name(ctx));
        outcome
            .map_err(|reason| InvalidValue::new(format_args!("invalid '{sigil}{name}': {reason}")))
    }

    pub(super) fn local_summary(&self, ctx: &Context, kind: DataKind) -> LocalSummary {
        let has_alias = self.definition(ctx, kind).is_some_and(|data| data.alias.is_some());
        LocalSummary { has_alias, needs_print_state: has_alias, ..LocalSummary::default() }
    }

    #[inline]
    #[track_caller]
    fn entry<'c>(&self, ctx: &'c Context) -> &'c DataName {
        assert!(self.context == ctx.id, "the dialect's value belongs to another Context");
        &ctx.shared.registry.data.names[self.name as usize]
    }
}

impl Interned {
    /// What is registered for it, if it is a registered dialect's type or attribute.
    #[inline]
    pub(crate) fn definition(self, ctx: &Context) -> Option<&RegisteredData> {
        let kind = if matches!(self, Self::Type(_)) { DataKind::Type } else { DataKind::Attribute };
        self.as_dialect_value(ctx)?.definition(ctx, kind)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn as_dialect_value(self, ctx: &Context) -> Option<&DialectValue> {
        match self {
            Self::Type(ty) => match ty.kind(ctx) {
                TypeKind::Dialect(value) => Some(value),
                _ => None,
            },
            Self::Attribute(attribute) => match attribute.kind(ctx) {
                AttributeKind::Dialect { value, .. } => Some(value),
                _ => None,
            },
            Self::Location(_) => None,
        }
    }
}

nested!(DialectValue { Self { parameters, .. } => [parameters], });

/// Whether a definition is of a type or of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataKind {
    Type,
    Attribute,
}

impl DataKind {
    pub(crate) fn sigil(self) -> &'static str {
        match self {
            Self::Type => "!",
            Self::Attribute => "#",
        }
    }
}

#[derive(Clone)]
pub(crate) struct RegisteredData {
    /// The typed wrapper that values of this name can be cast to.
    pub(crate) wrapper: TypeId,
    /// Whether it is an attribute that may have a type, and whether it must.
    pub(crate) is_typed: bool,
    pub(crate) needs_type: bool,
    /// The name of its values' aliases, with the sigil and without the number.
    pub(crate) alias: Option<Arc<str>>,
    /// Checks the parameters of a value that is about to be interned.
    pub(crate) check: Arc<Check>,
    /// Its description, syntax and interfaces, whose types only the layers above know.
    pub(crate) hooks: AnyMap,
}

type Check = dyn Fn(&Context, &[Attribute], Option<Type>) -> Result<(), InvalidValue> + Send + Sync;

/// The registry's part for types and attributes.
#[derive(Clone, Default)]
pub(crate) struct DataTable {
    names: Vec<DataName>,
    by_name: HashMap<Name, u32>,
    /// What belongs to no one definition: the interfaces that are attached by a test on the value,
    /// and the directives of formats.
    pub(crate) fallbacks: AnyMap,
}

impl DataTable {
    /// Adds a definition. The caller has checked that there is none of this kind and name.
    pub(crate) fn declare(&mut self, kind: DataKind, name: Name, definition: RegisteredData) {
        let index = *self.by_name.entry(name.clone()).or_insert_with(|| {
            self.names.push(DataName { name, definitions: [None, None] });
            u32::try_from(self.names.len() - 1).expect("too many registered types and attributes")
        });
        self.names[index as usize].definitions[kind as usize] = Some(definition);
    }

    pub(crate) fn get(&self, kind: DataKind, name: &str) -> Option<&RegisteredData> {
        self.names[*self.by_name.get(name)? as usize].definitions[kind as usize].as_ref()
    }

    /// The hooks of a registered definition.
    #[track_caller]
    pub(crate) fn hooks_mut(&mut self, kind: DataKind, name: &str) -> &mut AnyMap {
        &mut self.get_mut(kind, name).hooks
    }

    #[track_caller]
    pub(crate) fn get_mut(&mut self, kind: DataKind, name: &str) -> &mut RegisteredData {
        let named = self.by_name.get(name).map(|&index| &mut self.names[index as usize]);
        match named.and_then(|named| named.definitions[kind as usize].as_mut()) {
            Some(definition) => definition,
            None => {
                panic!("cannot attach anything to '{}{name}': it is not registered", kind.sigil())
            }
        }
    }
}

impl Context {
    pub(crate) fn registered_data(&self, kind: DataKind, name: &str) -> Option<&RegisteredData> {
        self.shared.registry.data.get(kind, name)
    }

    pub(crate) fn data_fallbacks(&self) -> &AnyMap {
        &self.shared.registry.data.fallbacks
    }
}

/// A registered name, with the type and the attribute that have it.
#[derive(Clone)]
struct DataName {
    name: Name,
    /// Indexed by [`DataKind`].
    definitions: [Option<RegisteredData>; 2],
}

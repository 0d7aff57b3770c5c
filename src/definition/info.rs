//! Registering an op: what is worked out from its declaration once, and kept in the context.

use std::any::TypeId;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::check::Count;
use super::infer::{Inference, Part};
use super::support::Prototype;
use super::{
    Absence, AnyMemoryEffects, Arity, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Trait, TypedOp,
    ValueDef,
};
use crate::context::{
    Attribute, Context, Identifier, InvalidValue, NamedAttribute, OpName, Registry,
};

/// Gives an op attributes that it has unless it is told otherwise.
#[doc(alias = "populateDefaultAttrs")]
pub trait DefaultAttributes: TypedOp {
    /// The defaults, which the op's builder and the parser fill in.
    fn default_attributes(ctx: &Context) -> Vec<NamedAttribute>;

    /// Registers the hook. Listing it under `hooks` does that.
    ///
    /// # Panics
    /// If the op is not registered.
    #[track_caller]
    fn attach(registry: &mut Registry) {
        let mut info = OpInfo::new(Self::DEF);
        info.default_attributes = Some(Self::default_attributes);
        registry.attach(Self::DEF.name, info);
    }
}

/// Lets a dialect have ops that it does not register. [`Registry::attach_to_dialect`] registers it.
#[doc(alias = "allowUnknownOperations")]
#[derive(Clone, Copy, Debug)]
pub struct OpenDialect;

impl Registry {
    /// Registers an op with its hooks, unless it is registered already.
    ///
    /// # Panics
    /// If its name lacks a dialect or belongs to another op, or if its declaration or its
    /// [format string](crate::text#format-strings) is inconsistent.
    #[doc(alias = "addOperations")]
    #[track_caller]
    pub fn add_op<T: TypedOp>(&mut self) {
        if self.declare_op(T::DEF.name, TypeId::of::<T>(), T::DEF.traits.0) {
            self.attach(T::DEF.name, OpInfo::new(T::DEF));
            T::attach_hooks(self);
            assert!(
                !(T::DEF.traits.contains(Trait::NoMemoryEffect)
                    && self.has::<Prototype<AnyMemoryEffects>>(T::DEF.name)),
                "'{}' has the hook 'MemoryEffects', and a trait that says that it has no effect",
                T::DEF.name
            );
        }
    }
}

impl OpName {
    /// Whether the name's dialect is registered, lacks this op and is not an [`OpenDialect`].
    pub(crate) fn is_refused_by_dialect(self, ctx: &Context) -> bool {
        let dialect = self.dialect(ctx);
        !self.is_registered(ctx)
            && ctx.has_dialect(dialect)
            && ctx.dialect_interface::<OpenDialect>(dialect).is_none()
    }

    /// Whether the generic form can have `text` as the name of an op.
    pub(crate) fn is_well_formed(text: &str) -> bool {
        !text.is_empty() && !text.contains('\0')
    }
}

/// For front ends that, like MLIR's, keep an op's properties and attributes under one roof.
impl OpName {
    /// Whether ops of this name declare the property `key`. Linear in the declared properties.
    pub fn has_property(self, ctx: &Context, key: Identifier) -> bool {
        self.interface::<OpInfo>(ctx).is_some_and(|info| info.is_property(ctx, key))
    }

    /// Divides `entries` into the properties and the attributes of a new op of this name, each with
    /// the defaults that it lacks. Linear in the entries, but for sorting them.
    ///
    /// # Errors
    /// If a name is empty or repeated, or past the [`limits`](crate::context::limits).
    pub fn split_properties(
        self,
        ctx: &Context,
        entries: &[NamedAttribute],
    ) -> Result<(Option<Attribute>, Option<Attribute>), InvalidValue> {
        let info = self.interface::<OpInfo>(ctx);
        let (own, mut others): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) = entries
            .iter()
            .copied()
            .partition(|entry| info.is_some_and(|info| info.is_property(ctx, entry.name)));
        let attributes = (!others.is_empty())
            .then(|| Attribute::try_dictionary(ctx, &mut others))
            .transpose()?;
        Ok(match info {
            Some(info) => (info.properties(ctx, &own)?, info.attributes(ctx, attributes)),
            None => (None, attributes),
        })
    }
}

/// What the registry keeps for each op. It can be cloned only before it has a context, and so
/// before anything is interned.
#[derive(Clone)]
pub(crate) struct OpInfo {
    pub(crate) def: &'static OpDef,
    /// The declared type rules, with their names resolved.
    pub(super) rules: Vec<Inference>,
    /// How many operands, results, successors and regions the op may have.
    pub(super) counts: [Count; 4],
    pub(crate) has_operand_segments: bool,
    pub(crate) has_result_segments: bool,
    default_attributes: Option<fn(&Context) -> Vec<NamedAttribute>>,
    interned: OnceLock<Interned>,
}

/// What can only be made once there is a context.
#[derive(Clone)]
struct Interned {
    keys: Vec<Identifier>,
    defaults: Vec<Option<Attribute>>,
    /// The properties of an op that sets none.
    default_properties: Option<Attribute>,
}

impl OpInfo {
    #[track_caller]
    fn new(def: &'static OpDef) -> Self {
        let varying = |groups: &[super::Group]| {
            groups.iter().filter(|group| group.arity != Arity::Single).count()
        };
        assert!(
            varying(def.regions) <= 1 && varying(def.successors) <= 1,
            "'{}' has several groups of regions or successors that vary in size",
            def.name
        );
        let has_one_result = matches!(def.results, [only] if only.group.arity == Arity::Single);
        assert!(
            !def.traits.contains(Trait::Constant) || (has_one_result && def.operands.is_empty()),
            "'{}' is a constant, and so needs one result and no operands",
            def.name
        );
        assert!(
            !def.traits.contains(Trait::AutomaticAllocationScope) || !def.regions.is_empty(),
            "'{}' is an allocation scope, and so needs a region",
            def.name
        );
        let has_segments = |defs: &[ValueDef]| {
            defs.iter().filter(|def| def.group.arity != Arity::Single).count() > 1
        };
        Self {
            def,
            rules: Part::values(def).filter_map(|part| Inference::declared(def, part)).collect(),
            counts: [
                Count::of(def.operands.iter().map(|def| def.group)),
                Count::of(def.results.iter().map(|def| def.group)),
                Count::of(def.successors.iter().copied()),
                Count::of(def.regions.iter().copied()),
            ],
            has_operand_segments: has_segments(def.operands),
            has_result_segments: has_segments(def.results),
            default_attributes: None,
            interned: OnceLock::new(),
        }
    }

    /// The interned key of each declared property.
    #[inline]
    pub(crate) fn keys(&self, ctx: &Context) -> &[Identifier] {
        &self.interned(ctx).keys
    }

    /// The default of each declared property.
    #[inline]
    pub(crate) fn defaults(&self, ctx: &Context) -> &[Option<Attribute>] {
        &self.interned(ctx).defaults
    }

    /// The properties of an op that sets none.
    #[inline]
    pub(crate) fn default_properties(&self, ctx: &Context) -> Option<Attribute> {
        self.interned(ctx).default_properties
    }

    /// Whether `key` belongs among the properties.
    pub(crate) fn is_property(&self, ctx: &Context, key: Identifier) -> bool {
        self.keys(ctx).contains(&key)
            || (self.has_operand_segments && key.as_bytes(ctx) == OPERAND_SEGMENTS.as_bytes())
            || (self.has_result_segments && key.as_bytes(ctx) == RESULT_SEGMENTS.as_bytes())
    }

    /// Whether `entry` is a property with its default value.
    #[inline]
    pub(crate) fn is_default(&self, ctx: &Context, entry: &NamedAttribute) -> bool {
        self.interned(ctx).default_entries().any(|default| default == *entry)
    }

    /// Whether `given` lacks no property that has a default.
    #[inline]
    pub(crate) fn is_complete(&self, ctx: &Context, given: &[NamedAttribute]) -> bool {
        let mut defaults = self.interned(ctx).default_entries();
        !given.is_empty()
            && defaults.all(|default| given.iter().any(|own| own.name == default.name))
    }

    /// `given` and the defaults of the properties that it lacks.
    #[inline]
    pub(crate) fn properties(
        &self,
        ctx: &Context,
        given: &[NamedAttribute],
    ) -> Result<Option<Attribute>, InvalidValue> {
        let interned = self.interned(ctx);
        if given.is_empty() {
            return Ok(interned.default_properties);
        }
        let mut entries = SmallVec::<[_; 8]>::from_slice(given);
        entries.extend(
            interned
                .default_entries()
                .filter(|entry| given.iter().all(|own| own.name != entry.name)),
        );
        Attribute::try_dictionary(ctx, &mut entries).map(Some)
    }

    /// `given` and the default attributes that it lacks.
    #[inline]
    pub(crate) fn attributes(&self, ctx: &Context, given: Option<Attribute>) -> Option<Attribute> {
        let Some(defaults) = self.default_attributes else { return given };
        Some(with_defaults(ctx, given, defaults(ctx)))
    }

    /// Appends the segment sizes that the op needs, given the size of each group.
    #[inline]
    pub(crate) fn push_segments(
        &self,
        ctx: &Context,
        entries: &mut impl Extend<NamedAttribute>,
        operands: impl Iterator<Item = usize>,
        results: impl Iterator<Item = usize>,
    ) {
        fn entry(ctx: &Context, key: &str, sizes: impl Iterator<Item = usize>) -> NamedAttribute {
            let sizes: SmallVec<[i32; 8]> = sizes.map(|size| size as i32).collect();
            NamedAttribute::new(ctx, key, Attribute::i32_array(ctx, &sizes))
        }
        if self.has_operand_segments {
            entries.extend([entry(ctx, OPERAND_SEGMENTS, operands)]);
        }
        if self.has_result_segments {
            entries.extend([entry(ctx, RESULT_SEGMENTS, results)]);
        }
    }

    #[inline]
    fn interned(&self, ctx: &Context) -> &Interned {
        self.interned.get_or_init(|| {
            let properties = self.def.properties.iter();
            let default =
                |absence| if let Absence::Default(make) = absence { Some(make(ctx)) } else { None };
            let mut interned = Interned {
                keys: properties
                    .clone()
                    .map(|property| Identifier::new(ctx, property.key))
                    .collect(),
                defaults: properties.map(|property| default(property.absence)).collect(),
                default_properties: None,
            };
            let all = Attribute::dictionary(ctx, interned.default_entries());
            interned.default_properties = (all != Attribute::empty_dictionary(ctx)).then_some(all);
            interned
        })
    }
}

fn with_defaults(
    ctx: &Context,
    given: Option<Attribute>,
    defaults: Vec<NamedAttribute>,
) -> Attribute {
    let mut all = given.unwrap_or_else(|| Attribute::empty_dictionary(ctx));
    for NamedAttribute { name, value } in defaults {
        if all.get(ctx, name.as_bytes(ctx)).is_none() {
            all = all.with(ctx, name.as_bytes(ctx), value);
        }
    }
    all
}

impl Interned {
    fn default_entries(&self) -> impl Iterator<Item = NamedAttribute> {
        let pairs = self.keys.iter().zip(&self.defaults);
        pairs.filter_map(|(&name, &value)| Some(NamedAttribute { name, value: value? }))
    }
}

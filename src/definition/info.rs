//! The facts that are derived from an op's description once, and kept in the registry.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::check::Count;
use super::dialect_trait::TraitCheck;
use super::infer::{Inference, Part, Plan};
use super::type_rules::InferResults;
use super::{Arity, DefinitionError, OPERAND_SEGMENTS, OpDescription, RESULT_SEGMENTS, Trait};
use crate::context::{Attribute, Context, Identifier, InvalidValue, NamedAttribute, OpName};

/// For transformations that move ops or split blocks.
impl OpName {
    /// Whether ops of this name are registered, and neither their traits nor a declared terminator
    /// limit their regions to one block.
    pub fn allows_several_blocks(self, ctx: &Context) -> bool {
        self.interface::<OpInfo>(ctx).is_some_and(|OpInfo { def, .. }| {
            def.accepts_several_blocks() && !def.traits.contains(Trait::GraphRegion)
        })
    }

    /// Whether ops of this name are registered and declare no `parents`, so that one may be moved
    /// into any other op.
    pub fn allows_any_parent(self, ctx: &Context) -> bool {
        self.interface::<OpInfo>(ctx).is_some_and(|info| info.def.parents.is_empty())
    }
}

/// For front ends that, like MLIR's, do not tell an op's properties from its attributes.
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

/// An op's description, and the facts derived from it. The registry keeps one for each op.
///
/// A registry can be cloned only before a context owns it, so a clone never holds interned values.
#[derive(Clone)]
pub(crate) struct OpInfo {
    pub(crate) def: Arc<OpDescription>,
    /// The declared type rules, with their names resolved.
    pub(super) rules: Vec<Inference>,
    pub(crate) infer_results: Option<Arc<InferResults>>,
    /// The groups of operands that are divided into lists, each with the property that has their sizes.
    pub(crate) divided: Vec<(usize, usize)>,
    /// How many operands, results, successors and regions the op may have.
    pub(super) counts: [Count; 4],
    pub(crate) has_operand_segments: bool,
    pub(crate) has_result_segments: bool,
    /// The checks of the traits that dialects have given the op.
    pub(crate) trait_checks: Vec<TraitCheck>,
    pub(super) default_attributes: Option<Arc<MakeAttributes>>,
    interned: OnceLock<InternedProperties>,
    result_plan: OnceLock<Arc<Plan>>,
}

type MakeAttributes = dyn Fn(&Context) -> Vec<NamedAttribute> + Send + Sync;

/// The keys and defaults of the properties. They are interned on first use, since that needs a context.
#[derive(Clone)]
struct InternedProperties {
    keys: Vec<Identifier>,
    /// Every key that the op may have, in the order of a dictionary, with the index of its
    /// declaration. Those of segment sizes have none.
    sorted_keys: Vec<(Identifier, Option<usize>)>,
    defaults: Vec<Option<Attribute>>,
    /// The properties that have defaults.
    default_entries: Vec<NamedAttribute>,
    /// Those of them that are filled in.
    stored_defaults: Vec<NamedAttribute>,
    /// The properties of an op that sets none.
    default_properties: Option<Attribute>,
}

impl OpInfo {
    pub(super) fn new(def: OpDescription) -> Result<Self, DefinitionError> {
        Ok(Self {
            rules: Inference::declared(&def)?,
            divided: divided_operands(&def)?,
            infer_results: None,
            counts: [
                Count::of(def.operands.iter().map(|value| value.group.arity)),
                Count::of(def.results.iter().map(|value| value.group.arity)),
                Count::of(def.successors.iter().map(|group| group.arity)),
                Count::of(def.regions.iter().map(|group| group.arity)),
            ],
            has_operand_segments: def.has_operand_segments(),
            has_result_segments: def.has_result_segments(),
            def: Arc::new(def),
            trait_checks: Vec::new(),
            default_attributes: None,
            interned: OnceLock::new(),
            result_plan: OnceLock::new(),
        })
    }

    /// How the types of the results follow from the operands and properties.
    pub(super) fn result_plan(&self) -> &Plan {
        self.result_plan.get_or_init(|| {
            let operands = (0..self.def.operands.len()).map(Part::Operand).collect();
            Arc::new(Plan::new(&self.def, &self.rules, operands))
        })
    }

    /// The property that divides a group of operands into lists.
    #[inline]
    pub(crate) fn list_sizes(&self, operands: usize) -> Option<usize> {
        self.divided.iter().find(|divided| divided.0 == operands).map(|divided| divided.1)
    }

    /// The interned key of each declared property.
    #[inline]
    pub(crate) fn keys(&self, ctx: &Context) -> &[Identifier] {
        &self.interned(ctx).keys
    }

    /// Every key that belongs among the properties, in the order of a dictionary, with the index of
    /// its declaration unless it is for segment sizes.
    #[inline]
    pub(crate) fn sorted_keys(&self, ctx: &Context) -> &[(Identifier, Option<usize>)] {
        &self.interned(ctx).sorted_keys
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
        self.sorted_keys(ctx).iter().any(|&(own, _)| own == key)
    }

    /// Whether `entry` is a property with its default value.
    #[inline]
    pub(crate) fn is_default(&self, ctx: &Context, entry: &NamedAttribute) -> bool {
        self.interned(ctx).default_entries.contains(entry)
    }

    /// Whether `given` is not empty, and lacks no default that is to be filled in.
    #[inline]
    pub(crate) fn is_complete(&self, ctx: &Context, given: &[NamedAttribute]) -> bool {
        let mut defaults = self.interned(ctx).stored_defaults.iter();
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
        let mut entries = SmallVec::<[_; 16]>::from_slice(given);
        for default in &interned.stored_defaults {
            if given.iter().all(|own| own.name != default.name) {
                entries.push(*default);
            }
        }
        Attribute::try_dictionary(ctx, &mut entries).map(Some)
    }

    /// `given` and the default attributes that it lacks.
    #[inline]
    pub(crate) fn attributes(&self, ctx: &Context, given: Option<Attribute>) -> Option<Attribute> {
        let Some(defaults) = &self.default_attributes else { return given };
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
    fn interned(&self, ctx: &Context) -> &InternedProperties {
        self.interned.get_or_init(|| {
            let properties = &self.def.properties;
            let keys: Vec<_> =
                properties.iter().map(|own| Identifier::new(ctx, &*own.key)).collect();
            let defaults: Vec<_> = properties.iter().map(|own| own.default_value(ctx)).collect();
            let entry =
                |index: usize| Some(NamedAttribute { name: keys[index], value: defaults[index]? });
            let default_entries = (0..keys.len()).filter_map(entry).collect();
            let stored = (0..keys.len()).filter(|&index| properties[index].stores_default);
            let stored_defaults: Vec<_> = stored.filter_map(entry).collect();
            let default_properties = (!stored_defaults.is_empty())
                .then(|| Attribute::dictionary(ctx, stored_defaults.iter().copied()));
            let segments = [
                (self.has_operand_segments, OPERAND_SEGMENTS),
                (self.has_result_segments, RESULT_SEGMENTS),
            ];
            let segments = segments
                .iter()
                .filter(|(has, _)| *has)
                .map(|(_, key)| (Identifier::new(ctx, key), None));
            let declared = keys.iter().enumerate().map(|(index, &key)| (key, Some(index)));
            let mut sorted_keys: Vec<_> = declared.chain(segments).collect();
            sorted_keys.sort_unstable_by_key(|(key, _)| key.as_bytes(ctx));
            InternedProperties {
                keys,
                sorted_keys,
                defaults,
                default_entries,
                stored_defaults,
                default_properties,
            }
        })
    }
}

fn divided_operands(def: &OpDescription) -> Result<Vec<(usize, usize)>, DefinitionError> {
    let mut divided = Vec::new();
    for part in Part::values(def) {
        let Some(sizes) = part.value(def).and_then(|value| value.list_sizes.as_ref()) else {
            continue;
        };
        match (part, part.arity(def), Part::named(def, sizes)) {
            (Part::Operand(group), Arity::Variadic, Some(Part::Property(sizes))) => {
                divided.push((group, sizes))
            }
            _ => {
                return Err(DefinitionError::new(format_args!(
                    "'{}' can divide only variadic operands into lists, and only by a property",
                    def.name
                )));
            }
        }
    }
    Ok(divided)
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

//! The description of an op that the registry owns, and that the parser, printer and verifier read.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::type_rules::{Relation, Rule};
use super::{
    Absence, AnyType, Arity, AttributePredicate, Group, OpDef, PropertyDef, Trait, Traits,
    TypePredicate, TypeRule, ValueDef,
};
use crate::context::{Attribute, Context, Name, Type};

/// What an op looks like. [`define_op!`](crate::define_op) makes one for each op that it declares,
/// and a program can make one from data and pass it to
/// [`add_op_description`](crate::context::Registry::add_op_description). The parser, printer and
/// verifier treat the two alike.
///
/// ```
/// use ixir::definition::{Arity, AttributePredicate, IntegerLike, OpDescription};
/// use ixir::definition::{PropertyDescription, Trait, TypePredicate, ValueDescription};
/// use ixir::prelude::*;
///
/// let (name, most) = (String::from("calc.rotate"), 7);
/// let input = ValueDescription::new("input", Arity::Single);
/// let rotate = OpDescription::new(name.clone())
///     .operand(input.constraint(TypePredicate::of::<IntegerLike>()))
///     .result(ValueDescription::new("output", Arity::Single).same_type_as("input"))
///     .property(PropertyDescription::new("amount", AttributePredicate::of::<i64>()))
///     .traits(&[Trait::Pure]);
///
/// let mut registry = ixir::dialects::registry();
/// registry.add_op_description(rotate)?;
/// registry.attach_format_to(&name, "$input `by` $amount attr-dict `:` type($input)")?;
/// registry.attach_verifier(&name, move |op, ir| {
///     let amount = op.property(ir, "amount").and_then(|amount| amount.as_i64(ir));
///     if amount <= Some(most) { Ok(()) } else { Err(op.op_error(ir, "goes too far")) }
/// });
///
/// let mut ir = Ir::new(&Context::new(registry));
/// let module = ir.parse("%x = arith.constant 1 : i8  %y = calc.rotate %x by 9 : i8")?;
/// assert_eq!(module.verify(&ir).unwrap_err().message(), "'calc.rotate' op goes too far");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "DynamicOpDefinition")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpDescription {
    /// The name, dialect included.
    pub name: Cow<'static, str>,
    /// The groups of operands. If several vary in size, the property `operandSegmentSizes` holds
    /// the size of each.
    pub operands: Vec<ValueDescription>,
    /// The groups of results, with `resultSegmentSizes` if several vary in size.
    pub results: Vec<ValueDescription>,
    /// The properties, without the segment sizes.
    pub properties: Vec<PropertyDescription>,
    /// The groups of successors. At most one varies in size.
    pub successors: Vec<GroupDescription>,
    /// The groups of regions. At most one varies in size.
    pub regions: Vec<GroupDescription>,
    /// The library's traits that it has.
    pub traits: Traits,
    /// The names of the ops that this one may be directly inside. Empty if any will do.
    pub parents: Vec<Cow<'static, str>>,
    /// The op that ends each block of the regions. Custom syntax may leave it out.
    pub terminator: Option<Cow<'static, str>>,
    pub(super) relations: Vec<Relation>,
}

/// Some consecutive operands, results, successors or regions under one name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GroupDescription {
    /// The name by which messages and format strings refer to them.
    pub name: Cow<'static, str>,
    /// How many there are.
    pub arity: Arity,
}

/// A group of operands or results.
#[derive(Clone, Debug)]
pub struct ValueDescription {
    /// The name and arity.
    pub group: GroupDescription,
    /// The types that the members may have.
    pub constraint: TypePredicate,
    pub(super) rule: Option<Rule<Name>>,
    /// The property that divides the members into lists.
    pub(super) list_sizes: Option<Name>,
}

/// One property of an op.
#[derive(Clone)]
pub struct PropertyDescription {
    /// The name by which format strings and type rules refer to it.
    pub name: Cow<'static, str>,
    /// The key under which the op stores it.
    pub key: Cow<'static, str>,
    /// The values that it may have.
    pub constraint: AttributePredicate,
    pub(super) is_required: bool,
    pub(super) default: Option<MakeAttribute>,
    /// Whether an op that does not set it gets the default.
    pub(super) stores_default: bool,
}

type MakeAttribute = Arc<dyn Fn(&Context) -> Attribute + Send + Sync>;

impl OpDescription {
    /// An op with no operands, results, properties, successors, regions or traits.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..Self::from(&OpDef::named("")) }
    }

    /// Adds a group of operands.
    pub fn operand(mut self, group: ValueDescription) -> Self {
        self.operands.push(group);
        self
    }

    /// Adds a group of results.
    pub fn result(mut self, group: ValueDescription) -> Self {
        self.results.push(group);
        self
    }

    /// Adds a property.
    pub fn property(mut self, property: PropertyDescription) -> Self {
        self.properties.push(property);
        self
    }

    /// Adds a group of successors.
    pub fn successor(mut self, name: impl Into<Cow<'static, str>>, arity: Arity) -> Self {
        self.successors.push(GroupDescription { name: name.into(), arity });
        self
    }

    /// Adds a group of regions.
    pub fn region(mut self, name: impl Into<Cow<'static, str>>, arity: Arity) -> Self {
        self.regions.push(GroupDescription { name: name.into(), arity });
        self
    }

    /// Adds traits, and all that they imply.
    pub fn traits(self, traits: &[Trait]) -> Self {
        Self { traits: self.traits.union(Traits::of(traits)), ..self }
    }

    /// Adds an op that this one may be directly inside.
    pub fn parent(mut self, name: impl Into<Cow<'static, str>>) -> Self {
        self.parents.push(name.into());
        self
    }

    /// Sets the op that ends the regions, which then have at most one block. Like a parent, it may be
    /// registered later.
    pub fn terminator(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { terminator: Some(name.into()), ..self }
    }

    /// Whether the verifier accepts a region of several blocks.
    pub(super) fn accepts_several_blocks(&self) -> bool {
        let has = |one| self.traits.contains(one);
        let has_only_graphs = has(Trait::GraphRegion) && !has(Trait::MayHaveGraphRegions);
        !(self.implies_block() || has(Trait::SymbolTable) || has_only_graphs)
    }

    /// Whether a property says how the operands are divided among their groups.
    pub(super) fn has_operand_segments(&self) -> bool {
        num_varying(&self.operands) > 1 && !self.traits.contains(Trait::SameVariadicOperandSize)
    }

    /// Likewise for the results.
    pub(super) fn has_result_segments(&self) -> bool {
        num_varying(&self.results) > 1 && !self.traits.contains(Trait::SameVariadicResultSize)
    }

    /// Whether custom syntax gives a block to a region that is written as `{}`.
    pub(crate) fn implies_block(&self) -> bool {
        self.terminator.is_some() || self.traits.contains(Trait::SingleBlock)
    }
}

/// `same_type_as`, `type_derived_from` and `fixed_type` each set the rule for the members' type, in
/// place of any earlier rule. A `source` names a single operand or result, or a property that has a type.
impl ValueDescription {
    /// A group whose members may have any type.
    pub fn new(name: impl Into<Cow<'static, str>>, arity: Arity) -> Self {
        let group = GroupDescription { name: name.into(), arity };
        Self { group, constraint: TypePredicate::of::<AnyType>(), rule: None, list_sizes: None }
    }

    /// Sets the types that the members may have.
    pub fn constraint(self, constraint: TypePredicate) -> Self {
        Self { constraint, ..self }
    }

    /// Divides variadic operands into lists, which a format writes as `(%a, %b), (%c)`. `sizes` names
    /// a property of the op, an `array<i32>` with the length of each list.
    #[doc(alias = "VariadicOfVariadic")]
    pub fn divided_by(self, sizes: impl Into<Cow<'static, str>>) -> Self {
        Self { list_sizes: Some(sizes.into()), ..self }
    }

    /// The members have the type of `source`.
    pub fn same_type_as(self, source: impl Into<Cow<'static, str>>) -> Self {
        Self { rule: Some(Rule::SameAs(source.into())), ..self }
    }

    /// `derive` computes their type from that of `source`. If it returns `None`, the op is invalid.
    #[doc(alias = "TypesMatchWith")]
    pub fn type_derived_from(
        self,
        source: impl Into<Cow<'static, str>>,
        derive: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) -> Self {
        Self { rule: Some(Rule::Derived(Arc::new(derive), source.into())), ..self }
    }

    /// The members always have the type that `make` gives.
    pub fn fixed_type(self, make: impl Fn(&Context) -> Type + Send + Sync + 'static) -> Self {
        Self { rule: Some(Rule::Fixed(Arc::new(make))), ..self }
    }
}

impl PropertyDescription {
    /// A required property, which is stored under its name.
    pub fn new(name: impl Into<Cow<'static, str>>, constraint: AttributePredicate) -> Self {
        let name = name.into();
        Self {
            key: name.clone(),
            name,
            constraint,
            is_required: true,
            default: None,
            stores_default: false,
        }
    }

    /// Sets the key under which it is stored.
    pub fn key(self, key: impl Into<Cow<'static, str>>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Lets an op be without it.
    pub fn optional(self) -> Self {
        Self { is_required: false, ..self }
    }

    /// Gives it a default, which builders and the parser fill in. `make` is called once for each
    /// context. If its result fails the constraint, so does every op that has the default.
    pub fn default(self, make: impl Fn(&Context) -> Attribute + Send + Sync + 'static) -> Self {
        Self { default: Some(Arc::new(make)), stores_default: true, ..self.optional() }
    }

    /// Gives it a default that is not filled in. Custom syntax leaves that value out, and so reads
    /// back without the property.
    #[doc(alias = "DefaultValuedOptionalAttr")]
    pub fn implied(self, make: impl Fn(&Context) -> Attribute + Send + Sync + 'static) -> Self {
        Self { stores_default: false, ..self.default(make) }
    }

    /// Whether an op that lacks it is invalid.
    pub fn is_required(&self) -> bool {
        self.is_required
    }

    /// The value that it has unless it is set.
    pub fn default_value(&self, ctx: &Context) -> Option<Attribute> {
        self.default.as_ref().map(|make| make(ctx))
    }
}

impl From<&OpDef> for OpDescription {
    fn from(def: &OpDef) -> Self {
        Self {
            name: def.name.into(),
            operands: def.operands.iter().map(describe_value).collect(),
            results: def.results.iter().map(describe_value).collect(),
            properties: def.properties.iter().map(describe_property).collect(),
            successors: def.successors.iter().map(describe_group).collect(),
            regions: def.regions.iter().map(describe_group).collect(),
            traits: def.traits,
            parents: def.parents.iter().map(|&parent| parent.into()).collect(),
            terminator: def.terminator.map(Cow::from),
            relations: Vec::new(),
        }
    }
}

pub(super) fn num_varying(groups: &[ValueDescription]) -> usize {
    groups.iter().filter(|value| value.group.arity != Arity::Single).count()
}

fn describe_group(group: &Group) -> GroupDescription {
    GroupDescription { name: group.name.into(), arity: group.arity }
}

fn describe_value(def: &ValueDef) -> ValueDescription {
    let (group, constraint) = (describe_group(&def.group), (def.constraint)());
    let value = ValueDescription { group, constraint, rule: None, list_sizes: None };
    match def.rule {
        None => value,
        Some(TypeRule::SameAs(source)) => value.same_type_as(source),
        Some(TypeRule::Derived(derive, source)) => value.type_derived_from(source, derive),
        Some(TypeRule::Fixed(make)) => value.fixed_type(make),
    }
}

fn describe_property(def: &PropertyDef) -> PropertyDescription {
    let property = PropertyDescription::new(def.name, (def.constraint)()).key(def.key);
    match (def.absence, def.implied) {
        (Absence::Invalid, _) => property,
        (Absence::Allowed, None) => property.optional(),
        (Absence::Allowed, Some(make)) => property.implied(make),
        (Absence::Default(make), _) => property.default(make),
    }
}

impl fmt::Debug for PropertyDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, key, constraint, .. } = self;
        let mut fields = f.debug_struct("PropertyDescription");
        fields.field("name", name).field("key", key).field("constraint", constraint);
        fields.finish_non_exhaustive()
    }
}

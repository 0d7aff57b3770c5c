//! Inferring the types of an op's values from its description and the types that are given.

use super::op_description::Rule;
use super::{Arity, DefinitionError, OpDescription, Trait, ValueDescription};
use crate::context::{Context, Type};
use crate::ir::{Ir, Op};

/// A group of operands or results, or a property, by its index in the declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Operand(usize),
    Result(usize),
    Property(usize),
}

/// How to get the type of all members of one group.
#[derive(Clone, Debug)]
pub(crate) struct Inference {
    pub(crate) target: Part,
    rule: Rule<Part>,
}

impl Part {
    pub(crate) fn values(def: &OpDescription) -> impl Iterator<Item = Self> + Clone + use<> {
        (0..def.operands.len()).map(Self::Operand).chain((0..def.results.len()).map(Self::Result))
    }

    pub(crate) fn named(def: &OpDescription, name: &str) -> Option<Self> {
        let mut all = Self::values(def).chain((0..def.properties.len()).map(Self::Property));
        all.find(|part| part.name(def) == name)
    }

    pub(crate) fn name(self, def: &OpDescription) -> &str {
        match self {
            Self::Operand(index) => &def.operands[index].group.name,
            Self::Result(index) => &def.results[index].group.name,
            Self::Property(index) => &def.properties[index].name,
        }
    }

    pub(crate) fn arity(self, def: &OpDescription) -> Arity {
        self.value(def).map_or(Arity::Single, |value| value.group.arity)
    }

    /// The types that the group has in `op`. A property has none.
    #[inline]
    pub(crate) fn types<'a>(
        self,
        def: &OpDescription,
        op: Op,
        ir: &'a Ir,
    ) -> impl Iterator<Item = Type> + use<'a> {
        let numbers = match self {
            Self::Operand(index) => def.operand_range(op, ir, index),
            Self::Result(index) => def.result_range(op, ir, index),
            Self::Property(_) => 0..0,
        };
        let is_operand = matches!(self, Self::Operand(_));
        numbers.map(move |n| if is_operand { op.operand(ir, n) } else { op.result(ir, n) }.ty(ir))
    }

    fn value(self, def: &OpDescription) -> Option<&ValueDescription> {
        match self {
            Self::Operand(index) => Some(&def.operands[index]),
            Self::Result(index) => Some(&def.results[index]),
            Self::Property(_) => None,
        }
    }
}

impl Inference {
    /// The type, given a way to get the types that are known. `None` if the source is unsuitable.
    #[inline]
    pub(crate) fn apply(
        &self,
        ctx: &Context,
        type_of: impl FnOnce(Part) -> Option<Type>,
    ) -> Option<Type> {
        match &self.rule {
            Rule::SameAs(part) => type_of(*part),
            Rule::Derived(derive, part) => derive(ctx, type_of(*part)?),
            Rule::Fixed(make) => Some(make(ctx)),
        }
    }

    /// The rule that the description gives for `target`, if any.
    pub(super) fn declared(
        def: &OpDescription,
        target: Part,
    ) -> Result<Option<Self>, DefinitionError> {
        let single = |name: &str| match Part::named(def, name) {
            Some(part) if part.arity(def) == Arity::Single => Ok(part),
            _ => Err(DefinitionError::new(format_args!(
                "'{}' takes a type from '{name}', which is not a single value or a property",
                def.name
            ))),
        };
        let rule = match target.value(def).and_then(|value| value.rule.as_ref()) {
            None => return Ok(None),
            Some(Rule::SameAs(name)) => Rule::SameAs(single(name)?),
            Some(Rule::Derived(derive, name)) => Rule::Derived(derive.clone(), single(name)?),
            Some(Rule::Fixed(make)) => Rule::Fixed(make.clone()),
        };
        Ok(Some(Self { target, rule }))
    }

    /// Inferences for all groups but the `known` ones, each after those it needs. `declared` are the
    /// op's own rules. The error is a group whose type nothing determines.
    pub(super) fn plan(
        def: &OpDescription,
        declared: &[Self],
        mut known: Vec<Part>,
    ) -> Result<Vec<Self>, Part> {
        known.extend((0..def.properties.len()).map(Part::Property));
        let (mut plan, mut unknown) = (Vec::new(), Vec::from_iter(Part::values(def)));
        unknown.retain(|part| !known.contains(part));
        while let Some(&first) = unknown.first() {
            let infer =
                |&target| Some(Self { target, rule: find_rule(def, declared, target, &known)? });
            let next = unknown.iter().find_map(infer).ok_or(first)?;
            unknown.retain(|&part| part != next.target);
            known.push(next.target);
            plan.push(next);
        }
        Ok(plan)
    }
}

/// A way to get the type of `target` from the `known` types: its own rule, a value that must have the
/// same type, or the only type that its constraint accepts.
fn find_rule(
    def: &OpDescription,
    declared: &[Inference],
    target: Part,
    known: &[Part],
) -> Option<Rule<Part>> {
    let rule_of = |part| declared.iter().find(|own| own.target == part).map(|own| &own.rule);
    match rule_of(target) {
        Some(Rule::SameAs(source) | Rule::Derived(_, source)) if !known.contains(source) => {}
        Some(rule) => return Some(rule.clone()),
        None => {}
    }
    let equals_target = |&part: &Part| match (part, target) {
        (Part::Property(_), _) => false,
        _ if def.traits.contains(Trait::SameOperandsAndResultType) => true,
        (Part::Operand(_), Part::Operand(_)) if def.traits.contains(Trait::SameTypeOperands) => {
            true
        }
        _ => matches!(rule_of(part), Some(&Rule::SameAs(source)) if source == target),
    };
    let mut singles = known.iter().copied().filter(|part| part.arity(def) == Arity::Single);
    match singles.find(equals_target) {
        Some(part) => Some(Rule::SameAs(part)),
        None => target.value(def)?.constraint.only.clone().map(Rule::Fixed),
    }
}

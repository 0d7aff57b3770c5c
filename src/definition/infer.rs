//! Inferring the types of an op's values from its description and the types that are given.

use super::type_rules::{Relation, Rule};
use super::{Arity, DefinitionError, OpDescription, Trait, ValueDescription};
use crate::context::{Context, Name, Type};
use crate::ir::{Ir, Op};

/// A group of operands or results, or a property, by its index in the declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Whether it holds for an op in which its source or its target is absent, or for which it gives nothing.
    pub(super) is_lenient: bool,
}

/// What an [`Inference`] gives.
pub(crate) enum Inferred {
    /// The type of each member, however many there are.
    Each(Type),
    List(Vec<Type>),
}

/// The types of the members of a group.
pub(crate) enum Members {
    /// This many of one type.
    Alike(Type, usize),
    Listed(Vec<Type>),
}

/// How to get the types that a format does not spell.
#[derive(Default)]
pub(crate) struct Plan {
    /// Each comes after those that it needs.
    pub(crate) inferences: Vec<Inference>,
    /// Those that may fail, or give other types, for an op that matches its declaration.
    pub(crate) unverified: Vec<Inference>,
    /// The groups whose types nothing determines.
    pub(super) unknown: Vec<Part>,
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

    /// Whether each op that matches its declaration has just one of it.
    fn is_always_one(self, def: &OpDescription) -> bool {
        match self {
            Self::Property(index) => {
                let property = &def.properties[index];
                property.is_required || property.default.is_some()
            }
            _ => self.arity(def) == Arity::Single,
        }
    }

    pub(crate) fn value(self, def: &OpDescription) -> Option<&ValueDescription> {
        match self {
            Self::Operand(index) => Some(&def.operands[index]),
            Self::Result(index) => Some(&def.results[index]),
            Self::Property(_) => None,
        }
    }
}

impl Inference {
    #[inline]
    pub(crate) fn source(&self) -> Option<Part> {
        self.rule.source().copied()
    }

    /// Whether it gives the number of members too.
    #[inline]
    pub(crate) fn gives_list(&self) -> bool {
        matches!(self.rule, Rule::SameList(_) | Rule::DerivedList(..))
    }

    /// Applies the rule to the types of its source. `None` if those are unsuitable.
    #[inline(always)]
    pub(crate) fn apply(&self, ctx: &Context, source: &[Type]) -> Option<Inferred> {
        match &self.rule {
            Rule::SameAs(_) => source.first().copied().map(Inferred::Each),
            Rule::Derived(derive, _) => derive(ctx, *source.first()?).map(Inferred::Each),
            Rule::Fixed(make) => Some(Inferred::Each(make(ctx))),
            Rule::SameList(_) => Some(Inferred::List(source.to_vec())),
            Rule::DerivedList(derive, _) => derive(ctx, source).map(Inferred::List),
        }
    }

    /// The types that a format gives the target. `operands` is its size, if it is a group of
    /// operands. Results that vary in number get one member, or none if the source has none.
    #[inline]
    pub(crate) fn for_format(
        &self,
        def: &OpDescription,
        ctx: &Context,
        source: &[Type],
        operands: usize,
    ) -> Option<Members> {
        let count = match self.target {
            Part::Result(_) => usize::from(!source.is_empty() || self.target.is_always_one(def)),
            _ => operands,
        };
        if count == 0 && !self.gives_list() {
            return Some(Members::Listed(Vec::new()));
        }
        self.apply(ctx, source).map(|inferred| match inferred {
            Inferred::Each(ty) => Members::Alike(ty, count),
            Inferred::List(types) => Members::Listed(types),
        })
    }

    /// The rules that the description gives, with their names resolved.
    pub(super) fn declared(def: &OpDescription) -> Result<Vec<Self>, DefinitionError> {
        let refuse = |name: &str, problem| {
            let op = &def.name;
            DefinitionError::new(format_args!("'{op}' takes a type from '{name}', which {problem}"))
        };
        let any = |name: &Name| Part::named(def, name).ok_or_else(|| refuse(name, "it lacks"));
        let single = |name: &Name| match Part::named(def, name) {
            Some(part) if part.arity(def) == Arity::Single => Ok(part),
            _ => Err(refuse(name, "is not a single value or a property")),
        };
        let mut rules = Vec::new();
        for target in Part::values(def) {
            if let Some(rule) = target.value(def).and_then(|value| value.rule.as_ref()) {
                rules.push(Self { target, rule: rule.resolved(single)?, is_lenient: false });
            }
        }
        let mut relate = |target, rule| rules.push(Self { target, rule, is_lenient: true });
        for relation in &def.relations {
            match relation {
                Relation::Directed(target, rule) => relate(any(target)?, rule.resolved(any)?),
                Relation::Same(names) => {
                    let parts = names.iter().map(any).collect::<Result<Vec<_>, _>>()?;
                    // The others are compared with the one that is least likely to be absent.
                    let rank = |part: &&Part| {
                        let is_variadic = part.arity(def) == Arity::Variadic;
                        (!part.is_always_one(def), is_variadic, matches!(part, Part::Property(_)))
                    };
                    let Some(&model) = parts.iter().min_by_key(rank) else { continue };
                    let rule = match model.arity(def) {
                        Arity::Variadic => Rule::SameList(model),
                        _ => Rule::SameAs(model),
                    };
                    let others = parts.into_iter().filter(|&part| part != model);
                    others.for_each(|part| relate(part, rule.clone()));
                }
            }
        }
        Ok(rules)
    }
}

/// How far a way to get a type can be relied on, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reliability {
    /// It gives the right types for every op that matches its declaration.
    Verified,
    /// It may give nothing, or it cannot tell how many results there are.
    Partial,
    /// The constraint accepts other types too.
    Buildable,
}

impl Plan {
    /// Inferences for all groups but the `known` ones. `declared` are the op's own rules.
    pub(super) fn new(def: &OpDescription, declared: &[Inference], mut known: Vec<Part>) -> Self {
        known.extend((0..def.properties.len()).map(Part::Property));
        let mut plan = Self::default();
        plan.unknown.extend(Part::values(def).filter(|part| !known.contains(part)));
        loop {
            let ways = plan.unknown.iter().filter_map(|&target| {
                find_rule(def, declared, target, &known).map(|(rank, rule)| (rank, rule, target))
            });
            let Some((rank, rule, target)) = ways.min_by_key(|way| way.0) else { return plan };
            let inference = Inference { target, rule, is_lenient: false };
            plan.unknown.retain(|&part| part != target);
            known.push(target);
            if rank != Reliability::Verified {
                plan.unverified.push(inference.clone());
            }
            plan.inferences.push(inference);
        }
    }
}

/// The best way to get the type of `target` from the `known` types: one of its rules, a value that
/// must have the same type, or its constraint.
fn find_rule(
    def: &OpDescription,
    declared: &[Inference],
    target: Part,
    known: &[Part],
) -> Option<(Reliability, Rule<Part>)> {
    let own = declared.iter().filter(|own| own.target == target);
    let own = own.map(|own| (own.rule.clone(), own.is_lenient));
    let reversed = declared.iter().filter_map(|other| match other.rule {
        Rule::SameAs(source) if source == target => Some(Rule::SameAs(other.target)),
        Rule::SameList(source) if source == target => Some(Rule::SameList(other.target)),
        _ => None,
    });
    let equals_target = |part: &Part| match (part, target) {
        (Part::Property(_), _) => false,
        _ if def.traits.contains(Trait::SameOperandsAndResultType) => true,
        (Part::Operand(_), Part::Operand(_)) => def.traits.contains(Trait::SameTypeOperands),
        _ => false,
    };
    let by_trait = known.iter().copied().filter(equals_target).map(Rule::SameAs);
    let constraint = &target.value(def)?.constraint;
    let others = by_trait.chain(reversed).chain(constraint.only.clone().map(Rule::Fixed));
    let rules = own.chain(others.map(|rule| (rule, true)));

    let is_uncounted = matches!(target, Part::Result(_)) && !target.is_always_one(def);
    let rate = |(rule, is_lenient): (Rule<Part>, bool)| {
        let is_verified = match rule {
            _ if rule.source().is_some_and(|source| !known.contains(source)) => return None,
            Rule::Fixed(_) if is_uncounted => return None,
            Rule::Fixed(_) | Rule::SameList(_) => true,
            // The property may be absent or have no type, and the closure may give nothing.
            Rule::SameAs(Part::Property(_)) | Rule::Derived(..) | Rule::DerivedList(..) => {
                !is_lenient && !is_uncounted
            }
            Rule::SameAs(source) => source.is_always_one(def) && !is_uncounted,
        };
        Some((if is_verified { Reliability::Verified } else { Reliability::Partial }, rule))
    };
    rules.filter_map(rate).min_by_key(|way| way.0).or_else(|| {
        let make = constraint.buildable.clone().filter(|_| !is_uncounted)?;
        Some((Reliability::Buildable, Rule::Fixed(make)))
    })
}

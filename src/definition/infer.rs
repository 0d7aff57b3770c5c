//! Working out the types that an op's declaration settles from those that are given.

use super::{Arity, OpDef, Trait, TypeRule, ValueDef};
use crate::context::{Context, Type};
use crate::ir::{Ir, Op};

/// A group of operands or results, or a property, by its place in the declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Operand(usize),
    Result(usize),
    Property(usize),
}

/// How to get the type of all members of one group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inference {
    pub(crate) target: Part,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Same(Part),
    Derived(fn(&Context, Type) -> Option<Type>, Part),
    Fixed(fn(&Context) -> Type),
}

impl Part {
    pub(crate) fn values(def: &OpDef) -> impl Iterator<Item = Self> + Clone + use<> {
        (0..def.operands.len()).map(Self::Operand).chain((0..def.results.len()).map(Self::Result))
    }

    pub(crate) fn named(def: &OpDef, name: &str) -> Option<Self> {
        let mut all = Self::values(def).chain((0..def.properties.len()).map(Self::Property));
        all.find(|part| part.name(def) == name)
    }

    pub(crate) fn name(self, def: &OpDef) -> &'static str {
        match self {
            Self::Operand(index) => def.operands[index].group.name,
            Self::Result(index) => def.results[index].group.name,
            Self::Property(index) => def.properties[index].name,
        }
    }

    pub(crate) fn arity(self, def: &OpDef) -> Arity {
        self.value(def).map_or(Arity::Single, |value| value.group.arity)
    }

    /// The types that the group has in `op`. A property has none.
    #[inline]
    pub(crate) fn types<'a>(
        self,
        def: &OpDef,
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

    fn value(self, def: &OpDef) -> Option<&'static ValueDef> {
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
        self,
        ctx: &Context,
        type_of: impl FnOnce(Part) -> Option<Type>,
    ) -> Option<Type> {
        match self.source {
            Source::Same(part) => type_of(part),
            Source::Derived(derive, part) => derive(ctx, type_of(part)?),
            Source::Fixed(make) => Some(make(ctx)),
        }
    }

    /// The rule that the declaration gives for `target`.
    #[track_caller]
    pub(super) fn declared(def: &OpDef, target: Part) -> Option<Self> {
        let single = |name| match Part::named(def, name) {
            Some(part) if part.arity(def) == Arity::Single => part,
            _ => panic!(
                "'{}' takes a type from '{name}', which is not a single value or a property",
                def.name
            ),
        };
        let source = match target.value(def)?.rule? {
            TypeRule::SameAs(name) => Source::Same(single(name)),
            TypeRule::Derived(derive, name) => Source::Derived(derive, single(name)),
            TypeRule::Fixed(make) => Source::Fixed(make),
        };
        Some(Self { target, source })
    }

    /// Inferences for all groups but the `known` ones, each after those it needs. The error is a
    /// group that nothing settles.
    pub(crate) fn plan(def: &OpDef, mut known: Vec<Part>) -> Result<Vec<Self>, Part> {
        known.extend((0..def.properties.len()).map(Part::Property));
        let mut plan = Vec::new();
        loop {
            let mut open = Part::values(def).filter(|part| !known.contains(part));
            let Some(first) = open.clone().next() else { return Ok(plan) };
            let next = open.find_map(|target| Self::find(def, target, &known)).ok_or(first)?;
            known.push(next.target);
            plan.push(next);
        }
    }

    fn find(def: &OpDef, target: Part, known: &[Part]) -> Option<Self> {
        let declared =
            Self::declared(def, target).map(|rule| rule.source).filter(|source| match source {
                Source::Same(part) | Source::Derived(_, part) => known.contains(part),
                Source::Fixed(_) => true,
            });
        let equals_target = |&part: &Part| match (part, target) {
            (Part::Property(_), _) => false,
            _ if def.traits.contains(Trait::SameOperandsAndResultType) => true,
            (Part::Operand(_), Part::Operand(_))
                if def.traits.contains(Trait::SameTypeOperands) =>
            {
                true
            }
            _ => {
                matches!(Self::declared(def, part), Some(Self { source: Source::Same(source), .. }) if source == target)
            }
        };
        let mut singles = known.iter().copied().filter(|part| part.arity(def) == Arity::Single);
        let source = declared
            .or_else(|| singles.find(equals_target).map(Source::Same))
            .or_else(|| target.value(def)?.only.map(Source::Fixed))?;
        Some(Self { target, source })
    }
}

//! The checks of MLIR's base files that a description cannot state: the number of blocks in a region,
//! and agreement in one aspect of several types.
//!
//! They run as a trait's check, which leaves the op's `Verify` hook to the user.

use super::parts::Parts;
use super::traits::TraitList;
use crate::context::{Context, Registry, Type, TypeKind};
use crate::definition::{Arity, OpDescription};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::tablegen::error::Result;

const TRAIT_NAME: &str = "tablegen.checks";

/// What the registry stores under an op.
#[derive(Clone)]
pub(super) struct Checks(Vec<Check>);

#[derive(Clone)]
enum Check {
    /// Each region of the group with this index has so many blocks.
    Blocks(usize, Comparison, usize),
    /// The members of these groups agree. The operands are numbered first, and then the results.
    Same(Aspect, Vec<usize>),
}

#[derive(Clone, Copy)]
enum Comparison {
    Exactly,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
enum Aspect {
    ElementType,
    ElementCount,
    Rank,
    Shape,
}

impl Checks {
    pub(super) fn read<'r>(
        op: &OpDescription,
        traits: &TraitList<'r>,
        parts: &Parts<'r>,
    ) -> Result<Self> {
        let mut checks = Vec::new();
        for (group, region) in parts.regions.iter().enumerate() {
            if let Some(predicate) = region.constraint.optional_record("predicate")? {
                let bound = block_bound(predicate.text("predExpr")?);
                checks.extend(bound.map(|(how, count)| Check::Blocks(group, how, count)));
            }
        }
        let (operands, all) = (op.operands.len(), op.operands.len() + op.results.len());
        for (class, aspect, groups) in [
            ("SameOperandsElementType", Aspect::ElementType, operands),
            ("SameOperandsAndResultElementType", Aspect::ElementType, all),
            ("SameOperandsAndResultRank", Aspect::Rank, all),
        ] {
            if traits.has(class) {
                checks.push(Check::Same(aspect, (0..groups).collect()));
            }
        }
        let single_value = |name: &&str| {
            let mut groups = op.operands.iter().chain(&op.results).map(|value| &value.group);
            groups.position(|group| group.name == *name && group.arity != Arity::Variadic)
        };
        for &rule in &traits.predicates {
            for (class, aspect) in [
                ("AllElementTypesMatch", Aspect::ElementType),
                ("AllElementCountsMatch", Aspect::ElementCount),
                ("AllRanksMatch", Aspect::Rank),
                ("AllShapesMatch", Aspect::Shape),
            ] {
                if rule.is(class) {
                    let groups = rule.texts("values")?.iter().filter_map(single_value).collect();
                    checks.push(Check::Same(aspect, groups));
                }
            }
        }
        Ok(Self(checks))
    }

    pub(super) fn attach(self, op: &str, registry: &mut Registry) {
        if self.0.is_empty() {
            return;
        }
        // This fails only if an earlier op has registered the trait.
        _ = registry.add_verified_trait(TRAIT_NAME, |op, ir| {
            let name = op.name(ir);
            let checks = name.interface::<Checks>(ir).map_or(&[][..], |checks| &checks.0);
            let def = name.description(ir).expect("only a registered op has a trait");
            checks.iter().try_for_each(|check| check.run(def, op, ir))
        });
        registry.attach(op, self);
        registry.attach_trait(op, TRAIT_NAME);
    }
}

impl Check {
    fn run(&self, def: &OpDescription, op: Op, ir: &Ir) -> Result<(), Diagnostic> {
        match *self {
            Self::Blocks(group, comparison, bound) => {
                for number in def.region_range(op, ir, group) {
                    let count = op.region(ir, number).blocks(ir).count();
                    let words = match comparison {
                        Comparison::Exactly if count != bound => "",
                        Comparison::AtLeast if count < bound => "at least ",
                        Comparison::AtMost if count > bound => "at most ",
                        _ => continue,
                    };
                    let noun = if bound == 1 { "block" } else { "blocks" };
                    let name = &def.regions[group].name;
                    let need = format_args!("needs {words}{bound} {noun} in '{name}'");
                    return Err(op.op_error(ir, format_args!("{need}, but has {count}")));
                }
                Ok(())
            }
            Self::Same(aspect, ref groups) => {
                let types = groups.iter().flat_map(|&group| types_of(def, group, op, ir));
                let mut known = types.filter(|&ty| aspect.is_known_for(ty, ir));
                let Some(first) = known.next() else { return Ok(()) };
                let Some(other) = known.find(|&ty| !aspect.agrees(first, ty, ir)) else {
                    return Ok(());
                };
                let (first, other) = (first.display(ir), other.display(ir));
                let noun = aspect.noun();
                Err(op
                    .op_error(ir, format_args!("needs '{first}' and '{other}' to have one {noun}")))
            }
        }
    }
}

impl Aspect {
    /// A dialect's type may be a container, but only C++ knows of what.
    fn is_known_for(self, ty: Type, ctx: &Context) -> bool {
        match self {
            Self::ElementType => {
                !matches!(ty.kind(ctx), TypeKind::Dialect(_) | TypeKind::Opaque(_))
            }
            Self::ElementCount => ty.element_count(ctx).is_some(),
            Self::Rank | Self::Shape => ty.shape(ctx).is_some(),
        }
    }

    fn agrees(self, a: Type, b: Type, ctx: &Context) -> bool {
        let sizes = |ty: Type| ty.shape(ctx).unwrap_or_default().iter().map(|dim| dim.size());
        match self {
            Self::ElementType => {
                a.element_type(ctx).unwrap_or(a) == b.element_type(ctx).unwrap_or(b)
            }
            Self::ElementCount => a.element_count(ctx) == b.element_count(ctx),
            Self::Rank => sizes(a).len() == sizes(b).len(),
            Self::Shape => sizes(a).eq(sizes(b)),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::ElementType => "element type",
            Self::ElementCount => "number of elements",
            Self::Rank => "rank",
            Self::Shape => "shape",
        }
    }
}

fn types_of(def: &OpDescription, group: usize, op: Op, ir: &Ir) -> impl Iterator<Item = Type> {
    let (operands, results) = match group.checked_sub(def.operands.len()) {
        None => (def.operand_range(op, ir, group), 0..0),
        Some(group) => (0..0, def.result_range(op, ir, group)),
    };
    let values =
        operands.map(move |n| op.operand(ir, n)).chain(results.map(move |n| op.result(ir, n)));
    values.map(move |value| value.ty(ir))
}

/// Reads the predicate of `SizedRegion`, `MinSizedRegion` or `MaxSizedRegion`.
fn block_bound(predicate: &str) -> Option<(Comparison, usize)> {
    let (suffix, count) = predicate.strip_prefix("(::llvm::hasNItems")?.split_once("($_self, ")?;
    let comparison = match suffix {
        "" => Comparison::Exactly,
        "OrMore" => Comparison::AtLeast,
        "OrLess" => Comparison::AtMost,
        _ => return None,
    };
    Some((comparison, count.strip_suffix("))")?.parse().ok()?))
}

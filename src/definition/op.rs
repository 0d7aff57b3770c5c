//! The declaration of an op, and the typed wrappers that stand for one.

use std::any::TypeId;
use std::ops::{Deref, Range};

use super::{PropertyDef, Trait, Traits, TypeConstraint};
use crate::context::{Context, OpName, Registry, Type};
use crate::ir::{FromOp, Ir, Op};

/// A `Copy` wrapper around the ops of one name. [`define_op!`](crate::define_op) writes it.
///
/// It derefs to [`Op`], and [`Op::cast`] leads back. Its accessors may panic on an op that does
/// not have the declared shape, which the verifier checks before it calls any hook.
#[doc(alias = "OpState")]
#[doc(alias = "getOperation")]
pub trait TypedOp: FromOp + Deref<Target = Op> + Into<Op> + Copy + 'static {
    /// The declaration.
    const DEF: &'static OpDef;

    /// Wraps an op that is known to have the right name.
    #[doc(hidden)]
    fn wrap(op: Op) -> Self;

    /// Attaches the op's format and hooks. [`Registry::add_op`] calls it.
    #[doc(hidden)]
    fn attach_hooks(registry: &mut Registry);

    /// The op's name in `ctx`.
    ///
    /// # Panics
    /// If the op is not registered there.
    #[inline]
    #[track_caller]
    fn op_name(ctx: &Context) -> OpName {
        match OpName::of_wrapper(ctx, TypeId::of::<Self>()) {
            Some(name) => name,
            None => panic!(
                "'{}' is not registered in this Context: call Registry::add_op",
                Self::DEF.name
            ),
        }
    }
}

/// What an op is declared to look like, from [`TypedOp::DEF`] or [`Op::def`].
#[derive(Clone, Copy, Debug)]
pub struct OpDef {
    /// The name, dialect included.
    pub name: &'static str,
    /// The groups of operands. If several vary in size, the property `operandSegmentSizes` holds
    /// the size of each.
    pub operands: &'static [ValueDef],
    /// The groups of results, with `resultSegmentSizes` if several vary in size.
    pub results: &'static [ValueDef],
    /// The properties, without the segment sizes.
    pub properties: &'static [PropertyDef],
    /// The groups of successors. At most one varies in size.
    pub successors: &'static [Group],
    /// The groups of regions. At most one varies in size.
    pub regions: &'static [Group],
    /// The traits.
    pub traits: Traits,
    /// The names of the ops that this one may be directly inside. Empty if any will do.
    pub parents: &'static [&'static str],
    /// The op that ends each block of the regions. Custom syntax may leave it out.
    pub terminator: Option<&'static str>,
}

/// Some consecutive operands, results, successors or regions under one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    /// The name of the accessor.
    pub name: &'static str,
    /// How many there are.
    pub arity: Arity,
}

/// How many members a [`Group`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

/// A group of operands or results.
#[derive(Clone, Copy, Debug)]
pub struct ValueDef {
    /// The name and arity.
    pub group: Group,
    pub(super) summary: &'static str,
    pub(super) accepts: fn(Type, &Context) -> bool,
    pub(super) only: Option<fn(&Context) -> Type>,
    pub(super) rule: Option<TypeRule>,
}

/// How the type of an operand or result follows from the rest of its op. A name refers to a
/// single operand or result, or to a property that has a type.
#[derive(Clone, Copy, Debug)]
pub enum TypeRule {
    /// It is the type of what has this name: `= other` in a declaration.
    SameAs(&'static str),
    /// The function computes it from the type of what has this name: `= function(other)`. If it
    /// answers `None`, the op is invalid.
    Derived(fn(&Context, Type) -> Option<Type>, &'static str),
    /// It is always the function's result: `= function()`.
    Fixed(fn(&Context) -> Type),
}

impl ValueDef {
    /// A group whose types meet `C`, and follow `rule` if there is one.
    #[doc(hidden)]
    pub const fn new<C: TypeConstraint>(group: Group, rule: Option<TypeRule>) -> Self {
        Self { group, summary: C::SUMMARY, accepts: C::accepts, only: C::ONLY, rule }
    }
}

/// The property that divides an op's operands among its groups.
pub const OPERAND_SEGMENTS: &str = "operandSegmentSizes";

/// The property that divides an op's results among its groups.
pub const RESULT_SEGMENTS: &str = "resultSegmentSizes";

/// Where each group lies in an op that has this declaration. `index` must be that of a group. These
/// are linear in the groups, and may panic on an op that lacks its declared shape.
impl OpDef {
    /// The numbers of the operands in the group at `index`.
    #[inline]
    #[track_caller]
    pub fn operand_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
        let arities = self.operands.iter().map(|def| def.group.arity);
        self.expect(locate(
            arities,
            index,
            || op.num_operands(ir),
            |n| op.segment(ir, OPERAND_SEGMENTS, n),
        ))
    }

    /// The numbers of the results in the group at `index`.
    #[inline]
    #[track_caller]
    pub fn result_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
        let arities = self.results.iter().map(|def| def.group.arity);
        self.expect(locate(
            arities,
            index,
            || op.num_results(ir),
            |n| op.segment(ir, RESULT_SEGMENTS, n),
        ))
    }

    /// The numbers of the successors in the group at `index`.
    #[inline]
    #[track_caller]
    pub fn successor_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
        let arities = self.successors.iter().map(|group| group.arity);
        self.expect(locate(arities, index, || op.num_successors(ir), |_| None))
    }

    /// The numbers of the regions in the group at `index`.
    #[inline]
    #[track_caller]
    pub fn region_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
        let arities = self.regions.iter().map(|group| group.arity);
        self.expect(locate(arities, index, || op.num_regions(ir), |_| None))
    }

    #[inline]
    #[track_caller]
    pub(super) fn expect<T>(&self, part: Option<T>) -> T {
        match part {
            Some(part) => part,
            None => {
                panic!("this '{}' does not have its declared shape: verify it first", self.name)
            }
        }
    }

    /// Whether custom syntax gives a block to a region that is written as `{}`.
    pub(crate) fn implies_block(&self) -> bool {
        self.terminator.is_some() || self.traits.contains(Trait::SingleBlock)
    }
}

impl Op {
    /// The op's declaration, if its name is registered.
    #[track_caller]
    pub fn def(self, ir: &Ir) -> Option<&'static OpDef> {
        self.name(ir).interface::<super::OpInfo>(ir).map(|info| info.def)
    }
}

/// With a constant declaration, this folds to a constant range for a group before any variadic.
#[inline(always)]
fn locate(
    arities: impl ExactSizeIterator<Item = Arity> + Clone,
    index: usize,
    total: impl FnOnce() -> usize,
    segment: impl FnOnce(usize) -> Option<Range<usize>>,
) -> Option<Range<usize>> {
    let mut varying = arities.clone().enumerate().filter(|(_, arity)| *arity != Arity::Single);
    match varying.next() {
        Some((first, _)) if first <= index => {
            if varying.next().is_some() {
                return segment(index);
            }
            let size = (total() + 1).checked_sub(arities.len())?;
            Some(if index == first { index..index + size } else { index + size - 1..index + size })
        }
        _ => Some(index..index + 1),
    }
}

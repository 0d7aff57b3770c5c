//! Typed wrappers of ops, and their declarations as constants.
//!
//! A wrapper's accessors read the constant, so that the number of an operand is known at compile time.
//! Everything else reads the [`OpDescription`](super::OpDescription) that is made from it.

use std::any::TypeId;
use std::ops::Deref;

use super::support::{group_position, property_position, value_position};
use super::{PropertyDef, Traits, TypeConstraint, TypePredicate};
use crate::context::{Context, OpName, Registry, Type};
use crate::ir::{FromOp, Op};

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

/// What [`define_op!`](crate::define_op) declares an op to look like, from [`TypedOp::DEF`] or [`Op::def`].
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
    pub(super) constraint: fn() -> TypePredicate,
    pub(super) rule: Option<TypeRule>,
}

/// How the type of an operand or result follows from the rest of its op. A name refers to a
/// single operand or result, or to a property that has a type.
#[derive(Clone, Copy, Debug)]
pub enum TypeRule {
    /// It is the type of what has this name: `= other` in a declaration.
    SameAs(&'static str),
    /// The function computes it from the type of what has this name: `= function(other)`. If it
    /// returns `None`, the op is invalid.
    Derived(fn(&Context, Type) -> Option<Type>, &'static str),
    /// It is always the function's result: `= function()`.
    Fixed(fn(&Context) -> Type),
}

impl ValueDef {
    /// A group whose types meet `C`, and follow `rule` if there is one.
    #[doc(hidden)]
    pub const fn new<C: TypeConstraint + 'static>(group: Group, rule: Option<TypeRule>) -> Self {
        Self { group, constraint: TypePredicate::of::<C>, rule }
    }
}

/// The property that divides an op's operands among its groups.
pub const OPERAND_SEGMENTS: &str = "operandSegmentSizes";

/// The property that divides an op's results among its groups.
pub const RESULT_SEGMENTS: &str = "resultSegmentSizes";

impl OpDef {
    /// A declaration of nothing but a name.
    #[doc(hidden)]
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            operands: &[],
            results: &[],
            properties: &[],
            successors: &[],
            regions: &[],
            traits: Traits::of(&[]),
            parents: &[],
            terminator: None,
        }
    }

    /// Whether a group or a property has this name.
    pub(super) const fn declares(&self, name: &str) -> bool {
        value_position(self.operands, name).is_some()
            || value_position(self.results, name).is_some()
            || property_position(self.properties, name).is_some()
            || group_position(self.successors, name).is_some()
            || group_position(self.regions, name).is_some()
    }
}

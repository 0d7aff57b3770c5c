//! What a dialect author declares: ops, types, attributes, traits, constraints and interfaces.
//!
//! A dialect is a function that adds these to a [`Registry`](crate::context::Registry). Macros give
//! the shape, and plain traits the behaviour.
//!
//! | To declare | Use | Register it with |
//! |---|---|---|
//! | An op | [`define_op!`](crate::define_op) | [`add_op`](crate::context::Registry::add_op), or [`add_ops!`](crate::add_ops) for a list |
//! | A type or attribute | [`define_data!`](crate::define_data) | [`add_data`](crate::context::Registry::add_data) |
//! | A set of types for operands and results | [`define_constraint!`](crate::define_constraint) | |
//! | The type of a property or parameter | [`define_enum!`](crate::define_enum), or [`AsAttribute`] | |
//! | Behaviour that ops share | [`define_interface!`](crate::define_interface) | An op's `hooks` |
//!
//! Each hook is declared by the module that calls it. An op has it as soon as it implements it, and
//! may list it under `hooks` for the reader.
//!
//! | Hook | Gives an op |
//! |---|---|
//! | [`MemoryEffects`] | Its effects, if it has any |
//! | [`ConditionallySpeculatable`] | The cases in which it may run speculatively |
//! | [`Branch`] | The operands that it passes to its successors |
//! | [`DefaultAttributes`] | Attributes that it has unless it is told otherwise |
//! | [`Syntax`](crate::text::Syntax), [`NameValues`](crate::text::NameValues), [`DefaultDialect`](crate::text::DefaultDialect) | Its text |
//! | [`Verify`](crate::verify::Verify), [`SymbolUser`](crate::verify::SymbolUser) | Checks beyond its declaration |
//! | [`Fold`](crate::rewrite::Fold), [`Canonicalize`](crate::rewrite::Canonicalize) | Simplifications |

mod as_attribute;
mod branch;
mod check;
mod check_types;
mod constraint;
mod data;
mod define_op;
mod effects;
pub(crate) mod format;
mod infer;
mod info;
mod interface;
mod op;
mod parameter;
mod property;
#[doc(hidden)]
pub mod support;
mod traits;

pub use crate::context::segments::grow_segment;
pub use as_attribute::{AsAttribute, I32Array, I64Array, Spelling, Symbol};
pub use branch::{AnyBranch, Branch, SuccessorOperands, shrink_segments};
pub use constraint::{
    AnyType, BoolLike, FloatLike, I1, I32, I64, Index, IntegerLike, IntegerOrIndex, TypeConstraint,
};
pub use data::{DataDefinition, DataHandle};
pub use effects::{
    AnyConditionallySpeculatable, AnyMemoryEffects, ConditionallySpeculatable, Effect, EffectKind,
    EffectResource, MemoryEffects, Speculatability,
};
pub use info::{DefaultAttributes, OpenDialect};
pub use interface::{Interface, InterfaceCaster};
pub use op::{Arity, Group, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, TypeRule, TypedOp, ValueDef};
pub use parameter::Parameters;
pub use property::{Absence, PropertyDef};
pub use traits::{Trait, Traits};

pub(crate) use check::ShapeCache;
pub(crate) use data::{cast_interned, interned, kind_of};
pub(crate) use infer::{Inference, Part};
pub(crate) use info::OpInfo;

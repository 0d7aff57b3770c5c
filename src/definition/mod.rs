//! What a dialect author declares: ops, types, attributes, traits, constraints and interfaces.
//!
//! A dialect is a function that adds these to a [`Registry`](crate::context::Registry). Macros give
//! the shape: [`define_op!`](crate::define_op), [`define_data!`](crate::define_data),
//! [`define_enum!`](crate::define_enum), [`define_constraint!`](crate::define_constraint) and
//! [`define_interface!`](crate::define_interface). Plain traits, which the layers below declare,
//! give the behaviour.

mod as_attribute;
mod branch;
mod check;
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

pub use as_attribute::{AsAttribute, I32Array, I64Array, Spelling, Symbol};
pub use branch::{AnyBranch, Branch, SuccessorOperands, shrink_segments};
pub use constraint::{
    AnyType, BoolLike, FloatLike, I1, I32, I64, Index, IntegerLike, IntegerOrIndex, TypeConstraint,
};
pub use data::{CheckedData, DataDefinition, DataHandle};
pub use effects::{AnyMemoryEffects, Effect, EffectKind, MemoryEffects};
pub use info::{DefaultAttributes, OpenDialect};
pub use interface::{Interface, InterfaceCaster};
pub use op::{Arity, Group, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, TypeRule, TypedOp, ValueDef};
pub use parameter::Parameters;
pub use property::{Absence, PropertyDef};
pub use traits::{Trait, Traits};

pub(crate) use check::ShapeCache;
pub(crate) use data::{cast_interned, interned, sort_of};
pub(crate) use infer::{Inference, Part};
pub(crate) use info::OpInfo;

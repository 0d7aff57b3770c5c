//! What a dialect author declares: ops, types, attributes, traits, constraints and interfaces.
//!
//! A dialect is a function that adds these to a [`Registry`]. Macros give
//! the shape, and plain traits the behaviour.
//!
//! | To declare | Use | Register it with |
//! |---|---|---|
//! | An op | [`define_op!`](crate::define_op) | [`add_op`](Registry::add_op), or [`add_ops!`](crate::add_ops) for a list |
//! | A type or attribute | [`define_data!`](crate::define_data) | [`add_data`](Registry::add_data) |
//! | One that is written as `key = value` pairs | [`define_keyed_data!`](crate::define_keyed_data) | [`add_data`](Registry::add_data) |
//! | A set of types for operands and results | [`define_constraint!`](crate::define_constraint) | |
//! | The type of a property or parameter | [`define_enum!`](crate::define_enum), or [`AsAttribute`] | |
//! | A fact about some ops | [`define_trait!`](crate::define_trait) | An op's `traits` |
//! | Behaviour that ops, types or attributes share | [`define_interface!`](crate::define_interface) | The `hooks` of each |
//! | Behaviour for a definition from another crate, or one without a wrapper | [`define_model!`](crate::define_model) | The interface's `attach_to` |
//!
//! The registry keeps an [`OpDescription`] or a [`DataDescription`] of each definition. A program can
//! also make those while it runs, and give them hooks as closures or models.
//!
//! Each hook is declared by the module that calls it. An op from `define_op!` gets every hook in this
//! table that its wrapper implements. Listing one under `hooks` is optional, and only documents it.
//!
//! | Hook | Gives an op | As a closure |
//! |---|---|---|
//! | [`MemoryEffects`] | Its effects, if it has any | [`attach_effects`](Registry::attach_effects) |
//! | [`ConditionallySpeculatable`] | The cases in which it may run speculatively | [`attach_speculatability`](Registry::attach_speculatability) |
//! | [`Branch`] | The operands that it passes to its successors | [`attach_branch`](Registry::attach_branch) |
//! | [`RegionBranch`], [`LoopLike`] | The flow of control and values through its regions | |
//! | [`CallLike`], [`Callable`] | Its part in calls | |
//! | [`DefaultAttributes`] | Default values for attributes | [`attach_default_attributes`](Registry::attach_default_attributes) |
//! | [`Syntax`](crate::text::Syntax) | Its text, where a format will not do | [`attach_syntax`](Registry::attach_syntax) |
//! | [`NameValues`](crate::text::NameValues) | Names for its values | [`attach_result_names`](Registry::attach_result_names) |
//! | [`DefaultDialect`](crate::text::DefaultDialect) | A dialect whose prefix is left out inside it | [`attach_default_dialect`](Registry::attach_default_dialect) |
//! | [`ViewLike`](crate::analysis::ViewLike) | The operand whose memory its result points into | |
//! | [`HasDataLayout`](crate::analysis::HasDataLayout) | The sizes and alignments of the types in it | |
//! | [`PromotableAllocation`](crate::pass::PromotableAllocation), [`SlotUser`](crate::pass::SlotUser) | Its part in `mem2reg` | |
//! | [`SplittableAllocation`](crate::pass::SplittableAllocation), [`PartUser`](crate::pass::PartUser) | Its part in `sroa` | |
//! | [`Verify`](crate::verify::Verify) | Checks beyond its declaration | [`attach_verifier`](Registry::attach_verifier), [`attach_region_verifier`](Registry::attach_region_verifier) |
//! | [`SymbolUser`](crate::verify::SymbolUser) | Checks on the symbols that it names | [`attach_symbol_verifier`](Registry::attach_symbol_verifier) |
//! | [`Fold`](crate::rewrite::Fold) | Simplifications that create no op | [`attach_fold`](Registry::attach_fold) |
//! | [`Canonicalize`](crate::rewrite::Canonicalize) | Patterns | [`attach_patterns`](Registry::attach_patterns) |

mod as_attribute;
mod bound;
mod branch;
mod build;
mod call;
mod check;
mod check_types;
mod closures;
mod constraint;
mod data;
mod data_description;
mod data_interface;
mod define_op;
mod dialect_trait;
mod effects;
mod error;
pub(crate) mod format;
mod infer;
mod infer_results;
mod info;
mod interface;
mod mistakes;
mod model;
mod notation;
mod op;
mod op_description;
mod op_macros;
mod parameter;
mod predicate;
mod property;
mod ranges;
mod region_branch;
mod register;
#[doc(hidden)]
pub mod support;
mod traits;
mod type_rules;

#[cfg(doc)]
use crate::context::Registry;
pub use crate::context::segments::grow_segment;
pub use as_attribute::{AsAttribute, I32Array, I64Array, Spelling, Symbol};
pub use bound::Bound;
pub use branch::{AnyBranch, Branch, SuccessorOperands, shrink_segments};
pub use build::OpParts;
pub use call::{AnyCallLike, AnyCallable, CallLike, Callable, Callee};
pub use constraint::{
    AnyType, BoolLike, FloatLike, I1, I32, I64, Index, IntegerLike, IntegerOrIndex, TypeConstraint,
};
pub use data::{DataDefinition, DataHandle};
pub use data_description::DataDescription;
pub use data_interface::{DataModel, DataWrapper, FromData};
pub use dialect_trait::{TraitDefinition, VerifyTrait};
pub use effects::{
    AnyConditionallySpeculatable, AnyMemoryEffects, ConditionallySpeculatable, Effect, EffectKind,
    EffectResource, MemoryEffects, Speculatability,
};
pub use error::DefinitionError;
pub use interface::{Interface, InterfaceCaster};
pub use op::{Arity, Group, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, TypeRule, TypedOp, ValueDef};
pub use op_description::{GroupDescription, OpDescription, PropertyDescription, ValueDescription};
pub use parameter::Parameters;
pub use predicate::{AttributePredicate, TypePredicate};
pub use property::{Absence, PropertyDef};
pub use region_branch::{
    AnyLoopLike, AnyRegionBranch, InductionVariable, KnownConstants, LoopLike, RegionBranch,
    RegionEdge, RegionEdges, RegionTarget,
};
pub use register::{DefaultAttributes, OpenDialect};
pub use traits::{OpTrait, Trait, Traits};
pub use type_rules::PartialOp;

pub(crate) use check::ShapeCache;
pub(crate) use closures::{ByClosure, closure};
pub(crate) use data::{cast_interned, interned, kind_of, kind_of_handle};
pub(crate) use infer::{Inference, Members, Part, Plan};
pub(crate) use info::OpInfo;
pub(crate) use notation::Notation;

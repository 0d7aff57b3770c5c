//! Facts computed from the IR: dominance, symbols and structural equivalence.
//!
//! | Question | Ask |
//! |---|---|
//! | Does one op, value or block come before another on every path? | [`Dominance`], [`PostDominance`] |
//! | Where do definitions from these blocks meet? | [`DominanceFrontiers`] |
//! | Which blocks form loops, and how do those nest? | [`Loops`] |
//! | Where can control go, through branches and regions alike? | [`FlowGraph`], with [`GraphDominators`] |
//! | Is this value still needed here? | [`Liveness`] |
//! | Can two pointers refer to the same memory? Can this op touch it? | [`AliasAnalysis`] |
//! | How large is a type, and how is it aligned? | [`DataLayout`] |
//! | Which symbols does this op hold? How do I add or rename one? | [`SymbolTable`] |
//! | What does `@a::@b` mean here? Who refers to what? | [`SymbolScope`], [`SymbolUse`] |
//! | Which symbols does nothing live refer to? | [`SymbolLiveness`] |
//! | Who calls whom? Which functions are recursive? | [`CallGraph`] |
//! | What may an op do? Can it be erased, or run speculatively? | [`Op::all_effects`](crate::ir::Op::all_effects) and the methods beside it, or an [`EffectCache`] |
//! | What holds of each value or point, across branches, regions and calls? Which code can run? | [`dataflow`] |
//! | Do two ops compute the same? What is a hash that agrees? | [`Equivalence`] |

mod adjacency;
mod alias;
mod block_graph;
mod call_graph;
mod data_layout;
pub mod dataflow;
mod dominance;
mod dominator_tree;
mod effects;
mod equivalence;
mod flow_graph;
mod frontiers;
mod liveness;
mod loops;
mod outside_users;
mod reference_graph;
mod replacement_plan;
mod symbol_liveness;
mod symbol_renaming;
mod symbol_scope;
mod symbol_table;
mod symbol_tables;
mod visibility;

pub use alias::{Alias, AliasAnalysis, AnyViewLike, ModRef, ViewLike};
pub use call_graph::{CallEdge, CallGraph};
pub use data_layout::{
    AnyHasDataLayout, AnyLayoutSpec, AnySizedType, DataLayout, HasDataLayout, LayoutKey,
    LayoutSpec, SizedType, TypeLayout,
};
pub use dominance::{Dominance, PostDominance};
pub use dominator_tree::{DominatorTree, DominatorTreeBuilder, GraphDominators};
pub use effects::{EffectCache, Effects};
pub use equivalence::{Equivalence, Outside};
pub use flow_graph::{FlowGraph, FlowNode};
pub use frontiers::DominanceFrontiers;
pub use liveness::Liveness;
pub use loops::{Loop, Loops};
pub use symbol_liveness::SymbolLiveness;
pub use symbol_scope::{Resolution, SymbolScope, SymbolUse};
pub use symbol_table::{RenameError, SYMBOL_NAME, SYMBOL_VISIBILITY, SymbolTable};
pub use symbol_tables::SymbolTables;
pub use visibility::Visibility;

pub(crate) use outside_users::{find_outside_use, outside_user};
pub(crate) use replacement_plan::ReplacementPlan;

//! Facts computed from the IR: dominance, symbols and structural equivalence.

mod dominance;
mod dominator_tree;
mod effects;
mod equivalence;
mod symbol_scope;
mod symbol_table;

pub use dominance::{Dominance, PostDominance};
pub use dominator_tree::DominatorTree;
pub use equivalence::{Equivalence, Outside};
pub use symbol_scope::{Resolution, SymbolScope, SymbolUse};
pub use symbol_table::{SYMBOL_NAME, SYMBOL_VISIBILITY, SymbolTable, Visibility};

pub(crate) use effects::{EffectCache, Effects};

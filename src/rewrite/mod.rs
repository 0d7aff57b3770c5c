//! Rewriting: the [`Rewriter`], patterns, folding, and the drivers that apply them.
//!
//! A pattern is a function from a typed op and the rewriter to `Option<()>`, so that `?` can give
//! up. The drivers do not read that answer: they see for themselves whether anything changed.

mod constants;
mod dead_code;
mod fold;
mod greedy;
mod listener;
mod one_pass;
mod pattern;
mod rewriter;
mod worklist;

pub use fold::{AnyFold, Fold, FoldResult, Folded, MaterializeConstant};
pub use greedy::GreedyDriver;
pub use listener::Listener;
pub use one_pass::apply_once;
pub use pattern::{Canonicalize, PatternSet};
pub use rewriter::Rewriter;

pub(crate) use dead_code::DeadCode;

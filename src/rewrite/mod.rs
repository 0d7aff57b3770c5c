//! Rewriting: the [`Rewriter`], patterns, folding, and the drivers that apply them.
//!
//! A pattern is a function that takes a typed op and the rewriter. It returns `Option<()>` so that
//! `?` can end a failed match, but the drivers ignore the result: they check whether the IR has
//! changed. A pattern that has to edit before it knows whether it applies uses
//! [`Rewriter::attempt`]. Patterns go in a [`PatternSet`]. The [`GreedyDriver`] applies them, and
//! [folds](Fold), until nothing changes, and [`apply_once`] tries them once on each op, as a
//! lowering does.
//!
//! ```
//! use ixir::dialects::arith::{AddI, MulI};
//! use ixir::rewrite::{GreedyDriver, PatternSet, Rewriter};
//!
//! fn double_by_adding(mul: MulI, rw: &mut Rewriter<'_>) -> Option<()> {
//!     mul.rhs(rw).constant_int(rw)?.to_i64().filter(|&factor| factor == 2)?;
//!     let add = AddI::build(rw, mul.lhs(rw), mul.lhs(rw));
//!     rw.replace_op_with(*mul, add);
//!     Some(())
//! }
//!
//! # let ctx = ixir::context::Context::new(ixir::dialects::registry());
//! # let mut ir = ixir::ir::Ir::new(&ctx);
//! let module = ir.parse("func.func @f(%x: i8) -> i8 {
//!     %two = arith.constant 2 : i8
//!     %0 = arith.muli %two, %x : i8
//!     return %0 : i8
//! }")?;
//! let mut patterns = PatternSet::new(&ir);
//! patterns.add(double_by_adding);
//! assert!(GreedyDriver::new(patterns).run(&mut ir, module)?);
//! assert!(module.display(&ir).to_string().contains("arith.addi %arg0, %arg0"));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```

mod candidates;
mod closures;
mod constant_propagation;
mod dead_code;
mod fold;
mod greedy;
mod inline;
mod listener;
mod matching;
mod one_pass;
mod only_path;
mod passed_values;
mod pattern;
mod pinned;
mod redundant_arguments;
mod rewriter;
mod subtree;

pub use candidates::PatternInfo;
pub use constant_propagation::{ConstantPropagation, ConstantState};
pub use dead_code::DeadCode;
pub use fold::{AnyFold, Fold, FoldResult, Folded, MaterializeConstant};
pub use greedy::{GreedyDriver, RegionSimplify, Strictness};
pub use inline::{
    BodyWrapper, BuildBranch, CallInliner, CalleeSummary, Destination, InlineError, InlinePolicy,
    Inlining, hoist_stack_slots,
};
pub use listener::Listener;
pub use one_pass::{apply_once, apply_once_in_order};
pub use only_path::inline_only_path;
pub use passed_values::PassedValues;
pub use pattern::{Canonicalize, Change, PatternSet};
pub use rewriter::{Outcome, Rewriter};

use pinned::Pinned;

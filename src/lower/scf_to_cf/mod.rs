//! Turns the loops and conditionals of scf into blocks and the branches of cf.
//!
//! ```
//! use ixir::lower::scf_to_cf;
//! use ixir::prelude::*;
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let module = ir.parse(
//!     "func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
//!        %r = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
//!        return %r : i32
//!      }",
//! )?;
//! scf_to_cf::lower_nested(&mut Rewriter::new(&mut ir), module)?;
//! assert!(module.display(&ir).to_string().contains("cf.cond_br %arg0, ^bb1, ^bb2"));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! An op's block is split at the op, and the blocks of its regions move in between the two halves.
//! Outer ops are lowered first. So each block moves once, and the IR is valid after every step.
//! Parallel loops become sequential ones. A stack slot of constant size that is directly in the body
//! of a counted loop moves to the entry block, so that the stack does not grow with each iteration.
//!
//! An attribute whose name has a dialect's prefix, or whose value is of the llvm dialect, moves to
//! a branch: from a loop to its back edge, from another op to the branch that enters it, and from a
//! terminator to the branch that replaces it. Other attributes describe the scf op, and go with it.
//!
//! # What cannot be lowered
//!
//! - An op in a region that may have only one block, such as a module's. A region of an unknown op
//!   counts as one, unless it has several blocks already.
//! - An `scf.forall` with shared outputs, or with ops in its terminator.
//! - An `scf.execute_region` that an unknown terminator may leave.

mod blocks;
mod check;
mod conditionals;
mod loops;

#[cfg(feature = "llvm")]
pub(super) use check::why_block_cannot_split;

use super::rollback_option::RollbackOption;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::dialects::scf::{ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While};
use crate::ir::{Build, Ir, Op};
use crate::pass::{Analyses, Options, Pass};
use crate::rewrite::{PatternSet, Rewriter};

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// `convert-scf-to-cf`: the pass that calls [`lower_nested`].
#[doc(alias = "SCFToControlFlowPass")]
#[derive(Clone, Copy, Debug, Default)]
pub struct ScfToCf {
    rollback: RollbackOption,
}

impl ScfToCf {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Pass for ScfToCf {
    fn name(&self) -> &str {
        "convert-scf-to-cf"
    }

    fn title(&self) -> &str {
        "SCFToControlFlowPass"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        self.rollback.declare(options);
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn can_be_nested(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result {
        lower_nested(&mut Rewriter::new(ir), op)
    }
}

/// Lowers every scf op that is nested in `root`, in near-linear time. It changes the rewriter's
/// insertion point and location.
///
/// # Errors
/// At the first op that is malformed or [cannot be lowered](self#what-cannot-be-lowered). The ops
/// before it stay lowered, and IR that was valid still is.
#[track_caller]
pub fn lower_nested(rw: &mut Rewriter<'_>, root: Op) -> Result {
    let mut ops = Vec::new();
    root.for_each_view(rw, |view| {
        if view.has_regions() && view.op() != root {
            ops.push(view.op());
        }
    });
    for op in ops {
        // The terminators of the parallel loops have regions too, and are erased with their loops.
        if op.is_live(rw) {
            lower_op(rw, op)?;
        }
    }
    Ok(())
}

/// Adds [`lower_op`] as a pattern for each op that it lowers. An op in another scf op does not
/// match until that one has been lowered, so use the greedy driver, or
/// [`apply_once_in_order`](crate::rewrite::apply_once_in_order) with a pre-order.
#[doc(alias = "populateSCFToControlFlowConversionPatterns")]
pub fn add_patterns(patterns: &mut PatternSet) {
    macro_rules! add {
        ($($op:ident),*) => {$(
            patterns.add(|op: $op, rw| lower_op(rw, *op).ok().map(drop));
        )*};
    }
    add!(If, IndexSwitch, ExecuteRegion, For, While, Parallel, Forall);
}

/// Lowers `op` if it is a loop or conditional of scf, and returns whether it is. The ops nested in
/// it stay as they are. It changes the rewriter's insertion point and location.
///
/// Linear in the op's parts, the uses of its values, and the ops on the shorter side of it in its
/// block.
///
/// # Errors
/// If the op is malformed or [cannot be lowered](self#what-cannot-be-lowered). Nothing has changed
/// then.
#[track_caller]
pub fn lower_op(rw: &mut Rewriter<'_>, op: Op) -> Result<bool> {
    macro_rules! try_each {
        ($($lower:path),*) => {$(
            if let Some(typed) = op.cast(rw) {
                check::check_shape(op, rw)?;
                check::check_surroundings(op, rw)?;
                rw.set_loc(op.loc(rw));
                return $lower(rw, typed).map(|()| true);
            }
        )*};
    }
    try_each!(conditionals::lower_if, conditionals::lower_switch, conditionals::lower_execute);
    try_each!(loops::lower_for, loops::lower_while, loops::lower_parallel, loops::lower_forall);
    Ok(false)
}

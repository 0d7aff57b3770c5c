//! Dead code elimination.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Pass};
use crate::rewrite::{DeadCode, Pinned, Rewriter};

/// `dce`: erases unreachable blocks, and the ops and block arguments that no effect or terminator
/// depends on, cycles of them included. What an op outside the pass's own uses is kept. It takes
/// linear time.
pub struct Dce(DeadCode);

impl Dce {
    /// The pass.
    pub fn new() -> Self {
        Self(DeadCode::new())
    }
}

impl Default for Dce {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Dce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dce").finish_non_exhaustive()
    }
}

impl Pass for Dce {
    fn name(&self) -> &str {
        "dce"
    }

    fn title(&self) -> &str {
        "DCE"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        let rewriter = &mut Rewriter::new(ir);
        self.0.erase_unreachable_blocks(rewriter, op);
        let pinned = Pinned::find(rewriter, op);
        self.0.erase_dead_values(rewriter, op, &pinned);
        Ok(())
    }
}

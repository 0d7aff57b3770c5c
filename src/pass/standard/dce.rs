//! Dead code elimination.

use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Pass};
use crate::rewrite::{DeadCode, Rewriter};

/// `dce`: erases unreachable blocks, and the ops and block arguments that no effect or terminator
/// depends on, including cycles of them. A value stays if an op outside the pass's op uses it. It
/// takes linear time.
#[derive(Debug, Default)]
pub struct Dce(DeadCode);

impl Dce {
    /// The pass.
    pub fn new() -> Self {
        Self(DeadCode::new())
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

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn can_be_nested(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        let rewriter = &mut Rewriter::new(ir);
        self.0.erase_unreachable_blocks(rewriter, op);
        self.0.erase_dead_values(rewriter, op);
        Ok(())
    }
}

//! Removing source locations.

use crate::analysis::{Dominance, PostDominance, SymbolTable};
use crate::context::{Context, Location};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Step, Walk};
use crate::pass::{Analyses, Pass, PreservedAnalyses};

/// `strip-debuginfo`: makes the location of every op and block argument unknown. As in MLIR,
/// locations that are held as attributes stay.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StripDebugInfo;

impl StripDebugInfo {
    /// The pass.
    pub fn new() -> Self {
        Self
    }
}

impl Pass for StripDebugInfo {
    fn name(&self) -> &str {
        "strip-debuginfo"
    }

    fn title(&self) -> &str {
        "StripDebugInfo"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn preserves(&self) -> PreservedAnalyses {
        PreservedAnalyses::none().with::<Dominance>().with::<PostDominance>().with::<SymbolTable>()
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        let unknown = Location::unknown(ir);
        let mut arguments = Vec::new();
        _ = ir.walk(Walk::ops(root), |ir, op| {
            // Writing only what differs lets the manager see when there is nothing to verify.
            if op.loc(ir) != unknown {
                ir.set_op_loc(op, unknown);
            }
            for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
                arguments.extend(block.arguments(ir).filter(|value| value.loc(ir) != unknown));
            }
            arguments.drain(..).for_each(|value| ir.set_value_loc(value, unknown));
            Step::<()>::Advance
        });
        Ok(())
    }
}

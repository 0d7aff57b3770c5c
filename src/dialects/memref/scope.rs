//! A region that bounds the lifetime of stack allocations.

use smallvec::smallvec;

use super::Result;
use crate::define_op;
use crate::definition::{KnownConstants, RegionBranch, RegionEdge, RegionEdges, RegionTarget};
use crate::ir::{Build, Ir, Op};
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::Verify;

define_op! {
    /// Runs its body once, and then frees what that has allocated on the stack.
    pub struct AllocaScope = "memref.alloca_scope" {
        results: [results: Variadic],
        regions: [body],
        traits: [AutomaticAllocationScope, RecursiveEffects, SingleBlock, NoRegionArguments],
        terminator: "memref.alloca_scope.return",
    }

    /// Ends the body of an [`AllocaScope`] with that op's results.
    pub struct AllocaScopeReturn = "memref.alloca_scope.return" {
        operands: [values: Variadic],
        traits: [Pure, Terminator],
        parents: ["memref.alloca_scope"],
        format: "attr-dict ($values^ `:` type($values))?",
    }
}

impl AllocaScope {
    /// [Fills](crate::dialects#building-ops) the body. `fill` ends with an [`AllocaScopeReturn`].
    #[track_caller]
    pub fn fill_body<B: Build, R>(self, builder: &mut B, fill: impl FnOnce(&mut B) -> R) -> R {
        builder.fill_region(self.body(builder), &[], |builder, _| fill(builder))
    }
}

impl RegionBranch for AllocaScope {
    fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
        smallvec![RegionEdge::to(RegionTarget::Region(self.body(ir)))]
    }

    fn exit_edges(self, ir: &Ir, terminator: Op, _: KnownConstants<'_>) -> Option<RegionEdges> {
        let (values, results) = (0..terminator.num_operands(ir), 0..self.num_results(ir));
        let exit = RegionEdge::to(RegionTarget::Exit).passing(values, results);
        terminator.is::<AllocaScopeReturn>(ir).then(|| smallvec![exit])
    }

    fn can_add_inputs(self, _: &Ir, target: RegionTarget) -> bool {
        target == RegionTarget::Exit
    }
}

impl Verify for AllocaScope {
    fn verify(self, ir: &Ir) -> Result {
        require!(self, ir, !self.body(ir).is_empty(ir), "needs a block in its region");
        Ok(())
    }
}

impl Syntax for AllocaScope {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let results = p.optional_arrow_types()?;
        p.add_results(&results);
        p.region(Vec::new(), |p| {
            p.attr_dict()?;
            p.done()
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let (ir, mut style) = (p.ir(), RegionStyle::new());
        // MLIR writes two spaces after the name.
        p.text("  ");
        if self.num_results(ir) == 0 {
            style = style.hide_implicit_terminator();
        } else {
            p.text("-> (");
            p.types(self.result_types(ir));
            p.text(") ");
        }
        p.region(self.body(ir), style);
        p.attr_dict(&[]);
        Some(())
    }
}

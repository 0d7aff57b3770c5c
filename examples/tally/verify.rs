//! The rules of the ops that their declarations cannot state.

use ixir::analysis::{Resolution, SymbolScope};
use ixir::definition::I1;
use ixir::dialects::func::function_like;
use ixir::prelude::*;
use ixir::verify::{SymbolUser, Verify};

use crate::Result;
use crate::dialect::{Call, Div, Func, If, Mul, While, scale};

impl Verify for Mul {
    fn verify(self, ir: &Ir) -> Result<()> {
        let exact = scale(self.lhs(ir), ir) + scale(self.rhs(ir), ir);
        if scale(self.product(ir), ir) != exact {
            return Err(self.op_error(ir, format_args!("needs a product of scale {exact}")));
        }
        Ok(())
    }
}

impl Verify for Div {
    fn verify(self, ir: &Ir) -> Result<()> {
        let exact = scale(self.quotient(ir), ir) + scale(self.rhs(ir), ir);
        if scale(self.lhs(ir), ir) != exact {
            return Err(self.op_error(ir, format_args!("needs a dividend of scale {exact}")));
        }
        Ok(())
    }
}

impl Verify for If {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let results: Vec<_> = self.result_types(ir).collect();
        self.regions(ir).try_for_each(|region| check_region(region, ir, &[], &results))
    }
}

impl Verify for While {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (inits, results) =
            (Vec::from_iter(self.operand_types(ir)), Vec::from_iter(self.result_types(ir)));
        check_region(self.test(ir), ir, &inits, &[&[I1::ty(ir)], &results[..]].concat())?;
        check_region(self.body(ir), ir, &results, &inits)
    }
}

impl Verify for Func {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        function_like::verify(*self, ir)?;
        let ty = self.function_type(ir);
        check_region(self.body(ir), ir, ty.inputs(ir), ty.results(ir))
    }
}

impl SymbolUser for Call {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<()> {
        let callee = match symbols.resolve(*self.callee(ir)) {
            Resolution::Found(op) => op.cast::<Func>(ir),
            Resolution::Missing => None,
            // Only a part of the module is being verified, and the callee is not in it.
            Resolution::Unknown => return Ok(()),
        };
        let callee = callee.ok_or_else(|| self.op_error(ir, "does not name a 'tally.func'"))?;
        let ty = callee.function_type(ir);
        let (inputs, results) =
            (("callee's inputs", ty.inputs(ir)), ("callee's results", ty.results(ir)));
        self.check_types(ir, ("arguments", self.operand_types(ir)), inputs)?;
        self.check_types(ir, ("results", self.result_types(ir)), results)
    }
}

/// Checks that a region has a block that takes `arguments` and yields `results`.
fn check_region(region: Region, ir: &Ir, arguments: &[Type], results: &[Type]) -> Result<()> {
    let op = region.parent_op(ir);
    let block = region.entry_block(ir).ok_or_else(|| op.op_error(ir, "has an empty region"))?;
    op.check_types(ir, ("region's arguments", block.argument_types(ir)), ("inputs", arguments))?;
    let end = block.last_op(ir).expect("the declared terminator has been checked");
    end.check_types(ir, ("operands", end.operand_types(ir)), ("region's results", results))
}

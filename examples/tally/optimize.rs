//! The passes that work on the `tally` dialect.

use std::collections::HashSet;

use ixir::pass::{self, Cse, Inliner, Mem2Reg, Pipeline};
use ixir::prelude::*;

use crate::dialect::{Const, Div, Rem};

pub(crate) fn add_passes(pipeline: &mut Pipeline<'_>) {
    pipeline.nest("tally.func").add(Mem2Reg::new());
    pipeline.add(Inliner::new().with_max_callee_size(30));
    pipeline.nest("tally.func").add(Cse::new());
    pipeline.add(pass::from_fn("tally-lint", |ir, module, _| {
        warn_of_zero_divisors(ir, module);
        Ok(())
    }));
}

/// A division that was inlined in several places is reported once.
fn warn_of_zero_divisors(ir: &Ir, module: Op) {
    let mut reported = HashSet::new();
    for op in module.walk(ir).filter(|op| op.is::<Div>(ir) || op.is::<Rem>(ir)) {
        let divisor = op.operand(ir, 1).defined_by::<Const>(ir);
        let is_zero = divisor.is_some_and(|divisor| divisor.units(ir) == 0);
        if is_zero && reported.insert(op.loc(ir).position(ir)) {
            ir.emit(op.warning(ir, "this divides by zero, if it is reached"));
        }
    }
}

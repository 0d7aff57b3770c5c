//! The passes that work on the `tally` dialect.

use std::collections::HashSet;

use ixir::analysis::SymbolTable;
use ixir::pass::{self, Canonicalizer, Cse, Pipeline, SymbolDce};
use ixir::prelude::*;

use crate::dialect::{Call, Const, Div, Func, Rem};

/// The most ops that a function may have and still be inlined.
const INLINE_LIMIT: usize = 30;

pub(crate) fn add_passes(pipeline: &mut Pipeline<'_>) {
    pipeline.add(pass::from_fn("tally-inline", |ir, module, _| {
        inline_leaves(ir, module);
        Ok(())
    }));
    pipeline.nest("tally.func").add(Canonicalizer::new()).add(Cse::new());
    pipeline.add(SymbolDce::new()).add(pass::from_fn("tally-lint", |ir, module, _| {
        warn_of_zero_divisors(ir, module);
        Ok(())
    }));
}

/// Replaces each call of a small function that makes no calls by a copy of its body.
fn inline_leaves(ir: &mut Ir, module: Op) {
    let mut symbols = SymbolTable::new(ir, module);
    ir.walk(Walk::of(module), |ir, call: Call| {
        let callee = symbols.lookup(ir, call.callee(ir).name(ir));
        let callee = callee.and_then(|op| op.cast::<Func>(ir)).expect("the call was verified");
        if callee.walk(ir).enumerate().any(|(seen, op)| seen > INLINE_LIMIT || op.is::<Call>(ir)) {
            return;
        }
        let (here, arguments) = (InsertPoint::Before(*call), Vec::from_iter(call.arguments(ir)));
        let copy = ir.clone_op(*callee);
        let block = copy.region(ir, 0).entry_block(ir).expect("the function was verified");
        let rw = &mut Rewriter::new(ir);
        let results = rw.merge_without_terminator(block, here, &arguments);
        rw.replace_op(*call, &results);
        rw.erase_op(copy);
    });
}

/// Ops keep their locations through inlining and folding, so this points into the source.
fn warn_of_zero_divisors(ir: &Ir, module: Op) {
    let mut reported = HashSet::new();
    for op in module.walk(ir).filter(|op| op.is::<Div>(ir) || op.is::<Rem>(ir)) {
        let divisor = op.operand(ir, 1).defined_by::<Const>(ir);
        if divisor.is_some_and(|divisor| divisor.units(ir) == 0) && reported.insert(op.loc(ir)) {
            ir.emit(op.warning(ir, "this divides by zero, if it is reached"));
        }
    }
}

//! The pass manager, and the passes other than canonicalization.

mod analyses;
mod call_graph;
mod dead_values;
mod elimination;
mod inline;
mod loop_invariant;
mod manager;
mod pipeline_text;
mod preserved;
mod reports;
mod sccp;
mod symbol_dce;
mod symbol_privatize;
#[cfg(feature = "parallel")]
mod threads;
mod verification;

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::text::ParseOptions;

fn context() -> Context {
    Context::new(ixir::dialects::registry())
}

#[track_caller]
fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(&context());
    let options = ParseOptions::new().file_name("in").allow_unregistered_dialects();
    let module = ir.parse_with(text, options).unwrap();
    module.verify(&ir).unwrap();
    (ir, module)
}

fn symbol(op: Op, ir: &Ir) -> Option<String> {
    op.symbol_name(ir).map(|name| name.as_bytes(ir).escape_ascii().to_string())
}

//! The math and index dialects.

mod index;
mod math;

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::rewrite::{GreedyDriver, PatternSet};

use crate::program::parse;

fn context() -> Context {
    thread_local!(static CONTEXT: Context = Context::new(ixir::dialects::all()));
    CONTEXT.with(Context::clone)
}

/// A function whose arguments are named for their types.
fn in_function(body: &str) -> String {
    format!(
        "func.func @f(%x: index, %y: index, %i: i32, %f: f32, %v: vector<2xf32>) {{\n{body}\nreturn\n}}"
    )
}

/// Canonicalizes `body`, and returns the op that then defines what was `%r`, of the type `ty`.
#[track_caller]
fn canonical_op(body: &str, ty: &str) -> (Ir, Option<Op>) {
    let source = in_function(&format!("{body}\n\"u.use\"(%r) : ({ty}) -> ()"));
    let (mut ir, module) = parse(&context(), &source);
    module.verify(&ir).unwrap_or_else(|error| panic!("{error} in\n{source}"));
    GreedyDriver::new(PatternSet::canonical(&ir)).run(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    let op = crate::program::find(&ir, module, "u.use").operand(&ir, 0).defining_op(&ir);
    (ir, op)
}

/// The text of [`canonical_op`] after its `=`, or `argument` if there is no such op.
#[track_caller]
fn canonical(body: &str, ty: &str) -> String {
    let (ir, Some(op)) = canonical_op(body, ty) else { return "argument".into() };
    op.display(&ir).to_string().trim().split_once(" = ").unwrap().1.into()
}

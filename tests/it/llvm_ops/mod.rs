//! The ops of the llvm dialect.

mod building;
mod intrinsics;
mod rewriting;
mod rules;
mod syntax;

use ixir::context::Context;
use ixir::ir::{Ir, Op};

use crate::program::parse;

fn context() -> Context {
    thread_local!(static CONTEXT: Context = Context::new(ixir::dialects::all()));
    CONTEXT.with(Context::clone)
}

/// A function with `body`, whose arguments are named for their types, and some symbols for it to use.
fn in_function(body: &str) -> String {
    format!(
        "llvm.func @unary(i32) -> i32
         llvm.func @printf(!llvm.ptr, ...) -> i32
         llvm.mlir.global external @g() {{addr_space = 0 : i32}} : i32
         llvm.func @f(%b: i1, %c: i8, %i: i32, %n: i64, %x: f32, %p: !llvm.ptr, %v: vector<2xi32>, \
                      %s: !llvm.struct<(i32, array<2 x f32>)>) attributes {{personality = @printf}} {{
           {body}
           llvm.return
         }}"
    )
}

#[track_caller]
fn valid(text: &str) -> (Ir, Op) {
    let (ir, module) = parse(&context(), text);
    module.verify(&ir).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    (ir, module)
}

/// The text without the names of values and blocks, comments and indentation.
fn outline(text: &str) -> String {
    let noise = regex_lite::Regex::new(r"([%^])\w+|//.*").unwrap();
    noise.replace_all(text, "$1").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check_contains(ir: &Ir, op: Op, expected: &str) {
    let printed = op.display(ir).to_string();
    assert!(outline(&printed).contains(&outline(expected)), "no `{expected}` in\n{printed}");
}

//! LLVM IR as text.

mod calls;
mod constants;
mod control_flow;
mod instructions;
mod metadata;
mod module;
mod refusals;

use ixir::context::Context;
use ixir::diagnostic::Diagnostic;
use ixir::ir::Ir;
use ixir::target::llvm::export;

use crate::program::parse;

fn context() -> Context {
    thread_local!(static CONTEXT: Context = Context::new(ixir::dialects::all()));
    CONTEXT.with(Context::clone)
}

#[track_caller]
fn try_export(program: &str) -> (Ir, Result<String, Diagnostic>) {
    let (mut ir, module) = parse(&context(), program);
    module.verify(&ir).unwrap_or_else(|error| panic!("{error} in\n{program}"));
    let text = export(&mut ir, module);
    (ir, text)
}

#[track_caller]
fn exported(program: &str) -> String {
    try_export(program).1.unwrap_or_else(|error| panic!("{error} in\n{program}"))
}

/// Checks that the output has the `expected` lines in a row, indentation and blank lines aside.
#[track_caller]
fn check(program: &str, expected: &str) {
    let lines = |text: &str| {
        let kept = text.lines().map(str::trim).filter(|line| !line.is_empty());
        format!("\n{}\n", Vec::from_iter(kept).join("\n"))
    };
    let text = exported(program);
    assert!(lines(&text).contains(&lines(expected)), "no\n{expected}\nin\n{text}");
}

/// A function with `body` as its entry block. Its arguments are `%0` to `%6` in LLVM IR, and its
/// first result is `%8`.
fn in_function(body: &str) -> String {
    format!(
        "llvm.func @unary(i32) -> i32
         llvm.func @printf(!llvm.ptr, ...) -> i32
         llvm.mlir.global external @g() : i32
         llvm.func @f(%b: i1, %i: i32, %n: i64, %x: f32, %p: !llvm.ptr, %v: vector<2xi32>, \
                      %s: !llvm.struct<(i32, array<2 x f32>)>) attributes {{personality = @printf}} {{
           {body}
           llvm.return
         }}"
    )
}

#[track_caller]
fn check_body(body: &str, expected: &str) {
    check(&in_function(body), expected);
}

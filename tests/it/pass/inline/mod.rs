//! Inlining: the pass, and the mechanism under it.

mod bodies;
mod decisions;
mod locations;
mod policies;
#[cfg(feature = "llvm")]
mod stack;

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::pass::{Inliner, PassManager, Pipeline};

use crate::program::parse;

/// The pass without its simplifications, so that a test sees what inlining alone does.
fn plain() -> Inliner {
    Inliner::new().with_pipeline(Pipeline::new(Pipeline::ANY))
}

#[track_caller]
fn run_in(ctx: &Context, inliner: Inliner, text: &str) -> (Ir, Op) {
    let (mut ir, module) = parse(ctx, text);
    module.verify(&ir).unwrap();
    let mut passes = PassManager::new("builtin.module");
    passes.add(inliner);
    passes.run(&mut ir, module).unwrap();
    ir.check_integrity().unwrap();
    assert_eq!(ir.num_ops(), module.walk(&ir).count(), "a detached op is left");
    (ir, module)
}

#[track_caller]
fn run(inliner: Inliner, text: &str) -> (Ir, Op) {
    run_in(&Context::new(ixir::dialects::all()), inliner, text)
}

/// Checks that the module is printed as the one in `expected` is.
#[track_caller]
fn check_result((ir, module): (Ir, Op), expected: &str) {
    let (other, expected) = parse(ir.context(), expected);
    let (actual, expected) =
        (module.display(&ir).to_string(), expected.display(&other).to_string());
    assert!(actual == expected, "expected\n{expected}\nbut it is\n{actual}");
}

#[track_caller]
fn check(text: &str, expected: &str) {
    check_result(run(plain(), text), expected);
}

#[track_caller]
fn check_unchanged(text: &str) {
    check(text, text);
}

fn count((ir, module): &(Ir, Op), name: &str) -> usize {
    module.walk(ir).filter(|op| op.name(ir).as_str(ir) == name).count()
}

/// `@main` calls `@f0`. Each private function up to `@f{length}` computes `%y` from `%x` as `body`
/// says, given the name of the next.
fn chain(length: usize, body: impl Fn(String) -> String) -> String {
    let function = |head: String, body: String| {
        format!("func.func {head}(%x: i32) -> i32 {{\n{body}\nreturn %y : i32\n}}\n")
    };
    let levels =
        (0..length).map(|i| function(format!("private @f{i}"), body(format!("@f{}", i + 1))));
    function("@main".into(), "%y = call @f0(%x) : (i32) -> i32".into())
        + &String::from_iter(levels)
        + &function(format!("private @f{length}"), "%y = arith.muli %x, %x : i32".into())
}

fn square_and_call(next: String) -> String {
    format!("%w = arith.muli %x, %x : i32\n%y = call {next}(%w) : (i32) -> i32")
}

//! `mem2reg` and `sroa`.

mod hooks;
#[cfg(feature = "llvm")]
mod memref;
#[cfg(feature = "llvm")]
mod random;
mod toy;

use ixir::context::Context;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::pass::{PassManager, PassRegistry};

fn read(text: &str) -> (Ir, Op) {
    // Without dlti, a test can give a module a layout that cannot be read.
    let mut registry = ixir::dialects::registry();
    #[cfg(feature = "llvm")]
    ixir::dialects::memref::register(&mut registry);
    toy::register(&mut registry);
    crate::program::parse(&Context::new(registry), text)
}

fn try_run(ir: &mut Ir, module: Op, passes: &str) -> Result<(), Diagnostic> {
    let pipeline = PassRegistry::standard().parse(ir, &format!("builtin.module({passes})"))?;
    PassManager::from(pipeline).run(ir, module)?;
    ir.check_integrity().unwrap();
    Ok(())
}

/// The module after the passes. It is valid before and after them.
#[track_caller]
fn run(passes: &str, text: &str) -> (Ir, Op) {
    let (mut ir, module) = read(text);
    module.verify(&ir).unwrap();
    try_run(&mut ir, module, passes).unwrap();
    module.verify(&ir).unwrap();
    (ir, module)
}

/// In a body, `use(%v)` stands for an unknown op that takes an `i32`.
fn function(body: &str) -> String {
    let mut parts = body.split("use(");
    let mut body = parts.next().unwrap().to_owned();
    parts.for_each(|part| {
        body += &format!("\"u.use\"({}", part.replacen(')', ") : (i32) -> ()", 1))
    });
    format!("func.func @f(%c: i1, %i: index, %x: i32, %y: i32) {{\n{body}\nreturn\n}}")
}

/// The passes turn the first body into the second, but for names.
#[track_caller]
fn check(passes: &str, body: &str, expected: &str) {
    let show = |(ir, module): (Ir, Op)| module.display(&ir).to_string();
    let (found, expected) = (show(run(passes, &function(body))), show(read(&function(expected))));
    assert!(found == expected, "found {found}\nexpected {expected}");
}

#[track_caller]
fn check_unchanged(passes: &str, body: &str) {
    check(passes, body, body);
}

//! Dialects that are loaded from TableGen's records. The definitions are in `tests/tablegen/`.

#[cfg(feature = "bytecode")]
mod bytecode;
mod constraints;
mod data;
mod effects;
mod files;
mod ops;
mod type_rules;

use ixir::prelude::*;

const OPS: &str = include_str!("../../tablegen/ops.json");

/// The core dialects, and those in `json`.
fn registry_with(json: &str) -> Registry {
    let mut registry = ixir::dialects::registry();
    ixir::tablegen::load(&mut registry, json).unwrap();
    registry
}

fn ir_with(json: &str) -> Ir {
    Ir::new(&Context::new(registry_with(json)))
}

/// A function with these arguments and ops, as the printer writes it.
fn function(arguments: &str, body: &str) -> String {
    let body = String::from_iter(body.lines().map(|line| format!("  {line}\n")));
    format!("func.func @f({arguments}) {{\n{body}  return\n}}")
}

/// Parses and verifies `text`, and returns its first op.
fn read(ir: &mut Ir, text: &str) -> Result<Op, Diagnostic> {
    let module = ir.parse(text)?;
    module.verify(ir)?;
    Ok(module.region(ir, 0).entry_block(ir).unwrap().first_op(ir).unwrap())
}

#[track_caller]
fn check_prints_as_written(arguments: &str, body: &str) {
    let (ir, text) = (&mut ir_with(OPS), function(arguments, body));
    let op = read(ir, &text).unwrap();
    assert_eq!(op.display(ir).to_string().trim_end(), text);
}

#[track_caller]
fn check_refused(arguments: &str, body: &str, expected: &str) {
    let error = read(&mut ir_with(OPS), &function(arguments, body)).unwrap_err();
    assert!(error.message().contains(expected), "{}", error.message());
}

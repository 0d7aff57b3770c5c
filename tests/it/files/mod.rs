//! Whole files of text: names, aliases, locations and errors, and the printing of their parts.

mod parsing;
mod printing;
mod released;
mod reports;

use ixir::context::Context;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::text::{ParseOptions, PrintOptions};

fn new_ir() -> Ir {
    Ir::new(&Context::new(ixir::dialects::registry()))
}

fn try_parse(ir: &mut Ir, source: impl AsRef<[u8]>) -> Result<Op, Diagnostic> {
    ir.parse_with(source, ParseOptions::new().file_name("a").allow_unregistered_dialects())
}

#[track_caller]
fn parse(source: &str) -> (Ir, Op) {
    let mut ir = new_ir();
    let module = try_parse(&mut ir, source).unwrap();
    ir.check_integrity().unwrap();
    (ir, module)
}

/// The first op with this name.
fn find(ir: &Ir, root: Op, name: &str) -> Op {
    root.walk(ir).find(|op| op.name(ir).as_str(ir) == name).unwrap()
}

#[track_caller]
fn reprint(source: &str, options: PrintOptions) -> String {
    let (ir, module) = parse(source);
    module.verify(&ir).unwrap();
    module.display(&ir).with_options(options).to_string()
}

/// Checks that `source` prints as `expected`, and that this prints as itself.
#[track_caller]
fn check(source: &str, options: PrintOptions, expected: &str) {
    let expected = expected.trim_start_matches('\n');
    assert_eq!(reprint(source, options), expected);
    assert_eq!(reprint(expected, options), expected);
}

//! What the tests that start from text share.

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::text::{ParseOptions, PrintOptions};

/// A context with the core dialects.
pub(crate) fn core() -> Context {
    Context::new(ixir::dialects::registry())
}

/// Reads a module, without verifying it. It may have unknown ops.
#[track_caller]
pub(crate) fn parse(ctx: &Context, text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(ctx);
    let module = ir.parse_with(text, ParseOptions::new().allow_unregistered_dialects()).unwrap();
    (ir, module)
}

/// The op in `root` that has this name, or an attribute of this name.
#[track_caller]
pub(crate) fn find(ir: &Ir, root: Op, name: &str) -> Op {
    let is_it = |op: &Op| op.name(ir).as_str(ir) == name || op.attribute(ir, name).is_some();
    root.walk(ir).find(is_it).unwrap_or_else(|| panic!("there is no '{name}'"))
}

/// The op in generic form.
pub(crate) fn generic(ir: &Ir, op: Op) -> String {
    op.display(ir).with_options(PrintOptions::new().generic()).to_string()
}

/// Checks that the module's text, in either form, is read back as an equivalent module.
#[track_caller]
pub(crate) fn check_reprint(ir: &Ir, module: Op) {
    for text in [module.display(ir).to_string(), generic(ir, module)] {
        let (other, copy) = parse(ir.context(), &text);
        assert_eq!(generic(&other, copy), generic(ir, module), "from {text}");
    }
}

/// Checks that `text` is valid, and that each of its lines is printed just as it stands.
#[track_caller]
pub(crate) fn check_round_trip(ctx: &Context, text: &str) {
    let (ir, module) = parse(ctx, text);
    module.verify(&ir).unwrap();
    let printed = module.display(&ir).to_string();
    let lines = |text: &str| Vec::from_iter(text.trim().lines().map(|line| line.trim().to_owned()));
    assert_eq!(lines(&printed), lines(&format!("module {{\n{}\n}}", text.trim())), "{printed}");
    check_reprint(&ir, module);
}

/// Checks that `text` parses, that the verifier's error has `expected` in it, and that printing
/// loses nothing all the same.
#[track_caller]
pub(crate) fn check_invalid(ctx: &Context, text: &str, expected: &str) {
    let (ir, module) = parse(ctx, text);
    check_error(&ir, module, expected);
    check_reprint(&ir, module);
}

/// Checks that the verifier's error has `expected` in it, and that the op can be printed.
#[track_caller]
pub(crate) fn check_error(ir: &Ir, op: Op, expected: &str) {
    let printed = op.display(ir).to_string();
    let error = op.verify(ir).expect_err(&printed).to_string();
    assert!(error.contains(expected), "expected {expected:?} in {error:?} for {printed}");
    assert!(generic(ir, op).contains(op.name(ir).as_str(ir)));
}

/// Checks that the parser's error has `expected` in it.
#[track_caller]
pub(crate) fn check_unreadable(ctx: &Context, text: &str, expected: &str) {
    let options = ParseOptions::new().allow_unregistered_dialects();
    let error = Ir::new(ctx).parse_with(text, options).expect_err(text).to_string();
    assert!(error.contains(expected), "expected {expected:?} in {error:?}");
}

//! The types and attributes of the llvm and dlti dialects.

mod attributes;
mod layout;
mod types;

use ixir::context::limits::MAX_NESTING;
use ixir::context::{Attribute, Context};
use ixir::dialects::{self, dlti, llvm};

fn context() -> Context {
    let mut registry = dialects::registry();
    llvm::register(&mut registry);
    dlti::register(&mut registry);
    Context::new(registry)
}

/// Checks that `text` is printed as `printed`, which reads back as the same.
#[track_caller]
fn check_printed(text: &str, printed: &str) {
    let ctx = &context();
    for text in [text, printed] {
        assert_eq!(Attribute::parse(ctx, text).unwrap().display(ctx).to_string(), printed);
    }
}

#[track_caller]
fn check_refused(text: &str, reason: &str) {
    let error = Attribute::parse(&context(), text).expect_err(text);
    assert!(error.message().contains(reason), "{text}: {error}");
}

#[test]
fn nesting_is_limited() {
    // Without optimisation, a dialect's syntax takes more stack at the limit than a test's thread has.
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(check_nesting).unwrap().join().unwrap();
}

fn check_nesting() {
    // Each shape, with the number of levels that one repetition takes.
    for (start, open, core, close, step) in [
        ("!llvm.", "array<1 x ", "i8", ">", 2),
        ("!llvm.", "struct<(", "i8", ")>", 3),
        ("#llvm.loop_unroll", "<followupAll = <unroll = ", "<>", ">>", 2),
        ("", "#llvm.di_derived_type<baseType = ", "#llvm.di_null_type", ">", 1),
        ("", "#dlti.map<i8 = ", "unit", ">", 3),
    ] {
        let nest = |count| [start, &open.repeat(count), core, &close.repeat(count)].concat();
        let deepest = nest((MAX_NESTING - 2) / step);
        check_printed(&deepest, &deepest);
        check_refused(&nest(100_000), &format!("limit of {MAX_NESTING}"));
    }
}

#[test]
fn whatever_is_printed_for_an_undeclared_value_can_be_read() {
    for (text, printed) in
        [("!llvm.0tr", "!llvm<0tr>"), ("#llvm.$x", "#llvm<$x>"), ("!llvm.", "!llvm<>")]
    {
        check_printed(text, printed);
    }
    check_refused("!llvm.ptr-x", "is unknown to its dialect");
}

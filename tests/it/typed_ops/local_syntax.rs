//! The caches of the parser and the printer skip a syntax hook only if it is local.

use std::cell::Cell;

use ixir::context::Context;
use ixir::definition::{Arity, OpDescription, Trait, ValueDescription};

use crate::program::parse;

thread_local!(static CALLS: Cell<[usize; 2]> = const { Cell::new([0; 2]) });

/// How often the hooks of an op with these traits parse and print it, in a run of ten alike.
fn calls_with(traits: &[Trait]) -> [usize; 2] {
    let count = |hook: usize| {
        let mut calls = CALLS.get();
        calls[hook] += 1;
        CALLS.set(calls);
    };
    let (input, output) = (
        ValueDescription::new("input", Arity::Single),
        ValueDescription::new("output", Arity::Single),
    );
    let mut registry = ixir::dialects::registry();
    registry
        .add_op_description(
            OpDescription::new("local.copy").operand(input).result(output).traits(traits),
        )
        .unwrap();
    registry.attach_syntax(
        "local.copy",
        move |p| {
            count(0);
            let (input, ty) = (p.operand()?, p.ty()?);
            p.add_operand(input, ty);
            p.add_results(&[ty]);
            p.done()
        },
        move |op, p| {
            count(1);
            p.text(" ");
            p.value(op.operand(p.ir(), 0));
            p.text(" ");
            p.types(op.result_types(p.ir()));
            Some(())
        },
    );
    let lines: String = (0..10).map(|n| format!("  %{} = local.copy %{n} i8\n", n + 1)).collect();
    let text = format!("module {{\n  %0 = \"u.start\"() : () -> i8\n{lines}}}\n");
    let (ir, module) = parse(&Context::new(registry), &text);
    assert_eq!(module.display(&ir).to_string(), text);
    CALLS.take()
}

#[test]
fn a_local_hook_runs_once_for_ops_that_repeat() {
    // The last line is followed by another token than the others.
    assert_eq!(calls_with(&[Trait::LocalSyntax]), [2, 1]);
    assert!(calls_with(&[]).iter().all(|&calls| calls >= 10));
}

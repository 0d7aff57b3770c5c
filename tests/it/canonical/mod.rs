//! The folds and canonicalization patterns of arith, ub, func and builtin.
//!
//! Most tests are tables of `expression => result`. An expression is an op with its operands in
//! parentheses, such as `addi{overflow<nsw>}(x:i8, 1:i8)`; see [`expression`].

mod casts;
mod comparisons;
mod exhaustive;
mod expression;
mod floats;
mod integers;
mod programs;

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::rewrite::{GreedyDriver, PatternSet};

use crate::program;

/// Reads a valid module. A thread keeps its context, so that handles from two modules compare.
fn parse(source: &str) -> (Ir, Op) {
    thread_local!(static CONTEXT: Context = program::core());
    let (ir, module) = CONTEXT.with(|ctx| program::parse(ctx, source));
    module.verify(&ir).unwrap_or_else(|error| panic!("{error} in\n{source}"));
    (ir, module)
}

/// The canonical form, which is valid and which a second run leaves alone.
#[track_caller]
fn canonicalize(source: &str) -> (Ir, Op) {
    let (mut ir, module) = parse(source);
    let mut driver = GreedyDriver::new(PatternSet::canonical(&ir));
    driver.run(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    assert!(!driver.run(&mut ir, module).unwrap(), "a second run changes\n{source}");
    (ir, module)
}

/// Each line is `expression => its canonical form`, or an expression that is canonical already.
#[track_caller]
fn check(table: &str) {
    let lines = table.lines().map(str::trim).filter(|line| !line.is_empty());
    let failures = lines.filter_map(|line| {
        let (before, expected) = line.split_once(" => ").unwrap_or((line, line));
        let (ir, module) = canonicalize(&expression::to_program(before));
        let actual = expression::of_program(&ir, module);
        (actual != expected).then(|| format!("{line}\n    but it is {actual}\n"))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "\n{failures}");
}

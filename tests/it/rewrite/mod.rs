//! The rewriter, patterns, folding, the drivers, and the patterns of cf and scf.

mod attempt;
mod attributes;
mod control_flow;
mod detached;
mod drivers;
mod folding;
mod growth;
mod lowering;
mod operands;
mod promises;
mod redundant_arguments;
mod region_branches;
mod rewriter;
mod selection;

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::rewrite::{GreedyDriver, PatternSet};
use quickcheck::Gen;

use crate::program::parse;

/// The greedy driver makes `expected` of `source`, and finds nothing to do the second time.
#[track_caller]
fn check_greedy(patterns: PatternSet, source: &str, expected: &str) {
    let (ir, module) = run_greedy(patterns, source);
    check_text(&ir, module, expected);
}

#[track_caller]
fn check_canonical(ctx: &Context, source: &str, expected: &str) {
    check_greedy(PatternSet::canonical(ctx), source, expected);
}

#[track_caller]
fn run_greedy(patterns: PatternSet, source: &str) -> (Ir, Op) {
    let (mut ir, module) = parse(patterns.context(), source);
    module.verify(&ir).unwrap();
    let mut driver = GreedyDriver::new(patterns);
    driver.run(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    assert!(!driver.run(&mut ir, module).unwrap(), "a second run changed something");
    (ir, module)
}

fn each(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

/// A uniform number below `n`.
fn below(random: &mut Gen, n: usize) -> usize {
    *random.choose(&Vec::from_iter(0..n)).unwrap()
}

/// What is in `module` prints as `expected`, apart from comments and white space.
#[track_caller]
fn check_text(ir: &Ir, module: Op, expected: &str) {
    let words = |text: &str| {
        let code = text.lines().flat_map(|line| line.split("//").next());
        code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    };
    ir.check_integrity().unwrap();
    let printed = module.display(ir).to_string();
    assert_eq!(words(&printed), words(&format!("module {{\n{expected}\n}}")), "{printed}");
}

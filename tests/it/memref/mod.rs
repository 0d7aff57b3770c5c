//! The memref dialect.

mod builders;
mod canonical;
mod invalid;
mod random_views;
mod syntax;

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::rewrite::{GreedyDriver, PatternSet};

fn context() -> Context {
    Context::new(ixir::dialects::all())
}

/// Rewrites `root` into its canonical form, which is valid and which a second run leaves alone.
#[track_caller]
fn canonicalize(ir: &mut Ir, root: Op) {
    root.verify(ir).unwrap_or_else(|error| panic!("{error} in\n{}", root.display(ir)));
    let mut driver = GreedyDriver::new(PatternSet::canonical(ir));
    driver.run(ir, root).unwrap();
    root.verify(ir).unwrap_or_else(|error| panic!("{error} in\n{}", root.display(ir)));
    assert!(!driver.run(ir, root).unwrap(), "a second run changes\n{}", root.display(ir));
}

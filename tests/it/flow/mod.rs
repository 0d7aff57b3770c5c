//! The analyses of control flow and of pointers, each against a naive oracle.

#[cfg(feature = "llvm")]
mod aliases;
mod cached;
pub(crate) mod generate;
mod graphs;
mod liveness;
#[cfg(feature = "llvm")]
pub(crate) mod walker;

use ixir::context::Context;
use ixir::ir::{Ir, Op};

/// Reads and verifies a module, and returns its first op.
#[track_caller]
pub(crate) fn parse_function(text: &str) -> (Ir, Op) {
    let (ir, module) = crate::program::parse(&Context::new(ixir::dialects::all()), text);
    module.verify(&ir).unwrap_or_else(|error| panic!("{error} in {text}"));
    let function = module.region(&ir, 0).ops(&ir).next().unwrap();
    (ir, function)
}

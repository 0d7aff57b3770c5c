//! The lowering to the llvm dialect.

mod control;
mod evaluate;
mod functions;
mod joining;
mod numbers;
mod ops;

use ixir::lower::to_llvm::{is_lowered, lower_nested, lower_remaining};
use ixir::prelude::*;

use crate::program::parse;

fn read(text: &str) -> (Ir, Op) {
    let (ir, module) = parse(&Context::new(ixir::dialects::all()), text);
    module.verify(&ir).unwrap();
    (ir, module)
}

/// Checks that nothing but valid ops of the llvm dialect is left.
#[track_caller]
fn lower(text: &str) -> (Ir, Op) {
    let (mut ir, module) = read(text);
    lower_remaining(&mut ir, module).unwrap();
    assert_eq!(module.verify(&ir).map_err(|error| error.to_string()), Ok(()));
    assert!(is_lowered(&ir, module), "{}", module.display(&ir));
    assert_eq!(module.walk(&ir).count(), ir.num_ops(), "an op has been left detached");
    (ir, module)
}

/// Checks that the lowered text has these pieces, in this order.
#[track_caller]
fn check(text: &str, pieces: &[&str]) {
    let (ir, module) = lower(text);
    check_pieces(&module.display(&ir).to_string(), pieces);
}

/// Checks that the IR stays valid, and then has these pieces in this order.
#[track_caller]
fn check_partial(text: &str, pieces: &[&str]) {
    let (mut ir, module) = read(text);
    lower_nested(&mut ir, module).unwrap();
    assert_eq!(module.verify(&ir).map_err(|error| error.to_string()), Ok(()));
    check_pieces(&module.display(&ir).to_string(), pieces);
}

#[track_caller]
fn check_pieces(printed: &str, pieces: &[&str]) {
    let mut rest = printed;
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { panic!("no {piece:?} in {printed}") };
        rest = after;
    }
}

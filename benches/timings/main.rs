//! Wall times of what has no twin in MLIR, and of what must not grow with the size of the IR.
//!
//! `cargo bench --features timings --bench timings -- ^GROUP/` runs one group. `IXIR_BENCH_INPUT`
//! names a file to use in place of the generated program, in the groups `snapshot`, `walk`, `uses`
//! and `threads`.
//!
//! Inputs are made on first use, so that a group that is filtered out costs nothing.

mod context;
mod locality;
#[expect(dead_code, reason = "only the instruction counts use the program with slots")]
#[path = "../common/program.rs"]
mod program;
mod rollback;
mod scaling;
mod snapshot;
#[path = "../common/steps.rs"]
mod steps;
mod use_lists;

use std::sync::LazyLock;
use std::time::Duration;

use criterion::Criterion;
use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::text::ParseOptions;

static INPUT: LazyLock<Vec<u8>> = LazyLock::new(|| match std::env::var_os("IXIR_BENCH_INPUT") {
    Some(path) => std::fs::read(path).expect("cannot read the file in IXIR_BENCH_INPUT"),
    None => program::custom(1700, 100).into(),
});

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .nresamples(10_000)
        .configure_from_args();
    snapshot::run(&mut criterion);
    locality::run(&mut criterion);
    rollback::run(&mut criterion);
    context::run(&mut criterion);
    use_lists::run(&mut criterion);
    scaling::run(&mut criterion);
    criterion.final_summary();
}

fn core() -> Context {
    Context::new(ixir::dialects::registry())
}

fn parse(ctx: &Context, text: impl AsRef<[u8]>) -> (Ir, Op) {
    let (mut ir, options) = (Ir::new(ctx), ParseOptions::new().allow_unregistered_dialects());
    let module = ir.parse_with(text, options).expect("the input does not parse");
    (ir, module)
}

//! Parsing, verifying, printing and exporting give on any number of threads what they give on one.

use ixir::context::Context;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::text::{ParseOptions, PrintOptions};
use ixir::threads::Threads;

use super::pools::{POOLS, use_lists};

/// Compares all that can be seen of `source` and of what is made of it, and returns that.
#[track_caller]
pub(crate) fn compare(ctx: &Context, source: &[u8], threads: Threads) -> String {
    let expected = observe(ctx, source, Threads::One);
    for pool in &*POOLS {
        let found = pool.install(|| observe(ctx, source, threads));
        let mut lines = expected.lines().zip(found.lines());
        let (count, difference) = (pool.current_num_threads(), lines.find(|(a, b)| a != b));
        assert!(found == expected, "one thread and {count} differ: {difference:#?}");
    }
    expected
}

fn observe(ctx: &Context, source: &[u8], threads: Threads) -> String {
    let ir = &mut Ir::new(ctx);
    let options = ParseOptions::new().allow_unregistered_dialects().threads(threads);
    let parsed = ir.parse_with(source, options);
    ir.check_integrity().unwrap();
    let mut seen = format!("{} ops\n", ir.num_ops());
    let outcome = parsed.and_then(|module| {
        seen += &use_lists(ir, module);
        seen += &texts(ir, module, threads);
        module.verify_on(ir, threads)?;
        ixir::target::llvm::export_on(ir, module, threads)
    });
    seen + &outcome.map_or_else(|error| describe(&error), |text| text.to_string())
}

fn texts(ir: &Ir, module: Op, threads: Threads) -> String {
    let custom = PrintOptions::new();
    let forms = [
        custom.debug_info(),
        custom.generic().value_users(),
        custom.local_scope().debug_info().value_users(),
        custom.names_from_locations().hex_elements_above(1).elide_elements_above(3),
        custom.unique_ssa_ids(),
    ];
    forms.map(|form| module.display(ir).with_options(form).threads(threads).to_string()).concat()
}

fn describe(error: &Diagnostic) -> String {
    error.notes().iter().fold(error.to_string(), |text, note| format!("{text}\n{note}"))
}

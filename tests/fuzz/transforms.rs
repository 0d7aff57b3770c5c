//! The passes that the fuzz targets run.

use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::pass::{PassManager, PassRegistry};

/// Each is a step of a pipeline for a module. The symbols that stay public are the first function and
/// the first global of a generated program.
pub(crate) const PASSES: &[&str] = &[
    "canonicalize",
    "canonicalize{region-simplify=aggressive}",
    "cse",
    "dce",
    "symbol-dce",
    "symbol-privatize{exclude=f0,g0}",
    "inline",
    "inline{default-pipeline=''}",
    "mem2reg",
    "sroa",
    "sccp",
    "remove-dead-values",
    "loop-invariant-code-motion",
    "convert-scf-to-cf",
    "canonicalize{top-down=false region-simplify=disabled}",
    "canonicalize{max-num-rewrites=3}",
    "remove-dead-values{canonicalize=false}",
];

/// The passes that end in the llvm dialect, which the interpreter does not run.
pub(crate) const LOWERING: &str = "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts";

/// Runs one of the [`PASSES`], or the [`LOWERING`], on a valid module. It may refuse the module, but must not leave it
/// invalid.
pub(crate) fn run(ir: &mut Ir, module: Op, pass: &str) -> Result<(), Diagnostic> {
    thread_local! {
        static REGISTRY: PassRegistry = {
            let mut passes = PassRegistry::standard();
            ixir::lower::register(&mut passes);
            passes
        };
    }
    let pipeline = REGISTRY.with(|passes| passes.parse(ir, &format!("any({pass})")));
    let outcome = PassManager::from(pipeline.unwrap()).run(ir, module);
    if let Err(error) = &outcome
        && let Err(fault) = module.verify(ir)
    {
        panic!("'{pass}' fails with {error}, and leaves {fault} in\n{}", module.display(ir));
    }
    outcome
}

/// Runs all [`PASSES`] on a valid module, from the one that `start` picks, then lowers and exports
/// it. Returns the errors.
#[allow(dead_code, reason = "the target `passes` picks its own order")]
pub(crate) fn run_all(ir: &mut Ir, module: Op, start: usize) -> Vec<Diagnostic> {
    let order = PASSES.iter().cycle().skip(start % PASSES.len()).take(PASSES.len());
    let mut errors =
        Vec::from_iter(order.chain([&LOWERING]).filter_map(|pass| run(ir, module, pass).err()));
    errors.extend(ixir::target::llvm::export(ir, module).err());
    ir.check_integrity().unwrap();
    errors
}

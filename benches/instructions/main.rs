//! Instructions and cache misses of the hot paths, which `.ci/instructions` compares with `baseline.txt`.
//!
//! The workloads are those of the `versus` benchmark, and of `compiler`. What they pass to `timed` is
//! counted.

mod compiler;
#[path = "../common/program.rs"]
mod program;
#[path = "../common/steps.rs"]
mod steps;
#[path = "../common/unrepeated.rs"]
mod unrepeated;
#[path = "../versus/workloads.rs"]
mod workloads;

use iai_callgrind::{Callgrind, EntryPoint, LibraryBenchmarkConfig};

const FUNCTIONS: usize = 100;
const STATEMENTS: usize = 100;

/// Random hash seeds shift the heap, and with it what glibc's `realloc` and `memcpy` do: by 3% of
/// printing. So large buffers are mapped, which moves them without a copy, and no copy uses a `rep`
/// instruction, which Valgrind counts once for each byte.
const STEADY_LIBC: &str = "glibc.malloc.mmap_threshold=16384\
    :glibc.cpu.x86_rep_movsb_threshold=0x10000000:glibc.cpu.x86_rep_stosb_threshold=0x10000000";

/// Caches that the program's tables are several times too large for, the same on every machine.
const SMALL_CACHES: &[&str] =
    &["--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=131072,8,64"];

fn counting(arguments: &[&str]) -> LibraryBenchmarkConfig {
    let timed = EntryPoint::Custom("*::workloads::timed*".into());
    let mut config = LibraryBenchmarkConfig::default();
    config
        .env("GLIBC_TUNABLES", STEADY_LIBC)
        .tool(Callgrind::with_args(arguments).entry_point(timed));
    config
}

fn run(workload: &str, text: String) -> (f64, u64) {
    let mut input = workloads::Input::new(text.into());
    let sample = workloads::named(workload)(&mut input);
    assert!(workload != "verify" || sample.checksum == 1, "the verifier stopped at an error");
    (sample.cost / input.ops as f64, sample.checksum)
}

/// A module of its own keeps the public items that the macros make from needing documentation.
mod counted {
    use iai_callgrind::{library_benchmark, library_benchmark_group};
    use ixir::ir::{Ir, Op};

    use super::{
        FUNCTIONS, SMALL_CACHES, STATEMENTS, compiler, counting, program, run, unrepeated,
    };

    #[library_benchmark]
    #[bench::parse("parse")]
    #[bench::print("print")]
    #[bench::verify("verify")]
    #[bench::cse("cse")]
    #[bench::canonicalize("canonicalize")]
    #[bench::jit("jit")]
    #[bench::jit_fresh("jit_fresh")]
    fn custom(workload: &str) -> (f64, u64) {
        run(workload, program::custom(FUNCTIONS, STATEMENTS))
    }

    #[library_benchmark]
    #[bench::parse("parse")]
    #[bench::print("print")]
    #[bench::verify("verify")]
    #[bench::build("build")]
    #[bench::build_typed("build_typed")]
    #[bench::walk("walk")]
    #[bench::walk_aged("walk_aged")]
    #[bench::editing_walk("editing_walk")]
    #[bench::uses("uses")]
    #[bench::uses_aged("uses_aged")]
    #[bench::defs("defs")]
    #[bench::rauw("rauw")]
    #[bench::shuffle("shuffle")]
    #[bench::replace("replace")]
    #[bench::clone("clone")]
    #[bench::erase("erase")]
    #[bench::rollback("rollback")]
    #[bench::snapshot("snapshot")]
    #[bench::import("import")]
    #[bench::compact("compact")]
    fn generic(workload: &str) -> (f64, u64) {
        run(workload, program::generic(FUNCTIONS, STATEMENTS))
    }

    #[library_benchmark]
    #[bench::own_attributes("own_attributes")]
    #[bench::nested_locations("nested_locations")]
    #[bench::tensor_graph("tensor_graph")]
    #[bench::tiny_functions("tiny_functions")]
    #[bench::affine_maps("affine_maps")]
    #[bench::opaque_bodies("opaque_bodies")]
    #[bench::float_constants("float_constants")]
    #[bench::small_halves("small_halves")]
    #[bench::decimal_weights("decimal_weights")]
    #[bench::hex_weights("hex_weights")]
    #[bench::masks("masks")]
    #[bench::resources("resources")]
    #[bench::long_strings("long_strings")]
    fn text(kind: &str) -> (f64, u64) {
        let (_, generate) = unrepeated::KINDS.iter().find(|(name, _)| *name == kind).unwrap();
        run("round_trip", generate(1))
    }

    #[library_benchmark]
    #[bench::sroa("sroa")]
    #[bench::mem2reg("mem2reg")]
    #[bench::sccp("sccp")]
    #[bench::loop_invariant_code_motion("loop-invariant-code-motion")]
    #[bench::inline("inline")]
    #[bench::remove_dead_values("remove-dead-values")]
    #[bench::symbol_dce("symbol-dce")]
    #[bench::convert_scf_to_cf("convert-scf-to-cf")]
    #[bench::convert_to_llvm("convert-to-llvm")]
    fn pass(name: &str) {
        compiler::run_pass(name);
    }

    #[library_benchmark]
    #[bench::parse(compiler::parse)]
    #[bench::verify(compiler::verify)]
    #[bench::print(compiler::print)]
    #[bench::canonicalize(compiler::canonicalize)]
    #[bench::write_bytecode(compiler::write_bytecode)]
    #[bench::read_bytecode(compiler::read_bytecode)]
    #[bench::export(compiler::export)]
    #[bench::object(compiler::object)]
    fn llvm(workload: fn(&mut Ir, Op)) {
        compiler::run_on_lowered(workload);
    }

    #[library_benchmark]
    #[bench::load()]
    fn tablegen() {
        compiler::load_dialect();
    }

    // Instructions do not show how far edits have scattered the rows.
    #[library_benchmark]
    #[bench::walk("walk")]
    #[bench::walk_aged("walk_aged")]
    #[bench::uses("uses")]
    #[bench::uses_aged("uses_aged")]
    fn misses(workload: &str) -> (f64, u64) {
        run(workload, program::generic(FUNCTIONS, STATEMENTS))
    }

    library_benchmark_group!(name = locality; config = counting(SMALL_CACHES); benchmarks = misses);
    library_benchmark_group!(name = hot_paths; benchmarks = custom, generic, text, pass, llvm, tablegen);
}

use counted::{hot_paths, locality};

iai_callgrind::main!(
    config = counting(&["--cache-sim=no"]);
    library_benchmark_groups = hot_paths, locality
);

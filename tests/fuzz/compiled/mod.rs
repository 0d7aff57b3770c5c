//! Generated programs, compiled and linked, compute what the interpreter does.
//!
//! `IXIR_FUZZ_BATCHES` and `IXIR_FUZZ_SEED` ask for a longer run, or another one.

mod batch;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use ixir::context::Context;
use ixir::ir::{Ir, Op};

use super::choices::Choices;
use super::scripts::scripts;
use super::transforms::{self, PASSES};
use crate::interpreter::{self, Outcome, Scalar, Stop};
use batch::Batch;

/// A way from a module to a file that a C compiler can link.
pub(crate) struct Target {
    /// The C compiler and its flags.
    pub(crate) linker: &'static [&'static str],
    /// Writes the file, whose name is the given one with an extension, and returns its path.
    pub(crate) emit: fn(&mut Ir, Op, &Path) -> PathBuf,
}

const PROGRAMS_IN_BATCH: usize = 25;

pub(crate) fn check(target: &Target) {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse().unwrap());
    let (batches, seed) = (setting("IXIR_FUZZ_BATCHES", 6), setting("IXIR_FUZZ_SEED", 1));
    let ctx = Context::new(ixir::dialects::all());
    let folder = tempfile::tempdir().unwrap();
    let driver = folder.path().join("driver.c");
    fs::write(&driver, include_str!("driver.c")).unwrap();
    let emit = |source: &str, passes: &[&str], name: &str| {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(source).unwrap();
        for pass in passes {
            transforms::run(&mut ir, module, pass).unwrap();
        }
        (target.emit)(&mut ir, module, &folder.path().join(name))
    };
    let observers = emit(&batch::observers(), &[], "observers");

    let mut compared = 0;
    for number in 0..batches {
        let scripts = Vec::from_iter(scripts(seed << 32 | number, PROGRAMS_IN_BATCH, 400));
        let batch = Batch::new(&ctx, &scripts);
        let passes = pipeline(number, Choices(&scripts[PROGRAMS_IN_BATCH - 1]));
        let code = emit(&batch.source, &passes, "batch");
        let report = link_and_run(target, &[&driver, &observers, &code], folder.path());
        assert_eq!(report.lines().count(), batch.runs.len());
        for (run, line) in batch.runs.iter().zip(report.lines()) {
            assert!(
                outcome(line).is_some_and(|actual| interpreter::refines(&run.expected, &actual)),
                "@{} of\n{}\ngives {:?}, but compiled after {passes:?} it gives '{line}'",
                run.name,
                run.program,
                run.expected,
            );
        }
        compared += batch.runs.len() as u64;
    }
    assert!(compared > 50 * batches, "only {compared} runs gave results to compare");
}

/// No passes, or some before the lowering, or some before and some after it.
fn pipeline(number: u64, mut choices: Choices<'_>) -> Vec<&'static str> {
    // The driver calls functions that `symbol-privatize` would hide.
    let usable = Vec::from_iter(PASSES.iter().copied().filter(|pass| !pass.contains("privatize")));
    let mut some = || [(); 4].map(|()| choices.among(&usable).unwrap());
    match number % 3 {
        0 => Vec::new(),
        1 => some().into(),
        _ => [&some()[..2], &[transforms::LOWERING], &some(), &some()].concat(),
    }
}

fn link_and_run(target: &Target, files: &[&Path], folder: &Path) -> String {
    let (program, report) = (folder.join("program"), folder.join("report"));
    let mut link = Command::new(target.linker[0]);
    link.args(&target.linker[1..]).args(files).args(["-lm", "-o"]).arg(&program);
    for command in [&mut link, Command::new(&program).arg(&report)] {
        let output = command.output().unwrap();
        assert!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    fs::read_to_string(report).unwrap()
}

/// What a line of the driver's report stands for, unless the run crashed.
fn outcome(line: &str) -> Option<Outcome> {
    let scalar = |word: &str| match word.strip_prefix('f') {
        Some(bits) => Scalar::Float(f64::from_bits(bits.parse().unwrap())),
        None => Scalar::Int(word.parse().unwrap()),
    };
    let mut words = line.split(' ');
    match words.next_back()? {
        "returned" => Some(Ok(words.map(scalar).collect())),
        "aborted" => Some(Err(Stop::AssertionFailed)),
        _ => None,
    }
}

//! Compiles, links and runs programs.

use std::fs;
use std::process::Command;

use ixir::prelude::*;
use ixir::target::native::{self, OptLevel, Options, Target};

pub(crate) const LEVELS: [OptLevel; 2] = [OptLevel::None, OptLevel::Speed];

/// The object file for a valid program, or the error, with its position.
#[track_caller]
pub(crate) fn try_object(
    mlir: &str,
    target: &Target,
    options: Options<'_>,
) -> Result<Vec<u8>, String> {
    let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
    let module = ir.parse(mlir).unwrap_or_else(|error| panic!("{error}"));
    module.verify(&ir).unwrap_or_else(|error| panic!("{error}"));
    native::object(&mut ir, module, target, options).map_err(|error| error.to_string())
}

#[track_caller]
pub(crate) fn object(mlir: &str, target: &Target) -> Vec<u8> {
    try_object(mlir, target, Options::new()).unwrap_or_else(|error| panic!("{error}"))
}

/// The error for a valid program that cannot be compiled for this machine.
#[track_caller]
pub(crate) fn refusal(mlir: &str) -> String {
    let target = Target::host(OptLevel::None).unwrap();
    try_object(mlir, &target, Options::new()).map(drop).expect_err("the program is refused")
}

/// Links an object file with some C, which may be empty, and returns what the program prints.
#[track_caller]
pub(crate) fn link_and_run(object: &[u8], c: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ours.o"), object).unwrap();
    fs::write(folder.path().join("theirs.c"), c).unwrap();
    let arguments = ["-w", "theirs.c", "ours.o", "-lm", "-pthread", "-o", "program"];
    stdout_of(Command::new("cc").args(arguments).current_dir(&folder));
    stdout_of(&mut Command::new(folder.path().join("program")))
}

/// What a program prints, which must be the same at each level.
#[track_caller]
pub(crate) fn output(mlir: &str, c: &str) -> String {
    let [plain, optimised] =
        LEVELS.map(|level| link_and_run(&object(mlir, &Target::host(level).unwrap()), c));
    assert_eq!(plain, optimised, "the levels differ");
    plain
}

#[track_caller]
pub(crate) fn check(mlir: &str, c: &str, expected: &str) {
    assert_eq!(output(mlir, c), expected);
}

#[track_caller]
fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout
}

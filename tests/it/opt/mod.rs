//! The command line, through the real binary.

#[cfg(feature = "bytecode")]
mod bytecode;
mod dialects;
mod dumps;
#[cfg(feature = "llvm")]
mod emit;
mod flags;
mod input;
#[cfg(feature = "tablegen")]
mod load_dialect;
#[cfg(target_os = "linux")]
mod output;
mod parts;
mod pass_options;
mod passes;
mod printing;
mod reproducers;

use std::io::Write;
use std::process::{Command, Output, Stdio};

const OP: &str = "\"u.a\"() : () -> ()\n";
const PRINTED: &str = "module {\n  \"u.a\"() : () -> ()\n}\n\n";

/// The tool with these arguments, accepting unknown dialects.
fn opt(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ixir-opt"));
    command.arg("--allow-unregistered-dialect").args(arguments);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    // The tool is free to end without reading.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

#[track_caller]
fn check(command: &mut Command, input: impl AsRef<[u8]>, expected: &str) {
    let Output { status, stdout, stderr } = feed(command, input);
    assert_eq!((str::from_utf8(&stderr), status.code()), (Ok(""), Some(0)));
    assert_eq!(str::from_utf8(&stdout), Ok(expected));
}

/// Standard output and standard error of a run that succeeds.
#[track_caller]
fn outputs(command: &mut Command, input: &str) -> (String, String) {
    let Output { status, stdout, stderr } = feed(command, input);
    let stderr = String::from_utf8(stderr).unwrap();
    assert!(status.success(), "{stderr}");
    (String::from_utf8(stdout).unwrap(), stderr)
}

/// Like [`outputs`], for a run in which `mlir-opt` prints the same. That is checked if the variable
/// `IXIR_MLIR_OPT` names that program.
#[track_caller]
fn as_mlir(arguments: &[&str], input: &str) -> (String, String) {
    let ours = outputs(&mut opt(arguments), input);
    if let Some(program) = std::env::var_os("IXIR_MLIR_OPT") {
        let mut command = Command::new(program);
        command.args(["--allow-unregistered-dialect", "--mlir-disable-threading"]).args(arguments);
        assert_eq!(ours, outputs(command.stdout(Stdio::piped()).stderr(Stdio::piped()), input));
    }
    ours
}

/// A module that is large enough for threads, after the ops in `first`.
fn large_module(first: &str) -> String {
    let sums: String = (0..60).map(|at| format!("%s{at} = arith.addi %x, %x : i32\n")).collect();
    let function =
        |number| format!("func.func @f{number}(%x: i32) -> i32 {{ {sums} return %s59 : i32 }}\n");
    (0..200).map(function).fold(first.to_owned(), |text, function| text + &function)
}

/// Checks for exit status 1 and a report that has `expected` and no control characters. Returns
/// standard output.
#[track_caller]
fn check_fails(command: &mut Command, input: impl AsRef<[u8]>, expected: &str) -> String {
    let Output { status, stdout, stderr } = feed(command, input);
    let stderr = String::from_utf8(stderr).unwrap();
    assert!(stderr.contains(expected), "{stderr}");
    assert!(!stderr.contains(|c: char| c.is_control() && c != '\n'), "{stderr:?}");
    assert_eq!(status.code(), Some(1));
    String::from_utf8(stdout).unwrap()
}

#[test]
fn a_users_own_tool_knows_its_dialect() {
    let my_opt = || {
        let mut command = Command::new(env!("CARGO"));
        command.args(["run", "--quiet", "--example", "my-opt", "--"]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    };
    let program =
        |ty| format!("%a = unrealized_conversion_cast to {ty}\n%b = demo.add_sat %a, %a : {ty}");
    let printed = String::from_utf8(feed(&mut my_opt(), program("i8")).stdout).unwrap();
    assert!(printed.contains("\n  %1 = demo.add_sat %0, %0 : i8\n"), "{printed}");
    check_fails(&mut my_opt(), program("f32"), "<stdin>:2:6: error: 'demo.add_sat'");
    assert!(feed(my_opt().arg("-version"), "").stdout.starts_with(b"my-opt "));
}

#[test]
fn an_embedded_run_uses_only_the_streams_it_is_given() {
    let (input, mut out, mut errors) = (&b"module {}\n// -----\n?"[..], Vec::new(), Vec::new());
    let arguments = ["tool", "-split-input-file"];
    let status =
        ixir::opt::run(ixir::dialects::registry(), arguments, input, &mut out, &mut errors);
    assert_eq!(status, std::process::ExitCode::FAILURE);
    assert_eq!(out, b"module {\n}\n\n// -----\n");
    assert!(errors.starts_with(b"<stdin>:3:1: error: "), "{}", errors.escape_ascii());
}

//! The command line, through the real binary.

#[cfg(feature = "bytecode")]
mod bytecode;
mod dialects;
#[cfg(feature = "llvm")]
mod emit;
mod flags;
mod input;
#[cfg(target_os = "linux")]
mod output;
mod parts;
mod passes;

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

//! `--emit`.

use std::fs;

use super::{OP, PRINTED, check, check_fails, opt};

#[test]
fn the_form_is_one_of_those_listed() {
    check(&mut opt(&["--emit=mlir"]), OP, PRINTED);
    check_fails(&mut opt(&["--emit=other"]), OP, "mlir, bytecode, llvm");
}

#[test]
fn llvm_ir_is_written_after_the_passes() {
    let program = "func.func @f() -> i8 {
                     %0 = arith.constant 2 : i8
                     %1 = arith.addi %0, %0 : i8
                     return %1 : i8
                   }";
    let output = super::feed(&mut opt(&["--emit=llvm", "--canonicalize"]), program);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("define i8 @f() {\n0:\n  ret i8 4\n}\n"), "{text}");
}

#[test]
fn the_readmes_first_command_prints_what_it_shows() {
    let readme = include_str!("../../../README.md");
    let command = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- "));
    let arguments = Vec::from_iter(command.unwrap().split(' '));
    let shown = readme.split("```llvm\n").nth(1).unwrap().split("```").next().unwrap();
    let (text, _) = super::outputs(&mut opt(&arguments), "");
    assert!(text.contains(shown), "{text}");
}

#[test]
fn a_program_that_cannot_be_exported_writes_nothing() {
    let program = format!("llvm.func @f()\n{OP}");
    let message = "<stdin>:2:1: error: 'u.a' op cannot be exported";
    assert_eq!(check_fails(&mut opt(&["--emit=llvm"]), &program, message), "");

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "old").unwrap();
    check_fails(opt(&["--emit=llvm", "-o"]).arg(file.path()), &program, message);
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
}

#[test]
fn an_error_of_the_export_can_be_expected() {
    let program = format!("// expected-error @below {{{{cannot be exported}}}}\n{OP}");
    check(&mut opt(&["--emit=llvm", "--verify-diagnostics"]), program, "");
}

#[cfg(not(feature = "native"))]
#[test]
fn a_build_without_machine_code_says_how_to_get_it() {
    check_fails(&mut opt(&["--emit=object"]), OP, "--features native");
}

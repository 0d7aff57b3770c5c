//! How flags are spelled, and what the print flags do.

use std::fs;

use super::{OP, PRINTED, check, check_fails, feed, opt};

const GENERIC: &str = "\"builtin.module\"() ({\n  \"u.a\"() : () -> ()\n}) : () -> ()\n\n";

#[test]
fn a_flag_has_one_dash_or_two() {
    check(&mut opt(&["--mlir-print-op-generic"]), OP, GENERIC);
    check(&mut opt(&["-mlir-print-op-generic", "-", "--o", "-"]), OP, GENERIC);
}

#[test]
fn a_switch_takes_a_truth_value_and_the_last_one_counts() {
    for (value, expected) in
        [("false", PRINTED), ("0", PRINTED), ("FALSE", PRINTED), ("True", GENERIC), ("", GENERIC)]
    {
        let flag = format!("-mlir-print-op-generic={value}");
        check(&mut opt(&["-mlir-print-op-generic=1", &flag]), OP, expected);
    }
    check_fails(&mut opt(&["-mlir-print-op-generic=yes"]), OP, "use true or false");
}

#[test]
fn an_unknown_dialect_is_refused_with_the_name_of_the_flag() {
    check_fails(&mut opt(&["-allow-unregistered-dialect=0"]), OP, "--allow-unregistered-dialect");
}

#[test]
fn files_and_values_may_start_with_a_dash() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("-in.mlir"), OP).unwrap();
    fs::write(dir.path().join("-help"), OP).unwrap();
    check(opt(&["-in.mlir"]).current_dir(&dir), "", PRINTED);
    check(opt(&["--", "-help"]).current_dir(&dir), "", PRINTED);
    for (arguments, file) in [(&["-o", "-version"][..], "-version"), (&["-o=-x=y"], "-x=y")] {
        check(opt(arguments).current_dir(&dir), OP, "");
        assert_eq!(fs::read_to_string(dir.path().join(file)).unwrap(), PRINTED);
    }
}

#[test]
fn a_bad_command_line_has_exit_status_one() {
    check_fails(&mut opt(&["-split-input-fil"]), OP, "'--split-input-file'");
    check_fails(&mut opt(&["-oops"]), OP, "unexpected argument");
    check_fails(&mut opt(&["-o"]), OP, "a value is required");
    check_fails(&mut opt(&["a", "b\r\x1b[2J"]), OP, "unexpected argument");
}

#[test]
fn help_and_version_go_to_standard_output() {
    let version = concat!("ixir-opt ", env!("CARGO_PKG_VERSION"), "\n");
    check(&mut opt(&["-version"]), "", version);
    for flag in ["-h", "-help", "--help"] {
        let output = feed(&mut opt(&[flag]), "");
        assert!(output.status.success());
        assert!(String::from_utf8(output.stdout).unwrap().contains("--verify-diagnostics"));
    }
}

#[test]
fn each_print_flag_has_its_effect() {
    check(
        &mut opt(&["-mlir-print-debuginfo"]),
        OP,
        "module {\n  \"u.a\"() : () -> () loc(#loc1)\n} loc(#loc)\n\
         #loc = loc(\"<stdin>\":0:0)\n#loc1 = loc(\"<stdin>\":1:1)\n\n",
    );
    check(&mut opt(&["-mlir-print-local-scope"]), OP, "module {\n  \"u.a\"() : () -> ()\n}\n");
    check(
        &mut opt(&["-mlir-print-value-users"]),
        "%a = \"u.a\"() : () -> i1",
        "module {\n  %0 = \"u.a\"() : () -> i1 // unused\n}\n\n",
    );
}

//! Bytecode as the input and the output.

use std::fs;

use super::{OP, PRINTED, check, check_fails, feed, opt};

fn bytecode(text: &str) -> Vec<u8> {
    let file = feed(&mut opt(&["--emit-bytecode"]), text).stdout;
    assert!(file.starts_with(b"ML\xEFR\x0d"));
    file
}

#[test]
fn it_is_recognised_in_a_stream_and_in_a_file_of_any_name() {
    check(&mut opt(&[]), bytecode(OP), PRINTED);
    let file = tempfile::NamedTempFile::new().unwrap();
    check(opt(&["--emit=bytecode", "--emit-bytecode-version=6", "-o"]).arg(file.path()), OP, "");
    assert_eq!(fs::read(&file).unwrap(), bytecode(OP));
    check(opt(&[]).arg(file.path()), "", PRINTED);
}

#[test]
fn its_strings_are_neither_markers_nor_expectations_nor_source_lines() {
    let op = "\"u.a\"() {a = \"// ----- expected-error {{x}}\"} : () -> ()";
    let printed = format!("module {{\n  {op}\n}}\n\n");
    check(&mut opt(&["--split-input-file", "--verify-diagnostics"]), bytecode(op), &printed);

    // The op's location names the stream that the bytecode comes from too.
    let errors = feed(&mut opt(&["--emit=llvm"]), bytecode(op)).stderr;
    assert!(!String::from_utf8_lossy(&errors).contains("ixir 0"));
}

#[test]
fn a_damaged_file_is_an_error_with_the_offset() {
    let expected = "<stdin>:0:0: error: cannot read the bytecode at byte ";
    assert_eq!(check_fails(&mut opt(&[]), &bytecode(OP)[..40], expected), "");
}

#[test]
fn flags_that_contradict_it_are_refused() {
    for (flags, expected) in [
        (["--emit-bytecode", "--emit=object"], "different forms"),
        (["--emit-bytecode", "--split-input-file"], "only one part"),
        (["--emit-bytecode", "--emit-bytecode-version=5"], "possible values: 6"),
        (["--emit=mlir", "--emit-bytecode-version=6"], "needs --emit-bytecode"),
    ] {
        check_fails(&mut opt(&flags), OP, expected);
    }
    let flags = ["--emit-bytecode", "--split-input-file", "--verify-diagnostics"];
    assert_eq!(check_fails(&mut opt(&flags), format!("{OP}\n// -----\n{OP}"), "only one part"), "");
}

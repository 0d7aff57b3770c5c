//! `--split-input-file` and `--verify-diagnostics`.

use super::{OP, PRINTED, check, check_fails, opt};

const BAD: &str = "\"u.a\"(%x) : (i1) -> ()";

#[test]
fn parts_are_printed_with_a_marker_between_them() {
    let expected = format!("{PRINTED}// -----\n{PRINTED}");
    check(&mut opt(&["-split-input-file"]), format!("{OP}// -----\r\n{OP}// -----"), &expected);
    check(&mut opt(&["-split-input-file=@@"]), format!("{OP}@@{OP}"), &expected);
    check(
        &mut opt(&["-split-input-file", "-output-split-marker", "-"]),
        format!("{OP}// -----// IR dump\n{OP}"),
        &format!("{PRINTED}-\n{PRINTED}"),
    );
}

#[test]
fn an_error_has_its_line_in_the_whole_file_and_spares_the_other_parts() {
    let input = format!("{OP}// -----\n{BAD}\n// -----\n{OP}");
    let stdout = check_fails(&mut opt(&["-split-input-file"]), input, "<stdin>:3:7: error: ");
    assert_eq!(stdout, format!("{PRINTED}// -----\n// -----\n{PRINTED}"));
}

#[test]
fn the_module_around_a_part_is_placed_after_the_marker() {
    check(
        &mut opt(&["-split-input-file", "-mlir-print-debuginfo", "-mlir-print-local-scope"]),
        "\n  // -----\n",
        "module {\n} loc(\"<stdin>\":0:0)\n// -----\nmodule {\n} loc(\"<stdin>\":2:11)\n",
    );
}

#[test]
fn parts_share_no_names() {
    let input = "!t = i1\n// -----\n\"u.a\"() : () -> !t";
    check_fails(&mut opt(&["-split-input-file"]), input, "<stdin>:3:");
}

#[test]
fn an_expected_error_is_a_success() {
    check(
        &mut opt(&["-split-input-file", "-verify-diagnostics"]),
        format!("{OP}// -----\n// expected-error @below {{{{%x}}}}\n{BAD}"),
        &format!("{PRINTED}// -----\n"),
    );
}

#[test]
fn an_unexpected_error_fails_unless_only_the_expected_are_checked() {
    check_fails(&mut opt(&["-verify-diagnostics"]), BAD, "<stdin>:1:7: error: unexpected error");
    check(&mut opt(&["-verify-diagnostics=only-expected"]), BAD, "");
}

#[test]
fn an_error_that_never_comes_fails_and_the_module_is_printed() {
    for flag in ["-verify-diagnostics", "-verify-diagnostics=only-expected"] {
        let input = format!("{OP}// expected-error @above {{{{wrong}}}}");
        assert_eq!(check_fails(&mut opt(&[flag]), input, "never came"), PRINTED);
    }
}

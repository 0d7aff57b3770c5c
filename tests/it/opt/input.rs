//! Files as people have them, and errors in them.

use std::fs;

use super::{OP, PRINTED, check, check_fails, feed, opt};

const CLEAN: &str = "// Grüße\n\"u.a\"() {\n  s = \"é😀\", t = #u.t<1,\n2>} : () -> ()\n";

#[test]
fn line_ends_and_encodings_do_not_change_the_program() {
    let expected = String::from_utf8(feed(&mut opt(&[]), CLEAN).stdout).unwrap();
    assert!(expected.contains(r#"s = "\C3\A9\F0\9F\98\80""#), "{expected}");
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    for variant in [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace(' ', "\t").into_bytes(),
        CLEAN.trim_end().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
    ] {
        check(&mut opt(&[]), variant, &expected);
    }
}

#[test]
fn a_large_file_is_read_whole_in_each_encoding() {
    let expected = String::from_utf8(feed(&mut opt(&[]), CLEAN).stdout).unwrap();
    let text = format!("\u{feff}// {}\n{CLEAN}", "-".repeat(3 << 20));
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        fs::write(&file, bytes).unwrap();
        check(opt(&[]).arg(file.path()), "", &expected);
    }
}

#[test]
fn an_error_after_parsing_quotes_its_line_of_a_large_file() {
    let line = "func.func @f() -> i32 { return }";
    let text = format!("\u{feff}// {}\n{line}\n", "-".repeat(3 << 20));
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        fs::write(&file, bytes).unwrap();
        let errors = String::from_utf8(feed(opt(&[]).arg(file.path()), "").stderr).unwrap();
        assert!(errors.contains(":2:25: error:") && errors.contains(line), "{errors}");
    }
}

#[test]
fn malformed_utf16_is_an_error_at_its_place() {
    let units = |text: &str| Vec::from_iter(text.encode_utf16());
    let start = units("\u{feff}module {}\n// é");
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode =
            |end: &[u16]| Vec::from_iter(start.iter().chain(end).copied().flat_map(to_bytes));
        let cut = [encode(&[]), vec![b'a']].concat();
        for text in [encode(&[0xD800, 0x61]), encode(&[0xDC00, 0x61]), encode(&[0xD800]), cut] {
            assert_eq!(
                check_fails(&mut opt(&[]), text, "<stdin>:2:6: error: malformed UTF-16"),
                ""
            );
        }
    }
}

#[test]
fn bytes_that_are_not_utf8_survive() {
    for mark in ["", "\u{feff}"] {
        let text = b"\"u.a\"() {s = \"\xE9\", t = #u.t<\"\xFF\">} : () -> () // \xFE";
        let output = feed(&mut opt(&[]), [mark.as_bytes(), text].concat());
        let expected =
            b"module {\n  \"u.a\"() {s = \"\\E9\", t = #u.t<\"\xFF\">} : () -> ()\n}\n\n";
        assert_eq!(output.stdout, expected);
    }
}

#[test]
fn an_empty_file_is_an_empty_module() {
    check(&mut opt(&[]), "", "module {\n}\n\n");
    check(&mut opt(&["-split-input-file"]), "", "");
}

#[test]
fn a_path_need_not_be_ascii() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("größe 1.mlir"), OP).unwrap();
    check(opt(&["größe 1.mlir"]).current_dir(&dir), "", PRINTED);
    fs::write(dir.path().join("größe 1.mlir"), "?").unwrap();
    check_fails(opt(&["größe 1.mlir"]).current_dir(&dir), "", "größe 1.mlir:1:1: error: ");
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let excerpt = "\n\"u.a\"(%x) : (i1) -> ()\n      ^\n";
    let stdout = check_fails(&mut opt(&[]), "\u{feff}\"u.a\"(%x) : (i1) -> ()\r\n", excerpt);
    assert_eq!(stdout, "");
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    check_fails(&mut opt(&["missing.mlir"]), "", "error: cannot read 'missing.mlir': ");
    check_fails(&mut opt(&["."]), "", "error: cannot read '.': ");
    check_fails(&mut opt(&[]), b"ML\xEFR\x0dMLIR22\0", "bytecode");
    check_fails(&mut opt(&[]), "%0 = tensor.empty() : tensor<f32>", "--mlir-print-op-generic");
}

#[test]
fn control_characters_in_errors_are_escaped() {
    check_fails(&mut opt(&[]), "? \x1b[2J\x07", r"\u{1b}[2J");
    check_fails(&mut opt(&["\x1b[2J"]), "", r"'\u{1b}[2J'");
    check_fails(&mut opt(&["-o", "missing/\x1b[2J"]), OP, r"'missing/\u{1b}[2J'");
}

#[test]
fn a_large_file_is_read_in_order_on_any_threads() {
    let numbers: String = (0..700_000).map(|number| format!("{number} ")).collect();
    let text = format!("module attributes {{u.a = \"{numbers}\"}} {{\n}}\n\n");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &text).unwrap();
    for count in ["1", "3"] {
        check(opt(&[]).arg(file.path()).env("RAYON_NUM_THREADS", count), "", &text);
    }
}

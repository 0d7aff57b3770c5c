//! Inputs on which users have seen other engines fail.

use ixir::context::Attribute;
use ixir::text::PrintOptions;

use super::{find, new_ir, parse, reprint, try_parse};

fn report(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    std::fs::read_to_string(format!("{root}/tests/reports/{name}.mlir")).unwrap()
}

/// Checks that the report prints with each of these parts, and that the text prints as itself.
#[track_caller]
fn check_prints(name: &str, parts: &[&str]) {
    let text = reprint(&report(name), PrintOptions::new());
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    assert_eq!(reprint(&text, PrintOptions::new()), text);
}

/// Checks an attribute of the report's op, as it is read and after it was printed.
#[track_caller]
fn check_attribute(name: &str, key: &str, expected: &str) {
    for text in [report(name), reprint(&report(name), PrintOptions::new())] {
        let (ir, module) = parse(&text);
        let expected = Attribute::parse(&ir, expected).unwrap();
        assert_eq!(find(&ir, module, "u.keep").attribute(&ir, key), Some(expected), "{text}");
    }
}

#[track_caller]
fn check_refused(name: &str, line: u32) {
    let mut ir = new_ir();
    let error = try_parse(&mut ir, report(name)).and_then(|module| module.verify(&ir)).unwrap_err();
    assert!(error.to_string().starts_with(&format!("a:{line}:")), "{error}");
}

#[test]
fn a_wide_float_is_rounded_once_into_its_own_type() {
    check_prints("wide-float", &["big = 2.500000e+400 : f128"]);
    check_attribute("wide-float", "fine", "0x3FFD999999999999999A : f80");
}

#[test]
fn the_bits_of_floats_survive_printing() {
    check_attribute("wide-float-reprint", "x", "0x3FFD999999999999999A : f80");
    check_prints(
        "float-bits-in-array",
        &[
            "[0xFFF0000000000000 : f64, 0x7FF80000000000AB : f64, 1.500000e+00, 0x7C00 : f16, 3.000000e+00 : f32]",
        ],
    );
}

#[test]
fn complex_booleans_keep_every_bit() {
    check_prints("dense-complex-bool", &["dense<[(false,true), (true,true), (true,false)]>"]);
}

#[test]
fn integers_wrap_within_their_width_and_no_further() {
    check_attribute("int-wraps", "a", "-25536 : i16");
    check_prints("int-wraps", &["b = -25536 : i16, c = 36893488147419103233 : i80"]);
    check_refused("int-too-big", 2);
}

#[test]
fn unknown_bodies_keep_their_text_and_references() {
    check_prints(
        "alias-inside-opaque",
        &["!word = i24\n", "#width = 24 : i32\n", "#u.cfg<#width>", "!u.box<!word>"],
    );
    check_prints("distinct-inside-opaque", &["a = #u.box<distinct[0]<>>, b = distinct[1]<>"]);
    check_prints("memref-opaque-space", &["memref<8xi16, #u.bank<2>>"]);
    check_prints(
        "opaque-bodies",
        &[
            r#"<{lanes = 4 : i8}> {bare = #u.flag, typed = #u.lit<7> : i16} : () -> !u.path<usr//lib, (i8) -> i8, "a>b">"#,
        ],
    );
}

#[test]
fn dominance_is_demanded_only_of_reachable_blocks() {
    check_refused("use-not-dominated", 8);
    check_prints("self-use-unreachable", &["%0 = arith.muli %0, %arg0 : i16"]);
}

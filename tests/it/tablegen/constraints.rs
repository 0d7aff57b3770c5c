//! The constraints of loaded ops on types and attributes.

use super::data::DATA;
use super::{ir_with, read};

/// Checks which types the op `name` may give.
#[track_caller]
fn check_types(name: &str, accepted: &[&str], refused: &[&str]) {
    check(|ty| format!(r#""net.{name}"() : () -> {ty}"#), accepted, refused);
}

/// Checks which attributes the op `name` may hold.
#[track_caller]
fn check_attributes(name: &str, accepted: &[&str], refused: &[&str]) {
    check(|value| format!(r#""net.{name}"() <{{value = {value}}}> : () -> ()"#), accepted, refused);
}

#[track_caller]
fn check(op: impl Fn(&str) -> String, accepted: &[&str], refused: &[&str]) {
    let ir = &mut ir_with(DATA);
    for text in accepted {
        read(ir, &op(text)).expect(text);
    }
    for text in refused {
        let error = read(ir, &op(text)).expect_err(text);
        assert!(error.message().contains("needs"), "{}", error.message());
    }
}

#[test]
fn shapes_and_element_types_are_checked() {
    check_types(
        "ranked",
        &["tensor<?xi8>", "tensor<1x2xbf16>"],
        &["tensor<i8>", "tensor<*xi8>", "tensor<2xui8>", "vector<2xi8>"],
    );
    check_types("static", &["memref<2xf8E5M2>"], &["memref<?xf32>", "memref<2xi32>"]);
    check_types("scalable", &["vector<2x[2]xi1>"], &["vector<4xi1>", "vector<[2]xi1>", "i1"]);
    check_types("like", &["i7", "vector<2xindex>", "tensor<*xi1>"], &["si8", "memref<2xi8>"]);
    check_types("complex", &["complex<f32>"], &["complex<f64>", "f32"]);
}

#[test]
fn attributes_are_checked() {
    check_attributes("bounded", &["-1 : i32", "4 : i32"], &["-2 : i32", "5 : i32", "1", "unit"]);
    check_attributes("power", &["1", "64"], &["0", "6", "-9223372036854775808"]);
    check_attributes("listed", &["1", "3"], &["2"]);
    check_attributes("edges", &["[]", "[0 : i32, 2 : i32]"], &["[3 : i32]", "[0]", "0 : i32"]);
    check_attributes("masks", &["[0 : i32, 0x80000003 : i32]"], &["[4 : i32]"]);
    check_attributes(
        "sorted",
        &["array<i32>", "array<i32: 0, 0, 2>"],
        &["array<i32: 2, 1>", "array<i32: -1>", "array<i64: 1>"],
    );
    check_attributes(
        "pair",
        &["dense<1> : tensor<2xi32>"],
        &["dense<1> : tensor<3xi32>", "dense<1> : tensor<2xi8>"],
    );
    check_attributes("memref", &["memref<f32>"], &["f32", "1"]);
}

#[test]
fn a_value_that_stays_unknown_meets_a_constraint_that_names_it() {
    check_types("cell_or_wire", &["!net.cell<2x2>", "!net.wire<1>"], &["!net.clock", "i1"]);
    check_attributes("route", &["#net.route<a>", "#net<route a>"], &["#net<level low>", "1"]);
}

#[test]
fn what_cannot_be_evaluated_refuses_nothing() {
    check_types("and_unknown", &["index"], &["i1"]);
    check_types("or_unknown", &["index", "i1"], &[]);
    check_types("not_unknown", &["index"], &[]);
    // A dialect's type may implement the interface of floats.
    check_types("static", &["memref<2x!net.clock>"], &[]);
}

#[test]
fn cpp_of_any_depth_is_survived() {
    let code = "isWired(*$_self.getImpl(), ')') ? a : b";
    assert!(DATA.contains(code));
    for piece in ["(", "!", "{", "f(", "a.f().", "1 < 2 > ", "a[", "[](T t) { return ", "/*", "é"]
    {
        let ir = &mut ir_with(&DATA.replace(code, &piece.repeat(3000)));
        read(ir, r#""net.not_unknown"() : () -> index"#).expect(piece);
    }
}

//! The types that follow from an op's traits.

use super::{OPS, check_prints_as_written, check_refused, function, ir_with, read};

/// The types of the results of `op`, whose operand `%x` has the type `input`.
#[track_caller]
fn results(op: &str, input: &str) -> String {
    let ir = &mut ir_with(OPS);
    let text = function(&format!("%x: {input}"), &format!("{op} : {input}"));
    let op = read(ir, &text).unwrap().walk(ir).next().unwrap();
    Vec::from_iter(op.result_types(ir).map(|ty| ty.display(ir).to_string())).join(", ")
}

#[test]
fn a_transformer_gives_the_type_that_a_format_leaves_out() {
    assert_eq!(results("t.element %x", "memref<?xf16>"), "f16");
    assert_eq!(results("t.mask %x", "vector<2x[4]xf32>"), "vector<2x[4]xi1>");
    assert_eq!(results("t.row %x", "vector<2x[4]xf32>"), "vector<[4]xf32>");
    assert_eq!(results("t.box %x", "i8"), "!t.box<!t.box<i8>>");
    assert_eq!(results("t.unbox %x", "!t.box<index>"), "index");
    assert_eq!(results("t.triple %x", "vector<2x4xi8>"), "vector<[6]xf16>");
    assert_eq!(results("t.triple %x", "vector<i8>"), "vector<i8>");
    assert_eq!(results("t.apply %x()", "() -> (i1, f64)"), "i1, f64");
}

#[test]
fn a_transformer_that_would_fail_in_cpp_gives_an_error() {
    for (op, input) in [("element", "i32"), ("row", "vector<f32>"), ("unbox", "i32")] {
        let text = function(&format!("%x: {input}"), &format!("t.{op} %x : {input}"));
        assert!(ir_with(OPS).parse(&text).is_err(), "{text}");
    }
    let huge = "vector<4611686018427387904xi8>";
    let text = function(&format!("%x: {huge}"), &format!("t.triple %x : {huge}"));
    assert!(ir_with(OPS).parse(&text).is_err());
    assert!(ir_with(OPS).parse("t.pack : tensor<1000000000000xi8>").is_err());
}

#[test]
fn the_verifier_checks_the_rules() {
    let input = "%arg0: tensor<2xf32>";
    let element = r#"%0 = "t.element"(%arg0) : (tensor<2xf32>) -> i8"#;
    check_refused(input, element, "needs 'result' to be 'f32'");
    let resize = |result| format!(r#"%0 = "t.resize"(%arg0) : (tensor<2xf32>) -> {result}"#);
    check_prints_as_written(input, &resize("tensor<9xf32>"));
    check_refused(input, &resize("tensor<2xi8>"), "to have one element type");
    check_refused(input, &resize("tensor<2x1xf32>"), "to have one rank");
}

#[test]
fn variadic_groups_match_member_by_member() {
    let values = "%arg0: i32, %arg1: f32";
    check_prints_as_written(values, "%0:2 = t.pass %arg0, %arg1 : i32, f32");
    let swapped = r#"%0:2 = "t.pass"(%arg0, %arg1) : (i32, f32) -> (f32, i32)"#;
    check_refused(values, swapped, "'t.pass' op needs");
    check_prints_as_written(values, "%0 = t.pack %arg0, %arg0 : vector<2xi32>");
    check_refused(values, r#"%0 = "t.pack"(%arg0) : (i32) -> vector<2xi32>"#, "'elements'");
}

#[test]
fn a_rule_that_needs_cpp_is_not_checked_and_infers_nothing() {
    for op in ["secret", "loose"] {
        check_prints_as_written("%arg0: i32", &format!(r#"%0 = "t.{op}"(%arg0) : (i32) -> f32"#));
    }
    check_refused(
        "%arg0: i32",
        "%0 = t.secret %arg0 : i32",
        "the type of '$result' cannot be inferred",
    );
    let element = r#"%0 = "t.element"(%arg0) : (!t.box<i8>) -> f32"#;
    check_prints_as_written("%arg0: !t.box<i8>", element);
}

#[test]
fn a_cast_that_may_fail_and_a_getter_in_cpp_infer_nothing() {
    check_refused("%x: i32", "%0 = t.if_vector %x : i32", "to take the type of 'result' from");
    check_prints_as_written("%arg0: i32", r#"%0 = "t.if_vector"(%arg0) : (i32) -> i32"#);
    check_refused("%x: !t.bag<i8>", "%0 = t.unbag %x : !t.bag<i8>", "cannot be inferred");
}

#[test]
fn a_class_of_the_dialects_own_is_not_taken_for_the_builtin_one_of_that_name() {
    let ir = &mut ir_with(OPS);
    let op = read(ir, "%0 = t.builtin_index").unwrap();
    assert!(op.result(ir, 0).ty(ir).is_index(ir));
    check_refused("", "%0 = t.either_index", "cannot be inferred");
}

#[test]
fn a_helper_function_is_known_only_in_the_namespaces_of_mlir() {
    assert_eq!(results("%0 = t.math_flags %x", "vector<2xf32>"), "vector<2xi1>");
    check_refused("%x: i32", "%0 = t.own_flags %x : i32", "cannot be inferred");
    check_prints_as_written("%arg0: i32", r#"%0 = "t.own_flags"(%arg0) : (i32) -> i8"#);
}

#[test]
fn a_buildable_type_does_not_stand_in_for_inference_in_cpp() {
    check_refused("", "%0:2 = t.inferred_any", "cannot be inferred");
    check_prints_as_written("", r#"%0:2 = "t.inferred_any"() : () -> (index, i1)"#);
    // C++ has no choice for the first op, and is not asked for the second.
    check_prints_as_written("", "%0:2 = t.inferred_i32\n%1:2 = t.inferred_unused i1");
}

//! The shapes, regions and traits of loaded ops.

use ixir::context::OpName;
use ixir::definition::Trait;
use ixir::prelude::*;

use super::{OPS, check_prints_as_written, check_refused, function, ir_with, read, registry_with};

const VALUES: &str = "%arg0: i32, %arg1: i1, %arg2: f32";

#[test]
fn segments_and_defaults_are_filled_in() {
    let body = "t.segments[%arg0, %arg0] if %arg1";
    check_prints_as_written(VALUES, body);
    let ir = &mut ir_with(OPS);
    let op = read(ir, &function(VALUES, body)).unwrap().walk(ir).next().unwrap();
    let properties = op.properties(ir).unwrap().display(ir).to_string();
    assert_eq!(properties, "{n = 3 : i64, operandSegmentSizes = array<i32: 2, 1>}");
}

#[test]
fn a_default_that_wraps_around_in_cpp_is_left_to_mlir() {
    let ir = &mut ir_with(OPS);
    let op = read(ir, r#""t.negated"() : () -> ()"#).unwrap();
    assert_eq!(op.properties(ir).unwrap().display(ir).to_string(), "{a = -1 : i64}");
}

#[test]
fn variadic_groups_of_one_size_need_no_segments() {
    check_prints_as_written(VALUES, "t.zip[%arg0, %arg0] %arg1[%arg2, %arg2]");
    read(&mut ir_with(OPS), &function(VALUES, r#""t.zip"(%arg1) : (i1) -> ()"#)).unwrap();
    let uneven = r#""t.zip"(%arg0, %arg1) : (i32, i1) -> ()"#;
    check_refused(VALUES, uneven, "cannot divide 1 operand evenly among its 2 groups");
}

#[test]
fn an_unnamed_operand_is_known_by_its_number() {
    check_prints_as_written(VALUES, r#"%0 = "t.unnamed"(%arg0, %arg2) : (i32, f32) -> i1"#);
    let swapped = r#"%0 = "t.unnamed"(%arg0, %arg0) : (i32, i32) -> i1"#;
    check_refused(VALUES, swapped, "needs 'operand #1' to be");
}

#[test]
fn successors_have_their_arity() {
    let body = "t.jump ^bb1[^bb1, ^bb1]\n^bb1:";
    let ir = &mut ir_with(OPS);
    let jump = read(ir, &function("", body)).unwrap().walk(ir).next().unwrap();
    assert_eq!(jump.num_successors(ir), 3);
    check_refused("", "\"t.jump\"() : () -> ()\n^bb1:", "needs at least 1 successor");
}

#[test]
fn an_op_with_a_parser_in_cpp_has_only_the_generic_form() {
    check_prints_as_written("", r#"%0 = "t.by_hand"() : () -> i32"#);
    check_refused("", "%0 = t.by_hand", "its parser is written in C++");
}

#[test]
fn an_op_that_no_description_fits_is_kept_as_unknown() {
    assert!(OpName::registered(&ir_with(OPS), "t.two_lists").is_none());
    check_prints_as_written("", "\"t.two_lists\"() ({\n}) : () -> ()");
}

#[test]
fn an_op_that_the_file_lacks_is_kept_as_unknown() {
    check_prints_as_written("", r#""t.elsewhere"() <{n = 1 : i8}> : () -> ()"#);
    check_refused("", "t.elsewhere", "'t.elsewhere' is not among the registered ops");
}

#[test]
fn a_dialect_without_properties_keeps_its_attributes_where_they_are() {
    let attributes = "{operandSegmentSizes = array<i32: 1, 0>, tag = 1 : i32}";
    check_prints_as_written(VALUES, &format!(r#""old.tag"(%arg0) {attributes} : (i32) -> ()"#));
    check_refused(VALUES, "old.tag 1(%arg0)()", "does not use properties");
}

#[test]
fn the_terminator_and_the_prefix_are_left_out_where_the_definition_says() {
    check_prints_as_written(VALUES, "t.scope {\n  %0 = pure %arg0\n}");
    check_prints_as_written(VALUES, "%0 = t.scope {\n  end %arg0\n} : i32");
    check_refused(VALUES, "t.sealed {\n  end\n}", "there is no op 'end' here");
    check_refused("", "t.foreign_end {\n}", "its implicit terminator is in C++ or another file");
}

#[test]
fn parents_isolation_and_the_number_of_blocks_are_checked() {
    check_prints_as_written(VALUES, "t.sealed {\n  %0 = t.constant 1 : i32\n  t.end %0\n}");
    check_refused("", "t.ordered {\n  t.end\n}", "must be directly inside 't.scope' or 't.sealed'");
    check_refused(VALUES, "t.sealed {\n  t.end %arg0\n}", "isolated");
    check_refused("", r#""t.sized"() ({}) : () -> ()"#, "needs 1 block in 'body', but has 0");
}

#[test]
fn a_region_whose_kind_is_in_cpp_may_be_either() {
    let holding = |name, ops| function("", &format!("t.{name} {{ {ops} }}"));
    let is_valid = |name, ops| read(&mut ir_with(OPS), &holding(name, ops)).is_ok();
    let (cycle, blocks) = ("%a = t.pure %b  %b = t.pure %a", "cf.br ^b\n^b: cf.br ^b");
    let names = ["graph", "any_kind", "ordered"];
    assert_eq!(names.map(|name| is_valid(name, cycle)), [true, true, false]);
    assert_eq!(names.map(|name| is_valid(name, blocks)), [false, true, true]);
    let ctx = &ir_with(OPS);
    assert!(!OpName::new(ctx, "t.any_kind").allows_several_blocks(ctx));
}

#[test]
fn a_trait_of_the_dialects_own_is_not_taken_for_mlirs_of_that_name() {
    let ctx = &ir_with(OPS);
    let traits = OpName::new(ctx, "t.lookalike").traits(ctx);
    assert!(!traits.contains(Trait::Terminator) && !traits.contains(Trait::RecursiveEffects));
}

#[test]
fn a_check_that_needs_an_interface_accepts_what_is_loaded() {
    let writer = "scf.forall (%i) in (2) { scf.forall.in_parallel { t.segments[] } }";
    let mapped = "scf.forall (%i) in (2) { } {mapping = [#t.lane]}";
    for body in [writer, mapped, "%0 = ub.poison <#t.lane> : i32"] {
        read(&mut ir_with(OPS), &function("", body)).unwrap();
    }
}

#[test]
fn a_constraint_that_has_passed_in_one_context_says_nothing_about_another() {
    let registry = registry_with(OPS);
    let is_valid = |ty: &str| {
        let text = function("", &format!(r#""t.wrap"() : () -> {ty}"#));
        read(&mut Ir::new(&Context::new(registry.clone())), &text).is_ok()
    };
    assert_eq!(["tuple<>", "complex<f32>", "tuple<>"].map(is_valid), [true, false, true]);
}

#[test]
fn only_operands_of_one_kind_commute() {
    let ctx = &ir_with(OPS);
    let commutes = |name| OpName::new(ctx, name).traits(ctx).contains(Trait::Commutative);
    assert!(commutes("t.sum") && !commutes("t.shifted_sum"));
}

#[test]
fn an_op_stays_generic_if_its_format_would_need_a_default_from_cpp() {
    check_prints_as_written("", "t.cpp_defaults 1\nt.cpp_defaults 1 and 2");
    check_prints_as_written("", r#""t.cpp_defaults"() <{b = 2 : i64}> : () -> ()"#);
    check_prints_as_written("", r#""t.cpp_flag"() <{flag = false}> : () -> ()"#);
}

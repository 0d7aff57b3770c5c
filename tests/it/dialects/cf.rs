//! The cf dialect.

use ixir::context::{Identifier, Int, Type};
use ixir::definition::AnyBranch;
use ixir::dialects::cf::{Assert, Br, Case, CondBr, Switch};
use ixir::dialects::func::Func;
use ixir::ir::{BlockPoint, Build, Builder, InsertPoint, Ir};

use super::check::{check_built, check_forms, check_op, in_function, rules};
use crate::program::{core, parse};

/// `^bb1` takes an `i32`, and `^bb2` nothing.
fn with_targets(branch: &str) -> String {
    in_function(&format!("{branch}\n^bb1(%x: i32):\nreturn\n^bb2:"))
}

#[track_caller]
fn check(custom: &str, generic: &str) {
    check_forms(&with_targets(custom), custom, generic);
}

fn generic_switch(properties: &str) -> String {
    with_targets(&format!(
        r#""cf.switch"(%i)[^bb2, ^bb2] <{{{properties}, operandSegmentSizes = array<i32: 1, 0, 0>}}> : (i32) -> ()"#
    ))
}

#[test]
fn branches_round_trip() {
    check("cf.br ^bb1(%i : i32) {a.b}", r#""cf.br"(%)[^bb1] {a.b} : (i32) -> ()"#);
    check(
        "cf.cond_br %b weights([3, 0]), ^bb2, ^bb1(%i : i32)",
        "[^bb2, ^bb1] <{branch_weights = array<i32: 3, 0>, operandSegmentSizes = array<i32: 1, 0, 1>}>",
    );
    check_op(r#"cf.assert %b, "oh\0A" {a.b}"#, r#""cf.assert"(%) <{msg = "oh\0A"}> {a.b}"#);
}

#[test]
fn switches_round_trip() {
    check(
        "cf.switch %i : i32, [ default: ^bb2] {a.b}",
        "<{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> {a.b}",
    );
    check(
        "cf.switch %i : i32, [ default: ^bb1(%i : i32), 5: ^bb2, 4294967295: ^bb1(%i : i32) ]",
        "<{case_operand_segments = array<i32: 0, 1>, case_values = dense<[5, -1]> : vector<2xi32>, \
         operandSegmentSizes = array<i32: 1, 1, 1>}>",
    );
}

#[test]
fn a_wide_case_value_keeps_all_its_bits() {
    let source = "func.func @f(%x: i72) { cf.switch %x : i72, [default: ^a, -1: ^a] ^a: return }";
    check_forms(source, "-1: ^bb1", "dense<-1> : vector<1xi72>");
}

#[test]
fn a_case_is_printed_as_an_i64_or_in_generic_form() {
    for (ty, case, custom, value) in [
        ("i64", "-7", " -7: ^bb1", "-7"),
        ("i64", "18446744073709551609", " -7: ^bb1", "-7"),
        ("i64", "9223372036854775808", "-9223372036854775808: ^bb1", "-9223372036854775808"),
        ("i63", "-1", " 9223372036854775807: ^bb1", "-1"),
        ("ui64", "-2", "-2: ^bb1", "18446744073709551614"),
        ("i72", "4722366482869645213695", "-1: ^bb1", "-1"),
        ("i72", "9223372036854775808", "\"cf.switch\"", "9223372036854775808"),
    ] {
        let source = format!(
            "func.func @f(%x: {ty}) {{ cf.switch %x : {ty}, [default: ^a, {case}: ^a] ^a: return }}"
        );
        check_forms(&source, custom, &format!("dense<{value}> : vector<1x{ty}>"));
    }
}

#[test]
fn a_result_number_for_the_default_needs_generic_form() {
    let check = |edges: &str, custom: &str| {
        let body = format!(
            "%r:2 = builtin.unrealized_conversion_cast to i32, i32
             %low, %high = arith.mului_extended %i, %i : i32
             cf.switch %i : i32, [{edges}]"
        );
        check_forms(&with_targets(&body), custom, "\"cf.switch\"");
    };
    check("default: ^bb1(%r#1 : i32)", "\"cf.switch\"");
    check("default: ^bb1(%high : i32), 0: ^bb1(%r#1 : i32)", "cf.switch % : i32");
}

#[test]
fn a_switch_shrinks_both_lists_of_segments() {
    let source =
        "cf.switch %i : i32, [default: ^bb1(%i : i32), 0: ^bb1(%i : i32), 1: ^bb1(%i : i32)]";
    let (ir, module) = parse(&core(), &with_targets(source));
    let ir = &ir;
    let branch = module.walk(ir).find_map(|op| op.cast::<AnyBranch>(ir)).unwrap();
    assert_eq!(*branch.successor_operands(ir), [1..2, 2..3, 3..4]);
    assert_eq!(
        branch.properties_without(ir, &[1, 3]).unwrap().display(ir).to_string(),
        "{case_operand_segments = array<i32: 1, 0>, case_values = dense<[0, 1]> : vector<2xi32>, \
         operandSegmentSizes = array<i32: 1, 0, 1>}"
    );
}

#[test]
fn builders_divide_the_operands() {
    let mut ir = Ir::new(&core());
    let i1 = Type::integer(&ir, 1);
    let b = &mut Builder::new(&mut ir);
    let func = Func::create(b, "f", &[i1], &[]);
    let flag = func.fill_body(b, |_, arguments| arguments[0]);
    let (entry, end) = (func.entry_block(b).unwrap(), BlockPoint::End(func.body(b)));
    let message = Identifier::new(b, "no");
    let (first, second) = (b.create_block(end, &[i1]), b.create_block(end, &[]));
    b.set_insert_point(InsertPoint::End(entry));
    assert!(!Assert::build(b, flag, message).is_removable(b));
    Br::build(b, &[], second);
    b.set_insert_point(InsertPoint::End(first));
    CondBr::build(b, flag, &[], &[flag], second, first);
    b.set_insert_point(InsertPoint::End(second));
    let cases = [Case { value: Int::from_u64(1, 1), target: first, arguments: vec![flag] }];
    let switch = Switch::create(b, flag, second, &[], &cases);
    assert!(switch.cases(b).eq(cases));
    let expected = r#"func.func @f(%: i1) {
        cf.assert %, "no"
        cf.br ^bb2
    ^bb1(%: i1):
        cf.cond_br %, ^bb2, ^bb1(% : i1)
    ^bb2:
        cf.switch % : i1, [ default: ^bb2, 1: ^bb1(% : i1) ]
    }"#;
    check_built(*func, b, expected);
}

rules! { with_targets;
    a_branch_passes_each_argument: "cf.br ^bb1" => "passes 0 operands",
    a_branch_passes_the_types: "cf.cond_br %b, ^bb2, ^bb1(%f : f32)" => "'f32' to successor #1",
    a_case_passes_the_types: "cf.switch %i : i32, [default: ^bb2, 0: ^bb1(%f : f32)]" => "successor #1",
    each_case_operand_has_a_type:
        "cf.switch %i : i32, [default: ^bb2, 0: ^bb1(%i, %i : i32)]" => "one type for each",
    there_are_two_weights: "cf.cond_br %b weights([1]), ^bb2, ^bb2" => "needs 2 weights",
    some_weight_is_not_zero: "cf.cond_br %b weights([0, 0]), ^bb2, ^bb2" => "not zero",
    a_flag_is_an_integer: "cf.switch %n : index, [default: ^bb2]" => "integer",
    an_assertion_is_boolean: r#""cf.assert"(%i) <{msg = ""}> : (i32) -> () return"# => "'i1'",
}

rules! { generic_switch;
    each_case_has_a_value: "case_operand_segments = array<i32: 0>" => "one value for each case",
    case_values_have_the_flags_type:
        "case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>" => "type of its flag",
    case_segments_add_up:
        "case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>" => "divide",
    case_segments_are_not_negative:
        "case_operand_segments = array<i32: -1>, case_values = dense<1> : vector<1xi32>" => "divide",
}

#[test]
fn each_successor_can_be_passed_more() {
    for terminator in
        ["cf.br ^a", "cf.cond_br %c, ^a, ^b", "cf.switch %c : i1, [default: ^a, 0: ^b, 1: ^c]"]
    {
        let source = format!(
            "func.func @f(%c: i1, %x: i8) {{ {terminator} ^a: return ^b: return ^c: return }}"
        );
        let (mut ir, module) = crate::program::parse(&crate::program::core(), &source);
        let branch = module.walk(&ir).find_map(|op| op.cast::<AnyBranch>(&ir)).unwrap();
        let x = branch.parent_block(&ir).unwrap().argument(&ir, 1);
        let count = branch.num_successors(&ir);
        for successor in (0..count).rev().chain(0..count) {
            ir.add_argument(branch.successor(&ir, successor), x.ty(&ir), x.loc(&ir));
            branch.append_successor_operands(&mut ir, successor, &[x]);
            module.verify(&ir).unwrap();
        }
        assert_eq!(x.num_uses(&ir), 2 * count);
    }
}

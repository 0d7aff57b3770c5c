//! The func dialect.

use ixir::context::Type;
use ixir::dialects::builtin::Module;
use ixir::dialects::func::{Call, CallIndirect, Constant, Func, Return};
use ixir::ir::{Builder, Ir};

use super::check::{check_built, check_forms, rules};
use crate::program::{core, parse};

#[track_caller]
fn check(custom: &str, generic: &str) {
    check_forms(custom, custom, generic);
}

fn with_callee(body: &str) -> String {
    format!(
        "func.func private @g(i32) -> f32
         func.func @f(%i: i32, %g: (i32) -> f32) {{ {body} \n return }}"
    )
}

#[test]
fn declarations_round_trip() {
    check(
        "func.func nested @\"a b\"(i1, i2 {a.b = 1 : i8}) -> (i3 {a.c}) attributes {no_inline, x}",
        "<{arg_attrs = [{}, {a.b = 1 : i8}], function_type = (i1, i2) -> i3, no_inline, \
         res_attrs = [{a.c}], sym_name = \"a b\", sym_visibility = \"nested\"}> ({ }) {x}",
    );
    check("func.func private @f() -> (() -> ())", "function_type = () -> (() -> ())");
}

#[test]
fn definitions_round_trip() {
    check(
        "func.func @f(%x: i8 {a.b}, %y: i8) -> (i8, i8) { return {a.c} %y, %x : i8, i8 }",
        r#"^bb0(%: i8, %: i8): "func.return"(%, %) {a.c} : (i8, i8) -> ()"#,
    );
}

#[test]
fn the_body_may_name_the_arguments() {
    check_forms(
        "func.func @f(i8) { ^entry(%x: i8): return }",
        "@f(%: i8) { return }",
        "^bb0(%: i8)",
    );
}

#[test]
fn calls_round_trip() {
    for (custom, generic) in [
        ("call @g(%i) {no_inline} : (i32) -> f32", r#""func.call"(%) <{callee = @g, no_inline}>"#),
        ("call_indirect %g(%i) : (i32) -> f32", "(%, %) : ((i32) -> f32, i32) -> f32"),
        ("constant @g : (i32) -> f32", "<{value = @g}> : () -> ((i32) -> f32)"),
    ] {
        check_forms(&with_callee(custom), &format!("% = {custom}"), generic);
    }
}

#[test]
fn an_unknown_op_may_be_a_callee() {
    check(
        r#""a.kernel"() {sym_name = "k"} : () -> () func.call @k() : () -> ()"#,
        "<{callee = @k}>",
    );
}

#[test]
fn argument_attributes_use_aliases_but_add_none() {
    let source = "func.func @f(%x: i8 {a.b = affine_map<() -> (1)>, a.c = affine_map<() -> (2)>})
                  attributes {a.d = affine_map<() -> (2)>} { return }";
    let (ir, module) = parse(&core(), source);
    let text = module.display(&ir).to_string();
    assert!(text.contains("{a.b = affine_map<() -> (1)>, a.c = #map}"), "{text}");
}

#[test]
fn builders_take_types_from_the_callee() {
    let mut ir = Ir::new(&core());
    let b = &mut Builder::new(&mut ir);
    let (i8, module) = (Type::integer(b, 8), Module::build(b));
    let (callee, caller) = module.fill_body(b, |b| {
        (Func::declare(b, "g", &[i8], &[i8]), Func::create(b, "f", &[i8], &[i8]))
    });
    assert_eq!(callee.entry_block(b), None);
    caller.fill_body(b, |b, arguments| {
        let first = Call::create(b, callee, arguments).result(b, 0);
        let pointer = Constant::create(b, callee).result(b);
        let second = CallIndirect::create(b, pointer, &[first]).result(b, 0);
        Return::build(b, &[second])
    });
    let expected = "module {
        func.func private @g(i8) -> i8
        func.func @f(%: i8) -> i8 {
            % = call @g(%) : (i8) -> i8
            % = constant @g : (i8) -> i8
            % = call_indirect %(%) : (i8) -> i8
            return % : i8
        }
    }";
    check_built(*module, b, expected);
}

#[test]
#[should_panic(expected = "has a block already")]
fn a_body_is_filled_once() {
    let mut ir = Ir::new(&core());
    let b = &mut Builder::new(&mut ir);
    let func = Func::create(b, "f", &[], &[]);
    func.fill_body(b, |b, _| Return::build(b, &[]));
    func.fill_body(b, |b, _| Return::build(b, &[]));
}

rules! { String::from;
    a_declaration_is_not_public: "func.func @f()" => "cannot be public",
    a_body_is_not_empty: "func.func private @f() {}" => "cannot be empty",
    all_arguments_are_named: "func.func private @f(%x: i8, i8)" => "expected an argument",
    or_no_argument_is_named: "func.func private @f(i8, %x: i8)" => "expected a type",
    the_name_is_not_an_attribute: r#"func.func private @f() attributes {sym_name = "f"}"# => "own place",
    the_visibility_is_known:
        r#""func.func"() <{function_type = () -> (), sym_name = "f", sym_visibility = "x"}> ({}) : () -> ()"#
        => "sym_visibility",
    the_type_is_a_functions:
        r#""func.func"() <{function_type = i8, sym_name = "f"}> ({}) : () -> ()"# => "a function type",
    the_entry_block_has_each_argument: "func.func @f(i8) { return }" => "inputs, but there are 0 and 1",
    the_entry_block_has_the_types: "func.func @f(i8) { ^a(%x: i9): return }" => "#0 is 'i9' and 'i8'",
    each_argument_has_a_dictionary:
        "func.func private @f(i8, i8) attributes {arg_attrs = [{a.b}]}" => "2 dictionaries",
    result_attributes_are_dictionaries:
        "func.func private @f() -> i8 attributes {res_attrs = [1]}" => "array of dictionaries",
    argument_attributes_have_a_prefix: "func.func private @f(i8 {b})" => "prefix on 'b'",
    result_attributes_have_a_prefix: "func.func private @f() -> (i8 {b})" => "'res_attrs'",
    a_function_is_isolated:
        r#"%x = "a.b"() : () -> i8  func.func @f() -> i8 { return %x : i8 }"# => "isolated",
    an_isolated_region_does_not_reuse_names:
        r#"%x = "a.b"() : () -> i8  func.func @f(%x: i8) { return }"# => "defined twice",
    an_argument_is_not_used_before_its_function:
        r#""a.b"(%x) : (i8) -> ()  func.func @f(%x: i8) { return }"# => "used before",
    return_is_in_a_function: "func.return" => "directly inside 'func.func'",
    return_gives_each_result: "func.func @f() -> i8 { return }" => "results, but there are 0 and 1",
    return_gives_the_types: "func.func @f(%x: i8) -> i9 { return %x : i8 }" => "is 'i8' and 'i9'",
    a_callee_is_a_function: "module @m {} func.call @m() : () -> ()" => "not a 'func.func'",
}

rules! { with_callee;
    a_callee_exists: "call @h() : () -> ()" => "not defined",
    a_callee_is_not_nested: "call @g::@h() : () -> ()" => "without nested names",
    a_call_passes_each_argument: "call @g() : () -> f32" => "inputs, but there are 0 and 1",
    a_call_has_the_result_types: "call @g(%i) : (i32) -> f64" => "#0 is 'f64' and 'f32'",
    an_indirect_callee_is_a_function: r#""func.call_indirect"(%i) : (i32) -> ()"# => "a function",
    an_indirect_call_follows_the_type:
        r#""func.call_indirect"(%g, %i) : ((i32) -> f32, i32) -> ()"# => "callee's results, but there are 0 and 1",
    a_constants_function_exists: "constant @h : () -> ()" => "not defined",
    a_constant_has_its_functions_type: "constant @g : () -> ()" => "type of its function",
}

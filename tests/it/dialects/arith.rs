//! The arith dialect.

use ixir::context::{FloatFormat, Type};
use ixir::definition::Trait;
use ixir::dialects::arith::{self, Constant, FastMath, IntPredicate, Overflow, Rounding};
use ixir::dialects::func::{Func, Return};
use ixir::ir::{Build, Builder, InsertPoint, Ir};

use super::check::{check_built, check_forms, check_op, in_function, rules};
use crate::program::{core, find, parse};

/// Checks binary ops on `operand`, with `flags` in custom form and `properties` in generic form.
#[track_caller]
fn check_binary(names: &str, operand: &str, ty: &str, flags: &str, properties: &str) {
    for name in names.split(' ') {
        check_op(
            &format!("%r = arith.{name} {operand}, {operand} {flags} : {ty}"),
            &format!(r#""arith.{name}"(%, %) {properties} : ({ty}, {ty}) -> {ty}"#),
        );
    }
}

#[track_caller]
fn check_cast(names: &str, operand: &str, from: &str, to: &str, properties: &str) {
    for name in names.split(' ') {
        check_op(
            &format!("%r = arith.{name} {operand} : {from} to {to}"),
            &format!(r#""arith.{name}"(%) {properties} : ({from}) -> {to}"#),
        );
    }
}

#[test]
fn integer_ops_round_trip() {
    let plain = "ceildivui ceildivsi floordivsi remui remsi andi ori xori maxsi maxui minsi minui";
    check_binary(plain, "%vi", "vector<2xi32>", "", "");
    let (wrapping, exact) = ("addi subi muli shli", "divui divsi shrui shrsi");
    check_binary(wrapping, "%n", "index", "", "<{overflowFlags = #arith.overflow<none>}>");
    let both = "<{overflowFlags = #arith.overflow<nsw, nuw>}>";
    check_binary(wrapping, "%i", "i32", "overflow<nsw, nuw>", both);
    check_binary(exact, "%i", "i32", "", "");
    check_binary(exact, "%i", "i32", "exact {a.b}", "<{isExact}> {a.b}");
}

#[test]
fn extended_ops_round_trip() {
    check_op(
        "%s, %c = arith.addui_extended %vi, %vi : vector<2xi32>, vector<2xi1>",
        "-> (vector<2xi32>, vector<2xi1>)",
    );
    check_op("%l, %h = arith.mulsi_extended %i, %i : i32", "(i32, i32) -> (i32, i32)");
    check_op("%l, %h = arith.mului_extended %i, %i : i32", "(i32, i32) -> (i32, i32)");
}

#[test]
fn float_ops_round_trip() {
    let names = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf";
    check_binary(names, "%f", "f32", "", "<{fastmath = #arith.fastmath<none>}>");
    let some = "<{fastmath = #arith.fastmath<nnan,afn>}>";
    check_binary(names, "%vf", "vector<2xf32>", "fastmath<nnan,afn>", some);
    check_op("%r = arith.negf %f fastmath<fast> : f32", "<{fastmath = #arith.fastmath<fast>}>");
}

#[test]
fn all_fastmath_flags_together_are_fast() {
    let all = "%r = arith.negf %f fastmath<afn, contract, arcp, nsz, ninf, nnan, reassoc> : f32";
    check_forms(&in_function(all), "fastmath<fast>", "#arith.fastmath<fast>");
}

#[test]
fn casts_round_trip() {
    check_cast("extui extsi", "%t", "tensor<?xi32>", "tensor<?xi33>", "");
    check_cast("uitofp sitofp bitcast", "%i", "i32", "f32", "");
    check_cast("fptoui fptosi", "%vf", "vector<2xf32>", "vector<2xi8>", "");
    check_cast("index_cast index_castui", "%n", "index", "i8", "");
    check_cast("index_cast index_castui", "%m", "memref<2xi32>", "memref<?xindex>", "");
    check_cast(
        "trunci",
        "%i overflow<nuw>",
        "i32",
        "i8",
        "<{overflowFlags = #arith.overflow<nuw>}>",
    );
    check_cast("extf", "%f", "f32", "f64", "");
    check_cast("extf", "%f fastmath<none>", "f32", "f64", "<{fastmath = #arith.fastmath<none>}>");
    check_cast("truncf", "%f upward", "f32", "f16", "<{roundingmode = 2 : i32}>");
    check_op("%r = arith.scaling_extf %f, %f : f32, f32 to f64", "(%, %) : (f32, f32) -> f64");
    check_op(
        "%r = arith.scaling_truncf %f, %f downward fastmath<nsz> : f32, f32 to f16",
        "<{fastmath = #arith.fastmath<nsz>, roundingmode = 1 : i32}>",
    );
}

#[test]
fn comparisons_round_trip() {
    for (number, word) in "eq ne slt sle sgt sge ult ule ugt uge".split(' ').enumerate() {
        check_op(
            &format!("%r = arith.cmpi {word}, %t, %t : tensor<?xi32>"),
            &format!(
                "<{{predicate = {number} : i64}}> : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi1>"
            ),
        );
    }
    let words = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true";
    for (number, word) in words.split(' ').enumerate() {
        check_op(
            &format!("%r = arith.cmpf {word}, %f, %f fastmath<ninf> : f32"),
            &format!("<ninf>, predicate = {number} : i64}}> : (f32, f32) -> i1"),
        );
    }
}

#[test]
fn select_shows_only_a_shaped_condition() {
    check_op(
        "%r = arith.select %b, %m, %m : memref<2xi32>",
        ": (i1, memref<2xi32>, memref<2xi32>)",
    );
    check_op(
        "%r = arith.select %vb, %vi, %vi {a.b} : vector<2xi1>, vector<2xi32>",
        "{a.b} : (vector<2xi1>, vector<2xi32>, vector<2xi32>) -> vector<2xi32>",
    );
}

#[test]
fn constants_round_trip() {
    check_op("%r = arith.constant {a.b} -3 : i8", "<{value = -3 : i8}> {a.b} : () -> i8");
    check_op("%r = arith.constant dense<7> : vector<[2]xi8>", ": () -> vector<[2]xi8>");
    check_op("%r = arith.constant #a.table : tensor<2xi8>", ": () -> tensor<2xi8>");
}

#[test]
fn results_are_named_for_what_they_are() {
    let source = r#"
        %0 = arith.constant true
        %1 = arith.constant -7 : i8
        %2 = arith.constant 4 : index
        %3 = arith.constant 18446744073709551616 : i80
        %4 = arith.constant 1.0 : f32
        %5:2 = arith.addui_extended %1, %1 : i8, i1
        %6:2 = arith.mulsi_extended %1, %1 : i8
        %7 = "vector.vscale"() : () -> index
        %8 = arith.muli %7, %2 : index"#;
    let (ir, module) = parse(&core(), source);
    let text = module.display(&ir).to_string();
    let names: Vec<_> =
        text.lines().filter_map(|line| Some(line.split_once(" = ")?.0.trim())).collect();
    assert_eq!(
        names.join(" "),
        "%true %c-7_i8 %c4 %c18446744073709551616_i80 %cst %sum, %overflow %low, %high %0 %c4_vscale"
    );
}

#[test]
fn builders_infer_types_and_fill_in_flags() {
    let mut ir = Ir::new(&core());
    let (i8, f16) = (Type::integer(&ir, 8), Type::float(&ir, FloatFormat::F16));
    let b = &mut Builder::new(&mut ir);
    let func = Func::create(b, "f", &[], &[]);
    let end = func.fill_body(b, |b, _| Return::build(b, &[]));
    b.set_insert_point(InsertPoint::Before(*end));
    let int = Constant::int(b, i8, -1).result(b);
    let float = Constant::float(b, Type::float(b, FloatFormat::F32), 0.5).result(b);
    let (index, flag) = (Constant::index(b, 2).result(b), Constant::bool(b, false).result(b));
    let add = arith::AddI::build(b, int, int);
    assert_eq!(add.overflow(b), Overflow::NONE);
    add.set_overflow(b, Overflow::NSW);
    arith::DivUI::build(b, int, int).set_exact(b, true);
    arith::MulF::build(b, float, float).set_fastmath(b, FastMath::NSZ | FastMath::NNAN);
    arith::TruncF::build(b, float, f16).set_rounding(b, Some(Rounding::TowardZero));
    arith::AddUIExtended::create(b, int, int);
    arith::CmpI::build(b, index, index, IntPredicate::Ult);
    arith::Select::build(b, flag, float, float);
    let expected = "func.func @f() {
        % = arith.constant -1 : i8
        % = arith.constant 5.000000e-01 : f32
        % = arith.constant 2 : index
        % = arith.constant false
        % = arith.addi %, % overflow<nsw> : i8
        % = arith.divui %, % exact : i8
        % = arith.mulf %, % fastmath<nnan,nsz> : f32
        % = arith.truncf % toward_zero : f32 to f16
        %, % = arith.addui_extended %, % : i8, i1
        % = arith.cmpi ult, %, % : index
        % = arith.select %, %, % : f32
        return
    }";
    check_built(*func, b, expected);
}

#[test]
fn no_division_is_pure_but_an_unused_one_is_dead() {
    for name in ["divui", "divsi", "ceildivui", "ceildivsi", "floordivsi", "remui", "remsi"] {
        let name = format!("arith.{name}");
        let (ir, module) = parse(&core(), &in_function(&format!("{name} %i, %i : i32")));
        let op = find(&ir, module, &name);
        assert!(!op.has_trait(&ir, Trait::Pure) && op.is_dead(&ir), "{name}");
    }
}

#[test]
fn flags_are_sets() {
    let both = Overflow::NSW | Overflow::NUW;
    assert!(both.contains(Overflow::NUW) && !Overflow::NUW.contains(both));
    assert_eq!(FastMath::FAST & FastMath::ARCP, FastMath::ARCP);
    assert_eq!(format!("{both:?}"), r#"{"nsw", "nuw"}"#);
}

#[test]
fn negated_and_swapped_predicates_agree_with_arithmetic() {
    use IntPredicate::*;
    let holds = |predicate, a: i8, b: i8| match predicate {
        Eq => a == b,
        Ne => a != b,
        Slt => a < b,
        Sle => a <= b,
        Sgt => a > b,
        Sge => a >= b,
        Ult => (a as u8) < b as u8,
        Ule => a as u8 <= b as u8,
        Ugt => a as u8 > b as u8,
        Uge => a as u8 >= b as u8,
    };
    for predicate in [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge] {
        for (a, b) in [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)] {
            assert_eq!(holds(predicate.negated(), a, b), !holds(predicate, a, b));
            assert_eq!(holds(predicate.swapped(), b, a), holds(predicate, a, b));
        }
    }
}

rules! { in_function;
    integer_ops_refuse_floats: "arith.addi %f, %f : f32" => "signless integer or index",
    float_ops_refuse_integers: "arith.addf %i, %i : i32" => "a float",
    a_result_has_the_type_of_the_first_operand:
        r#""arith.andi"(%t, %t) : (tensor<?xi32>, tensor<?xi32>) -> tensor<4xi32>"# => "one type",
    operands_have_one_type: r#""arith.andi"(%i, %b) : (i32, i1) -> i32"# => "one type",
    flags_are_known: "arith.addi %i, %i overflow<nnan> : i32" => "expected one of",
    flags_are_of_the_right_kind: "arith.addi %i, %i {overflowFlags = 1} : i32" => "#arith.overflow",
    a_carry_is_boolean: "arith.addui_extended %i, %i : i32, i8" => "'i1'",
    a_carry_has_the_operands_shape: "arith.addui_extended %vi, %vi : vector<2xi32>, i1" => "scalar result",
    a_constant_has_its_values_type: r#""arith.constant"() <{value = 1 : i8}> : () -> i9"# => "'i8'",
    a_constant_is_signless: "arith.constant 1 : ui8" => "signless",
    a_constant_is_no_string: r#"arith.constant "1" : i8"# => "an integer, a float or elements",
    a_scalable_constant_is_a_splat: "arith.constant dense<[1, 2]> : vector<[2]xi8>" => "scalable",
    an_extension_widens: "arith.extui %i : i32 to i32" => "wider",
    a_truncation_narrows: "arith.truncf %f : f32 to f64" => "narrower",
    an_extension_refuses_index: "arith.extsi %n : index to i128" => "signless integer",
    a_bitcast_keeps_the_width: "arith.bitcast %f : f32 to i64" => "widths",
    an_index_cast_has_one_index: "arith.index_cast %n : index to index" => "exactly one",
    a_cast_keeps_the_shape: "arith.sitofp %vi : vector<2xi32> to vector<3xf32>" => "shape",
    a_cast_keeps_dynamic_sizes: "arith.extsi %t : tensor<?xi32> to tensor<2xi64>" => "dimensions",
    a_cast_keeps_the_encoding: "arith.extsi %t : tensor<?xi32> to tensor<?xi64, 1>" => "encoding",
    a_scale_does_not_broadcast_the_input:
        "arith.scaling_extf %f, %vf : f32, vector<2xf32> to vector<2xf64>" => "shapes",
    a_predicate_is_in_range: r#""arith.cmpi"(%i, %i) <{predicate = 10}> : (i32, i32) -> i1"# => "one of",
    a_comparison_is_boolean: r#""arith.cmpi"(%i, %i) <{predicate = 0}> : (i32, i32) -> i32"# => "'i1'",
    select_has_one_type: r#""arith.select"(%b, %i, %f) : (i1, i32, f32) -> i32"# => "'false_value'",
    a_shaped_condition_has_the_results_shape:
        r#"%c = "a.b"() : () -> tensor<2xi1>
           arith.select %c, %t, %t : tensor<2xi1>, tensor<?xi32>"# => "shape of its result",
}

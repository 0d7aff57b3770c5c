//! The syntax, checks and folds of math.

use super::{canonical, context, in_function};
use crate::program::{check_invalid, check_round_trip};

/// Each line is `op operands : type => constant`, without the arrow if the op is not folded.
#[track_caller]
fn check_folds(table: &str) {
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (input, expected) = line.split_once(" => ").unwrap_or((line, ""));
        let ((name, operands), ty) =
            input.split_once(" : ").and_then(|(op, ty)| Some((op.split_once(' ')?, ty))).unwrap();
        let (mut body, mut names) = (String::new(), Vec::new());
        for (number, operand) in operands.split("; ").enumerate() {
            body += &format!("%c{number} = arith.constant {operand} : {ty}\n");
            names.push(format!("%c{number}"));
        }
        body += &format!("%r = math.{name} {} : {ty}", names.join(", "));
        let actual = canonical(&body, if name.starts_with("is") { "i1" } else { ty });
        let constant = actual.strip_prefix("arith.constant ").unwrap_or_default();
        assert_eq!(constant.split(" : ").next().unwrap(), expected, "{line} gives {actual}");
    }
}

#[test]
fn each_form_of_op_round_trips() {
    check_round_trip(
        &context(),
        "func.func @f(%arg0: f32, %arg1: vector<2xf32>, %arg2: i32, %arg3: tensor<?xindex>) {
           %0 = math.sin %arg0 fastmath<nnan,afn> : f32
           %1 = math.atan2 %arg1, %arg1 {a.b} : vector<2xf32>
           %2 = math.fma %arg0, %arg0, %arg0 : f32
           %3 = math.clampf %arg0 to [%0, %2] fastmath<fast> : f32
           %4 = math.fpowi %arg0, %arg2 : f32, i32
           %sin, %cos = math.sincos %arg1 : vector<2xf32>
           %5 = math.isnan %arg1 {fastmath = #arith.fastmath<fast>} : vector<2xf32>
           %6 = math.ctpop %arg3 : tensor<?xindex>
           %7 = math.ipowi %arg2, %arg2 : i32
           return
         }",
    );
}

#[test]
fn types_are_checked() {
    for (op, message) in [
        ("math.sin %i : i32", "float"),
        ("math.ctlz %f : f32", "signless integer"),
        ("math.fpowi %v, %i : vector<2xf32>, i32", "shape"),
        (r#""math.isinf"(%v) : (vector<2xf32>) -> i1"#, "vector<2xi1>"),
        (r#""math.sincos"(%f) : (f32) -> (f32, f64)"#, "f64"),
    ] {
        check_invalid(&context(), &in_function(op), message);
    }
}

#[test]
fn integers_fold_at_any_width() {
    check_folds(
        "absi -5 : i8 => 5
         absi -128 : i8 => -128
         ctlz 0 : i7 => 7
         ctlz 1 : i100 => 99
         cttz 8 : i32 => 3
         ctpop -1 : i13 => 13
         ctpop -2 : i100 => 99
         ctpop dense<[3, -1]> : vector<2xi8> => dense<[2, 8]>
         ipowi 3; 5 : i8 => -13
         ipowi 0; 0 : i8 => 1
         ipowi 2; 100 : i128 => 1267650600228229401496703205376
         ipowi 3; 18446744073709551616 : i128
         ipowi 2; -1 : i8 => 0
         ipowi 1; -3 : i8 => 1
         ipowi -1; -3 : i8 => -1
         ipowi -1; -128 : i8 => 1
         ipowi 0; -1 : i8",
    );
}

#[test]
fn exact_functions_fold_in_any_format() {
    check_folds(
        "absf -0.0 : f16 => 0.000000e+00
         absf 0xFFC00001 : f32 => 0x7FC00001
         copysign 2.0; -0.0 : bf16 => -2.000000e+00
         ceil -0.5 : f32 => -0.000000e+00
         ceil -0.5 : f8E4M3FNUZ => 0.000000e+00
         floor -2.5 : f128 => -3.000000e+00
         floor 0.5 : f8E8M0FNU
         floor 0.99999999999999999999999 : f128
         round 2.5 : f16 => 3.000000e+00
         roundeven 2.5 : f64 => 2.000000e+00
         trunc -2.5 : f32 => -2.000000e+00
         trunc 0x7F800000 : f32 => 0x7F800000
         isfinite 0x7F800000 : f32 => false
         isinf 0xFF800000 : f32 => true
         isnan 0x7E00 : f16 => true
         isnormal 0x00000001 : f32 => false
         isnormal 0.0 : f32 => false
         isnormal 1.0 : f80 => true",
    );
}

/// The host's library is the oracle, to within its own error.
#[test]
fn each_function_folds_to_its_value() {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 20] = [
        ("sqrt", f64::sqrt),
        ("exp", f64::exp),
        ("exp2", f64::exp2),
        ("expm1", f64::exp_m1),
        ("log", f64::ln),
        ("log2", f64::log2),
        ("log10", f64::log10),
        ("log1p", f64::ln_1p),
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("tan", f64::tan),
        ("asin", f64::asin),
        ("acos", f64::acos),
        ("atan", f64::atan),
        ("sinh", f64::sinh),
        ("cosh", f64::cosh),
        ("tanh", f64::tanh),
        ("asinh", f64::asinh),
        ("acosh", f64::acosh),
        ("atanh", f64::atanh),
    ];
    for (name, function) in functions {
        let x = if name == "acosh" { 1.7 } else { 0.7 };
        let body = format!("%c = arith.constant {x} : f64  %r = math.{name} %c : f64");
        let folded: f64 = canonical(&body, "f64").split(' ').nth(1).unwrap().parse().unwrap();
        assert!((folded - function(x)).abs() < 1e-14, "{name} gives {folded}");
    }
}

#[test]
fn results_are_the_same_on_every_host() {
    check_folds(
        "cosh 1.0 : f32 => 1.54308069
         erf 0.7 : f32 => 0.677801191
         erfc 0.7 : f32 => 0.322198808
         sin dense<[0.0, 1.0]> : vector<2xf32> => dense<[0.000000e+00, 0.841470957]>
         powf 2.0; 10.0 : f64 => 1.024000e+03
         atan2 1.0; 0.0 : f32 => 1.57079637
         atan2 0.0; 0.0 : f32 => 0.000000e+00
         acosh 0.0 : f32 => 0x7FC00000
         acosh -18766140.278911408 : f64 => 0x7FF8000000000000
         sin 0x7FF0000000000000 : f64 => 0x7FF8000000000000
         exp 0xFFC00123 : f32 => 0xFFC00123
         powf 0x7FC00000; 0.0 : f32 => 1.000000e+00
         log1p -1.0 : f32 => 0xFF800000
         log1p -2.0 : f32
         log -1.0 : f32
         sqrt -1.0 : f64
         sin 1.0 : f16",
    );
}

#[test]
fn poison_is_passed_on() {
    assert_eq!(
        canonical("%p = ub.poison : f32  %r = math.powf %f, %p : f32", "f32"),
        "ub.poison : f32"
    );
}

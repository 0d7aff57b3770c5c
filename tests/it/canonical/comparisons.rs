//! Comparisons and selections.

use super::check;

#[test]
fn integer_comparisons_fold() {
    check(
        "cmpi{slt}(-1:i8, 0:i8), cmpi{ult}(-1:i8, 0:i8) => true, false
         cmpi{sle}(x:i8, x:i8), cmpi{ne}(x:i8, x:i8) => true, false
         cmpi{sgt}(dense<[1, 3]>:vector<2xi8>, dense<2>:vector<2xi8>) => dense<[false, true]>:vector<2xi1>
         cmpi{eq}(x:tensor<?xi8>, x:tensor<?xi8>)",
    );
}

#[test]
fn an_integer_comparison_takes_its_simplest_form() {
    check(
        "cmpi{slt}(3:i8, x:i8) => cmpi{sgt}(x:i8, 3:i8)
         xori(cmpi{ult}(x:i8, y:i8), true) => cmpi{uge}(x:i8, y:i8)
         cmpi{ne}(b:i1, false), cmpi{eq}(b:i1, true) => b:i1, b:i1
         cmpi{ne}(extui(b:i1):i8, 0:i8), cmpi{ne}(extsi(b:i1):i8, 0:i8) => b:i1, b:i1
         cmpi{eq}(extsi(x:i8):i32, extsi(y:i8):i32) => cmpi{eq}(x:i8, y:i8)
         cmpi{slt}(extui(x:i8):i32, extui(y:i8):i32), cmpi{ne}(extui(x:i8):i32, 0:i32)",
    );
}

#[test]
fn a_nan_is_unordered_and_the_zeros_are_equal() {
    check(
        "cmpf{oeq}(0.0:f32, -0.0:f32), cmpf{olt}(-0.0:f32, 0.0:f32) => true, false
         cmpf{one}(x:f32, 0x7FC00000:f32), cmpf{ult}(0x7FC00000:f32, x:f32) => false, true
         cmpf{oeq}(x:f32, x:f32)",
    );
}

#[test]
fn a_converted_integer_is_compared_as_an_integer() {
    check(
        "cmpf{olt}(sitofp(x:i8):f32, 2.5:f32) => cmpi{sle}(x:i8, 2:i8)
         cmpf{ule}(sitofp(x:i8):f32, -2.5:f32) => cmpi{slt}(x:i8, -2:i8)
         cmpf{oge}(uitofp(x:i64):f32, 3.0:f32) => cmpi{uge}(x:i64, 3:i64)
         cmpf{oeq}(sitofp(x:i8):f32, 2.5:f32), cmpf{ord}(sitofp(x:i8):f32, 2.5:f32) => false, true
         cmpf{olt}(sitofp(x:i8):f32, 128.0:f32), cmpf{olt}(uitofp(x:i8):f32, -0.5:f32) => true, false",
    );
}

#[test]
fn a_conversion_that_may_round_or_overflow_is_compared_as_it_is() {
    check(
        "cmpf{oeq}(sitofp(x:i32):f32, 0x4B800000:f32), cmpf{oeq}(sitofp(x:i32):f16, 0x7C00:f16)
         cmpf{ule}(sitofp(x:i32):f8E4M3FN, 2.500000e+00:f8E4M3FN)",
    );
}

#[test]
fn a_selection_with_one_outcome_folds() {
    check(
        "select(true, x:f32, y:f32), select(false, x:f32, y:f32) => x:f32, y:f32
         select(c:i1, x:i8, x:i8), select(c:i1, poison:i8, x:i8), select(c:i1, x:i8, poison:i8) => x:i8, x:i8, x:i8
         select(cmpi{eq}(x:i8, y:i8), x:i8, y:i8), select(cmpi{ne}(y:i8, x:i8), x:i8, y:i8) => y:i8, x:i8
         select(dense<[true, false]>:vector<2xi1>, dense<[1, 2]>:vector<2xi16>, dense<7>:vector<2xi16>) => dense<[1, 7]>:vector<2xi16>
         select(dense<true>:tensor<0xi1>, dense<1>:tensor<0xi8>, dense<>:tensor<0xi8>) => dense<>:tensor<0xi8>",
    );
}

#[test]
fn a_selection_takes_its_simplest_form() {
    check(
        "select(c:i1, true, false), select(c:i1, false, true) => c:i1, xori(c:i1, true)
         select(c:i1, 1:i8, 0:i8), select(c:i1, 0:i8, 1:i8) => extui(c:i1):i8, extui(xori(c:i1, true)):i8
         select(c:i1, 1:index, 0:index)
         select(xori(c:i1, true), x:i8, y:i8) => select(c:i1, y:i8, x:i8)
         select(c:i1, select(c:i1, x:i8, y:i8), z:i8) => select(c:i1, x:i8, z:i8)
         select(c:i1, x:i8, select(c:i1, y:i8, z:i8)) => select(c:i1, x:i8, z:i8)",
    );
}

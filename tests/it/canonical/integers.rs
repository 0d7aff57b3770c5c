//! Integer arithmetic.

use super::check;

#[test]
fn constants_wrap_at_their_own_width() {
    check(
        "addi(127:i8, 1:i8) => -128:i8
         addi{overflow<nsw>}(127:i8, 1:i8) => -128:i8
         subi(0:index, 1:index) => -1:index
         muli(4294967296:i64, 4294967296:i64) => 0:i64
         muli(4294967296:i65, 2147483648:i65) => 9223372036854775808:i65
         shli(1:i200, 100:i200) => 1267650600228229401496703205376:i200
         shrui(-1:i200, 198:i200), shrsi(-8:i200, 2:i200) => 3:i200, -2:i200
         maxsi(0:i0, 0:i0), xori(x:i0, x:i0) => 0:i0, 0:i0",
    );
}

#[test]
fn each_division_rounds_its_own_way() {
    check(
        "divsi(-7:i8, 2:i8), ceildivsi(-7:i8, 2:i8), floordivsi(-7:i8, 2:i8) => -3:i8, -3:i8, -4:i8
         divui(-7:i8, 2:i8), ceildivui(-7:i8, 2:i8) => 124:i8, 125:i8
         remsi(-7:i8, 2:i8), remui(-7:i8, 2:i8), remsi(-128:i8, -1:i8) => -1:i8, 1:i8, 0:i8
         ceildivsi(-128:i8, 7:i8) => -18:i8",
    );
}

#[test]
fn undefined_divisions_and_over_wide_shifts_stay() {
    check(
        "divui(1:i8, 0:i8), divsi(1:i8, 0:i8), remui(1:i8, 0:i8), remsi(1:i8, 0:i8)
         ceildivui(1:i8, 0:i8), ceildivsi(1:i8, 0:i8), floordivsi(1:i8, 0:i8)
         divsi(-128:i8, -1:i8), ceildivsi(-128:i8, -1:i8), floordivsi(-128:i8, -1:i8)
         divui(dense<4>:vector<2xi8>, dense<[0, 2]>:vector<2xi8>)
         shli(1:i8, 8:i8), shrui(1:i8, -1:i8), shrsi(1:i8, 100:i8)
         shli(1:i128, 4294967296:i128), shli(1:i128, 18446744073709551616:i128)",
    );
}

#[test]
fn a_neutral_operand_disappears() {
    check(
        "addi(0:i8, subi(muli(x:i8, 1:i8), 0:i8)) => x:i8
         divui(divsi(ceildivui(ceildivsi(floordivsi(x:i8, 1:i8), 1:i8), 1:i8), 1:i8), 1:i8) => x:i8
         andi(ori(xori(x:i8, 0:i8), 0:i8), -1:i8) => x:i8
         shli(shrui(shrsi(x:i8, 0:i8), 0:i8), 0:i8) => x:i8
         maxsi(minsi(maxui(minui(x:i8, -1:i8), 0:i8), 127:i8), -128:i8) => x:i8
         addi(x:vector<[4]xi8>, dense<0>:vector<[4]xi8>) => x:vector<[4]xi8>",
    );
}

#[test]
fn some_constants_settle_the_result() {
    check(
        "muli(x:i8, 0:i8), andi(x:i8, 0:i8), ori(x:i8, -1:i8) => 0:i8, 0:i8, -1:i8
         remui(x:i8, 1:i8), remsi(x:i8, 1:i8) => 0:i8, 0:i8
         maxsi(x:i8, 127:i8), minsi(x:i8, -128:i8) => 127:i8, -128:i8
         maxui(x:i8, -1:i8), minui(x:i8, 0:i8) => -1:i8, 0:i8",
    );
}

#[test]
fn an_operand_meets_itself() {
    check(
        "subi(x:i8, x:i8), xori(x:i8, x:i8) => 0:i8, 0:i8
         andi(x:i8, x:i8), ori(x:i8, x:i8) => x:i8, x:i8
         maxsi(x:i8, x:i8), minsi(x:i8, x:i8) => x:i8, x:i8
         maxui(x:i8, x:i8), minui(x:i8, x:i8) => x:i8, x:i8
         subi(x:tensor<3xi8>, x:tensor<3xi8>) => dense<0>:tensor<3xi8>",
    );
}

#[test]
fn no_constant_has_a_dynamic_shape_or_passes_the_limits() {
    check(
        "xori(x:tensor<?xi8>, x:tensor<?xi8>), subi(y:tensor<*xi8>, y:tensor<*xi8>)
         xori(x:i16777215, x:i16777215), xori(y:vector<2xi5000>, y:vector<2xi5000>)",
    );
}

#[test]
fn an_op_undoes_another() {
    check(
        "addi(subi(x:i8, y:i8), y:i8), addi(y:i8, subi(x:i8, y:i8)) => x:i8, x:i8
         subi(addi(x:i8, y:i8), y:i8), subi(addi(x:i8, y:i8), x:i8) => x:i8, y:i8
         subi(subi(x:i8, y:i8), x:i8) => subi(0:i8, y:i8)
         xori(xori(x:i8, y:i8), y:i8), xori(x:i8, xori(x:i8, y:i8)) => x:i8, y:i8
         andi(x:i8, xori(x:i8, -1:i8)), ori(xori(x:i8, -1:i8), x:i8) => 0:i8, -1:i8
         andi(x:i8, andi(x:i8, y:i8)) => andi(x:i8, y:i8)
         addi(x:i8, muli(y:i8, -1:i8)) => subi(x:i8, y:i8)
         addi{overflow<nsw>}(muli(x:i8, -1:i8), y:i8) => subi(y:i8, x:i8)",
    );
}

#[test]
fn a_division_undoes_only_a_product_that_cannot_wrap() {
    check(
        "divui(muli{overflow<nuw>}(x:i8, y:i8), y:i8) => x:i8
         divsi(muli{overflow<nsw>}(x:i8, y:i8), x:i8) => y:i8
         divui(muli{overflow<nsw>}(x:i8, y:i8), y:i8)
         divsi(muli{overflow<nuw>}(x:i8, y:i8), y:i8)",
    );
}

#[test]
fn constants_are_gathered() {
    check(
        "addi(addi(x:i8, 5:i8), 3:i8) => addi(x:i8, 8:i8)
         addi(subi(x:i8, 5:i8), 3:i8) => addi(x:i8, -2:i8)
         addi(subi(5:i8, x:i8), 3:i8) => subi(8:i8, x:i8)
         subi(addi(x:i8, 5:i8), 3:i8) => addi(x:i8, 2:i8)
         subi(subi(x:i8, 5:i8), 3:i8) => subi(x:i8, 8:i8)
         subi(subi(5:i8, x:i8), 3:i8) => subi(2:i8, x:i8)
         subi(3:i8, addi(x:i8, 5:i8)) => subi(-2:i8, x:i8)
         subi(3:i8, subi(x:i8, 5:i8)) => subi(8:i8, x:i8)
         subi(3:i8, subi(5:i8, x:i8)) => addi(x:i8, -2:i8)
         muli(3:i8, muli(5:i8, x:i8)) => muli(x:i8, 15:i8)",
    );
}

#[test]
fn a_flag_survives_if_both_ops_have_it_and_the_constants_keep_to_it() {
    check(
        "addi{overflow<nsw, nuw>}(addi{overflow<nsw>}(x:i8, 5:i8), 3:i8) => addi{overflow<nsw>}(x:i8, 8:i8)
         addi{overflow<nsw>}(addi{overflow<nsw>}(x:i8, 100:i8), 100:i8) => addi(x:i8, -56:i8)
         addi{overflow<nuw>}(subi{overflow<nuw>}(x:i8, 5:i8), 3:i8) => addi(x:i8, -2:i8)
         muli{overflow<nuw>}(muli{overflow<nuw>}(x:i8, 64:i8), 2:i8) => muli{overflow<nuw>}(x:i8, -128:i8)
         muli{overflow<nsw>}(muli{overflow<nsw>}(x:i8, 64:i8), 2:i8) => muli(x:i8, -128:i8)",
    );
}

#[test]
fn bitwise_ops_go_before_extensions_of_one_kind() {
    check(
        "andi(extui(x:i8):i32, extui(y:i8):i32) => extui(andi(x:i8, y:i8)):i32
         ori(extsi(x:i8):i32, extsi(y:i8):i32) => extsi(ori(x:i8, y:i8)):i32
         xori(extsi(x:i8):i32, extsi(y:i8):i32) => extsi(xori(x:i8, y:i8)):i32
         andi(extui(x:i8):i32, extsi(y:i8):i32), andi(extui(x:i8):i32, extui(z:i9):i32)",
    );
}

#[test]
fn ops_with_two_results_fold_both() {
    check(
        "addui_extended(-1:i8, 2:i8)#0, addui_extended(-1:i8, 2:i8)#1 => 1:i8, true
         addui_extended(0:i8, x:i8)#0, addui_extended(0:i8, x:i8)#1 => x:i8, false
         mulsi_extended(-2:i8, 3:i8)#1, mului_extended(-2:i8, 3:i8)#1 => -1:i8, 2:i8
         mulsi_extended(x:i8, 0:i8)#1, mului_extended(x:i8, 0:i8)#1 => 0:i8, 0:i8
         mului_extended(x:i8, 1:i8)#0, mului_extended(x:i8, 1:i8)#1 => x:i8, 0:i8
         mulsi_extended(x:i8, 1:i8)#1 => extsi(cmpi{slt}(x:i8, 0:i8)):i8
         mulsi_extended(x:i1, true)#1, mulsi_extended(y:index, 1:index)#1",
    );
}

#[test]
fn an_unused_second_result_is_not_computed() {
    check(
        "addui_extended(x:i8, y:i8)#0 => addi(x:i8, y:i8)
         mulsi_extended(x:i8, y:i8)#0 => muli(x:i8, y:i8)
         mului_extended(x:i8, y:i8)#0 => muli(x:i8, y:i8)",
    );
}

#[test]
fn elements_fold_one_by_one_and_a_splat_stays_one() {
    check(
        "addi(dense<[1, 2]>:vector<2xi8>, dense<3>:vector<2xi8>) => dense<[4, 5]>:vector<2xi8>
         xori(dense<[true, false]>:tensor<2xi1>, dense<[false, true]>:tensor<2xi1>) => dense<true>:tensor<2xi1>
         muli(dense<2>:tensor<9000000000xi8>, dense<3>:tensor<9000000000xi8>) => dense<6>:tensor<9000000000xi8>
         addi(dense<>:tensor<0xi8>, dense<>:tensor<0xi8>) => dense<>:tensor<0xi8>",
    );
}

#[test]
fn poison_spreads() {
    check(
        "addi(x:i8, poison:i8), shli(poison:i8, x:i8) => poison:i8, poison:i8
         addui_extended(x:i8, poison:i8)#1 => poison:i1
         extui(poison:i8):i9, negf(poison:f32) => poison:i9, poison:f32
         muli(poison:i8, 0:i8) => 0:i8",
    );
}

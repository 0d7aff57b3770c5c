//! Conversions.

use super::check;

#[test]
fn integer_constants_are_resized() {
    check(
        "extui(-1:i8):i16, extsi(-1:i8):i16, trunci(257:i16):i8 => 255:i16, -1:i16, 1:i8
         index_cast(-1:i8):index, index_castui(-1:i8):index => -1:index, 255:index
         index_cast(257:index):i8, index_castui(-1:index):i65 => 1:i8, 18446744073709551615:i65
         extui(dense<[true, false]>:vector<2xi1>):vector<2xi8> => dense<[1, 0]>:vector<2xi8>",
    );
}

#[test]
fn a_constant_does_not_grow_past_the_limits_or_far_past_its_input() {
    check(
        "extui(-1:i8):i16777215, extsi(dense<1>:vector<2xi8>):vector<2xi5000>
         extsi(dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]>:vector<9xi8>):vector<9xi4096>",
    );
}

#[test]
fn constants_convert_between_integers_and_floats_within_range() {
    check(
        "sitofp(-1:i8):f32, uitofp(-1:i8):f32 => -1.000000e+00:f32, 2.550000e+02:f32
         sitofp(2049:i32):f16 => 2.048000e+03:f16
         fptosi(-2.9:f32):i8, fptoui(255.9:f32):i8 => -2:i8, -1:i8
         fptosi(1.280000e+02:f32):i8, fptoui(-1.000000e+00:f32):i8, fptosi(0x7FC00000:f32):i8",
    );
}

#[test]
fn a_float_constant_changes_format_only_exactly() {
    check(
        "extf(1.5:f16):f64, truncf{upward}(1.5:f64):f16 => 1.500000e+00:f64, 1.500000e+00:f16
         truncf(1.000000e-01:f64):f32, truncf(0xFF800000:f32):f4E2M1FN",
    );
}

#[test]
fn bits_are_read_as_another_type() {
    check(
        "bitcast(1.0:f32):i32, bitcast(15360:i16):f16 => 1065353216:i32, 1.000000e+00:f16
         bitcast(2.0:f16):bf16, bitcast(x:i8):i8 => 2.000000e+00:bf16, x:i8
         bitcast(negf(bitcast(0:i128):f128)):i128 => -170141183460469231731687303715884105728:i128
         bitcast(-1:i128):f128 => 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF:f128
         bitcast(dense<[0.0, 2.0]>:vector<2xf16>):vector<2xi16> => dense<[0, 16384]>:vector<2xi16>
         bitcast(bitcast(x:f16):i16):bf16, bitcast(bitcast(x:f16):i16):f16 => bitcast(x:f16):bf16, x:f16
         bitcast(bitcast(x:memref<2xf32>):memref<?xi32>):memref<3xf32>",
    );
}

#[test]
fn integer_casts_merge() {
    check(
        "extui(extui(x:i8):i16):i32, extsi(extsi(x:i8):i16):i32 => extui(x:i8):i32, extsi(x:i8):i32
         extsi(extui(x:i8):i16):i32 => extui(x:i8):i32
         extui(extsi(x:i8):i16):i32
         trunci(extsi(x:i8):i32):i8, trunci(extui(x:i8):i32):i4 => x:i8, trunci(x:i8):i4
         trunci(extsi(x:i8):i32):i16, trunci(extui(x:i8):i32):i16 => extsi(x:i8):i16, extui(x:i8):i16
         trunci{overflow<nsw, nuw>}(trunci{overflow<nuw>}(x:i32):i16):i8 => trunci{overflow<nuw>}(x:i32):i8
         index_cast(extsi(x:i8):i16):index => index_cast(x:i8):index
         index_castui(extui(x:i8):i16):index => index_castui(x:i8):index",
    );
}

#[test]
fn a_round_trip_through_index_goes_only_if_it_drops_no_bits() {
    check(
        "index_cast(index_cast(x:i8):index):i8, index_castui(index_castui(y:index):i64):index => x:i8, y:index
         index_cast(index_cast(x:index):i8):index, index_castui(index_castui(y:i128):index):i128",
    );
}

#[test]
fn the_top_bits_are_taken_simply() {
    check(
        "trunci{overflow<nsw>}(shrsi{exact}(x:i32, 24:i32)):i8 => trunci(shrui{exact}(x:i32, 24:i32)):i8
         trunci(shrsi(x:i32, 25:i32)):i8
         trunci(shrui(muli(extsi(x:i8):i16, extsi(y:i8):i16), 8:i16)):i8 => mulsi_extended(x:i8, y:i8)#1
         trunci(shrui(muli(extui(x:i8):i16, extui(y:i8):i16), 8:i16)):i8 => mului_extended(x:i8, y:i8)#1
         trunci(shrui(muli(extui(x:i8):i32, extui(y:i8):i32), 24:i32)):i8",
    );
}

#[test]
fn float_casts_merge_if_no_rounding_is_lost() {
    check(
        "truncf(extf(x:f32):f64):f32, truncf(extf(x:f32):f64):f16 => x:f32, truncf(x:f32):f16
         truncf(extf(x:f8E8M0FNU):f16):f8E8M0FNU, truncf(extf(y:f16):f32):bf16
         extf{fastmath<contract>}(truncf{fastmath<contract>}(x:f32):f16):f32 => x:f32
         extf{fastmath<contract>}(truncf(x:f32):f16):f32
         truncf(sitofp(x:i32):f64):f32, truncf(uitofp(x:i32):f32):f16 => sitofp(x:i32):f32, uitofp(x:i32):f16
         truncf(sitofp(x:i64):f64):f32, truncf{upward}(sitofp(y:i32):f64):f32",
    );
}

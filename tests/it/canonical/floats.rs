//! Float arithmetic.

use super::check;

#[test]
fn each_format_is_rounded_as_itself() {
    check(
        "addf(2048.0:f16, 1.0:f16), addf(2048.0:f32, 1.0:f32) => 2.048000e+03:f16, 2.049000e+03:f32
         addf(256.0:bf16, 3.0:bf16) => 2.600000e+02:bf16
         mulf(256.0:f16, 256.0:f16), mulf(256.0:f8E4M3FN, 2.0:f8E4M3FN) => 0x7C00:f16, 0x7F:f8E4M3FN
         subf(addf(1.0e20:f128, 1.0:f128), 1.0e20:f128) => 1.000000e+00:f128
         divf(1.0:f64, 4.0:f64), remf(-7.0:f32, 2.0:f32) => 2.500000e-01:f64, -1.000000e+00:f32
         negf(dense<[1.0, -0.0]>:vector<2xf32>) => dense<[-1.000000e+00, 0.000000e+00]>:vector<2xf32>",
    );
}

#[test]
fn a_result_that_the_format_lacks_is_not_folded() {
    check("divf(0.000000e+00:f4E2M1FN, 0.000000e+00:f4E2M1FN), negf(2.000000e+00:f8E8M0FNU)");
}

#[test]
fn the_sign_of_a_zero_matters() {
    check(
        "addf(x:f32, -0.0:f32), subf(x:f32, 0.0:f32) => x:f32, x:f32
         addf(x:f32, 0.000000e+00:f32), subf(x:f32, -0.000000e+00:f32), subf(x:f32, x:f32)
         addf(-0.0:f32, 0.0:f32), mulf(-1.0:f32, 0.0:f32) => 0.000000e+00:f32, -0.000000e+00:f32
         maximumf(-0.0:f32, 0.0:f32), minimumf(0.0:f32, -0.0:f32) => 0.000000e+00:f32, -0.000000e+00:f32
         divf(1.0:f32, -0.0:f32), divf(0.0:f32, 0.0:f32) => 0xFF800000:f32, 0x7FC00000:f32",
    );
}

#[test]
fn a_product_with_zero_is_zero_only_without_nans_and_signed_zeros() {
    check(
        "mulf{fastmath<nnan,nsz>}(x:f32, 0.0:f32) => 0.000000e+00:f32
         mulf{fastmath<nnan>}(x:f32, 0.000000e+00:f32), mulf{fastmath<nsz>}(x:f32, 0.000000e+00:f32)",
    );
}

#[test]
fn exactly_one_is_neutral() {
    check(
        "mulf(1.0:f32, x:f32), divf(x:f32, 1.0:f32) => x:f32, x:f32
         mulf(x:f80, 1.0:f80), mulf(y:f8E8M0FNU, 1.0:f8E8M0FNU) => x:f80, y:f8E8M0FNU
         mulf(x:f8E5M2FNUZ, 1.0:f8E5M2FNUZ), mulf(y:f4E2M1FN, 1.0:f4E2M1FN) => x:f8E5M2FNUZ, y:f4E2M1FN
         mulf(x:f32, -1.000000e+00:f32), mulf(x:f32, 1.00000012:f32)",
    );
}

#[test]
fn a_nan_wins_or_yields_as_the_op_says() {
    check(
        "maximumf(1.0:f32, 0x7FC00000:f32), minimumf(0x7FC00000:f32, 1.0:f32) => 0x7FC00000:f32, 0x7FC00000:f32
         maxnumf(x:f32, 0x7FC00000:f32), minnumf(0x7FC00000:f32, x:f32) => x:f32, x:f32
         maxnumf(0x7F800001:f32, 1.0:f32), minnumf(1.0:f32, 0x7F800001:f32) => 1.000000e+00:f32, 1.000000e+00:f32
         maximumf(x:f32, 0xFF800000:f32), minimumf(x:f32, 0x7F800000:f32) => x:f32, x:f32
         maxnumf(x:f32, 0xFF800000:f32), maximumf(x:f32, 0x7F800000:f32)
         maximumf(x:f32, x:f32), minimumf(x:f32, x:f32) => x:f32, x:f32
         maxnumf(x:f32, x:f32), minnumf(x:f32, x:f32) => x:f32, x:f32",
    );
}

#[test]
fn negations_cancel() {
    check(
        "negf(negf(x:f32)) => x:f32
         mulf{fastmath<nnan>}(negf(x:f32), negf(y:f32)) => mulf{fastmath<nnan>}(x:f32, y:f32)
         divf(negf(x:f32), negf(y:f32)) => divf(x:f32, y:f32)
         divf(negf(x:f32), y:f32)",
    );
}

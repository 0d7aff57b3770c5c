//! Floats round as their own format does, and their text keeps their bits.

use ixir::context::FloatFormat::*;
use ixir::context::{Float, FloatFormat, FloatSpelling, Int, Rounded, RoundingMode};
use quickcheck::{Arbitrary, Gen};
use rustc_apfloat::{FloatConvert, Round, Status, ieee};

const MODES: [(RoundingMode, Round); 5] = [
    (RoundingMode::NearestTiesToEven, Round::NearestTiesToEven),
    (RoundingMode::NearestTiesToAway, Round::NearestTiesToAway),
    (RoundingMode::TowardPositive, Round::TowardPositive),
    (RoundingMode::TowardNegative, Round::TowardNegative),
    (RoundingMode::TowardZero, Round::TowardZero),
];

/// Every value of a narrow format. Of a wide one: special values, ordinary ones and arbitrary bits.
fn samples(format: FloatFormat) -> Vec<Float> {
    if format.width() <= 8 {
        return (0..1 << format.width()).map(|bits| Float::from_bits(format, bits)).collect();
    }
    let mut random = Gen::from_size_and_seed(100, 2);
    let specials = [0.0, -0.0, 1.0, -1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    let mut samples = specials.map(|value| Float::from_f64(format, value)).to_vec();
    samples.push(Float::from_bits(format, samples[4].bits() + 1));
    samples.push(Float::from_bits(format, 1));
    for _ in 0..24 {
        let bits = u128::arbitrary(&mut random);
        let ordinary = Float::from_f64(format, f64::from(bits as i16) / 64.0 + 0.01).bits();
        samples.push(Float::from_bits(format, ordinary ^ (bits % (1 << (format.precision() - 1)))));
        samples.push(Float::from_bits(format, bits | u128::from(format == F80) << 63));
    }
    samples
}

fn spell(float: Float) -> (String, FloatSpelling) {
    let mut out = Vec::new();
    let spelling = float.write(&mut out);
    (String::from_utf8(out).unwrap(), spelling)
}

/// Compares with an independent soft float, in a format that it has.
fn check_against<F>(format: FloatFormat)
where
    F: rustc_apfloat::Float + FloatConvert<ieee::Half> + FloatConvert<ieee::Quad>,
{
    let ours = |float: F| Float::from_bits(format, float.to_bits());
    let samples: Vec<F> = samples(format).iter().map(|float| F::from_bits(float.bits())).collect();
    for (index, &a) in samples.iter().enumerate() {
        let x = ours(a);
        for &b in samples.iter().skip(index % 5).step_by(samples.len() / 48) {
            let y = ours(b);
            let results = [
                x.checked_add(y),
                x.checked_sub(y),
                x.checked_mul(y),
                x.checked_div(y),
                x.checked_rem(y),
            ];
            let expected = [a + b, a - b, a * b, a / b].map(|result| Some(ours(result.value)));
            assert_eq!(results[..4], expected, "{x:?} and {y:?}");
            // The oracle takes a step for each bit of the quotient.
            if !(a.is_finite_non_zero() && b.is_finite_non_zero()) || a.ilogb() - b.ilogb() < 200 {
                assert_eq!(results[4], Some(ours(a.c_fmod(b).value)), "{x:?} % {y:?}");
            }
            assert_eq!(x.compare(y), a.partial_cmp(&b), "{x:?} and {y:?}");
        }
        assert_eq!(
            [x.is_zero(), x.is_subnormal(), x.is_infinite(), x.is_nan(), x.is_signaling()],
            [a.is_zero(), a.is_denormal(), a.is_infinite(), a.is_nan(), a.is_signaling()],
        );
        let mut exact = false;
        let whole = a.to_i128_r(12, Round::TowardZero, &mut exact);
        // Unlike the oracle, we count the sign of zero as a loss.
        exact &= !a.is_neg_zero();
        let expected = Rounded { value: Int::from_i64(12, whole.value as i64), exact };
        assert_eq!(
            x.to_signed(12),
            (whole.status != Status::INVALID_OP).then_some(expected),
            "{x:?}"
        );
        for modes in MODES {
            check_conversion::<F, ieee::Half>(a, format, F16, modes);
            check_conversion::<F, ieee::Quad>(a, format, F128, modes);
            let int = x.bits() as i64 >> (index % 64);
            let converted = Float::from_signed(format, &Int::from_i64(64, int), modes.0).unwrap();
            assert_eq!(converted.value, ours(F::from_i128_r(int.into(), modes.1).value), "{int}");
        }
    }
}

fn check_conversion<F: FloatConvert<T>, T: rustc_apfloat::Float>(
    value: F,
    from: FloatFormat,
    to: FloatFormat,
    (mode, round): (RoundingMode, Round),
) {
    let (float, mut lossy) = (Float::from_bits(from, value.to_bits()), false);
    if from != to && !value.is_nan() {
        let value = Float::from_bits(to, value.convert_r(round, &mut lossy).value.to_bits());
        assert_eq!(
            float.convert(to, mode),
            Some(Rounded { value, exact: !lossy }),
            "{float:?}, {mode:?}"
        );
    }
}

#[test]
fn operations_agree_with_another_soft_float() {
    check_against::<ieee::Float8E5M2>(F8E5M2);
    check_against::<ieee::Float8E4M3FN>(F8E4M3FN);
    check_against::<ieee::BFloat>(BF16);
    check_against::<ieee::Half>(F16);
    check_against::<ieee::Single>(F32);
    check_against::<ieee::Double>(F64);
    check_against::<ieee::X87DoubleExtended>(F80);
    check_against::<ieee::Quad>(F128);
}

#[test]
fn text_keeps_the_bits() {
    let unnormalized = [1 << 63, 1 << 64].map(|bits| Float::from_bits(F80, bits));
    for float in FloatFormat::ALL.into_iter().flat_map(samples).chain(unnormalized) {
        match spell(float) {
            (text, FloatSpelling::Decimal) => {
                assert_eq!(Float::from_decimal(float.format(), &text), Some(float))
            }
            (text, FloatSpelling::Hex) => {
                assert_eq!(u128::from_str_radix(&text[2..], 16), Ok(float.bits()))
            }
        }
    }
}

#[test]
fn literals_are_spelled_as_mlir_spells_them() {
    for (format, literal, expected) in [
        (F32, "-0.0", "-0.000000e+00"),
        (F32, "0.1", "1.000000e-01"),
        (F32, "3.14159274", "3.14159274"),
        (F32, "16777216.0", "0x4B800000"),
        (F32, "1.0e39", "0x7F800000"),
        (F64, "0.0012345678", "0.0012345678000000001"),
        (F64, "1.7976931348623157e308", "1.7976931348623157E+308"),
        (F4E2M1FN, "100.0", "6.000000e+00"),
        (F8E4M3FN, "464.0", "4.480000e+02"),
        (F8E4M3FN, "465.0", "0x7F"),
        (F8E4M3FNUZ, "-0.0", "0.000000e+00"),
        (F8E4M3FNUZ, "1000.0", "0x80"),
        (F8E8M0FNU, "3.0", "4.000000e+00"),
        (F8E8M0FNU, "0.0", "5.877470e-39"),
    ] {
        assert_eq!(spell(Float::from_decimal(format, literal).unwrap()).0, expected);
    }
}

#[test]
fn a_literal_is_rounded_once_however_long() {
    let bits = |format, text: &str| Float::from_decimal(format, text).map(Float::bits);
    let zeros = "0".repeat(100_000);
    assert_eq!(bits(F80, "0.3"), Some(0x3FFD_9999_9999_9999_999A));
    assert_eq!(bits(F16, &format!("2049.{zeros}")), Some(0x6800));
    assert_eq!(bits(F16, &format!("2049.{zeros}1")), Some(0x6801));
    assert_eq!(bits(F32, &format!("0.{zeros}1e100001")), Some(0x3F80_0000));
    assert_eq!(bits(F128, "1.0e99999999999999999999999"), Some(0x7FFF << 112));
    assert_eq!(bits(F128, "-1.0e-99999999999999999999999"), Some(1 << 127));
    for text in ["", ".", "1e", "inf", "--1", "1.2.3", "0x1"] {
        assert_eq!(bits(F64, text), None, "{text}");
    }
}

#[test]
fn literals_around_midpoints_round_as_in_another_soft_float() {
    fn check<F: rustc_apfloat::Float>(format: FloatFormat, step: usize) {
        let value = |bits| Float::from_bits(format, bits).to_f64();
        for bits in (0..(1 << (format.width() - 1)) - 1).step_by(step) {
            let middle = (value(bits) + value(bits + 1)) / 2.0;
            let exact = format!("{middle:.120e}");
            let texts = [
                format!("-{middle:.3e}"),
                format!("{middle:.17e}"),
                exact.replace('e', "1e"),
                exact,
            ];
            for text in texts.iter().filter(|_| middle.is_finite()) {
                let expected = text.parse::<F>().ok().map(F::to_bits);
                assert_eq!(Float::from_decimal(format, text).map(Float::bits), expected, "{text}");
            }
        }
    }
    check::<ieee::Half>(F16, 61);
    check::<ieee::BFloat>(BF16, 61);
    check::<ieee::Float8E5M2>(F8E5M2, 1);
    check::<ieee::Float8E4M3FN>(F8E4M3FN, 1);
}

#[test]
fn a_result_that_the_format_lacks_is_refused() {
    let (zero, one) = (Float::from_f64(F4E2M1FN, 0.0), Float::from_f64(F8E8M0FNU, 1.0));
    assert_eq!(zero.checked_div(zero), None);
    assert_eq!(one.checked_neg(), None);
    assert_eq!(one.checked_sub(Float::from_f64(F8E8M0FNU, 2.0)), None);
    assert_eq!(Float::from_f64(F32, -1.0).to_unsigned(8), None);
}

#[test]
fn extremes_order_zeros_and_differ_on_nans() {
    let [zero, negative, nan] = [0.0, -0.0, f64::NAN].map(|value| Float::from_f64(F32, value));
    let signaling = Float::from_bits(F32, 0x7F80_0001);
    assert_eq!([zero.minimum(negative), negative.maximum(zero)], [negative, zero]);
    assert_eq!([zero.minimum(nan), zero.minnum(nan), nan.maxnum(zero)], [nan, zero, zero]);
    assert_eq!(zero.maxnum(signaling).bits(), 0x7FC0_0001);
}

#[test]
fn a_converted_nan_keeps_the_top_of_its_payload() {
    for (bits, expected, exact) in
        [(0xFFC1_0000, 0xFFC1, true), (0x7FC0_0001, 0x7FC0, false), (0x7F81_0000, 0x7FC1, false)]
    {
        let converted = Float::from_bits(F32, bits).convert(BF16, RoundingMode::default());
        assert_eq!(converted, Some(Rounded { value: Float::from_bits(BF16, expected), exact }));
    }
}

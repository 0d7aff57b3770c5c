//! What the ops compute that become more than one op.

use ixir::context::FloatFormat::{self, F8E8M0FNU, F32, F64};
use ixir::context::{Float, RoundingMode};

use super::evaluate::{call, signed};
use super::lower;

/// Lowers a function of `%a` and `%b` whose body defines `%r`, and gives it as a closure.
fn compile([a, b, result]: [&str; 3], body: &str) -> impl Fn(u64, u64) -> u64 + use<> {
    let text =
        format!("func.func @f(%a: {a}, %b: {b}) -> {result} {{ {body}  return %r : {result} }}");
    let (ir, module) = lower(&text);
    move |a, b| call(&ir, module, "f", &[a, b])
}

/// Compares `body`, on all integers of one and of five bits, with `expected` where that has an answer.
/// It gets the width, and the operands without and with their signs.
fn check_integers(body: &str, expected: impl Fn(u32, [i64; 2], [i64; 2]) -> Option<i64>) {
    for width in [1, 5] {
        let ty = &format!("i{width}");
        let run = compile([ty; 3], &body.replace('T', ty));
        for (a, b) in (0..1 << width).flat_map(|a| (0..1 << width).map(move |b| (a, b))) {
            let answer =
                expected(width, [a as i64, b as i64], [a, b].map(|own| signed(own, width)));
            if let Some(answer) = answer {
                assert_eq!(
                    run(a, b),
                    answer as u64 % (1 << width),
                    "{body} of {a} and {b} as {ty}"
                );
            }
        }
    }
}

fn exact_quotient(width: u32, [a, b]: [i64; 2]) -> Option<f64> {
    (b != 0 && (a, b) != (-1 << (width - 1), -1)).then(|| a as f64 / b as f64)
}

fn small_formats() -> impl Iterator<Item = FloatFormat> {
    FloatFormat::ALL.into_iter().filter(|format| format.width() <= 8)
}

#[track_caller]
fn assert_same(bits: u64, expected: Float, input: Float) {
    let actual = Float::from_bits(expected.format(), bits.into());
    let is_same = actual.bits() == expected.bits() || (actual.is_nan() && expected.is_nan());
    assert!(is_same, "{input:?} gives {actual:?}, not {expected:?}");
}

#[test]
fn rounded_divisions_are_right_wherever_they_are_defined() {
    check_integers("%r = arith.ceildivui %a, %b : T", |_, [a, b], _| (a + b - 1).checked_div(b));
    check_integers("%r = arith.ceildivsi %a, %b : T", |width, _, operands| {
        Some(exact_quotient(width, operands)?.ceil() as i64)
    });
    check_integers("%r = arith.floordivsi %a, %b : T", |width, _, operands| {
        Some(exact_quotient(width, operands)?.floor() as i64)
    });
}

#[test]
fn the_least_index_divided_and_rounded_up_is_negative() {
    let divide = |op: &str| compile(["index"; 3], &format!("%r = index.{op} %a, %b"));
    assert_eq!(divide("ceildivs")(i64::MIN as u64, 4) as i64, i64::MIN / 4);
    assert_eq!(divide("floordivs")(i64::MIN as u64, 3) as i64, i64::MIN / 3 - 1);
    assert_eq!(divide("ceildivu")(u64::MAX, 2), 1 << 63);
}

#[test]
fn extended_arithmetic_gives_both_halves() {
    check_integers("%r, %h = arith.mulsi_extended %a, %b : T", |_, _, [a, b]| Some(a * b));
    check_integers("%l, %r = arith.mulsi_extended %a, %b : T", |w, _, [a, b]| Some((a * b) >> w));
    check_integers("%l, %r = arith.mului_extended %a, %b : T", |w, [a, b], _| Some((a * b) >> w));
    check_integers(
        "%s, %c = arith.addui_extended %a, %b : T, i1
         %zero = arith.constant 0 : T
         %r = arith.select %c, %s, %zero : T",
        |width, [a, b], _| Some((a + b) * ((a + b) >> width)),
    );
}

#[test]
fn an_integer_power_wraps_and_rounds_towards_zero() {
    check_integers("%r = math.ipowi %a, %b : T", |_, _, [base, exponent]| match base {
        0 if exponent < 0 => None,
        ..=-2 | 2.. if exponent < 0 => Some(0),
        _ => Some(base.wrapping_pow(exponent.unsigned_abs() as u32)),
    });
}

#[test]
fn a_wide_exponent_keeps_the_sign_of_its_power() {
    let power = compile(["f32", "i64", "f32"], "%r = math.fpowi %a, %b : f32, i64");
    let power = |base: f32, n: i64| f32::from_bits(power(base.to_bits().into(), n as u64) as u32);
    assert_eq!(
        [power(-1.0, i64::MAX), power(-1.0, i64::MIN), power(-2.0, -3)],
        [-1.0, 1.0, -0.125]
    );
}

#[test]
fn every_small_float_extends_to_its_value() {
    for format in small_formats() {
        let name = format.name();
        let extend = compile([name, "i1", "f64"], &format!("%r = arith.extf %a : {name} to f64"));
        for code in 0..1 << format.width() {
            let small = Float::from_bits(format, code.into());
            assert_same(extend(code, 0), Float::from_f64(F64, small.to_f64()), small);
        }
    }
}

#[test]
fn truncating_to_a_small_float_rounds_once() {
    for format in small_formats().filter(|&format| format != F8E8M0FNU) {
        // Each value, the midpoint to the next, and some that overflow.
        let value = |code: u128| Float::from_bits(format, code).to_f64();
        let mut inputs = vec![f64::INFINITY, f64::NAN, 1e30, 1e-30];
        for code in 1..1 << (format.width() - 1) {
            let (low, high) = (value(code - 1), value(code));
            inputs.extend([low, (low + high) / 2.0, high + (high - low) / 2.0]);
        }
        for wide in [F32, F64] {
            let body = format!("%r = arith.truncf %a : {} to {}", wide.name(), format.name());
            let truncate = compile([wide.name(), "i1", format.name()], &body);
            for (number, &input) in inputs.iter().enumerate() {
                let signed = if number % 2 == 0 { input } else { -input };
                let bits = Float::from_f64(wide, signed).bits() as u64;
                for bits in [bits, bits + 1, bits.saturating_sub(1)] {
                    let input = Float::from_bits(wide, bits.into());
                    if let Some(rounded) = input.convert(format, RoundingMode::NearestTiesToEven) {
                        assert_same(truncate(bits, 0), rounded.value, input);
                    }
                }
            }
        }
    }
}

#[test]
fn truncation_follows_its_rounding_mode() {
    let modes = [
        ("to_nearest_even", RoundingMode::NearestTiesToEven),
        ("to_nearest_away", RoundingMode::NearestTiesToAway),
        ("upward", RoundingMode::TowardPositive),
        ("downward", RoundingMode::TowardNegative),
        ("toward_zero", RoundingMode::TowardZero),
    ];
    let (half, least) = (f64::from(f32::EPSILON) / 2.0, f64::from(f32::from_bits(1)));
    let greatest = f64::from(f32::MAX);
    let near_one = [0.0, 0.5, 1.0, 1.5, 3.0, -0.5].map(|steps| 1.0 + steps * half);
    let extremes = [0.0, 1e-300, least / 2.0, greatest, greatest.next_up(), 1e300, f64::INFINITY];
    for (keyword, mode) in modes {
        let body = format!("%r = arith.truncf %a {keyword} : f64 to f32");
        let truncate = compile(["f64", "i1", "f32"], &body);
        for input in near_one.into_iter().chain(extremes).chain([f64::NAN]).flat_map(|x| [x, -x]) {
            let exact = Float::from_f64(F64, input);
            assert_same(
                truncate(input.to_bits(), 0),
                exact.convert(F32, mode).unwrap().value,
                exact,
            );
        }
    }
}

#[test]
fn a_scale_counts_by_its_exponent_alone() {
    let (small, bits) = ("f4E2M1FN", |x: f32| u64::from(x.to_bits()));
    let one_and_a_half = 0b0011;
    let body = format!("%r = arith.scaling_extf %a, %b : {small}, f32 to f32");
    assert_eq!(compile([small, "f32", "f32"], &body)(one_and_a_half, bits(7.0)), bits(6.0));
    let body = format!("%r = arith.scaling_truncf %a, %b : f32, f8E8M0FNU to {small}");
    assert_eq!(compile(["f32", "f8E8M0FNU", small], &body)(bits(6.0), 127 + 2), one_and_a_half);
}

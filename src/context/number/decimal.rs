//! Floats as decimal text. What is written always reads back to the same bits.

use std::iter::repeat_n;

use num_bigint::BigUint;

use super::digits::{Digits, bits_to_digits, leading_digits};
use super::exact::{Exact, Truncated};
use super::int::parse_magnitude;
use super::{Float, FloatFormat, RoundingMode};

/// How [`Float::write`] spelled a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatSpelling {
    /// As a number with a decimal point.
    Decimal,
    /// As its bits in hexadecimal, which reads as an integer unless a type says otherwise.
    Hex,
}

impl Float {
    /// The float nearest to a literal such as `-12.5e3`, rounded once. Linear in the text, whatever
    /// its exponent.
    ///
    /// Gives `None` if `text` is no such literal, or is below zero and the format unsigned.
    #[doc(alias = "convertFromString")]
    pub fn from_decimal(format: FloatFormat, text: &str) -> Option<Float> {
        let (negative, magnitude) = split_sign(text);
        Float::from_signed_decimal(format, negative, magnitude)
    }

    /// As [`from_decimal`](Self::from_decimal), with the sign apart from the `magnitude`.
    pub(crate) fn from_signed_decimal(
        format: FloatFormat,
        negative: bool,
        magnitude: &str,
    ) -> Option<Float> {
        Float::from_host_decimal(format, negative, magnitude)
            .or_else(|| Decimal::parse(negative, magnitude)?.round(format))
    }

    /// Parses with the standard library, where that is sure to give the nearest float.
    #[inline]
    fn from_host_decimal(format: FloatFormat, negative: bool, magnitude: &str) -> Option<Float> {
        // It also reads `inf`, and it caps exponents, which matters only with a very long mantissa.
        if !magnitude.as_bytes().first()?.is_ascii_digit() || magnitude.len() >= MAX_DIGITS {
            return None;
        }
        let sign = 1 - 2 * i8::from(negative);
        let as_f64 = || magnitude.parse().ok().map(|value: f64| value.copysign(sign.into()));
        match format {
            FloatFormat::F32 => Some(magnitude.parse::<f32>().ok()?.copysign(sign.into()).into()),
            FloatFormat::F64 => Some(as_f64()?.into()),
            FloatFormat::F80 | FloatFormat::F128 | FloatFormat::F8E8M0FNU => None,
            _ => {
                // Every midpoint of a narrower format is an `f64`. So rounding twice can go wrong
                // only if the first step ends on one.
                let truncated =
                    Truncated::from_f64(as_f64()?, format).filter(|cut| !cut.is_tie())?;
                Some(truncated.round(format, RoundingMode::NearestTiesToEven).value)
            }
        }
    }

    /// Appends the value as MLIR spells it: with six significant digits if those identify it, else
    /// with all that the format can need, else as its bits.
    pub fn write(self, out: &mut Vec<u8>) -> FloatSpelling {
        let start = out.len();
        let reads_back = |text: &[u8]| {
            str::from_utf8(text)
                .is_ok_and(|text| Float::from_decimal(self.format(), text) == Some(self))
        };
        if let Some((significand, exponent)) = self.significand_and_exponent() {
            let decimal =
                |precision| Decimal::new(self.is_negative(), significand, exponent, precision);
            decimal(6).write_scientific(out, 6, b'e', 2);
            if reads_back(&out[start..]) {
                return FloatSpelling::Decimal;
            }
            out.truncate(start);
            let precision = 2 + bits_to_digits(self.format().precision().into());
            decimal(precision).write_natural(out, precision);
            if out[start..].contains(&b'.') && reads_back(&out[start..]) {
                return FloatSpelling::Decimal;
            }
            out.truncate(start);
        }
        out.extend_from_slice(format!("{:#X}", self.bits()).as_bytes());
        FloatSpelling::Hex
    }
}

/// No value of any format, nor any midpoint between two, has this many significant digits.
const MAX_DIGITS: usize = 12_000;

/// Ten to this power is above every format's range, and its reciprocal is below.
const MAX_MAGNITUDE: i64 = 5_000;

/// The most zeros that are written in place of an exponent.
const MAX_PADDING: i64 = 3;

/// The integer that the ASCII `digits` spell, times ten to the `exponent`.
struct Decimal {
    negative: bool,
    digits: Digits,
    exponent: i64,
}

impl Decimal {
    /// Keeps at most `precision` digits of `significand` times two to the `exponent`, without
    /// trailing zeros.
    ///
    /// To match MLIR this rounds the [`leading_digits`] half up. There may be no extra digit to
    /// round with, so the result is not always the nearest.
    fn new(negative: bool, significand: u128, exponent: i64, precision: usize) -> Decimal {
        let (mut digits, mut exponent) = leading_digits(significand, exponent, precision);
        exponent += digits.len() as i64;
        let round_up = digits.get(precision).is_some_and(|&digit| digit >= b'5');
        digits.truncate(precision);
        let dropped = if round_up { b'9' } else { b'0' };
        let kept = digits.iter().rposition(|&digit| digit != dropped).map_or(0, |last| last + 1);
        digits.truncate(kept);
        match digits.last_mut() {
            Some(last) => *last += u8::from(round_up),
            None if round_up => (digits, exponent) = (Digits::from_slice(b"1"), exponent + 1),
            None => digits.push(b'0'),
        }
        Decimal { negative, exponent: exponent - digits.len() as i64, digits }
    }

    /// Reads a literal without a sign, and drops its leading zeros.
    fn parse(negative: bool, text: &str) -> Option<Decimal> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0 || !digits.clone().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let exponent = parse_exponent(exponent)? - fraction.len() as i64;
        Some(Decimal {
            negative,
            digits: digits.skip_while(|&byte| byte == b'0').collect(),
            exponent,
        })
    }

    /// The digits have no leading zero.
    fn round(mut self, format: FloatFormat) -> Option<Float> {
        let magnitude =
            (self.exponent + self.digits.len() as i64).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
        if self.digits.len() > MAX_DIGITS {
            let inexact = self.digits.drain(MAX_DIGITS..).any(|digit| digit != b'0');
            self.digits.push(b'0' + u8::from(inexact));
        }
        let exponent = magnitude - self.digits.len() as i64;
        let significand =
            if self.digits.is_empty() { BigUint::ZERO } else { parse_magnitude(&self.digits, 10)? };
        let mut exact = Exact { negative: self.negative, significand, exponent };
        let scale = BigUint::from(5u8).pow(exponent.unsigned_abs() as u32);
        if exponent >= 0 {
            exact.significand *= scale;
        } else {
            exact = exact.divide(&scale, format);
        }
        Some(exact.round(format, RoundingMode::NearestTiesToEven)?.value)
    }

    /// Writes the digits without an exponent, unless that takes too many zeros or implies more than
    /// `precision` digits.
    fn write_natural(&self, out: &mut Vec<u8>, precision: usize) {
        let whole = self.exponent + self.digits.len() as i64;
        if self.exponent > MAX_PADDING || whole > precision as i64 || 1 - whole > MAX_PADDING {
            return self.write_scientific(out, 1, b'E', 1);
        }
        out.extend(self.negative.then_some(b'-'));
        let (before, after) = self.digits.split_at((whole.max(0) as usize).min(self.digits.len()));
        out.extend_from_slice(if before.is_empty() { b"0" } else { before });
        out.extend(repeat_n(b'0', self.exponent.max(0) as usize));
        if !after.is_empty() {
            out.push(b'.');
            out.extend(repeat_n(b'0', (-whole).max(0) as usize));
            out.extend_from_slice(after);
        }
    }

    /// Pads the fraction and the exponent with zeros up to the given numbers of digits.
    fn write_scientific(
        &self,
        out: &mut Vec<u8>,
        fraction_digits: usize,
        marker: u8,
        exponent_digits: usize,
    ) {
        let fraction = &self.digits[1..];
        out.extend(self.negative.then_some(b'-'));
        out.extend([self.digits[0], b'.']);
        out.extend_from_slice(fraction);
        out.extend(repeat_n(b'0', fraction_digits.saturating_sub(fraction.len())));
        let exponent = self.exponent + fraction.len() as i64;
        out.extend([marker, if exponent < 0 { b'-' } else { b'+' }]);
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(exponent.unsigned_abs()).as_bytes();
        out.extend(repeat_n(b'0', exponent_digits.saturating_sub(digits.len())));
        out.extend_from_slice(digits);
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// Saturates far beyond the length of any text, but where sums cannot overflow.
fn parse_exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let digit = |byte| char::from(byte).to_digit(10).map(i64::from);
    let magnitude =
        digits.bytes().try_fold(0, |sum, byte| Some((sum * 10 + digit(byte)?).min(1 << 56)))?;
    (!digits.is_empty()).then_some(if negative { -magnitude } else { magnitude })
}

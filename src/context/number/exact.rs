//! Unrounded binary numbers, and the one routine that rounds them into any format.
//!
//! Every float operation computes its result here and rounds it once.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::{Float, FloatFormat, Rounded};

/// How to round a value that lies between two values of a format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RoundingMode {
    /// The nearer one, and the even one in a tie.
    #[default]
    NearestTiesToEven,
    /// The nearer one, and the one further from zero in a tie.
    NearestTiesToAway,
    /// The greater one.
    TowardPositive,
    /// The lesser one.
    TowardNegative,
    /// The one nearer to zero.
    TowardZero,
}

/// `significand` times two to the `exponent`, with a separate sign, so that zero is signed too.
pub(super) struct Exact {
    pub(super) negative: bool,
    pub(super) significand: BigUint,
    pub(super) exponent: i64,
}

impl Exact {
    pub(super) fn new(value: BigInt, exponent: i64) -> Exact {
        let (sign, significand) = value.into_parts();
        Exact { negative: sign == Sign::Minus, significand, exponent }
    }

    /// The value in units of two to the `exponent`, rounded toward zero.
    pub(super) fn in_units(&self, exponent: i64) -> BigInt {
        let sign = if self.negative { Sign::Minus } else { Sign::Plus };
        BigInt::from_biguint(sign, shift(&self.significand, self.exponent - exponent))
    }

    /// Whether the value is a multiple of two to the `exponent`.
    pub(super) fn is_multiple_of(&self, exponent: i64) -> bool {
        self.significand
            .trailing_zeros()
            .is_none_or(|zeros| self.exponent + zeros.cast_signed() >= exponent)
    }

    /// A number that rounds into `format` as the true quotient by `divisor` does: it has two bits
    /// to spare, and the lower one records any remainder.
    pub(super) fn divide(self, divisor: &BigUint, format: FloatFormat) -> Exact {
        let scale = (divisor.bits() + u64::from(format.precision()) + 2)
            .saturating_sub(self.significand.bits());
        let (mut significand, remainder) = (self.significand << scale).div_rem(divisor);
        if !remainder.is_zero() {
            significand.set_bit(0, true);
        }
        Exact {
            negative: self.negative,
            significand,
            exponent: self.exponent - scale.cast_signed(),
        }
    }

    /// `None` only for a negative number in an unsigned format.
    pub(super) fn round(&self, format: FloatFormat, mode: RoundingMode) -> Option<Rounded<Float>> {
        if self.significand.is_zero() {
            let value = Float::from_rank(format, self.negative, 0);
            return Some(Rounded {
                value,
                exact: value.is_zero() && value.is_negative() == self.negative,
            });
        }
        if self.negative && format.sign_bit() == 0 {
            return None;
        }
        let unit = format.unit_below(self.exponent + self.significand.bits().cast_signed());
        let kept = shift(&self.significand, self.exponent - unit)
            .to_u128()
            .expect("a precision is under 128 bits");
        let half =
            u64::try_from(unit - 1 - self.exponent).is_ok_and(|bit| self.significand.bit(bit));
        let sticky = !self.is_multiple_of(unit - 1);
        Some(Truncated { negative: self.negative, kept, unit, half, sticky }.round(format, mode))
    }
}

/// A number that is truncated to a format's precision: `kept` times two to the `unit`, and a
/// remainder.
pub(super) struct Truncated {
    negative: bool,
    kept: u128,
    unit: i64,
    /// The first bit of the remainder, and whether any later one is set.
    half: bool,
    sticky: bool,
}

impl Truncated {
    /// Truncates a finite `f64` for a format of lower precision.
    pub(super) fn from_f64(value: f64, format: FloatFormat) -> Option<Truncated> {
        let (significand, exponent) = Float::from(value).significand_and_exponent()?;
        let unit =
            format.unit_below(exponent + i64::from(u128::BITS - significand.leading_zeros()));
        let cut = u32::try_from(unit - exponent - 1).ok()?;
        let halves = significand.unbounded_shr(cut);
        Some(Truncated {
            negative: value.is_sign_negative(),
            kept: halves >> 1,
            unit,
            half: halves & 1 == 1,
            sticky: halves.unbounded_shl(cut) != significand,
        })
    }

    /// Whether it lies exactly halfway between its two neighbours in the format.
    pub(super) fn is_tie(&self) -> bool {
        self.half && !self.sticky
    }

    /// The format has a sign if the number is negative.
    pub(super) fn round(&self, format: FloatFormat, mode: RoundingMode) -> Rounded<Float> {
        let Truncated { kept, unit, half, sticky, .. } = *self;
        let exact = !half && !sticky;
        let inward = match mode {
            RoundingMode::NearestTiesToEven | RoundingMode::NearestTiesToAway => false,
            RoundingMode::TowardPositive => self.negative,
            RoundingMode::TowardNegative => !self.negative,
            RoundingMode::TowardZero => true,
        };
        let grow = match mode {
            RoundingMode::NearestTiesToEven => half && (kept & 1 == 1 || sticky),
            RoundingMode::NearestTiesToAway => half,
            _ => !exact && !inward,
        };
        // A carry out of the significand moves into the exponent, which is the right next value.
        let binade = u128::from((unit - format.least_exponent()).cast_unsigned());
        let rank = binade
            .saturating_mul(1 << format.fraction_bits())
            .saturating_add(kept + u128::from(grow));
        if rank <= format.max_rank() {
            return Rounded { value: Float::from_rank(format, self.negative, rank), exact };
        }
        let beyond = Float::infinity_or_nan(format, self.negative).filter(|_| !inward);
        let value =
            beyond.unwrap_or_else(|| Float::from_rank(format, self.negative, format.max_rank()));
        Rounded { value, exact: false }
    }
}

/// Shifts left by a positive `amount`, and right by a negative one.
fn shift(value: &BigUint, amount: i64) -> BigUint {
    if amount >= 0 { value << amount } else { value >> amount.unsigned_abs() }
}

//! Arithmetic on [`Float`], rounded to nearest with ties to even.
//!
//! NaNs never come from the host, so results are the same on every machine: the first NaN operand
//! is passed on, made quiet, and an invalid operation gives the positive quiet NaN.

use std::cmp::Ordering;

use num_traits::Zero;

use super::exact::Exact;
use super::float::Class;
use super::format::Specials;
use super::{Float, FloatFormat, RoundingMode};

impl Float {
    /// The sum.
    #[doc(alias = "add")]
    #[track_caller]
    pub fn checked_add(self, rhs: Float) -> Option<Float> {
        self.shortcut(rhs, |a, b| a + b).or_else(|| self.sum(rhs, rhs.is_negative()))
    }

    /// The difference.
    #[doc(alias = "subtract")]
    #[track_caller]
    pub fn checked_sub(self, rhs: Float) -> Option<Float> {
        self.shortcut(rhs, |a, b| a - b).or_else(|| self.sum(rhs, !rhs.is_negative()))
    }

    /// The product.
    #[doc(alias = "multiply")]
    #[track_caller]
    pub fn checked_mul(self, rhs: Float) -> Option<Float> {
        let negative = self.is_negative() != rhs.is_negative();
        self.shortcut(rhs, |a, b| a * b).or_else(|| match (self.to_exact(), rhs.to_exact()) {
            (Some(a), Some(b)) => self.nearest(Exact {
                negative,
                significand: a.significand * b.significand,
                exponent: a.exponent + b.exponent,
            }),
            _ if self.is_zero() || rhs.is_zero() => Float::nan(self.format()),
            _ => Float::infinity_or_nan(self.format(), negative),
        })
    }

    /// The quotient.
    #[doc(alias = "divide")]
    #[track_caller]
    pub fn checked_div(self, rhs: Float) -> Option<Float> {
        let (format, negative) = (self.format(), self.is_negative() != rhs.is_negative());
        self.shortcut(rhs, |a, b| a / b).or_else(|| match (self.to_exact(), rhs.to_exact()) {
            (Some(a), Some(b)) if !rhs.is_zero() => self.nearest(
                Exact { negative, exponent: a.exponent - b.exponent, ..a }
                    .divide(&b.significand, format),
            ),
            (Some(_), None) => Some(Float::from_rank(format, negative, 0)),
            (_, Some(_)) if !self.is_zero() => Float::infinity_or_nan(format, negative),
            _ => Float::nan(format),
        })
    }

    /// The remainder of a division rounded toward zero, as C's `fmod` gives it.
    #[doc(alias = "mod", alias = "fmod")]
    #[track_caller]
    pub fn checked_rem(self, rhs: Float) -> Option<Float> {
        self.shortcut(rhs, |a, b| a % b).or_else(|| match (self.to_exact(), rhs.to_exact()) {
            (Some(a), Some(b)) if !rhs.is_zero() => {
                let unit = a.exponent.min(b.exponent);
                self.nearest(Exact {
                    negative: a.negative,
                    ..Exact::new(a.in_units(unit) % b.in_units(unit), unit)
                })
            }
            (Some(_), None) => Some(self),
            _ => Float::nan(self.format()),
        })
    }

    /// The value with its sign flipped. A format without a negative zero leaves its zero and its
    /// NaN as they are.
    #[doc(alias = "changeSign")]
    pub fn checked_neg(self) -> Option<Float> {
        let (format, sign) = (self.format(), self.format().sign_bit());
        let unsigned = format.specials() == Specials::NanIsNegativeZero && self.bits() & !sign == 0;
        (sign != 0)
            .then(|| if unsigned { self } else { Float::from_bits(format, self.bits() ^ sign) })
    }

    /// Orders the values, the two zeros being equal. `None` if either is a NaN.
    #[track_caller]
    pub fn compare(self, rhs: Float) -> Option<Ordering> {
        self.check_format(rhs);
        Some(self.signed_rank()?.cmp(&rhs.signed_rank()?))
    }

    /// The lesser value, negative zero being below positive zero; a NaN if either is one.
    #[must_use]
    #[track_caller]
    pub fn minimum(self, rhs: Float) -> Float {
        self.extreme(rhs, Ordering::Less)
    }

    /// The greater value, positive zero being above negative zero; a NaN if either is one.
    #[must_use]
    #[track_caller]
    pub fn maximum(self, rhs: Float) -> Float {
        self.extreme(rhs, Ordering::Greater)
    }

    /// Like [`minimum`](Float::minimum), but if one operand is a quiet NaN, the result is the other.
    #[must_use]
    #[track_caller]
    pub fn minnum(self, rhs: Float) -> Float {
        self.extreme_number(rhs, Ordering::Less)
    }

    /// Like [`maximum`](Float::maximum), but if one operand is a quiet NaN, the result is the other.
    #[must_use]
    #[track_caller]
    pub fn maxnum(self, rhs: Float) -> Float {
        self.extreme_number(rhs, Ordering::Greater)
    }

    /// The result when an operand is a NaN, or when the host can compute it.
    #[track_caller]
    fn shortcut(self, rhs: Float, host: impl Fn(f64, f64) -> f64) -> Option<Float> {
        self.check_format(rhs);
        let bits = match self.format() {
            FloatFormat::F64 => {
                host(f64::from_bits(self.bits() as u64), f64::from_bits(rhs.bits() as u64))
                    .to_bits()
            }
            // Rounding twice is harmless here, as `f64` has over twice the precision.
            FloatFormat::F32 => {
                let widen = |float: Float| f32::from_bits(float.bits() as u32).into();
                (host(widen(self), widen(rhs)) as f32).to_bits().into()
            }
            _ => return self.first_nan(rhs),
        };
        let result = Float::from_bits(self.format(), bits.into());
        if result.is_nan() { self.first_nan(rhs) } else { Some(result) }
    }

    /// Adds the magnitude of `rhs` with the sign `negative`. Neither operand is a NaN.
    fn sum(self, rhs: Float, negative: bool) -> Option<Float> {
        match (self.to_exact(), rhs.to_exact()) {
            (Some(a), Some(b)) => {
                let unit = a.exponent.min(b.exponent);
                let mut sum =
                    Exact::new(a.in_units(unit) + Exact { negative, ..b }.in_units(unit), unit);
                sum.negative |= sum.significand.is_zero() && a.negative && negative;
                self.nearest(sum)
            }
            (None, None) if self.is_negative() != negative => Float::nan(self.format()),
            (None, _) => Some(self),
            (_, None) => Float::infinity_or_nan(self.format(), negative),
        }
    }

    #[track_caller]
    fn extreme(self, rhs: Float, wanted: Ordering) -> Float {
        let order =
            self.compare(rhs).map(|order| order.then(rhs.is_negative().cmp(&self.is_negative())));
        self.first_nan(rhs).unwrap_or(if order == Some(wanted.reverse()) { rhs } else { self })
    }

    #[track_caller]
    fn extreme_number(self, rhs: Float, wanted: Ordering) -> Float {
        self.check_format(rhs);
        match [self, rhs].into_iter().find(|float| float.is_signaling()) {
            Some(signaling) => signaling.quieted(),
            None if self.is_nan() => rhs,
            None if rhs.is_nan() => self,
            None => self.extreme(rhs, wanted),
        }
    }

    fn first_nan(self, rhs: Float) -> Option<Float> {
        [self, rhs].into_iter().find(|float| float.is_nan()).map(Float::quieted)
    }

    fn nearest(self, exact: Exact) -> Option<Float> {
        Some(exact.round(self.format(), RoundingMode::NearestTiesToEven)?.value)
    }

    fn signed_rank(self) -> Option<i128> {
        let rank = match self.class() {
            Class::Finite { rank } => rank.cast_signed(),
            Class::Infinite => i128::MAX,
            Class::Nan => return None,
        };
        Some(if self.is_negative() { -rank } else { rank })
    }

    #[track_caller]
    fn check_format(self, rhs: Float) {
        let (left, right) = (self.format(), rhs.format());
        assert!(left == right, "the floats' formats differ: {left} and {right}");
    }
}

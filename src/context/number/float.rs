//! Floats of every format: their encoding, classification and conversions.

use std::fmt;

use num_bigint::BigInt;

use super::exact::Exact;
use super::format::Specials;
use super::{FloatFormat, Int, RoundingMode};

/// A floating-point number in any [`FloatFormat`].
///
/// Equality and hashing are of the bits, so a NaN equals itself and the two zeros differ;
/// [`compare`](Float::compare) orders the values. An operation gives `None` when the format cannot
/// represent its result: a NaN or an infinity in a format with neither, or a negative number in an
/// unsigned one. A method that takes two floats panics if their formats differ.
///
/// ```
/// use ixir::context::{Float, FloatFormat, RoundingMode};
///
/// let third = Float::from(1.0f32).checked_div(Float::from(3.0f32)).unwrap();
/// assert_eq!(third, Float::from(1.0f32 / 3.0));
///
/// let half = third.convert(FloatFormat::F16, RoundingMode::TowardZero).unwrap();
/// assert!(!half.exact);
/// assert_eq!(half.value.to_f64(), 0.333251953125);
/// ```
#[doc(alias = "APFloat")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatFormat,
    bits: u128,
}

/// The result of a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rounded<T> {
    /// The converted value.
    pub value: T,
    /// Whether nothing was lost: no digit, sign of zero, NaN payload or signal.
    pub exact: bool,
}

impl Float {
    /// The float that the low [`width`](FloatFormat::width) of `bits` encode.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Float {
        Float { format, bits: bits & (u128::MAX >> (128 - format.width())) }
    }

    /// The float nearest to `value`.
    ///
    /// # Panics
    /// If the format cannot represent `value`. [`convert`](Float::convert) gives `None`
    /// instead.
    #[track_caller]
    pub fn from_f64(format: FloatFormat, value: f64) -> Float {
        match Float::from(value).convert(format, RoundingMode::default()) {
            Some(rounded) => rounded.value,
            None => panic!("{format} cannot hold {value}"),
        }
    }

    /// The signed value of `int`, rounded. `None` if it is negative and the format unsigned.
    #[doc(alias = "convertFromAPInt")]
    pub fn from_signed(
        format: FloatFormat,
        int: &Int,
        mode: RoundingMode,
    ) -> Option<Rounded<Float>> {
        Exact::new(int.signed().into_owned(), 0).round(format, mode)
    }

    /// The unsigned value of `int`, rounded.
    pub fn from_unsigned(format: FloatFormat, int: &Int, mode: RoundingMode) -> Rounded<Float> {
        Exact::new(int.unsigned(), 0)
            .round(format, mode)
            .expect("every format has positive numbers")
    }

    /// The format.
    #[doc(alias = "getSemantics")]
    #[inline]
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The encoding, in the low bits.
    #[doc(alias = "bitcastToAPInt")]
    #[inline]
    pub fn bits(self) -> u128 {
        self.bits
    }

    /// Whether the sign bit is set, as it may be in a zero or a NaN.
    pub fn is_negative(self) -> bool {
        self.bits & self.format.sign_bit() != 0
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        self.class() == Class::Finite { rank: 0 }
    }

    /// Whether this is exactly one.
    pub fn is_one(self) -> bool {
        let fraction = self.format.fraction_bits();
        let binade = 1 - self.format.least_exponent() - i64::from(fraction);
        let rank = u128::from(binade.cast_unsigned()) << fraction;
        !self.is_negative() && self.class() == Class::Finite { rank }
    }

    /// Whether this is nearer to zero than the least normal value, and not zero.
    #[doc(alias = "isDenormal")]
    pub fn is_subnormal(self) -> bool {
        let least_normal = 1 << self.format.fraction_bits();
        matches!(self.class(), Class::Finite { rank } if (1..least_normal).contains(&rank))
    }

    /// Whether this is an infinity of either sign.
    pub fn is_infinite(self) -> bool {
        self.class() == Class::Infinite
    }

    /// Whether this is a NaN.
    pub fn is_nan(self) -> bool {
        self.class() == Class::Nan
    }

    /// Whether this is a signaling NaN.
    pub fn is_signaling(self) -> bool {
        self.is_nan() && self.quieted() != self
    }

    /// The nearest `f64`.
    #[doc(alias = "convertToDouble")]
    pub fn to_f64(self) -> f64 {
        let rounded = self
            .convert(FloatFormat::F64, RoundingMode::default())
            .expect("f64 has every kind of value");
        f64::from_bits(rounded.value.bits as u64)
    }

    /// The value in another format. An infinity becomes a NaN if `format` has only those; a NaN
    /// becomes quiet, and keeps the top of its payload.
    pub fn convert(self, format: FloatFormat, mode: RoundingMode) -> Option<Rounded<Float>> {
        match self.class() {
            _ if format == self.format => Some(Rounded { value: self, exact: true }),
            Class::Finite { .. } => self.to_exact()?.round(format, mode),
            Class::Infinite => {
                let value = Float::infinity_or_nan(format, self.is_negative())?;
                Some(Rounded { value, exact: value.is_infinite() })
            }
            Class::Nan => self.convert_nan(format),
        }
    }

    /// The value rounded toward zero, as a signed integer. `None` if it is not finite or does not
    /// fit `width` bits.
    ///
    /// # Panics
    /// If `width` is too great for an [`Int`].
    #[doc(alias = "convertToInteger")]
    #[track_caller]
    pub fn to_signed(self, width: u32) -> Option<Rounded<Int>> {
        self.to_int(width, |int| int.signed().into_owned())
    }

    /// The value rounded toward zero, as an unsigned integer. `None` if it is not finite or does
    /// not fit `width` bits.
    ///
    /// # Panics
    /// If `width` is too great for an [`Int`].
    #[track_caller]
    pub fn to_unsigned(self, width: u32) -> Option<Rounded<Int>> {
        self.to_int(width, Int::unsigned)
    }

    /// The finite value of a [rank](FloatFormat::max_rank). A zero that the format lacks becomes
    /// its nearest value.
    pub(super) fn from_rank(format: FloatFormat, negative: bool, rank: u128) -> Float {
        let magnitude = match format {
            FloatFormat::F8E8M0FNU => rank.saturating_sub(1),
            FloatFormat::F80 => {
                (rank >> 63 << 64) | (u128::from(rank >> 63 != 0) << 63) | (rank & low_bits(63))
            }
            _ => rank,
        };
        let negative = negative && (rank != 0 || format.specials() != Specials::NanIsNegativeZero);
        Float { format, bits: if negative { magnitude | format.sign_bit() } else { magnitude } }
    }

    /// The result of an overflow: an infinity, or else a NaN, if the format has either.
    pub(super) fn infinity_or_nan(format: FloatFormat, negative: bool) -> Option<Float> {
        match format.specials() {
            Specials::Ieee | Specials::NanIsAllOnes => {
                Some(Float::from_rank(format, negative, format.max_rank() + 1))
            }
            Specials::NanIsNegativeZero => Some(Float { format, bits: format.sign_bit() }),
            Specials::None => None,
        }
    }

    /// The NaN that an invalid operation gives.
    pub(super) fn nan(format: FloatFormat) -> Option<Float> {
        Float::infinity_or_nan(format, false).map(Float::quieted)
    }

    /// Sets the bit that makes a NaN quiet, in the formats that have one.
    pub(super) fn quieted(self) -> Float {
        match self.format.specials() {
            Specials::Ieee => {
                Float { bits: self.bits | 1 << (self.format.fraction_bits() - 1), ..self }
            }
            _ => self,
        }
    }

    #[inline]
    pub(super) fn class(self) -> Class {
        let format = self.format;
        let magnitude = self.bits & !format.sign_bit();
        let rank = match format {
            FloatFormat::F8E8M0FNU => magnitude + 1,
            // The stored leading bit may be clear only in a subnormal; with it set, that is the
            // least binade.
            FloatFormat::F80 => match (magnitude >> 64, magnitude >> 63 & 1) {
                (0, _) => magnitude,
                (_, 0) => return Class::Nan,
                (exponent, _) => (exponent << 63) | (magnitude & low_bits(63)),
            },
            _ => magnitude,
        };
        match format.specials() {
            Specials::NanIsNegativeZero if self.bits == format.sign_bit() => Class::Nan,
            _ if rank <= format.max_rank() => Class::Finite { rank },
            Specials::Ieee if rank == format.max_rank() + 1 => Class::Infinite,
            _ => Class::Nan,
        }
    }

    /// The value, if it is finite.
    pub(super) fn to_exact(self) -> Option<Exact> {
        let (significand, exponent) = self.significand_and_exponent()?;
        Some(Exact { negative: self.is_negative(), significand: significand.into(), exponent })
    }

    /// The magnitude as an integer and a power of two, if it is finite.
    #[inline]
    pub(super) fn significand_and_exponent(self) -> Option<(u128, i64)> {
        let Class::Finite { rank } = self.class() else { return None };
        let binade = (rank >> self.format.fraction_bits()).saturating_sub(1);
        let significand = rank - (binade << self.format.fraction_bits());
        Some((significand, self.format.least_exponent() + binade as i64))
    }

    fn convert_nan(self, format: FloatFormat) -> Option<Rounded<Float>> {
        let source = self.format.specials();
        if format.specials() != Specials::Ieee {
            let value = Float::infinity_or_nan(format, self.is_negative())?;
            return Some(Rounded { value, exact: source != Specials::Ieee });
        }
        let negative = self.is_negative() && source != Specials::NanIsNegativeZero;
        let payload = self.bits.unbounded_shl(128 - self.format.fraction_bits());
        let bits = Float::infinity_or_nan(format, negative)?.bits
            | payload >> (128 - format.fraction_bits());
        let exact = payload << format.fraction_bits() == 0 && !self.is_signaling();
        Some(Rounded { value: Float { format, bits }.quieted(), exact })
    }

    #[track_caller]
    fn to_int(self, width: u32, read: impl Fn(&Int) -> BigInt) -> Option<Rounded<Int>> {
        let exact = self.to_exact()?;
        let whole = exact.in_units(0);
        let value = Int::from_big(width, whole.clone());
        let exact = exact.is_multiple_of(0) && !(self.is_zero() && self.is_negative());
        (read(&value) == whole).then_some(Rounded { value, exact })
    }
}

impl From<f32> for Float {
    #[inline]
    fn from(value: f32) -> Float {
        Float { format: FloatFormat::F32, bits: value.to_bits().into() }
    }
}

impl From<f64> for Float {
    #[inline]
    fn from(value: f64) -> Float {
        Float { format: FloatFormat::F64, bits: value.to_bits().into() }
    }
}

/// As [`Float::write`] spells it.
impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        text.escape_ascii().fmt(f)
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.format)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Finite { rank: u128 },
    Infinite,
    Nan,
}

const fn low_bits(count: u32) -> u128 {
    (1 << count) - 1
}

//! Two's-complement integers of any width: their storage, conversions and text.
//!
//! An integer is stored as its signed value, inline whenever that fits an `i64`. So equal integers
//! are stored alike, and memory follows the magnitude rather than the width.

use std::borrow::Cow;
use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, Signed, ToPrimitive};

use crate::context::limits::MAX_INTEGER_WIDTH;

/// A two's-complement integer of a fixed bit width. It has no signedness: each operation says how
/// it reads the bits.
///
/// Up to 64 bits, all arithmetic takes constant time and allocates nothing. Wider values cost
/// what big-integer arithmetic does. A method that makes an `Int` panics if the width is over
/// [`MAX_INTEGER_WIDTH`], and one that takes two panics if their widths differ.
///
/// ```
/// use ixir::context::Int;
///
/// let (a, b) = (Int::from_u64(8, 200), Int::from_u64(8, 100));
/// assert_eq!((a.to_u64(), a.to_i64()), (Some(200), Some(-56)));
/// assert!(a.ucmp(&b).is_gt() && a.scmp(&b).is_lt());
/// assert_eq!(a.overflowing_uadd(&b), (Int::from_u64(8, 44), true));
/// assert_eq!(a.udiv(&Int::from_u64(8, 0)), None);
/// ```
#[doc(alias = "APInt")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

impl Int {
    /// `value`, sign-extended or truncated to `width` bits.
    #[inline]
    #[track_caller]
    pub fn from_i64(width: u32, value: i64) -> Int {
        let value = match width {
            0 => 0,
            1..=64 => value << (64 - width) >> (64 - width),
            _ => {
                check_width(width);
                value
            }
        };
        Int(Repr::Inline { width, value })
    }

    /// `value`, zero-extended or truncated to `width` bits.
    #[inline]
    #[track_caller]
    pub fn from_u64(width: u32, value: u64) -> Int {
        if width <= 64 || value.cast_signed() >= 0 {
            Int::from_i64(width, value.cast_signed())
        } else {
            Int::from_big(width, value.into())
        }
    }

    /// The integer that ASCII `digits` spell in `radix`, negated with wrapping if `negative`.
    ///
    /// Gives `None` if the magnitude needs more than `width` bits, or if `digits` is not a number.
    ///
    /// # Panics
    /// If `radix` is not between 2 and 36.
    #[track_caller]
    pub fn from_literal(width: u32, negative: bool, digits: &[u8], radix: u32) -> Option<Int> {
        assert!((2..=36).contains(&radix), "radix {radix} is not between 2 and 36");
        let digit = |byte: &u8| char::from(*byte).to_digit(radix);
        digit(digits.first()?)?;
        let inline = digits.iter().try_fold(0u64, |sum, byte| {
            sum.checked_mul(radix.into())?.checked_add(digit(byte)?.into())
        });
        let magnitude = match inline {
            Some(value) if 64 - value.leading_zeros() <= width => Int::from_u64(width, value),
            Some(_) => return None,
            None => {
                let digits = &digits[digits.iter().take_while(|&&byte| byte == b'0').count()..];
                let fewest_bits = (digits.len() - 1) as f64 * f64::from(radix).log2();
                if fewest_bits > f64::from(width) || digits.iter().any(|byte| digit(byte).is_none())
                {
                    return None;
                }
                let value = parse_magnitude(digits, radix)?;
                (value.bits() <= width.into()).then(|| Int::from_big(width, value.into()))?
            }
        };
        Some(if negative { magnitude.wrapping_neg() } else { magnitude })
    }

    /// The little-endian `bytes`, zero-extended or truncated to `width` bits.
    #[track_caller]
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Int {
        if width <= 64 {
            Int::from_u64(
                width,
                bytes.iter().take(8).rfold(0, |bits, &byte| bits << 8 | u64::from(byte)),
            )
        } else {
            Int::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes))
        }
    }

    /// The least signed value of `width` bits.
    #[doc(alias = "getSignedMinValue")]
    #[track_caller]
    pub fn signed_min(width: u32) -> Int {
        Int::from_i64(width, -1).shift_left(width.saturating_sub(1))
    }

    /// The greatest signed value of `width` bits.
    #[doc(alias = "getSignedMaxValue")]
    #[track_caller]
    pub fn signed_max(width: u32) -> Int {
        !&Int::signed_min(width)
    }

    /// The greatest unsigned value of `width` bits: all ones.
    #[doc(alias = "getAllOnes", alias = "getMaxValue")]
    #[track_caller]
    pub fn unsigned_max(width: u32) -> Int {
        Int::from_i64(width, -1)
    }

    /// The number of bits.
    #[doc(alias = "getBitWidth")]
    #[inline]
    pub fn width(&self) -> u32 {
        match self.0 {
            Repr::Inline { width, .. } | Repr::Boxed { width, .. } => width,
        }
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Inline { value, .. } => *value < 0,
            Repr::Boxed { value, .. } => value.is_negative(),
        }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether the lowest bit is set, and no other.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether no bit is clear.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1) || self.width() == 0
    }

    /// The number of clear bits above the highest set one.
    #[doc(alias = "countl_zero")]
    pub fn leading_zeros(&self) -> u32 {
        match &self.0 {
            _ if self.is_negative() => 0,
            Repr::Inline { width, value } => width - (64 - value.leading_zeros()),
            Repr::Boxed { width, value } => width - value.bits() as u32,
        }
    }

    /// The number of clear bits below the lowest set one.
    #[doc(alias = "countr_zero")]
    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Inline { width, value: 0 } => *width,
            Repr::Inline { value, .. } => value.trailing_zeros(),
            Repr::Boxed { width, value } => {
                value.trailing_zeros().map_or(*width, |count| count as u32)
            }
        }
    }

    /// The number of set bits.
    #[doc(alias = "popcount")]
    pub fn count_ones(&self) -> u32 {
        match self.to_u64() {
            Some(value) => value.count_ones(),
            None => self.unsigned().magnitude().count_ones() as u32,
        }
    }

    /// The signed value, if it fits.
    #[doc(alias = "getSExtValue")]
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Inline { value, .. } => Some(value),
            Repr::Boxed { .. } => None,
        }
    }

    /// The unsigned value, if it fits.
    #[doc(alias = "getZExtValue")]
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Repr::Inline { width: width @ 1..=64, value } => {
                Some(value.cast_unsigned() & (u64::MAX >> (64 - width)))
            }
            Repr::Inline { value, .. } => value.to_u64(),
            Repr::Boxed { value, .. } => value.to_u64(),
        }
    }

    /// The same signed value in `width` bits.
    ///
    /// # Panics
    /// If `width` is narrower than this integer.
    #[must_use]
    #[track_caller]
    pub fn sext(&self, width: u32) -> Int {
        assert!(width >= self.width(), "cannot extend {} bits to {width}", self.width());
        self.resized(width)
    }

    /// The same unsigned value in `width` bits.
    ///
    /// # Panics
    /// If `width` is narrower than this integer.
    #[must_use]
    #[track_caller]
    pub fn zext(&self, width: u32) -> Int {
        assert!(width >= self.width(), "cannot extend {} bits to {width}", self.width());
        match self.to_u64() {
            Some(value) => Int::from_u64(width, value),
            None => Int::from_big(width, self.unsigned()),
        }
    }

    /// The low `width` bits.
    ///
    /// # Panics
    /// If `width` is wider than this integer.
    #[must_use]
    #[track_caller]
    pub fn trunc(&self, width: u32) -> Int {
        assert!(width <= self.width(), "cannot truncate {} bits to {width}", self.width());
        self.resized(width)
    }

    /// Appends the bits as `width / 8` little-endian bytes, rounded up and padded with zeros.
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width().div_ceil(8) as usize;
        match self.to_u64() {
            Some(value) => out.extend_from_slice(&value.to_le_bytes()),
            None => out.extend_from_slice(&self.unsigned().magnitude().to_bytes_le()),
        }
        out.resize(end, 0);
    }

    /// Appends the signed value in decimal.
    pub fn write_signed(&self, out: &mut Vec<u8>) {
        match self.to_i64() {
            Some(value) => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
            None => out.extend_from_slice(self.signed().to_string().as_bytes()),
        }
    }

    /// Appends the unsigned value in decimal.
    pub fn write_unsigned(&self, out: &mut Vec<u8>) {
        match self.to_u64() {
            Some(value) => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
            None => out.extend_from_slice(self.unsigned().to_string().as_bytes()),
        }
    }

    /// `value` modulo two to the `width`.
    #[track_caller]
    pub(super) fn from_big(width: u32, mut value: BigInt) -> Int {
        check_width(width);
        if value.bits() >= width.into() && width > 0 {
            let modulus = BigInt::one() << width;
            value &= &modulus - 1;
            if value.bit((width - 1).into()) {
                value -= modulus;
            }
        }
        match value.to_i64() {
            None if width > 0 => Int(Repr::Boxed { width, value: Box::new(value) }),
            inline => Int::from_i64(width, inline.unwrap_or(0)),
        }
    }

    pub(super) fn signed(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Repr::Inline { value, .. } => Cow::Owned((*value).into()),
            Repr::Boxed { value, .. } => Cow::Borrowed(value),
        }
    }

    pub(super) fn unsigned(&self) -> BigInt {
        let value = self.signed().into_owned();
        if self.is_negative() { value + (BigInt::one() << self.width()) } else { value }
    }

    #[track_caller]
    fn resized(&self, width: u32) -> Int {
        match self.to_i64() {
            Some(value) => Int::from_i64(width, value),
            None => Int::from_big(width, self.signed().into_owned()),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : i{}", self.signed(), self.width())
    }
}

/// The width sits in each variant so that it shares a word with the tag.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Inline { width: u32, value: i64 },
    Boxed { width: u32, value: Box<BigInt> },
}

const _: () = assert!(size_of::<Option<Int>>() == 16);

#[track_caller]
fn check_width(width: u32) {
    assert!(
        width <= MAX_INTEGER_WIDTH,
        "an integer has at most {MAX_INTEGER_WIDTH} bits, not {width}"
    );
}

/// Reads digits by halves, because reading them one at a time is quadratic.
pub(super) fn parse_magnitude(digits: &[u8], radix: u32) -> Option<BigUint> {
    const CHUNK: usize = 1024;
    if radix.is_power_of_two() || digits.len() <= CHUNK {
        return BigUint::parse_bytes(digits, radix);
    }
    let mut parts: Vec<_> = digits
        .rchunks(CHUNK)
        .map(|chunk| BigUint::parse_bytes(chunk, radix))
        .collect::<Option<_>>()?;
    let mut scale = BigUint::from(radix).pow(CHUNK as u32);
    while parts.len() > 1 {
        parts = parts
            .chunks(2)
            .map(|pair| pair.iter().rfold(BigUint::ZERO, |high, low| high * &scale + low))
            .collect();
        if parts.len() > 1 {
            scale = &scale * &scale;
        }
    }
    parts.pop()
}

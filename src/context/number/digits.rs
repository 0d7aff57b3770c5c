//! The leading decimal digits of a binary number, from which MLIR's spelling of a float is rounded.
//!
//! MLIR writes the number as an integer times a power of ten, and cuts off the digits that the bit
//! length of that integer shows to be surplus. This does the same, in machine words where it can.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use smallvec::SmallVec;

/// ASCII digits. Those of an `f64` need no allocation.
pub(super) type Digits = SmallVec<[u8; 32]>;

/// About `precision` digits of `significand` times two to the `exponent`, rounded toward zero, and
/// the power of ten that the last one stands for.
pub(super) fn leading_digits(significand: u128, exponent: i64, precision: usize) -> (Digits, i64) {
    if significand == 0 {
        return (Digits::from_slice(b"0"), 0);
    }
    let zeros = significand.trailing_zeros();
    let exponent = exponent + i64::from(zeros);
    let integer = Product {
        odd: significand >> zeros,
        twos: exponent.max(0) as u32,
        fives: (-exponent).max(0) as u32,
    };
    let needed_bits = (precision as u64 * 196).div_ceil(59);
    let surplus = bits_to_digits(integer.bits().saturating_sub(needed_bits)) as u32;
    let digits = match integer.quotient_in_words(surplus) {
        Some(word) => Digits::from_slice(itoa::Buffer::new().format(word).as_bytes()),
        None => {
            (integer.to_big() / BigUint::from(10u8).pow(surplus)).to_string().into_bytes().into()
        }
    };
    (digits, exponent.min(0) + i64::from(surplus))
}

/// A slight underestimate, with the ratio that decides MLIR's digit counts.
pub(super) fn bits_to_digits(bits: u64) -> usize {
    (bits * 59 / 196) as usize
}

/// The integer `odd` times two to the `twos` times five to the `fives`.
struct Product {
    odd: u128,
    twos: u32,
    fives: u32,
}

impl Product {
    fn to_big(&self) -> BigUint {
        (BigUint::from(self.odd) * BigUint::from(5u8).pow(self.fives)) << self.twos
    }

    fn bits(&self) -> u64 {
        self.bits_in_words().map_or_else(|| self.to_big().bits(), u64::from)
    }

    /// The bit length, unless the product is huge or too near to a power of two to tell.
    fn bits_in_words(&self) -> Option<u32> {
        const MARGIN: f64 = 1e-12;
        if self.fives == 0 {
            return Some(self.odd.ilog2() + 1 + self.twos);
        }
        let estimate =
            self.odd.to_u64()? as f64 * ROUNDED_POWERS_OF_FIVE.get(self.fives as usize)?;
        let bits = |value: f64| (value.to_bits() >> 52) as u32 - 1022;
        let (least, most) = (bits(estimate * (1.0 - MARGIN)), bits(estimate * (1.0 + MARGIN)));
        (least == most).then_some(least + self.twos)
    }

    /// The quotient by ten to the `tens`, if it and each step on the way are small enough.
    fn quotient_in_words(&self, tens: u32) -> Option<u64> {
        let power = |exponent: u32| POWERS_OF_FIVE.get(exponent as usize).copied();
        let mut quotient = self.odd.checked_mul(power(self.fives.saturating_sub(tens))?)?;
        quotient = match self.twos.checked_sub(tens) {
            Some(twos) => quotient.checked_mul(1u128.checked_shl(twos)?)?,
            None => quotient.checked_shr(tens - self.twos)?,
        };
        if tens > self.fives {
            quotient /= power(tens - self.fives)?;
        }
        quotient.to_u64()
    }
}

/// All that fit.
static POWERS_OF_FIVE: [u128; 56] = {
    let (mut powers, mut exponent) = ([1; 56], 1);
    while exponent < powers.len() {
        powers[exponent] = 5 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// Enough for every `f32`. Each is off by less than one part in 10¹³.
static ROUNDED_POWERS_OF_FIVE: [f64; 150] = {
    let (mut powers, mut exponent) = ([1.0; 150], 1);
    while exponent < powers.len() {
        powers[exponent] = 5.0 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

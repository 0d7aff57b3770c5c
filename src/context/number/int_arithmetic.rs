//! Arithmetic on [`Int`]. Each operation has a machine-word path for widths up to 64 and a
//! big-integer one beyond.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::BigInt;

use super::Int;

impl Int {
    /// The sum, wrapped.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn wrapping_add(&self, rhs: &Int) -> Int {
        self.signed_op(rhs, i64::wrapping_add, |a, b| a + b)
    }

    /// The difference, wrapped.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn wrapping_sub(&self, rhs: &Int) -> Int {
        self.signed_op(rhs, i64::wrapping_sub, |a, b| a - b)
    }

    /// The product, wrapped.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn wrapping_mul(&self, rhs: &Int) -> Int {
        self.signed_op(rhs, i64::wrapping_mul, |a, b| a * b)
    }

    /// The negation, wrapped.
    #[inline]
    #[must_use]
    pub fn wrapping_neg(&self) -> Int {
        Int::from_i64(self.width(), 0).wrapping_sub(self)
    }

    /// The wrapped sum, and whether it overflowed as signed.
    #[doc(alias = "sadd_ov")]
    #[must_use]
    #[track_caller]
    pub fn overflowing_sadd(&self, rhs: &Int) -> (Int, bool) {
        let sum = self.wrapping_add(rhs);
        let overflow =
            self.is_negative() == rhs.is_negative() && sum.is_negative() != self.is_negative();
        (sum, overflow)
    }

    /// The wrapped sum, and whether it overflowed as unsigned.
    #[doc(alias = "uadd_ov")]
    #[must_use]
    #[track_caller]
    pub fn overflowing_uadd(&self, rhs: &Int) -> (Int, bool) {
        let sum = self.wrapping_add(rhs);
        let overflow = sum.ucmp(self).is_lt();
        (sum, overflow)
    }

    /// The wrapped difference, and whether it overflowed as signed.
    #[doc(alias = "ssub_ov")]
    #[must_use]
    #[track_caller]
    pub fn overflowing_ssub(&self, rhs: &Int) -> (Int, bool) {
        let difference = self.wrapping_sub(rhs);
        let overflow = self.is_negative() != rhs.is_negative()
            && difference.is_negative() != self.is_negative();
        (difference, overflow)
    }

    /// The wrapped difference, and whether it overflowed as unsigned.
    #[doc(alias = "usub_ov")]
    #[must_use]
    #[track_caller]
    pub fn overflowing_usub(&self, rhs: &Int) -> (Int, bool) {
        (self.wrapping_sub(rhs), self.ucmp(rhs).is_lt())
    }

    /// The wrapped product, and whether it overflowed as signed.
    #[doc(alias = "smul_ov")]
    #[must_use]
    #[track_caller]
    pub fn overflowing_smul(&self, rhs: &Int) -> (Int, bool) {
        let (low, high) = self.widening_smul(rhs);
        let overflow = if low.is_negative() { !high.is_all_ones() } else { !high.is_zero() };
        (low, overflow)
    }

    /// The wrapped product, and whether it overflowed as unsigned.
    #[doc(alias = "umul_ov")]
    #[must_use]
    #[track_caller]
    pub fn overflowing_umul(&self, rhs: &Int) -> (Int, bool) {
        let (low, high) = self.widening_umul(rhs);
        (low, !high.is_zero())
    }

    /// The low and high halves of the signed product.
    #[doc(alias = "mulhs")]
    #[must_use]
    #[track_caller]
    pub fn widening_smul(&self, rhs: &Int) -> (Int, Int) {
        let width = self.width();
        let high = self.signed_op(
            rhs,
            |a, b| ((a as i128 * b as i128) >> width) as i64,
            |a, b| (a * b) >> width,
        );
        (self.wrapping_mul(rhs), high)
    }

    /// The low and high halves of the unsigned product.
    #[doc(alias = "mulhu")]
    #[must_use]
    #[track_caller]
    pub fn widening_umul(&self, rhs: &Int) -> (Int, Int) {
        let width = self.width();
        let high = self.unsigned_op(
            rhs,
            |a, b| ((a as u128 * b as u128) >> width) as u64,
            |a, b| (a * b) >> width,
        );
        (self.wrapping_mul(rhs), high)
    }

    /// The signed quotient, rounded toward zero. `None` if `rhs` is zero or the quotient overflows.
    #[track_caller]
    pub fn sdiv(&self, rhs: &Int) -> Option<Int> {
        if self.is_divided_by_zero(rhs) {
            return None;
        }
        let quotient = self.signed_op(rhs, i64::wrapping_div, |a, b| a / b);
        let overflow = self.is_negative() && rhs.is_negative() && quotient.is_negative();
        (!overflow).then_some(quotient)
    }

    /// The unsigned quotient. `None` if `rhs` is zero.
    #[track_caller]
    pub fn udiv(&self, rhs: &Int) -> Option<Int> {
        if self.is_divided_by_zero(rhs) {
            None
        } else {
            Some(self.unsigned_op(rhs, |a, b| a / b, |a, b| a / b))
        }
    }

    /// The signed remainder, which has the sign of `self`. `None` if `rhs` is zero.
    #[track_caller]
    pub fn srem(&self, rhs: &Int) -> Option<Int> {
        if self.is_divided_by_zero(rhs) {
            None
        } else {
            Some(self.signed_op(rhs, i64::wrapping_rem, |a, b| a % b))
        }
    }

    /// The unsigned remainder. `None` if `rhs` is zero.
    #[track_caller]
    pub fn urem(&self, rhs: &Int) -> Option<Int> {
        if self.is_divided_by_zero(rhs) {
            None
        } else {
            Some(self.unsigned_op(rhs, |a, b| a % b, |a, b| a % b))
        }
    }

    /// Shifts left. Shifting by the width or more gives zero.
    #[doc(alias = "shl")]
    #[must_use]
    pub fn shift_left(&self, amount: u32) -> Int {
        match (self.width(), self.to_i64()) {
            (width, _) if amount >= width => Int::from_i64(width, 0),
            (width @ ..=64, Some(value)) => Int::from_i64(width, value << amount),
            (width, _) => Int::from_big(width, &*self.signed() << amount),
        }
    }

    /// Shifts right, bringing in zeros. Shifting by the width or more gives zero.
    #[doc(alias = "lshr")]
    #[must_use]
    pub fn shift_right_unsigned(&self, amount: u32) -> Int {
        match self.to_u64() {
            Some(value) => Int::from_u64(self.width(), value.unbounded_shr(amount)),
            None => Int::from_big(self.width(), self.unsigned() >> amount),
        }
    }

    /// Shifts right, bringing in copies of the top bit. Shifting by the width or more leaves only
    /// those.
    #[doc(alias = "ashr")]
    #[must_use]
    pub fn shift_right_signed(&self, amount: u32) -> Int {
        match self.to_i64() {
            Some(value) => Int::from_i64(self.width(), value.unbounded_shr(amount)),
            None => Int::from_big(self.width(), &*self.signed() >> amount),
        }
    }

    /// Compares the signed values.
    #[doc(alias = "slt", alias = "sgt")]
    #[inline]
    #[track_caller]
    pub fn scmp(&self, rhs: &Int) -> Ordering {
        self.common_width(rhs);
        match (self.to_i64(), rhs.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.signed().cmp(&rhs.signed()),
        }
    }

    /// Compares the unsigned values.
    #[doc(alias = "ult", alias = "ugt")]
    #[inline]
    #[track_caller]
    pub fn ucmp(&self, rhs: &Int) -> Ordering {
        self.is_negative().cmp(&rhs.is_negative()).then(self.scmp(rhs))
    }

    #[inline]
    #[track_caller]
    fn common_width(&self, rhs: &Int) -> u32 {
        assert!(
            self.width() == rhs.width(),
            "the integers' widths differ: {} and {}",
            self.width(),
            rhs.width()
        );
        self.width()
    }

    #[track_caller]
    fn is_divided_by_zero(&self, rhs: &Int) -> bool {
        self.common_width(rhs);
        rhs.is_zero()
    }

    #[inline]
    #[track_caller]
    fn signed_op(
        &self,
        rhs: &Int,
        word: impl Fn(i64, i64) -> i64,
        big: impl Fn(&BigInt, &BigInt) -> BigInt,
    ) -> Int {
        match (self.common_width(rhs), self.to_i64(), rhs.to_i64()) {
            (width @ ..=64, Some(a), Some(b)) => Int::from_i64(width, word(a, b)),
            (width, ..) => Int::from_big(width, big(&self.signed(), &rhs.signed())),
        }
    }

    #[inline]
    #[track_caller]
    fn unsigned_op(
        &self,
        rhs: &Int,
        word: impl Fn(u64, u64) -> u64,
        big: impl Fn(BigInt, BigInt) -> BigInt,
    ) -> Int {
        match (self.common_width(rhs), self.to_u64(), rhs.to_u64()) {
            (width @ ..=64, Some(a), Some(b)) => Int::from_u64(width, word(a, b)),
            (width, ..) => Int::from_big(width, big(self.unsigned(), rhs.unsigned())),
        }
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for &Int {
            type Output = Int;

            #[inline]
            #[track_caller]
            fn $method(self, rhs: &Int) -> Int {
                self.signed_op(rhs, i64::$method, |a, b| a.$method(b))
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for &Int {
    type Output = Int;

    #[inline]
    fn not(self) -> Int {
        self ^ &Int::unsigned_max(self.width())
    }
}

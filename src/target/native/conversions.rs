//! Conversions between integers of any width and floats. They call no library, which a JIT might not find.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};

use super::cl::{self, types};
use super::emulation::{Encoding, power_of_two};
use super::function::Translator;
use super::types::Scalar;
use super::values::Lane;

/// How the bits of an integer are read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Signed,
    Unsigned,
}

impl Translator<'_> {
    /// Rounds an `f32` or an `f64` towards zero. One that is out of range gives any integer, and no trap.
    pub(super) fn float_to_int(&mut self, sign: Sign, value: cl::Value, to: Scalar) -> cl::Value {
        let width = to.bits();
        let signed_width = width + u32::from(sign == Sign::Unsigned);
        // The signed instruction is the shorter one on x86-64, and has no narrower results.
        let result = match (signed_width, width) {
            (..=32, _) => self.ins().fcvt_to_sint_sat(types::I32, value),
            (..=64, _) => self.ins().fcvt_to_sint_sat(types::I64, value),
            (_, 64) => self.ins().fcvt_to_uint_sat(types::I64, value),
            _ => self.float_to_wide(value),
        };
        let result = self.resize(result, to.machine(), false);
        self.wrap(result, width)
    }

    /// A float that an `i64` cannot hold is a whole number: its significand, shifted left.
    fn float_to_wide(&mut self, value: cl::Value) -> cl::Value {
        let double = Encoding::of(Scalar::F64);
        let value = self.resize_float(value, types::F64);
        let bits = self.bitcast(value, types::I64);
        let fraction = self.wrap(bits, double.fraction_bits);
        let significand = self.ins().bor_imm_u(fraction, 1 << double.fraction_bits);
        let negated = self.ins().ineg(significand);
        let is_negative = self.ins().icmp_imm_s(IntCC::SignedLessThan, bits, 0);
        let significand = self.ins().select(is_negative, negated, significand);
        let magnitude = self.wrap(bits, 63);
        let exponent = self.ins().ushr_imm_u(magnitude, i64::from(double.fraction_bits));
        let unshifted = i64::from(double.bias()) + i64::from(double.fraction_bits);
        let shift = self.ins().iadd_imm_s(exponent, -unshifted);

        let is_large = self.ins().icmp_imm_s(IntCC::SignedGreaterThan, shift, 0);
        let (small, zero) =
            (self.ins().fcvt_to_sint_sat(types::I64, value), self.int(types::I64, 0));
        let digits = self.ins().select(is_large, significand, small);
        let digits = self.ins().sextend(types::I128, digits);
        let shift = self.ins().smax(shift, zero);
        self.ins().ishl(digits, shift)
    }

    /// Rounds towards zero. A float that is out of range gives the nearest integer, and a NaN zero.
    pub(super) fn saturate_float(&mut self, sign: Sign, lane: Lane) -> cl::Value {
        let ty = lane.to.machine();
        let value = self.resize_float(lane.args[0], types::F64);
        let digits = lane.to.bits() - u32::from(sign == Sign::Signed);
        let end = power_of_two(digits as i32);
        let greatest = u128::MAX.unbounded_shr(128 - digits);
        let (start, least) = if sign == Sign::Signed { (-end, greatest + 1) } else { (0.0, 0) };
        let cases = [
            (FloatCC::LessThan, start, least),
            (FloatCC::GreaterThanOrEqual, end, greatest),
            (FloatCC::Unordered, 0.0, 0),
        ];
        let mut result = self.float_to_int(sign, value, lane.to);
        for (condition, bound, outcome) in cases {
            let (bound, outcome) = (self.ins().f64const(bound), self.int(ty, outcome));
            let applies = self.ins().fcmp(condition, value, bound);
            result = self.select(applies, outcome, result);
        }
        result
    }

    /// Rounds to the nearest `f32` or `f64`. For a 16-bit float it gives an `f64`, which rounds to the
    /// same one as the integer does.
    pub(super) fn int_to_float(
        &mut self,
        sign: Sign,
        value: cl::Value,
        from: Scalar,
        to: Scalar,
    ) -> cl::Value {
        let is_signed = sign == Sign::Signed;
        let value = if is_signed { self.sign_extend(value, from.bits()) } else { value };
        // `digits` is how many bits may reach the instruction. An `f64` that is rounded again must be exact.
        let (ty, digits) = match to {
            Scalar::F32 | Scalar::F64 => (to.machine(), 64),
            _ => (types::F64, f64::MANTISSA_DIGITS),
        };
        if from.bits() > digits {
            let value = self.resize(value, types::I128, is_signed);
            self.wide_to_float(sign, value, ty, digits.min(63))
        } else if is_signed {
            self.ins().fcvt_from_sint(ty, value)
        } else {
            self.ins().fcvt_from_uint(ty, value)
        }
    }

    /// Converts the leading `digits` bits, and scales them. The last of them is set if any bit after it
    /// is, which is all that the rounding needs to know of those.
    fn wide_to_float(
        &mut self,
        sign: Sign,
        value: cl::Value,
        ty: cl::Type,
        digits: u32,
    ) -> cl::Value {
        let size = if sign == Sign::Signed { self.ins().iabs(value) } else { value };
        let shift = self.bits_beyond(size, digits);
        let leading = self.ins().ushr(size, shift);
        let restored = self.ins().ishl(leading, shift);
        let is_inexact = self.ins().icmp(IntCC::NotEqual, restored, size);
        let is_inexact = self.ins().uextend(types::I64, is_inexact);
        let leading = self.ins().ireduce(types::I64, leading);
        let mut leading = self.ins().bor(leading, is_inexact);
        if sign == Sign::Signed {
            let (_, high) = self.ins().isplit(value);
            let is_negative = self.ins().icmp_imm_s(IntCC::SignedLessThan, high, 0);
            let negated = self.ins().ineg(leading);
            leading = self.ins().select(is_negative, negated, leading);
        }
        let unscaled = self.ins().fcvt_from_sint(ty, leading);

        let double = Encoding::of(Scalar::F64);
        let exponent = self.ins().iadd_imm_s(shift, i64::from(double.bias()));
        let scale = self.ins().ishl_imm_u(exponent, i64::from(double.fraction_bits));
        let scale = self.bitcast(scale, types::F64);
        let scale = self.resize_float(scale, ty);
        self.ins().fmul(unscaled, scale)
    }
}

//! Arithmetic that reports an overflow, or saturates.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use crate::target::native::cl::{self, types};
use crate::target::native::conversions::Sign::{self, Signed, Unsigned};
use crate::target::native::function::Translator;
use crate::target::native::integers::low_bits;
use crate::target::native::values::Lane;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Checked {
    Add,
    Sub,
    Mul,
    Shl,
}

impl Translator<'_> {
    /// The wrapped result, and whether it differs from the exact one.
    pub(super) fn overflowing(&mut self, sign: Sign, op: Checked, lane: Lane) -> [cl::Value; 2] {
        let (result, overflows) = self.overflowing_left_aligned(sign, op, lane);
        [self.align_right(result, lane.from), overflows]
    }

    /// The result that is nearest to the exact one, for any `op` but a multiplication.
    pub(super) fn saturating(&mut self, sign: Sign, op: Checked, lane: Lane) -> cl::Value {
        let ty = lane.from.machine();
        let (result, overflows) = self.overflowing_left_aligned(sign, op, lane);
        let limit = match (sign, op) {
            (Unsigned, Checked::Sub) => self.int(ty, 0),
            (Unsigned, _) => self.int(ty, u128::MAX),
            // A result that overflows has the sign of the first operand.
            (Signed, _) => {
                let first = self.align_left(lane.args[0], lane.from);
                let signs = self.ins().sshr_imm_u(first, i64::from(ty.bits() - 1));
                let greatest = self.int(ty, low_bits(ty.bits() - 1));
                self.ins().bxor(signs, greatest)
            }
        };
        let result = self.select(overflows, limit, result);
        self.align_right(result, lane.from)
    }

    fn overflowing_left_aligned(
        &mut self,
        sign: Sign,
        op: Checked,
        lane: Lane,
    ) -> (cl::Value, cl::Value) {
        let a = self.align_left(lane.args[0], lane.from);
        let b = match (sign, op) {
            (_, Checked::Add | Checked::Sub) => self.align_left(lane.args[1], lane.from),
            (_, Checked::Shl) => self.resize(lane.args[1], types::I32, false),
            (Signed, Checked::Mul) => self.sign_extend(lane.args[1], lane.from.bits()),
            (Unsigned, Checked::Mul) => lane.args[1],
        };
        let is_wide = lane.from.machine() == types::I128;
        match (sign, op) {
            (Signed, Checked::Add) => self.ins().sadd_overflow(a, b),
            (Unsigned, Checked::Add) => self.ins().uadd_overflow(a, b),
            (Signed, Checked::Sub) => self.ins().ssub_overflow(a, b),
            (Unsigned, Checked::Sub) => self.ins().usub_overflow(a, b),
            (Signed, Checked::Mul) if is_wide => self.wide_signed_product(a, b),
            (Unsigned, Checked::Mul) if is_wide => self.wide_unsigned_product(a, b),
            (Signed, Checked::Mul) => self.ins().smul_overflow(a, b),
            (Unsigned, Checked::Mul) => self.ins().umul_overflow(a, b),
            (_, Checked::Shl) => {
                let shifted = self.ins().ishl(a, b);
                let restored = match sign {
                    Signed => self.ins().sshr(shifted, b),
                    Unsigned => self.ins().ushr(shifted, b),
                };
                (shifted, self.ins().icmp(IntCC::NotEqual, restored, a))
            }
        }
    }

    /// `umul_overflow`, which Cranelift lacks for 128 bits.
    fn wide_unsigned_product(&mut self, a: cl::Value, b: cl::Value) -> (cl::Value, cl::Value) {
        let (a_low, a_high) = self.ins().isplit(a);
        let (b_low, b_high) = self.ins().isplit(b);
        let smaller_high = self.ins().umin(a_high, b_high);
        let mut overflows = self.ins().icmp_imm_u(IntCC::NotEqual, smaller_high, 0);
        let mut high = self.ins().umulhi(a_low, b_low);
        for (x, y) in [(a_high, b_low), (a_low, b_high)] {
            let (term, is_too_large) = self.ins().umul_overflow(x, y);
            let (sum, carries) = self.ins().uadd_overflow(high, term);
            overflows = self.ins().bor(overflows, is_too_large);
            overflows = self.ins().bor(overflows, carries);
            high = sum;
        }
        let low = self.ins().imul(a_low, b_low);
        (self.ins().iconcat(low, high), overflows)
    }

    /// `smul_overflow`, which Cranelift lacks for 128 bits.
    fn wide_signed_product(&mut self, a: cl::Value, b: cl::Value) -> (cl::Value, cl::Value) {
        let (a_size, b_size) = (self.ins().iabs(a), self.ins().iabs(b));
        let (size, is_too_large) = self.wide_unsigned_product(a_size, b_size);
        let signs = self.ins().bxor(a, b);
        let is_negative = self.ins().ushr_imm_u(signs, 127);
        let greatest = self.int(types::I128, low_bits(127));
        let limit = self.ins().iadd(greatest, is_negative);
        let exceeds = self.ins().icmp(IntCC::UnsignedGreaterThan, size, limit);
        (self.ins().imul(a, b), self.ins().bor(is_too_large, exceeds))
    }
}

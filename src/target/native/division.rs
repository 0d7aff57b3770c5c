//! Division of 128-bit integers. Cranelift has no instruction for it, and a JIT might not find libgcc's
//! functions.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::cl::{self, types};
use super::function::Translator;
use super::integers::IntOp;

impl Translator<'_> {
    /// The quotient or the remainder of two `I128`s. A divisor of zero traps.
    pub(super) fn divide_wide(&mut self, kind: IntOp, a: cl::Value, b: cl::Value) -> cl::Value {
        let is_signed = matches!(kind, IntOp::SDiv | IntOp::SRem);
        let is_quotient = matches!(kind, IntOp::SDiv | IntOp::UDiv);
        let [dividend, divisor] = [a, b].map(|x| if is_signed { self.ins().iabs(x) } else { x });
        let [quotient, remainder] = self.long_division(dividend, divisor);
        let size = if is_quotient { quotient } else { remainder };
        if !is_signed {
            return size;
        }
        let sign = if is_quotient { self.ins().bxor(a, b) } else { a };
        let signs = self.ins().sshr_imm_u(sign, 127);
        let flipped = self.ins().bxor(size, signs);
        self.ins().isub(flipped, signs)
    }

    /// Each step divides the leading 64 bits of the remainder by the leading 32 of the divisor, rounded
    /// up. So it never overestimates, and finds about 31 bits of the quotient.
    fn long_division(&mut self, dividend: cl::Value, divisor: cl::Value) -> [cl::Value; 2] {
        let one = self.int(types::I64, 1);
        let divisor_shift = self.bits_beyond(divisor, 32);
        let short_divisor = self.ins().ushr(divisor, divisor_shift);
        let short_divisor = self.ins().ireduce(types::I64, short_divisor);
        let is_cut = self.ins().umin(divisor_shift, one);
        let short_divisor = self.ins().iadd(short_divisor, is_cut);

        let zero = self.int(types::I128, 0);
        let more = |t: &mut Self, [_, remainder]: [cl::Value; 2]| {
            t.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, remainder, divisor)
        };
        self.repeat_while([zero, dividend], more, |t, [quotient, remainder]| {
            let shift = t.bits_beyond(remainder, 64);
            let shift = t.ins().umax(shift, divisor_shift);
            let leading = t.ins().ushr(remainder, shift);
            let leading = t.ins().ireduce(types::I64, leading);
            let digits = t.ins().udiv(leading, short_divisor);
            // The estimate is zero for a remainder that is barely above the divisor.
            let digits = t.ins().umax(digits, one);
            let digits = t.ins().uextend(types::I128, digits);
            let place = t.ins().isub(shift, divisor_shift);
            let step = t.ins().ishl(digits, place);
            let product = t.ins().imul(step, divisor);
            [t.ins().iadd(quotient, step), t.ins().isub(remainder, product)]
        })
    }

    /// How far an unsigned `I128` must be shifted right to fit in `width` bits, as an `I64`.
    pub(super) fn bits_beyond(&mut self, value: cl::Value, width: u32) -> cl::Value {
        let zeros = self.ins().clz(value);
        let zeros = self.ins().ireduce(types::I64, zeros);
        let needed = self.int(types::I64, (128 - width).into());
        let present = self.ins().umin(zeros, needed);
        self.ins().isub(needed, present)
    }
}

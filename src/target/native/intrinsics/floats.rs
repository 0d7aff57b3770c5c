//! The intrinsics on floats that take more than one of Cranelift's instructions or one call.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};

use super::Call;
use crate::target::Unsupported;
use crate::target::native::Result;
use crate::target::native::cl::{self, types};
use crate::target::native::conversions::Sign;
use crate::target::native::emulation::Encoding;
use crate::target::native::floats::FloatOp;
use crate::target::native::function::Translator;
use crate::target::native::memory::plain;
use crate::target::native::types::Scalar;
use crate::target::native::values::Lane;

#[derive(Clone, Copy)]
pub(in crate::target::native) enum Extreme {
    Least,
    Greatest,
}

impl Translator<'_> {
    /// A NaN if either operand is one. Negative zero is less than positive zero.
    pub(in crate::target::native) fn extreme(&mut self, which: Extreme, lane: Lane) -> cl::Value {
        let [a, b, _] = lane.args;
        match which {
            Extreme::Least => self.ins().fmin(a, b),
            Extreme::Greatest => self.ins().fmax(a, b),
        }
    }

    /// A NaN only if both operands are.
    pub(in crate::target::native) fn extreme_number(
        &mut self,
        which: Extreme,
        lane: Lane,
    ) -> cl::Value {
        let [a, b, _] = lane.args;
        let [a, b] = [(a, b), (b, a)].map(|(own, other)| {
            let is_nan = self.ins().fcmp(FloatCC::Unordered, own, own);
            self.ins().select(is_nan, other, own)
        });
        self.extreme(which, Lane { args: [a, b, a], ..lane })
    }

    /// Rounds ties away from zero. Each step is exact, so the rounding mode does not matter.
    pub(super) fn round(&mut self, value: cl::Value) -> cl::Value {
        let ty = self.type_of(value);
        let [zero, half, one] = [0.0, 0.5, 1.0].map(|number| self.float(ty, number));
        let size = self.ins().fabs(value);
        let whole = self.ins().trunc(size);
        let fraction = self.ins().fsub(size, whole);
        let rounds_up = self.ins().fcmp(FloatCC::GreaterThanOrEqual, fraction, half);
        let step = self.ins().select(rounds_up, one, zero);
        let rounded = self.ins().fadd(whole, step);
        self.ins().fcopysign(rounded, value)
    }

    /// Makes a signalling NaN quiet.
    pub(super) fn quiet(&mut self, value: cl::Value) -> cl::Value {
        let one = self.float(self.type_of(value), 1.0);
        self.ins().fmul(value, one)
    }

    pub(super) fn lround(&mut self, lane: Lane) -> cl::Value {
        let rounded = self.round(lane.args[0]);
        self.float_to_int(Sign::Signed, rounded, lane.to)
    }

    /// Only the C library follows the rounding mode that the program has set.
    pub(super) fn lrint(&mut self, lane: Lane) -> cl::Value {
        let rounded = self.call_math("rint", &lane.args[..1]);
        self.float_to_int(Sign::Signed, rounded, lane.to)
    }

    pub(super) fn fused_multiply_add(&mut self, call: &Call) -> Result {
        self.for_each_lane(call.op, |t, lane| {
            // An `f64` has too few digits for the sum, which would be rounded twice.
            if lane.from == Scalar::BF16 {
                return Err(Unsupported::new("there is no fused multiplication of 'bf16'"));
            }
            t.with_widened_floats(lane, |t, Lane { args: [a, b, c], .. }| Ok(t.ins().fma(a, b, c)))
        })
    }

    /// It is never fused, so the result does not depend on the processor.
    pub(super) fn multiply_then_add(&mut self, call: &Call) -> Result {
        self.for_each_lane(call.op, |t, lane| {
            let product = t.float_lane(FloatOp::Mul, lane)?;
            t.float_lane(FloatOp::Add, Lane { args: [product, lane.args[2], product], ..lane })
        })
    }

    /// Calls `emit` with each float and its exponent, whose sign fills its register.
    pub(super) fn with_exponent(
        &mut self,
        call: &Call,
        emit: fn(&mut Translator<'_>, cl::Value, cl::Value) -> cl::Value,
    ) -> Result {
        let ir = self.ir;
        let width = self.types.scalar(call.op.operand(ir, 1).ty(ir).scalar(ir))?.bits();
        self.for_each_float_lane(call.op, |t, lane| {
            let exponent = t.sign_extend(lane.args[1], width);
            Ok(emit(t, lane.args[0], exponent))
        })
    }

    /// Squares and multiplies, and takes the reciprocal last.
    pub(super) fn powi(&mut self, base: cl::Value, exponent: cl::Value) -> cl::Value {
        let one = self.float(self.type_of(base), 1.0);
        let zero = self.int(self.type_of(exponent), 0);
        let size = self.ins().iabs(exponent);
        let more =
            |t: &mut Self, [.., bits]: [cl::Value; 3]| t.ins().icmp(IntCC::NotEqual, bits, zero);
        let [power, ..] = self.repeat_while([one, base, size], more, |t, [power, square, bits]| {
            let low_byte = t.resize(bits, types::I8, false);
            let is_odd = t.ins().band_imm_u(low_byte, 1);
            let product = t.ins().fmul(power, square);
            let power = t.ins().select(is_odd, product, power);
            [power, t.ins().fmul(square, square), t.ins().ushr_imm_u(bits, 1)]
        });
        let is_negative = self.ins().icmp(IntCC::SignedLessThan, exponent, zero);
        let reciprocal = self.ins().fdiv(one, power);
        self.ins().select(is_negative, reciprocal, power)
    }

    pub(super) fn ldexp(&mut self, value: cl::Value, mut exponent: cl::Value) -> cl::Value {
        let ty = self.type_of(exponent);
        if ty.bits() > 32 {
            let limits = [(IntCC::SignedLessThan, i32::MIN), (IntCC::SignedGreaterThan, i32::MAX)];
            for (beyond, limit) in limits {
                let limit = self.int(ty, limit as u128);
                let is_beyond = self.ins().icmp(beyond, exponent, limit);
                exponent = self.select(is_beyond, limit, exponent);
            }
        }
        let exponent = self.resize(exponent, types::I32, true);
        self.call_math("ldexp", &[value, exponent])
    }

    pub(super) fn frexp(&mut self, lane: Lane) -> Result<[cl::Value; 2]> {
        let [fraction, exponent] = self.call_with_output("frexp", lane.args[0], types::I32)?;
        let exponent = self.resize(exponent, lane.to.machine(), true);
        Ok([fraction, self.wrap(exponent, lane.to.bits())])
    }

    pub(super) fn modf(&mut self, lane: Lane) -> Result<[cl::Value; 2]> {
        self.call_with_output("modf", lane.args[0], lane.from.machine())
    }

    /// Calls a function of the C library that stores a second result through a pointer.
    fn call_with_output(
        &mut self,
        name: &str,
        value: cl::Value,
        output: cl::Type,
    ) -> Result<[cl::Value; 2]> {
        let address = self.stack_memory(8, 8)?;
        let first = self.call_math(name, &[value, address]);
        Ok([first, self.ins().load(output, plain(), address, 0)])
    }

    /// Each class is a range of the float's bits, read as an integer.
    pub(super) fn is_in_classes(&mut self, call: &Call) -> Result {
        let classes = self.constant_argument(call, 1)?;
        self.for_each_lane(call.op, |t, lane| {
            let encoding = Encoding::of(lane.from);
            let (sign, infinity) = (encoding.sign(), encoding.infinity());
            let normal = 1 << encoding.fraction_bits;
            let quiet = infinity + normal / 2;
            // The numbers of the negative and of the positive class, and their magnitudes.
            let ranges = [
                (5, 6, 0..1),
                (4, 7, 1..normal),
                (3, 8, normal..infinity),
                (2, 9, infinity..infinity + 1),
                (0, 0, infinity + 1..quiet),
                (1, 1, quiet..sign),
            ];
            let ty = lane.from.machine().as_int();
            let bits = t.bitcast(lane.args[0], ty);
            let magnitude = t.wrap(bits, ty.bits() - 1);
            let mut found = t.int(types::I8, 0);
            for (negative, positive, range) in ranges {
                let (value, start) = match [negative, positive].map(|n| classes >> n & 1 == 1) {
                    [false, false] => continue,
                    [true, true] => (magnitude, range.start),
                    [true, false] => (bits, sign + range.start),
                    [false, true] => (bits, range.start),
                };
                let (start, count) = (t.int(ty, start), t.int(ty, range.end - range.start));
                let place = t.ins().isub(value, start);
                let is_inside = t.ins().icmp(IntCC::UnsignedLessThan, place, count);
                found = t.ins().bor(found, is_inside);
            }
            Ok(found)
        })
    }
}

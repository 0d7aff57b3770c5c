//! The operations on floats that Cranelift has no instruction for.
//!
//! An `f16` or a `bf16` is widened to an `f64`, and the result is rounded back. An `f64` has over twice
//! their digits, so rounding twice gives the same sum, product, quotient and root as rounding once.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::Result;
use super::cl::{self, types};
use super::conversions::Sign;
use super::floats::FloatOp;
use super::function::Translator;
use super::types::Scalar;
use super::values::Lane;
use crate::target::Unsupported;

/// The fields of a float in one of IEEE 754's binary formats.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    exponent_bits: u32,
    pub(super) fraction_bits: u32,
}

const DOUBLE: Encoding = Encoding::of(Scalar::F64);

impl Encoding {
    pub(super) const fn of(scalar: Scalar) -> Self {
        let (exponent_bits, fraction_bits) = match scalar {
            Scalar::F16 => (5, 10),
            Scalar::BF16 => (8, 7),
            Scalar::F32 => (8, 23),
            Scalar::F64 => (11, 52),
            Scalar::F128 => (15, 112),
            Scalar::Int(_) => panic!("an integer has no exponent"),
        };
        Self { exponent_bits, fraction_bits }
    }

    pub(super) fn sign(self) -> u128 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    pub(super) fn infinity(self) -> u128 {
        self.sign() - (1 << self.fraction_bits)
    }

    pub(super) fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }
}

/// Two to the power of `exponent`, which must give a normal number.
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + DOUBLE.bias()) as u64) << DOUBLE.fraction_bits)
}

fn is_small(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::F16 | Scalar::BF16)
}

impl Translator<'_> {
    /// Emits a remainder, a conversion from or to an integer, or any operation on other floats than
    /// `f32` and `f64`.
    pub(super) fn emulate_float(&mut self, kind: FloatOp, lane: Lane) -> Result<cl::Value> {
        let Lane { from, to, .. } = lane;
        self.with_widened_floats(lane, |t, wide| {
            let value = wide.args[0];
            Ok(match kind {
                FloatOp::Rem => t.call_math("fmod", &wide.args[..2]),
                FloatOp::ToSigned => t.float_to_int(Sign::Signed, value, to),
                FloatOp::ToUnsigned => t.float_to_int(Sign::Unsigned, value, to),
                FloatOp::FromSigned => t.int_to_float(Sign::Signed, value, from, to),
                FloatOp::FromUnsigned => t.int_to_float(Sign::Unsigned, value, from, to),
                FloatOp::Extend | FloatOp::Truncate => t.resize_float(value, wide.to.machine()),
                _ => t.float_lane(kind, wide)?,
            })
        })
    }

    /// Runs `emit` with an `f64` in place of each 16-bit float, and rounds its result if need be.
    pub(super) fn with_widened_floats(
        &mut self,
        lane: Lane,
        emit: impl FnOnce(&mut Self, Lane) -> Result<cl::Value>,
    ) -> Result<cl::Value> {
        let wide = self.widen_floats(lane)?;
        let result = emit(self, wide)?;
        Ok(self.narrow_float(result, lane.to))
    }

    /// The lane with an `f64` in place of each 16-bit float. It refuses an `f128`.
    pub(super) fn widen_floats(&mut self, lane: Lane) -> Result<Lane> {
        if lane.from == Scalar::F128 || lane.to == Scalar::F128 {
            return Err(Unsupported::new("there is no arithmetic on 'f128'"));
        }
        let mut args = lane.args;
        for (number, value) in lane.args.into_iter().enumerate() {
            if self.type_of(value) == types::F16 {
                let is_repeat = number > 0 && value == lane.args[0];
                args[number] = if is_repeat { args[0] } else { self.widen_float(value, lane.from) };
            }
        }
        let widened = |scalar| if is_small(scalar) { Scalar::F64 } else { scalar };
        Ok(Lane { args, from: widened(lane.from), to: widened(lane.to) })
    }

    /// A NaN keeps its bits, so that a change of its sign changes nothing else.
    fn widen_float(&mut self, value: cl::Value, from: Scalar) -> cl::Value {
        let small = Encoding::of(from);
        let bits = self.bitcast(value, types::I16);
        let bits = self.ins().uextend(types::I64, bits);
        let magnitude = self.wrap(bits, 15);
        let shift = i64::from(DOUBLE.fraction_bits - small.fraction_bits);
        let fields = self.ins().ishl_imm_u(magnitude, shift);

        // The multiplication corrects the exponent's bias, and normalises a subnormal.
        let unscaled = self.bitcast(fields, types::F64);
        let scale = self.ins().f64const(power_of_two(DOUBLE.bias() - small.bias()));
        let finite = self.ins().fmul(unscaled, scale);
        let finite = self.bitcast(finite, types::I64);

        let other = self.ins().bor_imm_u(fields, DOUBLE.infinity() as i64);
        let is_finite = self.is_below(magnitude, small.infinity());
        let wide = self.ins().select(is_finite, finite, other);
        let sign = self.ins().ushr_imm_u(bits, 15);
        let sign = self.ins().ishl_imm_u(sign, 63);
        let wide = self.ins().bor(wide, sign);
        self.bitcast(wide, types::F64)
    }

    /// Rounds an `f64` to the nearest 16-bit float, if `to` is one. Any other value stays as it is.
    pub(super) fn narrow_float(&mut self, value: cl::Value, to: Scalar) -> cl::Value {
        if !is_small(to) {
            return value;
        }
        let small = Encoding::of(to);
        let shift = DOUBLE.fraction_bits - small.fraction_bits;
        let bits = self.bitcast(value, types::I64);
        let magnitude = self.wrap(bits, 63);
        let kept = self.ins().ushr_imm_u(magnitude, i64::from(shift));

        // Adding just under half a unit, and one more if the number is odd, rounds ties to even.
        let rebias = i64::from(DOUBLE.bias() - small.bias()) << DOUBLE.fraction_bits;
        let is_odd = self.wrap(kept, 1);
        let normal = self.ins().iadd_imm_s(magnitude, (1 << (shift - 1)) - 1 - rebias);
        let normal = self.ins().iadd(normal, is_odd);
        let normal = self.ins().ushr_imm_u(normal, i64::from(shift));
        let infinity = self.int(types::I64, small.infinity());
        let normal = self.ins().umin(normal, infinity);

        // The last digit of `anchor` is worth the least subnormal, so the addition does the rounding.
        let least_normal = power_of_two(1 - small.bias());
        let anchor = least_normal * power_of_two(shift as i32);
        let (size, addend) = (self.ins().fabs(value), self.ins().f64const(anchor));
        let sum = self.ins().fadd(size, addend);
        let sum = self.bitcast(sum, types::I64);
        let subnormal = self.ins().iadd_imm_s(sum, -(anchor.to_bits() as i64));

        let payload = self.wrap(kept, small.fraction_bits);
        let quiet = self.int(types::I64, 1 << (small.fraction_bits - 1));
        let payload = self.ins().select(payload, payload, quiet);
        let nan = self.ins().bor(infinity, payload);

        let is_subnormal = self.is_below(magnitude, least_normal.to_bits().into());
        let is_number = self.is_below(magnitude, DOUBLE.infinity() + 1);
        let number = self.ins().select(is_subnormal, subnormal, normal);
        let narrow = self.ins().select(is_number, number, nan);
        let sign = self.ins().ushr_imm_u(bits, 63);
        let sign = self.ins().ishl_imm_u(sign, 15);
        let narrow = self.ins().bor(narrow, sign);
        let narrow = self.ins().ireduce(types::I16, narrow);
        self.bitcast(narrow, types::F16)
    }

    fn is_below(&mut self, bits: cl::Value, limit: u128) -> cl::Value {
        let limit = self.int(types::I64, limit);
        self.ins().icmp(IntCC::UnsignedLessThan, bits, limit)
    }

    /// Converts between `f32` and `f64`, unless the value has the type already.
    pub(super) fn resize_float(&mut self, value: cl::Value, to: cl::Type) -> cl::Value {
        match (self.type_of(value), to) {
            (types::F32, types::F64) => self.ins().fpromote(to, value),
            (types::F64, types::F32) => self.ins().fdemote(to, value),
            _ => value,
        }
    }

    /// A constant `f32` or `f64`.
    pub(super) fn float(&mut self, ty: cl::Type, value: f64) -> cl::Value {
        match ty {
            types::F32 => self.ins().f32const(value as f32),
            _ => self.ins().f64const(value),
        }
    }

    /// Calls the version of a function of `<math.h>` for the type of its first argument and its result.
    pub(super) fn call_math(&mut self, name: &str, arguments: &[cl::Value]) -> cl::Value {
        let ty = self.type_of(arguments[0]);
        let is_renamed = name == "exp10" && self.isa.triple().operating_system.is_like_darwin();
        let prefix = if is_renamed { "__" } else { "" };
        let suffix = if ty == types::F32 { "f" } else { "" };
        self.call_library(&[prefix, name, suffix].concat(), arguments, &[ty])[0]
    }
}

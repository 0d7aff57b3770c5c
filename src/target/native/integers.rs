//! Arithmetic and comparisons on integers, which keep the bits above their width zero.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I64, I128};

use super::function::Translator;
use super::values::Lane;
use super::{Result, cl};
use crate::dialects::llvm::ICmpPredicate;
use crate::ir::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IntOp {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    And,
    Or,
    XOr,
    Shl,
    LShr,
    AShr,
}

impl Translator<'_> {
    /// A constant with the low bits of `bits`.
    pub(super) fn int(&mut self, ty: cl::Type, bits: u128) -> cl::Value {
        if ty != I128 {
            return self.ins().iconst(ty, (bits & low_bits(ty.bits())) as i64);
        }
        let (low, high) = (self.int(I64, bits), self.int(I64, bits >> 64));
        self.ins().iconcat(low, high)
    }

    /// Clears the bits above `width`.
    pub(super) fn wrap(&mut self, value: cl::Value, width: u32) -> cl::Value {
        let ty = self.type_of(value);
        if width >= ty.bits() {
            return value;
        }
        let mask = self.int(ty, low_bits(width));
        self.ins().band(value, mask)
    }

    /// Fills the bits above `width` with the sign.
    pub(super) fn sign_extend(&mut self, value: cl::Value, width: u32) -> cl::Value {
        let spare = self.type_of(value).bits().saturating_sub(width);
        if spare == 0 {
            return value;
        }
        let spare = self.int(I64, spare.into());
        let at_top = self.ins().ishl(value, spare);
        self.ins().sshr(at_top, spare)
    }

    /// Extends or truncates a whole register.
    pub(super) fn resize(&mut self, value: cl::Value, ty: cl::Type, is_signed: bool) -> cl::Value {
        let from = self.type_of(value);
        if ty == from {
            value
        } else if ty.bits() < from.bits() {
            self.ins().ireduce(ty, value)
        } else if is_signed {
            self.ins().sextend(ty, value)
        } else if let Some(wide) = self.loaded_with_zeros(value) {
            self.resize(wide, ty, false)
        } else {
            self.ins().uextend(ty, value)
        }
    }

    /// The zero-extending load of which `value` is all the bits that were read.
    fn loaded_with_zeros(&self, value: cl::Value) -> Option<cl::Value> {
        let cl::InstructionData::Unary { opcode: cl::Opcode::Ireduce, arg } =
            self.definition(value)?
        else {
            return None;
        };
        let is_whole = matches!(
            (self.definition(arg)?.opcode(), self.type_of(value).bits()),
            (cl::Opcode::Uload8, 8) | (cl::Opcode::Uload16, 16)
        );
        is_whole.then_some(arg)
    }

    /// `a` if `condition` is not zero, and else `b`.
    pub(super) fn select(&mut self, condition: cl::Value, a: cl::Value, b: cl::Value) -> cl::Value {
        if self.type_of(a) != I128 {
            return self.ins().select(condition, a, b);
        }
        // Cranelift's optimiser would make a minimum or a maximum of it, which no back end has.
        let ((a_low, a_high), (b_low, b_high)) = (self.ins().isplit(a), self.ins().isplit(b));
        let low = self.ins().select(condition, a_low, b_low);
        let high = self.ins().select(condition, a_high, b_high);
        self.ins().iconcat(low, high)
    }

    pub(super) fn int_lane(&mut self, kind: IntOp, lane: Lane) -> cl::Value {
        use IntOp::*;
        let ([mut a, mut b, _], width) = (lane.args, lane.to.bits());
        if matches!(kind, SDiv | SRem | AShr) {
            a = self.sign_extend(a, width);
        }
        if matches!(kind, SDiv | SRem) {
            b = self.sign_extend(b, width);
        }
        if matches!(kind, Shl | LShr | AShr) && width > 64 {
            b = self.ins().ireduce(I64, b);
        }
        // A division traps only where the IR's behaviour is undefined.
        let result = match kind {
            UDiv | SDiv | URem | SRem if width > 64 => self.divide_wide(kind, a, b),
            Add => self.ins().iadd(a, b),
            Sub => self.ins().isub(a, b),
            Mul => self.ins().imul(a, b),
            UDiv => self.ins().udiv(a, b),
            SDiv => self.ins().sdiv(a, b),
            URem => self.ins().urem(a, b),
            SRem => self.ins().srem(a, b),
            And => self.ins().band(a, b),
            Or => self.ins().bor(a, b),
            XOr => self.ins().bxor(a, b),
            Shl => self.ins().ishl(a, b),
            LShr => self.ins().ushr(a, b),
            AShr => self.ins().sshr(a, b),
        };
        let stays_in_width = matches!(kind, UDiv | URem | And | Or | XOr | LShr);
        if stays_in_width { result } else { self.wrap(result, width) }
    }

    /// An exact division by a power of two, as in a difference of pointers, needs no rounding.
    pub(super) fn signed_division(&mut self, op: Op) -> Result {
        let is_exact = op.property(self.ir, "isExact").is_some();
        let divisor = self.known_int(op.operand(self.ir, 1));
        let shift =
            divisor.filter(|divisor| is_exact && divisor.is_power_of_two()).map(u128::ilog2);
        self.for_each_lane(op, |t, mut lane| match shift {
            Some(shift) if shift < lane.to.bits() - 1 => {
                lane.args[1] = t.int(lane.to.machine(), shift.into());
                Ok(t.int_lane(IntOp::AShr, lane))
            }
            _ => Ok(t.int_lane(IntOp::SDiv, lane)),
        })
    }

    pub(super) fn compare_ints(&mut self, predicate: ICmpPredicate, lane: Lane) -> cl::Value {
        let condition = match predicate {
            ICmpPredicate::Eq => IntCC::Equal,
            ICmpPredicate::Ne => IntCC::NotEqual,
            ICmpPredicate::Slt => IntCC::SignedLessThan,
            ICmpPredicate::Sle => IntCC::SignedLessThanOrEqual,
            ICmpPredicate::Sgt => IntCC::SignedGreaterThan,
            ICmpPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
            ICmpPredicate::Ult => IntCC::UnsignedLessThan,
            ICmpPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
            ICmpPredicate::Ugt => IntCC::UnsignedGreaterThan,
            ICmpPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
        };
        let [mut a, mut b, _] = lane.args;
        if condition != condition.unsigned() {
            (a, b) = (self.sign_extend(a, lane.from.bits()), self.sign_extend(b, lane.from.bits()));
        }
        self.ins().icmp(condition, a, b)
    }
}

/// The mask of the lowest `width` bits, which are 1 to 128.
pub(super) fn low_bits(width: u32) -> u128 {
    u128::MAX >> (128 - width)
}

/// The number that the lowest `width` bits stand for in two's complement.
pub(super) fn as_signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

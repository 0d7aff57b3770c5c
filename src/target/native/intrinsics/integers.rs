//! The intrinsics that count, reverse, shift and compare the bits of integers.
//!
//! An integer may be narrower than its register. The bits above it are its *padding*, and are zero.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::{CondCode, IntCC};

use crate::target::native::cl::{self, types};
use crate::target::native::function::Translator;
use crate::target::native::integers::IntOp;
use crate::target::native::types::Scalar;
use crate::target::native::values::Lane;

fn padding(scalar: Scalar) -> u32 {
    scalar.machine().bits() - scalar.bits()
}

impl Translator<'_> {
    /// Moves an integer to the top of its register, where it compares and overflows as the register does.
    pub(super) fn align_left(&mut self, value: cl::Value, scalar: Scalar) -> cl::Value {
        match padding(scalar) {
            0 => value,
            bits => self.ins().ishl_imm_u(value, i64::from(bits)),
        }
    }

    /// Moves an integer back from the top of its register.
    pub(super) fn align_right(&mut self, value: cl::Value, scalar: Scalar) -> cl::Value {
        match padding(scalar) {
            0 => value,
            bits => self.ins().ushr_imm_u(value, i64::from(bits)),
        }
    }

    pub(super) fn leading_zeros(&mut self, lane: Lane) -> cl::Value {
        let count = self.ins().clz(lane.args[0]);
        if padding(lane.from) == 0 {
            return count;
        }
        let excess = self.int(lane.from.machine(), padding(lane.from).into());
        self.ins().isub(count, excess)
    }

    pub(super) fn trailing_zeros(&mut self, lane: Lane) -> cl::Value {
        let mut value = lane.args[0];
        if padding(lane.from) > 0 {
            let stop = self.int(lane.from.machine(), 1 << lane.from.bits());
            value = self.ins().bor(value, stop);
        }
        self.ins().ctz(value)
    }

    pub(super) fn reverse_bits(&mut self, lane: Lane) -> cl::Value {
        let reversed = self.ins().bitrev(lane.args[0]);
        self.align_right(reversed, lane.from)
    }

    pub(super) fn reverse_bytes(&mut self, lane: Lane) -> cl::Value {
        let reversed = self.ins().bswap(lane.args[0]);
        self.align_right(reversed, lane.from)
    }

    pub(super) fn funnel_shift_left(&mut self, lane: Lane) -> cl::Value {
        let [high, low, amount] = lane.args;
        if is_rotation(lane) {
            return self.ins().rotl(high, amount);
        }
        let [amount, rest] = self.funnel_amounts(lane);
        let high = self.ins().ishl(high, amount);
        let low = self.ins().ushr_imm_u(low, 1);
        let low = self.ins().ushr(low, rest);
        let joined = self.ins().bor(high, low);
        self.wrap(joined, lane.from.bits())
    }

    pub(super) fn funnel_shift_right(&mut self, lane: Lane) -> cl::Value {
        let [high, low, amount] = lane.args;
        if is_rotation(lane) {
            return self.ins().rotr(low, amount);
        }
        let [amount, rest] = self.funnel_amounts(lane);
        let low = self.ins().ushr(low, amount);
        let high = self.ins().ishl_imm_u(high, 1);
        let high = self.ins().ishl(high, rest);
        let joined = self.ins().bor(high, low);
        self.wrap(joined, lane.from.bits())
    }

    /// The amount modulo the width, and one less than what the other operand is shifted by. That one
    /// takes two shifts, since a shift by the register's width would do nothing.
    fn funnel_amounts(&mut self, lane: Lane) -> [cl::Value; 2] {
        let (ty, width) = (lane.from.machine(), lane.from.bits());
        let amount = if width.is_power_of_two() {
            let mask = self.int(ty, (width - 1).into());
            self.ins().band(lane.args[2], mask)
        } else {
            let args = [lane.args[2], self.int(ty, width.into()), lane.args[2]];
            self.int_lane(IntOp::URem, Lane { args, ..lane })
        };
        let amount = self.resize(amount, types::I32, false);
        let greatest = self.int(types::I32, (width - 1).into());
        [amount, self.ins().isub(greatest, amount)]
    }

    pub(super) fn absolute(&mut self, lane: Lane) -> cl::Value {
        let value = self.sign_extend(lane.args[0], lane.from.bits());
        // Without padding, the least value stays as it is. With it, its magnitude has the same bits.
        self.ins().iabs(value)
    }

    /// The first operand if it compares so to the second, and else the second.
    pub(super) fn first_if(&mut self, condition: IntCC, lane: Lane) -> cl::Value {
        let [a, b] = self.comparable(condition, lane);
        let holds = self.ins().icmp(condition, a, b);
        self.select(holds, lane.args[0], lane.args[1])
    }

    /// Gives -1, 0 or 1.
    pub(super) fn three_way(&mut self, less: IntCC, lane: Lane) -> cl::Value {
        let [a, b] = self.comparable(less, lane);
        let is_less = self.ins().icmp(less, a, b);
        let is_greater = self.ins().icmp(less.swap_args(), a, b);
        let order = self.ins().isub(is_greater, is_less);
        let order = self.resize(order, lane.to.machine(), true);
        self.wrap(order, lane.to.bits())
    }

    fn comparable(&mut self, condition: IntCC, lane: Lane) -> [cl::Value; 2] {
        let operands = [lane.args[0], lane.args[1]];
        if condition == condition.unsigned() {
            return operands;
        }
        operands.map(|operand| self.align_left(operand, lane.from))
    }
}

fn is_rotation(lane: Lane) -> bool {
    lane.args[0] == lane.args[1] && padding(lane.from) == 0 && lane.from.bits() <= 64
}

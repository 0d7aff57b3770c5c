//! Casts that resize integers or reinterpret bits.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::InstructionData::{Binary, UnaryImm};

use super::function::Translator;
use super::types::Scalar;
use super::values::{Lane, Scalars};
use super::{Result, cl};
use crate::context::Type;
use crate::ir::Op;
use crate::target::Unsupported;
use crate::target::rules::{check_cast, opcode};

impl Translator<'_> {
    /// Translates a cast that works lane by lane.
    pub(super) fn cast(
        &mut self,
        op: Op,
        convert: impl FnMut(&mut Self, Lane) -> Result<cl::Value>,
    ) -> Result {
        let ir = self.ir;
        let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
        if from == to {
            return self.forward(op);
        }
        check_cast(ir, opcode(op, ir), from, to)?;
        self.for_each_lane(op, convert)
    }

    pub(super) fn int_cast(&mut self, is_signed: bool, lane: Lane) -> cl::Value {
        let (mut value, from, to) = (lane.args[0], lane.from.bits(), lane.to.bits());
        // Extending with zeros is free after most instructions.
        let is_signed = is_signed && !self.is_masked_below_sign(value, from);
        if is_signed {
            value = self.sign_extend(value, from);
        }
        value = self.resize(value, lane.to.machine(), is_signed);
        if is_signed || to < from { self.wrap(value, to) } else { value }
    }

    fn is_masked_below_sign(&self, value: cl::Value, width: u32) -> bool {
        let Some(Binary { opcode: cl::Opcode::Band, args: [_, mask] }) = self.definition(value)
        else {
            return false;
        };
        matches!(self.definition(mask), Some(UnaryImm { imm, .. }) if imm.bits() as u64 >> (width - 1) == 0)
    }

    /// The same bits in a register of another type of the same size.
    pub(super) fn bitcast(&mut self, value: cl::Value, ty: cl::Type) -> cl::Value {
        if self.type_of(value) == ty {
            return value;
        }
        self.ins().bitcast(ty, cl::MemFlagsData::new(), value)
    }

    /// Translates `llvm.bitcast`.
    pub(super) fn reinterpret(&mut self, op: Op) -> Result {
        let (ir, operand, result) = (self.ir, op.operand(self.ir, 0), op.result(self.ir, 0));
        if operand.ty(ir) == result.ty(ir) {
            return self.forward(op);
        }
        let mut lanes_of = |ty: Type| -> Result<_> {
            let lane = self.types.scalar(ty.scalar(ir))?;
            Ok((lane, self.types.parts(ty)?.len()))
        };
        let ((from, num_from), (to, num_to)) =
            (lanes_of(operand.ty(ir))?, lanes_of(result.ty(ir))?);
        if from.bits() as usize * num_from != to.bits() as usize * num_to {
            return Err(Unsupported::new("its operand and its result differ in size"));
        }
        let lanes = self.scalars(operand)?;
        let lanes = self.regroup(&lanes, from, to, num_to);
        self.define(result, &lanes);
        Ok(())
    }

    /// Lays `lanes` end to end, the first in the lowest bits, and cuts them into `count` lanes of
    /// another type. The last of those is filled up with zeros.
    pub(super) fn regroup(
        &mut self,
        lanes: &[cl::Value],
        from: Scalar,
        to: Scalar,
        count: usize,
    ) -> Scalars {
        let (from_bits, to_bits) = (from.bits() as usize, to.bits() as usize);
        let (from_int, to_int) = (from.machine().as_int(), to.machine().as_int());
        let lanes: Scalars = lanes.iter().map(|&lane| self.bitcast(lane, from_int)).collect();
        let cut = |number: usize| {
            let (start, mut joined) = (number * to_bits, None);
            let overlapping =
                start / from_bits..(start + to_bits).div_ceil(from_bits).min(lanes.len());
            for index in overlapping {
                let (mut piece, position) = (lanes[index], index * from_bits);
                if position < start {
                    piece = self.shift_right(piece, start - position);
                }
                piece = self.resize(piece, to_int, false);
                if position > start {
                    piece = self.shift_left(piece, position - start);
                }
                joined = Some(joined.map_or(piece, |joined| self.ins().bor(joined, piece)));
            }
            let joined = self.wrap(joined.expect("each lane overlaps another"), to.bits());
            self.bitcast(joined, to.machine())
        };
        (0..count).map(cut).collect()
    }

    pub(super) fn shift_left(&mut self, value: cl::Value, bits: usize) -> cl::Value {
        let bits = self.int(cl::types::I64, bits as u128);
        self.ins().ishl(value, bits)
    }

    pub(super) fn shift_right(&mut self, value: cl::Value, bits: usize) -> cl::Value {
        let bits = self.int(cl::types::I64, bits as u128);
        self.ins().ushr(value, bits)
    }
}

//! Arithmetic on addresses. Constant offsets stay apart from their base, for a load or a store to add.

use cranelift_codegen::ir::InstBuilder;
use smallvec::SmallVec;

use super::function::Translator;
use super::integers::as_signed;
use super::types::{Scalar, Steps};
use super::values::{Base, Lane, Source};
use super::{Result, cl};
use crate::dialects::llvm::GetElementPtr;
use crate::ir::Value;

/// The largest offset that is kept apart from its base. Cranelift adds frame offsets to it in 32 bits.
pub(super) const MAX_OFFSET: u64 = 1 << 24;

impl Translator<'_> {
    pub(super) fn element_pointer(&mut self, op: GetElementPtr) -> Result {
        let ir = self.ir;
        let Steps { mut offset, strides } = self.types.steps(op)?;
        let mut unknown = SmallVec::<[(Value, Scalar, i64); 2]>::new();
        for (index, stride) in op.dynamic_indices(ir).zip(strides) {
            let scalar = self.types.scalar(index.ty(ir).scalar(ir))?;
            match self.known_int(index) {
                Some(bits) => {
                    let number = as_signed(bits, scalar.bits()) as i64;
                    offset = offset.wrapping_add(number.wrapping_mul(stride));
                }
                None => unknown.push((index, scalar, stride)),
            }
        }
        let mut lanes = SmallVec::<[Source; 1]>::new();
        for lane in 0..self.types.parts(op.result(ir).ty(ir))?.len() {
            let (mut base, start) = self.split_address(self.lane_source(op.base(ir), lane)?)?;
            for &(index, from, stride) in &unknown {
                let lane = Lane { args: [self.lane(index, lane)?; 3], from, to: Scalar::Int(64) };
                let index = self.int_cast(true, lane);
                let bytes = self.multiply_by(index, stride as u64);
                let address = self.base_address(base)?;
                base = Base::Register(self.ins().iadd(address, bytes));
            }
            let offset = offset.wrapping_add(start.into());
            lanes.push(if offset.unsigned_abs() <= MAX_OFFSET {
                Source::Address(base, offset as i32)
            } else {
                let address = self.base_address(base)?;
                Source::Register(self.ins().iadd_imm_s(address, offset))
            });
        }
        self.values.set(op.result(ir), lanes);
        Ok(())
    }

    /// Only a shift becomes part of an addressing mode, and Cranelift may not be optimising.
    pub(super) fn multiply_by(&mut self, value: cl::Value, factor: u64) -> cl::Value {
        match factor {
            1 => value,
            _ if factor.is_power_of_two() => self.shift_left(value, factor.ilog2() as usize),
            _ => self.ins().imul_imm_s(value, factor as i64),
        }
    }

    /// The base and the offset for a load or a store at `pointer`.
    pub(super) fn address(&mut self, pointer: Value) -> Result<(cl::Value, i32)> {
        match self.split_address(self.lane_source(pointer, 0)?)? {
            (Base::Slot(_, start), offset) => Ok((start, offset)),
            (base, offset) => Ok((self.base_address(base)?, offset)),
        }
    }

    fn split_address(&mut self, source: Source) -> Result<(Base, i32)> {
        match source {
            Source::Address(base, offset) => Ok((base, offset)),
            _ => Ok((Base::Register(self.materialize(source)?), 0)),
        }
    }
}

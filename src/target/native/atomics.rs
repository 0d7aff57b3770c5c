//! Atomic accesses and fences. Cranelift's are all sequentially consistent, which satisfies every ordering.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::floats::FloatOp;
use super::function::Translator;
use super::intrinsics::Extreme;
use super::memory::plain;
use super::types::Scalar;
use super::values::Lane;
use super::{Result, cl};
use crate::dialects::llvm::{AtomicBinOp, AtomicCmpXchg, AtomicOrdering, AtomicRMW, Load, Store};
use crate::ir::{Op, Value};
use crate::target::Unsupported;

impl Translator<'_> {
    /// Translates an `atomicrmw`, a `cmpxchg`, a fence, or a load or store that has an ordering.
    pub(super) fn atomic(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if let Some(load) = op.cast::<Load>(ir) {
            let scalar = self.atomic_scalar(load.result(ir), load.alignment(ir))?;
            let (ty, address) = (scalar.machine(), self.scalar(load.address(ir))?);
            // Cranelift may merge two atomic accesses in a row, which a volatile one forbids.
            let bits = self.volatile(|t, flags| t.ins().atomic_load(ty.as_int(), flags, address));
            let value = self.bitcast(bits, ty);
            self.define(load.result(ir), &[value]);
        } else if let Some(store) = op.cast::<Store>(ir) {
            self.atomic_store(store)?;
        } else if let Some(update) = op.cast::<AtomicRMW>(ir) {
            self.atomic_update(update)?;
        } else if let Some(exchange) = op.cast::<AtomicCmpXchg>(ir) {
            self.atomic_scalar(exchange.value(ir), exchange.alignment(ir))?;
            let address = self.scalar(exchange.address(ir))?;
            let expected = self.scalar(exchange.expected(ir))?;
            let value = self.scalar(exchange.value(ir))?;
            let old = self.ins().atomic_cas(plain(), address, expected, value);
            let is_stored = self.ins().icmp(IntCC::Equal, old, expected);
            self.define(exchange.result(ir), &[old, is_stored]);
        } else {
            self.ins().fence();
        }
        Ok(())
    }

    /// The type of `value`, if one instruction can access it atomically.
    fn atomic_scalar(&mut self, value: Value, alignment: Option<u64>) -> Result<Scalar> {
        let scalar = self.types.scalar(value.ty(self.ir))?;
        if scalar.bits() > 64 {
            return Err(Unsupported::new("an atomic access has at most 64 bits"));
        }
        if alignment.is_some_and(|bytes| (1..u64::from(scalar.bits() / 8)).contains(&bytes)) {
            return Err(Unsupported::new("an atomic access must be aligned to its size"));
        }
        Ok(scalar)
    }

    fn atomic_store(&mut self, store: Store) -> Result {
        let ir = self.ir;
        let scalar = self.atomic_scalar(store.value(ir), store.alignment(ir))?;
        let (value, address) = (self.scalar(store.value(ir))?, self.scalar(store.address(ir))?);
        let bits = self.bitcast(value, scalar.machine().as_int());
        // On x86-64 every store releases, and Cranelift's atomic one adds a slow fence.
        if self.isa.name() == "x64" && store.ordering(ir) != AtomicOrdering::SeqCst {
            self.volatile(|t, flags| t.ins().store(flags, bits, address, 0));
        } else {
            self.volatile(|t, flags| t.ins().atomic_store(flags, bits, address));
        }
        Ok(())
    }

    fn atomic_update(&mut self, update: AtomicRMW) -> Result {
        let ir = self.ir;
        let scalar = self.atomic_scalar(update.value(ir), update.alignment(ir))?;
        let (operand, address) = (self.scalar(update.value(ir))?, self.scalar(update.address(ir))?);
        let (ty, operation) = (scalar.machine(), update.operation(ir));
        let old = if let Some(instruction) = instruction(operation) {
            let bits = self.bitcast(operand, ty.as_int());
            self.ins().atomic_rmw(ty.as_int(), plain(), instruction, address, bits)
        } else {
            let (attempt, done) = (self.new_block(), self.new_block());
            let expected = self.func.dfg.append_block_param(attempt, ty.as_int());
            let first = self.ins().atomic_load(ty.as_int(), plain(), address);
            self.ins().jump(attempt, &[first.into()]);
            self.switch_to(attempt);
            let old = self.bitcast(expected, ty);
            let new = self
                .updated(operation, Lane { args: [old, operand, old], from: scalar, to: scalar })?;
            let new = self.bitcast(new, ty.as_int());
            let found = self.ins().atomic_cas(plain(), address, expected, new);
            let is_stored = self.ins().icmp(IntCC::Equal, found, expected);
            self.ins().brif(is_stored, done, &[], attempt, &[found.into()]);
            self.switch_to(done);
            found
        };
        let old = self.bitcast(old, ty);
        self.define(update.result(ir), &[old]);
        Ok(())
    }

    /// What an operation that has no instruction stores, given the old value and the operand.
    fn updated(&mut self, operation: AtomicBinOp, lane: Lane) -> Result<cl::Value> {
        let [old, operand, _] = lane.args;
        self.with_widened_floats(lane, |t, lane| {
            Ok(match operation {
                AtomicBinOp::FAdd => t.float_lane(FloatOp::Add, lane)?,
                AtomicBinOp::FSub => t.float_lane(FloatOp::Sub, lane)?,
                AtomicBinOp::FMin => t.extreme_number(Extreme::Least, lane),
                AtomicBinOp::FMax => t.extreme_number(Extreme::Greatest, lane),
                AtomicBinOp::FMinimum => t.extreme(Extreme::Least, lane),
                AtomicBinOp::FMaximum => t.extreme(Extreme::Greatest, lane),
                AtomicBinOp::UIncWrap => {
                    let is_below = t.ins().icmp(IntCC::UnsignedLessThan, old, operand);
                    let (next, zero) = (t.ins().iadd_imm_u(old, 1), t.zero(lane.to));
                    t.ins().select(is_below, next, zero)
                }
                // One less than zero is the greatest value, so the operand is chosen then too.
                AtomicBinOp::UDecWrap => {
                    let previous = t.ins().iadd_imm_s(old, -1);
                    t.ins().umin(previous, operand)
                }
                AtomicBinOp::USubCond | AtomicBinOp::USubSat => {
                    let (difference, wraps) = t.ins().usub_overflow(old, operand);
                    let other =
                        if operation == AtomicBinOp::USubSat { t.zero(lane.to) } else { old };
                    t.ins().select(wraps, other, difference)
                }
                _ => unreachable!("the operation has an instruction"),
            })
        })
    }
}

fn instruction(operation: AtomicBinOp) -> Option<cl::AtomicRmwOp> {
    Some(match operation {
        AtomicBinOp::Xchg => cl::AtomicRmwOp::Xchg,
        AtomicBinOp::Add => cl::AtomicRmwOp::Add,
        AtomicBinOp::Sub => cl::AtomicRmwOp::Sub,
        AtomicBinOp::And => cl::AtomicRmwOp::And,
        AtomicBinOp::Nand => cl::AtomicRmwOp::Nand,
        AtomicBinOp::Or => cl::AtomicRmwOp::Or,
        AtomicBinOp::Xor => cl::AtomicRmwOp::Xor,
        AtomicBinOp::Max => cl::AtomicRmwOp::Smax,
        AtomicBinOp::Min => cl::AtomicRmwOp::Smin,
        AtomicBinOp::UMax => cl::AtomicRmwOp::Umax,
        AtomicBinOp::UMin => cl::AtomicRmwOp::Umin,
        _ => return None,
    })
}

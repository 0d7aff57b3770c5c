//! The slots of a function's frame.

use cranelift_codegen::ir::InstBuilder;

use super::function::Translator;
use super::values::{Base, Source};
use super::{POINTER, Result, cl};
use crate::dialects::llvm::Alloca;
use crate::target::Unsupported;

/// Both targets keep the stack pointer aligned to this, and Cranelift aligns no slot further.
pub(super) const STACK_ALIGNMENT: u64 = 16;

/// Cranelift computes offsets in the frame in 32 bits, with a sign.
const MAX_FRAME_SIZE: u64 = 1 << 30;

#[derive(Default)]
pub(super) struct Frame {
    pub(super) is_in_entry_block: bool,
    /// The slot that keeps track of the dynamic `alloca`s, once one is needed.
    pub(super) dynamic: Option<cl::StackSlot>,
    /// An upper bound for the bytes in all other slots.
    size: u64,
}

impl Translator<'_> {
    pub(super) fn alloca(&mut self, op: Alloca) -> Result {
        let (ir, result) = (self.ir, op.result(self.ir));
        self.types.scalar(result.ty(ir))?;
        let layout = self.types.layout(op.element_type(ir))?;
        let stated = op.alignment(ir).filter(|&alignment| alignment != 0);
        let alignment = stated.unwrap_or(layout.preferred_alignment);
        if !alignment.is_power_of_two() || alignment > MAX_FRAME_SIZE {
            return Err(Unsupported::new(format_args!("there is no alignment {alignment}")));
        }
        // Outside the entry block, it may run many times, and must give new memory each time.
        let source = match self.known_int(op.count(ir)).filter(|_| self.frame.is_in_entry_block) {
            Some(count) => {
                let size = count.saturating_mul(layout.stride().into());
                self.slot(size.try_into().unwrap_or(u64::MAX), alignment)?
            }
            None => {
                let count = self.scalar(op.count(ir))?;
                let count = self.resize(count, POINTER, false);
                let size = self.multiply_by(count, layout.stride());
                Source::Register(self.allocate_dynamically(size, alignment))
            }
        };
        self.values.set(result, [source]);
        Ok(())
    }

    /// The address of a new slot. `alignment` is a power of two.
    pub(super) fn stack_memory(&mut self, size: u64, alignment: u64) -> Result<cl::Value> {
        let slot = self.slot(size, alignment)?;
        self.materialize(slot)
    }

    fn slot(&mut self, size: u64, alignment: u64) -> Result<Source> {
        let slack = alignment.saturating_sub(STACK_ALIGNMENT);
        let size = size.saturating_add(slack);
        self.frame.size = self.frame.size.saturating_add(size).saturating_add(STACK_ALIGNMENT);
        if self.frame.size > MAX_FRAME_SIZE {
            return Err(Unsupported::new("its function needs over 1 GiB of stack"));
        }
        let slot = self.new_slot(size as u32, alignment.min(STACK_ALIGNMENT));
        let start = self.ins().stack_addr(POINTER, slot, 0);
        if slack == 0 {
            return Ok(Source::Address(Base::Slot(slot, start), 0));
        }
        Ok(Source::Register(self.align_up(start, alignment)))
    }

    pub(super) fn new_slot(&mut self, size: u32, alignment: u64) -> cl::StackSlot {
        let slot =
            cl::StackSlotData::new(cl::StackSlotKind::ExplicitSlot, size, alignment.ilog2() as u8);
        self.func.create_sized_stack_slot(slot)
    }

    /// Rounds up to a multiple of `alignment`, which is a power of two.
    pub(super) fn align_up(&mut self, address: cl::Value, alignment: u64) -> cl::Value {
        let beyond = self.ins().iadd_imm_s(address, alignment as i64 - 1);
        self.ins().band_imm_s(beyond, -(alignment as i64))
    }
}

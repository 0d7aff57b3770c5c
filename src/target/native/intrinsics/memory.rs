//! The intrinsics that copy, fill and inspect memory.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use smallvec::SmallVec;

use super::Call;
use crate::target::native::cl::{self, types};
use crate::target::native::function::Translator;
use crate::target::native::memory::plain;
use crate::target::native::{POINTER, Result};
use crate::target::rules::require;

/// The most bytes that are copied or filled without a call: eight registers' worth.
const MAX_UNROLLED: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Transfer {
    /// The source is an address.
    Copy,
    /// The source is a byte.
    Fill,
}

impl Translator<'_> {
    /// Copies or fills memory. Unless the length is small and constant, that takes a call of the C
    /// library's `function`, or without one a loop.
    pub(super) fn transfer(
        &mut self,
        call: &Call,
        kind: Transfer,
        function: Option<&str>,
    ) -> Result {
        let (target, source) = (self.scalar_argument(call, 0)?, self.scalar_argument(call, 1)?);
        let is_volatile = self.constant_argument(call, 3)? != 0;
        if let Some(length @ ..=MAX_UNROLLED) = self.known_argument(call, 2) {
            let emit = |t: &mut Self, flags| t.unrolled(kind, target, source, length as i32, flags);
            if is_volatile {
                self.volatile(emit);
            } else {
                emit(self, plain());
            }
            return Ok(());
        }
        let length = self.scalar_argument(call, 2)?;
        let length = self.resize(length, POINTER, false);
        let Some(function) = function else {
            self.byte_by_byte(kind, target, source, length);
            return Ok(());
        };
        let source = match kind {
            Transfer::Copy => source,
            Transfer::Fill => self.ins().uextend(types::I32, source),
        };
        self.call_library(function, &[target, source, length], &[POINTER]);
        Ok(())
    }

    /// Uses the widest accesses that fit, of which the last may overlap the one before. All loads come
    /// first, so the source and the target may overlap too.
    fn unrolled(
        &mut self,
        kind: Transfer,
        target: cl::Value,
        source: cl::Value,
        length: i32,
        flags: cl::MemFlagsData,
    ) {
        let Some(log) = length.min(8).checked_ilog2() else { return };
        let (size, ty) = (1 << log, [types::I8, types::I16, types::I32, types::I64][log as usize]);
        let offsets = (0..length).step_by(size as usize).map(|offset| offset.min(length - size));
        let words: SmallVec<[_; 8]> = match kind {
            Transfer::Copy => {
                offsets.clone().map(|offset| self.ins().load(ty, flags, source, offset)).collect()
            }
            Transfer::Fill => {
                let byte = self.resize(source, ty, false);
                let ones = self.int(ty, 0x0101_0101_0101_0101);
                let word = self.ins().imul(byte, ones);
                offsets.clone().map(|_| word).collect()
            }
        };
        for (word, offset) in words.into_iter().zip(offsets) {
            self.ins().store(flags, word, target, offset);
        }
    }

    fn byte_by_byte(
        &mut self,
        kind: Transfer,
        target: cl::Value,
        source: cl::Value,
        length: cl::Value,
    ) {
        let start = self.int(POINTER, 0);
        let more =
            |t: &mut Self, [index]: [cl::Value; 1]| t.ins().icmp(IntCC::NotEqual, index, length);
        self.repeat_while([start], more, |t, [index]| {
            let byte = match kind {
                Transfer::Copy => {
                    let address = t.ins().iadd(source, index);
                    t.ins().load(types::I8, plain(), address, 0)
                }
                Transfer::Fill => source,
            };
            let address = t.ins().iadd(target, index);
            t.ins().store(plain(), byte, address, 0);
            [t.ins().iadd_imm_u(index, 1)]
        });
    }

    /// Adds to a table's address the signed 32-bit distance that is at an offset in the table.
    pub(super) fn load_relative(&mut self, call: &Call) -> Result {
        let width = self.types.scalar(call.op.operand(self.ir, 1).ty(self.ir))?.bits();
        self.for_each_lane(call.op, |t, lane| {
            let [table, offset, _] = lane.args;
            let offset = t.sign_extend(offset, width);
            let offset = t.resize(offset, POINTER, true);
            let entry = t.ins().iadd(table, offset);
            let distance = t.ins().sload32(plain(), entry, 0);
            Ok(t.ins().iadd(table, distance))
        })
    }

    /// The result is the address that `read` finds in the function's frame.
    pub(super) fn of_own_frame(
        &mut self,
        call: &Call,
        read: fn(&mut Translator<'_>) -> cl::Value,
    ) -> Result {
        require(self.constant_argument(call, 0)? == 0, "the frames of callers cannot be read")?;
        require(self.isa.flags().preserve_frame_pointers(), "it needs 'preserve_frame_pointers'")?;
        let address = read(self);
        self.define(call.op.result(self.ir, 0), &[address]);
        Ok(())
    }

    pub(super) fn stack_save(&mut self, call: &Call) -> Result {
        let height = self.stack_height();
        self.define(call.op.result(self.ir, 0), &[height]);
        Ok(())
    }

    pub(super) fn stack_restore(&mut self, call: &Call) -> Result {
        let height = self.scalar_argument(call, 0)?;
        self.lower_stack_to(height);
        Ok(())
    }

    /// The size is never known, which is zero as a lower bound and all ones as an upper one.
    pub(super) fn object_size(&mut self, call: &Call) -> Result {
        let is_lower_bound = self.constant_argument(call, 1)? != 0;
        self.constant_result(call, if is_lower_bound { 0 } else { u128::MAX })
    }
}

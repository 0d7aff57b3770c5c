//! Reading variadic arguments on x86-64 System V, as section 3.5.7 of its psABI describes.
//!
//! The function stores its argument registers in a save area. A `va_list` holds the offsets of the
//! next integer and the next float in that area, and the address of the next argument on the stack.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};

use super::pieces::Piece;
use super::x64::{FLOAT_REGISTERS, INT_REGISTERS};
use super::{Convention, Prototype, refuse};
use crate::dialects::llvm::{CConv, VaArg};
use crate::ir::Op;
use crate::target::Unsupported;
use crate::target::native::function::Translator;
use crate::target::native::memory::plain;
use crate::target::native::{POINTER, Result, cl};

// The offsets of the fields of a `va_list`.
const NEXT_INT: i32 = 0;
const NEXT_FLOAT: i32 = 4;
const NEXT_ON_STACK: i32 = 8;
const SAVE_AREA: i32 = 16;

/// Where the variadic arguments of the function are.
#[derive(Clone, Copy)]
pub(super) struct Arguments {
    save_area: cl::Value,
    on_stack: cl::Value,
}

/// The offset of an integer register in the save area.
pub(super) fn int_offset(number: u32) -> i32 {
    8 * number as i32
}

pub(super) fn float_offset(number: u32) -> i32 {
    int_offset(INT_REGISTERS) + 16 * number as i32
}

impl Translator<'_> {
    pub(super) fn save_variadic_arguments(
        &mut self,
        own: &Prototype,
        registers: &[cl::Value],
        on_stack: cl::Value,
    ) -> Result {
        let save_area = self.stack_memory(float_offset(FLOAT_REGISTERS) as u64, 16)?;
        for (&piece, &register) in own.params.iter().zip(registers) {
            if let Piece::VariadicRegister(offset) = piece {
                self.ins().store(plain(), register, save_area, offset);
            }
        }
        self.abi.variadic = Some(Arguments { save_area, on_stack });
        Ok(())
    }

    /// The address of the `va_list` that is the first operand of `op`.
    fn list(&mut self, op: Op) -> Result<cl::Value> {
        if Convention::of(self.isa, CConv::C)?.0 != Convention::SystemV {
            return refuse("a 'va_list' outside x86-64 System V");
        }
        self.scalar(op.operand(self.ir, 0))
    }

    /// Translates `va_copy`.
    pub(crate) fn copy_list(&mut self, op: Op) -> Result {
        let (list, source) = (self.list(op)?, self.scalar(op.operand(self.ir, 1))?);
        for offset in [NEXT_INT, NEXT_ON_STACK, SAVE_AREA] {
            let word = self.ins().load(I64, plain(), source, offset);
            self.ins().store(plain(), word, list, offset);
        }
        Ok(())
    }

    /// Translates `va_start`.
    pub(crate) fn start_list(&mut self, op: Op) -> Result {
        let list = self.list(op)?;
        let Some(Arguments { save_area, on_stack }) = self.abi.variadic else {
            return Err(Unsupported::new("its function is not variadic"));
        };
        let Prototype { ints, floats, .. } = self.abi.own;
        let next_int = self.ins().iconst(I32, i64::from(int_offset(ints)));
        let next_float = self.ins().iconst(I32, i64::from(float_offset(floats)));
        self.ins().store(plain(), next_int, list, NEXT_INT);
        self.ins().store(plain(), next_float, list, NEXT_FLOAT);
        self.ins().store(plain(), on_stack, list, NEXT_ON_STACK);
        self.ins().store(plain(), save_area, list, SAVE_AREA);
        Ok(())
    }

    pub(crate) fn next_argument(&mut self, op: VaArg) -> Result {
        let (list, result) = (self.list(*op)?, op.result(self.ir));
        let scalar = self.types.scalar(result.ty(self.ir))?;
        if (65..128).contains(&scalar.bits()) {
            return refuse("a variadic integer of 65 to 127 bits");
        }
        let size = i64::from(scalar.machine().bytes().max(8));
        let (field, step, end) = match scalar.is_float() {
            true => (NEXT_FLOAT, 16, float_offset(FLOAT_REGISTERS)),
            false => (NEXT_INT, size, int_offset(INT_REGISTERS)),
        };
        let offset = self.ins().load(I32, plain(), list, field);
        let next_offset = self.ins().iadd_imm_s(offset, step);
        let is_saved =
            self.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, next_offset, i64::from(end));
        let save_area = self.ins().load(POINTER, plain(), list, SAVE_AREA);
        let wide_offset = self.ins().uextend(POINTER, offset);
        let saved = self.ins().iadd(save_area, wide_offset);

        let stack = self.ins().load(POINTER, plain(), list, NEXT_ON_STACK);
        let on_stack = self.align_up(stack, size as u64);
        let next_on_stack = self.ins().iadd_imm_s(on_stack, size);

        let offset = self.ins().select(is_saved, next_offset, offset);
        let stack = self.ins().select(is_saved, stack, next_on_stack);
        self.ins().store(plain(), offset, list, field);
        self.ins().store(plain(), stack, list, NEXT_ON_STACK);
        let address = self.ins().select(is_saved, saved, on_stack);
        let register = self.ins().load(scalar.machine(), plain(), address, 0);
        let value = self.without_high_bits(register, scalar);
        self.define(result, &[value]);
        Ok(())
    }
}

//! The places of arguments on AArch64.

use cranelift_codegen::ir::types::{F64, I64, I128};
use cranelift_codegen::ir::{AbiParam, ArgumentExtension};
use cranelift_codegen::isa::CallConv;

use super::attributes::Passing;
use super::pieces::{Piece, Pieces};
use super::prototype::{Prototype, parameter};
use super::refuse;
use crate::target::native::types::Scalar;
use crate::target::native::{Result, cl};

/// The number of argument registers of each class.
const REGISTERS: u32 = 8;

impl Prototype {
    pub(super) fn add_on_aarch64(
        &mut self,
        pieces: &Pieces,
        is_array: bool,
        passing: Passing,
    ) -> Result {
        let is_apple = self.signature.call_conv == CallConv::AppleAarch64;
        // An array of one type, which is how clang passes small structs, is all in registers or all
        // on the stack.
        if is_array
            && let Some(&(_, machine)) = pieces.first()
            && pieces.iter().all(|&(_, other)| other == machine)
            && (machine == I64 || !machine.is_int())
        {
            if pieces.iter().any(|(piece, _)| matches!(piece, Piece::Half { .. })) {
                return refuse("passing an array of integers wider than 64 bits on AArch64");
            }
            if *self.taken(machine) + pieces.len() as u32 > REGISTERS {
                // Cranelift gives each element a slot of its own, and LLVM packs them.
                let is_packed = machine.bytes() < 8 && !is_apple;
                let slot = u64::from(machine.bytes().max(8));
                if is_packed || passing.stack_alignment.is_some_and(|wanted| wanted > slot) {
                    return refuse("passing this array on the stack on AArch64");
                }
                self.skip_registers(machine);
            }
        }
        for &(piece, machine) in pieces {
            match piece {
                Piece::Half { is_high: true, .. } => {}
                Piece::Half { index, width, is_signed, .. } => {
                    if self.ints + 2 > REGISTERS {
                        self.skip_registers(I64);
                    }
                    // Cranelift starts the pair at an even register, except for Apple.
                    self.ints += if is_apple { 2 } else { 2 + self.ints % 2 };
                    let whole = Piece::Whole { index, scalar: Scalar::Int(width), is_signed };
                    self.push(whole, AbiParam::new(I128));
                }
                _ => {
                    // Apple's slots are no larger than their values.
                    let is_on_stack = *self.taken(machine) >= REGISTERS;
                    let extension = if is_apple && is_on_stack {
                        ArgumentExtension::None
                    } else {
                        passing.extension
                    };
                    *self.taken(machine) += 1;
                    self.push(piece, parameter(machine, extension));
                }
            }
        }
        Ok(())
    }

    fn skip_registers(&mut self, machine: cl::Type) {
        while *self.taken(machine) < REGISTERS {
            *self.taken(machine) += 1;
            self.push(Piece::Padding, AbiParam::new(if machine.is_int() { I64 } else { F64 }));
        }
    }

    fn taken(&mut self, machine: cl::Type) -> &mut u32 {
        if machine.is_int() { &mut self.ints } else { &mut self.floats }
    }
}

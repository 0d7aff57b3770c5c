//! The places of arguments on x86-64.

use cranelift_codegen::ir::types::{I64, I64X2};
use cranelift_codegen::ir::{AbiParam, ArgumentPurpose};

use super::attributes::Passing;
use super::pieces::{Piece, Pieces};
use super::prototype::{Prototype, Side, parameter};
use super::variadic::{float_offset, int_offset};
use super::{Convention, refuse};
use crate::context::Type;
use crate::ir::Ir;
use crate::target::native::{POINTER, Result, cl};

/// The numbers of argument registers on System V.
pub(super) const INT_REGISTERS: u32 = 6;
pub(super) const FLOAT_REGISTERS: u32 = 8;
/// A `byval` argument up to this size is copied without a call of `memcpy`.
const MAX_INLINE_COPY: u32 = 64;
/// Cranelift's limit on the arguments on the stack.
const MAX_STACK_BYTES: u64 = 1 << 27;

impl Prototype {
    pub(super) fn add_on_x64(
        &mut self,
        ir: &Ir,
        ty: Type,
        pieces: Pieces,
        passing: Passing,
    ) -> Result {
        let is_wide =
            |(piece, ty): &(_, cl::Type)| ty.bits() > 64 || matches!(piece, Piece::Half { .. });
        if self.convention == Convention::Windows && pieces.iter().any(is_wide) {
            return refuse(format_args!("passing a '{}' on Windows", ty.brief(ir)));
        }
        if ty.int_width(ir) == Some(128) && self.ints + 2 > INT_REGISTERS {
            // Its halves stay together, and a later argument may take the last register.
            self.align_stack(16);
            for (half, _) in pieces {
                self.push_on_stack(half, AbiParam::new(I64), 8);
            }
            return Ok(());
        }
        for (piece, machine) in pieces {
            self.place(piece, parameter(machine, passing.extension));
        }
        Ok(())
    }

    /// Gives a piece the next register of its class on x86-64, or else a slot on the stack.
    pub(super) fn place(&mut self, piece: Piece, mut param: AbiParam) {
        let (taken, limit) = match param.value_type.is_int() {
            true => (&mut self.ints, INT_REGISTERS),
            false => (&mut self.floats, FLOAT_REGISTERS),
        };
        if *taken < limit || self.convention == Convention::Windows {
            *taken += 1;
            return self.push(piece, param);
        }
        if let Piece::Lanes { .. } = piece {
            param.value_type = I64X2;
        }
        let size = param.value_type.bytes().max(8);
        // Cranelift aligns the slot in the same way.
        self.stack_bytes = self.stack_bytes.next_multiple_of(size);
        self.push_on_stack(piece, param, size);
    }

    pub(super) fn add_byval(
        &mut self,
        index: usize,
        size: u64,
        alignment: u64,
        side: Side,
    ) -> Result {
        if self.convention != Convention::SystemV {
            return refuse("'byval' outside x86-64 System V");
        }
        let end = size.saturating_add(alignment).saturating_add(self.stack_bytes.into());
        if !alignment.is_power_of_two() || alignment > 1 << 12 || end >= MAX_STACK_BYTES {
            return refuse(format_args!("'byval' of {size} bytes with the alignment {alignment}"));
        }
        let (size, alignment) = (size as u32, alignment as u32);
        self.align_stack(alignment);
        let slot = size.max(1).next_multiple_of(8);
        // The caller must not read past the end, so it copies the last bytes itself.
        let copied = match side {
            Side::Callee => slot,
            Side::Caller if size > MAX_INLINE_COPY => size / 8 * 8,
            Side::Caller => 0,
        };
        if copied != 0 {
            let param = AbiParam::special(POINTER, ArgumentPurpose::StructArgument(copied));
            self.push_on_stack(Piece::Memory { index }, param, copied);
        }
        for offset in (copied..slot).step_by(8) {
            let word = Piece::Word { index, offset: offset as i32, size: (size - offset).min(8) };
            let piece = if size == 0 { Piece::Padding } else { word };
            self.push_on_stack(piece, AbiParam::new(I64), 8);
        }
        Ok(())
    }

    /// Passes the address of the callee, after all arguments. Returns its offset on the stack.
    pub(super) fn add_callee(&mut self) -> u32 {
        self.push_on_stack(Piece::Callee, AbiParam::new(POINTER), 8);
        self.stack_bytes - 8
    }

    /// Receives every register that no named argument has, and the address of the other arguments.
    pub(super) fn add_variadic_parameters(&mut self) {
        for number in self.ints..INT_REGISTERS {
            self.push(Piece::VariadicRegister(int_offset(number)), AbiParam::new(I64));
        }
        for number in self.floats..FLOAT_REGISTERS {
            self.push(Piece::VariadicRegister(float_offset(number)), AbiParam::new(I64X2));
        }
        let rest = AbiParam::special(POINTER, ArgumentPurpose::StructArgument(0));
        self.push_on_stack(Piece::VariadicStack, rest, 0);
    }

    pub(super) fn append_stack_arguments(&mut self) {
        let is_int = |param: &AbiParam| {
            param.purpose == ArgumentPurpose::Normal && param.value_type.is_int()
        };
        // Cranelift puts an integer on the stack only when no register is left.
        if self.on_stack.iter().any(|(_, param)| is_int(param)) {
            let taken = self.signature.params.iter().filter(|param| is_int(param)).count();
            for _ in taken..INT_REGISTERS as usize {
                self.push(Piece::Padding, AbiParam::new(I64));
            }
        }
        for (piece, param) in self.on_stack.drain(..) {
            self.params.push(piece);
            self.signature.params.push(param);
        }
    }

    fn align_stack(&mut self, alignment: u32) {
        self.stack_alignment = self.stack_alignment.max(alignment);
        while !self.stack_bytes.is_multiple_of(alignment) {
            self.push_on_stack(Piece::Padding, AbiParam::new(I64), 8);
        }
    }

    fn push_on_stack(&mut self, piece: Piece, param: AbiParam, size: u32) {
        self.on_stack.push((piece, param));
        self.stack_bytes += size;
    }
}

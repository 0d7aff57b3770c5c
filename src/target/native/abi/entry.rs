//! The callee's side: receiving the arguments, and returning.

use std::mem;

use cranelift_codegen::ir::InstBuilder;

use super::Thunk;
use super::pieces::{Piece, unset_scalars};
use crate::dialects::llvm::Func;
use crate::ir::Op;
use crate::target::native::Result;
use crate::target::native::function::Translator;
use crate::target::native::memory::plain;
use crate::target::native::values::Scalars;

impl Translator<'_> {
    /// Sets the signature, and defines the arguments in the current block, which is the entry.
    pub(crate) fn enter(&mut self, function: Func) -> Result {
        let ir = self.ir;
        self.abi.signatures.clear();
        self.abi.callees.clear();
        self.abi.globals.clear();
        self.abi.calls_returning_twice.clear();
        (self.abi.function, self.abi.result_address, self.abi.variadic) =
            (Some(function), None, None);

        let mut own = mem::take(&mut self.abi.own);
        let count = own.define(ir, self.isa, &mut self.types, function)?;
        self.func.signature.clone_from(&own.signature);
        let types = own.signature.params.iter().map(|param| param.value_type);
        let registers = self.add_parameters(types)?;

        let mut scalars = unset_scalars(count);
        for (&piece, &register) in own.params.iter().zip(&registers) {
            match piece {
                Piece::ResultAddress => self.abi.result_address = Some(register),
                Piece::VariadicStack => self.save_variadic_arguments(&own, &registers, register)?,
                _ => self.unpack(piece, register, &mut scalars),
            }
        }
        if let Some(index) = own.sret {
            self.abi.result_address = Some(scalars[index]);
        }
        let mut rest = &scalars[..];
        for argument in function.entry_block(ir).into_iter().flat_map(|block| block.arguments(ir)) {
            let its_own;
            (its_own, rest) = rest.split_at(self.types.parts(argument.ty(ir))?.len());
            self.define(argument, its_own);
        }
        self.abi.own = own;
        Ok(())
    }

    pub(crate) fn ret(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let result = op.operands(ir).next();
        let scalars = result.map(|result| self.scalars(result)).transpose()?.unwrap_or_default();
        let (own, address) = (mem::take(&mut self.abi.own), self.abi.result_address);
        if let Some((result, address)) = result.zip(address) {
            self.store_value(result.ty(ir), &scalars, address, 0, plain())?;
        }
        let mut registers = Scalars::new();
        for (&piece, param) in own.results.iter().zip(&own.signature.returns) {
            registers.push(match (piece, address) {
                (Piece::ResultAddress, Some(address)) => address,
                _ => self.pack(piece, param.value_type, &scalars),
            });
        }
        for &(piece, ty) in own.x87_results.iter().rev() {
            let value = self.pack(piece, ty, &scalars);
            self.call_x87_thunk(Thunk::PushX87(ty), &[value]);
        }
        self.ins().return_(&registers);
        self.abi.own = own;
        Ok(())
    }
}

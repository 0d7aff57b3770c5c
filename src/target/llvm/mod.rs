//! LLVM IR as text, which `clang`, `opt` and `llc` of LLVM 22 read. No LLVM is linked.

mod batch;
mod calls;
mod constants;
mod edges;
mod exceptions;
mod exported;
mod function;
mod function_attributes;
mod globals;
mod header;
mod instructions;
mod intrinsics;
mod memory;
mod metadata;
mod module;
mod names;
mod parameters;
mod rules;
mod symbols;
mod templates;
mod text;
mod types;
mod writer;

pub use exported::Exported;

use super::Unsupported;
use super::rules::left_over;
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::Module;
use crate::ir::{Ir, Op};
use crate::lower::to_llvm::{is_lowered, lower_remaining_on};
use crate::threads::Threads;

/// The LLVM IR of `module`, with its debug information. Whatever is not of the llvm dialect yet is
/// [lowered](lower_remaining_on) first, in place. The time is linear in the module and the text.
///
/// ```
/// use ixir::prelude::*;
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
/// let module = ir.parse(
///     "func.func @twice(%x: i32) -> i32 {
///        %sum = arith.addi %x, %x : i32
///        return %sum : i32
///      }",
/// )?;
/// module.verify(&ir)?;
/// let text = ixir::target::llvm::export(&mut ir, module)?;
/// assert!(text.contains("define i32 @twice(i32 %0) {\n1:\n  %2 = add i32 %0, %0\n  ret i32 %2\n}"));
/// # Ok::<(), Diagnostic>(())
/// ```
///
/// # Errors
/// At the first op that LLVM IR cannot express, such as an unknown one, or if `module` is not a
/// `builtin.module`. What has been lowered stays so, unless the call is in a transaction that is
/// rolled back.
///
/// # Panics
/// It may, if `module` does not pass [`Op::verify`].
#[doc(alias = "translateModuleToLLVMIR", alias = "mlir-translate")]
#[track_caller]
pub fn export(ir: &mut Ir, module: Op) -> Result<String, Diagnostic> {
    export_on(ir, module, Threads::One).map(|text| text.gather())
}

/// Like [`export`], and with the same text or error, but shares the functions among `threads`. To
/// write a file, this also saves a copy of the text.
///
/// A module in which two different structs have one name, or one has an empty name, is written again
/// on one thread.
#[track_caller]
pub fn export_on(ir: &mut Ir, module: Op, threads: Threads) -> Result<Exported, Diagnostic> {
    let Some(root) = module.cast::<Module>(ir) else {
        return Err(Unsupported::new("it is not a module").at(module, ir));
    };
    // Writing comes first, which spares a lowered module the search for other dialects. Any other
    // module usually fails at its first function.
    match module::write_module(ir, root, threads) {
        Err(_) if !is_lowered(ir, module) => {
            lower_remaining_on(ir, module, threads)?;
            module::write_module(ir, root, threads)
                .map_err(|error| left_over(ir, module).unwrap_or(error))
        }
        written => written,
    }
}

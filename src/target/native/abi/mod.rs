//! Signatures, calls and returns, as LLVM compiles the same IR for the platform's C convention.
//!
//! Cranelift assigns registers to scalars, in order. Everything else is decided here: a
//! [`Prototype`] cuts the arguments and the result into [pieces](pieces::Piece), and orders and pads
//! them so that each lands where LLVM puts it. The caller and the callee both follow that plan.

mod aarch64;
mod attributes;
mod calls;
mod entry;
mod pieces;
mod prototype;
pub(super) mod returns_twice;
mod thunks;
mod variadic;
mod x64;

use cranelift_codegen::isa::{CallConv, TargetIsa};
use cranelift_module::FuncOrDataId;
use hashbrown::HashMap;

pub(super) use prototype::Prototype;
pub(super) use thunks::Thunk;

use super::{Result, cl};
use crate::dialects::llvm::{CConv, Func};
use crate::target::Unsupported;

/// What the calls and returns of the function that is being translated share.
#[derive(Default)]
pub(super) struct FunctionState {
    function: Option<Func>,
    own: Prototype,
    /// That of the latest call, kept for its buffers.
    callee: Prototype,
    /// Where the result goes, if the caller said so.
    result_address: Option<cl::Value>,
    variadic: Option<variadic::Arguments>,
    signatures: HashMap<cl::Signature, cl::SigRef>,
    callees: HashMap<(cl::ExternalName, cl::SigRef), cl::FuncRef>,
    pub(super) globals: HashMap<FuncOrDataId, cl::GlobalValue>,
    /// The calls of `setjmp` and the like. If there are any, only [`returns_twice::compile`] gives
    /// correct code.
    pub(super) calls_returning_twice: Vec<cl::Inst>,
}

#[derive(Clone, Copy, PartialEq)]
enum Convention {
    /// That of x86-64 outside Windows.
    SystemV,
    /// That of x86-64 on Windows.
    Windows,
    AArch64,
}

impl Convention {
    /// The convention that `stated` means on this target, and Cranelift's name for it.
    fn of(isa: &dyn TargetIsa, stated: CConv) -> Result<(Self, CallConv)> {
        let is_x64 = isa.name() == "x64";
        let name = match stated {
            // LLVM gives `fastcc` the same registers on these targets.
            CConv::C | CConv::Fast => isa.default_call_conv(),
            CConv::X8664SysV if is_x64 => CallConv::SystemV,
            CConv::Win64 if is_x64 => CallConv::WindowsFastcall,
            _ => return refuse(format_args!("the calling convention '{}'", stated.keyword())),
        };
        let convention = match name {
            CallConv::WindowsFastcall if is_x64 => Self::Windows,
            _ if is_x64 => Self::SystemV,
            _ => Self::AArch64,
        };
        Ok((convention, name))
    }
}

fn refuse<T>(what: impl std::fmt::Display) -> Result<T> {
    Err(Unsupported::new(format_args!("{what} is not supported")))
}

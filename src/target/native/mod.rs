//! Machine code through Cranelift, for x86-64 and AArch64. No LLVM is linked.
//!
//! [`object`] gives the bytes of an object file. [`compile`] defines the program in any
//! [`cranelift_module::Module`], such as a JIT. The manual's page `docs/native.md` has an example of
//! each, and lists what is refused.

mod abi;
mod addresses;
mod atomics;
mod block_order;
mod branches;
mod casts;
mod control_flow;
mod conversions;
mod dispatch;
mod division;
mod driver;
mod dynamic_stack;
mod emulation;
mod floats;
mod function;
mod helpers;
mod integers;
mod intrinsics;
mod machine;
mod memory;
mod stack;
mod switch;
mod symbols;
mod types;
mod unwind;
mod values;
mod vectors;
mod workers;

pub use driver::{Compiled, Options, compile, object};
pub use machine::{OptLevel, Target, UnknownTarget};
pub use {cranelift_codegen, cranelift_module, cranelift_object};

use cranelift_codegen::ir as cl;

use super::Unsupported;

type Result<T = (), E = Unsupported> = std::result::Result<T, E>;

/// The type of an address on every supported target.
const POINTER: cl::Type = cl::types::I64;

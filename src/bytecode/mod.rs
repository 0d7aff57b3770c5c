//! MLIR's bytecode: a binary form of the IR that is smaller than text and quicker to read.
//!
//! [`Op::to_bytecode`](crate::ir::Op::to_bytecode) writes version 6 of the format, and
//! [`Ir::read_bytecode`](crate::ir::Ir::read_bytecode) reads versions 5 and 6. Locations, resources
//! and the order of each value's uses are kept. A [`LazyModule`] reads only chosen functions.
//!
//! ```
//! use ixir::prelude::*;
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let module = ir.parse("func.func @id(%a: i32) -> i32 { return %a : i32 }")?;
//! let bytes = module.to_bytecode(&ir)?.to_vec();
//! assert!(ixir::bytecode::is_bytecode(&bytes));
//!
//! let copy = ir.read_bytecode(&bytes)?;
//! assert_eq!(copy.display(&ir).to_string(), module.display(&ir).to_string());
//! # Ok::<(), Diagnostic>(())
//! ```

mod data;
mod decoder;
mod dialects;
mod encoder;
mod error;
mod read;
mod resources;
mod sections;
mod shared;
mod strings;
mod use_order;
mod write;

pub use data::{DialectEncoding, EntryReader, EntryWriter, IntegerProperty, PropertyEncoding};
pub use error::DecodeError;
pub use read::{LazyModule, ReadOptions};
pub use write::Bytecode;

/// The version of the format that is written, and the newest that is read.
pub const VERSION: u64 = 6;

/// The oldest version of the format that is read.
pub const OLDEST_VERSION: u64 = 5;

/// Whether `bytes` start with the format's magic number, which no text does.
#[doc(alias = "isBytecode")]
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(sections::MAGIC)
}

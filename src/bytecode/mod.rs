//! MLIR's bytecode: the reader and the writer.

#![allow(dead_code)]

mod decoder;
mod encoder;
mod error;
mod shared;
mod strings;

pub use error::DecodeError;

/// The version of the format that is written, and the newest that is read.
pub const VERSION: u64 = 6;

/// The oldest version of the format that is read.
pub const OLDEST_VERSION: u64 = 5;

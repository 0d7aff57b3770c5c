//! Ways out of the IR. Each target reads the llvm dialect, and refuses what it cannot express.

mod constant;
mod declarations;
pub mod llvm;
#[cfg(feature = "native")]
pub mod native;
mod rules;
mod unsupported;

use unsupported::Unsupported;

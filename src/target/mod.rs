//! Ways out of the IR. Each target reads the llvm dialect, and refuses what it cannot express.

mod constant;
pub mod llvm;
mod unsupported;

use unsupported::Unsupported;

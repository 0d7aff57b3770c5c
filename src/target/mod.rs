//! Ways out of the IR. Each target reads the llvm dialect, and refuses what it cannot express.

pub mod llvm;
mod unsupported;

use unsupported::Unsupported;

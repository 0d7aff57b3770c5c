//! MLIR's text format: the parser and the printer.

mod chars;
mod parse;
mod print;

pub use parse::{Parser, Position};
pub use print::Printer;

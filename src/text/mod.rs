//! MLIR's text format: the parser and the printer.

mod chars;
mod data_syntax;
mod parse;
mod print;

pub use data_syntax::{DataSyntax, FlagSyntax};
pub use parse::{Parser, Position};
pub use print::Printer;

//! MLIR's text format: [`Ir::parse`](crate::ir::Ir::parse), [`Op::display`](crate::ir::Op::display),
//! and the hooks for custom syntax.
//!
//! # Format strings
//!
//! An op's `format` gives its custom syntax in the style of MLIR's `assemblyFormat`. It is checked
//! when the op is registered. What it cannot say, a [`Syntax`] hook can.
//!
//! | Element | Stands for |
//! |---|---|
//! | `` `to` ``, `` `,` `` | A keyword or punctuation |
//! | ``` `` ```, `` ` ` ``, `` `\n` `` | No space, a space, a new line |
//! | `$name` | Operands, successors or regions, or a property in its [`Spelling`](crate::definition::Spelling) |
//! | `type($name)` | The types of operands or results. Those that the declaration settles can be left out |
//! | `functional-type($in, $out)` | `(in) -> out` |
//! | `operands`, `results` | In the two above, the op's only group of that kind |
//! | `attr-dict`, `attr-dict-with-keyword` | The attributes, and the properties that have no other place |
//! | `(elements)?`, `(elements):(others)?` | An optional group. It is printed if the element marked `^` is there, and not its default |

mod chars;
mod data_syntax;
mod format;
mod parse;
mod print;
mod syntax;

pub use data_syntax::{DataSyntax, FlagSyntax};
pub use parse::{ArgumentName, OpParser, OperandName, ParseOptions, Parsed, Parser, Position};
pub use print::{Names, Numbering, OpPrinter, PrintOptions, Printed, Printer, RegionStyle};
pub use syntax::{AnyNameValues, DefaultDialect, DialectSyntax, NameValues, Syntax};

//! The two interpreters of a compiled format string, and the directives that they call.

mod argument;
mod directive;
mod finish;
mod hazards;
mod index_list;
mod lookahead;
mod parse;
mod print;

pub use argument::DirectiveArgument;
pub(super) use parse::Gathered;

//! The two interpreters of a compiled format string, and the directives that they call.

mod directive;
mod finish;
mod hazards;
mod index_list;
mod parse;
mod print;

pub use directive::DirectiveArgument;
pub(super) use parse::Gathered;

//! The two interpreters of a compiled format string.

mod parse;
mod print;

pub(super) use parse::Gathered;

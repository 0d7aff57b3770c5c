//! The two interpreters of a compiled format string.

mod hazards;
mod parse;
mod print;

pub(super) use parse::Gathered;

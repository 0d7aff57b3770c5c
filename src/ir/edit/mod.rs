//! The edits of an [`Ir`](super::Ir). Each checks all that it is given, and only then writes.

mod blocks;
mod clone;
mod data;
mod lists;
mod ops;
mod uses;

pub use clone::Mapping;

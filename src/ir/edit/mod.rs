//! The edits of an [`Ir`](super::Ir). Each checks all its arguments before it writes.

mod blocks;
mod clone;
mod data;
mod import;
mod lists;
mod ops;
mod transplant;
mod uses;

pub use clone::Mapping;

//! The classes and functions that `ixir.ir` gets from Rust, by topic.

pub(crate) mod core;
pub(crate) mod ops;
pub(crate) mod values;

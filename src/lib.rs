//! An index-based IR engine with MLIR's model and text format.

pub mod context;
pub mod definition;
pub mod diagnostic;
pub mod ir;
pub mod text;

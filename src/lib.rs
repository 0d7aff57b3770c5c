//! An index-based IR engine with MLIR's model and text format.

pub mod analysis;
pub mod context;
pub mod definition;
pub mod diagnostic;
pub mod dialects;
pub mod ir;
#[cfg(feature = "cli")]
pub mod opt;
pub mod pass;
pub mod rewrite;
pub mod text;
pub mod verify;

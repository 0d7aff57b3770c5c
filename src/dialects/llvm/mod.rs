//! The llvm dialect: LLVM IR as ops, types and attributes.

mod attributes;
#[cfg(feature = "bytecode")]
mod bytecode;
mod intrinsics;
mod ops;
mod transform;
mod types;

pub use attributes::*;
pub use intrinsics::{Intrinsic, IntrinsicArgument};
pub use ops::*;
pub(super) use transform::functions::is_opaque_once_lowered;
pub use types::*;

use crate::context::{OpenData, Registry};
use crate::definition::OpenDialect;

/// Adds the dialect. The ops, types and attributes of it that are not declared here stay unknown.
pub fn register(registry: &mut Registry) {
    registry.attach_to_dialect("llvm", OpenDialect);
    registry.attach_to_dialect("llvm", OpenData);
    types::register(registry);
    attributes::register(registry);
    ops::register(registry);
    intrinsics::register(registry);
    transform::register(registry);
    #[cfg(feature = "bytecode")]
    bytecode::register(registry);
}

//! MLIR's core dialects, written against the public API alone.

pub mod builtin;
pub mod scf;

use crate::context::Registry;

/// A registry with all of these dialects.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    builtin::register(&mut registry);
    scf::register(&mut registry);
    registry
}

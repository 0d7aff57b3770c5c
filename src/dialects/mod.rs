//! MLIR's core dialects, written against the public API alone.

macro_rules! add_ops {
    ($registry:ident: $($op:ty),*) => {
        $($registry.add_op::<$op>();)*
    };
}

pub mod arith;
pub mod builtin;
pub mod cf;
pub mod func;
pub mod scf;
pub mod ub;

use std::sync::LazyLock;

use crate::context::Registry;

/// A new registry with all of these dialects.
pub fn registry() -> Registry {
    /// Registering checks every declaration and format, which need not be done twice.
    static CORE: LazyLock<Registry> = LazyLock::new(|| {
        let mut registry = Registry::new();
        builtin::register(&mut registry);
        func::register(&mut registry);
        arith::register(&mut registry);
        cf::register(&mut registry);
        ub::register(&mut registry);
        scf::register(&mut registry);
        registry
    });
    CORE.clone()
}

//! MLIR's dialects, written against the public API alone.
//!
//! [`registry`] has the six core dialects. The others need the Cargo feature `llvm`, which is on by
//! default, and [`all`] has them too.
//!
//! # Building ops
//!
//! Three kinds of function make every op. Each takes a [`Builder`](crate::ir::Builder) or a
//! [`Rewriter`](crate::rewrite::Rewriter), and none verifies what it is given.
//!
//! - **`build`** takes the operands, the required properties, the successors and the result types
//!   that cannot be inferred, in that order. Other properties have setters. Regions start empty.
//! - **`create`**, where an op has it, takes fewer arguments and infers the rest: a call's results
//!   from its callee, a loop's from its initial values.
//! - **`fill_…`** gives a region its block, and calls a closure with the builder inside that block
//!   and with its arguments. The closure ends the block with a terminator. The builder then
//!   returns to its old insertion point. The closure's result, which may be a `Result`, is returned.
//!   It panics if the region has a block already.
//!
//! ```
//! use ixir::context::{Context, Type};
//! use ixir::dialects::arith::{CmpI, Constant, IntPredicate, SubI};
//! use ixir::dialects::func::{Func, Return};
//! use ixir::dialects::scf::{If, Yield};
//! use ixir::ir::{Builder, Ir};
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let b = &mut Builder::new(&mut ir);
//! let i32 = Type::integer(b, 32);
//!
//! let abs = Func::create(b, "abs", &[i32], &[i32]);
//! abs.fill_body(b, |b, arguments| {
//!     let (x, zero) = (arguments[0], Constant::int(b, i32, 0).result(b));
//!     let is_negative = CmpI::build(b, x, zero, IntPredicate::Slt).result(b);
//!     let choice = If::build(b, is_negative, &[i32]);
//!     choice.fill_then(b, |b| {
//!         let negated = SubI::build(b, zero, x).result(b);
//!         Yield::build(b, &[negated])
//!     });
//!     choice.fill_else(b, |b| Yield::build(b, &[x]));
//!     Return::build(b, &[choice.result(b, 0)])
//! });
//!
//! abs.verify(&ir)?;
//! assert!(abs.display(&ir).to_string().contains("%1 = scf.if %0 -> (i32) {"));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```
//!
//! [`func`] shows calls, [`scf`] loops and [`cf`] branches. To keep the blocks of the op that is
//! being lowered, move them into the empty regions instead, with
//! [`Rewriter::move_regions`](crate::rewrite::Rewriter::move_regions).
//!
//! # Reading ops
//!
//! Accessors expect an op that the verifier accepts. They may panic on one that lacks an operand,
//! a property, a block or a terminator.

pub mod arith;
pub mod builtin;
pub mod cf;
mod division;
#[cfg(feature = "llvm")]
pub mod dlti;
mod flags;
pub mod func;
#[cfg(feature = "llvm")]
pub mod index;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "llvm")]
pub mod math;
#[cfg(feature = "llvm")]
pub mod memref;
pub mod scf;
mod symbol_use;
pub mod ub;

use std::sync::LazyLock;

use crate::context::Registry;

/// A new registry with the core dialects: builtin, func, arith, cf, scf and ub.
pub fn registry() -> Registry {
    /// Registering checks every declaration, so it is done once and the result is cloned.
    static CORE: LazyLock<Registry> = LazyLock::new(|| with_core(&[]));
    CORE.clone()
}

/// A new registry with every dialect that was compiled in.
///
/// A later release may add to them, and then checks ops that this one keeps as unknown. For a set
/// that stays the same, start from [`registry`] and call each module's `register`.
#[doc(alias = "registerAllDialects")]
pub fn all() -> Registry {
    static ALL: LazyLock<Registry> = LazyLock::new(|| {
        with_core(&[
            #[cfg(feature = "llvm")]
            memref::register,
            #[cfg(feature = "llvm")]
            math::register,
            #[cfg(feature = "llvm")]
            index::register,
            #[cfg(feature = "llvm")]
            dlti::register,
            #[cfg(feature = "llvm")]
            llvm::register,
        ])
    });
    ALL.clone()
}

fn with_core(others: &[fn(&mut Registry)]) -> Registry {
    let core = [
        builtin::register,
        func::register,
        arith::register,
        cf::register,
        ub::register,
        scf::register,
    ];
    let mut registry = Registry::new();
    for register in core.iter().chain(others) {
        registry.with_lazy_formats(register);
    }
    registry
}

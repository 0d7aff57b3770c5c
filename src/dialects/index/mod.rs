//! The index dialect: arithmetic on `index`, whose width is that of the target's pointers.
//!
//! A constant is stored in 64 bits, of which a 32-bit target uses the low half. An op is folded
//! only if the result is right for both widths. Arith, in contrast, folds `index` as 64 bits.
//!
//! A division or remainder by zero is undefined, and so is a quotient that overflows. Such an op is
//! [speculatable](crate::ir::Op::is_speculatable) if its divisor is a constant that rules both out.
//! A shift by the width or more gives poison.
//!
//! ```
//! use ixir::context::Context;
//! use ixir::dialects::arith::IntPredicate;
//! use ixir::dialects::{self, index};
//! use ixir::ir::{Builder, Ir};
//!
//! let mut ir = Ir::new(&Context::new(dialects::all()));
//! let b = &mut Builder::new(&mut ir);
//! let width = index::SizeOf::build(b).result(b);
//! let half = index::Constant::create(b, 32).result(b);
//! let is_wide = index::Cmp::create(b, width, half, IntPredicate::Ugt);
//! assert_eq!(is_wide.predicate(b).0, IntPredicate::Ugt);
//! ```

mod arithmetic;
mod compare;
mod constant;
mod fold;
mod patterns;

pub use arithmetic::*;
pub use compare::{Cmp, Predicate};
pub use constant::{BoolConstant, Constant, IndexValue};

use crate::context::Registry;
use crate::rewrite::{Inlining, MaterializeConstant};

/// Adds the dialect.
pub fn register(registry: &mut Registry) {
    compare::register(registry);
    registry.attach_to_dialect("index", MaterializeConstant(constant::materialize));
    registry.attach_to_dialect("index", Inlining::ALLOWED);
    crate::add_ops!(registry: Constant, BoolConstant, SizeOf, CastS, CastU, Add, Sub, Mul);
    crate::add_ops!(registry: DivS, DivU, CeilDivS, CeilDivU, FloorDivS, RemS, RemU);
    crate::add_ops!(registry: MaxS, MaxU, MinS, MinU, Shl, ShrS, ShrU, And, Or, XOr);
}

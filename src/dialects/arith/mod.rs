//! The arith dialect: integer and float arithmetic on scalars, vectors and tensors.
//!
//! Integers are signless: each op says whether it treats them as signed. An op is built without
//! flags, and has setters for them.
//!
//! A shift by the width or more gives poison. An integer division or remainder by zero is
//! undefined, and so is a quotient that overflows. Those ops are therefore not
//! [`Pure`](crate::definition::Trait::Pure), though an unused one is erased. They are
//! [speculatable](crate::ir::Op::is_speculatable) if the divisor is a constant that rules both out.
//!
//! ```
//! use ixir::context::{Context, Type};
//! use ixir::dialects::{self, arith};
//! use ixir::ir::{Builder, Ir};
//!
//! let mut ir = Ir::new(&Context::new(dialects::registry()));
//! let i32 = Type::integer(&ir, 32);
//! let b = &mut Builder::new(&mut ir);
//! let one = arith::Constant::int(b, i32, 1).result(b);
//! let two = arith::AddI::build(b, one, one);
//! two.set_overflow(b, arith::Overflow::NSW | arith::Overflow::NUW);
//! assert!(two.overflow(b).contains(arith::Overflow::NSW));
//! ```

mod cast;
mod compare;
mod constant;
mod flags;
mod float;
pub(super) mod fold;
mod integer;
mod patterns;

pub use cast::*;
pub use compare::*;
pub use constant::*;
pub use flags::*;
pub use float::*;
pub use integer::*;

use crate::context::Registry;
use crate::rewrite::{Inlining, MaterializeConstant};

/// Adds the dialect.
pub fn register(registry: &mut Registry) {
    flags::register(registry);
    registry.attach_to_dialect("arith", MaterializeConstant(fold::materialize));
    registry.attach_to_dialect("arith", Inlining::ALLOWED);
    registry.add_op::<Constant>();
    crate::add_ops!(registry: AddI, SubI, MulI, ShLI, DivUI, DivSI, ShRUI, ShRSI);
    crate::add_ops!(registry: CeilDivUI, CeilDivSI, FloorDivSI, RemUI, RemSI, AndI, OrI, XOrI);
    crate::add_ops!(registry: MaxSI, MaxUI, MinSI, MinUI, AddUIExtended, MulSIExtended, MulUIExtended);
    crate::add_ops!(registry: NegF, AddF, SubF, MulF, DivF, RemF, MaximumF, MinimumF, MaxNumF, MinNumF);
    crate::add_ops!(registry: ExtUI, ExtSI, TruncI, ExtF, TruncF, ScalingExtF, ScalingTruncF);
    crate::add_ops!(registry: UIToFP, SIToFP, FPToUI, FPToSI, IndexCast, IndexCastUI, Bitcast);
    crate::add_ops!(registry: CmpI, CmpF, Select);
}

//! The math dialect: the functions of a maths library, on scalars, vectors and tensors.
//!
//! All ops are [`Pure`](crate::definition::Trait::Pure) and work on each element by itself. Those
//! on floats take arith's [`FastMath`](super::arith::FastMath) flags. Folds create arith's
//! constants.
//!
//! Folding does not call the host's C library, so its results are the same on every machine. A
//! transcendental function is folded in `f32` and `f64`, and may differ in its last digits from
//! what the target's library would compute.
//!
//! ```
//! use ixir::context::{Context, Type};
//! use ixir::dialects::{self, arith, math};
//! use ixir::ir::{Builder, Ir};
//!
//! let mut ir = Ir::new(&Context::new(dialects::all()));
//! let f32 = Type::parse(&ir, "f32")?;
//! let b = &mut Builder::new(&mut ir);
//! let two = arith::Constant::float(b, f32, 2.0).result(b);
//! let root = math::Sqrt::build(b, two);
//! root.set_fastmath(b, arith::FastMath::AFN);
//! assert_eq!(root.result(b).ty(b), f32);
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```

mod float;
mod fold;
mod integer;

pub use float::*;
pub use integer::*;

use super::{arith, ub};
use crate::context::Registry;
use crate::rewrite::{Inlining, MaterializeConstant};

/// Adds the dialect, and arith and ub, whose constants its folds create.
pub fn register(registry: &mut Registry) {
    arith::register(registry);
    ub::register(registry);
    registry.attach_to_dialect("math", MaterializeConstant(arith::fold::materialize));
    registry.attach_to_dialect("math", Inlining::ALLOWED);
    crate::add_ops!(registry: AbsI, CountLeadingZeros, CountTrailingZeros, CtPop, IPowI);
    crate::add_ops!(registry: AbsF, CopySign, Ceil, Floor, Round, RoundEven, Trunc, ClampF, Fma);
    crate::add_ops!(registry: Sqrt, Rsqrt, Cbrt, PowF, FPowI, Exp, Exp2, ExpM1, Erf, Erfc);
    crate::add_ops!(registry: Log, Log2, Log10, Log1p, Sin, Cos, Sincos, Tan, Asin, Acos, Atan, Atan2);
    crate::add_ops!(registry: Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, IsFinite, IsInf, IsNaN, IsNormal);
}

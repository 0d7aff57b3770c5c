//! Arithmetic on floats.

use super::FastMath;
use crate::define_op;
use crate::definition::FloatLike;
use crate::rewrite::{Canonicalize, Fold};

define_op! {
    /// Flips the sign.
    pub struct NegF = "arith.negf" {
        operands: [input: FloatLike],
        results: [result],
        properties: [fastmath / set_fastmath: FastMath = FastMath::NONE],
        traits: [Pure, Elementwise, SameOperandsAndResultType, LocalFold],
        format: "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        hooks: [Fold],
    }
}

macro_rules! binary {
    ($($(#[$doc:meta])* $name:ident = $op:literal [$($trait:ident),*] $(+ $hook:ident)*;)*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [lhs: FloatLike, rhs: FloatLike],
                results: [result],
                properties: [fastmath / set_fastmath: FastMath = FastMath::NONE],
                traits: [Pure, Elementwise, SameOperandsAndResultType, LocalFold, $($trait),*],
                format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
                hooks: [Fold, $($hook),*],
            }
        }
    )*};
}

binary! {
    /// Addition.
    AddF = "arith.addf" [Commutative];
    /// Subtraction.
    SubF = "arith.subf" [];
    /// Multiplication.
    MulF = "arith.mulf" [Commutative] + Canonicalize;
    /// Division.
    DivF = "arith.divf" [] + Canonicalize;
    /// The remainder of a division that is rounded towards zero.
    RemF = "arith.remf" [];
    /// The maximum, or NaN if either operand is. Negative zero is less than zero.
    MaximumF = "arith.maximumf" [Commutative];
    /// The minimum, or NaN if either operand is. Negative zero is less than zero.
    MinimumF = "arith.minimumf" [Commutative];
    /// The maximum. If one operand is a NaN, the other.
    MaxNumF = "arith.maxnumf" [Commutative];
    /// The minimum. If one operand is a NaN, the other.
    MinNumF = "arith.minnumf" [Commutative];
}

//! The functions of integers.

use crate::define_op;
use crate::definition::IntegerLike;
use crate::rewrite::Fold;

macro_rules! unary {
    ($($(#[$doc:meta])* $name:ident = $op:literal;)*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [input: IntegerLike],
                results: [result],
                traits: [Pure, Elementwise, SameOperandsAndResultType, LocalFold],
                format: "$input attr-dict `:` type($result)",
                hooks: [Fold],
            }
        }
    )*};
}

unary! {
    /// The absolute value. That of the least integer wraps to itself.
    AbsI = "math.absi";
    /// The number of clear bits above the highest set one. For zero, the width.
    CountLeadingZeros = "math.ctlz";
    /// The number of clear bits below the lowest set one. For zero, the width.
    CountTrailingZeros = "math.cttz";
    /// The number of set bits.
    CtPop = "math.ctpop";
}

define_op! {
    /// A signed power, which wraps. With a negative exponent it is rounded towards zero, and is
    /// poison if the base is zero.
    pub struct IPowI = "math.ipowi" {
        operands: [lhs: IntegerLike, rhs: IntegerLike],
        results: [result],
        traits: [Pure, Elementwise, SameOperandsAndResultType, LocalFold],
        format: "$lhs `,` $rhs attr-dict `:` type($result)",
        hooks: [Fold],
    }
}

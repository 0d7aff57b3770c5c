//! The functions of floats.

use crate::define_op;
use crate::definition::{FloatLike, IntegerLike};
use crate::dialects::arith::{FastMath, bool_like};
use crate::ir::Ir;
use crate::rewrite::Fold;
use crate::text::{NameValues, Names};

/// Declares ops whose operands and result have one type. The ops of one call share the given
/// operands, and the part of the format that shows them.
macro_rules! functions {
    (
        operands: $operands:tt,
        format: $format:literal,
        $($(#[$doc:meta])* $name:ident = $op:literal $(+ $hook:ident)*;)*
    ) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: $operands,
                results: [result],
                properties: [fastmath / set_fastmath: FastMath = FastMath::NONE],
                traits: [Pure, Elementwise, SameOperandsAndResultType, LocalFold],
                format: concat!($format, " (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
                hooks: [$($hook),*],
            }
        }
    )*};
}

functions! {
    operands: [input: FloatLike],
    format: "$input",
    /// The absolute value.
    AbsF = "math.absf" + Fold;
    /// Rounds up to a whole number.
    Ceil = "math.ceil" + Fold;
    /// Rounds down to a whole number.
    Floor = "math.floor" + Fold;
    /// Rounds to the nearest whole number, and away from zero in a tie.
    Round = "math.round" + Fold;
    /// Rounds to the nearest whole number, and to the even one in a tie.
    RoundEven = "math.roundeven" + Fold;
    /// Rounds towards zero to a whole number.
    Trunc = "math.trunc" + Fold;
    /// The square root.
    Sqrt = "math.sqrt" + Fold;
    /// The reciprocal of the square root.
    Rsqrt = "math.rsqrt";
    /// The cube root.
    Cbrt = "math.cbrt";
    /// A power of e.
    Exp = "math.exp" + Fold;
    /// A power of two.
    Exp2 = "math.exp2" + Fold;
    /// `exp(x) - 1`, which stays precise near zero.
    ExpM1 = "math.expm1" + Fold;
    /// The natural logarithm.
    Log = "math.log" + Fold;
    /// The logarithm to base two.
    Log2 = "math.log2" + Fold;
    /// The logarithm to base ten.
    Log10 = "math.log10" + Fold;
    /// `log(1 + x)`, which stays precise near zero.
    Log1p = "math.log1p" + Fold;
    /// The sine of an angle in radians.
    Sin = "math.sin" + Fold;
    /// The cosine of an angle in radians.
    Cos = "math.cos" + Fold;
    /// The tangent of an angle in radians.
    Tan = "math.tan" + Fold;
    /// The inverse of the sine.
    Asin = "math.asin" + Fold;
    /// The inverse of the cosine.
    Acos = "math.acos" + Fold;
    /// The inverse of the tangent.
    Atan = "math.atan" + Fold;
    /// The hyperbolic sine.
    Sinh = "math.sinh" + Fold;
    /// The hyperbolic cosine.
    Cosh = "math.cosh" + Fold;
    /// The hyperbolic tangent.
    Tanh = "math.tanh" + Fold;
    /// The inverse of the hyperbolic sine.
    Asinh = "math.asinh" + Fold;
    /// The inverse of the hyperbolic cosine.
    Acosh = "math.acosh" + Fold;
    /// The inverse of the hyperbolic tangent.
    Atanh = "math.atanh" + Fold;
    /// The error function.
    Erf = "math.erf" + Fold;
    /// `1 - erf(x)`, which stays precise for a large `x`.
    Erfc = "math.erfc" + Fold;
}

functions! {
    operands: [lhs: FloatLike, rhs: FloatLike],
    format: "$lhs `,` $rhs",
    /// The angle of the point whose y is `lhs` and whose x is `rhs`.
    Atan2 = "math.atan2" + Fold;
    /// The magnitude of `lhs` with the sign of `rhs`.
    CopySign = "math.copysign" + Fold;
    /// `lhs` to the power of `rhs`.
    PowF = "math.powf" + Fold;
}

functions! {
    operands: [lhs: FloatLike, rhs: FloatLike, addend: FloatLike],
    format: "$lhs `,` $rhs `,` $addend",
    /// `lhs * rhs + addend`, rounded once.
    Fma = "math.fma";
}

functions! {
    operands: [input: FloatLike, min: FloatLike, max: FloatLike],
    format: "$input `to` ` ` `[` $min `,` $max `]`",
    /// The value from `min` to `max` that is nearest to `input`.
    ClampF = "math.clampf";
}

macro_rules! classifications {
    ($($(#[$doc:meta])* $name:ident = $op:literal;)*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [input: FloatLike],
                results: [result = bool_like(input)],
                properties: [fastmath / set_fastmath: FastMath = FastMath::NONE],
                traits: [Pure, Elementwise, LocalFold],
                format: "$input attr-dict `:` type($input)",
                hooks: [Fold],
            }
        }
    )*};
}

classifications! {
    /// Whether a float is neither infinite nor a NaN.
    IsFinite = "math.isfinite";
    /// Whether a float is an infinity of either sign.
    IsInf = "math.isinf";
    /// Whether a float is a NaN.
    IsNaN = "math.isnan";
    /// Whether a float is finite, and neither zero nor subnormal.
    IsNormal = "math.isnormal";
}

define_op! {
    /// A float to the power of a signed integer.
    pub struct FPowI = "math.fpowi" {
        operands: [lhs: FloatLike, rhs: IntegerLike],
        results: [result = lhs],
        properties: [fastmath / set_fastmath: FastMath = FastMath::NONE],
        traits: [Pure, Elementwise, SameOperandsAndResultShape],
        format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)",
    }

    /// Both the sine and the cosine of an angle in radians.
    pub struct Sincos = "math.sincos" {
        operands: [input: FloatLike],
        results: [sin = input, cos = input],
        properties: [fastmath / set_fastmath: FastMath = FastMath::NONE],
        traits: [Pure, Elementwise],
        format: "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input)",
        hooks: [NameValues],
    }
}

impl NameValues for Sincos {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.sin(ir), "sin");
        names.set(self.cos(ir), "cos");
    }
}

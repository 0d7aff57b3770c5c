//! Arithmetic on integers and `index`.

use super::{Constant, Overflow, bool_like};
use crate::define_op;
use crate::definition::{BoolLike, IntegerLike};
use crate::dialects::division::{divisor_speculatability, speculatable_divisions};
use crate::ir::{Build, Ir, Value};
use crate::rewrite::{Canonicalize, Fold};
use crate::text::{NameValues, Names};

/// Declares ops with two operands and a result of one type. The ops of one call share the given
/// properties and format.
macro_rules! binary {
    (
        properties: $properties:tt,
        format: $format:literal,
        $($(#[$doc:meta])* $name:ident = $op:literal [$($trait:ident),*] $(+ $hook:ident)*;)*
    ) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [lhs: IntegerLike, rhs: IntegerLike],
                results: [result],
                properties: $properties,
                traits: [Elementwise, SameOperandsAndResultType, LocalFold, $($trait),*],
                format: $format,
                hooks: [Fold, $($hook),*],
            }
        }
    )*};
}

binary! {
    properties: [overflow as "overflowFlags" / set_overflow: Overflow = Overflow::NONE],
    format: "$lhs `,` $rhs (`overflow` `` $overflow^)? attr-dict `:` type($result)",
    /// Addition.
    AddI = "arith.addi" [Pure, Commutative] + Canonicalize;
    /// Subtraction.
    SubI = "arith.subi" [Pure] + Canonicalize;
    /// Multiplication.
    MulI = "arith.muli" [Pure, Commutative] + NameValues + Canonicalize;
    /// A shift to the left.
    ShLI = "arith.shli" [Pure];
}

binary! {
    properties: [is_exact as "isExact" / set_exact: Flag],
    format: "$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($result)",
    /// Unsigned division. If it is exact, a remainder gives poison.
    DivUI = "arith.divui" [NoMemoryEffect];
    /// Signed division, rounded towards zero. If it is exact, a remainder gives poison.
    DivSI = "arith.divsi" [NoMemoryEffect];
    /// A shift to the right that brings in zeros. If it is exact, losing a one gives poison.
    ShRUI = "arith.shrui" [Pure];
    /// A shift to the right that copies the sign. If it is exact, losing a one gives poison.
    ShRSI = "arith.shrsi" [Pure];
}

binary! {
    properties: [],
    format: "$lhs `,` $rhs attr-dict `:` type($result)",
    /// Unsigned division, rounded up.
    CeilDivUI = "arith.ceildivui" [NoMemoryEffect];
    /// Signed division, rounded up.
    CeilDivSI = "arith.ceildivsi" [NoMemoryEffect];
    /// Signed division, rounded down.
    FloorDivSI = "arith.floordivsi" [NoMemoryEffect];
    /// The remainder of unsigned division.
    RemUI = "arith.remui" [NoMemoryEffect];
    /// The remainder of signed division, which has the sign of `lhs`.
    RemSI = "arith.remsi" [NoMemoryEffect];
    /// Bitwise and.
    AndI = "arith.andi" [Pure, Commutative] + Canonicalize;
    /// Bitwise or.
    OrI = "arith.ori" [Pure, Commutative] + Canonicalize;
    /// Bitwise exclusive or.
    XOrI = "arith.xori" [Pure, Commutative] + Canonicalize;
    /// The signed maximum.
    MaxSI = "arith.maxsi" [Pure, Commutative];
    /// The unsigned maximum.
    MaxUI = "arith.maxui" [Pure, Commutative];
    /// The signed minimum.
    MinSI = "arith.minsi" [Pure, Commutative];
    /// The unsigned minimum.
    MinUI = "arith.minui" [Pure, Commutative];
}

macro_rules! extended_multiplication {
    ($($(#[$doc:meta])* $name:ident = $op:literal;)*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [lhs: IntegerLike, rhs: IntegerLike = lhs],
                results: [low, high],
                traits: [Pure, Commutative, Elementwise, SameOperandsAndResultType],
                format: "$lhs `,` $rhs attr-dict `:` type($lhs)",
                hooks: [NameValues, Fold, Canonicalize],
            }
        }

        impl NameValues for $name {
            fn name_results(self, ir: &Ir, names: &mut Names) {
                names.set(self.low(ir), "low");
                names.set(self.high(ir), "high");
            }
        }
    )*};
}

extended_multiplication! {
    /// Both halves of a signed product of twice the width.
    MulSIExtended = "arith.mulsi_extended";
    /// Both halves of an unsigned product of twice the width.
    MulUIExtended = "arith.mului_extended";
}

define_op! {
    /// Addition that also gives its carry.
    pub struct AddUIExtended = "arith.addui_extended" {
        operands: [lhs: IntegerLike, rhs = lhs],
        results: [sum = lhs, overflow: BoolLike],
        traits: [Pure, Commutative, Elementwise],
        format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
        hooks: [NameValues, Fold, Canonicalize],
    }
}

impl AddUIExtended {
    /// Builds the op with a carry that has the shape of the operands.
    #[track_caller]
    pub fn create(builder: &mut impl Build, lhs: Value, rhs: Value) -> Self {
        let carry = bool_like(builder, lhs.ty(builder)).expect("any shaped type can hold 'i1'");
        Self::build(builder, lhs, rhs, carry)
    }
}

impl NameValues for AddUIExtended {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.sum(ir), "sum");
        names.set(self.overflow(ir), "overflow");
    }
}

/// MLIR names a constant multiple of `vector.vscale`, with or without that dialect.
impl NameValues for MulI {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        let (lhs, rhs, result) = (self.lhs(ir), self.rhs(ir), self.result(ir));
        let factor = |factor: Value, scale: Value| {
            scale.defining_op(ir).filter(|op| op.name(ir).as_str(ir) == "vector.vscale")?;
            // The constant op may be invalid, so its accessor could panic.
            factor.defined_by::<Constant>(ir)?.property(ir, "value")?.as_int(ir)?.to_i64()
        };
        if result.ty(ir).is_index(ir)
            && let Some(factor) = factor(lhs, rhs).or_else(|| factor(rhs, lhs))
        {
            names.set(result, format_args!("c{factor}_vscale"));
        }
    }
}

speculatable_divisions! {
    by divisor_speculatability;
    unsigned: DivUI, CeilDivUI, RemUI;
    signed: DivSI, CeilDivSI, FloorDivSI, RemSI;
}

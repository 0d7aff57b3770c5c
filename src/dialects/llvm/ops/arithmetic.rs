//! Arithmetic on integers and floats.

use super::constraints::{Floats, Integers};
use super::syntax::{
    OVERFLOW, colon_type, operand_pair, parse_overflow, print_colon_type, print_overflow,
};
use crate::define_op;
use crate::diagnostic::Diagnostic;
use crate::dialects::division::{divisor_speculatability, speculatable_divisions};
use crate::dialects::llvm::{FastMath, Overflow};
use crate::ir::Op;
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};

/// Declares ops with two operands and a result of one type. The ops of one call share the
/// constraint, the properties and the format.
macro_rules! binary {
    (
        $constraint:ident, $properties:tt, $format:tt,
        $($(#[$doc:meta])* $name:ident = $op:literal [$($trait:ident),*];)*
    ) => {$(
        binary! { @one $constraint $properties $format $(#[$doc])* $name $op [$($trait),*] }
    )*};
    (@one $constraint:ident $properties:tt [$($format:literal)?] $(#[$doc:meta])* $name:ident $op:literal [$($trait:ident),*]) => {
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [lhs: $constraint, rhs: $constraint],
                results: [result],
                properties: $properties,
                traits: [SameOperandsAndResultType, LocalFold, LocalSyntax, $($trait),*],
                $(format: $format,)?
            }
        }
    };
}

binary! {
    Integers,
    [overflow as "overflowFlags" / set_overflow: Overflow = Overflow::NONE],
    [],
    /// Addition.
    Add = "llvm.add" [Pure, Commutative];
    /// Subtraction.
    Sub = "llvm.sub" [Pure];
    /// Multiplication.
    Mul = "llvm.mul" [Pure, Commutative];
    /// A shift to the left. Shifting by the width or more gives poison.
    Shl = "llvm.shl" [Pure];
}

binary! {
    Integers,
    [is_exact as "isExact" / set_exact: Flag],
    ["(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($result)"],
    /// Unsigned division. If it is exact, a remainder gives poison.
    UDiv = "llvm.udiv" [NoMemoryEffect];
    /// Signed division, rounded towards zero. If it is exact, a remainder gives poison.
    SDiv = "llvm.sdiv" [NoMemoryEffect];
    /// A shift to the right that brings in zeros. If it is exact, losing a one gives poison.
    LShr = "llvm.lshr" [Pure];
    /// A shift to the right that copies the sign. If it is exact, losing a one gives poison.
    AShr = "llvm.ashr" [Pure];
}

binary! {
    Integers,
    [],
    ["$lhs `,` $rhs attr-dict `:` type($result)"],
    /// The remainder of unsigned division.
    URem = "llvm.urem" [NoMemoryEffect];
    /// The remainder of signed division, which has the sign of `lhs`.
    SRem = "llvm.srem" [NoMemoryEffect];
    /// Bitwise and.
    And = "llvm.and" [Pure];
    /// Bitwise exclusive or.
    XOr = "llvm.xor" [Pure];
}

binary! {
    Integers,
    [is_disjoint as "isDisjoint" / set_disjoint: Flag],
    ["(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($result)"],
    /// Bitwise or. If it is disjoint, a bit that is set in both operands gives poison.
    Or = "llvm.or" [Pure];
}

binary! {
    Floats,
    [fastmath as "fastmathFlags" / set_fastmath: FastMath = FastMath::NONE],
    ["$lhs `,` $rhs attr-dict `:` type($result)"],
    /// Addition of floats.
    FAdd = "llvm.fadd" [Pure];
    /// Subtraction of floats.
    FSub = "llvm.fsub" [Pure];
    /// Multiplication of floats.
    FMul = "llvm.fmul" [Pure];
    /// Division of floats.
    FDiv = "llvm.fdiv" [Pure];
    /// The remainder of a division of floats, which has the sign of `lhs`.
    FRem = "llvm.frem" [Pure];
}

define_op! {
    /// A float with the opposite sign.
    pub struct FNeg = "llvm.fneg" {
        operands: [input: Floats],
        results: [result],
        properties: [fastmath as "fastmathFlags" / set_fastmath: FastMath = FastMath::NONE],
        traits: [Pure, SameOperandsAndResultType],
        format: "$input attr-dict `:` type($result)",
    }
}

macro_rules! syntax_with_overflow {
    ($($op:ident),*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
                parse_with_overflow(p)
            }

            fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
                print_with_overflow(*self, self.overflow(p.ir()), p);
                Some(())
            }
        }
    )*};
}
syntax_with_overflow!(Add, Sub, Mul, Shl);

fn parse_with_overflow(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
    let operands = operand_pair(p)?;
    parse_overflow(p)?;
    p.attr_dict()?;
    let ty = colon_type(p)?;
    p.add_operands_of_type(&operands, ty);
    p.add_results(&[ty]);
    p.done()
}

fn print_with_overflow(op: Op, flags: Overflow, p: &mut OpPrinter<'_>) {
    p.text(" ");
    p.values(op.operands(p.ir()));
    print_overflow(p, flags);
    p.attr_dict(&[OVERFLOW]);
    print_colon_type(p, op.result(p.ir(), 0));
}

speculatable_divisions! {
    by divisor_speculatability;
    unsigned: UDiv, URem;
    signed: SDiv, SRem;
}

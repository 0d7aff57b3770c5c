//! The ops that compute an `index`, and the casts from and to it.

use super::fold::{constant_index, on_both_targets};
use crate::context::Int;
use crate::definition::{Index, Speculatability};
use crate::diagnostic::Diagnostic;
use crate::dialects::division::speculatable_divisions;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Canonicalize, Fold};
use crate::verify::Verify;
use crate::{define_constraint, define_op};

macro_rules! binary {
    ($($(#[$doc:meta])* $name:ident = $op:literal [$($trait:ident),*] $(+ $hook:ident)*;)*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [lhs: Index, rhs: Index],
                results: [result = Index::ty()],
                traits: [LocalFold, $($trait),*],
                format: "$lhs `,` $rhs attr-dict",
                hooks: [Fold, $($hook),*],
            }
        }
    )*};
}

binary! {
    /// Addition, which wraps.
    Add = "index.add" [Pure, Commutative] + Canonicalize;
    /// Subtraction, which wraps.
    Sub = "index.sub" [Pure];
    /// Multiplication, which wraps.
    Mul = "index.mul" [Pure, Commutative] + Canonicalize;
    /// Signed division, rounded towards zero.
    DivS = "index.divs" [NoMemoryEffect];
    /// Unsigned division.
    DivU = "index.divu" [NoMemoryEffect];
    /// Signed division, rounded up.
    CeilDivS = "index.ceildivs" [NoMemoryEffect];
    /// Unsigned division, rounded up.
    CeilDivU = "index.ceildivu" [NoMemoryEffect];
    /// Signed division, rounded down.
    FloorDivS = "index.floordivs" [NoMemoryEffect];
    /// The remainder of signed division, which has the sign of `lhs`.
    RemS = "index.rems" [NoMemoryEffect];
    /// The remainder of unsigned division.
    RemU = "index.remu" [NoMemoryEffect];
    /// The signed maximum.
    MaxS = "index.maxs" [Pure, Commutative] + Canonicalize;
    /// The unsigned maximum.
    MaxU = "index.maxu" [Pure, Commutative] + Canonicalize;
    /// The signed minimum.
    MinS = "index.mins" [Pure, Commutative] + Canonicalize;
    /// The unsigned minimum.
    MinU = "index.minu" [Pure, Commutative] + Canonicalize;
    /// A shift to the left.
    Shl = "index.shl" [Pure];
    /// A shift to the right that copies the sign.
    ShrS = "index.shrs" [Pure];
    /// A shift to the right that brings in zeros.
    ShrU = "index.shru" [Pure];
    /// Bitwise and.
    And = "index.and" [Pure, Commutative] + Canonicalize;
    /// Bitwise or.
    Or = "index.or" [Pure, Commutative] + Canonicalize;
    /// Bitwise exclusive or.
    XOr = "index.xor" [Pure, Commutative] + Canonicalize;
}

define_op! {
    /// The width of `index` on the target, in bits.
    pub struct SizeOf = "index.sizeof" {
        results: [result = Index::ty()],
        traits: [Pure],
        format: "attr-dict",
    }
}

macro_rules! casts {
    ($($(#[$doc:meta])* $name:ident = $op:literal;)*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [input: AnyIntegerOrIndex],
                results: [result: AnyIntegerOrIndex],
                traits: [Pure, LocalVerify, LocalFold],
                format: "$input attr-dict `:` type($input) `to` type($result)",
                hooks: [Verify, Fold],
            }
        }

        impl Verify for $name {
            fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
                check_cast(*self, ir)
            }
        }
    )*};
}

casts! {
    /// Converts an integer to or from `index`, widening with the sign.
    CastS = "index.casts";
    /// Converts an integer to or from `index`, widening with zeros.
    CastU = "index.castu";
}

define_constraint! {
    struct AnyIntegerOrIndex = "an integer or index", |ty, ctx| {
        ty.is_index(ctx) || ty.int_width(ctx).is_some()
    };
}

fn check_cast(op: Op, ir: &Ir) -> Result<(), Diagnostic> {
    let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
    if from.is_index(ir) != to.is_index(ir) {
        return Ok(());
    }
    let (from, to) = (from.brief(ir), to.brief(ir));
    let problem = format_args!("cannot cast '{from}' to '{to}': exactly one side must be 'index'");
    Err(op.op_error(ir, problem))
}

speculatable_divisions! {
    by divisor_speculatability;
    unsigned: DivU, CeilDivU, RemU;
    signed: DivS, CeilDivS, FloorDivS, RemS;
}

/// A divisor such as 2³² is safe in 64 bits, and zero in 32.
fn divisor_speculatability(divisor: Value, ir: &Ir, is_safe: fn(&Int) -> bool) -> Speculatability {
    let is_always_safe = constant_index(divisor, ir)
        .and_then(|divisor| on_both_targets([divisor], |[divisor]| Some(is_safe(&divisor))));
    if is_always_safe == Some(true) { Speculatability::Yes } else { Speculatability::No }
}

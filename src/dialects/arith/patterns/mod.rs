//! The dialect's canonicalization patterns: one function for each op.
//!
//! A pattern keeps a flag only if the new op cannot be poison where the old ones were not. A new op
//! that replaces an old one gets its attributes, unless it is a constant.

mod cast;
mod compare;
mod float;
mod integer;

use super::fold::{int_like, pair, producer};
use super::*;
use crate::context::Type;
use crate::definition::TypedOp;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Canonicalize, PatternInfo, PatternSet, Rewriter};

/// Each entry gives an op's pattern, the [producers](PatternInfo::producers) that the pattern
/// needs, and `is local` if the pattern is [local](PatternInfo::local).
macro_rules! patterns {
    ($($op:ident: $pattern:expr $(, after [$($producer:ident),*])? $(, is $local:ident)?;)*) => {$(
        impl Canonicalize for $op {
            const STAYS_INSIDE: bool = true;

            fn add_patterns(patterns: &mut PatternSet) {
                let info = PatternInfo::new(std::any::type_name_of_val(&$pattern))
                    $(.producers(const { &[$($producer::DEF.name),*] }))?
                    $(.$local())?;
                patterns.add_with(info, |op: Self, rw| {
                    if op.has_mixed_types(rw) { None } else { $pattern(op, rw) }
                });
            }
        }
    )*};
}

patterns! {
    AddI: integer::add, after [AddI, SubI, MulI], is local;
    SubI: integer::sub, after [AddI, SubI], is local;
    MulI: integer::mul, after [MulI], is local;
    AndI: integer::and, after [ExtSI, ExtUI], is local;
    OrI: integer::or, after [ExtSI, ExtUI], is local;
    XOrI: integer::xor, after [CmpI, ExtSI, ExtUI], is local;
    AddUIExtended: integer::add_extended;
    MulSIExtended: integer::mul_signed_extended;
    MulUIExtended: integer::mul_unsigned_extended;
    MulF: float::mul, after [NegF], is local;
    DivF: float::div, after [NegF], is local;
    ExtSI: cast::extend_signed, after [ExtUI], is local;
    TruncI: cast::truncate, after [ExtSI, ExtUI, ShRSI, ShRUI];
    TruncF: cast::round, after [SIToFP, UIToFP], is local;
    IndexCast: cast::index_signed, after [ExtSI], is local;
    IndexCastUI: cast::index_unsigned, after [ExtUI], is local;
    Bitcast: cast::bitcast, after [Bitcast], is local;
    CmpI: compare::ints, after [ExtSI, ExtUI], is local;
    CmpF: compare::floats, after [SIToFP, UIToFP], is local;
    // The constants that it looks for may be of any dialect.
    Select: compare::select, is local;
}

/// Whether an op treats its integers as signed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    fn extend(self, rw: &mut Rewriter<'_>, input: Value, ty: Type) -> Op {
        match self {
            Self::Signed => *ExtSI::build(rw, input, ty),
            Self::Unsigned => *ExtUI::build(rw, input, ty),
        }
    }
}

/// The input of the `T` that defines `value`.
#[inline(always)]
fn input_of<T: TypedOp>(value: Value, ir: &Ir) -> Option<Value> {
    Some(producer::<T>(value, ir)?.operand(ir, 0))
}

/// The integer that `value` is an extension of.
#[inline]
fn extended(value: Value, ir: &Ir) -> Option<(Sign, Value)> {
    match input_of::<ExtSI>(value, ir) {
        Some(input) => Some((Sign::Signed, input)),
        None => Some((Sign::Unsigned, input_of::<ExtUI>(value, ir)?)),
    }
}

/// The integer that `value` is converted from.
fn converted(value: Value, ir: &Ir) -> Option<(Sign, Value)> {
    let signed = input_of::<SIToFP>(value, ir).map(|input| (Sign::Signed, input));
    signed.or_else(|| Some((Sign::Unsigned, input_of::<UIToFP>(value, ir)?)))
}

/// The integers of one type that both operands of `op` extend in the same way.
#[inline]
fn both_extended(op: Op, ir: &Ir) -> Option<(Sign, Value, Value)> {
    let [lhs, rhs] = pair(op, ir);
    let ((sign, a), (other, b)) = (extended(lhs, ir)?, extended(rhs, ir)?);
    (sign == other && a.ty(ir) == b.ty(ir)).then_some((sign, a, b))
}

/// Builds `value` as an integer or a splat, if `ty` allows one.
fn constant(rw: &mut Rewriter<'_>, ty: Type, value: i64) -> Option<Value> {
    let value = int_like(rw, ty, value)?;
    Some(Constant::build(rw, value).result(rw))
}

/// Replaces `op` by what `build` makes, which takes over its attributes.
#[inline]
fn replace<T: Into<Op>>(
    rw: &mut Rewriter<'_>,
    op: Op,
    build: impl FnOnce(&mut Rewriter<'_>) -> T,
) -> Option<()> {
    let new = build(rw).into();
    rw.copy_attributes(op, new);
    rw.replace_op_with(op, new);
    Some(())
}

//! The dialect's canonicalization patterns.

use super::fold::{Arithmetic, constant_index};
use super::*;
use crate::definition::TypedOp;
use crate::dialects::arith::IntPredicate;
use crate::dialects::arith::fold::{pair, producer};
use crate::rewrite::{Canonicalize, PatternInfo, PatternSet, Rewriter};

/// Each entry gives an op's pattern, and the op that must define one of its operands.
macro_rules! patterns {
    ($($op:ident: $pattern:ident after $producer:ident;)*) => {$(
        impl Canonicalize for $op {
            const STAYS_INSIDE: bool = true;

            fn add_patterns(patterns: &mut PatternSet) {
                let info = PatternInfo::new(concat!("index::", stringify!($pattern)));
                let info = info.producers(const { &[$producer::DEF.name] }).local();
                patterns.add_with::<Self>(info, $pattern);
            }
        }
    )*};
}

patterns! {
    Add: combine_constants after Add;
    Mul: combine_constants after Mul;
    MaxS: combine_constants after MaxS;
    MaxU: combine_constants after MaxU;
    MinS: combine_constants after MinS;
    MinU: combine_constants after MinU;
    And: combine_constants after And;
    Or: combine_constants after Or;
    XOr: combine_constants after XOr;
    Cmp: compare_difference after Sub;
}

/// `(x + 1) + 2` is `x + 3`, and likewise for any associative op.
fn combine_constants<T: TypedOp + Arithmetic>(op: T, rw: &mut Rewriter<'_>) -> Option<()> {
    let [inner, second] = pair(*op, rw);
    let [x, first] = pair(*producer::<T>(inner, rw)?, rw);
    let combined = T::evaluate(constant_index(first, rw)?, constant_index(second, rw)?)?;
    let combined = Constant::create(rw, combined).result(rw);
    rw.set_operands(*op, &[x, combined]);
    Some(())
}

/// `x - y == 0` is `x == y`. The same is not true of `<`, since the difference may wrap.
fn compare_difference(op: Cmp, rw: &mut Rewriter<'_>) -> Option<()> {
    if !matches!(op.predicate(rw).0, IntPredicate::Eq | IntPredicate::Ne) {
        return None;
    }
    let [lhs, rhs] = pair(*op, rw);
    let operands = if constant_index(rhs, rw) == Some(0) {
        pair(*producer::<Sub>(lhs, rw)?, rw)
    } else if constant_index(lhs, rw) == Some(0) {
        let [x, y] = pair(*producer::<Sub>(rhs, rw)?, rw);
        [y, x]
    } else {
        return None;
    };
    rw.set_operands(*op, &operands);
    Some(())
}

//! Patterns for float arithmetic: the signs of a product's or quotient's operands cancel.

use super::input_of;
use crate::dialects::arith::fold::pair;
use crate::dialects::arith::{DivF, MulF, NegF};
use crate::ir::Op;
use crate::rewrite::Rewriter;

pub(super) fn mul(op: MulF, rw: &mut Rewriter<'_>) -> Option<()> {
    cancel_signs(*op, rw)
}

pub(super) fn div(op: DivF, rw: &mut Rewriter<'_>) -> Option<()> {
    cancel_signs(*op, rw)
}

fn cancel_signs(op: Op, rw: &mut Rewriter<'_>) -> Option<()> {
    let [lhs, rhs] = pair(op, rw);
    rw.set_operands(op, &[input_of::<NegF>(lhs, rw)?, input_of::<NegF>(rhs, rw)?]);
    Some(())
}

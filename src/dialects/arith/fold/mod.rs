//! The dialect's folds, and the parts of them that math and index share.
//!
//! A fold may turn poison or undefined behaviour into a value, and changes nothing else that the
//! op's flags do not allow. `index` has 64 bits here, as it has in attributes.

mod cast;
mod compare;
pub(in crate::dialects) mod elementwise;
mod float;
pub(in crate::dialects) mod integer;

pub(super) use elementwise::{int_like, int_width};

use super::Constant;
use crate::context::{Attribute, Int, Type};
use crate::definition::TypedOp;
use crate::dialects::ub;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Fold, Folded, Rewriter};

impl Fold for Constant {
    #[inline]
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

pub(in crate::dialects) fn materialize(
    rw: &mut Rewriter<'_>,
    value: Attribute,
    ty: Type,
) -> Option<Op> {
    if value.ty(rw) != Some(ty) {
        return ub::materialize(rw, value, ty);
    }
    let is_signless = ty.int_width(rw).is_none() || ty.is_signless_integer(rw);
    let is_number = value.as_int(rw).is_some() || value.as_float(rw).is_some();
    (is_signless && (is_number || ty.element_type(rw).is_some()))
        .then(|| *Constant::build(rw, value))
}

/// The op that defines `value`, if it is a `T` whose operands a rewrite may use instead.
#[inline(always)]
pub(in crate::dialects) fn producer<T: TypedOp>(value: Value, ir: &Ir) -> Option<T> {
    let op = T::from_op(value.defining_op(ir)?, ir)?;
    can_look_through(*op, ir).then_some(op)
}

#[inline(never)]
fn can_look_through(op: Op, ir: &Ir) -> bool {
    !op.has_mixed_types(ir) && follows_its_operands(op, ir)
}

/// Whether `op` comes after the definitions of its operands. Every cycle in a graph region has an
/// op that does not. Rewrites never look through such an op, so they cannot go round a cycle
/// forever.
#[inline]
pub(super) fn follows_its_operands(op: Op, ir: &Ir) -> bool {
    op.parent_region(ir).is_none_or(|region| region.is_ordered(ir))
        || op.operands(ir).filter_map(|operand| operand.defining_op(ir)).all(|definition| {
            definition.parent_block(ir) != op.parent_block(ir)
                || definition.is_before_in_block(ir, op)
        })
}

/// The operands of a binary op.
#[inline(always)]
pub(in crate::dialects) fn pair(op: Op, ir: &Ir) -> [Value; 2] {
    [op.operand(ir, 0), op.operand(ir, 1)]
}

/// The other operand of the `T` that defines `value`, if its right one is a constant of all ones.
#[inline(always)]
pub(super) fn with_all_ones<T: TypedOp>(value: Value, ir: &Ir) -> Option<Value> {
    let [lhs, rhs] = pair(*producer::<T>(value, ir)?, ir);
    rhs.constant_int(ir).filter(Int::is_all_ones).map(|_| lhs)
}

//! Matching constant values, for patterns and folds.

use super::{AnyFold, FoldResult, Folded};
use crate::context::{Attribute, Float, Int};
use crate::definition::Trait;
use crate::ir::{Ir, Op, Value};

/// Matching constants. [`Value::defined_by`] matches ops.
impl Value {
    /// Whether a constant op of any dialect defines the value. This is faster than reading the
    /// constant.
    #[inline(always)]
    #[track_caller]
    pub fn is_constant(self, ir: &Ir) -> bool {
        let Some(op) = self.defining_op(ir) else { return false };
        op.has_trait(ir, Trait::Constant)
    }

    /// The value as an attribute, if a constant op of any dialect defines it.
    #[doc(alias = "m_Constant")]
    #[inline]
    #[track_caller]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        if self.is_constant(ir) { constant_value(self.defining_op(ir)?, ir) } else { None }
    }

    /// The integer, if the value is a constant one, or a splat of one.
    #[doc(alias = "m_ConstantInt")]
    #[inline]
    #[track_caller]
    pub fn constant_int(self, ir: &Ir) -> Option<Int> {
        self.constant(ir)?.uniform_int(ir)
    }

    /// The float, if the value is a constant one, or a splat of one.
    #[doc(alias = "m_ConstantFloat")]
    #[inline]
    #[track_caller]
    pub fn constant_float(self, ir: &Ir) -> Option<Float> {
        self.constant(ir)?.uniform_float(ir)
    }
}

/// The value of a constant op, from its fold hook.
#[inline(never)]
pub(super) fn constant_value(op: Op, ir: &Ir) -> Option<Attribute> {
    match op.cast::<AnyFold>(ir)?.fold(ir, &[])? {
        Folded::One(FoldResult::Constant(value)) => Some(value),
        _ => None,
    }
}

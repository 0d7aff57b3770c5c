//! Telling whether a value is a constant, for patterns and folds.

use super::AnyFold;
use crate::context::{Attribute, Float, Int};
use crate::definition::Trait;
use crate::ir::{Ir, Value};

/// Matching constants. [`Value::defined_by`] matches ops.
impl Value {
    /// The value as an attribute, if a constant op of any dialect defines it.
    #[doc(alias = "m_Constant")]
    #[inline]
    #[track_caller]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        let op = self.defining_op(ir).filter(|op| op.has_trait(ir, Trait::Constant))?;
        op.cast::<AnyFold>(ir)?.constant(ir)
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

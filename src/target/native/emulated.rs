//! What Cranelift has no instruction for.

use super::function::Translator;
use super::{Result, cl};
use super::{floats::FloatOp, integers::IntOp, values::Lane};
use crate::ir::Op;
use crate::target::Unsupported;

impl Translator<'_> {
    pub(super) fn intrinsic(&mut self, _: Op) -> Result {
        Err(Unsupported::new("it is not supported"))
    }
    pub(super) fn atomic(&mut self, _: Op) -> Result {
        Err(Unsupported::new("it is not supported"))
    }
    pub(super) fn vector(&mut self, _: Op) -> Result {
        Err(Unsupported::new("it is not supported"))
    }
    pub(super) fn divide_wide(
        &mut self,
        _: IntOp,
        _: cl::Value,
        _: cl::Value,
    ) -> Result<cl::Value> {
        Err(Unsupported::new("it is not supported"))
    }
    pub(super) fn emulate_float(&mut self, _: FloatOp, _: Lane) -> Result<cl::Value> {
        Err(Unsupported::new("it is not supported"))
    }
}

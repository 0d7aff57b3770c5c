//! Calls and returns.

use super::Result;
use super::function::Translator;
use crate::dialects::llvm::Func;
use crate::ir::Op;
use crate::target::Unsupported;

#[derive(Default)]
pub(super) struct FunctionState {}

impl Translator<'_> {
    pub(super) fn enter(&mut self, _: Func) -> Result {
        Err(Unsupported::new("it is not supported"))
    }
    pub(super) fn call(&mut self, _: Op) -> Result {
        Err(Unsupported::new("it is not supported"))
    }
    pub(super) fn ret(&mut self, _: Op) -> Result {
        Err(Unsupported::new("it is not supported"))
    }
    pub(super) fn variadic(&mut self, _: Op) -> Result {
        Err(Unsupported::new("it is not supported"))
    }
}

//! The functions and globals of the module.

use cranelift_module::{FuncId, FuncOrDataId, Module};

use super::function::Translator;
use super::types::Types;
use super::{Result, cl};
use crate::context::Identifier;
use crate::definition::Symbol;
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin;
use crate::dialects::llvm::Func;
use crate::ir::Ir;
use crate::target::Unsupported;

pub(super) struct Symbols;

impl Symbols {
    pub(super) fn declare(
        ir: &Ir,
        module: builtin::Module,
        _: &mut Types<'_>,
        _: &mut dyn Module,
    ) -> Result<Self, Diagnostic> {
        Err(Unsupported::new("symbols are not supported").at(*module, ir))
    }

    pub(super) fn bodies(&self) -> &[(Func, FuncId)] {
        &[]
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = (Identifier, FuncOrDataId)> {
        std::iter::empty()
    }

    pub(super) fn define_data(
        &self,
        _: &Ir,
        _: &mut Types<'_>,
        _: &mut dyn Module,
    ) -> Result<(), Diagnostic> {
        Ok(())
    }
}

impl Translator<'_> {
    pub(super) fn symbol_address(&mut self, _: Symbol) -> Result<cl::Value> {
        Err(Unsupported::new("symbols are not supported"))
    }
}

//! The lists that a module has for the linker and the loader.

use super::addresses::resolve_function;
use super::linkage::check_is_in_module;
use crate::analysis::SymbolScope;
use crate::context::{Attribute, Identifier};
use crate::define_op;
use crate::definition::{AsAttribute, Symbol};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{ModuleFlag, ZeroAttr};
use crate::dialects::symbol_use::unsuitable;
use crate::ir::{Ir, Op};
use crate::verify::{SymbolUser, Verify};

define_op! {
    /// Functions that run before `main`, in rising order of priority. Each has a symbol or
    /// `#llvm.zero` as its data, and is dropped if that symbol is.
    pub struct GlobalCtors = "llvm.mlir.global_ctors" {
        properties: [functions as "ctors": Vec<Symbol>, priorities: Vec<i32>, data: Vec<Attribute>],
        format: "`ctors` `=` $functions `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
    }

    /// Like [`GlobalCtors`], for functions that run at exit, in falling order of priority.
    pub struct GlobalDtors = "llvm.mlir.global_dtors" {
        properties: [functions as "dtors": Vec<Symbol>, priorities: Vec<i32>, data: Vec<Attribute>],
        format: "`dtors` `=` $functions `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
    }

    /// Arguments for the linker, which travel in the object file.
    pub struct LinkerOptions = "llvm.linker_options" {
        properties: [options: Vec<Identifier>],
        format: "$options attr-dict",
    }

    /// Facts about the whole module, each with a rule for merging it with another module's.
    pub struct ModuleFlags = "llvm.module_flags" {
        properties: [flags: Vec<ModuleFlag>],
        format: "$flags attr-dict",
    }
}

macro_rules! function_lists {
    ($($op:ident),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
                check_entries(*self, ir, [self.functions(ir).len(), self.priorities(ir).len()], &self.data(ir))
            }
        }

        impl SymbolUser for $op {
            fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
                check_functions(*self, ir, symbols, &self.functions(ir))
            }
        }
    )*};
}
function_lists!(GlobalCtors, GlobalDtors);

impl Verify for LinkerOptions {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_is_in_module(*self, ir)
    }
}

impl Verify for ModuleFlags {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_is_in_module(*self, ir)
    }
}

fn check_entries(
    op: Op,
    ir: &Ir,
    lengths: [usize; 2],
    data: &[Attribute],
) -> Result<(), Diagnostic> {
    let is_valid = |&item: &Attribute| {
        Symbol::from_attribute(ir, item).is_some() || item.cast::<ZeroAttr>(ir).is_some()
    };
    if lengths != [data.len(); 2] {
        Err(op.op_error(ir, "needs one priority and one item of data for each function"))
    } else if !data.iter().all(is_valid) {
        Err(op.op_error(ir, "needs each item of data to be a symbol or '#llvm.zero'"))
    } else {
        Ok(())
    }
}

fn check_functions(
    op: Op,
    ir: &Ir,
    symbols: &mut SymbolScope<'_>,
    functions: &[Symbol],
) -> Result<(), Diagnostic> {
    for &reference in functions {
        if let Some(function) = resolve_function(op, ir, symbols, *reference)?
            && function.entry_block(ir).is_none()
        {
            return Err(unsuitable(op, ir, *reference, *function, "has no body"));
        }
    }
    Ok(())
}

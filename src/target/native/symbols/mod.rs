//! The functions and globals of a module, as declarations and data in a Cranelift module.
//!
//! All symbols are declared before any function is translated, and after that the table is only read.

mod address;
mod aliases;
mod constructors;
mod data;
mod declare;
mod image;
mod object;

use cranelift_codegen::ir::InstBuilder;
use cranelift_module::{FuncId, FuncOrDataId};
use hashbrown::HashMap;

pub(super) use object::Patches;

use super::function::Translator;
use super::{POINTER, Result, cl};
use crate::context::Identifier;
use crate::definition::Symbol;
use crate::dialects::llvm::{Func, Global};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;

#[derive(Default)]
pub(super) struct Symbols {
    entries: HashMap<Identifier, Entry>,
    /// The definitions, in program order.
    bodies: Vec<(Func, FuncId)>,
    globals: Vec<Global>,
    /// The globals such as `llvm.used`, which list what the linker must keep.
    used_lists: Vec<Global>,
    /// Each in the order in which it runs.
    pub(super) constructors: Vec<FuncId>,
    pub(super) destructors: Vec<FuncId>,
    pub(super) patches: Patches,
}

/// A symbol that has an address: `offset` bytes after that of `id`.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) op: Op,
    pub(super) id: FuncOrDataId,
    pub(super) offset: i64,
    pub(super) returns_twice: bool,
    linkage: cranelift_module::Linkage,
    is_defined: bool,
    is_thread_local: bool,
}

impl Entry {
    /// Whether this module defines it, and no other definition can be chosen in its place.
    pub(super) fn is_final(&self) -> bool {
        self.linkage.is_final()
    }

    /// Whether other modules can neither name nor replace it.
    pub(super) fn is_local(&self) -> bool {
        self.linkage == cranelift_module::Linkage::Local
    }

    /// Whether it gives way to another definition.
    pub(super) fn is_weak(&self) -> bool {
        self.linkage == cranelift_module::Linkage::Preemptible
    }
}

impl Symbols {
    /// The functions to compile, in program order.
    pub(super) fn bodies(&self) -> &[(Func, FuncId)] {
        &self.bodies
    }

    /// The symbols that have the address of a function or a data object, in no order.
    pub(super) fn ids(&self) -> impl Iterator<Item = (Identifier, FuncOrDataId)> {
        let exact = self.entries.iter().filter(|(_, entry)| entry.offset == 0);
        exact.map(|(&name, entry)| (name, entry.id))
    }

    pub(super) fn resolve(&self, ir: &Ir, name: Identifier) -> Result<&Entry> {
        self.entries
            .get(&name)
            .ok_or_else(|| Unsupported::new(format_args!("'@{}' has no address", name.display(ir))))
    }
}

impl Translator<'_> {
    /// For a thread-local global, it is the address of the current thread's copy.
    pub(super) fn symbol_address(&mut self, symbol: Symbol) -> Result<cl::Value> {
        let entry = self.symbols.resolve(self.ir, symbol.name(self.ir))?;
        Ok(self.address_of(entry))
    }

    pub(super) fn address_of(&mut self, entry: &Entry) -> cl::Value {
        let global = match self.abi.globals.get(&entry.id) {
            Some(&known) => known,
            None => {
                let name = self.symbol_name(entry.id);
                let (colocated, tls) = (entry.is_final(), entry.is_thread_local);
                let data = cl::GlobalValueData::Symbol { name, offset: 0.into(), colocated, tls };
                *self.abi.globals.entry(entry.id).or_insert(self.func.create_global_value(data))
            }
        };
        let start = match entry.is_thread_local {
            true => self.ins().tls_value(POINTER, global),
            false => self.ins().symbol_value(POINTER, global),
        };
        if entry.offset == 0 { start } else { self.ins().iadd_imm_s(start, entry.offset) }
    }
}

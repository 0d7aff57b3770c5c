//! The functions that run before `main` and at exit.

use cranelift_module::{DataDescription, FuncId, FuncOrDataId, Module};
use target_lexicon::BinaryFormat;

use super::Symbols;
use crate::context::Attribute;
use crate::definition::{AsAttribute, Symbol};
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin;
use crate::dialects::llvm::{GlobalCtors, GlobalDtors};
use crate::ir::Ir;
use crate::target::Unsupported;
use crate::target::native::Result;

const DEFAULT_PRIORITY: u32 = 65535;
const COFF_DESTRUCTORS: &str = ".CRT$XTX";

impl Symbols {
    /// Fills the lists, and defines them in the sections that a loader reads.
    pub(super) fn list_constructors(
        &mut self,
        ir: &Ir,
        module: builtin::Module,
        target: &mut dyn Module,
    ) -> Result<(), Diagnostic> {
        let (mut constructors, mut destructors) = (Vec::new(), Vec::new());
        for op in module.block(ir).ops(ir) {
            let added = if let Some(list) = op.cast::<GlobalCtors>(ir) {
                let entries = (list.priorities(ir), list.functions(ir), list.data(ir));
                self.extend(ir, entries, &mut constructors)
            } else if let Some(list) = op.cast::<GlobalDtors>(ir) {
                let entries = (list.priorities(ir), list.functions(ir), list.data(ir));
                self.extend(ir, entries, &mut destructors)
            } else {
                continue;
            };
            added.map_err(|reason| reason.at(op, ir))?;
        }
        let sections = match target.isa().triple().binary_format {
            BinaryFormat::Macho => {
                ["__DATA,__mod_init_func,mod_init_funcs", "__DATA,__mod_term_func,mod_term_funcs"]
            }
            BinaryFormat::Coff => [".CRT$XCU", COFF_DESTRUCTORS],
            _ => [".init_array", ".fini_array"],
        };
        for (list, section) in [&mut constructors, &mut destructors].into_iter().zip(sections) {
            list.sort_by_key(|&(priority, _)| priority);
            define_list(list, section, target).map_err(|reason| reason.at(*module, ir))?;
        }
        self.constructors = constructors.into_iter().map(|(_, id)| id).collect();
        self.destructors = destructors.into_iter().rev().map(|(_, id)| id).collect();
        Ok(())
    }

    fn extend(
        &self,
        ir: &Ir,
        (priorities, functions, data): (Vec<i32>, Vec<Symbol>, Vec<Attribute>),
        list: &mut Vec<(u32, FuncId)>,
    ) -> Result {
        for ((priority, function), datum) in priorities.into_iter().zip(functions).zip(data) {
            // The module that defines the datum initializes it.
            if let Some(datum) = Symbol::from_attribute(ir, datum)
                && !self.resolve(ir, datum.name(ir))?.is_defined
            {
                continue;
            }
            let FuncOrDataId::Func(id) = self.resolve(ir, function.name(ir))?.id else {
                return Err(Unsupported::new("it lists something that is not a function"));
            };
            list.push(((priority as u32).min(DEFAULT_PRIORITY), id));
        }
        Ok(())
    }
}

/// The linker of ELF sorts the sections of all objects by the priorities in their names.
fn define_list(list: &[(u32, FuncId)], section: &str, target: &mut dyn Module) -> Result {
    let is_elf = target.isa().triple().binary_format == BinaryFormat::Elf;
    for run in list.chunk_by(|a, b| !is_elf || a.0 == b.0) {
        let mut description = DataDescription::new();
        description.define(vec![0; 8 * run.len()].into());
        description.set_align(8);
        description.set_used(true);
        match run[0].0 {
            priority if is_elf && priority != DEFAULT_PRIORITY => {
                description.set_custom_section(&format!("{section}.{priority:05}"));
            }
            _ => description.set_custom_section(section),
        }
        let mut ordered = run.to_vec();
        // Other loaders go through the destructors backwards.
        if section == COFF_DESTRUCTORS {
            ordered.reverse();
        }
        for (offset, (_, id)) in (0..).step_by(8).zip(ordered) {
            let function = target.declare_func_in_data(id, &mut description);
            description.write_function_addr(offset, function);
        }
        let id = target.declare_anonymous_data(true, false).map_err(Unsupported::new)?;
        target.define_data(id, &description).map_err(Unsupported::new)?;
    }
    Ok(())
}

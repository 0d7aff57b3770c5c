//! Defining the globals.

use cranelift_module::{DataDescription, FuncOrDataId, Module, ModuleError};
use hashbrown::HashSet;
use target_lexicon::BinaryFormat;

use super::Symbols;
use super::address::Addresses;
use super::image::Image;
use super::object::Patch;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{Global, Linkage};
use crate::ir::Ir;
use crate::target::Unsupported;
use crate::target::constant::{Evaluated, Kind};
use crate::target::native::Result;
use crate::target::native::types::Types;
use crate::target::rules::require;

/// The size of the address space.
const MAX_SIZE: u64 = 1 << 47;

impl Symbols {
    /// Defines the globals.
    pub(crate) fn define_data<'a>(
        &mut self,
        ir: &'a Ir,
        types: &mut Types<'a>,
        target: &mut dyn Module,
    ) -> Result<(), Diagnostic> {
        let (used, format) = (self.used(ir, types)?, target.isa().triple().binary_format);
        for global in std::mem::take(&mut self.globals) {
            let entry = self.entries[&global.sym_name(ir)];
            let FuncOrDataId::Data(id) = entry.id else { unreachable!("a global is data") };
            let value = Evaluated::of_global(ir, global)?.expect("the global is a definition");
            let addresses = Addresses::evaluate(ir, types, &value)?;
            let description = self.describe(ir, types, global, &value, addresses, format);
            let mut description = description.map_err(|reason| reason.at(*global, ir))?;
            description.set_used(used.contains(&entry.id));
            if global.linkage(ir) == Linkage::Common && !entry.is_thread_local {
                self.patches
                    .push(entry.id, Patch::Common { alignment: description.align.unwrap_or(1) });
            }
            match target.define_data(id, &description) {
                // An earlier module has brought its own copy.
                Err(ModuleError::DuplicateDefinition(_)) if entry.is_weak() => {}
                outcome => outcome.map_err(|error| Unsupported::new(error).at(*global, ir))?,
            }
        }
        Ok(())
    }

    fn describe<'a>(
        &self,
        ir: &'a Ir,
        types: &mut Types<'a>,
        global: Global,
        value: &Evaluated<'_>,
        addresses: Addresses,
        format: BinaryFormat,
    ) -> Result<DataDescription> {
        let layout = types.layout(global.global_type(ir))?;
        let section =
            global.section(ir).map(|name| name.as_bytes(ir)).filter(|name| !name.is_empty());
        // Distinct globals have distinct addresses. But a program may read a named section as one
        // array, to which an empty global must add nothing.
        let size = if section.is_some() { layout.stride() } else { layout.stride().max(1) };
        // As LLVM does, and as the x86-64 psABI asks of large arrays.
        let least = if size >= 16 && section.is_none() { 16 } else { 1 };
        let alignment = global.alignment(ir).unwrap_or(layout.preferred_alignment.max(least));
        require(size < MAX_SIZE, "it is larger than the address space")?;
        check_alignment(alignment)?;

        let mut description = DataDescription::new();
        description.set_align(alignment);
        if let Some(section) = section {
            let name = str::from_utf8(section).ok().filter(|name| !name.contains('\0'));
            description.set_custom_section(
                name.ok_or_else(|| Unsupported::new("its section has no valid name"))?,
            );
        }
        let mut image = Image {
            ir,
            types,
            symbols: self,
            addresses,
            size,
            bytes: Vec::new(),
            description: &mut description,
        };
        image.write(&value.value, 0)?;
        // Cranelift's named sections hold all their bytes, as does COFF's for thread-locals.
        if section.is_some() || (format == BinaryFormat::Coff && global.is_thread_local(ir)) {
            image.allocate()?;
        }
        match image.bytes {
            bytes if bytes.len() as u64 == size => description.define(bytes.into()),
            _ => description.define_zeroinit(size as usize),
        }
        Ok(description)
    }

    /// What the linker must keep.
    fn used(&self, ir: &Ir, types: &mut Types<'_>) -> Result<HashSet<FuncOrDataId>, Diagnostic> {
        let mut used = HashSet::new();
        for &list in &self.used_lists {
            let Some(value) = Evaluated::of_global(ir, list)? else { continue };
            let addresses = Addresses::evaluate(ir, types, &value)?;
            let Kind::Parts(parts) = &value.value.kind else { continue };
            let names = parts.given.values().filter_map(|part| addresses.of(ir, part).ok()?.base);
            used.extend(names.filter_map(|name| Some(self.entries.get(&name)?.id)));
        }
        Ok(used)
    }
}

/// An object file is padded to the alignment of its symbols.
pub(super) fn check_alignment(alignment: u64) -> Result {
    require(alignment <= 1 << 24, "an alignment above 16 MiB is not supported")
}

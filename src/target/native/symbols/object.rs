//! What an object file can say of a symbol and Cranelift's modules cannot.

use cranelift_module::FuncOrDataId;
use cranelift_object::ObjectProduct;
use cranelift_object::object::write::{SymbolId, SymbolSection};
use cranelift_object::object::{BinaryFormat, SymbolFlags, SymbolScope, elf};

use crate::dialects::llvm::Visibility;

/// Changes to the symbol table, for when all code and data have their places.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patches(Vec<(FuncOrDataId, Patch)>);

#[derive(Clone, Debug)]
pub(super) enum Patch {
    /// Names a local symbol, which was declared as anonymous, for debuggers and profilers.
    Name(Box<str>),
    /// Defines the symbol, which was declared as an import.
    Alias {
        of: FuncOrDataId,
        offset: i64,
        is_weak: bool,
    },
    Visibility(Visibility),
    /// Turns a weak definition into one that the linker merges with others, to the greatest size.
    Common {
        alignment: u64,
    },
}

impl Patches {
    pub(super) fn push(&mut self, id: FuncOrDataId, patch: Patch) {
        self.0.push((id, patch));
    }

    pub(crate) fn apply(&self, product: &mut ObjectProduct) {
        let is_elf = product.object.format() == BinaryFormat::Elf;
        for (id, patch) in &self.0 {
            let id = symbol_id(product, *id);
            match *patch {
                Patch::Name(ref name) => {
                    let prefix = product.object.mangling().global_prefix();
                    product.object.symbol_mut(id).name =
                        prefix.into_iter().chain(name.bytes()).collect();
                }
                Patch::Alias { of, offset, is_weak } => {
                    let aliasee = product.object.symbol(symbol_id(product, of));
                    let (section, value) =
                        (aliasee.section, aliasee.value.wrapping_add_signed(offset));
                    let size = aliasee.size.saturating_sub(offset as u64);
                    let alias = product.object.symbol_mut(id);
                    (alias.section, alias.value, alias.size) = (section, value, size);
                    (alias.scope, alias.weak) = (SymbolScope::Dynamic, is_weak);
                }
                Patch::Visibility(Visibility::Hidden) => {
                    product.object.symbol_mut(id).scope = SymbolScope::Linkage;
                }
                Patch::Visibility(_) => {
                    if let SymbolFlags::Elf { st_other, .. } = product.object.symbol_flags_mut(id) {
                        *st_other = elf::STV_PROTECTED;
                    }
                }
                Patch::Common { alignment } if is_elf => {
                    if let SymbolFlags::Elf { st_info, .. } = product.object.symbol_flags_mut(id) {
                        *st_info = elf::STB_GLOBAL << 4 | elf::STT_OBJECT;
                    }
                    let symbol = product.object.symbol_mut(id);
                    (symbol.section, symbol.value, symbol.weak) =
                        (SymbolSection::Common, alignment, false);
                }
                Patch::Common { .. } => {}
            }
        }
    }
}

fn symbol_id(product: &ObjectProduct, id: FuncOrDataId) -> SymbolId {
    match id {
        FuncOrDataId::Func(id) => product.function_symbol(id),
        FuncOrDataId::Data(id) => product.data_symbol(id),
    }
}

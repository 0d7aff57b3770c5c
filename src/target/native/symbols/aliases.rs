//! Other names for addresses in the module's definitions.

use cranelift_module::{FuncOrDataId, Linkage as Binding};
use hashbrown::HashMap;

use super::Entry;
use super::address::Addresses;
use super::declare::{Declarer, Header};
use super::object::Patch;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::Alias;
use crate::target::Unsupported;
use crate::target::constant::Evaluated;
use crate::target::native::Result;

impl Declarer<'_, '_> {
    /// Declares each alias after the one that it is for.
    pub(super) fn declare_aliases(&mut self, aliases: Vec<Alias>) -> Result<(), Diagnostic> {
        let ir = self.ir;
        let mut waiting: HashMap<_, _> =
            aliases.iter().map(|&alias| (alias.sym_name(ir), alias)).collect();
        // For an alias that has been declared, the definition that it is in.
        let mut definitions = HashMap::new();
        let mut chain = Vec::new();
        for first in aliases {
            let mut name = first.sym_name(ir);
            while let Some(alias) = waiting.remove(&name) {
                let block =
                    alias.initializer(ir).entry_block(ir).expect("an alias has an initializer");
                let aliasee = Evaluated::of_initializer(ir, block)?;
                let address = Addresses::evaluate(ir, self.types, &aliasee)?.of(ir, &aliasee.value);
                let address = address.map_err(|reason| reason.at(*alias, ir))?;
                chain.push((alias, address));
                name = address.base.unwrap_or(name);
            }
            while let Some((alias, address)) = chain.pop() {
                let base = address
                    .base
                    .and_then(|base| definitions.get(&base).or(self.symbols.entries.get(&base)));
                let Some(&base) = base.filter(|base| base.is_defined) else {
                    let problem = "an alias must be for an address in a definition";
                    return Err(Unsupported::new(problem).at(*alias, ir));
                };
                let aliasee = Entry { offset: base.offset.wrapping_add(address.offset), ..base };
                definitions.insert(alias.sym_name(ir), aliasee);
                self.declare_alias(alias, aliasee).map_err(|reason| reason.at(*alias, ir))?;
            }
        }
        Ok(())
    }

    /// Cranelift has no aliases. One that other modules can name is declared as an import, and gets
    /// its address when the object file is finished.
    fn declare_alias(&mut self, alias: Alias, aliasee: Entry) -> Result {
        let ir = self.ir;
        let header = Header {
            op: *alias,
            name: alias.sym_name(ir),
            linkage: alias.linkage(ir),
            visibility: alias.visibility(ir),
            comdat: None,
        };
        let binding = self.binding(header)?;
        let is_exported = !matches!(binding, Binding::Local | Binding::Import);
        if let Some(name) = self.linker_name(header, binding)?.filter(|_| is_exported) {
            let id = match aliasee.id {
                FuncOrDataId::Func(function) => {
                    let signature =
                        self.target.declarations().get_function_decl(function).signature.clone();
                    self.target
                        .declare_function(name, Binding::Import, &signature)
                        .map(FuncOrDataId::Func)
                }
                FuncOrDataId::Data(_) => self
                    .target
                    .declare_data(name, Binding::Import, true, aliasee.is_thread_local)
                    .map(FuncOrDataId::Data),
            };
            let id = id.map_err(Unsupported::new)?;
            let is_weak = binding == Binding::Preemptible;
            self.symbols
                .patches
                .push(id, Patch::Alias { of: aliasee.id, offset: aliasee.offset, is_weak });
            self.add(header, id, Binding::Import, aliasee.is_thread_local);
            // A JIT has no linker that could choose another definition, and none that knows the name.
            if self.target.isa().flags().is_pic() {
                return Ok(());
            }
        }
        self.symbols.entries.insert(header.name, aliasee);
        Ok(())
    }
}

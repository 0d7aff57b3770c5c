//! All that the text of a function or a global needs to know of the module around it.

use hashbrown::HashMap;

use super::text::Text;
use super::types::write_address_space;
use crate::context::Identifier;
use crate::definition::Symbol;
use crate::dialects::llvm::{Alias, Func, Global, IFunc, PointerType};
use crate::ir::{Block, Ir, Op};
use crate::target::Unsupported;

pub(super) struct Symbols<'a> {
    ir: &'a Ir,
    /// Each symbol that has an address, with the address space of that.
    addressable: HashMap<Identifier, (Op, u32)>,
    /// The address space of functions.
    pub(super) program_space: u32,
}

impl<'a> Symbols<'a> {
    pub(super) fn new(ir: &'a Ir, module: Block, program_space: u32) -> Self {
        let entry = |op: Op| {
            let space = if op.is::<Func>(ir) {
                program_space
            } else if let Some(global) = op.cast::<Global>(ir) {
                global.address_space(ir) as u32
            } else if let Some(ifunc) = op.cast::<IFunc>(ir) {
                ifunc.address_space(ir) as u32
            } else {
                op.cast::<Alias>(ir)?.aliasee(ir).ty(ir).cast::<PointerType>(ir)?.address_space(ir)
            };
            Some((op.symbol_name(ir)?, (op, space)))
        };
        Self { ir, addressable: module.ops(ir).filter_map(entry).collect(), program_space }
    }

    /// The op that defines a symbol, and its address space.
    pub(super) fn resolve(&self, symbol: Symbol) -> Result<(Op, u32), Unsupported> {
        self.addressable.get(&symbol.name(self.ir)).copied().ok_or_else(|| {
            let symbol = symbol.brief(self.ir);
            Unsupported::new(format_args!("the module has no function or global '{symbol}'"))
        })
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.addressable.contains_key(&Identifier::new(self.ir, name))
    }

    /// Writes `@name`.
    pub(super) fn write_name(&self, symbol: Symbol, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        out.name(b'@', symbol.name(self.ir).as_bytes(self.ir))
    }

    /// Writes `ptr @name`.
    pub(super) fn write_address(
        &self,
        symbol: Symbol,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        out.text("ptr");
        write_address_space(self.resolve(symbol)?.1, out)?;
        out.text(" ");
        self.write_name(symbol, out)
    }
}

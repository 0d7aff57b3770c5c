//! The addresses of globals, functions and blocks, which are constants.

use hashbrown::HashMap;

use super::aliases::resolve_function_or_alias;
use super::function::parent_function;
use crate::analysis::SymbolScope;
use crate::context::Attribute;
use crate::define_op;
use crate::definition::Symbol;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    Alias, BlockAddressAttr, BlockTagAttr, Func, Global, IFunc, Linkage, PointerType,
};
use crate::dialects::symbol_use::{resolve_as, unsuitable};
use crate::ir::{Build, Ir, Op, Value};
use crate::verify::SymbolUser;

define_op! {
    /// The address of a global, a function, an alias or an ifunc.
    pub struct AddressOf = "llvm.mlir.addressof" {
        results: [result: PointerType],
        properties: [global as "global_name" / set_global: Symbol],
        traits: [Constant],
        format: "$global attr-dict `:` type($result)",
    }

    /// The address of a function, or of a stub for it that is in the same shared object.
    pub struct DSOLocalEquivalent = "llvm.dso_local_equivalent" {
        results: [result: PointerType],
        properties: [function as "function_name" / set_function: Symbol],
        traits: [Constant],
        format: "$function attr-dict `:` type($result)",
    }

    /// The address of the block that holds a [`BlockTag`], for an [`IndirectBr`](super::IndirectBr).
    pub struct BlockAddress = "llvm.blockaddress" {
        results: [result: PointerType],
        properties: [address as "block_addr" / set_address: BlockAddressAttr],
        traits: [Constant],
        format: "$address attr-dict `:` type($result)",
    }

    /// Gives its block a tag that is unique in the function, so that the block's address can be taken.
    pub struct BlockTag = "llvm.blocktag" {
        properties: [tag / set_tag: BlockTagAttr],
        format: "$tag attr-dict",
    }
}

impl AddressOf {
    /// Builds the address of a function, or of a global in its address space.
    ///
    /// # Panics
    /// If `global` is not a symbol.
    #[track_caller]
    pub fn create(builder: &mut impl Build, global: impl Into<Op>) -> Self {
        let global = global.into();
        let name = global.symbol_name(builder).expect("the op is not a symbol");
        let ty = PointerType::get(builder, address_space_of(global, builder).unwrap_or(0));
        Self::build(builder, Symbol::new(builder, name.as_bytes(builder)), *ty)
    }
}

impl SymbolUser for AddressOf {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        let reference = *self.global(ir);
        let has_address = |op: &Op| {
            op.is::<Global>(ir) || op.is::<Func>(ir) || op.is::<Alias>(ir) || op.is::<IFunc>(ir)
        };
        let wanted = "a global, a function, an alias or an ifunc";
        let found =
            resolve_as(*self, ir, symbols, reference, wanted, |op| Some(op).filter(has_address))?;
        let Some(global) = found else { return Ok(()) };
        match address_space_of(global, ir) {
            Some(space) if Some(space) != pointer_address_space(self.result(ir), ir) => {
                Err(unsuitable(*self, ir, reference, global, "is in another address space"))
            }
            _ => Ok(()),
        }
    }
}

impl SymbolUser for DSOLocalEquivalent {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        let reference = *self.function(ir);
        match resolve_function_or_alias(*self, ir, symbols, reference)?
            .and_then(|op| op.cast::<Func>(ir))
        {
            Some(function) if function.linkage(ir) == Linkage::ExternWeak => Err(unsuitable(
                *self,
                ir,
                reference,
                *function,
                "may be missing, since it is 'extern_weak'",
            )),
            _ => Ok(()),
        }
    }
}

impl SymbolUser for BlockAddress {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        let address = self.address(ir);
        let reference = *address.function(ir);
        let Some(function) = resolve_function(*self, ir, symbols, reference)? else {
            return Ok(());
        };
        if !tags_in(function, ir, symbols).0.contains_key(&address.tag(ir)) {
            return Err(unsuitable(*self, ir, reference, *function, "has no block with this tag"));
        }
        Ok(())
    }
}

/// A tag is a name within its function, and is checked along with the symbols.
impl SymbolUser for BlockTag {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        let Some(function) = parent_function(*self, ir) else { return Ok(()) };
        match tags_in(function, ir, symbols).0.get(&self.tag(ir)) {
            Some(&first) if first != self => Err(self
                .op_error(ir, "repeats a tag of its function")
                .note_at(first.loc(ir), "the first one is here")),
            _ => Ok(()),
        }
    }
}

/// The first op with each tag in a function.
struct Tags(HashMap<BlockTagAttr, BlockTag>);

fn tags_in<'a>(function: Func, ir: &Ir, symbols: &'a mut SymbolScope<'_>) -> &'a Tags {
    symbols.summary(*function, || {
        let ops = function.body(ir).ops(ir).rev().filter_map(|op| op.cast::<BlockTag>(ir));
        // The function may be outside of what is being verified.
        let valid = ops.filter(|op| op.verify_declaration(ir).is_ok());
        Tags(valid.map(|op| (op.tag(ir), op)).collect())
    })
}

pub(super) fn resolve_function(
    user: Op,
    ir: &Ir,
    symbols: &mut SymbolScope<'_>,
    reference: Attribute,
) -> Result<Option<Func>, Diagnostic> {
    resolve_as(user, ir, symbols, reference, "an 'llvm.func'", |op| op.cast(ir))
}

/// The address space of a global or an alias. A function's depends on the target.
#[track_caller]
fn address_space_of(symbol: Op, ir: &Ir) -> Option<u32> {
    match symbol.cast::<Global>(ir) {
        Some(global) => Some(global.address_space(ir) as u32),
        None => pointer_address_space(symbol.cast::<Alias>(ir)?.aliasee(ir), ir),
    }
}

fn pointer_address_space(pointer: Value, ir: &Ir) -> Option<u32> {
    Some(pointer.ty(ir).cast::<PointerType>(ir)?.address_space(ir))
}

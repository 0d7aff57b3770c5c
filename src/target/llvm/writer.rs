//! What is kept from one function or global to the next, and the checks that all ops share.

use hashbrown::HashMap;

use super::symbols::Symbols;
use super::text::Text;
use super::types::Types;
use crate::context::NamedAttribute;
use crate::ir::{Ir, Op};
use crate::target::Unsupported;

/// LLVM's largest alignment, in bytes.
const MAX_ALIGNMENT: u64 = 1 << 32;

/// Writes types, constants and attributes. It only reads the IR and the module's symbols.
pub(super) struct Writer<'a> {
    pub(super) ir: &'a Ir,
    pub(super) symbols: &'a Symbols<'a>,
    pub(super) types: Types<'a>,
    /// For each function that a block address has named, the tag after which each tag's block is
    /// labelled.
    pub(super) block_labels: HashMap<Op, HashMap<u32, u32>>,
    /// The function attributes that each property stands for.
    pub(super) property_texts: HashMap<NamedAttribute, Box<[u8]>>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(ir: &'a Ir, symbols: &'a Symbols<'a>) -> Self {
        let (block_labels, property_texts) = Default::default();
        Self { ir, symbols, types: Types::new(ir), block_labels, property_texts }
    }
}

/// Refuses the discardable attributes of `op` that start with `llvm.` and are not `known`. Those
/// of other dialects say nothing to LLVM.
pub(super) fn check_attributes(op: Op, ir: &Ir, known: &[&str]) -> Result<(), Unsupported> {
    for entry in op.attributes(ir).as_dictionary(ir).unwrap_or_default() {
        let name = entry.name.as_bytes(ir);
        if name.starts_with(b"llvm.") && !known.iter().any(|known| known.as_bytes() == name) {
            let name = entry.name.display(ir);
            return Err(Unsupported::new(format_args!("LLVM IR has no place for '{name}'")));
        }
    }
    Ok(())
}

/// Writes `prefix` and an alignment in bytes. Zero stands for none.
pub(super) fn write_alignment(
    prefix: &str,
    alignment: Option<u64>,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    let Some(alignment) = alignment.filter(|&alignment| alignment != 0) else { return Ok(()) };
    if !alignment.is_power_of_two() || alignment > MAX_ALIGNMENT {
        return Err(Unsupported::new(format_args!("LLVM IR has no alignment {alignment}")));
    }
    out.text(prefix);
    out.decimal(alignment);
    Ok(())
}

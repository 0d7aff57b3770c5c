//! Resolving references in many symbol tables, while the IR is being edited.

use super::SymbolTable;
use crate::context::Attribute;
use crate::definition::Trait;
use crate::ir::{Ir, Op, SparseMap};

/// A [`SymbolTable`] for each op that a reference has been resolved in. Unlike a
/// [`SymbolScope`](super::SymbolScope), it does not borrow the IR, and may be kept across edits.
#[doc(alias = "SymbolTableCollection")]
#[derive(Debug, Default)]
pub struct SymbolTables(SparseMap<Op, SymbolTable>);

impl SymbolTables {
    /// A collection without any table yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The symbol that `reference` names in `scope`. `None` if there is none, or if the path leads
    /// through an op that is not known to be a symbol table.
    ///
    /// Each name on the path costs a [`SymbolTable::lookup`], and the first use of a table is linear
    /// in its ops.
    #[doc(alias = "lookupSymbolIn")]
    #[track_caller]
    pub fn resolve(&mut self, ir: &Ir, mut scope: Op, reference: Attribute) -> Option<Op> {
        for &name in reference.as_symbol_ref(ir)? {
            if !scope.has_trait(ir, Trait::SymbolTable) {
                return None;
            }
            let table = self.0.entry(scope).or_insert_with(|| SymbolTable::new(ir, scope));
            scope = table.lookup(ir, name)?;
        }
        Some(scope)
    }
}

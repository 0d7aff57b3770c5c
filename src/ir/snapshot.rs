//! Copies of a whole `Ir`.

use super::Ir;

/// A snapshot, made by copying the tables. Linear in them, vacant rows included.
///
/// Every handle that exists works in both copies, and what either creates afterwards is foreign to
/// the other. The copy has no open transaction, whatever the original has. `clone_from` reuses the
/// memory of an earlier snapshot, which is several times faster than touching fresh memory.
///
/// Like an assignment, `clone_from` replaces the whole `Ir`. It is not an edit that can be rolled
/// back: the transactions that were open on its target are over.
impl Clone for Ir {
    fn clone(&self) -> Self {
        let mut copy = Self::new(&self.context);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.context.clone_from(&source.context);
        self.tables.copy_columns(&source.tables);
        self.transactions.clear();
        // To caches and walks, this is another `Ir` now.
        self.identity = self.tables.stamps.fresh();
        self.handlers.clone_from(&source.handlers);
        self.file_metadata.clone_from(&source.file_metadata);
    }
}

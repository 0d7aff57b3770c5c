//! Copies of a whole `Ir`.

use super::Ir;
use super::stamp::Serial;

/// A snapshot, made by copying the tables. Linear in them, vacant rows included.
///
/// Every existing handle is valid in both copies. A handle that one of them creates afterwards is
/// not valid in the other. The copy has no open transaction, even if the original has. `clone_from`
/// reuses the memory of an earlier snapshot, which is several times faster than touching fresh
/// memory.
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
        self.context = source.with_first_blobs(source.num_held_blobs());
        self.tables.copy_columns(&source.tables);
        self.transactions.clear();
        self.recording = Default::default();
        // Caches and walks in progress must not take the new content for the old.
        self.identity = Serial::fresh();
        self.handlers.clone_from(&source.handlers);
        self.files.clone_from(&source.files);
    }
}

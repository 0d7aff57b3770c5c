//! The metadata sections of parsed files, kept beside their modules.

use std::sync::Arc;

use super::handle::Checked;
use super::{Ir, Op};
use crate::context::FileMetadata;

/// File metadata.
impl Ir {
    /// What the file that `module` was parsed from had in its metadata section, beside the
    /// resources that attributes refer to. It is printed again with the module.
    #[track_caller]
    pub fn file_metadata(&self, module: Op) -> Option<&FileMetadata> {
        module.check(self);
        self.file_metadata.get(&module).map(Arc::as_ref)
    }

    /// `module` is new, so a rollback has nothing to restore.
    pub(crate) fn set_file_metadata(&mut self, module: Op, metadata: FileMetadata) {
        if metadata == FileMetadata::default() {
            return;
        }
        let mut all = std::mem::take(&mut self.file_metadata);
        // Sweeping only a full table is amortised constant. A rollback may bring a module back.
        if all.len() == all.capacity() && self.transactions.is_empty() {
            all.retain(|op, _| op.is_live(self));
            all.reserve(all.len());
        }
        all.insert(module, Arc::new(metadata));
        self.file_metadata = all;
    }
}

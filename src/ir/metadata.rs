//! The data of a file's `{-# ... #-}` section: the blobs that the IR refers to, and the metadata
//! that is stored with a module. Both can be large, so both are freed once they are not needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::handle::Checked;
use super::{Ir, NewOp, Op, SparseMap, Walk, WalkRoot};
use crate::context::{FileMetadata, Interned};

/// The metadata of the few modules whose file had any.
#[derive(Clone, Default)]
pub(super) struct Files {
    metadata: SparseMap<Op, Arc<FileData>>,
    /// The keys of `metadata`, oldest first.
    modules: Vec<Op>,
    metadata_bytes: usize,
    /// The bytes of blobs and metadata that were left by the last sweep.
    swept_bytes: usize,
}

/// What is kept of a module's file, to be written again with the module.
#[derive(Default, PartialEq)]
pub(crate) struct FileData {
    pub(crate) metadata: FileMetadata,
    pub(crate) dialect_versions: DialectVersions,
}

/// The bytes that a bytecode file has as the versions of unregistered dialects, by their names.
pub(crate) type DialectVersions = BTreeMap<Box<str>, Vec<u8>>;

/// What a rollback needs to free the blobs and metadata that came after a checkpoint.
#[derive(Clone, Copy)]
pub(super) struct FilesMark {
    blobs: usize,
    modules: usize,
}

/// A sweep reads every op, so it is put off until it could free this many bytes for each.
const BYTES_PER_SWEPT_OP: usize = 16;

/// File metadata.
impl Ir {
    /// What the file that `module` was parsed from had in its metadata section, other than the
    /// resources that attributes refer to. It is printed again with the module.
    #[track_caller]
    pub fn file_metadata(&self, module: Op) -> Option<&FileMetadata> {
        module.check(self);
        let metadata = self.file_data(module).map(|file| &file.metadata);
        metadata.filter(|&metadata| *metadata != FileMetadata::default())
    }

    pub(crate) fn file_data(&self, module: Op) -> Option<&FileData> {
        self.files.metadata.get(&module).map(Arc::as_ref)
    }

    /// Gives a module its metadata. A rollback does not bring back what this replaces.
    pub(crate) fn set_file_metadata(&mut self, module: Op, metadata: FileMetadata) {
        let old = self.file_data(module);
        let dialect_versions = old.map(|old| old.dialect_versions.clone()).unwrap_or_default();
        self.set_file_data(module, FileData { metadata, dialect_versions });
    }

    pub(crate) fn set_file_data(&mut self, module: Op, data: FileData) {
        if let Some(old) = self.files.metadata.get_mut(&module) {
            self.files.metadata_bytes = self.files.metadata_bytes - old.bytes() + data.bytes();
            *old = Arc::new(data);
        } else if data != FileData::default() {
            self.files.insert(module, Arc::new(data));
        }
    }

    /// Gives a new module the metadata of its `original` in `source`.
    pub(super) fn share_file_metadata(&mut self, module: Op, source: &Ir, original: Op) {
        if let Some(metadata) = source.files.metadata.get(&original) {
            self.files.insert(module, metadata.clone());
        }
    }

    pub(super) fn modules_with_metadata(&self) -> impl Iterator<Item = Op> {
        self.files.modules.iter().copied()
    }

    /// Returns a type, attribute or location that is about to be stored, after taking a reference
    /// to its blobs.
    #[inline]
    #[track_caller]
    pub(super) fn with_blobs_held<T: Into<Interned> + Copy>(&self, value: T) -> T {
        if self.has_resources() {
            self.hold_blobs(value.into());
        }
        value
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn hold_blobs_of_parts(&self, op: &NewOp<'_>) {
        if self.has_resources() {
            self.hold_blobs_of_each_part(op);
        }
    }

    #[cold]
    #[track_caller]
    fn hold_blobs_of_each_part(&self, op: &NewOp<'_>) {
        let dictionaries = op.properties.into_iter().chain(op.attributes).map(Interned::from);
        let types = op.results.iter().map(|&ty| ty.into());
        for value in dictionaries.chain(types).chain(op.location.map(Interned::from)) {
            self.hold_blobs(value);
        }
    }

    /// Keeps alive the blobs that anything in `root` refers to.
    pub(super) fn hold_blobs_in(&self, root: impl Into<WalkRoot> + Copy) {
        if !self.has_resources() {
            return;
        }
        for op in Walk::ops(root).iter(self) {
            let types = Vec::from_iter(op.result_types(self));
            let parts = NewOp::new(op.name(self)).loc(op.loc(self)).results(&types);
            self.hold_blobs_of_each_part(
                &parts.properties(op.properties(self)).attributes(op.attributes(self)),
            );
        }
        for argument in Walk::blocks(root).iter(self).flat_map(|block| block.arguments(self)) {
            self.with_blobs_held(argument.ty(self));
            self.with_blobs_held(argument.loc(self));
        }
    }

    /// [Sweeps](Self::sweep_files) if enough has been added since the last time to pay for that.
    pub(crate) fn sweep_files_if_due(&mut self) {
        let added = self.file_bytes().saturating_sub(self.files.swept_bytes);
        if self.transactions.is_empty()
            && added > self.tables.ops.len() as usize * BYTES_PER_SWEPT_OP
        {
            self.sweep_files();
        }
    }

    /// Frees the blobs that nothing refers to, and the metadata of erased modules.
    pub(super) fn sweep_files(&mut self) {
        // The old holder keeps every blob alive until the new one has those that are in use.
        let empty = self.context.with_first_blobs(0);
        let _old = std::mem::replace(&mut self.context, empty);
        self.roots().for_each(|root| self.hold_blobs_in(root));

        let mut old = std::mem::take(&mut self.files);
        for module in old.modules {
            if let Some(metadata) = old.metadata.remove(&module).filter(|_| module.is_live(self)) {
                self.files.insert(module, metadata);
            }
        }
        self.files.swept_bytes = self.file_bytes();
    }

    pub(super) fn file_bytes(&self) -> usize {
        self.held_blob_bytes() + self.files.metadata_bytes
    }

    pub(super) fn mark_files(&self) -> FilesMark {
        FilesMark { blobs: self.num_held_blobs(), modules: self.files.modules.len() }
    }

    pub(super) fn roll_back_files(&mut self, mark: FilesMark) {
        if self.num_held_blobs() != mark.blobs {
            self.context = self.context.with_first_blobs(mark.blobs);
        }
        let Files { metadata, modules, metadata_bytes, .. } = &mut self.files;
        let removed = modules.drain(mark.modules..).filter_map(|module| metadata.remove(&module));
        *metadata_bytes -= removed.map(|metadata| metadata.bytes()).sum::<usize>();
    }
}

impl FileData {
    /// About how much memory it holds.
    fn bytes(&self) -> usize {
        let versions = self.dialect_versions.iter().map(|(name, bytes)| name.len() + bytes.len());
        self.metadata.bytes() + versions.sum::<usize>()
    }
}

impl Files {
    fn insert(&mut self, module: Op, metadata: Arc<FileData>) {
        self.metadata_bytes += metadata.bytes();
        self.metadata.insert(module, metadata);
        self.modules.push(module);
    }
}

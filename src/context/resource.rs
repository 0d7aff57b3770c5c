//! Data that lives beside the IR, in a file's `{-# ... #-}` section.

use std::sync::OnceLock;

use super::error::require;
use super::{Context, ContextId, InvalidValue};

/// A named blob that attributes refer to without hashing or copying it.
///
/// Each is distinct from every other, whatever its name: printing adds a suffix to a name that is
/// taken. The blob may be given later, once, because a file lists it after its uses.
#[doc(alias = "DenseResourceElementsHandle")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    index: usize,
    context: ContextId,
}

/// Bytes, and the alignment that they ask for when loaded.
#[doc(alias = "AsmResourceBlob")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    alignment: u32,
    bytes: Vec<u8>,
}

/// What a file's metadata section holds that no attribute refers to, kept to be printed again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileMetadata {
    /// The `dialect_resources` of dialects other than the builtin one.
    pub dialect_resources: Vec<ResourceGroup>,
    /// The `external_resources`, which belong to tools.
    pub external_resources: Vec<ResourceGroup>,
}

/// The resources of one dialect or tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResourceGroup {
    /// The dialect or tool, as a bare identifier.
    pub owner: String,
    /// Keys and values, in the order of the file.
    pub entries: Vec<(Vec<u8>, ResourceValue)>,
}

/// A value in a [`ResourceGroup`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResourceValue {
    /// `true` or `false`.
    Bool(bool),
    /// A string that does not start with `0x`.
    String(Vec<u8>),
    /// A string of hexadecimal digits.
    Blob(Blob),
}

impl Resource {
    /// A new resource that has no blob yet.
    pub fn new(ctx: &Context, name: impl AsRef<[u8]>) -> Self {
        let slot = Slot { name: name.as_ref().into(), blob: OnceLock::new() };
        Self { index: ctx.shared.resources.push(slot), context: ctx.id }
    }

    /// The name that it was created with.
    #[track_caller]
    pub fn name(self, ctx: &Context) -> &[u8] {
        &self.slot(ctx).name
    }

    /// Its data, if that has been given.
    #[track_caller]
    pub fn blob(self, ctx: &Context) -> Option<&Blob> {
        self.slot(ctx).blob.get()
    }

    /// Gives it its data, or hands `blob` back if it has some already.
    #[track_caller]
    pub fn set_blob(self, ctx: &Context, blob: Blob) -> Result<(), Blob> {
        self.slot(ctx).blob.set(blob)
    }

    #[track_caller]
    pub(super) fn assert_in(self, ctx: &Context) {
        assert!(self.context == ctx.id, "the resource belongs to another Context");
    }

    #[track_caller]
    fn slot(self, ctx: &Context) -> &Slot {
        self.assert_in(ctx);
        &ctx.shared.resources[self.index]
    }
}

impl Blob {
    /// A blob, unless `alignment` is no power of two. An empty blob may ask for zero.
    pub fn new(alignment: u32, bytes: Vec<u8>) -> Result<Self, InvalidValue> {
        require!(
            alignment.is_power_of_two() || alignment == 0 && bytes.is_empty(),
            "a blob's alignment of {alignment} is no power of two"
        );
        Ok(Self { alignment, bytes })
    }

    /// The alignment asked for, in bytes. [`Self::bytes`] need not have it.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }

    /// The data.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

pub(super) struct Slot {
    name: Box<[u8]>,
    blob: OnceLock<Blob>,
}

impl Slot {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.name.len()
            + self.blob.get().map_or(0, |blob| blob.bytes.capacity())
    }
}

//! Resources: data that is stored outside the ops, in a file's `{-# ... #-}` section.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use super::blobs::BlobCell;
use super::error::require;
use super::{Context, ContextId, InvalidValue};

/// A named blob that attributes refer to without hashing or copying it.
///
/// Each is distinct from every other, whatever its name: printing adds a suffix to a name that is
/// taken. The blob may be set later, once, because a file lists it after its uses.
///
/// # How long a blob lives
///
/// A blob is freed with its last user. These count as users:
///
/// - An [`Ir`](crate::ir::Ir) that has parsed it, or has been given a value that refers to it. It
///   releases the blob when it is dropped or that step is rolled back. Once nothing in it refers to
///   the blob, [`compact`](crate::ir::Ir::compact) or a later parse or import may also release it.
/// - The `Ir` or `Context` that was passed to [`new`](Self::new), and a `Context` that was passed
///   to [`blob`](Self::blob).
/// - The guard of [`keep_blobs`](super::Attribute::keep_blobs).
///
/// Giving an `Ir` a value whose blob has been freed panics, as a stale handle does.
#[doc(alias = "DenseResourceElementsHandle")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    index: u32,
    context: ContextId,
}

/// Bytes, and the alignment that they need when loaded.
#[doc(alias = "AsmResourceBlob")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    alignment: u32,
    bytes: Vec<u8>,
}

/// The entries of a file's metadata section that no attribute refers to. They are kept to be
/// printed again.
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
        let resource = Self::from_file(ctx, name.as_ref());
        ctx.blobs.pin(resource);
        resource
    }

    /// The name that it was created with.
    #[track_caller]
    pub fn name(self, ctx: &Context) -> &[u8] {
        &self.data(ctx).name
    }

    /// Its data, if that has been set and not freed. Unlike other reads, this takes a lock.
    #[track_caller]
    pub fn blob(self, ctx: &Context) -> Option<&Blob> {
        ctx.blobs.hold(self, self.cell(ctx)?).get()
    }

    /// Sets its data. Returns `blob` as the error if the data was set before, or if the resource
    /// has no user left.
    #[track_caller]
    pub fn set_blob(self, ctx: &Context, blob: Blob) -> Result<(), Blob> {
        let Some(cell) = self.cell(ctx) else { return Err(blob) };
        let bytes = blob.bytes.len();
        ctx.blobs.hold(self, cell).set(blob)?;
        ctx.blobs.add_bytes(bytes);
        self.data(ctx).had_blob.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// As [`new`](Self::new), for a resource that is needed only while something refers to it.
    pub(crate) fn from_file(ctx: &Context, name: &[u8]) -> Self {
        let cell = BlobCell::default();
        let data =
            ResourceData { name: name.into(), cell: Arc::downgrade(&cell), had_blob: false.into() };
        let resource = Self::intern(ctx, ResourceEntry(Arc::new(data)));
        ctx.blobs.hold(resource, cell);
        resource
    }

    /// The handle in `target` of this resource of `source`.
    pub(super) fn share(self, source: &Context, target: &Context) -> Self {
        Self::intern(target, ResourceEntry(self.data(source).clone()))
    }

    /// The cell for its blob, unless that has been freed.
    #[track_caller]
    pub(super) fn cell(self, ctx: &Context) -> Option<BlobCell> {
        self.data(ctx).cell.upgrade()
    }

    pub(super) fn had_blob(self, ctx: &Context) -> bool {
        self.data(ctx).had_blob.load(Ordering::Relaxed)
    }

    #[track_caller]
    pub(super) fn assert_in(self, ctx: &Context) {
        assert!(self.context == ctx.id, "the resource belongs to another Context");
    }

    #[track_caller]
    fn data(self, ctx: &Context) -> &Arc<ResourceData> {
        self.assert_in(ctx);
        &ctx.shared.resources.get(self.index).0
    }

    fn intern(ctx: &Context, entry: ResourceEntry) -> Self {
        let resources = &ctx.shared.resources;
        let index = resources.insert(resources.hash(Arc::as_ptr(&entry.0)), entry);
        Self { index, context: ctx.id }
    }
}

impl Blob {
    /// A blob, unless `alignment` is not a power of two. An empty blob may ask for zero.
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

impl FileMetadata {
    /// About how much memory it holds.
    pub(crate) fn bytes(&self) -> usize {
        let groups = self.dialect_resources.iter().chain(&self.external_resources);
        let entry_bytes = |entry @ (key, value): &(Vec<u8>, ResourceValue)| {
            let data = match value {
                ResourceValue::Bool(_) => 0,
                ResourceValue::String(bytes) | ResourceValue::Blob(Blob { bytes, .. }) => {
                    bytes.len()
                }
            };
            size_of_val(entry) + key.len() + data
        };
        let group_bytes = |group: &ResourceGroup| {
            size_of_val(group) + group.entries.iter().map(entry_bytes).sum::<usize>()
        };
        groups.map(group_bytes).sum()
    }
}

/// A resource as an interner holds it. The contexts that it is imported into share the allocation,
/// whose address is its identity.
#[derive(Clone)]
pub(super) struct ResourceEntry(Arc<ResourceData>);

/// The part of a resource that outlives its blob.
struct ResourceData {
    name: Box<[u8]>,
    cell: Weak<OnceLock<Blob>>,
    had_blob: AtomicBool,
}

impl ResourceEntry {
    /// Without the blob.
    pub(super) fn heap_bytes(&self) -> usize {
        size_of::<ResourceData>() + size_of::<OnceLock<Blob>>() + self.0.name.len()
    }

    /// The size of the blob, which is zero until it is set. `None` once it has been freed.
    pub(super) fn blob_bytes(&self) -> Option<usize> {
        Some(self.0.cell.upgrade()?.get().map_or(0, |blob| blob.bytes.capacity()))
    }
}

impl PartialEq for ResourceEntry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

//! The ownership of the blobs of resources.
//!
//! The interners only refer to a blob weakly. It is owned by [`BlobHolder`]s: every `Ir` has one,
//! and so has the context that a user creates. A holder is append-only, so it can return references
//! to its blobs. To release blobs, its owner replaces it with a holder that has fewer.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use append_only_vec::AppendOnlyVec;
use hashbrown::{HashMap, HashSet};

use super::{
    Attribute, AttributeKind, Blob, Context, Interned, Location, Piece, Resource, Type, TypeKind,
};

/// The cell for a resource's blob, which may be set after the resource is in use.
pub(super) type BlobCell = Arc<OnceLock<Blob>>;

/// Keeps the blobs of some resources alive, as [`Attribute::keep_blobs`] describes.
#[derive(Clone, Debug, Default)]
#[must_use = "the blobs are kept only until this is dropped"]
pub struct BlobGuard(Vec<BlobCell>);

macro_rules! keep_blobs {
    ($($handle:ty),*) => {$(
        impl $handle {
            /// Keeps the blobs of the [resources](Resource) in this value alive until the guard is
            /// dropped, for a value that has to outlast the ops that it was read from. Linear in
            /// the parts that have resources.
            #[track_caller]
            pub fn keep_blobs(self, ctx: &Context) -> BlobGuard {
                let mut guard = BlobGuard::default();
                for_each_resource(ctx, self.into(), &mut HashSet::new(), &mut |resource| {
                    guard.0.extend(resource.cell(ctx));
                });
                guard
            }
        }
    )*};
}
keep_blobs!(Attribute, Type, Location);

#[cfg(feature = "bytecode")]
impl Interned {
    /// Visits the resources in this value. Linear in the parts that have any.
    pub(crate) fn for_each_resource(self, ctx: &Context, mut visit: impl FnMut(Resource)) {
        for_each_resource(ctx, self, &mut HashSet::new(), &mut visit);
    }
}

#[derive(Default)]
pub(super) struct BlobHolder {
    cells: AppendOnlyVec<(Resource, BlobCell)>,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    /// The index of each resource in `cells`.
    indices: HashMap<Resource, usize>,
    /// The resources that a user has made through this holder. These are never released.
    pinned: HashSet<Resource>,
    /// The values whose resources are all held.
    searched: HashSet<Interned>,
    bytes: usize,
}

impl BlobHolder {
    /// Keeps a resource's cell alive, and returns a reference to it.
    pub(super) fn hold(&self, resource: Resource, cell: BlobCell) -> &OnceLock<Blob> {
        &self.cells[self.insert(&mut self.index(), resource, cell)].1
    }

    pub(super) fn pin(&self, resource: Resource) {
        self.index().pinned.insert(resource);
    }

    /// To be called when a cell that is held has been given a blob.
    pub(super) fn add_bytes(&self, bytes: usize) {
        self.index().bytes += bytes;
    }

    fn insert(&self, index: &mut Index, resource: Resource, cell: BlobCell) -> usize {
        *index.indices.entry(resource).or_insert_with(|| {
            index.bytes += size_of_val(&*cell) + cell.get().map_or(0, |blob| blob.bytes().len());
            self.cells.push((resource, cell))
        })
    }

    fn index(&self) -> MutexGuard<'_, Index> {
        // Nothing that runs under the lock leaves the index half updated.
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The methods with which an `Ir` manages the holder of its own `Context` value.
impl Context {
    /// The same context, with a new holder that has no blobs.
    pub(crate) fn without_blobs(&self) -> Self {
        Self { id: self.id, shared: self.shared.clone(), blobs: Arc::default() }
    }

    /// The same context, with a new holder of the first `count` blobs and of those that are pinned.
    pub(crate) fn with_first_blobs(&self, count: usize) -> Self {
        let (new, old) = (self.without_blobs(), self.blobs.index());
        for (place, (resource, cell)) in self.blobs.cells.iter().enumerate() {
            if place < count || old.pinned.contains(resource) {
                new.blobs.hold(*resource, cell.clone());
            }
        }
        new.blobs.index().pinned.clone_from(&old.pinned);
        new
    }

    pub(crate) fn num_held_blobs(&self) -> usize {
        self.blobs.cells.len()
    }

    pub(crate) fn held_blob_bytes(&self) -> usize {
        self.blobs.index().bytes
    }

    /// Whether a resource has ever been made in the context.
    #[inline]
    pub(crate) fn has_resources(&self) -> bool {
        self.shared.resources.len() != 0
    }

    /// Keeps alive the blobs that `value` refers to.
    ///
    /// # Panics
    /// If one of them has been freed.
    #[cold]
    #[track_caller]
    pub(crate) fn hold_blobs(&self, value: Interned) {
        if !value.summary(self).has_resources() {
            return;
        }
        let (index, mut freed) = (&mut *self.blobs.index(), None);
        let mut searched = std::mem::take(&mut index.searched);
        for_each_resource(self, value, &mut searched, &mut |resource| match resource.cell(self) {
            Some(cell) => drop(self.blobs.insert(index, resource, cell)),
            None if resource.had_blob(self) => freed = Some(resource),
            None => {}
        });
        if let Some(resource) = freed {
            panic!(
                "stale resource: the blob of '{}' was freed with its last user; \
                 'keep_blobs' prevents that",
                super::Escaped(resource.name(self))
            );
        }
        index.searched = searched;
    }
}

/// Visits the resources in `value`, skipping the values in `searched`, and adding those that it
/// enters.
fn for_each_resource(
    ctx: &Context,
    value: Interned,
    searched: &mut HashSet<Interned>,
    visit: &mut dyn FnMut(Resource),
) {
    if !value.summary(ctx).has_resources() || !searched.insert(value) {
        return;
    }
    let body: &[Piece] = match value {
        Interned::Attribute(attribute) => match attribute.kind(ctx) {
            AttributeKind::DenseResource { resource, .. } => &[Piece::Resource(*resource)],
            AttributeKind::Opaque { opaque, .. } => opaque.body(),
            _ => &[],
        },
        Interned::Type(ty) => match ty.kind(ctx) {
            TypeKind::Opaque(opaque) => opaque.body(),
            _ => &[],
        },
        Interned::Location(_) => &[],
    };
    for piece in body {
        if let Piece::Resource(resource) = piece {
            visit(*resource);
        }
    }
    value.for_each_child(ctx, &mut |child| for_each_resource(ctx, child, searched, visit));
}

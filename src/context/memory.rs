//! How much memory a context holds.
//!
//! Interners only grow, so a count continues where the last one stopped, and interning pays nothing
//! for being counted.

use std::sync::PoisonError;

use super::interner::Interner;
use super::nested::Nested;
use super::resource::ResourceEntry;
use super::{Attribute, AttributeKind, Context};

/// About how many bytes a [`Context`] holds, without the allocator's overhead and the registry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextMemoryUsage {
    /// Types.
    pub types: usize,
    /// Attributes, with their strings and element data.
    pub attributes: usize,
    /// The locations that are not just a file, line and column.
    pub locations: usize,
    /// The names of files and of unknown ops.
    pub names: usize,
    /// Resources, with the blobs that any `Ir` or other user keeps alive.
    pub resources: usize,
    /// The cache that [`import_op`](crate::ir::Ir::import_op) keeps of another context's values.
    pub imports: usize,
}

impl Context {
    /// The memory of all that has been interned. Only blobs are freed before the context is.
    ///
    /// It is linear in what was interned since the last call and in the live blobs, so a host can
    /// call it after each compilation to decide when to move to a fresh context.
    pub fn memory_usage(&self) -> ContextMemoryUsage {
        let shared = &*self.shared;
        let counts = &mut *shared.memory_counts.lock().unwrap_or_else(PoisonError::into_inner);
        ContextMemoryUsage {
            types: counts.types.update(&shared.types, |entry| {
                entry.kind.local_summary(self).bytes + child_bytes(&entry.kind)
            }),
            attributes: counts.attributes.update(&shared.attributes, |entry| {
                data_bytes(self, &entry.kind) + child_bytes(&entry.kind)
            }),
            locations: counts.locations.update(&shared.locations, |entry| child_bytes(&entry.kind)),
            names: counts.files.update(&shared.files, |name| name.len())
                + counts.op_names.update(&shared.unknown_ops, |name| name.len()),
            resources: counts.resource_bytes(self),
            imports: shared.translations.bytes(),
        }
    }

    /// The number of interned types, attributes and locations.
    #[inline]
    pub(crate) fn num_values(&self) -> usize {
        let shared = &*self.shared;
        let counts = [shared.types.len(), shared.attributes.len(), shared.locations.len()];
        counts.into_iter().map(|count| count as usize).sum()
    }
}

impl ContextMemoryUsage {
    /// The sum.
    pub fn total(&self) -> usize {
        let Self { types, attributes, locations, names, resources, imports } = self;
        types + attributes + locations + names + resources + imports
    }
}

/// What [`Context::memory_usage`] has counted so far.
#[derive(Default)]
pub(super) struct MemoryCounts {
    types: Count,
    attributes: Count,
    locations: Count,
    files: Count,
    op_names: Count,
    resources: Count,
    /// The resources whose blobs had not been freed at the last count.
    live_resources: Vec<ResourceEntry>,
}

impl MemoryCounts {
    fn resource_bytes(&mut self, ctx: &Context) -> usize {
        let mut bytes = self.resources.update(&ctx.shared.resources, |entry| {
            self.live_resources.push(entry.clone());
            entry.heap_bytes()
        });
        self.live_resources.retain(|entry| {
            let blob_bytes = entry.blob_bytes();
            bytes += blob_bytes.unwrap_or(0);
            blob_bytes.is_some()
        });
        bytes
    }
}

/// The heap memory of the first `values` of one interner.
#[derive(Default)]
struct Count {
    values: u32,
    heap_bytes: usize,
}

impl Count {
    /// Counts the values that are new, and returns the size of the whole interner.
    fn update<T>(&mut self, all: &Interner<T>, mut heap_bytes: impl FnMut(&T) -> usize) -> usize {
        let new = self.values..all.len();
        self.values = new.end;
        self.heap_bytes += new.map(|index| heap_bytes(all.get(index))).sum::<usize>();
        self.heap_bytes + all.table_bytes()
    }
}

fn data_bytes(ctx: &Context, kind: &AttributeKind) -> usize {
    match kind {
        AttributeKind::DenseArray(array) => array.values().heap_bytes(),
        AttributeKind::DenseElements(elements) => elements.values().heap_bytes(),
        _ => kind.local_summary(ctx).bytes,
    }
}

fn child_bytes(kind: &impl Nested) -> usize {
    let mut bytes = 0;
    kind.visit(&mut |_| bytes += size_of::<Attribute>());
    bytes
}

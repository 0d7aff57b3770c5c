//! How much memory a context holds.

use super::interner::Interner;
use super::nested::{Entry, Nested};
use super::{AttributeKind, Context};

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
}

impl Context {
    /// The memory of all that has been interned, in linear time. Only blobs are ever given back.
    pub fn memory_usage(&self) -> ContextMemoryUsage {
        let shared = &*self.shared;
        ContextMemoryUsage {
            types: entry_bytes(&shared.types, |kind| kind.own_summary(self).bytes),
            attributes: entry_bytes(&shared.attributes, |kind| match kind {
                AttributeKind::DenseArray(array) => array.values().heap_bytes(),
                AttributeKind::DenseElements(elements) => elements.values().heap_bytes(),
                _ => kind.own_summary(self).bytes,
            }),
            locations: entry_bytes(&shared.locations, |_| 0),
            names: shared.files.bytes(|name| name.len())
                + shared.unknown_ops.bytes(|name| name.len()),
            resources: shared.resources.iter().map(|slot| slot.bytes()).sum(),
        }
    }
}

impl ContextMemoryUsage {
    /// The sum.
    pub fn total(&self) -> usize {
        let Self { types, attributes, locations, names, resources } = self;
        types + attributes + locations + names + resources
    }
}

fn entry_bytes<K: Nested>(entries: &Interner<Entry<K>>, data: impl Fn(&K) -> usize) -> usize {
    entries.bytes(|entry| {
        let mut bytes = data(&entry.kind);
        entry.kind.visit(&mut |_| bytes += size_of::<super::Attribute>());
        bytes
    })
}

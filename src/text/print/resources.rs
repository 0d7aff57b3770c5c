//! References to resources, and the `{-# ... #-}` section that holds their data.

use hashbrown::HashMap;

use super::Printer;
use super::bulk::{Postponed, quoted_len};
use super::unique_names::UniqueNames;
use crate::context::{Blob, FileMetadata, Resource, ResourceGroup, ResourceValue};

/// The resources that have been printed, in that order, under names that are all different.
#[derive(Default)]
pub(super) struct ResourceNames {
    printed: Vec<(Resource, Vec<u8>)>,
    indices: HashMap<Resource, usize>,
    names: UniqueNames,
}

/// A [`ResourceValue`] that is not copied out of its owner.
#[derive(Clone, Copy)]
enum Value<'a> {
    Blob(&'a Blob),
    Other(&'a ResourceValue),
}

impl Value<'_> {
    /// Whether its text has more than `limit` characters.
    fn is_longer_than(self, limit: u64) -> bool {
        if limit == u64::MAX {
            return false;
        }
        let len = match self {
            Self::Other(ResourceValue::Bool(value)) => value.to_string().len(),
            Self::Other(ResourceValue::String(bytes)) => quoted_len(bytes),
            Self::Other(ResourceValue::Blob(blob)) | Self::Blob(blob) => {
                "\"0x\"".len() + 2 * (size_of_val(&blob.alignment()) + blob.bytes().len())
            }
        };
        len as u64 > limit
    }
}

type Group<'key, 'a> = (&'a str, Vec<(&'key [u8], Value<'a>)>);

impl<'a> Printer<'a> {
    /// A blank line and the section with the blobs of the resources flushed so far and with
    /// `metadata`, ending in a line break; or nothing if there is no entry.
    pub(crate) fn file_metadata(&mut self, metadata: &'a FileMetadata) {
        let (ctx, resources) = (self.ctx, std::mem::take(&mut self.resources));
        let blobs = resources.printed.iter();
        let blobs = blobs
            .filter_map(|(resource, name)| Some((&name[..], Value::Blob(resource.blob(ctx)?))));
        let mut of_dialects = vec![("builtin", blobs.collect())];
        of_dialects.extend(metadata.dialect_resources.iter().map(borrowed));
        let external = metadata.external_resources.iter().map(borrowed).collect();

        let mut sections =
            vec![("dialect_resources", of_dialects), ("external_resources", external)];
        let mut has_entries = false;
        sections.retain_mut(|(_, groups)| {
            groups.retain_mut(|(_, entries)| {
                has_entries |= !entries.is_empty();
                entries.retain(|(_, value)| !value.is_longer_than(self.data_limits.resource_chars));
                !entries.is_empty()
            });
            !groups.is_empty()
        });
        if has_entries {
            // As in MLIR, a section whose entries are all elided has an empty line.
            self.text(if sections.is_empty() { "\n{-#\n" } else { "\n{-#" });
            self.lines("  ", sections, |p, (name, groups)| {
                p.block("  ", name, groups, |p, (owner, entries)| {
                    p.block("    ", owner, entries, Self::entry)
                });
            });
            self.text("\n#-}\n");
        }
        self.resources = resources;
    }

    /// `dense_resource<name>`.
    pub(super) fn resource_reference(&mut self, resource: Resource) {
        self.text("dense_resource<");
        if self.resources.indices.contains_key(&resource) {
            self.write_resource_name(resource);
        } else {
            self.postpone(Postponed::ResourceName(resource));
        }
        self.text(">");
    }

    pub(super) fn write_resource_name(&mut self, resource: Resource) {
        let name = self.resource_name(resource).to_vec();
        self.keyword_or_string(&name);
    }

    /// The name under which a resource is printed, which is chosen now if it has none.
    pub(crate) fn resource_name(&mut self, resource: Resource) -> &[u8] {
        let ResourceNames { printed, indices, names } = &mut self.resources;
        let index = *indices.entry(resource).or_insert_with(|| {
            printed.push((resource, names.claim(resource.name(self.ctx))));
            printed.len() - 1
        });
        &printed[index].1
    }

    /// `name: { items }`, on a line that has been given `indent` already.
    fn block<T>(&mut self, indent: &str, name: &str, items: Vec<T>, print: impl Fn(&mut Self, T)) {
        self.text(name);
        self.text(": {");
        self.lines(&format!("{indent}  "), items, print);
        self.text("\n");
        self.text(indent);
        self.text("}");
    }

    fn lines<T>(&mut self, indent: &str, items: Vec<T>, print: impl Fn(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.text(if index == 0 { "\n" } else { ",\n" });
            self.text(indent);
            print(self, item);
        }
    }

    fn entry(&mut self, (key, value): (&[u8], Value<'a>)) {
        self.keyword_or_string(key);
        self.text(": ");
        match value {
            Value::Other(ResourceValue::Bool(value)) => self.boolean(*value),
            Value::Other(ResourceValue::String(bytes)) => self.long_string(bytes),
            Value::Other(ResourceValue::Blob(blob)) | Value::Blob(blob) => {
                self.hex_string(&blob.alignment().to_le_bytes(), blob.bytes());
            }
        }
    }
}

fn borrowed<'key, 'a: 'key>(group: &'a ResourceGroup) -> Group<'key, 'a> {
    (
        &group.owner,
        group.entries.iter().map(|(key, value)| (&key[..], Value::Other(value))).collect(),
    )
}

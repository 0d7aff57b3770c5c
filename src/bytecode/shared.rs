//! The tables of a file that both its ops and its types and attributes refer to: strings, dialects
//! and resources.

use hashbrown::HashMap;

use super::decoder::Decoder;
use super::resources::InputResource;
use super::strings::{StringTable, Strings};
use crate::context::Resource;

/// The tables of a file that is being read.
pub(super) struct InputTables<'a> {
    /// The version of the format.
    pub(super) version: u64,
    /// The size of the whole file, in bytes.
    pub(super) file_len: usize,
    pub(super) strings: Strings<'a>,
    pub(super) dialects: Vec<InputDialect<'a>>,
    /// What a resource handle's number stands for. `None` if its dialect is not builtin.
    pub(super) resources: Vec<Option<InputResource<'a>>>,
    /// Whether the types, attributes and ops of dialects that are not registered are accepted.
    pub(super) allow_unregistered: bool,
}

/// A dialect that a file names.
pub(super) struct InputDialect<'a> {
    pub(super) name: &'a str,
    /// What the dialect wrote as its version, if anything.
    pub(super) version: Option<Decoder<'a>>,
}

/// The tables of a file that is being written. Each is in the order of first use.
#[derive(Default)]
pub(super) struct OutputTables {
    pub(super) strings: StringTable,
    pub(super) dialects: Vec<Box<str>>,
    dialect_indices: HashMap<Box<str>, u64>,
    pub(super) resources: Vec<Resource>,
    resource_indices: HashMap<Resource, u64>,
}

impl OutputTables {
    /// The index of the dialect `name`, which is added if it is new.
    pub(super) fn dialect(&mut self, name: &str) -> u64 {
        *self.dialect_indices.entry_ref(name).or_insert_with(|| {
            self.dialects.push(name.into());
            self.dialects.len() as u64 - 1
        })
    }

    /// The number of a handle to `resource`, which is added if it is new.
    pub(super) fn resource(&mut self, resource: Resource) -> u64 {
        *self.resource_indices.entry(resource).or_insert_with(|| {
            self.resources.push(resource);
            self.resources.len() as u64 - 1
        })
    }
}

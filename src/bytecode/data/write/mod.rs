//! Encoding entries. A value gets its entry when it is first asked for, after the values in it, and
//! its index never changes. So a file is written in one pass over its ops.
//!
//! A value that holds another recurses, up to the limit on nesting.

mod attributes;
mod entry;
mod locations;
mod properties;
mod table;
mod text;
mod types;

use std::borrow::Cow;

use hashbrown::HashMap;

pub use entry::EntryWriter;

use super::dialect::encoding_of;
use super::layout::Layouts;
use crate::bytecode::VERSION;
use crate::bytecode::encoder::Encoder;
use crate::bytecode::shared::OutputTables;
use crate::context::limits::MAX_NESTING;
use crate::context::{Attribute, Context, Interned, OpName, Opaque, Type};
use crate::text::{Printer, ValueMap};
use locations::Positions;
use table::Table;

/// The index of the builtin dialect, which is the first to be added.
const BUILTIN: u64 = 0;

/// The types, attributes, locations and properties of a file.
pub(in crate::bytecode) struct DataWriter<'a> {
    ctx: &'a Context,
    pub(in crate::bytecode) tables: OutputTables,
    attributes: Table<'a>,
    types: Table<'a>,
    /// The index of each value in its table, except for file positions.
    indices: ValueMap,
    positions: Positions,
    /// The entries of the section of properties, each after its size.
    properties: Encoder,
    layouts: Layouts,
    property_indices: HashMap<(OpName, Attribute), u64>,
    /// One printer for all text, so that distinct ids and the names of resources hold throughout.
    printer: Printer<'a>,
    /// Empty buffers for the entries that are being written.
    spare_buffers: Vec<Encoder>,
    depth: usize,
    /// Why the first value that could not be written failed.
    error: Option<String>,
}

/// The contents of three sections, each in pieces.
pub(in crate::bytecode) struct Sections<'a> {
    pub(in crate::bytecode) offsets: Vec<Cow<'a, [u8]>>,
    pub(in crate::bytecode) entries: Vec<Cow<'a, [u8]>>,
    pub(in crate::bytecode) properties: Vec<Cow<'a, [u8]>>,
}

impl<'a> DataWriter<'a> {
    pub(in crate::bytecode) fn new(ctx: &'a Context) -> Self {
        let mut tables = OutputTables::default();
        tables.dialect("builtin");
        Self {
            ctx,
            tables,
            attributes: Table::default(),
            types: Table::default(),
            indices: ValueMap::default(),
            positions: Positions::default(),
            properties: Encoder::default(),
            layouts: Layouts::new(VERSION),
            property_indices: HashMap::new(),
            printer: Printer::new(ctx),
            spare_buffers: Vec::new(),
            depth: 0,
            error: None,
        }
    }

    /// The index of a type, which is added if it is new.
    #[inline]
    pub(in crate::bytecode) fn ty(&mut self, ty: Type) -> u64 {
        self.interned_entry(ty.into())
    }

    /// The tables and the sections, or why a value could not be written.
    pub(in crate::bytecode) fn finish(self) -> Result<(OutputTables, Sections<'a>), String> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let header = |counts: &[u64]| {
            let mut bytes = Encoder::default();
            counts.iter().for_each(|&count| bytes.varint(count));
            Cow::from(bytes.buffer)
        };
        let mut offsets = vec![header(&[self.attributes.len, self.types.len])];
        let mut entries = Vec::new();
        self.attributes.finish(&mut offsets, &mut entries);
        self.types.finish(&mut offsets, &mut entries);
        let properties =
            vec![header(&[self.property_indices.len() as u64]), self.properties.buffer.into()];
        Ok((self.tables, Sections { offsets, entries, properties }))
    }

    fn attribute(&mut self, attribute: Attribute) -> u64 {
        match Interned::from(attribute).unwrapped(self.ctx) {
            Interned::Location(location) => self.location(location),
            value => self.interned_entry(value),
        }
    }

    /// The index of a value in its table, to which it is added if it is new.
    #[inline(always)]
    fn interned_entry(&mut self, value: Interned) -> u64 {
        match self.indices.get(self.ctx, value) {
            Some(known) => known.into(),
            None => self.add(value),
        }
    }

    /// Adds a new entry for `value`. Every recursion passes through here.
    fn add(&mut self, value: Interned) -> u64 {
        assert!(self.depth <= 2 * MAX_NESTING, "a dialect's encoding of a value refers to itself");
        let ctx = self.ctx;
        let name = dialect_of(ctx, value);
        let dialect = name.map_or(BUILTIN, |name| self.tables.dialect(name));
        let encoding = name.and_then(|name| encoding_of(ctx, name));

        self.depth += 1;
        let mut writer = EntryWriter::new(self);
        let is_native = match (value, encoding) {
            (Interned::Type(ty), Some(encoding)) => encoding.write_type(ty, &mut writer),
            (Interned::Type(ty), None) => writer.builtin_type(ty),
            (Interned::Attribute(attribute), Some(encoding)) => {
                encoding.write_attribute(attribute, &mut writer)
            }
            (Interned::Attribute(attribute), None) => writer.builtin_attribute(attribute),
            (Interned::Location(location), _) => {
                writer.builtin_location(location);
                true
            }
        };
        let EntryWriter { bytes, tail, .. } = writer;
        let index = if is_native {
            self.table_of(value).add(dialect, true, |out| out.bytes(&bytes.buffer), tail)
        } else {
            self.add_text(dialect, value)
        };
        self.depth -= 1;
        self.recycle(bytes);
        self.indices.insert(ctx, value, narrow(index));
        index
    }

    fn table_of(&mut self, value: Interned) -> &mut Table<'a> {
        if matches!(value, Interned::Type(_)) { &mut self.types } else { &mut self.attributes }
    }

    fn recycle(&mut self, mut bytes: Encoder) {
        bytes.buffer.clear();
        self.spare_buffers.push(bytes);
    }
}

/// The name of a value's dialect, unless that is builtin.
fn dialect_of(ctx: &Context, value: Interned) -> Option<&str> {
    match value.as_dialect_value(ctx) {
        Some(value) => Some(value.dialect(ctx)),
        None => value.as_opaque(ctx).map(Opaque::dialect),
    }
}

fn narrow(index: u64) -> u32 {
    index.try_into().expect("an Ir and its Context cannot hold so many values")
}

//! Locations.
//!
//! Nearly every op has a file position of its own, and a table of them all would cost a cache miss
//! for each. So only recent positions are remembered, and one that comes back much later gets a second
//! entry.

use hashbrown::HashMap;

use super::super::codes::attribute::*;
use super::{BUILTIN, DataWriter, EntryWriter, narrow};
use crate::bytecode::encoder::Encoder;
use crate::context::{FileName, FilePosition, Location, LocationKind, RawLocation};

/// The entries of file names and of recent positions.
#[derive(Default)]
pub(super) struct Positions {
    /// A direct-mapped cache. It has no slots until the first position, and a vacant one holds
    /// `unknown`.
    recent: Vec<(RawLocation, u32)>,
    last_file: Option<(FileName, u64)>,
    files: HashMap<FileName, u64>,
}

/// The cache has two to this power of slots.
const SLOT_BITS: u32 = 13;

impl DataWriter<'_> {
    /// The index of a location, which is added if it is new.
    #[inline]
    pub(in crate::bytecode) fn location(&mut self, location: Location) -> u64 {
        let raw = location.raw(self.ctx);
        let Some((file, line, column)) = raw.packed_position() else {
            return self.interned_entry(location.into());
        };
        // The index of the file is left out, since it depends on what else the context has seen.
        let hash = (line.wrapping_mul(97).wrapping_add(column)).wrapping_mul(0x9E37_79B9);
        let slot = (hash >> (32 - SLOT_BITS)) as usize;
        match self.positions.recent.get(slot) {
            Some(&(known, index)) if known == raw => return index.into(),
            Some(_) => {}
            None => self.positions.recent = vec![Default::default(); 1 << SLOT_BITS],
        }
        let file = self.file_name(file);
        let write = |out: &mut Encoder| {
            [FILE_POSITION, file, line.into(), column.into()]
                .into_iter()
                .for_each(|n| out.varint(n));
        };
        let index = self.attributes.add(BUILTIN, true, write, &[]);
        self.positions.recent[slot] = (raw, narrow(index));
        index
    }

    /// The index of the string attribute that names a file.
    #[inline]
    fn file_name(&mut self, file: FileName) -> u64 {
        match self.positions.last_file {
            Some((last, index)) if last == file => index,
            _ => self.other_file_name(file),
        }
    }

    fn other_file_name(&mut self, file: FileName) -> u64 {
        let index = *self.positions.files.entry(file).or_insert_with(|| {
            let string = self.tables.strings.add(file.as_bytes(self.ctx));
            let write =
                |out: &mut Encoder| [STRING, string].into_iter().for_each(|n| out.varint(n));
            self.attributes.add(BUILTIN, true, write, &[])
        });
        self.positions.last_file = Some((file, index));
        index
    }
}

impl EntryWriter<'_, '_> {
    /// Writes a location that is not packed into its handle.
    pub(super) fn builtin_location(&mut self, location: Location) {
        match location.kind(self.context()) {
            LocationKind::Unknown => self.varint(UNKNOWN_LOCATION),
            LocationKind::File(FilePosition { file, line, column }) => {
                self.place_in_file(FILE_POSITION, file, &[line, column]);
            }
            LocationKind::FileRange { start, end_line, end_column } => {
                let numbers = [4, start.line, start.column, end_line, end_column];
                self.place_in_file(FILE_RANGE, start.file, &numbers);
            }
            LocationKind::Name { name, child } => {
                self.varint(NAMED_LOCATION);
                self.attribute(name.into());
                self.location(child);
            }
            LocationKind::CallSite { callee, caller } => {
                self.varint(CALL_SITE);
                self.location(callee);
                self.location(caller);
            }
            LocationKind::Fused { locations, metadata } => {
                self.varint(if metadata.is_some() { FUSED_WITH_METADATA } else { FUSED });
                self.list(locations.iter().copied(), Self::location);
                if let Some(metadata) = metadata {
                    self.attribute(metadata);
                }
            }
        }
    }

    fn location(&mut self, location: Location) {
        self.bytes.varint(self.data.location(location));
    }

    fn place_in_file(&mut self, code: u64, file: &[u8], numbers: &[u32]) {
        let file = self.data.file_name(FileName::new(self.context(), file));
        self.varint(code);
        self.varint(file);
        numbers.iter().for_each(|&number| self.varint(number.into()));
    }
}

//! The outline of a file: the magic number, the version, the producer's name, and sections in any
//! order. A section is its id, its length, optionally an alignment and padding, and its data.

use std::borrow::Cow;

use super::decoder::Decoder;
use super::encoder::{Encoder, PADDING, varint_bytes, varint_len};
use super::error::{DecodeError, Result};
use super::{OLDEST_VERSION, VERSION};
use crate::context::limits::MAX_SOURCE_BYTES;
use crate::text::excerpt;

pub(super) const MAGIC: &[u8] = b"ML\xEFR";

/// The bit of a section's first byte that says that an alignment follows the length.
const IS_ALIGNED: u8 = 0x80;

/// The room for a length that is filled in later. It holds more than the tables of an IR can fill.
const LENGTH_BYTES: usize = 6;

/// The id of a section.
#[derive(Clone, Copy)]
pub(super) enum Section {
    Strings,
    Dialects,
    Entries,
    EntryOffsets,
    Ops,
    Resources,
    ResourceOffsets,
    DialectVersion,
    Properties,
}

/// What each section holds, by its id.
const CONTENTS: [&str; 9] = [
    "strings",
    "dialects",
    "types and attributes",
    "offsets of types and attributes",
    "ops",
    "resources",
    "offsets of resources",
    "a dialect's version",
    "properties",
];

/// What comes before the sections.
#[derive(Clone, Copy)]
pub(super) struct Preamble<'a> {
    pub(super) version: u64,
    pub(super) producer: &'a [u8],
}

/// The top-level sections of a file that is being read.
pub(super) struct Sections<'a> {
    by_id: [Option<Decoder<'a>>; CONTENTS.len()],
    file_len: usize,
}

/// A file or section that is being written, in pieces, so that large data need not be copied.
#[derive(Default)]
pub(super) struct Pieces<'a> {
    pub(super) pieces: Vec<Cow<'a, [u8]>>,
    pub(super) len: u64,
}

impl<'a> Preamble<'a> {
    pub(super) fn read(file: &mut Decoder<'a>) -> Result<Self> {
        if !file.rest().starts_with(MAGIC) {
            return Err(file.error("this is not MLIR's bytecode: the magic number is missing"));
        }
        if file.remaining() > MAX_SOURCE_BYTES {
            let message = format!("the file is longer than the limit of {MAX_SOURCE_BYTES} bytes");
            return Err(DecodeError::new(MAX_SOURCE_BYTES, message));
        }
        file.bytes(MAGIC.len() as u64)?;
        let (version, producer) = (file.varint()?, file.until_zero());
        if (OLDEST_VERSION..=VERSION).contains(&version) {
            return Ok(Self { version, producer: producer? });
        }
        let producer = excerpt(producer.unwrap_or_default());
        let advice = if version < OLDEST_VERSION {
            "'mlir-opt --emit-bytecode' converts it".to_owned()
        } else {
            format!("have it written with '--emit-bytecode-version={VERSION}'")
        };
        let message = format_args!(
            "the file has version {version} and is from '{producer}', but only versions \
             {OLDEST_VERSION} to {VERSION} can be read; {advice}"
        );
        Err(DecodeError::new(MAGIC.len(), message))
    }

    pub(super) fn write(self, out: &mut Encoder) {
        out.bytes(MAGIC);
        out.varint(self.version);
        out.bytes(self.producer);
        out.byte(0);
    }
}

impl<'a> Sections<'a> {
    pub(super) fn read(mut file: Decoder<'a>) -> Result<Self> {
        let mut by_id = [None; CONTENTS.len()];
        while !file.is_empty() {
            let start = file;
            let (id, data) = read_any(&mut file)?;
            if by_id[id].replace(data).is_some() {
                return Err(start.error(format_args!("a second section of {}", CONTENTS[id])));
            }
        }
        Ok(Self { by_id, file_len: file.offset() })
    }

    pub(super) fn optional(&self, section: Section) -> Option<Decoder<'a>> {
        self.by_id[section as usize]
    }

    pub(super) fn required(&self, section: Section) -> Result<Decoder<'a>> {
        self.optional(section).ok_or_else(|| {
            let contents = CONTENTS[section as usize];
            DecodeError::new(self.file_len, format_args!("the section of {contents} is missing"))
        })
    }
}

impl Section {
    /// Reads a section that is nested in another, and returns its data.
    pub(super) fn read<'a>(self, from: &mut Decoder<'a>) -> Result<Decoder<'a>> {
        let start = *from;
        let (id, data) = read_any(from)?;
        if id != self as usize {
            return Err(
                start.error(format_args!("expected a section of {}", CONTENTS[self as usize]))
            );
        }
        Ok(data)
    }

    /// Writes a section that is nested in another.
    pub(super) fn write(self, out: &mut Encoder, data: &[u8]) {
        out.byte(self as u8);
        out.usize(data.len());
        out.bytes(data);
    }

    /// Starts a nested section whose length is not known yet. Returns where its data starts.
    pub(super) fn open(self, out: &mut Encoder) -> usize {
        out.byte(self as u8);
        out.bytes(&[0; LENGTH_BYTES]);
        out.len()
    }

    /// Ends the section whose data starts at `start`.
    pub(super) fn close(out: &mut Encoder, start: usize) {
        // Moving a long section to close the gap would be quadratic if such sections nest. Its
        // length stays padded instead, which a varint allows.
        const LONGEST_MOVED: usize = 1 << 14;
        let (len, at) = (out.len() - start, start - LENGTH_BYTES);
        let width = if len < LONGEST_MOVED { varint_len(len as u64) } else { LENGTH_BYTES };
        out.buffer[at..at + width].copy_from_slice(&varint_bytes(len as u64, width)[..width]);
        if width < LENGTH_BYTES {
            out.buffer.drain(at + width..start);
        }
    }
}

fn read_any<'a>(from: &mut Decoder<'a>) -> Result<(usize, Decoder<'a>)> {
    let (start, first) = (*from, from.byte()?);
    let id = usize::from(first & !IS_ALIGNED);
    if id >= CONTENTS.len() {
        return Err(start.error(format_args!("no section has the id {id}")));
    }
    let len = from.varint()?;
    if first & IS_ALIGNED != 0 {
        let alignment = from.varint()?;
        from.align(alignment)?;
    }
    Ok((id, from.split(len)?))
}

impl<'a> Pieces<'a> {
    pub(super) fn push(&mut self, piece: impl Into<Cow<'a, [u8]>>) {
        let piece = piece.into();
        self.len += piece.len() as u64;
        self.pieces.push(piece);
    }

    /// Pads up to the next length that is a multiple of `alignment`.
    pub(super) fn align(&mut self, alignment: u64) {
        const PAGE: &[u8] = &[PADDING; 4096];
        let end = self.len.next_multiple_of(alignment);
        while self.len < end {
            self.push(&PAGE[..(end - self.len).min(PAGE.len() as u64) as usize]);
        }
    }

    /// Adds a top-level section.
    pub(super) fn push_section(&mut self, section: Section, alignment: u64, data: Self) {
        let mut header = Encoder::default();
        header.byte(section as u8);
        header.varint(data.len);
        if !(self.len + header.len() as u64).is_multiple_of(alignment) {
            header.buffer[0] |= IS_ALIGNED;
            header.varint(alignment);
        }
        self.push(header.buffer);
        self.align(alignment);
        data.pieces.into_iter().for_each(|piece| self.push(piece));
    }
}

impl<'a, T: Into<Cow<'a, [u8]>>> FromIterator<T> for Pieces<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(pieces: I) -> Self {
        let mut all = Self::default();
        pieces.into_iter().for_each(|piece| all.push(piece));
        all
    }
}

/// The bits of the byte that says which parts an op has.
pub(super) mod op_parts {
    pub(in crate::bytecode) const ATTRIBUTES: u8 = 1 << 0;
    pub(in crate::bytecode) const RESULTS: u8 = 1 << 1;
    pub(in crate::bytecode) const OPERANDS: u8 = 1 << 2;
    pub(in crate::bytecode) const SUCCESSORS: u8 = 1 << 3;
    pub(in crate::bytecode) const REGIONS: u8 = 1 << 4;
    pub(in crate::bytecode) const USE_ORDERS: u8 = 1 << 5;
    pub(in crate::bytecode) const PROPERTIES: u8 = 1 << 6;
    pub(in crate::bytecode) const UNASSIGNED: u8 = 1 << 7;
}

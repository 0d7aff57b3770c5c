//! Where the entries of one table lie, and which of them have been decoded.

use super::super::codes::NOTE;
use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::{DecodeError, Result};
use crate::context::Interned;
use crate::context::limits::MAX_SOURCE_BYTES;

/// The types or the attributes of a file. Making it reads the entries' sizes, and not the entries.
pub(super) struct Table<'a> {
    /// What an entry is, for messages.
    noun: &'static str,
    section: Decoder<'a>,
    /// Each entry's offset in the file, and then the end of the last. The offsets are shifted left,
    /// and the low bit says whether the entry is in the builtin dialect's encoding.
    starts: Vec<u32>,
    /// The entries in the encodings of other dialects, each with the index of its dialect, in order.
    of_dialects: Vec<(u32, u32)>,
    /// For each entry [`UNREAD`], [`OPEN`], or one more than its index in `values`. Most are file
    /// positions that stay unread, so most of this memory is never touched.
    states: Vec<u32>,
    values: Vec<Interned>,
}

const _: () = assert!(MAX_SOURCE_BYTES < 1 << 31, "an offset or a count must fit in 31 bits");

const UNREAD: u32 = 0;
/// The entry is being decoded, so a reference to it is a cycle.
const OPEN: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    Builtin,
    /// In the encoding of the dialect with this index.
    Dialect(usize),
}

impl<'a> Table<'a> {
    /// Reads the sizes of `count` entries, and skips those in `entries`. `is_builtin` has an item for
    /// each dialect.
    pub(super) fn new(
        noun: &'static str,
        count: usize,
        sizes: &mut Decoder<'a>,
        entries: &mut Decoder<'a>,
        is_builtin: &[bool],
    ) -> Result<Self> {
        let (section, mut starts) = (*entries, Vec::new());
        let mut of_dialects = Vec::new();
        while starts.len() < count {
            let (dialect, len) = (sizes.index(is_builtin.len(), "dialect")?, sizes.count()?);
            if len > count - starts.len() {
                return Err(sizes.error(format_args!("there are more {noun}s than {count}")));
            }
            let is_builtin = is_builtin[dialect];
            for _ in 0..len {
                let (size, is_native) = sizes.varint_with_flag()?;
                if is_native && !is_builtin {
                    of_dialects.push((starts.len() as u32, dialect as u32));
                }
                let offset = entries.split(size)?.offset() as u32;
                starts.push(offset << 1 | u32::from(is_native && is_builtin));
            }
        }
        starts.push((entries.offset() as u32) << 1);
        Ok(Self { noun, section, starts, of_dialects, states: vec![UNREAD; count], values: vec![] })
    }

    /// The value of an entry, if it exists and has been decoded.
    #[inline]
    pub(super) fn decoded(&self, index: u64) -> Option<Interned> {
        let state = *self.states.get(usize::try_from(index).ok()?)?;
        self.values.get(state.wrapping_sub(1) as usize).copied()
    }

    /// If an entry exists and is in the builtin dialect's encoding, the offset of its end and a cursor
    /// at its start. That runs on to the end of the section, since varints are slower near the end.
    #[inline]
    pub(super) fn builtin_entry(&self, index: u64) -> Option<(Decoder<'a>, usize)> {
        let (start, end, true) = self.bounds(index)? else { return None };
        Some((self.section.starting_at(start), end))
    }

    /// The content of the note that follows an entry, if one does.
    pub(super) fn note_after(&self, index: u64) -> Option<Decoder<'a>> {
        let (bytes, form) = self.entry(index.checked_add(1)?)?;
        let is_note = form == Form::Text && bytes.rest().starts_with(NOTE);
        is_note.then(|| bytes.starting_at(bytes.offset() + NOTE.len()))
    }

    /// Marks an entry that has no value yet as being decoded. `at` is where it is referred to.
    pub(super) fn open(&mut self, index: u64, at: usize) -> Result<(Decoder<'a>, Form)> {
        let (noun, count) = (self.noun, self.states.len());
        let Some(entry) = self.entry(index) else {
            let problem = format_args!("there is no {noun} number {index}: the count is {count}");
            return Err(DecodeError::new(at, problem));
        };
        if std::mem::replace(&mut self.states[index as usize], OPEN) == OPEN {
            return Err(DecodeError::new(
                at,
                format_args!("{noun} number {index} contains itself"),
            ));
        }
        Ok(entry)
    }

    /// Ends the decoding of an entry, which may have failed.
    pub(super) fn close(&mut self, index: u64, value: Option<Interned>) {
        self.values.extend(value);
        self.states[index as usize] = value.map_or(UNREAD, |_| self.values.len() as u32);
    }

    /// The bytes and the form of an entry, if it exists.
    fn entry(&self, index: u64) -> Option<(Decoder<'a>, Form)> {
        let (start, end, is_builtin) = self.bounds(index)?;
        let find = || self.of_dialects.binary_search_by_key(&(index as u32), |entry| entry.0);
        let form = if is_builtin {
            Form::Builtin
        } else {
            find().map_or(Form::Text, |place| Form::Dialect(self.of_dialects[place].1 as usize))
        };
        Some((self.section.between(start, end), form))
    }

    /// Where an entry starts and ends, and whether it is in the builtin dialect's encoding.
    #[inline]
    fn bounds(&self, index: u64) -> Option<(usize, usize, bool)> {
        let &[start, end] = self.starts.get(usize::try_from(index).ok()?..)?.first_chunk()?;
        Some((start as usize >> 1, end as usize >> 1, start & 1 == 1))
    }
}

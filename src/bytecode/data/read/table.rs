//! Where the entries of one table lie, and which of them have been decoded.

use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::{DecodeError, Result};
use crate::context::Interned;

use super::super::codes::NOTE;

/// The types or the attributes of a file. Making it reads the entries' sizes, and not the entries.
pub(super) struct Table<'a> {
    /// What an entry is, for messages.
    pub(super) noun: &'static str,
    section: Decoder<'a>,
    /// Each entry's offset in the file, shifted left by two for its [`Form`], and then the end of
    /// the last.
    starts: Vec<u64>,
    /// The first entry of each group, and the index of its dialect.
    groups: Vec<(usize, usize)>,
    /// For each entry [`UNREAD`], [`OPEN`], or one more than its index in `values`. Most are file
    /// positions that stay unread, so most of this memory is never touched.
    states: Vec<u32>,
    values: Vec<Interned>,
}

const UNREAD: u32 = 0;
/// The entry is being decoded, so a reference to it is a cycle.
const OPEN: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    Builtin,
    Dialect,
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
        if count >= OPEN as usize {
            return Err(sizes.error(format_args!("a table cannot have {count} entries")));
        }
        let (section, mut starts, mut groups) = (*entries, Vec::with_capacity(count + 1), vec![]);
        while starts.len() < count {
            let (dialect, len) = (sizes.index(is_builtin.len(), "dialect")?, sizes.count()?);
            if len > count - starts.len() {
                return Err(sizes.error(format_args!("there are more {noun}s than {count}")));
            }
            groups.push((starts.len(), dialect));
            let native = if is_builtin[dialect] { Form::Builtin } else { Form::Dialect };
            for _ in 0..len {
                let (size, is_native) = sizes.varint_with_flag()?;
                let form = if is_native { native } else { Form::Text };
                starts.push((entries.split(size)?.offset() as u64) << 2 | form as u64);
            }
        }
        starts.push((entries.offset() as u64) << 2);
        Ok(Self { noun, section, starts, groups, states: vec![UNREAD; count], values: Vec::new() })
    }

    /// The value of an entry, if it exists and has been decoded.
    #[inline]
    pub(super) fn decoded(&self, index: u64) -> Option<Interned> {
        let state = *self.states.get(usize::try_from(index).ok()?)?;
        self.values.get(state.wrapping_sub(1) as usize).copied()
    }

    /// The bytes and the form of an entry, if it exists.
    #[inline]
    pub(super) fn entry(&self, index: u64) -> Option<(Decoder<'a>, Form)> {
        let &[start, end] = self.starts.get(usize::try_from(index).ok()?..)?.first_chunk()?;
        let form = match start & 3 {
            0 => Form::Text,
            1 => Form::Builtin,
            _ => Form::Dialect,
        };
        Some((self.section.between((start >> 2) as usize, (end >> 2) as usize), form))
    }

    /// A cursor from `entry` to the end of the section. Varints are read faster away from the end.
    #[inline]
    pub(super) fn unbounded(&self, entry: Decoder<'a>) -> Decoder<'a> {
        self.section.between(entry.offset(), self.section.offset() + self.section.remaining())
    }

    /// The content of the note that follows an entry, if one does.
    pub(super) fn note_after(&self, index: u64) -> Option<Decoder<'a>> {
        let (mut bytes, form) = self.entry(index.checked_add(1)?)?;
        let is_note = form == Form::Text && bytes.rest().starts_with(NOTE);
        (is_note && bytes.bytes(NOTE.len() as u64).is_ok()).then_some(bytes)
    }

    /// The index of the dialect of an entry that exists.
    pub(super) fn dialect(&self, index: u64) -> usize {
        self.groups[self.groups.partition_point(|group| group.0 as u64 <= index) - 1].1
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
}

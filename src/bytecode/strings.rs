//! The section of strings: their number, their lengths from the last to the first, and then the
//! strings, each with a zero byte at its end.

use std::cell::Cell;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::decoder::Decoder;
use super::encoder::Encoder;
use super::error::{DecodeError, Result};
use crate::context::limits::MAX_EXPANDED_ITEMS;

/// The strings of a file that is being read.
pub(super) struct Strings<'a> {
    data: &'a [u8],
    /// Where each string starts in `data`, and then where the last one ends.
    starts: Vec<usize>,
    /// How many more bytes may be copied into names. A file that puts one long string into many
    /// names could otherwise ask for memory that is quadratic in its size.
    copies_left: Cell<usize>,
}

/// The bytes of names that each byte of a file pays for.
const COPIES_PER_BYTE: usize = 16;

impl<'a> Strings<'a> {
    pub(super) fn new(mut section: Decoder<'a>, file_len: usize) -> Result<Self> {
        let (data, count) = (section.rest(), section.count()?);
        let (mut start, mut starts) = (data.len(), vec![data.len()]);
        for _ in 0..count {
            let len = section.varint()?;
            if len == 0 || len > start as u64 {
                return Err(section.error(format_args!("a string cannot have {len} bytes here")));
            }
            start -= len as usize;
            starts.push(start);
        }
        starts.reverse();
        if data.len() - start != section.remaining() {
            return Err(section.error("the lengths of the strings do not add up to their section"));
        }
        let copies = file_len.saturating_mul(COPIES_PER_BYTE).max(MAX_EXPANDED_ITEMS);
        Ok(Self { data, starts, copies_left: Cell::new(copies) })
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The string whose index has been checked.
    #[inline]
    pub(super) fn get(&self, index: usize) -> &'a [u8] {
        &self.data[self.starts[index]..self.starts[index + 1] - 1]
    }

    /// Reads an index, and returns its string.
    #[inline]
    pub(super) fn read(&self, from: &mut Decoder<'_>) -> Result<&'a [u8]> {
        from.index(self.len(), "string").map(|index| self.get(index))
    }

    /// To be called before `len` bytes of strings are copied, for what is at the offset `at`.
    pub(super) fn count_copy(&self, len: usize, at: usize) -> Result<()> {
        let left = self.copies_left.get().checked_sub(len).ok_or_else(|| {
            let limit = format_args!("the limit of {COPIES_PER_BYTE} times the file's size");
            DecodeError::new(at, format_args!("the names in the file add up to more than {limit}"))
        })?;
        self.copies_left.set(left);
        Ok(())
    }
}

/// The strings of a file that is being written.
#[derive(Default)]
pub(super) struct StringTable {
    /// The strings with their zero bytes, as the section has them.
    data: Vec<u8>,
    ends: Vec<usize>,
    indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl StringTable {
    /// The index of `string`, which is added if it is new.
    pub(super) fn add(&mut self, string: &[u8]) -> u64 {
        let Self { data, ends, indices, hasher } = self;
        let get = |&index: &u32| {
            let start = index.checked_sub(1).map_or(0, |before| ends[before as usize]);
            &data[start..ends[index as usize] - 1]
        };
        let entry = indices.entry(
            hasher.hash_one(string),
            |index| get(index) == string,
            |index| hasher.hash_one(get(index)),
        );
        let index = entry.or_insert_with(|| {
            data.extend_from_slice(string);
            data.push(0);
            ends.push(data.len());
            u32::try_from(ends.len() - 1).expect("a context cannot hold so many strings")
        });
        u64::from(*index.get())
    }

    /// The section, in two pieces.
    pub(super) fn finish(self) -> [Vec<u8>; 2] {
        let mut lengths = Encoder::default();
        lengths.usize(self.ends.len());
        for (index, end) in self.ends.iter().enumerate().rev() {
            lengths.usize(end - index.checked_sub(1).map_or(0, |before| self.ends[before]));
        }
        [lengths.buffer, self.data]
    }
}

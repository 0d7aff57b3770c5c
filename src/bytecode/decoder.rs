//! Reading the format's primitives: bytes, varints, counts and indices.
//!
//! A varint has as many further bytes as its first byte has trailing zeros. The bits above the
//! lowest one are the value, in little-endian order. A first byte of zero is followed by all 64.

use std::fmt;

use super::encoder::PADDING;
use super::error::{DecodeError, Result};

/// A cursor over a part of a file. It knows its offset in the whole file, for errors and alignment.
#[derive(Clone, Copy, Default)]
pub(super) struct Decoder<'a> {
    /// From the start of the file to the end of the part.
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self { bytes: file, offset: 0 }
    }

    /// The cursor's distance from the start of the file.
    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    /// The bytes that have not been read.
    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    #[inline]
    pub(super) fn remaining(&self) -> usize {
        self.bytes.len() - self.offset
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.offset == self.bytes.len()
    }

    /// A copy of the cursor, to read ahead with.
    #[inline]
    pub(super) fn peek(&self) -> Self {
        *self
    }

    /// A cursor from an offset of the file, which lies in this part, to the end of the part.
    #[inline]
    pub(super) fn starting_at(&self, offset: usize) -> Self {
        self.between(offset, self.bytes.len())
    }

    /// An error at the cursor.
    #[cold]
    pub(super) fn error(&self, message: impl fmt::Display) -> DecodeError {
        DecodeError::new(self.offset, message)
    }

    /// Fails if anything is left of the part, which `what` names.
    #[inline]
    pub(super) fn finish(&self, what: &str) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        Err(self.error(format_args!("there are bytes left over after {what}")))
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        let &byte = self.bytes.get(self.offset).ok_or_else(|| self.cut_short(1))?;
        self.offset += 1;
        Ok(byte)
    }

    #[inline]
    pub(super) fn bytes(&mut self, len: u64) -> Result<&'a [u8]> {
        Ok(self.split(len)?.rest())
    }

    /// Skips `len` bytes, and returns a cursor over just those.
    #[inline]
    pub(super) fn split(&mut self, len: u64) -> Result<Self> {
        if len > self.remaining() as u64 {
            return Err(self.cut_short(len));
        }
        let start = self.offset;
        self.offset += len as usize;
        Ok(Self { bytes: &self.bytes[..self.offset], offset: start })
    }

    /// A cursor over the part between two offsets of the file, which lie in this part.
    #[inline]
    pub(super) fn between(&self, start: usize, end: usize) -> Self {
        assert!(start <= end);
        Self { bytes: &self.bytes[..end], offset: start }
    }

    /// The bytes up to the next zero, which is skipped.
    pub(super) fn until_zero(&mut self) -> Result<&'a [u8]> {
        let len = memchr::memchr(0, self.rest());
        let len = len.ok_or_else(|| self.error("a string does not end with a zero byte"))?;
        Ok(&self.bytes(len as u64 + 1)?[..len])
    }

    #[inline(always)]
    pub(super) fn varint(&mut self) -> Result<u64> {
        // Lengths vary too much to be predicted, so the usual path has no branch on them.
        if let Some(word) = self.bytes.get(self.offset..self.offset + 8) {
            let word = u64::from_le_bytes(word.try_into().expect("it has eight bytes"));
            let len = word.trailing_zeros() + 1;
            if len <= 8 {
                self.offset += len as usize;
                return Ok(word << (64 - 8 * len) >> (64 - 7 * len));
            }
        }
        let (value, len) = self.varint_by_bytes()?;
        self.offset += len;
        Ok(value)
    }

    /// The value and length of a varint that has nine bytes or is near the end.
    fn varint_by_bytes(mut self) -> Result<(u64, usize)> {
        let len = self.rest().first().map_or(1, |first| first.trailing_zeros() as usize + 1);
        let bytes = self.bytes(len as u64)?;
        let all = bytes.iter().rev().fold(0, |all, &byte| all << 8 | u128::from(byte));
        Ok(((all >> len.min(8)) as u64, len))
    }

    /// A varint in zigzag encoding.
    #[inline]
    pub(super) fn signed_varint(&mut self) -> Result<i64> {
        self.varint().map(|bits| (bits >> 1) as i64 ^ -((bits & 1) as i64))
    }

    /// A varint whose lowest bit is a flag.
    #[inline(always)]
    pub(super) fn varint_with_flag(&mut self) -> Result<(u64, bool)> {
        self.varint().map(|bits| (bits >> 1, bits & 1 == 1))
    }

    /// The length of a list that follows, whose items take at least a byte each. So the result is
    /// safe to allocate for.
    #[inline(always)]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        self.check_count(count)
    }

    /// As [`count`](Self::count), for a number that has been read.
    #[inline(always)]
    pub(super) fn check_count(&self, count: u64) -> Result<usize> {
        if count > self.remaining() as u64 {
            return Err(self.too_many(count));
        }
        Ok(count as usize)
    }

    /// An index into a table of `len` entries, each of which is a `what`.
    #[inline(always)]
    pub(super) fn index(&mut self, len: usize, what: &'static str) -> Result<usize> {
        let index = self.varint()?;
        self.check_index(index, len, what)
    }

    /// As [`index`](Self::index), for a number that has been read.
    #[inline(always)]
    pub(super) fn check_index(&self, index: u64, len: usize, what: &'static str) -> Result<usize> {
        if index >= len as u64 {
            return Err(self.out_of_range(index, len, what));
        }
        Ok(index as usize)
    }

    /// Skips the padding up to the next offset that is a multiple of `alignment`.
    pub(super) fn align(&mut self, alignment: u64) -> Result<()> {
        if !alignment.is_power_of_two() {
            return Err(self.error(format_args!("an alignment of {alignment} is no power of two")));
        }
        let start = self.offset;
        let padding = self.bytes((start as u64).wrapping_neg() & (alignment - 1))?;
        match padding.iter().position(|&byte| byte != PADDING) {
            Some(place) => Err(DecodeError::new(start + place, "expected a byte of padding")),
            None => Ok(()),
        }
    }

    #[cold]
    fn cut_short(self, len: u64) -> DecodeError {
        let left = self.remaining();
        self.error(format_args!("the data is cut short: {left} of {len} bytes are there"))
    }

    #[cold]
    fn too_many(self, count: u64) -> DecodeError {
        let left = self.remaining();
        self.error(format_args!("a list of {count} items cannot fit in the {left} bytes left"))
    }

    #[cold]
    fn out_of_range(self, index: u64, len: usize, what: &str) -> DecodeError {
        self.error(format_args!("there is no {what} number {index}: the count is {len}"))
    }
}

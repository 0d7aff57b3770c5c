//! The entries of one table, in the order in which they were added.

use std::borrow::Cow;
use std::mem;

use crate::bytecode::encoder::Encoder;

/// Shorter data is copied, and longer data is borrowed until the file is written.
const SHORTEST_BORROWED: usize = 1 << 12;

/// The types or the attributes of a file.
#[derive(Default)]
pub(super) struct Table<'a> {
    pub(super) len: u64,
    /// The entries' bytes, up to those in `bytes`.
    pieces: Vec<Cow<'a, [u8]>>,
    bytes: Encoder,
    /// The groups of sizes, up to the last.
    groups: Encoder,
    /// The dialect of the last group, its first entry, and its sizes.
    dialect: u64,
    first: u64,
    sizes: Encoder,
}

impl<'a> Table<'a> {
    /// Adds an entry whose bytes are those that `write` appends and then `tail`. Returns its index.
    #[inline]
    pub(super) fn add(
        &mut self,
        dialect: u64,
        is_native: bool,
        write: impl FnOnce(&mut Encoder),
        tail: &'a [u8],
    ) -> u64 {
        if dialect != self.dialect {
            self.end_group();
            self.dialect = dialect;
        }
        let start = self.bytes.len();
        write(&mut self.bytes);
        self.sizes.varint_with_flag((self.bytes.len() - start + tail.len()) as u64, is_native);
        if tail.len() < SHORTEST_BORROWED {
            self.bytes.bytes(tail);
        } else {
            self.pieces.extend([mem::take(&mut self.bytes.buffer).into(), tail.into()]);
        }
        self.len += 1;
        self.len - 1
    }

    /// Appends the table's parts of the two sections.
    pub(super) fn finish(
        mut self,
        offsets: &mut Vec<Cow<'a, [u8]>>,
        entries: &mut Vec<Cow<'a, [u8]>>,
    ) {
        self.write_group_header();
        offsets.extend([self.groups.buffer.into(), self.sizes.buffer.into()]);
        entries.append(&mut self.pieces);
        entries.push(self.bytes.buffer.into());
    }

    fn end_group(&mut self) {
        self.write_group_header();
        self.groups.buffer.append(&mut self.sizes.buffer);
        self.first = self.len;
    }

    /// Writes what comes before the sizes of the last group, unless that is empty.
    fn write_group_header(&mut self) {
        if self.len > self.first {
            self.groups.varint(self.dialect);
            self.groups.varint(self.len - self.first);
        }
    }
}

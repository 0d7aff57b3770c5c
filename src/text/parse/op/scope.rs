//! The names of values and blocks that are in scope.

use std::hash::BuildHasher;

use foldhash::fast::{FixedState, RandomState};

use crate::ir::ScopedTable;
use crate::text::chars::suffix_id_len;

/// A name in the source, sigil included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    /// The bytes after the sigil if there are at most eight, and otherwise their hash.
    pub(super) key: u64,
    pub(super) offset: u32,
    pub(super) len: u32,
}

impl Name {
    /// The longest name that its key spells out.
    const SHORT: u32 = 9;

    /// The name whose sigil starts `text`, which stands at `offset` in the source.
    #[inline(always)]
    pub(super) fn at(text: &[u8], offset: usize) -> Option<Self> {
        let text = text.get(1..)?;
        let len = suffix_id_len(text);
        let key = match (len, text.first_chunk()) {
            (0, _) => return None,
            (1..=8, Some(&word)) => u64::from_le_bytes(word) << (64 - 8 * len),
            (1..=8, None) => {
                text[..len].iter().fold(0, |key, &byte| key >> 8 | u64::from(byte) << 56)
            }
            _ => FixedState::default().hash_one(&text[..len]),
        };
        Some(Self { key, offset: offset as u32, len: len as u32 + 1 })
    }

    pub(super) fn text(self, source: &[u8]) -> &[u8] {
        &source[self.offset as usize..][..self.len as usize]
    }

    #[inline]
    fn equals(self, other: Self, source: &[u8]) -> bool {
        self.key == other.key
            && self.len == other.len
            && (self.len <= Self::SHORT || self.text(source) == other.text(source))
    }
}

/// What each name in scope stands for. An entry has a level, and is seen only from that level.
pub(super) struct Scopes<'a, T> {
    source: &'a [u8],
    table: ScopedTable<(Name, u32, T)>,
    hasher: RandomState,
}

impl<'a, T> Scopes<'a, T> {
    pub(super) fn new(source: &'a [u8]) -> Self {
        Self { source, table: ScopedTable::new(), hasher: RandomState::default() }
    }

    /// The entry for `name`, with the name as it was when it was entered.
    #[inline(always)]
    pub(super) fn find(&mut self, name: Name, level: u32) -> Option<(Name, &mut T)> {
        let hash = self.hash(name, level);
        let entry =
            self.table.find(hash, |entry| entry.0.equals(name, self.source) && entry.1 == level)?;
        Some((entry.0, &mut entry.2))
    }

    #[inline]
    pub(super) fn push(&mut self, name: Name, level: u32, item: T) {
        self.table.push(self.hash(name, level), (name, level, item));
    }

    /// Names tend to be counted up, so those that differ only in their last two bytes get
    /// neighbouring buckets, which are in the processor's cache together.
    #[inline(always)]
    fn hash(&self, name: Name, level: u32) -> u64 {
        let [.., tens, ones] = name.key.to_le_bytes().map(u64::from);
        self.hasher.hash_one((name.key << 16, level)).wrapping_add(10 * tens + ones)
    }

    pub(super) fn len(&self) -> usize {
        self.table.len()
    }

    /// The entries that came after the first `len`.
    pub(super) fn since(&self, len: usize) -> impl Iterator<Item = (Name, &T)> {
        self.table.since(len).map(|(name, _, item)| (*name, item))
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.table.truncate(len);
    }
}

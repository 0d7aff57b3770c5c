//! The names of values and blocks that are in scope.

use std::hash::BuildHasher;

use foldhash::fast::{FixedState, RandomState};

use crate::ir::ScopedTable;
use crate::text::chars::suffix_id_len;

/// A name in the source, sigil included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    /// The bytes after the sigil if there are at most eight. Otherwise the last two, and a hash of
    /// the others.
    pub(super) key: u64,
    pub(super) offset: u32,
    pub(super) len: u32,
}

impl Name {
    /// The longest name, sigil included, that `key` holds in full, so that its text need not be
    /// compared.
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
            _ => {
                let (stem, &end) = text[..len].split_last_chunk()?;
                FixedState::default().hash_one(stem) >> 16
                    | u64::from(u16::from_le_bytes(end)) << 48
            }
        };
        Some(Self { key, offset: offset as u32, len: len as u32 + 1 })
    }

    #[inline]
    pub(super) fn text(self, source: &[u8]) -> &[u8] {
        &source[self.offset as usize..][..self.len as usize]
    }

    #[inline(always)]
    fn equals(self, other: Self, source: &[u8]) -> bool {
        self.key == other.key
            && self.len == other.len
            && (self.len <= Self::SHORT || self.has_text_of(other, source))
    }

    #[inline(never)]
    fn has_text_of(self, other: Self, source: &[u8]) -> bool {
        self.text(source) == other.text(source)
    }
}

/// Maps the names in scope to what they stand for. Each entry has a *level*, which is part of its
/// key: block labels use the region's depth, so that a nested region does not see those around it.
pub(super) struct Scopes<'a, T> {
    source: &'a [u8],
    table: ScopedTable<(Name, u32, T)>,
    hasher: RandomState,
}

impl<'a, T> Scopes<'a, T> {
    pub(super) fn new(source: &'a [u8]) -> Self {
        Self { source, table: ScopedTable::new(), hasher: RandomState::default() }
    }

    /// The entry for `name`, with the occurrence of the name that created it.
    #[inline(always)]
    pub(super) fn find(&mut self, name: Name, level: u32) -> Option<(Name, &mut T)> {
        self.find_hashed(self.hash(name, level), name, level)
    }

    /// Adds an entry. If the name has one already, it fails with the earlier occurrence.
    #[inline(always)]
    pub(super) fn insert(&mut self, name: Name, level: u32, item: T) -> Result<(), Name> {
        let hash = self.hash(name, level);
        if let Some((earlier, _)) = self.find_hashed(hash, name, level) {
            return Err(earlier);
        }
        self.table.push(hash, (name, level, item));
        Ok(())
    }

    /// Adds an entry for a name that has none.
    #[inline]
    pub(super) fn push(&mut self, name: Name, level: u32, item: T) {
        self.table.push(self.hash(name, level), (name, level, item));
    }

    #[inline(always)]
    fn find_hashed(&mut self, hash: u64, name: Name, level: u32) -> Option<(Name, &mut T)> {
        let source = self.source;
        let entry = self
            .table
            .find_mut(hash, move |entry| entry.1 == level && entry.0.equals(name, source))?;
        Some((entry.0, &mut entry.2))
    }

    /// Names tend to be numbered consecutively, so those that differ only in their last two bytes
    /// get neighbouring buckets, which share cache lines.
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

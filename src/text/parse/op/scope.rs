//! The names of values and blocks that are in scope.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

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
    pub(super) const SHORT: u32 = 9;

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

/// A chained hash table whose entries form a stack, so that leaving a scope hashes nothing and the
/// table stays as small as what is visible. Each entry has a level, and is seen only from there.
pub(super) struct Scopes<'a, T> {
    source: &'a [u8],
    entries: Vec<Entry<T>>,
    /// For each bucket, one more than the index of its newest entry. The length is a power of two.
    buckets: Vec<u32>,
    hasher: RandomState,
}

struct Entry<T> {
    name: Name,
    level: u32,
    hash: u32,
    /// The bucket's value before this entry came.
    below: u32,
    item: T,
}

impl<'a, T> Scopes<'a, T> {
    pub(super) fn new(source: &'a [u8]) -> Self {
        Self { source, entries: Vec::new(), buckets: vec![0; 64], hasher: RandomState::default() }
    }

    /// The entry for `name`, with the name as it was when it was entered.
    #[inline]
    pub(super) fn find(&mut self, name: Name, level: u32) -> Option<(Name, &mut T)> {
        let mut next = self.buckets[self.bucket(self.hash(name, level))];
        loop {
            let index = next.checked_sub(1)? as usize;
            let entry = &self.entries[index];
            if entry.name.equals(name, self.source) && entry.level == level {
                return Some((entry.name, &mut self.entries[index].item));
            }
            next = entry.below;
        }
    }

    #[inline]
    pub(super) fn push(&mut self, name: Name, level: u32, item: T) {
        if self.entries.len() * 4 >= self.buckets.len() {
            self.grow();
        }
        let hash = self.hash(name, level);
        let bucket = self.bucket(hash);
        let below = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32 + 1);
        self.entries.push(Entry { name, level, hash, below, item });
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The entries that came after the first `len`.
    pub(super) fn since(&self, len: usize) -> impl Iterator<Item = (Name, &T)> {
        self.entries[len..].iter().map(|entry| (entry.name, &entry.item))
    }

    pub(super) fn truncate(&mut self, len: usize) {
        let mask = self.buckets.len() - 1;
        for entry in self.entries.drain(len..).rev() {
            self.buckets[entry.hash as usize & mask] = entry.below;
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![0; self.buckets.len() * 2];
        let mask = self.buckets.len() - 1;
        for (entry, number) in self.entries.iter_mut().zip(1..) {
            entry.below = std::mem::replace(&mut self.buckets[entry.hash as usize & mask], number);
        }
    }

    #[inline]
    fn hash(&self, name: Name, level: u32) -> u32 {
        self.hasher.hash_one((name.key, level)) as u32
    }

    #[inline]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }
}

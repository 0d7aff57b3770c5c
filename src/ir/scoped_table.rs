//! A hash table for what is visible in nested scopes.

/// A chained hash table whose entries form a stack. Leaving a scope hashes nothing, the newest
/// match is found first, and the table stays as small as what is in scope.
pub(crate) struct ScopedTable<T> {
    entries: Vec<Entry<T>>,
    /// For each bucket, one more than the index of its newest entry. The length is a power of two.
    buckets: Vec<u32>,
}

struct Entry<T> {
    hash: u32,
    /// The bucket's value before this entry came.
    below: u32,
    item: T,
}

impl<T> ScopedTable<T> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::with_capacity(32), buckets: vec![0; 128] }
    }

    /// The newest item with this hash that `matches` accepts.
    #[inline(always)]
    pub(crate) fn find(
        &mut self,
        hash: u64,
        mut matches: impl FnMut(&T) -> bool,
    ) -> Option<&mut T> {
        let mut next = self.buckets[hash as usize & (self.buckets.len() - 1)];
        loop {
            let index = next.checked_sub(1)? as usize;
            let entry = &self.entries[index];
            if entry.hash == hash as u32 && matches(&entry.item) {
                return Some(&mut self.entries[index].item);
            }
            next = entry.below;
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, hash: u64, item: T) {
        if self.entries.len() * 4 >= self.buckets.len() {
            self.grow();
        }
        let bucket = hash as usize & (self.buckets.len() - 1);
        let below = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32 + 1);
        self.entries.push(Entry { hash: hash as u32, below, item });
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The items that came after the first `len`.
    pub(crate) fn since(&self, len: usize) -> impl Iterator<Item = &T> {
        self.entries[len..].iter().map(|entry| &entry.item)
    }

    /// Leaves a scope: drops all items but the first `len`.
    pub(crate) fn truncate(&mut self, len: usize) {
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
}

//! A hash table whose entries are removed scope by scope.

use std::fmt;

/// A hash table for nested scopes, such as the blocks on a path down a dominator tree.
///
/// Its items form a stack. Note the [`len`](Self::len) on entering a scope, and
/// [`truncate`](Self::truncate) to it on leaving. Leaving hashes nothing, and the table stays as
/// small as what is in scope. A newer item shadows an older one.
///
/// The caller supplies the hash and the comparison, so an item can be a handle whose meaning is in
/// the IR. Only the low 32 bits of a hash are used.
///
/// ```
/// use ixir::analysis::Equivalence;
/// use ixir::ir::ScopedTable;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("%a = arith.constant 1 : i8  %b = arith.constant 1 : i8")?;
/// let [a, b, _] = module.walk(&ir).collect::<Vec<_>>()[..] else { panic!() };
/// let (same, mut available) = (Equivalence::new(), ScopedTable::new());
///
/// let scope = available.len();
/// available.push(same.hash_op(&ir, a), a);
/// let hash = same.hash_op(&ir, b);
/// assert_eq!(available.find(hash, |&op| same.holds(&ir, op, b)), Some(&a));
///
/// available.truncate(scope);
/// assert_eq!(available.find(hash, |&op| same.holds(&ir, op, b)), None);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "ScopedHashTable")]
#[derive(Clone)]
pub struct ScopedTable<T> {
    entries: Vec<Entry<T>>,
    /// For each bucket, one more than the index of its newest entry, or 0 if it has none. The length
    /// is a power of two.
    buckets: Vec<u32>,
}

#[derive(Clone)]
struct Entry<T> {
    hash: u32,
    /// The link to the next older entry of the bucket, in the encoding of `buckets`.
    older: u32,
    item: T,
}

impl<T> ScopedTable<T> {
    /// An empty table.
    pub fn new() -> Self {
        Self { entries: Vec::with_capacity(32), buckets: vec![0; 128] }
    }

    /// The newest item with this hash that `matches` accepts.
    #[doc(alias = "lookup")]
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl FnMut(&T) -> bool) -> Option<&T> {
        let index = self.position(hash, matches)?;
        Some(&self.entries[index].item)
    }

    /// Like [`find`](Self::find). A change to the item is not undone when a scope is left.
    #[inline(always)]
    pub fn find_mut(&mut self, hash: u64, matches: impl FnMut(&T) -> bool) -> Option<&mut T> {
        let index = self.position(hash, matches)?;
        Some(&mut self.entries[index].item)
    }

    /// Adds an item to the innermost scope. Amortised constant.
    ///
    /// # Panics
    /// If the table has 2³⁰ items.
    #[doc(alias = "insert")]
    #[inline(always)]
    pub fn push(&mut self, hash: u64, item: T) {
        if self.entries.len() * 4 >= self.buckets.len() {
            self.grow();
        }
        let bucket = hash as usize & (self.buckets.len() - 1);
        let older = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32 + 1);
        self.entries.push(Entry { hash: hash as u32, older, item });
    }

    /// The number of items in all scopes.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The items that were added after the first `len`, oldest first.
    pub fn since(&self, len: usize) -> impl Iterator<Item = &T> {
        self.entries.iter().skip(len).map(|entry| &entry.item)
    }

    /// Removes all items but the first `len`, in time linear in those removed.
    pub fn truncate(&mut self, len: usize) {
        if len >= self.entries.len() {
            return;
        }
        let mask = self.buckets.len() - 1;
        for entry in self.entries.drain(len..).rev() {
            self.buckets[entry.hash as usize & mask] = entry.older;
        }
    }

    #[inline(always)]
    fn position(&self, hash: u64, mut matches: impl FnMut(&T) -> bool) -> Option<usize> {
        let mut next = self.buckets[hash as usize & (self.buckets.len() - 1)];
        loop {
            let index = next.checked_sub(1)? as usize;
            let entry = &self.entries[index];
            if entry.hash == hash as u32 && matches(&entry.item) {
                return Some(index);
            }
            next = entry.older;
        }
    }

    #[cold]
    fn grow(&mut self) {
        assert!(self.entries.len() < 1 << 30, "a ScopedTable holds at most 2^30 items");
        self.buckets = vec![0; self.buckets.len() * 2];
        let mask = self.buckets.len() - 1;
        for (entry, link) in self.entries.iter_mut().zip(1..) {
            entry.older = std::mem::replace(&mut self.buckets[entry.hash as usize & mask], link);
        }
    }
}

impl<T> Default for ScopedTable<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for ScopedTable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.since(0)).finish()
    }
}

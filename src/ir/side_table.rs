//! Users' own data about ops, values, blocks and regions.
//!
//! A handle to something erased never finds the entry of what took its row, nor the reverse.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;

use super::Handle;
use super::stamp::Stamp;

/// A hash map for data about a few handles. Its order of iteration varies from run to run.
pub type SparseMap<K, V> = nohash_hasher::IntMap<K, V>;

/// A hash set of handles. Its order of iteration varies from run to run.
pub type SparseSet<K> = nohash_hasher::IntSet<K>;

/// A map for data about most handles of one [`Ir`](super::Ir), which it finds without hashing.
///
/// It keeps one entry for each row of a table. Inserting a handle may evict the entry of an older
/// one that had the same row, and so was erased for good: no rollback can bring it back. To go back
/// to a snapshot, go back to a clone of the map too. Its memory follows the number of entries: rows
/// that are too far apart for a vector are hashed until it fills up.
///
/// ```
/// use ixir::context::Context;
/// use ixir::ir::{DenseMap, Ir};
///
/// let mut ir = Ir::new(&Context::default());
/// let old = ir.create_block();
/// let mut visits = DenseMap::from_iter([(old, 1)]);
/// visits[old] += 1;
///
/// ir.erase_block(old);
/// let new = ir.create_block();
/// assert_eq!((visits.get(old), visits.get(new)), (Some(&2), None));
/// ```
#[derive(Clone, Debug)]
pub struct DenseMap<K, V> {
    near: Vec<Option<(Stamp, V)>>,
    /// The handles whose rows are past the end of `near`, or are taken there by newer ones.
    far: HashMap<K, V>,
    len: usize,
}

/// The vector grows to reach a row if there is an entry for one in this many rows before it.
const ROWS_PER_ENTRY: usize = 16;

impl<K: Handle, V> DenseMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self { near: Vec::new(), far: HashMap::new(), len: 0 }
    }

    /// The number of entries, with those whose handles have gone stale.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The entry for `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        match self.near.get(key.index() as usize) {
            Some(Some((stamp, value))) if *stamp == key.stamp() => Some(value),
            _ => self.far.get(&key),
        }
    }

    /// The entry for `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        match self.near.get_mut(key.index() as usize) {
            Some(Some((stamp, value))) if *stamp == key.stamp() => Some(value),
            _ => self.far.get_mut(&key),
        }
    }

    /// Whether there is an entry for `key`.
    #[inline]
    pub fn contains_key(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// Sets the entry for `key` and returns the one it had. Amortised constant.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let row = key.index() as usize;
        if row >= self.near.len() && row / ROWS_PER_ENTRY <= self.len {
            self.grow(row + 1);
        }
        if let Some(old) = self.get_mut(key) {
            return Some(std::mem::replace(old, value));
        }
        self.place(key, value);
        None
    }

    /// Removes the entry for `key` and returns it.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let entry = self.near.get_mut(key.index() as usize);
        let near = entry.and_then(|entry| entry.take_if(|(stamp, _)| *stamp == key.stamp()));
        let old = near.map(|(_, value)| value).or_else(|| self.far.remove(&key))?;
        self.len -= 1;
        Some(old)
    }

    /// Removes all entries. Linear in the most that there have been.
    pub fn clear(&mut self) {
        self.near.clear();
        self.far.clear();
        self.len = 0;
    }

    /// Adds an entry for a key that has none.
    #[inline]
    fn place(&mut self, key: K, value: V) {
        match self.near.get_mut(key.index() as usize) {
            Some(entry) if entry.as_ref().is_none_or(|(old, _)| old.is_older_than(key.stamp())) => {
                self.len += usize::from(entry.replace((key.stamp(), value)).is_none());
            }
            _ => {
                self.far.insert(key, value);
                self.len += 1;
            }
        }
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        self.near.resize_with(rows.next_power_of_two(), || None);
        let mut far = Vec::from_iter(self.far.drain());
        self.len -= far.len();
        // Which entries are evicted must not depend on the order of the hash table.
        far.sort_unstable_by_key(|(key, _)| key.stamp());
        far.into_iter().for_each(|(key, value)| self.place(key, value));
    }
}

impl<K: Handle, V> Default for DenseMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Handle, V> Index<K> for DenseMap<K, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: K) -> &V {
        self.get(key).expect("the map has no entry for this handle")
    }
}

impl<K: Handle, V> IndexMut<K> for DenseMap<K, V> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, key: K) -> &mut V {
        self.get_mut(key).expect("the map has no entry for this handle")
    }
}

impl<K: Handle, V> Extend<(K, V)> for DenseMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Handle, V> FromIterator<(K, V)> for DenseMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

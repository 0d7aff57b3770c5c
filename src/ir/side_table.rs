//! Users' own data about ops, values, blocks and regions.
//!
//! A handle to something erased never finds the entry of what took its row, nor the reverse.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::Handle;
use super::stamp::Stamp;

/// A hash map for data about a few handles. Its order of iteration varies from run to run.
pub type SparseMap<K, V> = nohash_hasher::IntMap<K, V>;

/// A hash set of handles. Its order of iteration varies from run to run.
pub type SparseSet<K> = nohash_hasher::IntSet<K>;

/// A map for data about most handles of one [`Ir`](super::Ir): a vector as long as its table.
///
/// It keeps one entry for each row of that table. Inserting a handle evicts the entry of any other
/// that has had the same row, and of two such handles at most one is live.
#[derive(Clone, Debug)]
pub struct DenseMap<K, V> {
    entries: Vec<Option<(Stamp, V)>>,
    key: PhantomData<K>,
}

impl<K: Handle, V> DenseMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self { entries: Vec::new(), key: PhantomData }
    }

    /// The entry for `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        let (stamp, value) = self.entries.get(key.index() as usize)?.as_ref()?;
        (*stamp == key.stamp()).then_some(value)
    }

    /// The entry for `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        let (stamp, value) = self.entries.get_mut(key.index() as usize)?.as_mut()?;
        (*stamp == key.stamp()).then_some(value)
    }

    /// Whether there is an entry for `key`.
    #[inline]
    pub fn contains_key(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// Sets the entry for `key` and returns the one it had. Amortised constant over a table.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let index = key.index() as usize;
        if self.entries.len() <= index {
            self.entries.resize_with(index + 1, || None);
        }
        let (stamp, old) = self.entries[index].replace((key.stamp(), value))?;
        (stamp == key.stamp()).then_some(old)
    }

    /// Removes the entry for `key` and returns it.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let entry = self.entries.get_mut(key.index() as usize)?;
        entry.take_if(|(stamp, _)| *stamp == key.stamp()).map(|(_, value)| value)
    }

    /// Removes all entries. Linear in the table.
    pub fn clear(&mut self) {
        self.entries.clear();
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

//! Users' own data about ops, values, blocks and regions.
//!
//! A handle to something erased never finds the entry of what took its row, nor the reverse.

use std::marker::PhantomData;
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
/// It keeps one entry for each row of a table. Inserting a handle evicts the entry of any other
/// that has had the same row, and of two such handles at most one is live. Its memory follows the
/// number of entries: rows that are too far apart for a vector are hashed until it fills up.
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
    /// The rows past the end of `near`.
    far: HashMap<u32, (Stamp, V)>,
    len: usize,
    key: PhantomData<K>,
}

/// The vector grows to reach a row if there is an entry for one in this many rows before it.
const ROWS_PER_ENTRY: usize = 16;

impl<K: Handle, V> DenseMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self { near: Vec::new(), far: HashMap::new(), len: 0, key: PhantomData }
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
        let (stamp, value) = match self.near.get(key.index() as usize) {
            Some(entry) => entry.as_ref()?,
            None => self.far.get(&key.index())?,
        };
        (*stamp == key.stamp()).then_some(value)
    }

    /// The entry for `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        let (stamp, value) = match self.near.get_mut(key.index() as usize) {
            Some(entry) => entry.as_mut()?,
            None => self.far.get_mut(&key.index())?,
        };
        (*stamp == key.stamp()).then_some(value)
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
        let old = match self.near.get_mut(row) {
            Some(entry) => entry.replace((key.stamp(), value)),
            None => self.far.insert(key.index(), (key.stamp(), value)),
        };
        self.len += usize::from(old.is_none());
        old.and_then(|(stamp, old)| (stamp == key.stamp()).then_some(old))
    }

    /// Removes the entry for `key` and returns it.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        self.get(key)?;
        self.len -= 1;
        let old = match self.near.get_mut(key.index() as usize) {
            Some(entry) => entry.take(),
            None => self.far.remove(&key.index()),
        };
        old.map(|(_, value)| value)
    }

    /// Removes all entries. Linear in the most that there have been.
    pub fn clear(&mut self) {
        self.near.clear();
        self.far.clear();
        self.len = 0;
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        let rows = rows.next_power_of_two();
        self.near.resize_with(rows, || None);
        for (row, entry) in self.far.extract_if(|&row, _| (row as usize) < rows) {
            self.near[row as usize] = Some(entry);
        }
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

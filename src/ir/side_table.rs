//! Maps and sets in which users keep their own data about ops, values, blocks and regions.
//!
//! The row of something erased can be reused. Keys are compared with their stamps, so the old
//! handle and the new one never find each other's entries.

use std::ops::{Index, IndexMut};
use std::vec;

use hashbrown::HashMap;

use super::Handle;
use super::stamp::Stamp;

/// A hash map for data about a few handles. Its order of iteration varies from run to run.
pub type SparseMap<K, V> = nohash_hasher::IntMap<K, V>;

/// A hash set of handles. Its order of iteration varies from run to run.
pub type SparseSet<K> = nohash_hasher::IntSet<K>;

/// A map for data about most handles of one [`Ir`](super::Ir), which it finds without hashing.
///
/// It is a vector with one slot for each row of the `Ir`'s table. An entry stays when its key is
/// erased, but may be evicted once a newer handle with the same row is inserted. No rollback can
/// make the old key valid again by then. If you restore a snapshot of the `Ir`, restore a clone of
/// the map with it.
///
/// Memory is proportional to the number of entries: keys that are too far apart for a vector are
/// kept in a hash table until there are enough of them.
///
/// Iteration includes the entries whose keys are stale. Its order is the same from run to run, but
/// is not the order in the program. It is about linear in the most entries that the map has had.
///
/// ```
/// use ixir::context::Context;
/// use ixir::ir::{DenseMap, Ir};
///
/// let mut ir = Ir::new(&Context::default());
/// let old = ir.create_block();
/// let mut visits = DenseMap::from_iter([(old, 1)]);
/// *visits.entry(old).or_default() += 1;
/// assert!(visits.iter().eq([(old, &2)]));
///
/// ir.erase_block(old);
/// let new = ir.create_block();
/// assert_eq!((visits.get(old), visits.get(new)), (Some(&2), None));
/// ```
#[derive(Clone, Debug)]
pub struct DenseMap<K, V> {
    slots: Vec<Option<(Stamp, V)>>,
    /// The entries whose rows are past the end of `slots`, or whose slots hold a newer handle.
    overflow: HashMap<K, V>,
    len: usize,
}

/// The entry for one key of a [`DenseMap`], which may be absent. [`DenseMap::entry`] returns it.
#[derive(Debug)]
#[must_use]
pub struct DenseEntry<'a, K, V> {
    map: &'a mut DenseMap<K, V>,
    key: K,
}

/// The vector grows to reach a row only if it then has about this many slots for each entry.
const ROWS_PER_ENTRY: usize = 16;

impl<K: Handle, V> DenseMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self { slots: Vec::new(), overflow: HashMap::new(), len: 0 }
    }

    /// The number of entries, including those whose keys are stale.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The value for `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        match self.slots.get(key.index() as usize) {
            Some(Some((stamp, value))) if *stamp == key.stamp() => Some(value),
            _ => self.overflow.get(&key),
        }
    }

    /// The value for `key`, mutably.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        match self.slots.get_mut(key.index() as usize) {
            Some(Some((stamp, value))) if *stamp == key.stamp() => Some(value),
            _ => self.overflow.get_mut(&key),
        }
    }

    /// Whether there is an entry for `key`.
    #[inline]
    pub fn contains_key(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// Sets the value for `key`, and returns the previous one. Amortised constant.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let row = key.index() as usize;
        if row >= self.slots.len() && row / ROWS_PER_ENTRY <= self.len {
            self.grow(row + 1);
        }
        if let Some(old) = self.get_mut(key) {
            return Some(std::mem::replace(old, value));
        }
        self.place(key, value);
        None
    }

    /// The entry for `key`, to insert a value if it has none.
    #[inline]
    pub fn entry(&mut self, key: K) -> DenseEntry<'_, K, V> {
        DenseEntry { map: self, key }
    }

    /// The keys with their values.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        let slots = self.slots.iter().map(|slot| slot.as_ref().map(|(stamp, v)| (*stamp, v)));
        in_order(slots, self.overflow.iter().map(|(&key, value)| (key, value)))
    }

    /// The keys with their values, mutably.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut V)> {
        let slots = self.slots.iter_mut().map(|slot| slot.as_mut().map(|(stamp, v)| (*stamp, v)));
        in_order(slots, self.overflow.iter_mut().map(|(&key, value)| (key, value)))
    }

    /// The keys.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.iter().map(|(key, _)| key)
    }

    /// The values.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// The values, mutably.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    /// Keeps only the entries that `keep` accepts, at the cost of an iteration. To drop the stale
    /// keys, pass `|key, _| key.is_live(&ir)`.
    pub fn retain(&mut self, mut keep: impl FnMut(K, &mut V) -> bool) {
        let mut rejected = Vec::new();
        for (key, value) in self.iter_mut() {
            if !keep(key, value) {
                rejected.push(key);
            }
        }
        rejected.into_iter().for_each(|key| _ = self.remove(key));
    }

    /// Removes the entry for `key` and returns it.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let entry = self.slots.get_mut(key.index() as usize);
        let in_slot = entry.and_then(|entry| entry.take_if(|(stamp, _)| *stamp == key.stamp()));
        let old = in_slot.map(|(_, value)| value).or_else(|| self.overflow.remove(&key))?;
        self.len -= 1;
        Some(old)
    }

    /// Removes all entries. Linear in the most entries that the map has had.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.overflow.clear();
        self.len = 0;
    }

    /// Adds an entry for a key that has none.
    #[inline]
    fn place(&mut self, key: K, value: V) {
        match self.slots.get_mut(key.index() as usize) {
            Some(entry) if entry.as_ref().is_none_or(|(old, _)| old.is_older_than(key.stamp())) => {
                self.len += usize::from(entry.replace((key.stamp(), value)).is_none());
            }
            _ => {
                self.overflow.insert(key, value);
                self.len += 1;
            }
        }
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        self.slots.resize_with(rows.next_power_of_two(), || None);
        let mut overflow = Vec::from_iter(self.overflow.drain());
        self.len -= overflow.len();
        // Which entries are evicted must not depend on the order of the hash table.
        overflow.sort_by_cached_key(|(key, _)| key.stamp());
        overflow.into_iter().for_each(|(key, value)| self.place(key, value));
    }
}

/// The entries of the slots by row, and then the others by row and age.
fn in_order<K: Handle, T>(
    slots: impl Iterator<Item = Option<(Stamp, T)>>,
    overflow: impl Iterator<Item = (K, T)>,
) -> impl Iterator<Item = (K, T)> {
    let mut overflow = Vec::from_iter(overflow);
    overflow.sort_unstable_by_key(|(key, _)| (key.index(), key.stamp()));
    let with_key = |(slot, row): (Option<_>, u32)| {
        slot.map(|(stamp, value)| (K::from_parts(row, stamp), value))
    };
    slots.zip(0..).filter_map(with_key).chain(overflow)
}

impl<'a, K: Handle, V> DenseEntry<'a, K, V> {
    /// The value, which is set to `default` if there is none.
    #[inline]
    pub fn or_insert(self, default: V) -> &'a mut V {
        self.or_insert_with(|| default)
    }

    /// The value, which is set to the result of `default` if there is none.
    #[inline]
    pub fn or_insert_with(self, default: impl FnOnce() -> V) -> &'a mut V {
        if !self.map.contains_key(self.key) {
            self.map.insert(self.key, default());
        }
        &mut self.map[self.key]
    }

    /// The value, which is set to the default of its type if there is none.
    #[inline]
    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    /// Calls `modify` on the value, if there is one.
    #[inline]
    pub fn and_modify(self, modify: impl FnOnce(&mut V)) -> Self {
        if let Some(value) = self.map.get_mut(self.key) {
            modify(value);
        }
        self
    }
}

impl<K: Handle, V> IntoIterator for DenseMap<K, V> {
    type Item = (K, V);
    type IntoIter = vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(in_order(self.slots.into_iter(), self.overflow.into_iter())).into_iter()
    }
}

/// It collects the entries first, which [`DenseMap::iter`] does not.
impl<'a, K: Handle, V> IntoIterator for &'a DenseMap<K, V> {
    type Item = (K, &'a V);
    type IntoIter = vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter()).into_iter()
    }
}

/// It collects the entries first, which [`DenseMap::iter_mut`] does not.
impl<'a, K: Handle, V> IntoIterator for &'a mut DenseMap<K, V> {
    type Item = (K, &'a mut V);
    type IntoIter = vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter_mut()).into_iter()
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

//! Side tables that a pass fills and clears again for each function or region that it visits.
//!
//! Each entry is tagged with its handle's stamp and with the table's generation. Clearing a table
//! starts a new generation, which makes all old entries invisible without touching them.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU64;

use super::stamp::Stamp;
use super::{Handle, RowMap};

/// A map from handles to small values, which is cleared in constant time.
///
/// Keep one in a pass, and clear it for each function. Once it has grown, it finds an entry without
/// hashing and allocates nothing. Its memory is at most proportional to the size of the
/// [`Ir`](super::Ir). For data that has to last, or is not `Copy`, use a
/// [`DenseMap`](super::DenseMap).
///
/// A handle never finds the entry of another. When a new op, value or block reuses the storage of an
/// erased one, inserting the new handle removes the entry of the old.
///
/// ```
/// use ixir::context::Context;
/// use ixir::ir::{Ir, ScratchMap};
///
/// let mut ir = Ir::new(&Context::default());
/// let block = ir.create_block();
/// let mut depths = ScratchMap::new();
/// depths.insert(block, 3);
/// assert_eq!(depths.get(block), Some(3));
///
/// depths.clear();
/// assert_eq!(depths.get(block), None);
/// ```
pub struct ScratchMap<K, V> {
    entries: RowMap<Option<(Tag, V)>>,
    /// The current generation, in the high half. It is never 0.
    generation: u64,
    key: PhantomData<fn(K)>,
}

/// A set of handles that is cleared in constant time, as for the marks of a search. It behaves like
/// a [`ScratchMap`].
pub struct ScratchSet<K>(ScratchMap<K, ()>);

/// A generation in the high half, and a stamp in the low half.
type Tag = NonZeroU64;

const ONE_GENERATION: u64 = 1 << 32;

impl<K: Handle, V: Copy> ScratchMap<K, V> {
    /// An empty map. It allocates nothing.
    pub fn new() -> Self {
        Self { entries: RowMap::new(0, None), generation: ONE_GENERATION, key: PhantomData }
    }

    /// The value for `key`.
    #[inline(always)]
    pub fn get(&self, key: K) -> Option<V> {
        let (tag, value) = self.entries.get(key.index())?;
        (tag == self.tag(key)).then_some(value)
    }

    /// Sets the value for `key`, and returns the one that it had. Amortised constant.
    ///
    /// # Panics
    /// If `key` is stale, and the map has an entry for the handle that has reused its storage. The
    /// same may happen with handles of two `Ir`s, unless the map is cleared between them.
    #[inline(always)]
    #[track_caller]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let (tag, generation) = (self.tag(key), self.generation);
        let entry = self.entries.get_mut(key.index());
        let old_tag = entry.map_or(0, |(old_tag, _)| old_tag.get());
        if old_tag == tag.get() {
            return entry.as_mut().map(|(_, old)| std::mem::replace(old, value));
        }
        if old_tag >= generation {
            check_is_newer(key, old_tag);
        }
        *entry = Some((tag, value));
        None
    }

    /// Removes the value for `key`, and returns it.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let value = self.get(key)?;
        self.entries.set(key.index(), None);
        Some(value)
    }

    /// Removes all entries, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        match self.generation.checked_add(ONE_GENERATION) {
            Some(next) => self.generation = next,
            None => *self = Self::new(),
        }
    }

    #[inline(always)]
    fn tag(&self, key: K) -> Tag {
        Tag::from(key.stamp().0) | self.generation
    }
}

impl<K: Handle> ScratchSet<K> {
    /// An empty set. It allocates nothing.
    pub fn new() -> Self {
        Self(ScratchMap::new())
    }

    /// Whether `key` is in the set.
    #[inline(always)]
    pub fn contains(&self, key: K) -> bool {
        self.0.get(key).is_some()
    }

    /// Adds `key`, and returns whether it is new. Amortised constant.
    ///
    /// # Panics
    /// As [`ScratchMap::insert`].
    #[inline(always)]
    #[track_caller]
    pub fn insert(&mut self, key: K) -> bool {
        self.0.insert(key, ()).is_none()
    }

    /// Removes `key`, and returns whether it was in the set.
    #[inline]
    pub fn remove(&mut self, key: K) -> bool {
        self.0.remove(key).is_some()
    }

    /// Removes all handles, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Keeps a stale handle from evicting the entry of a live one.
#[cold]
#[track_caller]
fn check_is_newer(key: impl Handle, occupant_tag: u64) {
    let occupant = Stamp((occupant_tag as u32).try_into().expect("a stamp is not zero"));
    assert!(
        occupant.is_older_than(key.stamp()),
        "stale handle: {key:?} was erased or rolled back, or belongs to another Ir"
    );
}

impl<K: Handle, V: Copy> Default for ScratchMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Handle> Default for ScratchSet<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V> fmt::Debug for ScratchMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScratchMap").finish_non_exhaustive()
    }
}

impl<K> fmt::Debug for ScratchSet<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScratchSet").finish_non_exhaustive()
    }
}

//! A concurrent set that numbers its values densely. Only adding a value takes a lock.
//!
//! Values sit in an append-only vector, and a hash table of atomic slots finds them by linear
//! probing. A slot is written once, after its value. A table that fills up is copied into one of
//! twice the size, and then kept, since a reader may still be in it. So the old tables together
//! take as much memory as the newest.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use append_only_vec::AppendOnlyVec;
use foldhash::fast::RandomState;

use super::limits::MAX_INTERNED;

const FIRST_TABLE_SLOTS: usize = 64;

/// Enough for the last table to have two slots for each value.
const TABLES: usize = (MAX_INTERNED / FIRST_TABLE_SLOTS).ilog2() as usize + 2;

pub(super) struct Interner<T> {
    values: AppendOnlyVec<T>,
    tables: [OnceLock<Table>; TABLES],
    /// The place in `tables` of the one that has every value.
    newest: AtomicUsize,
    /// Held while a value is added. No caller's code but a comparison runs under it.
    writer: Mutex<()>,
    hasher: RandomState,
}

/// A key's hash under one interner's seed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct KeyHash(u32);

impl<T> Interner<T> {
    #[inline]
    pub(super) fn get(&self, index: u32) -> &T {
        &self.values[index as usize]
    }

    #[inline]
    pub(super) fn hash(&self, key: impl Hash) -> KeyHash {
        let hash = self.hasher.hash_one(key);
        KeyHash((hash ^ (hash >> 32)) as u32)
    }

    #[inline]
    pub(super) fn find(&self, hash: KeyHash, is_key: impl Fn(&T) -> bool) -> Option<u32> {
        self.table().probe(hash, |index| is_key(self.get(index))).ok()
    }

    /// Adds `value`, unless another thread has added the same one since [`Self::find`] missed.
    pub(super) fn insert(&self, hash: KeyHash, value: T) -> u32
    where
        T: PartialEq,
    {
        // A panic cannot leave a table half updated, so poisoning means nothing here.
        let _writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        assert!(self.values.len() < MAX_INTERNED, "the Context has run out of indices");
        if self.values.len() == self.table().capacity() {
            self.grow();
        }
        self.table().probe(hash, |index| *self.get(index) == value).unwrap_or_else(|vacant| {
            let index = self.values.push(value) as u32;
            vacant.store(u64::from(hash.0) << 32 | u64::from(index + 1), Release);
            index
        })
    }

    /// The index of a value that can be borrowed as `key`. A hit allocates nothing.
    #[inline]
    pub(super) fn intern<K>(&self, key: &K) -> u32
    where
        K: Hash + Eq + ?Sized,
        T: Borrow<K> + for<'k> From<&'k K> + PartialEq,
    {
        let hash = self.hash(key);
        let known = self.find(hash, |value| value.borrow() == key);
        known.unwrap_or_else(|| self.insert(hash, key.into()))
    }

    /// The size of the tables and values, given what each value has on the heap.
    pub(super) fn bytes(&self, heap: impl Fn(&T) -> usize) -> usize {
        let tables = self.tables.iter().map_while(OnceLock::get).map(|all| size_of_val(&*all.0));
        tables.chain(self.values.iter().map(|value| size_of::<T>() + heap(value))).sum()
    }

    #[inline]
    fn table(&self) -> &Table {
        self.tables[self.newest.load(Acquire)].get().expect("a table is filled before it is used")
    }

    /// The caller holds the lock.
    #[cold]
    fn grow(&self) {
        let next = self.newest.load(Relaxed) + 1;
        self.tables[next].get_or_init(|| self.table().doubled());
        self.newest.store(next, Release);
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let mut tables = [const { OnceLock::new() }; TABLES];
        tables[0] = Table::new(FIRST_TABLE_SLOTS).into();
        let (newest, writer, hasher) = Default::default();
        Self { values: AppendOnlyVec::new(), tables, newest, writer, hasher }
    }
}

/// A power of two of slots. A vacant one is zero. Any other has a hash in its high half, so that
/// growing reads no value, and one more than the value's index in its low half.
struct Table(Box<[AtomicU64]>);

impl Table {
    fn new(slots: usize) -> Self {
        Self((0..slots).map(|_| AtomicU64::new(0)).collect())
    }

    /// The most values that it may hold. A probe ends because some slots stay vacant.
    fn capacity(&self) -> usize {
        self.0.len() / 4 * 3
    }

    /// The index with this hash that `is_key` accepts, or else the vacant slot where it belongs.
    #[inline]
    fn probe(&self, hash: KeyHash, is_key: impl Fn(u32) -> bool) -> Result<u32, &AtomicU64> {
        let mut place = hash.0 as usize;
        loop {
            let slot = &self.0[place & (self.0.len() - 1)];
            let bits = slot.load(Acquire);
            let index = (bits as u32).checked_sub(1).ok_or(slot)?;
            if Self::hash_in(bits) == hash && is_key(index) {
                return Ok(index);
            }
            place = place.wrapping_add(1);
        }
    }

    fn doubled(&self) -> Self {
        let new = Self::new(2 * self.0.len());
        for bits in self.0.iter().map(|slot| slot.load(Relaxed)).filter(|&bits| bits != 0) {
            let vacant = new.probe(Self::hash_in(bits), |_| false).expect_err("nothing matches");
            vacant.store(bits, Relaxed);
        }
        new
    }

    #[inline]
    fn hash_in(bits: u64) -> KeyHash {
        KeyHash((bits >> 32) as u32)
    }
}

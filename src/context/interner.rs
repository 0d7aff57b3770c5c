//! A concurrent set that numbers its values densely. Only adding a value takes a lock.
//!
//! Values sit in an append-only vector, and a hash table of atomic slots finds them by linear
//! probing. A slot is written once, after its value. A table that fills up is followed by one of
//! twice the size, and then kept, since a reader may still be in it. So the old tables together
//! take as much memory as the newest.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};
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
    /// The index in `tables` of the table that has every value.
    newest: AtomicUsize,
    /// The hash of each value, so that growing need not rehash the values. The lock is held while a
    /// value is added, and the only caller's code that runs under it is a comparison.
    hashes: Mutex<Vec<KeyHash>>,
    hasher: RandomState,
}

/// A key's hash under one interner's seed.
#[derive(Clone, Copy)]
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
        let mut hashes = self.hashes.lock().unwrap_or_else(PoisonError::into_inner);
        assert!(self.values.len() < MAX_INTERNED, "the Context has run out of indices");
        if self.values.len() == self.table().capacity() {
            self.grow(&hashes);
        }
        let table = self.table();
        table.probe(hash, |index| *self.get(index) == value).unwrap_or_else(|vacant| {
            let index = self.values.push(value) as u32;
            hashes.push(hash);
            vacant.store(table.slot_bits(hash, index), Release);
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

    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.values.len() as u32
    }

    /// The size of the hash tables and the values, without what the values have on the heap.
    pub(super) fn table_bytes(&self) -> usize {
        let tables = self.tables.iter().map_while(OnceLock::get).map(|all| size_of_val(&*all.0));
        tables.sum::<usize>() + self.values.len() * (size_of::<T>() + size_of::<KeyHash>())
    }

    #[inline]
    fn table(&self) -> &Table {
        self.tables[self.newest.load(Acquire)].get().expect("a table is filled before it is used")
    }

    #[cold]
    fn grow(&self, hashes: &[KeyHash]) {
        let next = self.newest.load(Relaxed) + 1;
        self.tables[next].get_or_init(|| Table::new(FIRST_TABLE_SLOTS << next, hashes));
        self.newest.store(next, Release);
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let mut tables = [const { OnceLock::new() }; TABLES];
        tables[0] = Table::new(FIRST_TABLE_SLOTS, &[]).into();
        let (newest, hashes, hasher) = Default::default();
        Self { values: AppendOnlyVec::new(), tables, newest, hashes, hasher }
    }
}

/// A hash table of 2ⁿ slots. A vacant slot is zero. Any other holds a value's index plus one in its
/// low n bits, and the high bits of the value's hash above them.
struct Table(Box<[AtomicU32]>);

impl Table {
    fn new(slots: usize, hashes: &[KeyHash]) -> Self {
        let table = Self((0..slots).map(|_| AtomicU32::new(0)).collect());
        for (&hash, index) in hashes.iter().zip(0..) {
            let vacant = table.probe(hash, |_| false).expect_err("nothing matches");
            vacant.store(table.slot_bits(hash, index), Relaxed);
        }
        table
    }

    /// The maximum number of values. A probe ends because some slots stay vacant.
    fn capacity(&self) -> usize {
        self.0.len() / 4 * 3
    }

    /// The index with this hash that `is_key` accepts, or else the vacant slot where it belongs.
    #[inline]
    fn probe(&self, hash: KeyHash, is_key: impl Fn(u32) -> bool) -> Result<u32, &AtomicU32> {
        let (mut place, low_bits) = (hash.0, self.low_bits());
        loop {
            let slot = &self.0[(place & low_bits) as usize];
            let bits = slot.load(Acquire);
            let index = (bits & low_bits).checked_sub(1).ok_or(slot)?;
            if (bits ^ hash.0) & !low_bits == 0 && is_key(index) {
                return Ok(index);
            }
            place = place.wrapping_add(1);
        }
    }

    fn slot_bits(&self, hash: KeyHash, index: u32) -> u32 {
        (hash.0 & !self.low_bits()) | (index + 1)
    }

    #[inline]
    fn low_bits(&self) -> u32 {
        (self.0.len() - 1) as u32
    }
}

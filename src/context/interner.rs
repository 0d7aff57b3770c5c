//! A concurrent set that numbers its values densely.
//!
//! Values sit in an append-only vector, which is read without a lock. The hash tables that find
//! them are sharded, and no caller's code but a comparison runs while a shard is locked.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use append_only_vec::AppendOnlyVec;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::limits::MAX_INTERNED;

const SHARDS: usize = 16;

pub(super) struct Interner<T> {
    values: AppendOnlyVec<T>,
    shards: [Mutex<HashTable<Slot>>; SHARDS],
    hasher: RandomState,
}

/// A key's hash under one interner's seed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct KeyHash(u32);

/// The hash is kept so that growing a table does not read the values, which may be huge.
struct Slot {
    hash: KeyHash,
    index: u32,
}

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
        self.find_in(&self.lock(hash), hash, is_key)
    }

    /// Adds `value`, unless another thread has added the same one since [`Self::find`] missed.
    pub(super) fn insert(&self, hash: KeyHash, value: T) -> u32
    where
        T: PartialEq,
    {
        let mut shard = self.lock(hash);
        self.find_in(&shard, hash, |known| *known == value).unwrap_or_else(|| {
            let index = self.values.push(value);
            assert!(index < MAX_INTERNED, "the Context has run out of indices");
            let index = index as u32;
            shard.insert_unique(hash.spread(), Slot { hash, index }, |slot| slot.hash.spread());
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
        let tables = (0..SHARDS as u32).map(|shard| self.lock(KeyHash(shard)).allocation_size());
        tables.chain(self.values.iter().map(|value| size_of::<T>() + heap(value))).sum()
    }

    #[inline]
    fn find_in(
        &self,
        shard: &HashTable<Slot>,
        hash: KeyHash,
        is_key: impl Fn(&T) -> bool,
    ) -> Option<u32> {
        let found = |slot: &Slot| slot.hash == hash && is_key(self.get(slot.index));
        shard.find(hash.spread(), found).map(|slot| slot.index)
    }

    #[inline]
    fn lock(&self, hash: KeyHash) -> MutexGuard<'_, HashTable<Slot>> {
        // A panic cannot leave a table half updated, so poisoning means nothing here.
        self.shards[hash.0 as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let (shards, hasher) = Default::default();
        Self { values: AppendOnlyVec::new(), shards, hasher }
    }
}

impl KeyHash {
    /// A table reads the low and the top bits, and must not see those that chose its shard.
    #[inline]
    fn spread(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0 / SHARDS as u32)
    }
}

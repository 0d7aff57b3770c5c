//! A map from types, attributes and locations to small numbers.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::context::{Context, Interned, RawLocation};
use crate::ir::RowMap;

/// Interned values are looked up by their dense indices. Only packed positions need hashing.
pub(super) struct ValueMap {
    types: RowMap<u32>,
    attributes: RowMap<u32>,
    locations: RowMap<u32>,
    positions: HashTable<(RawLocation, u32)>,
    hasher: RandomState,
}

const ABSENT: u32 = u32::MAX;

impl Default for ValueMap {
    fn default() -> Self {
        Self::with_room_for_positions(0)
    }
}

impl ValueMap {
    pub(super) fn with_room_for_positions(count: usize) -> Self {
        let [types, attributes, locations] = [(); 3].map(|()| RowMap::new(0, ABSENT));
        let (positions, hasher) = (HashTable::with_capacity(count), RandomState::default());
        Self { types, attributes, locations, positions, hasher }
    }

    #[inline(always)]
    pub(super) fn get(&self, ctx: &Context, value: Interned) -> Option<u32> {
        let number = match value {
            Interned::Type(ty) => self.types.get(ty.raw(ctx).bits()),
            Interned::Attribute(attribute) => self.attributes.get(attribute.raw(ctx).bits()),
            Interned::Location(location) => {
                let raw = location.raw(ctx);
                match raw.interned_index() {
                    Some(index) => self.locations.get(index),
                    None => self.positions.find(hash(&self.hasher, raw), |(key, _)| *key == raw)?.1,
                }
            }
        };
        (number != ABSENT).then_some(number)
    }

    /// `value` has no number yet.
    #[inline(always)]
    pub(super) fn insert(&mut self, ctx: &Context, value: Interned, number: u32) {
        match value {
            Interned::Type(ty) => self.types.set(ty.raw(ctx).bits(), number),
            Interned::Attribute(attribute) => {
                self.attributes.set(attribute.raw(ctx).bits(), number)
            }
            Interned::Location(location) => {
                let (raw, hash) = (location.raw(ctx), |raw| hash(&self.hasher, raw));
                match raw.interned_index() {
                    Some(index) => self.locations.set(index, number),
                    None => {
                        _ = self.positions.insert_unique(hash(raw), (raw, number), |e| hash(e.0))
                    }
                }
            }
        }
    }
}

/// Ops in a row tend to come from lines in a row. So a few such lines get neighbouring buckets, which
/// are in the processor's cache together. They still differ in the top bits, which a probe compares.
#[inline]
fn hash(hasher: &RandomState, position: RawLocation) -> u64 {
    const LINES: u32 = 8;
    let (line, rest) = position.line_and_rest();
    let step = u64::from(line % LINES);
    hasher.hash_one((line / LINES, rest)) ^ (step << 57 | step)
}

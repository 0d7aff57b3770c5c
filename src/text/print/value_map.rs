//! A map from types, attributes and locations to small numbers.

use hashbrown::HashMap;

use crate::context::{Context, Interned};
use crate::ir::RowMap;

/// Interned values are looked up by their dense indices. File locations are not interned but packed
/// into 64 bits, and are looked up by those bits.
pub(crate) struct ValueMap {
    types: RowMap<u32>,
    attributes: RowMap<u32>,
    locations: RowMap<u32>,
    /// The file locations that were greater than all earlier ones when they were inserted, and so
    /// need no hashing. The ops of a parsed file have such locations, unless it has `loc(...)`s.
    sorted_positions: Vec<(u64, u32)>,
    other_positions: HashMap<u64, u32>,
}

const ABSENT: u32 = u32::MAX;

impl Default for ValueMap {
    fn default() -> Self {
        let [types, attributes, locations] = [(); 3].map(|()| RowMap::new(0, ABSENT));
        Self {
            types,
            attributes,
            locations,
            sorted_positions: Vec::new(),
            other_positions: HashMap::new(),
        }
    }
}

impl ValueMap {
    #[inline(always)]
    pub(crate) fn get(&self, ctx: &Context, value: Interned) -> Option<u32> {
        let number = match value {
            Interned::Type(ty) => self.types.get(ty.raw(ctx).bits()),
            Interned::Attribute(attribute) => self.attributes.get(attribute.raw(ctx).bits()),
            Interned::Location(location) => match location.raw(ctx).interned_index() {
                Some(index) => self.locations.get(index),
                None => return self.position(location.raw(ctx).bits()),
            },
        };
        (number != ABSENT).then_some(number)
    }

    /// Adds a `value` that is not in the map yet.
    #[inline(always)]
    pub(crate) fn insert(&mut self, ctx: &Context, value: Interned, number: u32) {
        match value {
            Interned::Type(ty) => self.types.set(ty.raw(ctx).bits(), number),
            Interned::Attribute(attribute) => {
                self.attributes.set(attribute.raw(ctx).bits(), number)
            }
            Interned::Location(location) => {
                let raw = location.raw(ctx);
                match raw.interned_index() {
                    Some(index) => self.locations.set(index, number),
                    None if self.is_beyond_all(raw.bits()) => {
                        self.sorted_positions.push((raw.bits(), number))
                    }
                    None => _ = self.other_positions.insert(raw.bits(), number),
                }
            }
        }
    }

    #[inline]
    fn position(&self, bits: u64) -> Option<u32> {
        if self.is_beyond_all(bits) {
            return None;
        }
        self.other_positions.get(&bits).copied().or_else(|| {
            let index =
                self.sorted_positions.binary_search_by_key(&bits, |&(known, _)| known).ok()?;
            Some(self.sorted_positions[index].1)
        })
    }

    #[inline]
    fn is_beyond_all(&self, bits: u64) -> bool {
        self.sorted_positions.last().is_none_or(|&(last, _)| last < bits)
    }
}

//! A cache of the text of recently printed types and attributes.

use super::Printer;
use crate::text::chunk::{Chunk, append_short};

/// A direct-mapped cache, keyed by the dense numbers of interned values. It starts empty and grows
/// with its misses, so that printing one value pays nothing for it.
#[derive(Default)]
pub(super) struct TextCache {
    /// Its length is zero or a power of two.
    slots: Vec<Slot>,
    text: Vec<u8>,
    misses: usize,
}

/// The default is vacant, since no value has the number zero.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u32,
    start: u32,
    len: u32,
}

/// A cache gets its first slots after this many misses.
const FIRST_MISSES: usize = 16;
const MAX_SLOTS: usize = 4096;

/// A cache is cleared when it has more text than this, so that it stays in the CPU cache.
const MAX_TEXT: usize = 1 << 18;

/// Longer text is rarely repeated, and would be stored again at each level of its nesting.
const LONGEST_CACHED: usize = 1024;

impl TextCache {
    /// Appends the text of `key`, if it is known.
    #[inline(always)]
    pub(super) fn copy_to(&self, key: u32, out: &mut Vec<u8>) -> bool {
        let slot = self.slots.get(self.slot_index(key)).filter(|slot| slot.key == key);
        let Some(&Slot { start, len, .. }) = slot else { return false };
        append_short::<{ Chunk::LEN }>(out, &self.text[start as usize..], len as usize);
        true
    }

    fn insert(&mut self, key: u32, text: &[u8]) {
        self.misses += 1;
        if self.misses.is_power_of_two() && (FIRST_MISSES..=MAX_SLOTS / 4).contains(&self.misses) {
            self.reset(4 * self.misses);
        } else if self.text.len() > MAX_TEXT {
            self.reset(self.slots.len());
        }
        let (slot_index, start) = (self.slot_index(key), self.text.len() as u32);
        if let Some(slot) = self.slots.get_mut(slot_index) {
            *slot = Slot { key, start, len: text.len() as u32 };
            self.text.extend_from_slice(text);
        }
    }

    fn reset(&mut self, slots: usize) {
        self.text.clear();
        self.slots.clear();
        self.slots.resize(slots, Slot::default());
    }

    #[inline(always)]
    fn slot_index(&self, key: u32) -> usize {
        key as usize & self.slots.len().wrapping_sub(1)
    }
}

impl Printer<'_> {
    /// Runs `print`, and caches what it wrote as the text of `key`.
    #[inline(never)]
    pub(super) fn print_and_cache(
        &mut self,
        cache: impl Fn(&mut Self) -> (&mut TextCache, &[u8]),
        key: u32,
        print: impl FnOnce(&mut Self),
    ) {
        let start = self.out.len();
        print(self);
        if self.out.len() - start <= LONGEST_CACHED && self.has_nothing_postponed_since(start) {
            let (cache, out) = cache(self);
            cache.insert(key, &out[start..]);
        }
    }
}

//! The text of the types and attributes that were printed lately.

use super::Printer;
use crate::text::chunk::{Chunk, append_short};

/// A direct-mapped cache, keyed by the dense numbers of interned values. It starts empty and grows
/// with its misses, so that printing one value pays nothing for it.
#[derive(Default)]
pub(super) struct TextCache {
    /// None, or a power of two.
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
const MOST_SLOTS: usize = 4096;

/// With more text than this, a cache starts afresh, so that it stays in the processor's.
const MOST_TEXT: usize = 1 << 18;

/// Longer text is rarely repeated, and would be stored again at each level of its nesting.
const LONGEST_CACHED: usize = 1024;

impl TextCache {
    /// Appends the text of `key`, if it is known.
    #[inline(always)]
    pub(super) fn copy_to(&self, key: u32, out: &mut Vec<u8>) -> bool {
        let slot = self.slots.get(self.place(key)).filter(|slot| slot.key == key);
        let Some(&Slot { start, len, .. }) = slot else { return false };
        append_short::<{ Chunk::LEN }>(out, &self.text[start as usize..], len as usize);
        true
    }

    fn insert(&mut self, key: u32, text: &[u8]) {
        self.misses += 1;
        if self.misses.is_power_of_two() && (FIRST_MISSES..=MOST_SLOTS / 4).contains(&self.misses) {
            self.restart(4 * self.misses);
        } else if self.text.len() > MOST_TEXT {
            self.restart(self.slots.len());
        }
        let (place, start) = (self.place(key), self.text.len() as u32);
        if let Some(slot) = self.slots.get_mut(place) {
            *slot = Slot { key, start, len: text.len() as u32 };
            self.text.extend_from_slice(text);
        }
    }

    fn restart(&mut self, slots: usize) {
        self.text.clear();
        self.slots.clear();
        self.slots.resize(slots, Slot::default());
    }

    #[inline(always)]
    fn place(&self, key: u32) -> usize {
        key as usize & self.slots.len().wrapping_sub(1)
    }
}

impl Printer<'_> {
    /// Runs `print`, and remembers what it wrote as the text of `key`.
    #[inline(never)]
    pub(super) fn print_and_cache(
        &mut self,
        cache: impl Fn(&mut Self) -> (&mut TextCache, &[u8]),
        key: u32,
        print: impl FnOnce(&mut Self),
    ) {
        let start = self.out.len();
        print(self);
        if self.out.len() - start <= LONGEST_CACHED && self.is_whole_since(start) {
            let (cache, out) = cache(self);
            cache.insert(key, &out[start..]);
        }
    }
}

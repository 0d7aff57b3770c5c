//! Policies that the caches of the parser and the printer share: a size limit, and bypassing a
//! cache while it mostly misses.

/// A cache is cleared when it has this many entries, so that it stays in the CPU cache. They just
/// fit into a hash table of 4,096 buckets.
pub(super) const MAX_ENTRIES: usize = 3584;

/// Tracks the hits and misses of a cache. After a long stretch of mostly misses, most lookups are
/// skipped. The remaining ones are enough to notice when the text starts to repeat.
#[derive(Default)]
pub(super) struct Backoff {
    /// Rises by one with each miss and falls by `MISSES_PER_HIT` with each hit. Skipping starts at
    /// `MAX_DEBT`.
    debt: u32,
    skips_left: u32,
}

impl Backoff {
    const MAX_DEBT: u32 = 256;
    const MISSES_PER_HIT: u32 = 4;
    /// The lookups to skip after a miss. It is one less than a prime, so that the remaining lookups
    /// do not fall in step with a pattern in the text.
    const SKIPS: u32 = 22;

    /// Whether to use the cache this time.
    #[inline]
    pub(super) fn should_try(&mut self) -> bool {
        let is_skipped = self.skips_left > 0;
        if is_skipped {
            self.skips_left -= 1;
        }
        !is_skipped
    }

    #[inline]
    pub(super) fn hit(&mut self) {
        self.debt = self.debt.saturating_sub(Self::MISSES_PER_HIT);
    }

    #[inline]
    pub(super) fn miss(&mut self) {
        if self.debt < Self::MAX_DEBT { self.debt += 1 } else { self.skips_left = Self::SKIPS }
    }
}

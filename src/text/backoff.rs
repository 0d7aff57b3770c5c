//! Keeping a cache small, and leaving it alone while it does not pay.

/// With this many entries a cache starts afresh, so that it stays in the processor's. They just fit
/// into a hash table of 4,096 buckets.
pub(super) const MOST_ENTRIES: usize = 3584;

/// Keeps the score of a cache. After a long stretch of mostly misses it has the cache tried only now
/// and then, which is enough to notice when the text starts to repeat.
#[derive(Default)]
pub(super) struct Backoff {
    /// The misses that hits have not made up for.
    debt: u32,
    skips_left: u32,
}

impl Backoff {
    const MAX_DEBT: u32 = 256;
    const MISSES_PER_HIT: u32 = 4;
    /// One less than a prime, so that the tries do not fall in step with a pattern in the text.
    const SKIPS: u32 = 22;

    /// Whether to use the cache this time.
    #[inline]
    pub(super) fn should_try(&mut self) -> bool {
        let skips = self.skips_left > 0;
        if skips {
            self.skips_left -= 1;
        }
        !skips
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

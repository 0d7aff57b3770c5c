//! Stamps: the generation numbers by which stale handles are caught. Whatever is created gets a new
//! stamp, which differs from those that its row had before and from those of other `Ir`s.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stamp(pub(super) NonZeroU32);

impl Stamp {
    /// Whether this stamp was allocated before `other`. Correct if they are less than 2³¹ apart.
    #[inline]
    pub(super) fn is_older_than(self, other: Self) -> bool {
        self.0.get().wrapping_sub(other.0.get()).cast_signed() < 0
    }
}

/// Allocates stamps in batches from a counter that the whole process shares.
///
/// The counter wraps around, after which a stale handle could match again. Stamps that an `Ir`
/// reserves and never uses bring that closer, so a batch is only an eighth of what it has used so
/// far.
#[derive(Default)]
pub(super) struct Stamps {
    next: u32,
    end: u32,
    reserved: u32,
}

const LARGEST_BATCH: u32 = 1 << 10;

impl Stamps {
    #[inline(always)]
    pub(super) fn fresh(&mut self) -> Stamp {
        match NonZeroU32::new(self.next) {
            Some(number) if self.next != self.end => {
                self.next = self.next.wrapping_add(1);
                Stamp(number)
            }
            _ => self.first_of_batch(),
        }
    }

    #[cold]
    #[inline(never)]
    fn first_of_batch(&mut self) -> Stamp {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        let size = (self.reserved / 8 + 1).min(LARGEST_BATCH);
        self.reserved = self.reserved.saturating_add(size);
        self.next = NEXT.fetch_add(size, Ordering::Relaxed);
        self.end = self.next.wrapping_add(size);
        self.fresh()
    }
}

/// A number that the process gives out only once. It names an `Ir` or a transaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Serial(u64);

impl Serial {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

//! Stamps, which tell a row's present occupant from all earlier ones and from other `Ir`s' rows.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stamp(pub(super) NonZeroU32);

impl Stamp {
    /// Whether this was drawn before `other`. The answer is right within 2³¹ stamps.
    #[inline]
    pub(super) fn is_older_than(self, other: Self) -> bool {
        self.0.get().wrapping_sub(other.0.get()).cast_signed() < 0
    }
}

/// Draws stamps in batches from a counter that the whole process shares.
///
/// The counter wraps around, so what an `Ir` leaves unused shortens the time for which a stale
/// handle is caught. A batch is therefore an eighth of what the `Ir` has used so far.
#[derive(Default)]
pub(super) struct Stamps {
    next: u32,
    end: u32,
    drawn: u32,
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
        let size = (self.drawn / 8 + 1).min(LARGEST_BATCH);
        self.drawn = self.drawn.saturating_add(size);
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

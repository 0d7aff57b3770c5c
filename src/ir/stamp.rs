//! Stamps, which tell a row's present occupant from all earlier ones and from other `Ir`s' rows.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stamp(pub(super) NonZeroU32);

/// Draws stamps in blocks from a counter that the whole process shares.
#[derive(Default)]
pub(super) struct Stamps {
    /// The next stamp, or a multiple of `BLOCK` if the block is used up.
    next: u32,
}

const BLOCK: u32 = 1 << 10;

static NEXT_BLOCK: AtomicU32 = AtomicU32::new(0);

impl Stamps {
    #[inline]
    pub(super) fn fresh(&mut self) -> Stamp {
        if self.next.is_multiple_of(BLOCK) {
            self.next = NEXT_BLOCK.fetch_add(BLOCK, Ordering::Relaxed) + 1;
        }
        let stamp = NonZeroU32::new(self.next).expect("a block's first number is skipped");
        self.next = self.next.wrapping_add(1);
        Stamp(stamp)
    }
}

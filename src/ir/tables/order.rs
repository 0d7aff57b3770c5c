//! Order numbers, which tell in one comparison which of two ops in a block comes first.
//!
//! The numbers are always valid, so that readers need no write access. An op takes a number in the
//! gap between its neighbours. When there is none, the smallest aligned range of numbers around
//! it that is sparse enough is spread out evenly. Larger ranges must be sparser, which makes an
//! insertion amortised logarithmic (Bender et al., "Two simplified algorithms for maintaining
//! order in a list").

use super::{Journal, NONE, Tables};

/// One more than the largest number.
const END: u64 = 1 << 32;
/// The number of a block's only op. Blocks mostly grow at the end.
const FIRST: u64 = END / 8;
/// The gap left when a block grows at either end.
const STRIDE: u64 = 512;

/// A number for an op between neighbours with these numbers, unless they leave no gap.
#[inline(always)]
pub(super) fn order_between(prev: Option<u32>, next: Option<u32>) -> Option<u32> {
    let (low, high) = (prev.map_or(0, |prev| u64::from(prev) + 1), next.map_or(END, u64::from));
    let half = (high - low) / 2;
    let order = match (prev, next) {
        (None, None) => FIRST,
        (_, None) => low + half.min(STRIDE),
        (None, _) => high - (high - half).min(STRIDE),
        _ => low + half,
    };
    (low != high).then_some(order as u32)
}

impl Tables {
    /// Renumbers `op`, for which there is no gap at the number `around`, and as few neighbours as
    /// possible.
    #[cold]
    pub(super) fn renumber_around(&mut self, j: impl Journal, op: u32, around: u64) {
        let (mut first, mut last, mut count) = (op, op, 1);
        // Building in front of a terminator is common, and only the terminator is in the way.
        let next = self.next_op(op);
        if next != NONE && self.next_op(next) == NONE && around + 2 * STRIDE < END {
            return self.spread(j, op, 2, around + STRIDE, STRIDE);
        }
        // The least gap grows by an eighth per level, which leaves room for 99 million ops.
        let mut least_gap = 1.0;
        for level in 1..=32 {
            let (size, start) = (1 << level, around >> level << level);
            while self.op_places[first].prev != NONE
                && self.order(self.op_places[first].prev) >= start
            {
                (first, count) = (self.op_places[first].prev, count + 1);
            }
            while self.next_op(last) != NONE && self.order(self.next_op(last)) < start + size {
                (last, count) = (self.next_op(last), count + 1);
            }
            least_gap *= 1.125;
            if count as f64 * least_gap <= size as f64 || size == END {
                let gap = size / count;
                return self.spread(j, first, count, start + gap / 2, gap);
            }
        }
    }

    /// Gives `count` ops, from `op` on, numbers that begin at `start` and are `gap` apart.
    fn spread(&mut self, j: impl Journal, mut op: u32, count: u64, start: u64, gap: u64) {
        for n in 0..count {
            self.op_places.edit(j, op).order = (start + n * gap) as u32;
            op = self.next_op(op);
        }
    }

    #[inline]
    fn order(&self, op: u32) -> u64 {
        self.op_places[op].order.into()
    }
}

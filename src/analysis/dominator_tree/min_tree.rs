//! A list of keys in which the small ones of any range are found quickly.

use std::ops::Range;

use smallvec::SmallVec;

/// A segment tree. The keys are its second half, and each entry `n` of the first half is the least
/// of the entries `2n` and `2n + 1`. Entry 0 is unused.
#[derive(Debug, Default)]
pub(super) struct MinTree(Vec<u32>);

impl MinTree {
    /// Replaces the keys by those that `fill` pushes. Linear.
    pub(super) fn refill(&mut self, fill: impl FnOnce(&mut Vec<u32>)) {
        self.0.clear();
        fill(&mut self.0);
        let len = self.0.len();
        self.0.extend_from_within(..);
        (1..len).rev().for_each(|entry| self.update(entry));
    }

    /// Changes a key. Logarithmic.
    pub(super) fn set(&mut self, number: usize, key: u32) {
        let mut entry = self.0.len() / 2 + number;
        self.0[entry] = key;
        while entry > 1 {
            entry /= 2;
            let old = self.0[entry];
            self.update(entry);
            if self.0[entry] == old {
                break;
            }
        }
    }

    /// Visits each key in a range that is at most `limit`, after its number. Logarithmic for the
    /// call, and for each such key.
    pub(super) fn for_each_at_most(
        &self,
        numbers: Range<usize>,
        limit: u32,
        mut visit: impl FnMut(usize, u32),
    ) {
        let len = self.0.len() / 2;
        // First the entries that together cover the range.
        let mut pending = SmallVec::<[usize; 64]>::new();
        let (mut start, mut end) = (len + numbers.start, len + numbers.end);
        while start < end {
            if start % 2 == 1 {
                pending.push(start);
            }
            if end % 2 == 1 {
                pending.push(end - 1);
            }
            (start, end) = (start.div_ceil(2), end / 2);
        }
        while let Some(entry) = pending.pop() {
            if self.0[entry] > limit {
                continue;
            }
            match entry.checked_sub(len) {
                Some(number) => visit(number, self.0[entry]),
                None => pending.extend([2 * entry + 1, 2 * entry]),
            }
        }
    }

    fn update(&mut self, entry: usize) {
        self.0[entry] = self.0[2 * entry].min(self.0[2 * entry + 1]);
    }
}

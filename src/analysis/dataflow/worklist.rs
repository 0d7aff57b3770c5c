//! The order in which the solvers work.
//!
//! Items are numbered so that, apart from loops and calls, each comes after those that it depends
//! on. The worklist sweeps over them again and again, and skips those that are not queued. So a loop
//! header is visited once for all of its back edges, and not once for each.

use super::lists::reset;

/// The way in which states move through the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// As control does.
    #[default]
    Forward,
    /// Against the flow of control.
    Backward,
}

#[derive(Debug, Default)]
pub(super) struct Worklist {
    /// The places in the sweep of the queued items.
    queued: BitTree,
    /// The items to queue once nothing else is left. It may have duplicates.
    postponed: Vec<u32>,
    /// The place at which the sweep goes on.
    cursor: usize,
    len: usize,
    direction: Direction,
}

/// A set of numbers. The lowest level has a bit for each number, and each other level has a bit for
/// each word below it that is not zero. So finding the next number is logarithmic, to the base 64.
#[derive(Debug, Default)]
struct BitTree {
    levels: [Vec<u64>; 6],
    height: usize,
}

impl Worklist {
    /// Empties the worklist, for items below `len`.
    pub(super) fn reset(&mut self, len: usize, direction: Direction) {
        self.queued.reset(len);
        self.postponed.clear();
        (self.cursor, self.len, self.direction) = (0, len, direction);
    }

    #[inline]
    pub(super) fn push(&mut self, item: u32) {
        self.queued.insert(self.mirrored(item as usize));
    }

    /// Queues an item that is costly to visit, so that one visit serves as many changes as possible.
    pub(super) fn postpone(&mut self, item: u32) {
        self.postponed.push(item);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<u32> {
        let place = self.queued.first_from(self.cursor).or_else(|| self.start_sweep())?;
        self.queued.remove(place);
        self.cursor = place + 1;
        Some(self.mirrored(place) as u32)
    }

    fn start_sweep(&mut self) -> Option<usize> {
        self.queued.first_from(0).or_else(|| {
            while let Some(item) = self.postponed.pop() {
                self.push(item);
            }
            self.queued.first_from(0)
        })
    }

    /// Turns an item into its place in the sweep, or back.
    #[inline]
    fn mirrored(&self, number: usize) -> usize {
        match self.direction {
            Direction::Forward => number,
            Direction::Backward => self.len - 1 - number,
        }
    }
}

impl BitTree {
    fn reset(&mut self, mut len: usize) {
        self.height = 0;
        while self.height == 0 || len > 1 {
            len = len.div_ceil(64);
            reset(&mut self.levels[self.height], len, 0);
            self.height += 1;
        }
    }

    #[inline]
    fn insert(&mut self, mut number: usize) {
        for level in &mut self.levels[..self.height] {
            let word = &mut level[number / 64];
            let was_zero = *word == 0;
            *word |= 1 << (number % 64);
            if !was_zero {
                return;
            }
            number /= 64;
        }
    }

    #[inline]
    fn remove(&mut self, mut number: usize) {
        for level in &mut self.levels[..self.height] {
            let word = &mut level[number / 64];
            *word &= !(1 << (number % 64));
            if *word != 0 {
                return;
            }
            number /= 64;
        }
    }

    /// The least number in the set that is not below `start`.
    #[inline]
    fn first_from(&self, mut start: usize) -> Option<usize> {
        for (height, level) in self.levels[..self.height].iter().enumerate() {
            let rest = level.get(start / 64)? >> (start % 64);
            if rest != 0 {
                let mut number = start + rest.trailing_zeros() as usize;
                for below in self.levels[..height].iter().rev() {
                    number = number * 64 + below[number].trailing_zeros() as usize;
                }
                return Some(number);
            }
            start = start / 64 + 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_behind_the_sweep_waits_for_the_next_and_a_postponed_one_for_the_last() {
        for (direction, expected) in [
            (Direction::Forward, [64, 4096, 299_999, 0, 7]),
            (Direction::Backward, [4096, 64, 0, 299_999, 7]),
        ] {
            let mut worklist = Worklist::default();
            worklist.reset(300_000, direction);
            worklist.postpone(7);
            [4096, 64, 64].into_iter().for_each(|item| worklist.push(item));
            let mut order = Vec::from_iter(worklist.pop());
            [0, 299_999].into_iter().for_each(|item| worklist.push(item));
            order.extend(std::iter::from_fn(|| worklist.pop()));
            assert_eq!(order, expected);
        }
    }
}

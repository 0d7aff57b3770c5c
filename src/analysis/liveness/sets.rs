//! Immutable sets of numbers that share their equal parts.
//!
//! A set is a binary trie of fixed height with 64 bits in each leaf. Every node is interned, so equal
//! sets have equal ids, and a set that differs from another in one number takes only one more path.
//! The functions recurse over the height, which is below 32.

use std::ops::Range;

use hashbrown::HashMap;

/// A set in some [`Sets`], or a node of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(u32);

/// Owns sets of the numbers below a limit.
#[derive(Debug)]
pub(super) struct Sets {
    /// For each node, its bits if it is a leaf, and otherwise the ids of its two halves.
    words: Vec<u64>,
    ids: HashMap<u64, Set>,
    /// The unions of inner nodes so far, by their height and operands.
    unions: HashMap<(u32, Set, Set), Set>,
    height: u32,
}

impl Set {
    /// At any height.
    pub(super) const EMPTY: Self = Self(0);
}

impl Sets {
    pub(super) fn new(limit: usize) -> Self {
        let height = limit.div_ceil(span(0)).next_power_of_two().ilog2();
        let ids = HashMap::from_iter([(0, Set::EMPTY)]);
        Self { words: vec![0], ids, unions: HashMap::new(), height }
    }

    /// The set of `numbers`, which are in rising order.
    pub(super) fn of_sorted(&mut self, numbers: &[usize]) -> Set {
        self.build(numbers, self.height)
    }

    pub(super) fn union(&mut self, a: Set, b: Set) -> Set {
        self.unite(a, b, self.height)
    }

    pub(super) fn without(&mut self, set: Set, numbers: Range<usize>) -> Set {
        self.remove(set, numbers, self.height)
    }

    pub(super) fn contains(&self, mut set: Set, number: usize) -> bool {
        for height in (0..self.height).rev() {
            set = self.halves(set)[number / span(height) % 2];
        }
        self.words[set.0 as usize] >> (number % span(0)) & 1 != 0
    }

    /// The numbers in rising order.
    pub(super) fn iter(&self, set: Set) -> impl Iterator<Item = usize> {
        // The nodes still to visit, each with its height and its first number.
        let mut pending = vec![(set, self.height, 0)];
        let (mut bits, mut base) = (0_u64, 0);
        std::iter::from_fn(move || {
            while bits == 0 {
                match pending.pop()? {
                    (Set::EMPTY, ..) => {}
                    (leaf, 0, first) => (bits, base) = (self.words[leaf.0 as usize], first),
                    (node, height, first) => {
                        let [low, high] = self.halves(node);
                        pending.push((high, height - 1, first + span(height - 1)));
                        pending.push((low, height - 1, first));
                    }
                }
            }
            let number = base + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(number)
        })
    }

    fn build(&mut self, numbers: &[usize], height: u32) -> Set {
        if numbers.is_empty() {
            return Set::EMPTY;
        } else if height == 0 {
            return self.intern(numbers.iter().fold(0, |bits, n| bits | 1 << (n % span(0))));
        }
        let middle = numbers.partition_point(|number| number % span(height) < span(height - 1));
        let halves =
            [&numbers[..middle], &numbers[middle..]].map(|half| self.build(half, height - 1));
        self.join(halves)
    }

    fn unite(&mut self, a: Set, b: Set, height: u32) -> Set {
        let (a, b) = (a.min(b), a.max(b));
        if a == Set::EMPTY || a == b {
            return b;
        } else if height == 0 {
            return self.intern(self.words[a.0 as usize] | self.words[b.0 as usize]);
        } else if let Some(&known) = self.unions.get(&(height, a, b)) {
            return known;
        }
        let (of_a, of_b) = (self.halves(a), self.halves(b));
        let halves = [0, 1].map(|half| self.unite(of_a[half], of_b[half], height - 1));
        let union = self.join(halves);
        self.unions.insert((height, a, b), union);
        union
    }

    /// `numbers` are counted from the node's first, and do not go beyond its last.
    fn remove(&mut self, set: Set, numbers: Range<usize>, height: u32) -> Set {
        if set == Set::EMPTY || numbers.is_empty() {
            return set;
        } else if numbers.len() == span(height) {
            return Set::EMPTY;
        } else if height == 0 {
            let mask = ((1 << numbers.len()) - 1) << numbers.start;
            return self.intern(self.words[set.0 as usize] & !mask);
        }
        let (Range { start, end }, middle) = (numbers, span(height - 1));
        let old @ [low, high] = self.halves(set);
        let new = [
            self.remove(low, start.min(middle)..end.min(middle), height - 1),
            self.remove(high, start.saturating_sub(middle)..end.saturating_sub(middle), height - 1),
        ];
        if new == old { set } else { self.join(new) }
    }

    fn halves(&self, node: Set) -> [Set; 2] {
        let word = self.words[node.0 as usize];
        [Set(word as u32), Set((word >> 32) as u32)]
    }

    fn join(&mut self, [low, high]: [Set; 2]) -> Set {
        self.intern(u64::from(low.0) | u64::from(high.0) << 32)
    }

    fn intern(&mut self, word: u64) -> Set {
        *self.ids.entry(word).or_insert_with(|| {
            self.words.push(word);
            Set(u32::try_from(self.words.len() - 1).expect("there are too many sets"))
        })
    }
}

/// How many numbers a node of this height covers.
fn span(height: u32) -> usize {
    (u64::BITS as usize) << height
}

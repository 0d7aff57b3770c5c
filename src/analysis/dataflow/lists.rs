//! Many short lists in one vector.

use std::iter::successors;

/// Numbered lists that only grow. Each is linked through `entries`, newest first.
#[derive(Debug)]
pub(super) struct Lists<T> {
    heads: Vec<u32>,
    entries: Vec<(T, u32)>,
}

/// A link that is past the end of `entries`.
const END: u32 = u32::MAX;

impl<T: Copy> Lists<T> {
    /// Starts again with `count` empty lists.
    pub(super) fn reset(&mut self, count: usize) {
        reset(&mut self.heads, count, END);
        self.entries.clear();
    }

    /// Adds an empty list, and returns its number.
    pub(super) fn add_list(&mut self) -> u32 {
        self.heads.push(END);
        self.heads.len() as u32 - 1
    }

    #[inline]
    pub(super) fn push(&mut self, list: u32, item: T) {
        let next = std::mem::replace(&mut self.heads[list as usize], self.entries.len() as u32);
        self.entries.push((item, next));
    }

    #[inline]
    pub(super) fn iter(&self, list: u32) -> impl Iterator<Item = T> {
        let entry = |link: u32| self.entries.get(link as usize);
        successors(entry(self.heads[list as usize]), move |&&(_, next)| entry(next))
            .map(|&(item, _)| item)
    }
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { heads: Vec::new(), entries: Vec::new() }
    }
}

/// Makes `table` hold `len` copies of `value`, in the memory that it has.
pub(super) fn reset<T: Clone>(table: &mut Vec<T>, len: usize, value: T) {
    table.clear();
    table.resize(len, value);
}

//! An op or block that has been queued again, ordered for the [worklist](super::worklist)'s heap.

use std::cmp::{Ordering, Reverse};

use crate::ir::{Block, Op};

pub(super) struct Entry {
    /// The number of deferrals (zero if this entry is not deferred), the position in the sweep, and
    /// a sequence number. The greatest tuple is popped first.
    pub(super) priority: (Reverse<u16>, Reverse<u32>, u32),
    pub(super) item: Item,
}

#[derive(Clone, Copy)]
pub(super) enum Item {
    Op(Op),
    Block(Block),
}

impl Entry {
    #[inline]
    pub(super) fn is_deferred(&self) -> bool {
        self.priority.0 != Reverse(0)
    }
}

impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.priority.cmp(&other.priority)
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.priority == other.priority
    }
}

impl Eq for Entry {}

//! Telling whether an op is nested in the root of a rewrite, without paying its depth each time.

use super::Pinned;
use crate::definition::Trait;
use crate::ir::{Ir, Op, Region, SparseMap};

/// The ops nested in a root, told from those that their uses lead to.
pub(super) struct Subtree {
    root: Op,
    /// Whether no use leads out of the root, so that there is nothing to tell.
    is_closed: bool,
    /// Whether each region that has been climbed through is inside.
    known: SparseMap<Region, bool>,
}

impl Subtree {
    pub(super) fn new(ir: &Ir, root: Op, pinned: &Pinned) -> Self {
        let is_closed = pinned.is_empty() && root.has_trait(ir, Trait::IsolatedFromAbove);
        Self { root, is_closed, known: SparseMap::default() }
    }

    /// As [`new`](Self::new), when it is not known whether an op outside uses a value in the root.
    pub(super) fn with_outside_users(root: Op) -> Self {
        Self { root, is_closed: false, known: SparseMap::default() }
    }

    /// Whether `op` is nested in the root. Amortised constant.
    #[inline]
    pub(super) fn contains(&mut self, ir: &Ir, op: Op) -> bool {
        op != self.root && (self.is_closed || self.climb(ir, op.parent_region(ir)))
    }

    /// Notes that something that may have regions has been put in `region`. What it brings in may
    /// still count as outside, but what it takes out never counts as inside.
    pub(super) fn moved_to(&mut self, ir: &Ir, region: Option<Region>) {
        if !self.contains_region(ir, region) {
            self.known = SparseMap::default();
        }
    }

    /// Whether `region` is nested in the root. Amortised constant.
    #[inline]
    pub(super) fn contains_region(&mut self, ir: &Ir, region: Option<Region>) -> bool {
        self.is_closed || self.climb(ir, region)
    }

    fn climb(&mut self, ir: &Ir, region: Option<Region>) -> bool {
        let outward = || std::iter::successors(region, |region| region.parent_region(ir));
        let mut climbed = 0;
        let answer = outward().find_map(|region| {
            let is_own = region.parent_op(ir) == self.root;
            let answer = is_own.then_some(true).or_else(|| self.known.get(&region).copied());
            climbed += usize::from(answer.is_none());
            answer
        });
        let is_inside = answer == Some(true);
        self.known.extend(outward().take(climbed).map(|region| (region, is_inside)));
        is_inside
    }
}

//! Testing whether an op is nested in the root of a rewrite, without climbing to the root each
//! time.

use super::Pinned;
use crate::definition::Trait;
use crate::ir::{Ir, Op, Region, SparseMap};

/// The ops nested in a root. Following a use can lead to an op outside it.
pub(super) struct Subtree {
    root: Op,
    /// Whether no use crosses the root's boundary, so that every op that is reached is inside.
    is_closed: bool,
    /// For each region that has been climbed through, whether it is inside the root.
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

    /// Records that ops or blocks have moved to `region`. Regions that moved into the root may
    /// still be reported as outside, but those that moved out are never reported as inside.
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
        let (mut climbed, mut is_inside) = (0, false);
        for region in outward() {
            if region.parent_op(ir) == self.root {
                is_inside = true;
                break;
            }
            if let Some(&known) = self.known.get(&region) {
                is_inside = known;
                break;
            }
            climbed += 1;
        }
        self.known.extend(outward().take(climbed).map(|region| (region, is_inside)));
        is_inside
    }
}

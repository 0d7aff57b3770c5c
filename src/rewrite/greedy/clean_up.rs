//! The clean-up of whole regions between two rounds of the greedy driver.

use super::RegionSimplify;
use super::run::Run;
use crate::ir::{Op, SparseSet};
use crate::rewrite::{Pinned, redundant_arguments};

impl Run<'_, '_> {
    /// Removes the dead code and redundant arguments that the worklist misses, such as cycles.
    pub(super) fn clean_up(&mut self) {
        self.erase_unreachable_blocks();
        if self.settings.region_simplify == RegionSimplify::Disabled {
            return;
        }
        if self.tracker.is_aggressive {
            self.replace_redundant_arguments();
        }
        let ir = &*self.ir;
        if self.without_dead_values == Some(ir.revision()) {
            return;
        }
        let mut regions =
            self.contents.nonlinear_regions.iter().filter(|region| region.is_live(ir));
        if regions.any(|&region| self.dead_code.may_hide_dead_values(ir, region)) {
            let pinned = self.current_pinned();
            let rw = &mut self.tracker.untracked_rewriter(self.ir);
            self.dead_code.erase_dead_values_except(rw, self.root, &pinned);
            self.without_dead_values = Some(self.ir.revision());
        }
    }

    fn replace_redundant_arguments(&mut self) {
        let (before, pinned) = (self.ir.revision(), self.current_pinned());
        for &region in &self.contents.nonlinear_regions {
            // A detached branch may pass other values, and a pattern may have moved the region out.
            if region.is_live(self.ir)
                && !pinned.contains(region.parent_op(self.ir))
                && self.tracker.subtree.contains_region(self.ir, Some(region))
            {
                let rw = &mut self.tracker.untracked_rewriter(self.ir);
                redundant_arguments::replace_in_region(rw, region);
            }
        }
        if self.ir.revision() != before {
            self.tracker.worklist.mark_all_dirty();
        }
    }

    /// Searches for pinned ops again, unless there were none at the start of the round.
    fn current_pinned(&self) -> Pinned {
        if self.tracker.pinned.is_empty() || !self.root.is_live(self.ir) {
            return Pinned::default();
        }
        Pinned::find(self.ir, self.root)
    }

    /// Erases the unreachable blocks. Returns the ops that still have a block that comes before all
    /// of its predecessors.
    pub(super) fn erase_unreachable_blocks(&mut self) -> SparseSet<Op> {
        let mut out_of_order = SparseSet::default();
        for &region in &self.contents.nonlinear_regions {
            if region.is_live(self.ir) && !self.dead_code.is_in_flow_order(self.ir, region) {
                let rw = &mut self.tracker.untracked_rewriter(self.ir);
                self.dead_code.erase_unreachable_in(rw, region);
                if !self.dead_code.is_in_flow_order(self.ir, region) {
                    out_of_order.insert(region.parent_op(self.ir));
                }
            }
        }
        out_of_order
    }
}

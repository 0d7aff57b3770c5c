//! Running the greedy driver on chosen ops, without visiting the rest of the IR.
//!
//! Each round sweeps only the selected ops. Constants are not pooled and regions are not cleaned up,
//! since both would need a walk over ops that were not chosen.

use super::Strictness;
use super::run::{EXTRA_OPS, Run};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SparseMap, SparseSet};
use crate::rewrite::subtree::Subtree;

/// The ops that a run may rewrite. It grows as far as its strictness allows.
pub(super) struct Selection {
    strictness: Strictness,
    /// In the order in which they were added.
    ops: Vec<Op>,
    members: SparseSet<Op>,
}

impl Selection {
    pub(super) fn new(ops: &[Op], strictness: Strictness) -> Self {
        let mut selection = Self { strictness, ops: Vec::new(), members: SparseSet::default() };
        ops.iter().for_each(|&op| selection.add(op));
        selection
    }

    pub(super) fn op_created(&mut self, op: Op) {
        if self.strictness != Strictness::ExistingOps {
            self.add(op);
        }
    }

    fn add(&mut self, op: Op) {
        if self.members.insert(op) {
            self.ops.push(op);
        }
    }
}

impl Run<'_, '_> {
    /// Rewrites the selected ops until nothing applies to them, and returns whether anything changed.
    pub(super) fn rewrite_selection(&mut self, selection: Selection) -> Result<bool, Diagnostic> {
        self.allow_rewrites_for(selection.ops.len() + EXTRA_OPS);
        self.tracker.subtree = Subtree::with_outside_users(self.root);
        self.tracker.selection = Some(selection);
        self.tracker.is_aggressive = false;
        let mut rounds = 0;
        while self.may_start_round(rounds)? {
            self.queue_selection();
            if !self.drain_worklist()? {
                break;
            }
            rounds += 1;
        }
        Ok(rounds != 0)
    }

    /// Whether the selection, if there is one, has `op` or can be extended by it.
    #[inline(always)]
    pub(super) fn select(&mut self, op: Op) -> bool {
        let Some(selection) = &mut self.tracker.selection else { return true };
        if selection.members.contains(&op) {
            return true;
        }
        if selection.strictness != Strictness::AnyOp {
            return false;
        }
        // New ops are members already, so patterns that create ops forever still hit the limit.
        selection.add(op);
        self.allow_rewrites_for(1);
        true
    }

    fn queue_selection(&mut self) {
        self.effects.clear();
        let worklist = &mut *self.tracker.worklist;
        worklist.mark_all_dirty();
        worklist.start_sweep();
        if let Some(Selection { ops, .. }) = &mut self.tracker.selection {
            ops.retain(|op| op.is_live(self.ir));
            ops.iter().for_each(|&op| worklist.append(op));
        }
    }
}

/// The innermost op in which all of `ops` are nested, if there is one. Linear in the ops, and if
/// they have different parents, also in their distinct ancestors.
#[track_caller]
pub(super) fn common_ancestor(ir: &Ir, ops: &[Op]) -> Option<Op> {
    let first_parent = ops.first()?.parent_op(ir)?;
    if ops.iter().all(|op| op.parent_op(ir) == Some(first_parent)) {
        return Some(first_parent);
    }
    let chain = Vec::from_iter(std::iter::successors(Some(first_parent), |op| op.parent_op(ir)));
    // An op outside the chain gets 0, since the place where it joins the chain is counted already.
    let mut heights = SparseMap::from_iter(chain.iter().copied().zip(0..));
    let mut highest = 0;
    for op in ops {
        let mut ancestor = op.parent_op(ir)?;
        while !heights.contains_key(&ancestor) {
            heights.insert(ancestor, 0);
            ancestor = ancestor.parent_op(ir)?;
        }
        highest = heights[&ancestor].max(highest);
    }
    Some(chain[highest])
}

//! Erasing the detached ops and modules that Python can no longer reach.
//!
//! Such a tree is erased at once, unless an op outside it uses something in it. It then waits for a
//! sweep, which also finds trees that only use each other. After a sweep that kept n ops, the next
//! comes n edits later, so sweeps take amortised constant time.

use foldhash::{HashMap, HashSet};
use ixir::ir::{InsertPoint, Ir, Op, Walk};

use super::State;

#[derive(Default)]
pub(super) struct Garbage {
    /// Roots that have lost their last hold.
    candidates: Vec<Op>,
    /// Roots that were still used.
    waiting: Vec<Op>,
    /// Ops that a rollback may turn into roots that nothing holds.
    revisit: Vec<Op>,
    edits_until_sweep: usize,
}

impl Garbage {
    pub(super) fn add_candidate(&mut self, root: Op) {
        self.candidates.push(root);
    }

    pub(super) fn note_edit(&mut self) {
        self.edits_until_sweep = self.edits_until_sweep.saturating_sub(1);
    }

    pub(super) fn revisit_after_rollback(&mut self, op: Op) {
        self.revisit.push(op);
    }

    pub(super) fn revisits(&self) -> usize {
        self.revisit.len()
    }

    /// `kept` is what [`revisits`](Self::revisits) was when the transaction began.
    pub(super) fn rolled_back(&mut self, kept: usize) {
        self.candidates.extend(self.revisit.drain(kept..));
    }

    pub(super) fn forget_rollbacks(&mut self) {
        self.revisit.clear();
    }
}

impl State {
    /// Erases the candidates that are garbage, and sweeps if it is time to.
    #[inline]
    pub(crate) fn collect(&mut self) {
        while let Some(root) = self.garbage.candidates.pop() {
            if self.is_unreachable(root) && self.edit().try_erase_op(root).is_err() {
                self.garbage.waiting.push(root);
            }
        }
        if !self.garbage.waiting.is_empty() && self.garbage.edits_until_sweep == 0 {
            self.sweep();
        }
    }

    /// Erases all garbage. Linear in it, and in the waiting trees that have to stay.
    pub(crate) fn sweep(&mut self) {
        let mut roots = std::mem::take(&mut self.garbage.waiting);
        roots.append(&mut self.garbage.candidates);
        let mut seen = HashSet::default();
        roots.retain(|&root| seen.insert(root) && self.is_unreachable(root));
        let needed = needed_roots(self, &roots);
        let (kept, dead): (Vec<_>, _) = roots.into_iter().partition(|root| needed.contains(root));
        if !dead.is_empty() {
            // In one block, they can be erased whatever uses there are among them.
            let ir = self.edit();
            let block = ir.create_block();
            dead.into_iter().for_each(|root| ir.insert_op(root, InsertPoint::End(block)));
            ir.erase_block(block);
        }
        self.garbage.edits_until_sweep =
            kept.iter().map(|&root| Walk::ops(root).iter(self).count()).sum();
        self.garbage.waiting = kept;
    }

    /// Whether `op` is a root that nothing holds. The answer may change with a rollback.
    fn is_unreachable(&mut self, op: Op) -> bool {
        if !self.transactions.is_empty() {
            self.garbage.revisit.push(op);
        }
        op.is_live(self) && op.parent_block(self).is_none() && !self.holds.contains(op)
    }
}

/// The ops that use a result of `op`, or one of the blocks directly in it or their arguments.
fn users_of_parts(ir: &Ir, op: Op) -> impl Iterator<Item = Op> {
    let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
    op.users(ir).chain(blocks.flat_map(|block| {
        block.users(ir).chain(block.arguments(ir).flat_map(|argument| argument.users(ir)))
    }))
}

/// Those of `roots` that an op in another tree uses, directly or through others of them.
fn needed_roots(ir: &Ir, roots: &[Op]) -> HashSet<Op> {
    let members =
        || roots.iter().flat_map(|&root| Walk::ops(root).iter(ir).map(move |op| (op, root)));
    let root_of: HashMap<Op, Op> = members().collect();
    let mut used_by = HashMap::<Op, Vec<Op>>::default();
    let mut pending = Vec::new();
    for (op, root) in members() {
        for user in users_of_parts(ir, op) {
            match root_of.get(&user) {
                Some(&other) if other == root => {}
                Some(&other) => used_by.entry(other).or_default().push(root),
                None => pending.push(root),
            }
        }
    }
    let mut needed = HashSet::default();
    while let Some(root) = pending.pop() {
        needed.insert(root);
        pending.extend(used_by.remove(&root).unwrap_or_default());
    }
    needed
}

//! The table of ops that dominate the current one, and so can replace it.
//!
//! Hashing every op with all that is nested in it would be quadratic in the depth. So an op with
//! regions is first looked up by a shallow hash, which includes only the number of nested ops. The
//! first op with a given shallow hash is stored under it. A later op that has that hash but is not
//! equivalent is stored under its full hash.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;

use crate::analysis::Equivalence;
use crate::ir::{Ir, Op, OpView, ScopedTable, Value};

const EQUIVALENCE: Equivalence = Equivalence::new().commutative();

#[derive(Default)]
pub(super) struct AvailableOps {
    table: ScopedTable<Entry>,
    /// For each block that dominates the current op, outermost first, the length of `table` at its
    /// start.
    block_starts: Vec<usize>,
    hasher: RandomState,
}

struct Entry {
    op: Op,
    scope: u64,
}

impl AvailableOps {
    pub(super) fn enter_block(&mut self) {
        self.block_starts.push(self.table.len());
    }

    /// Removes the ops of all but the outermost `depth` blocks.
    pub(super) fn leave_blocks(&mut self, depth: usize) {
        if let Some(&len) = self.block_starts.get(depth) {
            self.table.truncate(len);
            self.block_starts.truncate(depth);
        }
    }

    /// Returns an equivalent op that was inserted with the same `scope`, or else inserts this one.
    /// `size` is the number of ops nested in it.
    #[inline(always)]
    pub(super) fn find_or_insert(&mut self, view: OpView<'_>, size: u64, scope: u64) -> Option<Op> {
        let (ir, op) = (view.ir(), view.op());
        let mut hasher = self.hasher.build_hasher();
        EQUIVALENCE.hash_shallow(view, &mut hasher);
        if size != 0 {
            hasher.write_u64(size);
        }
        let is_match = |entry: &Entry| entry.scope == scope && are_equivalent(ir, entry.op, op);
        let (mut hash, mut is_hash_taken) = (hasher.finish().wrapping_add(scope), false);
        let mut found = self.table.find(hash, |entry| {
            is_hash_taken = true;
            is_match(entry)
        });
        if found.is_none() && is_hash_taken && size != 0 {
            hash = self.full_hash(ir, op).wrapping_add(scope);
            found = self.table.find(hash, is_match);
        }
        let found = found.map(|entry| entry.op);
        if found.is_none() {
            self.table.push(hash, Entry { op, scope });
        }
        found
    }

    #[inline(never)]
    fn full_hash(&self, ir: &Ir, op: Op) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        EQUIVALENCE.hash_op_with(ir, op, &mut hasher, Value::to_bits);
        hasher.finish()
    }
}

#[inline(never)]
fn are_equivalent(ir: &Ir, a: Op, b: Op) -> bool {
    EQUIVALENCE.holds(ir, a, b)
}

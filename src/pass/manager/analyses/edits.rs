//! A summary of the edits that were made since the cache of analyses was last used.

use crate::ir::{Change, Ir, Op, SparseMap, SparseSet};

#[derive(Default)]
pub(super) struct Edits {
    /// The ops that were edited or have an edit inside.
    pub(super) enclosing: SparseSet<Op>,
    /// For each op, those directly in it that were inserted, moved or changed.
    pub(super) children: SparseMap<Op, Vec<Op>>,
    /// The ops that may have new children which `children` does not list.
    pub(super) restructured: SparseSet<Op>,
}

impl Edits {
    pub(super) fn add(&mut self, ir: &Ir, change: Change) {
        let (innermost, child) = match change {
            Change::Op(op) => (op, op.parent_op(ir).map(|parent| (parent, op))),
            Change::Placed { op, parent } => (parent, Some((parent, op))),
            Change::Block(op) => (op, None),
            Change::Regions(op) => {
                self.restructured.insert(op);
                (op, None)
            }
        };
        if let Some((parent, op)) = child {
            self.children.entry(parent).or_default().push(op);
        }
        for op in innermost.ancestors(ir) {
            if !self.enclosing.insert(op) {
                break;
            }
        }
    }
}

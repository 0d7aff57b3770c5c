//! What must stay in the root of a rewrite because an op outside it, such as a detached one, uses it.

use crate::analysis::find_outside_use;
use crate::definition::Trait;
use crate::ir::{Ir, Op, Region, SparseSet, Value, Walk};

/// The definitions in a root that are used from outside. There are rarely any.
#[derive(Default)]
pub(crate) struct Pinned {
    /// The values that are used, and the arguments of the blocks that are.
    pub(super) values: Vec<Value>,
    /// The ops that define those values or blocks, and all ops around them.
    ops: SparseSet<Op>,
}

impl Pinned {
    /// Linear in the ops in `root` and in the uses of their values. `ops` are all those ops, in
    /// any order.
    pub(crate) fn find(ir: &Ir, root: Op, ops: impl Iterator<Item = Op>) -> Self {
        let mut pinned = Self::default();
        if !is_self_contained(ir, root, ops) {
            find_outside_use(ir, Walk::blocks(root).iter(ir), |_, block, value| {
                match value {
                    Some(value) => pinned.values.push(value),
                    None => pinned.values.extend(block.arguments(ir)),
                }
                pinned
                    .add(ir, value.and_then(|value| value.defining_op(ir)).or(block.parent_op(ir)));
                false
            });
        }
        pinned
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.ops.is_empty()
    }

    #[inline]
    pub(super) fn contains(&self, op: Op) -> bool {
        !self.is_empty() && self.ops.contains(&op)
    }

    /// Notes that something, which may be pinned, has gone from one region to another.
    pub(super) fn moved(&mut self, ir: &Ir, from: Option<Region>, to: Option<Region>) {
        if from.is_some_and(|from| self.contains(from.parent_op(ir))) {
            self.add(ir, to.map(|to| to.parent_op(ir)));
        }
    }

    fn add(&mut self, ir: &Ir, mut next: Option<Op>) {
        while let Some(op) = next.filter(|&op| self.ops.insert(op)) {
            next = op.parent_op(ir);
        }
    }
}

/// A quick test that nothing is pinned. The ops in an isolated root use only what is defined in it,
/// so if they make as many uses as that has, no other op makes any.
fn is_self_contained(ir: &Ir, root: Op, ops: impl Iterator<Item = Op>) -> bool {
    if !root.has_trait(ir, Trait::IsolatedFromAbove) {
        return false;
    }
    let (mut made, mut received) = (0, 0);
    for op in ops {
        if op != root {
            made += op.num_operands(ir) + op.num_successors(ir);
            op.results(ir).for_each(|result| received += result.num_uses(ir));
        }
        if op.num_regions(ir) != 0 {
            for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
                received += block.num_uses(ir);
                block.arguments(ir).for_each(|argument| received += argument.num_uses(ir));
            }
        }
    }
    made == received
}

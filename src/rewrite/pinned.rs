//! Finding the *pinned* definitions: those inside the root of a rewrite that an op outside it, such
//! as a detached clone, uses. They must not be erased.

use crate::analysis::find_outside_use;
use crate::definition::Trait;
use crate::ir::{Ir, Op, OpView, Region, SparseSet, Value, Walk};

/// The definitions in a root that are used from outside. There are rarely any.
#[derive(Default)]
pub(super) struct Pinned {
    /// The values that are used from outside, and the arguments of the blocks that are.
    pub(super) values: Vec<Value>,
    /// The ops that define those values or blocks, and all ops around them.
    ops: SparseSet<Op>,
}

impl Pinned {
    /// Linear in the ops in `root` and in the uses of their values.
    pub(super) fn find(ir: &Ir, root: Op) -> Self {
        let mut uses = UseCount::default();
        root.for_each_view(
            ir,
            #[inline(always)]
            |op| uses.add(op, root),
        );
        Self::find_counted(ir, root, uses)
    }

    /// As [`find`](Self::find), when `root` and all ops in it have already been added to `uses`.
    pub(super) fn find_counted(ir: &Ir, root: Op, uses: UseCount) -> Self {
        let mut pinned = Self::default();
        if uses.made != uses.received || !root.has_trait(ir, Trait::IsolatedFromAbove) {
            find_outside_use(ir, Walk::blocks(root).iter(ir), |_, block, value| {
                match value {
                    Some(value) => pinned.values.push(value),
                    None => pinned.values.extend(block.arguments(ir)),
                }
                let definition = value.and_then(|value| value.defining_op(ir));
                pinned.add(ir, definition.or(block.parent_op(ir)));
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

    /// Records that ops or blocks, which may be pinned, have moved from one region to another.
    pub(super) fn moved(&mut self, ir: &Ir, from: Option<Region>, to: Option<Region>) {
        if from.is_some_and(|from| self.contains(from.parent_op(ir))) {
            self.add(ir, to.map(|to| to.parent_op(ir)));
        }
    }

    /// Pins an op and all ops around it.
    fn add(&mut self, ir: &Ir, mut next: Option<Op>) {
        while let Some(op) = next.filter(|&op| self.ops.insert(op)) {
            next = op.parent_op(ir);
        }
    }
}

/// A fast test that nothing is pinned. The ops in an isolated root use only what is defined in it.
/// So if they make as many uses as its definitions have, no op outside makes any.
#[derive(Clone, Copy, Default)]
pub(super) struct UseCount {
    made: usize,
    received: usize,
}

impl UseCount {
    #[inline(always)]
    pub(super) fn add(&mut self, op: OpView<'_>, root: Op) {
        if op.op() != root {
            self.made += op.num_operands() + op.num_successors();
            self.received += op.num_uses();
        }
        if op.has_regions() {
            self.received += uses_of_blocks(op.op(), op.ir());
        }
    }
}

/// The number of uses that an op's blocks and their arguments have.
fn uses_of_blocks(op: Op, ir: &Ir) -> usize {
    let mut count = 0;
    for region in op.regions(ir) {
        for block in region.blocks(ir) {
            count += block.num_uses(ir);
            block.arguments(ir).for_each(|argument| count += argument.num_uses(ir));
        }
    }
    count
}

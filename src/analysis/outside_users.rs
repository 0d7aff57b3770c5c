//! Finding the uses that keep a part of the IR from being erased.

use std::cell::LazyCell;

use crate::ir::{Block, Ir, Op, SparseSet, Value, Walk, WalkRoot};

impl Op {
    /// An op outside this one that uses a value or block nested in it, if there is any. The op
    /// cannot be erased while there is. In valid IR such a user is detached, as a fresh clone is.
    ///
    /// Uses of the op's own results do not count. Linear in the nested ops and the uses of their
    /// values.
    #[track_caller]
    pub fn outside_user(self, ir: &Ir) -> Option<Op> {
        outside_user(ir, self.into(), Some(self))
    }
}

/// An op outside the blocks of `root` that uses one of them, or a value defined in one. Linear in
/// those blocks' ops and in the uses of their values.
///
/// The user `except` is ignored. If `root` is an op, pass that, since its own uses are erased with
/// it.
pub(crate) fn outside_user(ir: &Ir, root: WalkRoot, except: Option<Op>) -> Option<Op> {
    find_outside_use(ir, Walk::blocks(root).iter(ir), |user, _, _| Some(user) != except)
}

/// Visits the uses of `blocks`, and of the values defined directly in them, by ops outside those
/// blocks. `stop` gets the user, the block, and the value unless the block itself is used. Returns
/// the first user for which `stop` returns true.
pub(crate) fn find_outside_use(
    ir: &Ir,
    blocks: impl Iterator<Item = Block> + Clone,
    mut stop: impl FnMut(Op, Block, Option<Value>) -> bool,
) -> Option<Op> {
    let inside = LazyCell::new(|| blocks.clone().collect::<SparseSet<Block>>());
    blocks.clone().find_map(|block| {
        let mut stops_at = |user: Op, value| {
            let parent = user.parent_block(ir);
            parent.is_none_or(|parent| parent != block && !inside.contains(&parent))
                && stop(user, block, value)
        };
        let mut values = block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir)));
        block.users(ir).find(|&user| stops_at(user, None)).or_else(|| {
            values.find_map(|value| value.users(ir).find(|&user| stops_at(user, Some(value))))
        })
    })
}

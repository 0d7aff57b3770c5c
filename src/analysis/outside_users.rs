//! Finding the uses that keep a part of the IR from being erased.

use std::cell::LazyCell;

use crate::ir::{Block, Ir, Op, SparseSet, Value, Walk, WalkRoot};

/// An op in none of the blocks of `root` that uses one of them, or a value defined in one. Linear
/// in those blocks' ops and in the uses of their values.
///
/// If `root` is an op, pass it as `except` too: what it uses itself goes when it does.
pub(crate) fn outside_user(ir: &Ir, root: WalkRoot, except: Option<Op>) -> Option<Op> {
    find_outside_use(ir, Walk::blocks(root).iter(ir), |user, _, _| Some(user) != except)
}

/// Goes through the uses of `blocks`, and of the values defined directly in them, by ops that are in
/// none of them. `stop` gets the user, the block, and the value unless the block itself is used.
/// Returns the first user for which it answers true.
pub(crate) fn find_outside_use(
    ir: &Ir,
    blocks: impl Iterator<Item = Block> + Clone,
    mut stop: impl FnMut(Op, Block, Option<Value>) -> bool,
) -> Option<Op> {
    let inside = LazyCell::new(|| blocks.clone().collect::<SparseSet<Block>>());
    blocks.clone().find_map(|block| {
        let mut stops_at = |user: Op, value| {
            let home = user.parent_block(ir);
            home.is_none_or(|home| home != block && !inside.contains(&home))
                && stop(user, block, value)
        };
        let mut values = block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir)));
        block.users(ir).find(|&user| stops_at(user, None)).or_else(|| {
            values.find_map(|value| value.users(ir).find(|&user| stops_at(user, Some(value))))
        })
    })
}

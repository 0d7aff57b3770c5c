//! Finding the uses that keep a part of the IR from being erased.

use std::cell::LazyCell;

use crate::ir::{Block, Ir, Op, SparseSet, Walk, WalkRoot};

/// An op in none of the blocks of `root` that uses one of them, or a value defined in one. Linear
/// in those blocks' ops and in the uses of their values.
///
/// If `root` is an op, pass it as `except` too: what it uses itself goes when it does.
pub(crate) fn outside_user(ir: &Ir, root: WalkRoot, except: Option<Op>) -> Option<Op> {
    let blocks = || Walk::blocks(root).iter(ir);
    let inside = LazyCell::new(|| blocks().collect::<SparseSet<Block>>());
    blocks().find_map(|block| {
        let values = block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir)));
        block.users(ir).chain(values.flat_map(|value| value.users(ir))).find(|&user| {
            let home = user.parent_block(ir);
            Some(user) != except && home.is_none_or(|home| home != block && !inside.contains(&home))
        })
    })
}

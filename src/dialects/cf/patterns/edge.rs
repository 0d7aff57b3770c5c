//! Redirecting the edges between blocks.

use smallvec::SmallVec;

use crate::dialects::cf::Br;
use crate::ir::{Block, Build, InsertPoint, Ir, Op, SparseSet, Use, Value, ValueKind};
use crate::rewrite::Rewriter;

pub(super) type Values = SmallVec<[Value; 4]>;

/// Replaces a terminator by a plain branch, which takes over its attributes.
pub(super) fn jump(rw: &mut Rewriter<'_>, op: Op, target: Block, arguments: &[Value]) {
    let new = Br::build(rw, arguments, target);
    rw.set_attributes(*new, op.attributes(rw));
    rw.erase_op(op);
}

/// The only edge into the block of `op`.
pub(super) fn only_entrance(op: Op, ir: &Ir) -> Option<Use<Block>> {
    let block = op.parent_block(ir)?;
    block.first_use(ir).filter(|_| block.has_one_use(ir))
}

/// If `start` does nothing but branch, points it and each such block after it at the end of their
/// chain, which it returns. So no chain is followed twice.
pub(super) fn shorten_chain(rw: &mut Rewriter<'_>, start: Block) -> Option<Block> {
    /// A path into an endless loop of empty blocks is left as written if it is cheap to follow.
    const SHORT: usize = 16;
    let mut links: SmallVec<[Br; 4]> = SmallVec::from_elem(forwarder(start, rw)?, 1);
    let (mut end, mut seen) = (links[0].target(rw), SparseSet::default());
    while let Some(link) = forwarder(end, rw) {
        if end == start || !seen.insert(end) {
            if links.len() <= SHORT {
                return None;
            }
            break;
        }
        links.push(link);
        end = link.target(rw);
    }
    links.into_iter().rev().for_each(|link| hop(rw, link, end));
    (end != start).then_some(end)
}

/// Makes a branch to a link of a [shortened](shorten_chain) chain go to its `end`.
pub(super) fn hop(rw: &mut Rewriter<'_>, op: Br, end: Block) {
    let target = op.target(rw);
    if target != end {
        let arguments = passed_on(rw, target, &op.operands(rw).collect::<Values>());
        // Erasing the old branch is what tells the driver that its target has lost an edge.
        let outer = rw.loc();
        rw.set_loc(op.loc(rw));
        rw.with_insert_point(InsertPoint::Before(*op), |rw| jump(rw, *op, end, &arguments));
        rw.set_loc(outer);
    }
}

/// Moves an edge past the blocks that do nothing but branch, and says whether there were any.
pub(super) fn skip(rw: &mut Rewriter<'_>, target: &mut Block, arguments: &mut Vec<Value>) -> bool {
    let Some(end) = shorten_chain(rw, *target) else { return false };
    (*arguments, *target) = (passed_on(rw, *target, arguments).into_vec(), end);
    true
}

/// The branch of a block that holds nothing else, and whose arguments nothing else uses.
#[inline]
pub(super) fn forwarder(block: Block, ir: &Ir) -> Option<Br> {
    let branch = block.first_op(ir)?.cast::<Br>(ir)?;
    let mut users = block.arguments(ir).flat_map(|argument| argument.users(ir));
    users.all(|user| user == *branch).then_some(branch)
}

/// What a [`forwarder`] block passes on when it gets `arguments`.
fn passed_on(ir: &Ir, link: Block, arguments: &[Value]) -> Values {
    let operands = link.first_op(ir).into_iter().flat_map(|branch| branch.operands(ir));
    let resolve = |value: Value| match value.kind(ir) {
        ValueKind::Argument { block, number } if block == link => arguments[number],
        _ => value,
    };
    operands.map(resolve).collect()
}

//! Redirecting the edges between blocks.

use smallvec::SmallVec;

use crate::dialects::cf::Br;
use crate::ir::{Block, Build, InsertPoint, Ir, Op, SparseSet, Use, Value, ValueKind};
use crate::rewrite::Rewriter;

pub(super) type Values = SmallVec<[Value; 4]>;

/// Replaces a terminator by a plain branch, which takes over its attributes.
pub(super) fn replace_with_branch(
    rw: &mut Rewriter<'_>,
    op: Op,
    target: Block,
    arguments: &[Value],
) {
    let new = Br::build(rw, arguments, target);
    rw.copy_attributes(op, *new);
    rw.erase_op(op);
}

/// The only edge into the block of `op`.
pub(super) fn only_incoming_edge(op: Op, ir: &Ir) -> Option<Use<Block>> {
    let block = op.parent_block(ir)?;
    block.first_use(ir).filter(|_| block.has_one_use(ir))
}

/// If `start` is the first of a chain of blocks that do nothing but branch, makes each of them
/// branch directly to the end of the chain, and returns that block. This path compression keeps a
/// chain from being followed twice.
pub(super) fn shorten_chain(rw: &mut Rewriter<'_>, start: Block) -> Option<Block> {
    /// A chain up to this length that ends in an infinite loop of empty blocks is left unchanged.
    const SHORT: usize = 16;
    let mut links: SmallVec<[Br; 4]> = SmallVec::from_elem(forwarding_branch(start, rw)?, 1);
    let (mut end, mut seen) = (links[0].target(rw), SparseSet::default());
    while let Some(link) = forwarding_branch(end, rw) {
        if end == start || !seen.insert(end) {
            if links.len() <= SHORT {
                return None;
            }
            break;
        }
        links.push(link);
        end = link.target(rw);
    }
    links.into_iter().rev().for_each(|link| redirect_to_end(rw, link, end));
    (end != start).then_some(end)
}

/// Redirects a branch to a block of a [shortened](shorten_chain) chain to the chain's `end`.
pub(super) fn redirect_to_end(rw: &mut Rewriter<'_>, op: Br, end: Block) {
    let target = op.target(rw);
    if target != end {
        let arguments = forwarded_arguments(rw, target, &op.operands(rw).collect::<Values>());
        // Erasing the old branch is what tells the driver that its target has lost an edge.
        let outer = rw.loc();
        rw.set_loc(op.loc(rw));
        rw.with_insert_point(InsertPoint::Before(*op), |rw| {
            replace_with_branch(rw, *op, end, &arguments)
        });
        rw.set_loc(outer);
    }
}

/// Moves an edge past the blocks that do nothing but branch. Returns whether there were any.
pub(super) fn skip_forwarding_blocks(
    rw: &mut Rewriter<'_>,
    target: &mut Block,
    arguments: &mut Vec<Value>,
) -> bool {
    let Some(end) = shorten_chain(rw, *target) else { return false };
    (*arguments, *target) = (forwarded_arguments(rw, *target, arguments).into_vec(), end);
    true
}

/// The `cf.br` of a block that has no other op, if nothing else uses the block's arguments.
#[inline]
pub(super) fn forwarding_branch(block: Block, ir: &Ir) -> Option<Br> {
    let branch = block.first_op(ir)?.cast::<Br>(ir)?;
    let mut users = block.arguments(ir).flat_map(|argument| argument.users(ir));
    users.all(|user| user == *branch).then_some(branch)
}

/// The values that a block with a [`forwarding_branch`] passes on when it receives `arguments`.
fn forwarded_arguments(ir: &Ir, link: Block, arguments: &[Value]) -> Values {
    let operands = link.first_op(ir).into_iter().flat_map(|branch| branch.operands(ir));
    let resolve = |value: Value| match value.kind(ir) {
        ValueKind::Argument { block, number } if block == link => arguments[number],
        _ => value,
    };
    operands.map(resolve).collect()
}

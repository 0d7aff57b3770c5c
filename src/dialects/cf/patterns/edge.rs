//! Redirecting and removing the edges between blocks.

use smallvec::SmallVec;

use crate::dialects::cf::Br;
use crate::ir::{Block, Build, InsertPoint, Ir, Op, SparseSet, Use, Value, ValueKind};
use crate::rewrite::Rewriter;

pub(super) type Values = SmallVec<[Value; 4]>;

/// Replaces a terminator by a plain branch, which takes over its attributes.
pub(super) fn jump(rw: &mut Rewriter<'_>, op: Op, target: Block, arguments: &[Value]) {
    let old: SmallVec<[Block; 2]> = op.successors(rw).collect();
    let new = Br::build(rw, arguments, target);
    rw.set_attributes(*new, op.attributes(rw));
    rw.erase_op(op);
    erase_orphans(rw, old);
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
        rw.set_operands(*op, &arguments);
        rw.set_successor(*op, 0, end);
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

/// Erases those of `blocks` that are plainly cut off now, and those that only they led to.
///
/// The driver would do so at the end of its round. But their edges keep blocks from merging, and a
/// run of branches that each decide the next would then take a round for each.
pub(super) fn erase_orphans(rw: &mut Rewriter<'_>, blocks: impl IntoIterator<Item = Block>) {
    let mut pending: SmallVec<[Block; 4]> = blocks.into_iter().collect();
    let mut orphans = SmallVec::<[Block; 4]>::new();
    while let Some(block) = pending.pop() {
        for block in cut_off_with(block, rw).into_iter().flatten() {
            let Some(last) = block.last_op(rw) else { continue };
            pending.extend(last.successors(rw));
            rw.erase_op(last);
            // This keeps it valid if other code that is cut off still uses its values.
            let arguments: Values = block.arguments(rw).collect();
            rw.set_insert_point(InsertPoint::End(block));
            Br::build(rw, &arguments, block);
            orphans.push(block);
        }
    }
    for block in orphans.into_iter().rev() {
        let values = || block.arguments(rw).chain(block.ops(rw).flat_map(|op| op.results(rw)));
        if !values().any(|value| value.is_used_outside_of_block(rw, block)) {
            rw.erase_block(block);
        }
    }
}

/// The blocks that lead to `block`, with itself, if they are few and the entry is not among them.
/// One that already branches only to itself is left alone.
fn cut_off_with(block: Block, ir: &Ir) -> Option<SmallVec<[Block; 16]>> {
    const EDGES: usize = 16;
    if block.has_one_use(ir) && block.successors(ir).eq([block]) {
        return None;
    }
    let (mut found, mut done, mut budget) =
        (SmallVec::<[Block; 16]>::from_elem(block, 1), 0, 0..EDGES);
    while let Some(&block) = found.get(done) {
        (!block.is_entry(ir) && block.last_op(ir)?.use_empty(ir)).then_some(())?;
        for before in block.predecessors(ir) {
            budget.next()?;
            if !found.contains(&before) {
                found.push(before);
            }
        }
        done += 1;
    }
    Some(found)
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

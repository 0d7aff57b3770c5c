//! Finding the blocks that the loss of an edge has made unreachable, without visiting their region.
//!
//! The search goes backwards from a block. If it runs out of predecessors before it meets the
//! entry, all the blocks that it has found are unreachable. It gives up at a predecessor that comes
//! before the block in the sweep: if that one is unreachable too, erasing it will start another
//! search. So with an unusual block order it can miss blocks, which are then erased at the end of
//! the round, but it never reports a reachable one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::worklist::Worklist;
use crate::ir::{Block, Ir, SparseSet};

/// If `start` is proved unreachable, returns it and the blocks that were reachable only through it.
/// Otherwise returns nothing.
///
/// A search that succeeds costs no more than erasing the blocks that it finds. One that fails
/// subtracts the edges that it followed from `budget`. At zero, only direct predecessors are
/// checked.
pub(super) fn find_unreachable(
    start: Block,
    ir: &Ir,
    worklist: &Worklist,
    budget: &mut usize,
) -> Vec<Block> {
    let position = |block| worklist.block_position(ir, block);
    let start_position = position(start);
    if start.predecessors(ir).any(|before| before != start && position(before) <= start_position) {
        return Vec::new();
    }
    let (mut found, mut is_found) = (Vec::new(), SparseSet::default());
    // The earliest candidate goes first, so that its predecessors have been classified already.
    let mut order = BinaryHeap::from([Reverse((start_position, 0))]);
    let (mut candidates, mut is_waiting) = (vec![start], SparseSet::default());
    while let Some(Reverse((own_position, index))) = order.pop() {
        let (candidate, known) = (candidates[index], found.len());
        is_waiting.remove(&candidate);
        if !is_found.insert(candidate) {
            continue;
        }
        found.push(candidate);
        // Search backwards, with the new part of `found` as the queue.
        let (mut done, mut edges, mut is_reached) = (known, 0, false);
        while let Some(&block) = found.get(done).filter(|_| !is_reached) {
            is_reached = block.is_entry(ir)
                || block.predecessors(ir).any(|before| {
                    edges += usize::from(block != candidate);
                    let is_new = is_found.insert(before);
                    if is_new {
                        found.push(before);
                    }
                    is_new && (position(before) <= own_position || *budget == 0)
                });
            done += 1;
        }
        if is_reached {
            *budget = budget.saturating_sub(edges);
            found.drain(known..).for_each(|block| _ = is_found.remove(&block));
        }
        // The successors of unreachable blocks may be unreachable too.
        for next in found[known..].iter().flat_map(|block| block.successors(ir)) {
            if position(next) >= start_position && is_waiting.insert(next) {
                order.push(Reverse((position(next), candidates.len())));
                candidates.push(next);
            }
        }
    }
    found
}

//! Finding the blocks that the loss of an edge has made unreachable, without visiting their region.
//!
//! The search goes backwards from a block. If it runs out of predecessors before it meets the entry,
//! all that it has found is unreachable. It gives up at a predecessor that the sweep visited before
//! the block: if that one is cut off too, erasing it will start another search. So a wrong order can
//! make it miss blocks, which the end of the round erases, but it never reports a reachable one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::worklist::Worklist;
use crate::ir::{Block, Ir, SparseSet};

/// If `start` is found to be unreachable, it and the blocks that only it led to. Otherwise nothing.
///
/// A search that succeeds costs no more than erasing what it finds. One that fails takes the edges
/// that it followed out of `budget`, and without a budget only direct predecessors are looked at.
pub(super) fn cut_off_with(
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
    // The earliest suspect goes first, so that its predecessors have been decided.
    let mut order = BinaryHeap::from([Reverse((start_position, 0))]);
    let (mut suspects, mut is_waiting) = (vec![start], SparseSet::default());
    while let Some(Reverse((own_position, index))) = order.pop() {
        let (suspect, known) = (suspects[index], found.len());
        is_waiting.remove(&suspect);
        if !is_found.insert(suspect) {
            continue;
        }
        found.push(suspect);
        let (mut done, mut edges, mut is_reached) = (known, 0, false);
        while let Some(&block) = found.get(done).filter(|_| !is_reached) {
            is_reached = block.is_entry(ir)
                || block.predecessors(ir).any(|before| {
                    edges += usize::from(block != suspect);
                    let is_new = is_found.insert(before);
                    found.extend(is_new.then_some(before));
                    is_new && (position(before) <= own_position || *budget == 0)
                });
            done += 1;
        }
        if is_reached {
            *budget = budget.saturating_sub(edges);
            found.drain(known..).for_each(|block| _ = is_found.remove(&block));
        }
        for next in found[known..].iter().flat_map(|block| block.successors(ir)) {
            if position(next) >= start_position && is_waiting.insert(next) {
                order.push(Reverse((position(next), suspects.len())));
                suspects.push(next);
            }
        }
    }
    found
}

//! The ops and blocks that the greedy driver has yet to visit, and their order.
//!
//! A round sweeps the ops once, definitions before uses, and an op's *position* is its index in
//! that sweep. A new op gets the position of the one that was being rewritten. Ops that an edit
//! queues again are popped by position too. In any other order, a chain of replacements would move
//! a growing use-list from one value to the next, which is quadratic.
//!
//! Visiting a small op is cheap, so a requeued one interrupts the sweep. Visiting a wide op, an op
//! with regions or a wide block can be linear in its size. These are *deferred* until nothing else
//! is left, and the one that has been deferred least often goes first. So a long chain of rewrites
//! runs to its end before a large op that each of them affects is visited again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::entry::{Entry, Item};
use crate::ir::{Block, Ir, Op, PagedMap, Stamped};
use crate::rewrite::Change;

/// An op whose [`width`] is above this is *wide*, and so is a block with more arguments or
/// predecessors than this.
pub(super) const NARROW: usize = 16;

/// One step for the driver. Its op or block may have been erased since it was queued.
pub(super) enum Task {
    Op(Op),
    Block(Block),
    Change(Op, Change),
}

/// Holds each op and each block at most once.
pub(super) struct Worklist {
    /// The ops of the sweep, of which the first `swept` are done.
    sweep: Vec<Op>,
    swept: usize,
    /// The ops and blocks that edits have queued.
    requeued: BinaryHeap<Entry>,
    /// The tasks for incremental patterns.
    changes: VecDeque<(Op, Change)>,
    ops: PagedMap<State>,
    blocks: PagedMap<State>,
    /// The position of the latest task, and how often it had been deferred.
    current: (u32, u16),
    /// The number of entries made in this round.
    entries: u32,
    /// A logical clock, which advances when an op is marked clean. Once it saturates, a changed
    /// op can no longer become clean.
    clock: u32,
    /// When all ops were last marked dirty.
    all_dirty_at: u32,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The handle, as bits, of the op or block that this state is for. Rows are reused.
    owner: u64,
    position: u32,
    deferrals: u16,
    /// Whether it has an [`Entry`], or the sweep has yet to reach it.
    is_queued: bool,
    /// When the op was last marked clean, and when it last changed.
    clean_at: u32,
    changed_at: u32,
}

impl Worklist {
    pub(super) fn new() -> Self {
        Self {
            sweep: Vec::with_capacity(64),
            swept: 0,
            requeued: BinaryHeap::new(),
            changes: VecDeque::new(),
            ops: PagedMap::new(State::default()),
            blocks: PagedMap::new(State::default()),
            current: (0, 0),
            entries: 0,
            clock: 0,
            all_dirty_at: 0,
        }
    }

    /// Forgets the previous run.
    pub(super) fn clear(&mut self) {
        self.requeued.clear();
        self.changes.clear();
        self.ops.clear();
        self.blocks.clear();
        (self.clock, self.all_dirty_at) = (0, 0);
    }

    /// Starts a round. Nothing is queued.
    pub(super) fn start_sweep(&mut self) {
        self.sweep.clear();
        (self.swept, self.current, self.entries) = (0, (0, 0), 0);
    }

    /// Adds an op to the end of the sweep.
    #[inline(always)]
    pub(super) fn append(&mut self, op: Op) {
        let state = self.ops.get_mut(op.index()).reset_for(op.to_bits(), (0, 0));
        (state.position, state.deferrals, state.is_queued) = (self.sweep.len() as u32, 0, true);
        self.sweep.push(op);
    }

    /// Whether an op is queued, or the sweep has yet to reach it.
    #[inline(always)]
    pub(super) fn has(&self, op: Op) -> bool {
        let state = self.ops.get(op.index());
        state.is_queued && state.owner == op.to_bits()
    }

    /// Records that no local fold or pattern applies to an op, so that later sweeps can skip it.
    #[inline(always)]
    pub(super) fn mark_clean(&mut self, op: Op) {
        self.clock = self.clock.saturating_add(1);
        self.ops.get_mut(op.index()).reset_for(op.to_bits(), self.current).clean_at = self.clock;
    }

    /// Makes later sweeps visit every op, after an edit whose effect on local rewrites is not
    /// tracked.
    pub(super) fn mark_all_dirty(&mut self) {
        self.all_dirty_at = self.clock;
    }

    /// Queues an op that is new or has changed, which makes it and its users dirty.
    #[inline(always)]
    pub(super) fn push_changed(&mut self, ir: &Ir, op: Op) {
        let state = self.ops.get_mut(op.index()).reset_for(op.to_bits(), self.current);
        state.changed_at = self.clock;
        if !state.is_queued {
            self.push_op(op, is_large(op, ir));
        }
    }

    /// Queues an op, which is deferred if it is large.
    #[inline]
    pub(super) fn push(&mut self, ir: &Ir, op: Op) {
        if !self.has(op) {
            self.push_op(op, is_large(op, ir));
        }
    }

    /// Queues an op as if it were large.
    #[inline]
    pub(super) fn defer(&mut self, op: Op) {
        if !self.has(op) {
            self.push_op(op, true);
        }
    }

    /// Defers the current task, `op`, to the very end if it is a branch between two long blocks,
    /// and returns whether it did. Merging those is linear in the shorter one, and so is splitting
    /// them again, which a later rewrite might do.
    pub(super) fn postpone_merge(&mut self, ir: &Ir, op: Op) -> bool {
        let is_long = |block: Block| block.ops(ir).nth(NARROW).is_some();
        let should_wait = self.current.1 != u16::MAX
            && op.num_successors(ir) == 1
            && op.successors(ir).all(|target| target.has_one_use(ir) && is_long(target))
            && op.parent_block(ir).is_some_and(is_long);
        if should_wait {
            self.ops.get_mut(op.index()).reset_for(op.to_bits(), self.current).deferrals = u16::MAX;
            self.push_op(op, true);
        }
        should_wait
    }

    /// Queues a block whose predecessors, arguments or ops have changed, unless it is an entry.
    pub(super) fn push_block(&mut self, ir: &Ir, block: Block) {
        if block.is_entry(ir) {
            return;
        }
        let position = self.block_position(ir, block);
        let state = self.blocks.get_mut(block.index()).reset_for(block.to_bits(), (0, 0));
        if !state.is_queued {
            state.position = position;
            let is_wide =
                block.num_arguments(ir) > NARROW || block.has_n_uses_or_more(ir, NARROW + 1);
            if is_wide {
                // Visiting a block can defer all its predecessors, so it must come after them.
                state.deferrals = state.deferrals.saturating_mul(2);
            }
            let rank = state.enqueue(is_wide);
            self.add_entry(rank, Item::Block(block));
        }
    }

    /// Queues a change to one part of `op`, if that is wide and has regions. It is not deferred.
    #[inline]
    pub(super) fn push_change(&mut self, ir: &Ir, op: Op, change: Change) {
        if op.num_regions(ir) != 0 && width(op, ir) > NARROW {
            self.changes.push_back((op, change));
        }
    }

    /// The next task. The sweep skips the ops that are clean.
    #[inline(always)]
    pub(super) fn pop(&mut self, ir: &Ir) -> Option<Task> {
        if self.requeued.peek().is_none_or(Entry::is_deferred) {
            if let Some((op, change)) = self.changes.pop_front() {
                self.current = (self.position(op), 0);
                return Some(Task::Change(op, change));
            }
            while let Some(&op) = self.sweep.get(self.swept) {
                self.current = (self.swept as u32, 0);
                self.swept += 1;
                let Some(state) = dequeue(&mut self.ops, op.index(), op.to_bits()) else {
                    continue;
                };
                let is_clean = state.clean_at > state.changed_at.max(self.all_dirty_at);
                if !is_clean || self.has_new_inputs(ir, op, state.clean_at) {
                    return Some(Task::Op(op));
                }
            }
        }
        let Entry { priority: (Reverse(deferrals), Reverse(position), _), item } =
            self.requeued.pop()?;
        self.current = (position, deferrals);
        Some(match item {
            Item::Op(op) => {
                dequeue(&mut self.ops, op.index(), op.to_bits());
                Task::Op(op)
            }
            Item::Block(block) => {
                dequeue(&mut self.blocks, block.index(), block.to_bits());
                Task::Block(block)
            }
        })
    }

    /// The position of a block's terminator.
    pub(super) fn block_position(&self, ir: &Ir, block: Block) -> u32 {
        let last = block.last_op(ir);
        last.map_or(self.current.0, |op| self.position(op))
    }

    /// Whether an op has lost its uses, or the definition of an operand has changed since `time`.
    #[inline(always)]
    fn has_new_inputs(&self, ir: &Ir, op: Op, time: u32) -> bool {
        if !op.is_live(ir) || op.view(ir).use_empty() {
            return true;
        }
        for (_, definition) in op.view(ir).operand_sources() {
            if definition.is_some_and(|view| self.ops.get(view.op().index()).changed_at >= time) {
                return true;
            }
        }
        false
    }

    fn position(&self, op: Op) -> u32 {
        let state = self.ops.get(op.index());
        if state.owner == op.to_bits() { state.position } else { self.current.0 }
    }

    fn push_op(&mut self, op: Op, is_deferred: bool) {
        let rank =
            self.ops.get_mut(op.index()).reset_for(op.to_bits(), self.current).enqueue(is_deferred);
        self.add_entry(rank, Item::Op(op));
    }

    #[inline]
    fn add_entry(&mut self, (deferrals, position): (u16, u32), item: Item) {
        self.entries = self.entries.wrapping_add(1);
        let priority = (Reverse(deferrals), Reverse(position), self.entries);
        self.requeued.push(Entry { priority, item });
    }
}

#[inline]
fn is_large(op: Op, ir: &Ir) -> bool {
    let view = op.view(ir);
    let is_surely_small = view.is_simple() && view.num_operands() < NARROW;
    !is_surely_small && (view.has_regions() || width(op, ir) > NARROW)
}

/// The number of an op's operands, results and successors.
#[inline]
pub(super) fn width(op: Op, ir: &Ir) -> usize {
    op.num_operands(ir) + op.num_results(ir) + op.num_successors(ir)
}

/// Marks an op or block as no longer queued, and returns its state. `None` if its row was reused.
#[inline(always)]
fn dequeue(states: &mut PagedMap<State>, row: u32, owner: u64) -> Option<State> {
    let state = states.get_mut(row);
    if state.owner != owner {
        return None;
    }
    state.is_queued = false;
    Some(*state)
}

impl State {
    /// Resets the state for `owner`, unless it belongs to `owner` already.
    #[inline(always)]
    fn reset_for(&mut self, owner: u64, (position, deferrals): (u32, u16)) -> &mut Self {
        if self.owner != owner {
            *self = Self { owner, position, deferrals, ..Self::default() };
        }
        self
    }

    /// Marks the state as queued, and returns the deferrals and the position for its entry.
    #[inline]
    fn enqueue(&mut self, is_deferred: bool) -> (u16, u32) {
        self.is_queued = true;
        self.deferrals = self.deferrals.saturating_add(is_deferred.into());
        (if is_deferred { self.deferrals } else { 0 }, self.position)
    }
}

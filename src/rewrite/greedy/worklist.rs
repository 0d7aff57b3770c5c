//! What the greedy driver has yet to look at, and in which order.
//!
//! A round sweeps the ops once, definitions before uses, and an op's *position* is its place in that
//! sweep. A new op has the position of the one that was being rewritten. What an edit queues again
//! comes off by position too: in any other order, a chain of replacements would hand a growing
//! use-list from one value to the next.
//!
//! Looking at a small op costs little, so that interrupts the sweep. Looking at a wide op, an op
//! with regions or a wide block can cost its size. These are *deferred* until
//! nothing else is left, and the one that has been deferred least often goes first. So a long chain
//! of rewrites runs to its end before a large op that each of them touches is looked at again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::entry::{Entry, Item};
use crate::ir::{Block, Ir, Op, PagedMap, Stamped};
use crate::rewrite::Change;

/// An op of a greater [`width`] is wide, and so is a block with more arguments or predecessors.
pub(super) const NARROW: usize = 16;

/// One step for the driver. What it names may have been erased since it was queued.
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
    again: BinaryHeap<Entry>,
    changes: VecDeque<(Op, Change)>,
    ops: PagedMap<State>,
    blocks: PagedMap<State>,
    /// The position of the latest task, and how often it had been deferred.
    current: (u32, u16),
    /// The number of entries made in this round.
    entries: u32,
    /// The time, which advances when an op settles. If it runs out, ops stop settling.
    clock: u32,
    /// When all ops were last unsettled.
    unsettled_at: u32,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The bits of the handle that the row had when this was written.
    owner: u64,
    position: u32,
    deferrals: u16,
    /// Whether it has an [`Entry`], or the sweep has yet to reach it.
    is_queued: bool,
    /// When nothing last applied to the op, and when it last changed.
    settled_at: u32,
    changed_at: u32,
}

impl Worklist {
    pub(super) fn new() -> Self {
        Self {
            sweep: Vec::with_capacity(64),
            swept: 0,
            again: BinaryHeap::new(),
            changes: VecDeque::new(),
            ops: PagedMap::new(State::default()),
            blocks: PagedMap::new(State::default()),
            current: (0, 0),
            entries: 0,
            clock: 0,
            unsettled_at: 0,
        }
    }

    /// Forgets the previous run.
    pub(super) fn clear(&mut self) {
        self.again.clear();
        self.changes.clear();
        self.ops.clear();
        self.blocks.clear();
        (self.clock, self.unsettled_at) = (0, 0);
    }

    /// Starts a round. Nothing is queued.
    pub(super) fn start_sweep(&mut self) {
        self.sweep.clear();
        (self.swept, self.current, self.entries) = (0, (0, 0), 0);
    }

    /// Adds an op to the end of the sweep.
    #[inline(always)]
    pub(super) fn append(&mut self, op: Op) {
        let state = self.ops.get_mut(op.index()).claim(op.to_bits(), (0, 0));
        (state.position, state.deferrals, state.is_queued) = (self.sweep.len() as u32, 0, true);
        self.sweep.push(op);
    }

    /// Whether an op is queued, or the sweep has yet to reach it.
    #[inline(always)]
    pub(super) fn has(&self, op: Op) -> bool {
        let state = self.ops.get(op.index());
        state.is_queued && state.owner == op.to_bits()
    }

    /// Notes that no local fold or pattern applies to an op.
    #[inline(always)]
    pub(super) fn settle(&mut self, op: Op) {
        self.clock = self.clock.saturating_add(1);
        self.ops.get_mut(op.index()).claim(op.to_bits(), self.current).settled_at = self.clock;
    }

    /// Notes an edit that a local fold or pattern may see from further away.
    pub(super) fn unsettle_all(&mut self) {
        self.unsettled_at = self.clock;
    }

    /// Queues an op that is new or has changed, which unsettles it and its users.
    #[inline(always)]
    pub(super) fn push_changed(&mut self, ir: &Ir, op: Op) {
        let state = self.ops.get_mut(op.index()).claim(op.to_bits(), self.current);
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

    /// Puts off the current task, `op`, if it is a branch between two long blocks, and says whether it
    /// did. Merging those costs the shorter one, and so does splitting them again, so it comes last.
    pub(super) fn postpone_merge(&mut self, ir: &Ir, op: Op) -> bool {
        let is_long = |block: Block| block.ops(ir).nth(NARROW).is_some();
        let should_wait = self.current.1 != u16::MAX
            && op.num_successors(ir) == 1
            && op.successors(ir).all(|target| target.has_one_use(ir) && is_long(target))
            && op.parent_block(ir).is_some_and(is_long);
        if should_wait {
            self.ops.get_mut(op.index()).claim(op.to_bits(), self.current).deferrals = u16::MAX;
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
        let state = self.blocks.get_mut(block.index()).claim(block.to_bits(), (0, 0));
        if !state.is_queued {
            state.position = position;
            let is_wide =
                block.num_arguments(ir) > NARROW || block.has_n_uses_or_more(ir, NARROW + 1);
            if is_wide {
                // Looking at a block can defer all its predecessors, so it must fall behind them.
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

    /// The sweep passes over the ops that are settled.
    #[inline(always)]
    pub(super) fn pop(&mut self, ir: &Ir) -> Option<Task> {
        if self.again.peek().is_none_or(Entry::is_deferred) {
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
                let has_settled = state.settled_at > state.changed_at.max(self.unsettled_at);
                if !has_settled || self.has_new_inputs(ir, op, state.settled_at) {
                    return Some(Task::Op(op));
                }
            }
        }
        let Entry { priority: (Reverse(deferrals), Reverse(position), _), item } =
            self.again.pop()?;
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
            self.ops.get_mut(op.index()).claim(op.to_bits(), self.current).enqueue(is_deferred);
        self.add_entry(rank, Item::Op(op));
    }

    #[inline]
    fn add_entry(&mut self, (deferrals, position): (u16, u32), item: Item) {
        self.entries = self.entries.wrapping_add(1);
        let priority = (Reverse(deferrals), Reverse(position), self.entries);
        self.again.push(Entry { priority, item });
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

/// Returns the state of what has been queued, unless its row has been reused since.
#[inline(always)]
fn dequeue(states: &mut PagedMap<State>, row: u32, owner: u64) -> Option<State> {
    let state = Some(states.get_mut(row)).filter(|state| state.owner == owner)?;
    state.is_queued = false;
    Some(*state)
}

impl State {
    /// Makes this a new state for `owner`, unless it is already that one's.
    #[inline(always)]
    fn claim(&mut self, owner: u64, (position, deferrals): (u32, u16)) -> &mut Self {
        if self.owner != owner {
            *self = Self { owner, position, deferrals, ..Self::default() };
        }
        self
    }

    /// Marks it as queued, and returns the deferrals and the position for its entry.
    #[inline]
    fn enqueue(&mut self, is_deferred: bool) -> (u16, u32) {
        self.is_queued = true;
        self.deferrals = self.deferrals.saturating_add(is_deferred.into());
        (if is_deferred { self.deferrals } else { 0 }, self.position)
    }
}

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

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};

use crate::ir::{Block, Ir, Op, RowMap, Stamped};
use crate::rewrite::Change;

/// An op of a greater [`width`] is wide, and so is a block with more arguments or predecessors.
const NARROW: usize = 16;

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
    ops: RowMap<State<Op>>,
    blocks: RowMap<State<Block>>,
    /// The position of the latest task, and how often it had been deferred.
    current: (u32, u16),
    /// The number of entries made in this round.
    entries: u32,
}

#[derive(Clone, Copy)]
struct State<T> {
    /// What the row held when this was written.
    owner: Option<T>,
    position: u32,
    deferrals: u16,
    /// Whether it has an [`Entry`].
    is_queued: bool,
}

struct Entry {
    /// The number of deferrals or else zero, the position, and the age. The greatest comes first.
    priority: (Reverse<u16>, Reverse<u32>, u32),
    item: Item,
}

#[derive(Clone, Copy)]
enum Item {
    Op(Op),
    Block(Block),
}

impl Worklist {
    pub(super) fn new() -> Self {
        Self {
            sweep: Vec::new(),
            swept: 0,
            again: BinaryHeap::new(),
            changes: VecDeque::new(),
            ops: RowMap::new(0, State::UNSEEN),
            blocks: RowMap::new(0, State::UNSEEN),
            current: (0, 0),
            entries: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        for entry in self.again.drain() {
            match entry.item {
                Item::Op(op) => self.ops.set(op.index(), State::UNSEEN),
                Item::Block(block) => self.blocks.set(block.index(), State::UNSEEN),
            }
        }
        self.sweep.clear();
        self.changes.clear();
        (self.swept, self.current, self.entries) = (0, (0, 0), 0);
    }

    /// Adds an op to the end of the sweep.
    #[inline]
    pub(super) fn append(&mut self, op: Op) {
        let position = self.sweep.len() as u32;
        self.ops
            .set(op.index(), State { owner: Some(op), position, deferrals: 0, is_queued: false });
        self.sweep.push(op);
    }

    /// Whether an op is queued, or the sweep has yet to reach it.
    #[inline]
    pub(super) fn has(&self, op: Op) -> bool {
        let State { owner, position, is_queued, .. } = self.ops.get(op.index());
        let position = position as usize;
        (position >= self.swept && self.sweep.get(position) == Some(&op))
            || (is_queued && owner == Some(op))
    }

    /// Queues an op, which is deferred if it is large.
    #[inline]
    pub(super) fn push(&mut self, ir: &Ir, op: Op) {
        if !self.has(op) {
            self.push_op(op, op.num_regions(ir) != 0 || width(op, ir) > NARROW);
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
            let mut state = self.ops.get(op.index()).of(op, self.current);
            state.deferrals = u16::MAX;
            self.enqueue(&mut state, Item::Op(op), true);
            self.ops.set(op.index(), state);
        }
        should_wait
    }

    /// Queues a block whose predecessors, arguments or ops have changed, unless it is an entry.
    pub(super) fn push_block(&mut self, ir: &Ir, block: Block) {
        let mut state = self.blocks.get(block.index()).of(block, (0, 0));
        if !state.is_queued && !block.is_entry(ir) {
            state.position = self.block_position(ir, block);
            let is_wide =
                block.num_arguments(ir) > NARROW || block.has_n_uses_or_more(ir, NARROW + 1);
            if is_wide {
                // Looking at a block can defer all its predecessors, so it must fall behind them.
                state.deferrals = state.deferrals.saturating_mul(2);
            }
            self.enqueue(&mut state, Item::Block(block), is_wide);
            self.blocks.set(block.index(), state);
        }
    }

    /// Queues a change to one part of `op`, if that is wide and has regions. It is not deferred.
    #[inline]
    pub(super) fn push_change(&mut self, ir: &Ir, op: Op, change: Change) {
        if op.num_regions(ir) != 0 && width(op, ir) > NARROW {
            self.changes.push_back((op, change));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Task> {
        if self.again.peek().is_none_or(Entry::is_deferred) {
            if let Some((op, change)) = self.changes.pop_front() {
                self.current = (self.ops.get(op.index()).of(op, self.current).position, 0);
                return Some(Task::Change(op, change));
            }
            if let Some(&op) = self.sweep.get(self.swept) {
                self.current = (self.swept as u32, 0);
                self.swept += 1;
                return Some(Task::Op(op));
            }
        }
        let Entry { priority: (Reverse(deferrals), Reverse(position), _), item } =
            self.again.pop()?;
        self.current = (position, deferrals);
        Some(match item {
            Item::Op(op) => Task::Op(dequeue(&mut self.ops, op)),
            Item::Block(block) => Task::Block(dequeue(&mut self.blocks, block)),
        })
    }

    /// The position of a block's terminator.
    pub(super) fn block_position(&self, ir: &Ir, block: Block) -> u32 {
        let last = block.last_op(ir);
        last.map_or(self.current.0, |op| self.ops.get(op.index()).of(op, self.current).position)
    }

    fn push_op(&mut self, op: Op, is_deferred: bool) {
        let mut state = self.ops.get(op.index()).of(op, self.current);
        self.enqueue(&mut state, Item::Op(op), is_deferred);
        self.ops.set(op.index(), state);
    }

    fn enqueue<T>(&mut self, state: &mut State<T>, item: Item, is_deferred: bool) {
        state.is_queued = true;
        state.deferrals = state.deferrals.saturating_add(is_deferred.into());
        let deferrals = if is_deferred { state.deferrals } else { 0 };
        self.entries = self.entries.wrapping_add(1);
        let priority = (Reverse(deferrals), Reverse(state.position), self.entries);
        self.again.push(Entry { priority, item });
    }
}

/// The number of an op's operands, results and successors.
#[inline]
pub(super) fn width(op: Op, ir: &Ir) -> usize {
    op.num_operands(ir) + op.num_results(ir) + op.num_successors(ir)
}

#[inline]
fn dequeue<T: Stamped + Copy + PartialEq>(states: &mut RowMap<State<T>>, item: T) -> T {
    let state = states.get(item.index());
    if state.owner == Some(item) {
        states.set(item.index(), State { is_queued: false, ..state });
    }
    item
}

impl<T: PartialEq> State<T> {
    const UNSEEN: Self = Self { owner: None, position: 0, deferrals: 0, is_queued: false };

    /// This state if it is that of `owner`, and otherwise a new one.
    #[inline]
    fn of(self, owner: T, (position, deferrals): (u32, u16)) -> Self {
        let owner = Some(owner);
        if self.owner == owner {
            self
        } else {
            Self { owner, position, deferrals, is_queued: false }
        }
    }
}

impl Entry {
    #[inline]
    fn is_deferred(&self) -> bool {
        self.priority.0 != Reverse(0)
    }
}

impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.priority.cmp(&other.priority)
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.priority == other.priority
    }
}

impl Eq for Entry {}

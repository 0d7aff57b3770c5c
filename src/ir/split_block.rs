//! Dividing the ops of a module among threads that only read it.

use std::iter;
use std::ops::Range;

use super::{Block, Ir, Op};
use crate::threads::{Batches, Threads};

/// With fewer ops, threads would save less than it costs to start them.
pub(crate) const MIN_SHARED_OPS: usize = 10_000;

/// A block with more ops than this has several in each part.
const MAX_PARTS: usize = 8192;

impl Threads {
    /// The threads to use for work on all that is in `root`, as by [`for_work`](Self::for_work). It
    /// is one for fewer than 10,000 ops, and counts no further than that.
    #[track_caller]
    pub fn for_op(self, ir: &Ir, root: Op) -> Self {
        let may_be_large = self == Self::Pool && ir.num_ops() >= MIN_SHARED_OPS;
        let size = if may_be_large { root.walk(ir).take(MIN_SHARED_OPS).count() } else { 0 };
        self.for_work(size, MIN_SHARED_OPS)
    }
}

impl Op {
    /// The number of ops in this one, itself included. Linear.
    pub(crate) fn count_ops(self, ir: &Ir) -> usize {
        let mut count = 0;
        self.for_each_view(ir, |_| count += 1);
        count
    }

    /// Like [`count_ops`](Self::count_ops), but shares the ops of a module among `threads`.
    pub(crate) fn count_ops_on(self, ir: &Ir, threads: Threads) -> usize {
        let Some(split) = SplitBlock::find(ir, self, threads, |_| true) else {
            return self.count_ops(ir);
        };
        let outer = |op: &Op| op.parent_op(ir).filter(|_| *op != self);
        let num_around = iter::successors(split.block.parent_op(ir), outer).count();
        num_around + split.sizes(ir).iter().sum::<usize>()
    }
}

/// The outermost block that has several ops, cut into *parts* of equally many consecutive ops.
pub(crate) struct SplitBlock {
    pub(crate) block: Block,
    pub(crate) threads: Threads,
    /// The first op of each part.
    starts: Vec<Op>,
}

impl SplitBlock {
    /// Finds the block in `root`, if `threads` pay for an op of its size. Each op from `root` down to
    /// the block must have one region with one block. Linear in those and in the ops of the block.
    pub(crate) fn find(
        ir: &Ir,
        root: Op,
        threads: Threads,
        is_suitable: impl FnOnce(Block) -> bool,
    ) -> Option<Self> {
        if !threads.is_parallel() {
            return None;
        }
        let body = |op: Op| match op.num_regions(ir) {
            1 => op.region(ir, 0).single_block(ir),
            _ => None,
        };
        let mut block = body(root)?;
        while block.first_op(ir) == block.last_op(ir) {
            block = body(block.first_op(ir)?)?;
        }
        if !is_suitable(block) {
            return None;
        }
        let threads = threads.for_op(ir, root);
        threads.is_parallel().then(|| Self { block, threads, starts: evenly_spaced_ops(ir, block) })
    }

    /// The first op of these parts, and the op after their last.
    pub(crate) fn bounds(&self, parts: Range<usize>) -> (Op, Option<Op>) {
        (self.starts[parts.start], self.starts.get(parts.end).copied())
    }

    /// The ops of these parts.
    pub(crate) fn ops(&self, ir: &Ir, parts: Range<usize>) -> impl Iterator<Item = Op> {
        let (first, end) = self.bounds(parts);
        iter::successors(Some(first), move |op| op.next(ir).filter(|&next| Some(next) != end))
    }

    /// Batches of equally many parts.
    pub(crate) fn batches(&self) -> Batches {
        self.threads.split_evenly(self.starts.len())
    }

    /// The number of ops in each part, with the nested ones. They are counted in parallel.
    pub(crate) fn sizes(&self, ir: &Ir) -> Vec<usize> {
        let size = |part: usize| self.ops(ir, part..part + 1).map(|op| op.count_ops(ir)).sum();
        self.threads.map(self.starts.len(), size)
    }
}

fn evenly_spaced_ops(ir: &Ir, block: Block) -> Vec<Op> {
    let (mut chosen, mut spacing) = (Vec::new(), 1);
    for (number, op) in block.ops(ir).enumerate() {
        if number == chosen.len() * spacing {
            if chosen.len() == MAX_PARTS {
                chosen = chosen.into_iter().step_by(2).collect();
                spacing *= 2;
            }
            chosen.push(op);
        }
    }
    chosen
}

//! What `mem2reg` and `sroa` share: finding allocations, and trying again those that failed.

use std::collections::VecDeque;

use crate::analysis::{AnyHasDataLayout, DataLayout};
use crate::definition::{Interface, InterfaceCaster, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Build, InsertPoint, Ir, Op, ScratchMap, Value};
use crate::rewrite::Rewriter;

/// Visits the pass's op and each op in it that is isolated from above. Such an op is a *scope*, and
/// has the allocations that are in no scope further in.
#[derive(Debug, Default)]
pub(super) struct Scopes {
    /// Each with an op that has the data layout which holds around it.
    pending: VecDeque<(Op, Op)>,
    /// The first op of each run of siblings that the search has yet to visit.
    siblings: Vec<Op>,
    /// That of the latest scope.
    pub(super) layout: DataLayout,
    layout_op: Option<Op>,
}

/// The allocations of one scope that are still to be tried.
///
/// One that fails names an op that is in its way, and is tried again as soon as that op is gone. So
/// a chain of slots that hold each other's addresses takes linear time. When nothing else is left,
/// all are tried again if any has succeeded, since an operand of a user may now be a constant.
#[derive(Debug, Default)]
pub(super) struct Worklist {
    ready: Vec<Op>,
    waiters: Vec<Waiter>,
    /// For each op that is in the way, the number of its latest waiter.
    last_waiters: ScratchMap<Op, u32>,
    has_progressed: bool,
}

#[derive(Debug)]
struct Waiter {
    /// `None` once it is ready again.
    allocation: Option<Op>,
    /// The one before it that waits for the same op.
    previous: Option<u32>,
}

impl Scopes {
    pub(super) fn start(&mut self, root: Op) {
        self.pending.clear();
        self.pending.push_back((root, root));
        self.layout_op = None;
    }

    /// The next scope that has ops with the interface `I`. They become the content of `worklist`.
    pub(super) fn next<I: Interface>(&mut self, ir: &Ir, worklist: &mut Worklist) -> Option<Op> {
        let caster = InterfaceCaster::<I>::new(ir);
        worklist.clear();
        while let Some((scope, outer)) = self.pending.pop_front() {
            let spec = scope.cast::<AnyHasDataLayout>(ir).and_then(|op| op.layout_spec(ir));
            let layout_op = if spec.is_some() { scope } else { outer };
            self.push_regions(ir, scope);
            while let Some(first) = self.siblings.pop() {
                let mut next = Some(first.view(ir));
                while let Some(view) = next {
                    next = view.next();
                    if !view.has_regions() {
                        if caster.cast(view.op(), ir).is_some() {
                            worklist.push(view.op());
                        }
                    } else if view.traits().contains(Trait::IsolatedFromAbove) {
                        self.pending.push_back((view.op(), layout_op));
                    } else {
                        self.siblings.extend(next.take().map(|next| next.op()));
                        self.push_regions(ir, view.op());
                    }
                }
            }
            if !worklist.ready.is_empty() {
                if self.layout_op.replace(layout_op) != Some(layout_op) {
                    self.layout.move_to(ir, layout_op);
                }
                return Some(scope);
            }
        }
        None
    }

    fn push_regions(&mut self, ir: &Ir, op: Op) {
        let blocks = op.regions(ir).rev().flat_map(|region| region.blocks(ir).rev());
        self.siblings.extend(blocks.filter_map(|block| block.first_op(ir)));
    }
}

impl Worklist {
    pub(super) fn push(&mut self, allocation: Op) {
        self.ready.push(allocation);
    }

    /// Replaces the content of `round` by the allocations to try next. False if there are none.
    pub(super) fn next_round(&mut self, round: &mut Vec<Op>) -> bool {
        if self.ready.is_empty() && std::mem::take(&mut self.has_progressed) {
            self.ready.extend(self.waiters.drain(..).filter_map(|waiter| waiter.allocation));
            self.last_waiters.clear();
        }
        round.clear();
        std::mem::swap(round, &mut self.ready);
        !round.is_empty()
    }

    /// Records that `allocation` has failed because of `obstacle`.
    pub(super) fn wait(&mut self, allocation: Op, obstacle: Op) {
        let previous = self.last_waiters.insert(obstacle, self.waiters.len() as u32);
        self.waiters.push(Waiter { allocation: Some(allocation), previous });
    }

    /// Records that `op` has been changed or erased.
    pub(super) fn wake(&mut self, op: Op) {
        self.has_progressed = true;
        let mut next = self.last_waiters.remove(op);
        while let Some(number) = next {
            let waiter = &mut self.waiters[number as usize];
            self.ready.extend(waiter.allocation.take());
            next = waiter.previous;
        }
    }

    /// Erases an op that has been replaced, and wakes the allocations that wait for it.
    pub(super) fn erase(&mut self, rw: &mut Rewriter<'_>, op: Op) -> Result<(), Diagnostic> {
        if !op.use_empty(rw) {
            return Err(op.op_error(rw, "is still used after its memory slot was replaced"));
        }
        self.wake(op);
        rw.erase_op(op);
        Ok(())
    }

    fn clear(&mut self) {
        self.ready.clear();
        self.waiters.clear();
        self.last_waiters.clear();
        self.has_progressed = false;
    }
}

/// The op's result, if it has exactly one.
pub(super) fn only_result(op: Op, ir: &Ir) -> Option<Value> {
    (op.num_results(ir) == 1).then(|| op.result(ir, 0))
}

/// Whether ops can be built before `op`, and it can be erased without changing control flow.
pub(super) fn is_replaceable(op: Op, ir: &Ir) -> bool {
    let view = op.view(ir);
    !view.has_regions()
        && !view.traits().contains(Trait::Terminator)
        && view.num_successors() == 0
        && !op.has_dropped_uses(ir)
        && op.parent_block(ir).is_some()
}

/// Makes new ops go before `op`, with its location.
pub(super) fn build_before(rw: &mut Rewriter<'_>, op: Op) {
    rw.set_insert_point(InsertPoint::Before(op));
    rw.set_loc(op.loc(rw));
}

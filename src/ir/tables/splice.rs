//! Moving a range of sibling ops, at the cost of the smaller side.
//!
//! Each op stores the id of its block's op list, so moving an op to another list writes its row.
//! When the range has more ops than the rest of both blocks together, it is cheaper for the two
//! blocks to exchange their lists, and to move all the other ops back.

use super::{Ends, Journal, NONE, Next, Node, Tables, link};

impl Tables {
    /// Moves sibling ops, or one detached op, to before `next` in `target`. `next` is not among
    /// them.
    pub(in crate::ir) fn move_ops(
        &mut self,
        j: impl Journal,
        mut ops: Ends,
        target: u32,
        next: u32,
    ) {
        if self.outnumbers_the_rest(ops, target) {
            return self.move_the_rest(j, ops, target, next);
        }
        while let Some(op) = ops.pop_first(|op| self.next_op(op)) {
            self.detach_op(j, op);
            self.attach_op(j, op, target, next);
        }
    }

    /// Whether `op` is one of the sibling ops `ops`.
    pub(in crate::ir) fn is_among(&self, op: u32, ops: Ends) -> bool {
        let Some(place) = self.op_places.get(op) else { return false };
        let (first, last) = (&self.op_places[ops.first], &self.op_places[ops.last]);
        let is_sibling = place.list == first.list && first.list != NONE;
        op == ops.first || is_sibling && (first.order..=last.order).contains(&place.order)
    }

    /// Whether `block` is nested in one of the sibling ops `ops`. Two searches run in lockstep, one
    /// up through the block's ancestors and one along the ops, so that the shorter one bounds the
    /// cost.
    pub(in crate::ir) fn ops_contain(&self, ops: Ends, block: u32) -> bool {
        let source = self.block_of(ops.first);
        let region_of = |block: u32| link(self.blocks.get(block)?.region);
        let owner_of = |block: u32| region_of(block).map(|region| self.regions[region].op);
        let outer_region = owner_of(source).and_then(|owner| region_of(self.block_of(owner)));
        let mut ancestor = block;
        for op in self.ops_in(ops) {
            if self.ops[op].shape().has_regions() && self.contains(Node::Op(op), Node::Block(block))
            {
                return true;
            }
            let Some(owner) = owner_of(ancestor) else { return false };
            if self.is_among(owner, ops) {
                return true;
            }
            // A block in the same region as the ops, or as their parent op, cannot be nested in
            // them.
            if [region_of(source), outer_region].contains(&region_of(ancestor)) {
                return false;
            }
            ancestor = self.block_of(owner);
        }
        false
    }

    /// Whether `ops` go to another block, and are more than all the other ops in both blocks.
    fn outnumbers_the_rest(&self, ops: Ends, target: u32) -> bool {
        if ops.first == ops.last || self.block_of(ops.first) == target {
            return false;
        }
        let (before, after) = self.siblings_around(ops);
        let mut rest = [before, after, self.blocks[target].ops]
            .into_iter()
            .flat_map(|others| self.ops_in(others));
        self.ops_in(ops).any(|_| rest.next().is_none())
    }

    /// Has the effect of moving `ops`, without a write to any of them.
    fn move_the_rest(&mut self, j: impl Journal, ops: Ends, target: u32, next: u32) {
        let source = self.block_of(ops.first);
        let (before, after) = self.siblings_around(ops);
        self.remove_from_walks(j, source, ops, before.last, after.first);
        self.exchange_lists(j, source, target);

        // Now `source` has the target's ops: those before `next` go in front of `ops`.
        let mut target_ops = self.blocks[source].ops;
        let last_in_front = link(next).map_or(target_ops.last, |next| self.op_places[next].prev);
        self.append_without_updating_walks(j, before, target, source);
        self.append_without_updating_walks(j, after, target, source);
        if next != NONE {
            self.append_without_updating_walks(
                j,
                Ends { first: next, last: target_ops.last },
                source,
                target,
            );
        }
        if last_in_front != NONE {
            target_ops.last = last_in_front;
            while let Some(op) = target_ops.pop_last(|op| self.op_places[op].prev) {
                self.unlink_op(j, op, source);
                self.attach_op(j, op, target, self.blocks[target].ops.first);
            }
        }
    }

    /// Moves `ops` to the end of `to`. The walks in progress need no update, because the ops were
    /// in `to` before the lists were exchanged.
    fn append_without_updating_walks(
        &mut self,
        j: impl Journal,
        mut ops: Ends,
        from: u32,
        to: u32,
    ) {
        while let Some(op) = ops.pop_first(|op| self.next_op(op)) {
            self.unlink_op(j, op, from);
            self.attach_op(j, op, to, NONE);
        }
    }

    fn exchange_lists(&mut self, j: impl Journal, a: u32, b: u32) {
        self.control_edits += 1;
        let content = |block: u32| (self.block_lists[block], self.blocks[block].ops);
        for (block, (list, ops)) in [(a, content(b)), (b, content(a))] {
            *self.block_lists.edit(j, block) = list;
            *self.list_blocks.edit(j, list) = block;
            self.blocks.edit(j, block).ops = ops;
            if let Some(last) = link(ops.last) {
                *self.op_next.edit(j, last) = Next::End(block).pack();
            }
        }
    }

    /// Takes `ops`, which stand between `prev` and `next`, out of what walks have yet to visit.
    fn remove_from_walks(&mut self, j: impl Journal, block: u32, ops: Ends, prev: u32, next: u32) {
        let mut frames = std::mem::take(&mut self.frames);
        frames.remove_children(j, Node::Block(block), |op| self.is_among(op, ops), prev, next);
        self.frames = frames;
    }

    /// The siblings before and after `ops`.
    fn siblings_around(&self, ops: Ends) -> (Ends, Ends) {
        let all = self.blocks[self.block_of(ops.first)].ops;
        let before = link(self.op_places[ops.first].prev).map(|last| Ends { last, ..all });
        let after = link(self.next_op(ops.last)).map(|first| Ends { first, ..all });
        (before.unwrap_or(Ends::EMPTY), after.unwrap_or(Ends::EMPTY))
    }
}

//! Erasing ops and blocks with everything inside them.
//!
//! Uses from inside do not count against an erasure. So all of them are unlinked first, and any
//! use that is left comes from outside. Relinking in reverse order then restores every list.

use super::{
    Arguments, Control, Dictionary, Journal, NONE, Node, Operands, Run, Successors, Tables,
    UseKind, link, runs::List,
};

impl Tables {
    /// Erases an op, or returns an op outside it that uses something in it.
    #[inline]
    pub(in crate::ir) fn erase_op(&mut self, j: impl Journal, op: u32) -> Result<(), u32> {
        let row = self.ops[op];
        if row.control.has_regions() || self.user_of_results(self.op_details[op].results).is_some()
        {
            return self.erase_tree(j, Node::Op(op));
        }
        self.unlink_uses(j, op);
        self.detach_op(j, op);
        self.release_op(j, op);
        Ok(())
    }

    /// Erases an op or a block, or empties a region. If something in it is used from outside, it
    /// returns that user and changes nothing.
    pub(in crate::ir) fn erase_tree(&mut self, j: impl Journal, root: Node) -> Result<(), u32> {
        let (mut ops, mut blocks) = (Vec::new(), Vec::new());
        match root {
            Node::Op(op) => ops.push(op),
            Node::Block(block) => blocks.push(block),
            Node::Region(region) => blocks.extend(self.blocks_in(region)),
        }
        let top_blocks = blocks.len();
        self.unlink_nested(j, &mut ops, &mut blocks);

        let user_of_op =
            ops.iter().find_map(|&op| self.user_of_results(self.op_details[op].results));
        if let Some(user) =
            user_of_op.or_else(|| blocks.iter().find_map(|&b| self.user_of_block(b)))
        {
            for &op in ops.iter().rev() {
                self.relink_uses::<Successors>(j, op);
                self.relink_uses::<Operands>(j, op);
            }
            return Err(user);
        }

        if let Node::Op(op) = root {
            self.detach_op(j, op);
        }
        blocks[..top_blocks].iter().for_each(|&block| self.detach_block(j, block));
        // Backwards, so that the free lists hand the rows out again in their old order.
        ops.iter().rev().for_each(|&op| self.release_op(j, op));
        blocks.iter().rev().for_each(|&block| self.release_block(j, block));
        Ok(())
    }

    /// Adds all that is nested in `ops` and `blocks` to them, and unlinks the ops' uses in the
    /// order of `ops`. That is program order, in which the rows are most likely to lie.
    fn unlink_nested(&mut self, j: impl Journal, ops: &mut Vec<u32>, blocks: &mut Vec<u32>) {
        let open = |tables: &Self, blocks: &mut Vec<u32>, starts: &mut Vec<u32>, op: u32| {
            let known = blocks.len();
            blocks.extend(
                tables.control(op).regions.rows().flat_map(|region| tables.blocks_in(region)),
            );
            starts
                .extend(blocks[known..].iter().rev().map(|&block| tables.blocks[block].ops.first));
        };
        // The first of each run of sibling ops that is still to do, the next run's last.
        let mut starts: Vec<u32> =
            blocks.iter().rev().map(|&block| self.blocks[block].ops.first).collect();
        for &op in ops.iter() {
            self.unlink_uses(j, op);
            open(self, blocks, &mut starts, op);
        }
        while let Some(mut op) = starts.pop() {
            while op != NONE {
                ops.push(op);
                self.unlink_uses(j, op);
                if self.ops[op].control.has_regions() {
                    starts.push(self.next_op(op));
                    open(self, blocks, &mut starts, op);
                    break;
                }
                op = self.next_op(op);
            }
        }
    }

    #[inline(always)]
    fn unlink_uses(&mut self, j: impl Journal, op: u32) {
        let row = self.ops[op];
        row.operands.rows().for_each(|slot| Operands::lists(self).unlink(j, slot));
        if row.control != Control::default() {
            let successors = self.control(op).successors.rows();
            successors.for_each(|slot| Successors::lists(self).unlink(j, slot));
        }
    }

    fn relink_uses<K: UseKind>(&mut self, j: impl Journal, op: u32) {
        K::run(self, op).rows().rev().for_each(|slot| K::lists(self).relink(j, slot));
    }

    #[inline]
    fn user_of_results(&self, results: Run) -> Option<u32> {
        results.rows().find_map(|value| self.user_of_value(value))
    }

    #[inline]
    pub(in crate::ir) fn user_of_value(&self, value: u32) -> Option<u32> {
        link(self.values[value].first_use).map(|slot| self.operands[slot].op)
    }

    fn user_of_block(&self, block: u32) -> Option<u32> {
        let row = &self.blocks[block];
        let mut arguments = self.arguments.run(row.arguments).iter();
        let branch = link(row.first_use).map(|slot| self.successors[slot].op);
        branch.or_else(|| arguments.find_map(|argument| self.user_of_value(argument.value)))
    }

    #[inline(always)]
    fn release_op(&mut self, j: impl Journal, op: u32) {
        let row = self.ops[op];
        self.operands.release(j, row.operands);
        self.values.release(j, self.op_details[op].results);
        if row.control != Control::default() {
            let control = *self.control(op);
            self.regions.release(j, control.regions);
            self.successors.release(j, control.successors);
            self.controls.release(j, Run::one(row.control.row()));
        }
        self.drafts.remove(op, Dictionary::Properties);
        self.drafts.remove(op, Dictionary::Attributes);
        self.ops.release(j, Run::one(op));
        self.live_ops -= 1;
    }

    fn release_block(&mut self, j: impl Journal, block: u32) {
        let arguments = self.blocks[block].arguments;
        arguments.rows().for_each(|row| Arguments::leave(self, j, row));
        self.arguments.release(j, arguments);
        self.blocks.release(j, Run::one(block));
    }
}

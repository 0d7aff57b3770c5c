//! The interface through which a rewriter reports its edits.

use std::ops::RangeInclusive;

use crate::ir::{Block, Ir, Op, Region, Use, Value, ValueKind};

/// Is notified of every edit that a [`Rewriter`](super::Rewriter) makes. By default, a method does
/// nothing, or calls the more general method that its documentation names.
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Listener {
    /// An op has been created, by itself or as part of a copy.
    #[doc(alias = "notifyOperationInserted")]
    fn op_created(&mut self, ir: &Ir, op: Op) {}

    /// An op has been moved out of `from`, with all that is nested in it.
    fn op_moved(&mut self, ir: &Ir, op: Op, from: Option<Block>) {}

    /// Consecutive ops have been moved out of `from`. This calls [`op_moved`](Self::op_moved) for
    /// each. Override it so that splitting and merging blocks need not visit every op.
    fn ops_moved(&mut self, ir: &Ir, ops: RangeInclusive<Op>, from: Option<Block>) {
        let (first, last) = ops.into_inner();
        let ops = std::iter::successors(Some(first), |&op| op.next(ir).filter(|_| op != last));
        ops.for_each(|op| self.op_moved(ir, op, from));
    }

    /// An op's operands, successors, result types, location, properties or attributes have changed.
    #[doc(alias = "notifyOperationModified")]
    fn op_modified(&mut self, ir: &Ir, op: Op) {}

    /// An operand has changed because all uses of its value were replaced. This calls
    /// [`op_modified`](Self::op_modified).
    fn operand_replaced(&mut self, ir: &Ir, at: Use) {
        self.op_modified(ir, at.owner());
    }

    /// An op's location has changed. This calls [`op_modified`](Self::op_modified).
    fn location_changed(&mut self, ir: &Ir, op: Op) {
        self.op_modified(ir, op);
    }

    /// A value's type has changed. This calls [`op_modified`](Self::op_modified) for a result, and
    /// [`block_modified`](Self::block_modified) for an argument.
    fn type_changed(&mut self, ir: &Ir, value: Value) {
        match value.kind(ir) {
            ValueKind::Result { op, .. } => self.op_modified(ir, op),
            ValueKind::Argument { block, .. } => self.block_modified(ir, block),
        }
    }

    /// An op's results are about to be replaced.
    #[doc(alias = "notifyOperationReplaced")]
    fn op_replaced(&mut self, ir: &Ir, op: Op, values: &[Value]) {}

    /// An op is about to be erased. The ops nested in it are reported first.
    #[doc(alias = "notifyOperationErased")]
    fn op_erased(&mut self, ir: &Ir, op: Op) {}

    /// A value is about to lose a use, other than by the erasure of its user.
    fn use_removed(&mut self, ir: &Ir, value: Value) {}

    /// A block is about to lose an edge, other than by the erasure of the branch.
    fn edge_removed(&mut self, ir: &Ir, block: Block) {}

    /// A block has been created, or moved to another place.
    #[doc(alias = "notifyBlockInserted")]
    fn block_inserted(&mut self, ir: &Ir, block: Block) {}

    /// A block has been moved out of `from`. This calls [`block_inserted`](Self::block_inserted).
    fn block_moved(&mut self, ir: &Ir, block: Block, from: Option<Region>) {
        self.block_inserted(ir, block);
    }

    /// A block's arguments have changed.
    fn block_modified(&mut self, ir: &Ir, block: Block) {}

    /// A block is about to be erased, after the ops in it.
    #[doc(alias = "notifyBlockErased")]
    fn block_erased(&mut self, ir: &Ir, block: Block) {}
}

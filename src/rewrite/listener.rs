//! Hearing of the edits that a rewriter makes.

use crate::ir::{Block, Ir, Op, Value};

/// Hears of every edit that a [`Rewriter`](super::Rewriter) makes. Each method does nothing unless
/// it is overridden.
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Listener {
    /// An op has been created, by itself or as part of a copy.
    #[doc(alias = "notifyOperationInserted")]
    fn op_created(&mut self, ir: &Ir, op: Op) {}

    /// An op has been moved out of `from`, with all that is nested in it.
    fn op_moved(&mut self, ir: &Ir, op: Op, from: Option<Block>) {}

    /// An op's operands, successors, result types, location, properties or attributes have changed.
    #[doc(alias = "notifyOperationModified")]
    fn op_modified(&mut self, ir: &Ir, op: Op) {}

    /// An op's results are about to be replaced.
    #[doc(alias = "notifyOperationReplaced")]
    fn op_replaced(&mut self, ir: &Ir, op: Op, values: &[Value]) {}

    /// An op is about to be erased. Those nested in it are announced before it.
    #[doc(alias = "notifyOperationErased")]
    fn op_erased(&mut self, ir: &Ir, op: Op) {}

    /// A value is about to lose a use, other than by the erasure of its user.
    fn use_removed(&mut self, ir: &Ir, value: Value) {}

    /// A block has been created, or moved to another place.
    #[doc(alias = "notifyBlockInserted")]
    fn block_inserted(&mut self, ir: &Ir, block: Block) {}

    /// A block's arguments have changed.
    fn block_modified(&mut self, ir: &Ir, block: Block) {}

    /// A block is about to be erased, after the ops in it.
    #[doc(alias = "notifyBlockErased")]
    fn block_erased(&mut self, ir: &Ir, block: Block) {}
}

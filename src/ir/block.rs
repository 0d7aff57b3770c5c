//! Reading a block. The methods on its use-list are in `uses`, which shares them with values.

use super::handle::{Checked, nth_row};
use super::tables::{NONE, Node};
use super::{Block, Ir, Op, Region, Value};
use crate::context::Type;

impl Block {
    /// The number of arguments.
    #[doc(alias = "getNumArguments")]
    #[inline]
    #[track_caller]
    pub fn num_arguments(self, ir: &Ir) -> usize {
        self.row(ir).arguments.len as usize
    }

    /// One of the arguments.
    ///
    /// # Panics
    /// If `number` is out of range.
    #[doc(alias = "getArgument")]
    #[inline]
    #[track_caller]
    pub fn argument(self, ir: &Ir, number: usize) -> Value {
        let row = nth_row(self.row(ir).arguments, number, "argument");
        Value::at(&ir.tables, ir.tables.arguments[row].value)
    }

    /// The arguments.
    #[doc(alias = "getArguments")]
    #[inline]
    #[track_caller]
    pub fn arguments(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        let rows = ir.tables.arguments.run(self.row(ir).arguments);
        rows.iter().map(|argument| Value::at(&ir.tables, argument.value))
    }

    /// The types of the arguments.
    #[doc(alias = "getArgumentTypes")]
    #[inline]
    #[track_caller]
    pub fn argument_types(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Type> + ExactSizeIterator + Clone {
        self.arguments(ir).map(|argument| argument.ty(ir))
    }

    /// The ops directly in the block.
    #[doc(alias = "getOperations")]
    #[inline]
    #[track_caller]
    pub fn ops(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Op> + Clone {
        ir.tables.ops_in(self.row(ir).ops).map(|op| Op::at(&ir.tables, op))
    }

    /// Whether the block has no ops.
    #[inline]
    #[track_caller]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.row(ir).ops.is_empty()
    }

    /// The first op.
    #[doc(alias = "front")]
    #[inline]
    #[track_caller]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        Op::linked(&ir.tables, self.row(ir).ops.first)
    }

    /// The last op, which in valid IR is the terminator if the block needs one.
    #[doc(alias = "back", alias = "getTerminator")]
    #[inline]
    #[track_caller]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        Op::linked(&ir.tables, self.row(ir).ops.last)
    }

    /// The successors of the last op, without any that were dropped.
    #[doc(alias = "getSuccessors")]
    #[inline]
    #[track_caller]
    pub fn successors(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Block> + Clone {
        let run = self.last_op(ir).map(|op| ir.tables.extra(op.index).successors);
        let slots = ir.tables.successors.run(run.unwrap_or_default());
        slots.iter().filter_map(|slot| Block::linked(&ir.tables, slot.target))
    }

    /// The block of each op that branches here, once for each edge, in use-list order. Detached ops
    /// are left out.
    #[doc(alias = "getPredecessors")]
    #[inline]
    #[track_caller]
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        self.users(ir).filter_map(|user| user.parent_block(ir))
    }

    /// The predecessor, if exactly one edge leads here.
    #[doc(alias = "getSinglePredecessor")]
    #[track_caller]
    pub fn single_predecessor(self, ir: &Ir) -> Option<Block> {
        let mut predecessors = self.predecessors(ir);
        let first = predecessors.next()?;
        if predecessors.next().is_none() { Some(first) } else { None }
    }

    /// Whether the block is the first of a region.
    #[doc(alias = "isEntryBlock")]
    #[inline]
    #[track_caller]
    pub fn is_entry(self, ir: &Ir) -> bool {
        let row = self.row(ir);
        row.region != NONE && row.prev == NONE
    }

    /// The region that holds the block, unless it is detached.
    #[doc(alias = "getParent")]
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        Region::linked(&ir.tables, self.row(ir).region)
    }

    /// The op that owns the [`parent_region`](Self::parent_region).
    #[doc(alias = "getParentOp")]
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir).map(|region| region.parent_op(ir))
    }

    /// The next block in the region.
    #[doc(alias = "getNextNode")]
    #[inline]
    #[track_caller]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        Block::linked(&ir.tables, self.row(ir).next)
    }

    /// The previous block in the region.
    #[doc(alias = "getPrevNode")]
    #[inline]
    #[track_caller]
    pub fn prev(self, ir: &Ir) -> Option<Block> {
        Block::linked(&ir.tables, self.row(ir).prev)
    }

    /// Whether `op` is in the block, at any depth. Costs the smaller of the op's depth and the
    /// block's size.
    #[track_caller]
    pub fn contains(self, ir: &Ir, op: Op) -> bool {
        ir.tables.contains(Node::Block(self.check(ir)), Node::Op(op.check(ir)))
    }

    /// The op directly in this block that contains `op`. Linear in the depth of `op`.
    #[doc(alias = "findAncestorOpInBlock")]
    #[track_caller]
    pub fn find_ancestor(self, ir: &Ir, op: Op) -> Option<Op> {
        let block = self.check(ir);
        op.ancestors(ir).find(|op| ir.tables.block_of(op.index) == block)
    }
}

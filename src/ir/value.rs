//! Reading a value. The methods on its use-list are in `uses`, which shares them with blocks.

use super::handle::Checked;
use super::tables::Definition;
use super::{Block, FromOp, Ir, Op, Region, Value};
use crate::context::{Location, Type};

/// What defines a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueKind {
    /// An op result.
    Result {
        /// The defining op.
        op: Op,
        /// The index among the op's results.
        number: usize,
    },
    /// A block argument.
    Argument {
        /// The block that takes it.
        block: Block,
        /// The index among the block's arguments.
        number: usize,
    },
}

impl Value {
    /// The op or block that defines the value, and its result or argument number.
    #[doc(alias = "getOwner", alias = "getResultNumber", alias = "getArgNumber", alias = "classof")]
    #[inline]
    #[track_caller]
    pub fn kind(self, ir: &Ir) -> ValueKind {
        let tables = &ir.tables;
        match ir.tables.definition(self.check(ir)) {
            Definition::Result(index) => ValueKind::Result {
                op: Op { index, stamp: self.stamp },
                number: (self.index - tables.results(index).start) as usize,
            },
            Definition::Argument(row) => {
                let block = tables.arguments[row].block;
                let number = (row - tables.blocks[block].arguments.start) as usize;
                ValueKind::Argument { block: Block::at(tables, block), number }
            }
        }
    }

    /// The value's type.
    #[doc(alias = "getType")]
    #[inline]
    #[track_caller]
    pub fn ty(self, ir: &Ir) -> Type {
        self.row(ir).value_type().to_handle(ir)
    }

    /// An argument's own location, or that of a result's op.
    #[doc(alias = "getLoc")]
    #[inline]
    #[track_caller]
    pub fn loc(self, ir: &Ir) -> Location {
        match ir.tables.definition(self.check(ir)) {
            Definition::Result(op) => ir.tables.op_data[op].location.to_handle(ir),
            Definition::Argument(row) => ir.tables.arguments[row].location.to_handle(ir),
        }
    }

    /// The op whose result this is, or `None` for a block argument.
    #[doc(alias = "getDefiningOp")]
    #[inline]
    #[track_caller]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match ir.tables.definition(self.check(ir)) {
            Definition::Result(index) => Some(Op { index, stamp: self.stamp }),
            Definition::Argument(_) => None,
        }
    }

    /// The [`defining_op`](Self::defining_op), if it is a `T`.
    #[doc(alias = "getDefiningOp")]
    #[inline]
    #[track_caller]
    pub fn defined_by<T: FromOp>(self, ir: &Ir) -> Option<T> {
        self.defining_op(ir)?.cast(ir)
    }

    /// The block in which the value is defined, unless its op is detached.
    #[doc(alias = "getParentBlock")]
    #[inline]
    #[track_caller]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        Block::linked(&ir.tables, ir.tables.defining_block(self.check(ir)))
    }

    /// The region of the [`parent_block`](Self::parent_block).
    #[doc(alias = "getParentRegion")]
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// Whether some user is not directly in `block`. Linear in the uses.
    #[track_caller]
    pub fn is_used_outside_of_block(self, ir: &Ir, block: Block) -> bool {
        let block = block.check(ir);
        self.users(ir).any(|user| ir.tables.block_of(user.index) != block)
    }
}

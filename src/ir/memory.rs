//! How much memory an `Ir` holds.

use super::Ir;
use crate::context::limits::MAX_ROWS;

/// The bytes that each table of an [`Ir`] has allocated, with its spare capacity, its free lists
/// and its undo log. The context, which several `Ir`s may share, is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryUsage {
    /// Ops, with their links and the handles of their names, locations and attributes. This
    /// includes room for one result and two operands each.
    pub ops: usize,
    /// Block arguments, and the results of ops that have several.
    pub values: usize,
    /// The operands of ops that have more than two.
    pub operands: usize,
    /// Successors, which are also the use-lists of blocks.
    pub successors: usize,
    /// Blocks, with their lists of arguments.
    pub blocks: usize,
    /// Regions.
    pub regions: usize,
    /// The stacks of editing walks, transactions and erasures.
    pub stacks: usize,
    /// The [blobs](crate::context::Resource) that it keeps alive, perhaps with other `Ir`s, and the
    /// metadata of parsed files.
    pub resources: usize,
}

impl Ir {
    /// The memory that the tables hold. Erasing frees none of it, but erased rows are reused.
    pub fn memory_usage(&self) -> MemoryUsage {
        let (tables, transactions) = (&self.tables, &self.transactions);
        let (pooled_slots, own_slots) = tables.operands.bytes();
        let op_columns = tables.ops.bytes()
            + tables.op_next.bytes()
            + own_slots
            + tables.op_places.bytes()
            + tables.op_data.bytes();
        let pages = tables.pages.free.bytes() + tables.pages.retired.bytes();
        let op_lists = tables.block_lists.bytes() + tables.list_blocks.bytes();
        MemoryUsage {
            ops: op_columns + pages + tables.extras.bytes(),
            values: tables.values.bytes(),
            operands: pooled_slots + tables.operand_owners.bytes(),
            successors: tables.successors.bytes() + tables.successor_owners.bytes(),
            blocks: tables.blocks.bytes() + tables.arguments.bytes() + op_lists,
            regions: tables.regions.bytes(),
            stacks: tables.frames.bytes()
                + tables.erasing.bytes()
                + super::tables::bytes(transactions),
            resources: self.file_bytes(),
        }
    }

    /// How many rows the fullest table can still grow by.
    pub(crate) fn spare_rows(&self) -> usize {
        let tables = &self.tables;
        let lists = [tables.operand_owners.len(), tables.successors.len(), tables.arguments.len()];
        let nodes =
            [tables.ops.len(), tables.values.len(), tables.blocks.len(), tables.regions.len()];
        MAX_ROWS - lists.into_iter().chain(nodes).fold(0, u32::max) as usize
    }
}

impl MemoryUsage {
    /// The sum over all tables.
    pub fn total(&self) -> usize {
        let Self { ops, values, operands, successors, blocks, regions, stacks, resources } = self;
        ops + values + operands + successors + blocks + regions + stacks + resources
    }
}

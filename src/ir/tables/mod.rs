//! The tables behind an [`Ir`](super::Ir), and the edits that keep them consistent.
//!
//! Everything here works on bare row indices and trusts them: the public methods check handles
//! and refuse misuse first. The invariants are spelled out by the integrity check.

mod column;
mod copy;
mod create;
mod drafts;
mod erase;
mod frames;
mod layout;
mod order;
mod rows;
mod runs;
mod splice;
mod traverse;
mod use_list;

pub(super) use column::{
    AnyColumn, Column, Direct, Journal, Mark, NONE, Pool, Recorded, Row, Run, bytes,
};
pub(super) use copy::Copier;
pub(super) use drafts::{Dictionary, Drafts};
pub(super) use frames::{Frame, Frames, Pending};
pub(super) use rows::*;
pub(super) use runs::Arguments;
pub(super) use traverse::{Event, Node, Span};
pub(super) use use_list::{Operands, Successors, UseKind, Used};

use super::stamp::Stamps;

pub(super) struct Tables {
    pub(super) ops: Pool<OpRow>,
    pub(super) op_next: Column<Tagged<Next>>,
    pub(super) op_details: Column<OpDetail>,
    pub(super) op_data: Column<OpData>,
    pub(super) controls: Pool<ControlRow>,
    pub(super) values: Pool<ValueRow>,
    pub(super) operands: Pool<Slot>,
    pub(super) successors: Pool<Slot>,
    pub(super) arguments: Pool<ArgumentRow>,
    pub(super) blocks: Pool<BlockRow>,
    /// The op list that each row of `blocks` owns. Ops name their list and not their block, so two
    /// blocks can exchange all their ops in constant time.
    pub(super) block_lists: Column<u32>,
    /// The inverse of `block_lists`.
    pub(super) list_blocks: Column<u32>,
    pub(super) regions: Pool<RegionRow>,
    pub(super) drafts: Drafts,
    pub(super) live_ops: u32,
    /// Counts the edits to control flow and to the nesting of regions.
    pub(super) control_edits: u64,
    /// Where the editing walks in progress stand.
    pub(super) frames: Frames,
    pub(super) stamps: Stamps,
}

/// Three for each pool of `with_tables`, its other columns, and the stack of frames.
pub(super) const COLUMNS: usize = 3 * 8 + 5 + 1;

/// Calls a macro with the names of the pools and of the other columns that hold IR.
macro_rules! with_tables {
    ($apply:ident) => {
        $apply! {
            [ops, controls, values, operands, successors, arguments, blocks, regions]
            [op_next, op_details, op_data, block_lists, list_blocks]
        }
    };
}

impl Tables {
    pub(super) fn new() -> Self {
        let mut controls = Pool::default();
        controls.insert(Direct, ControlRow::default());
        Self {
            ops: Pool::default(),
            op_next: Column::default(),
            op_details: Column::default(),
            op_data: Column::default(),
            controls,
            values: Pool::default(),
            operands: Pool::default(),
            successors: Pool::default(),
            arguments: Pool::default(),
            blocks: Pool::default(),
            block_lists: Column::default(),
            list_blocks: Column::default(),
            regions: Pool::default(),
            drafts: Drafts::default(),
            live_ops: 0,
            control_edits: 0,
            frames: Frames::default(),
            stamps: Stamps::default(),
        }
    }

    pub(super) fn columns(&mut self) -> [&mut dyn AnyColumn; COLUMNS] {
        macro_rules! borrow {
            ([$($pool:ident),*] [$($column:ident),*]) => {[
                $(&mut self.$pool.rows, &mut self.$pool.free, &mut self.$pool.retired,)*
                $(&mut self.$column,)*
                &mut self.frames.stack,
            ]};
        }
        with_tables!(borrow)
    }

    /// Makes the recorded edits final, and lets the rows that they freed be reused.
    pub(super) fn forget_undo(&mut self) {
        macro_rules! free {
            ([$($pool:ident),*] $columns:tt) => { $(self.$pool.free_retired();)* };
        }
        with_tables!(free);
        self.columns().into_iter().for_each(|column| column.forget_undo());
    }

    /// Takes on the content of `source`, but not its walks or its stamps to come.
    pub(super) fn copy_columns(&mut self, source: &Self) {
        macro_rules! copy {
            ([$($pool:ident),*] [$($column:ident),*]) => {
                $(self.$pool.copy_from(&source.$pool);)*
                $(self.$column.copy_from(&source.$column);)*
            };
        }
        with_tables!(copy);
        self.drafts.clone_from(&source.drafts);
        (self.live_ops, self.frames) = (source.live_ops, Frames::default());
    }

    #[inline]
    pub(super) fn control(&self, op: u32) -> &ControlRow {
        &self.controls[self.ops[op].control.row()]
    }

    /// The next op in the block, or `NONE`.
    #[inline(always)]
    pub(super) fn next_op(&self, op: u32) -> u32 {
        match self.op_next[op].get() {
            Next::Op(next) => next,
            Next::End(_) => NONE,
        }
    }

    /// The block that holds an op, or `NONE`.
    #[inline(always)]
    pub(super) fn block_of(&self, op: u32) -> u32 {
        self.list_blocks.get(self.op_details[op].list).copied().unwrap_or(NONE)
    }

    /// The block that holds a value's definition, or `NONE` if its op is detached.
    #[inline]
    pub(super) fn defining_block(&self, value: &ValueRow) -> u32 {
        match value.definition.get() {
            Definition::Result(op) => self.block_of(op),
            Definition::Argument(argument) => self.arguments[argument].block,
        }
    }
}

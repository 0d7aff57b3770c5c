//! The tables behind an [`Ir`](super::Ir), and the edits that keep them consistent.
//!
//! Everything here works on bare row indices and trusts them: the public methods check handles
//! and refuse misuse first. The invariants are spelled out by the integrity check.

mod column;
mod copy;
mod create;
mod erase;
mod frames;
mod layout;
mod order;
mod rows;
mod runs;
mod traverse;
mod use_list;

pub(super) use column::{
    AnyColumn, Column, Direct, Journal, Mark, NONE, Pool, Recorded, Row, Run, bytes,
};
pub(super) use copy::Copier;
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
    pub(super) regions: Pool<RegionRow>,
    pub(super) live_ops: u32,
    /// Counts the edits to control flow and to the nesting of regions.
    pub(super) control_edits: u64,
    /// Where the editing walks in progress stand.
    pub(super) frames: Frames,
    pub(super) stamps: Stamps,
}

/// Those of `with_columns`, and the stack of frames.
pub(super) const COLUMNS: usize = 20;

/// Calls a macro with the path of each column that holds IR.
macro_rules! with_columns {
    ($apply:ident) => {
        $apply! {
            ops.rows, ops.free, op_next, op_details, op_data, controls.rows, controls.free,
            values.rows, values.free, operands.rows, operands.free, successors.rows, successors.free,
            arguments.rows, arguments.free, blocks.rows, blocks.free, regions.rows, regions.free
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
            regions: Pool::default(),
            live_ops: 0,
            control_edits: 0,
            frames: Frames::default(),
            stamps: Stamps::default(),
        }
    }

    pub(super) fn columns(&mut self) -> [&mut dyn AnyColumn; COLUMNS] {
        macro_rules! borrow {
            ($($($field:ident).+),*) => { [$(&mut self.$($field).+,)* &mut self.frames.stack] };
        }
        with_columns!(borrow)
    }

    /// Takes on the content of `source`, but not its walks or its stamps to come.
    pub(super) fn copy_columns(&mut self, source: &Self) {
        macro_rules! copy {
            ($($($field:ident).+),*) => { $(self.$($field).+.copy_from(&source.$($field).+);)* };
        }
        with_columns!(copy);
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

    /// The block that holds a value's definition, or `NONE` if its op is detached.
    #[inline]
    pub(super) fn defining_block(&self, value: &ValueRow) -> u32 {
        match value.definition.get() {
            Definition::Result(op) => self.op_details[op].block,
            Definition::Argument(argument) => self.arguments[argument].block,
        }
    }
}

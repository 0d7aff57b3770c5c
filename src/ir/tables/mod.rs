//! The tables behind an [`Ir`](super::Ir), and the edits that keep them consistent.
//!
//! Everything here works on bare row indices and trusts them: the public methods check handles
//! and refuse misuse first. The invariants are spelled out by the integrity check.
//!
//! A *run* is a range of consecutive rows, and a *pool* is a column that is allocated in runs. A
//! *slot* is the row of one operand or successor. The parameter `j` is the [`Journal`], whose type
//! says whether writes are logged for rollback.

mod column;
mod copy;
mod create;
mod drafts;
mod erase;
mod frames;
mod layout;
mod operand_slots;
mod order;
mod pages;
mod parts;
mod pool;
mod rows;
mod runs;
mod splice;
mod transplant;
mod traverse;
mod use_kind;
mod use_list;

pub(super) use column::{AnyColumn, Column, Direct, Journal, Mark, NONE, Recorded, bytes};
pub(super) use copy::Copier;
pub(super) use create::Counts;
pub(super) use drafts::{Dictionary, Drafts};
pub(super) use frames::{Frame, Frames, Pending};
pub(super) use operand_slots::{INLINE_OPERANDS, MIDDLE, OperandSlots, first_own_slot, mirrored};
pub(super) use pages::{PAGE, Pages};
pub(super) use pool::{Pool, Row, Run};
pub(super) use rows::*;
pub(super) use runs::Arguments;
pub(crate) use transplant::{Depth, Transplant};
pub(super) use traverse::{Event, Node, Span};
pub(super) use use_kind::{Operands, Successors, UseKind};

use super::stamp::Stamps;

#[derive(Default)]
pub(super) struct Tables {
    // The op table, whose columns are all indexed by the op.
    pub(super) ops: Column<Head>,
    pub(super) op_next: Column<Tagged<Next>>,
    pub(super) op_places: Column<Place>,
    pub(super) op_data: Column<DataRow>,
    pub(super) pages: Pages,
    pub(super) extras: Pool<Extra>,
    /// Block arguments, and the results of ops that have several.
    pub(super) values: Pool<Head>,
    pub(super) operands: OperandSlots,
    /// Allocates the slots of ops with more than [`INLINE_OPERANDS`] operands, and records their
    /// owners.
    pub(super) operand_owners: Pool<Owner>,
    pub(super) successors: Column<Slot>,
    /// Allocates the rows of `successors`, and records their owners.
    pub(super) successor_owners: Pool<Owner>,
    pub(super) arguments: Pool<ArgumentRow>,
    pub(super) blocks: Pool<BlockRow>,
    /// The id of the op list that each block owns. An op stores the id of its list and not its
    /// block, so two blocks can exchange all their ops in constant time.
    pub(super) block_lists: Column<u32>,
    /// The inverse of `block_lists`.
    pub(super) list_blocks: Column<u32>,
    pub(super) regions: Pool<RegionRow>,
    pub(super) drafts: Drafts,
    pub(super) live_ops: u32,
    /// Counts the edits to control flow and to the nesting of regions.
    pub(super) control_edits: u64,
    /// The stacks of the editing walks in progress.
    pub(super) frames: Frames,
    /// Scratch buffers for erasing nested IR.
    pub(super) erasing: erase::ErasedTree,
    pub(super) stamps: Stamps,
}

/// The number of columns: three for each pool of `with_tables`, one for each of its other columns,
/// two for the pages and one for the frames.
pub(super) const COLUMNS: usize = 3 * 7 + 8 + 2 + 1;

/// Calls a macro with the names of the pools and of the other columns that hold IR.
macro_rules! with_tables {
    ($apply:ident $(, $argument:ident)*) => {
        $apply! {
            $($argument)*
            [extras, values, operand_owners, successor_owners, arguments, blocks, regions]
            [
                ops, op_next, op_places, op_data, operands, successors, block_lists, list_blocks
            ]
        }
    };
}

/// Calls a method on each column, and makes an array of the results.
macro_rules! map_columns {
    ($t:ident $method:ident [$($pool:ident),*] [$($column:ident),*]) => {[
        $($t.$pool.rows.$method(), $t.$pool.free.$method(), $t.$pool.retired.$method(),)*
        $($t.$column.$method(),)*
        $t.pages.free.$method(), $t.pages.retired.$method(), $t.frames.stack.$method(),
    ]};
}

impl Tables {
    pub(super) fn columns(&mut self) -> [&mut dyn AnyColumn; COLUMNS] {
        with_tables!(map_columns, self, as_dyn)
    }

    /// The current mark of each of the [`columns`](Self::columns).
    pub(super) fn marks(&self) -> [Mark; COLUMNS] {
        with_tables!(map_columns, self, mark)
    }

    /// Makes the recorded edits final, and lets the rows that they freed be reused.
    pub(super) fn forget_undo(&mut self) {
        macro_rules! free {
            ([$($pool:ident),*] $columns:tt) => { $(self.$pool.free_retired();)* };
        }
        with_tables!(free);
        self.pages.free_retired();
        self.columns().into_iter().for_each(|column| column.forget_undo());
    }

    /// Copies the IR of `source`, without its walks in progress and its reserved stamps.
    pub(super) fn copy_columns(&mut self, source: &Self) {
        macro_rules! copy {
            ([$($pool:ident),*] [$($column:ident),*]) => {
                $(self.$pool.copy_from(&source.$pool);)*
                $(self.$column.copy_from(&source.$column);)*
            };
        }
        with_tables!(copy);
        self.pages.copy_from(&source.pages);
        self.drafts.clone_from(&source.drafts);
        (self.live_ops, self.frames) = (source.live_ops, Frames::default());
    }
}

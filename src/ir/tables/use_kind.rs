//! The two ways in which an op uses things: values as operands, and blocks as successors.

use std::hint::cold_path;

use super::parts::{either, either_mut};
use super::{Column, INLINE_OPERANDS, Journal, POOLED, Pool, Run, Slot, Tables};

/// Where the slots and the targets of one kind of use-list are. Both are named by their ids.
pub(in crate::ir) trait UseKind {
    /// What a slot is called in messages.
    const NOUN: &str;

    fn slot(tables: &Tables, slot: u32) -> &Slot;
    fn slot_mut(tables: &mut Tables, j: impl Journal, slot: u32) -> &mut Slot;
    fn first_use(tables: &Tables, target: u32) -> u32;
    fn first_use_mut(tables: &mut Tables, j: impl Journal, target: u32) -> &mut u32;

    /// The op that has the slot.
    fn owner(tables: &Tables, slot: u32) -> u32;
    /// That op, and the slot's place in its list.
    fn place(tables: &Tables, slot: u32) -> (u32, u32);

    /// An op's slots.
    fn run(tables: &Tables, op: u32) -> Run;
    fn set_run(tables: &mut Tables, j: impl Journal, op: u32, run: Run);
    /// How many slots are reserved for a list of this length.
    fn capacity(len: u32) -> u32;
    /// Reserves slots for `op`. They are in no use-list, but may hold anything.
    fn allocate(tables: &mut Tables, j: impl Journal, op: u32, len: usize) -> Run;
    fn release(tables: &mut Tables, j: impl Journal, run: Run);
}

pub(in crate::ir) struct Operands;
pub(in crate::ir) struct Successors;

impl UseKind for Operands {
    const NOUN: &str = "operand";

    #[inline(always)]
    fn slot(tables: &Tables, slot: u32) -> &Slot {
        either(&tables.op_operands, &tables.operands, slot)
    }

    #[inline(always)]
    fn slot_mut(tables: &mut Tables, j: impl Journal, slot: u32) -> &mut Slot {
        either_mut(j, &mut tables.op_operands, &mut tables.operands.rows, slot)
    }

    #[inline(always)]
    fn first_use(tables: &Tables, value: u32) -> u32 {
        tables.value(value).first_use
    }

    #[inline(always)]
    fn first_use_mut(tables: &mut Tables, j: impl Journal, value: u32) -> &mut u32 {
        &mut tables.value_mut(j, value).first_use
    }

    #[inline(always)]
    fn owner(tables: &Tables, slot: u32) -> u32 {
        if tables.op_operands.get(slot).is_some() {
            return slot / INLINE_OPERANDS;
        }
        cold_path();
        tables.operand_owners[slot.wrapping_sub(POOLED)]
    }

    #[inline(always)]
    fn place(tables: &Tables, slot: u32) -> (u32, u32) {
        let op = Self::owner(tables, slot);
        if tables.op_operands.get(slot).is_some() {
            return (op, slot % INLINE_OPERANDS);
        }
        (op, slot - tables.pooled_operands(op).start)
    }

    #[inline(always)]
    fn run(tables: &Tables, op: u32) -> Run {
        tables.operands(op)
    }

    #[inline]
    fn set_run(tables: &mut Tables, j: impl Journal, op: u32, run: Run) {
        tables.set_operands(j, op, run);
    }

    fn capacity(len: u32) -> u32 {
        Successors::capacity(len).max(INLINE_OPERANDS)
    }

    #[inline(always)]
    fn allocate(tables: &mut Tables, j: impl Journal, op: u32, len: usize) -> Run {
        if len <= INLINE_OPERANDS as usize {
            return Run { start: op * INLINE_OPERANDS, len: len as u32 };
        }
        allocate_owned(j, &mut tables.operands, &mut tables.operand_owners, op, len).to_ids()
    }

    #[inline(always)]
    fn release(tables: &mut Tables, j: impl Journal, run: Run) {
        if run.len > INLINE_OPERANDS {
            tables.operands.release(j, run.to_pool_rows());
        }
    }
}

/// Every write counts as an edit to control flow.
impl UseKind for Successors {
    const NOUN: &str = "successor";

    #[inline(always)]
    fn slot(tables: &Tables, slot: u32) -> &Slot {
        &tables.successors[slot]
    }

    #[inline(always)]
    fn slot_mut(tables: &mut Tables, j: impl Journal, slot: u32) -> &mut Slot {
        tables.control_edits += 1;
        tables.successors.edit(j, slot)
    }

    #[inline(always)]
    fn first_use(tables: &Tables, block: u32) -> u32 {
        tables.blocks[block].first_use
    }

    #[inline(always)]
    fn first_use_mut(tables: &mut Tables, j: impl Journal, block: u32) -> &mut u32 {
        tables.control_edits += 1;
        &mut tables.blocks.edit(j, block).first_use
    }

    #[inline(always)]
    fn owner(tables: &Tables, slot: u32) -> u32 {
        tables.successor_owners[slot]
    }

    #[inline]
    fn place(tables: &Tables, slot: u32) -> (u32, u32) {
        let op = Self::owner(tables, slot);
        (op, slot - Self::run(tables, op).start)
    }

    #[inline(always)]
    fn run(tables: &Tables, op: u32) -> Run {
        tables.extra(op).successors
    }

    fn set_run(tables: &mut Tables, j: impl Journal, op: u32, run: Run) {
        tables.control_edits += 1;
        tables.edit_extra(j, op, |extra| extra.successors = run);
    }

    fn capacity(len: u32) -> u32 {
        Run { start: 0, len }.capacity()
    }

    #[inline]
    fn allocate(tables: &mut Tables, j: impl Journal, op: u32, len: usize) -> Run {
        allocate_owned(j, &mut tables.successors, &mut tables.successor_owners, op, len)
    }

    #[inline]
    fn release(tables: &mut Tables, j: impl Journal, run: Run) {
        tables.successors.release(j, run);
    }
}

#[inline]
fn allocate_owned(
    j: impl Journal,
    pool: &mut Pool<Slot>,
    owners: &mut Column<u32>,
    op: u32,
    len: usize,
) -> Run {
    let run = pool.allocate(j, len, |_| Slot::DROPPED);
    (run.start..run.start + run.capacity()).for_each(|row| owners.put(j, row, op));
    run
}

//! The two ways in which an op uses things: values as operands, and blocks as successors.

use std::hint::cold_path;

use super::{INLINE_OPERANDS, Journal, MIDDLE, Owner, Run, Slot, Tables, first_own_slot, mirrored};

/// Access to one kind of use-list, so that the code for use-lists is written once. A *slot* is an
/// operand or successor, and its *target* is the value or block that it refers to.
pub(in crate::ir) trait UseKind {
    /// What a slot is called in messages.
    const NOUN: &str;

    fn slot(tables: &Tables, slot: u32) -> &Slot;
    fn slot_mut(tables: &mut Tables, j: impl Journal, slot: u32) -> &mut Slot;
    fn first_use(tables: &Tables, target: u32) -> u32;
    fn first_use_mut(tables: &mut Tables, j: impl Journal, target: u32) -> &mut u32;

    /// The op that has the slot.
    fn owner(tables: &Tables, slot: u32) -> u32;
    /// The op that has the slot, and the slot's operand or successor number.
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
        &tables.operands[slot]
    }

    #[inline(always)]
    fn slot_mut(tables: &mut Tables, j: impl Journal, slot: u32) -> &mut Slot {
        tables.operands.edit(j, slot)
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
        if slot >= MIDDLE {
            return (slot - MIDDLE) / INLINE_OPERANDS;
        }
        cold_path();
        tables.operand_owners[MIDDLE - 1 - slot].op
    }

    #[inline(always)]
    fn place(tables: &Tables, slot: u32) -> (u32, u32) {
        let op = Self::owner(tables, slot);
        if slot >= MIDDLE {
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
            return Run { start: first_own_slot(op), len: len as u32 };
        }
        let run = mirrored(tables.operand_owners.allocate(j, len, Owner { op }));
        tables.operands.grow_down_to(run.start);
        run
    }

    #[inline(always)]
    fn release(tables: &mut Tables, j: impl Journal, run: Run) {
        if run.len > INLINE_OPERANDS {
            tables.operand_owners.release(j, mirrored(run));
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
        tables.successor_owners[slot].op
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
        let run = tables.successor_owners.allocate(j, len, Owner { op });
        tables
            .successors
            .grow(tables.successor_owners.len() - tables.successors.len(), Slot::DROPPED);
        run
    }

    #[inline]
    fn release(tables: &mut Tables, j: impl Journal, run: Run) {
        tables.successor_owners.release(j, run);
    }
}

//! The slots of all operands, in one vector that grows at both ends.
//!
//! Ids from [`MIDDLE`] up are the inline slots, two for each op row. Longer operand lists are
//! pooled, and their ids grow downwards from `MIDDLE`. Both kinds are indexed alike, so following a
//! use-list needs no branch on the kind of slot, which the processor could not predict.

use std::ops::Index;

use super::{AnyColumn, Column, Journal, Mark, Run, Slot};

/// The id of the first slot of op row 0.
pub(in crate::ir) const MIDDLE: u32 = 1 << 30;

/// How many operands an op keeps in its own row.
pub(in crate::ir) const INLINE_OPERANDS: u32 = 2;

/// What fills a slot that is not in use. It is never read, and zeros are the quickest to write.
const UNUSED: Slot = Slot { target: 0, next: 0, ..Slot::DROPPED };

pub(in crate::ir) struct OperandSlots {
    slots: Column<Slot>,
    /// The id of the first slot in the vector.
    lowest: u32,
}

/// The id of the first slot that an op's row owns.
#[inline(always)]
pub(in crate::ir) fn first_own_slot(op: u32) -> u32 {
    MIDDLE + op * INLINE_OPERANDS
}

/// Converts a run of rows of `operand_owners` to the run of slot ids that it allocates, or back.
#[inline]
pub(in crate::ir) fn mirrored(run: Run) -> Run {
    Run { start: MIDDLE.wrapping_sub(run.start).wrapping_sub(run.capacity()), ..run }
}

impl OperandSlots {
    /// One more than the largest id.
    pub(in crate::ir) fn end(&self) -> u32 {
        self.lowest + self.slots.len()
    }

    #[inline(always)]
    pub(in crate::ir) fn run(&self, run: Run) -> &[Slot] {
        self.slots.run(Run { start: run.start - self.lowest, ..run })
    }

    #[inline(always)]
    pub(in crate::ir) fn edit(&mut self, j: impl Journal, id: u32) -> &mut Slot {
        self.slots.edit(j, id - self.lowest)
    }

    /// Adds the slots of more op rows.
    pub(super) fn add_ops(&mut self, count: u32) {
        self.slots.grow(count * INLINE_OPERANDS, UNUSED);
    }

    /// Makes room for the slots from `id` up. Growing at the front moves every slot, so it grows
    /// geometrically.
    #[inline]
    pub(super) fn grow_down_to(&mut self, id: u32) {
        if id < self.lowest {
            let pooled = MIDDLE - self.lowest;
            let added =
                (self.lowest - id).max(pooled / 2).max(self.slots.len() / 64).min(self.lowest);
            self.slots.grow_front(added, UNUSED);
            self.lowest -= added;
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.slots.copy_from(&source.slots);
        self.lowest = source.lowest;
    }

    /// The bytes of the pool's slots, and those of everything else.
    pub(in crate::ir) fn bytes(&self) -> (usize, usize) {
        let pooled = (MIDDLE - self.lowest) as usize * size_of::<Slot>();
        (pooled, self.slots.bytes() - pooled)
    }
}

impl Default for OperandSlots {
    fn default() -> Self {
        Self { slots: Column::default(), lowest: MIDDLE }
    }
}

impl Index<u32> for OperandSlots {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, id: u32) -> &Slot {
        &self.slots[id - self.lowest]
    }
}

/// Marks and written rows are ids, which stay the same when the vector grows at its front.
impl AnyColumn for OperandSlots {
    fn mark(&self) -> Mark {
        Mark { rows: self.end() as usize, ..self.slots.mark() }
    }

    fn roll_back(&mut self, mark: Mark, log_again: bool) {
        self.slots.roll_back(Mark { rows: mark.rows - self.lowest as usize, ..mark }, log_again);
    }

    fn seek(&mut self, mark: Mark) {
        self.slots.seek(Mark { rows: mark.rows - self.lowest as usize, ..mark });
    }

    fn forget_undo(&mut self) {
        self.slots.forget_undo();
    }

    fn shrink(&mut self) {
        self.slots.shrink();
    }

    fn num_writes(&self) -> usize {
        self.slots.num_writes()
    }

    fn written_row(&self, write: usize) -> u32 {
        self.slots.written_row(write) + self.lowest
    }
}

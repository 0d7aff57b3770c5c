//! Reads for the inner loops of other layers. They follow links without making a handle of each
//! row, which saves the stamp checks that the public reads would repeat.

use super::handle::Checked;
use super::tables::NONE;
use super::{Ir, Op};

impl Op {
    /// Whether all operands that have not been dropped have the same type.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn has_one_operand_type(self, ir: &Ir) -> bool {
        let slots = ir.tables.operand_slots(self.check(ir));
        let ty = |id| ir.tables.try_value(id)?.ty;
        if let [a, b] = slots {
            return ty(a.target).zip(ty(b.target)).is_none_or(|(a, b)| a == b);
        }
        let mut types = slots.iter().filter_map(|slot| ty(slot.target));
        types.next().is_none_or(|first| types.all(|ty| ty == first))
    }

    /// The op's order number, which increases along its block. Any edit may change it.
    #[inline]
    #[track_caller]
    pub(crate) fn order(self, ir: &Ir) -> u32 {
        self.place(ir).order
    }

    /// Whether both ops are in one block, and this one comes first.
    #[inline]
    #[track_caller]
    pub(crate) fn precedes_in_block(self, ir: &Ir, other: Op) -> bool {
        let list = self.place(ir).list;
        list == other.place(ir).list && list != NONE && self.order(ir) < other.order(ir)
    }
}

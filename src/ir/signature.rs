//! A few words that say all about a small op, but for its operands' values and its location.
//!
//! Most ops repeat an earlier one's signature, so what follows from it is worth remembering.

use super::{Ir, Op};

/// An op's name, properties, attributes, and the types of its result and operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    head: u128,
    operands: u128,
}

impl Signature {
    /// The most operands that fit.
    pub(crate) const OPERANDS: usize = 4;

    /// With more entries than this, a table of signatures would mostly miss the processor's cache.
    pub(crate) const WORTH_KEEPING: usize = 1 << 12;

    /// The name, properties, attributes and result type.
    #[inline]
    pub(crate) fn without_operands(self) -> u128 {
        self.head
    }
}

impl Op {
    /// `None` for an op with regions, successors, several results, many or dropped operands, or a
    /// dictionary that is not interned.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn signature(self, ir: &Ir) -> Option<Signature> {
        let (head, tables) = (self.row(ir), &ir.tables);
        let slots = tables.operand_slots(self.index);
        if head.shape().has_extra() || slots.len() > Signature::OPERANDS {
            return None;
        }
        let data = Some(tables.data(self.index)).filter(|data| !data.has_draft())?;
        let words = [
            head.shape().name().index() as u32,
            data.properties.map_or(0, |all| all.bits()),
            data.attributes.bits(),
            head.ty.map_or(0, |ty| ty.bits()),
        ];
        let append = |all: u128, word: u32| all << 32 | u128::from(word);
        let mut operands = 0;
        for slot in slots {
            operands = append(operands, tables.try_value(slot.target)?.ty?.bits());
        }
        Some(Signature { head: words.into_iter().fold(0, append), operands })
    }
}

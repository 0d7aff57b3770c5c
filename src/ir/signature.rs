//! A few words that say all about a small op, but for its operands' values and its location.
//!
//! Most ops repeat an earlier one's signature, so what follows from it is worth remembering.

use std::hash::{Hash, Hasher};

use super::tables::Control;
use super::{Ir, Op};

/// An op's name, properties, attributes, and the types of its result and operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Signature([u32; 4 + Signature::OPERANDS]);

impl Signature {
    /// The most operands that fit.
    pub(crate) const OPERANDS: usize = 4;

    /// With more entries than this, a table of signatures would mostly miss the processor's cache.
    pub(crate) const WORTH_KEEPING: usize = 1 << 14;

    /// The name, properties, attributes and result type.
    #[inline]
    pub(crate) fn without_operands(self) -> u128 {
        self.0[..4].iter().fold(0, |all, &word| all << 32 | u128::from(word))
    }
}

impl Op {
    /// `None` for an op with regions, successors, several results, or many or dropped operands.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn signature(self, ir: &Ir) -> Option<Signature> {
        let (row, tables) = (self.row(ir), &ir.tables);
        if row.control != Control::default()
            || row.operands.len as usize > Signature::OPERANDS
            || row.results.len > 1
        {
            return None;
        }
        let data = &tables.op_data[self.index];
        let result =
            if row.results.len == 0 { 0 } else { tables.values[row.results.start].ty.bits() };
        let mut words = [
            row.name.index() as u32,
            data.properties.map_or(0, |all| all.bits()),
            data.attributes.bits(),
            result,
            0,
            0,
            0,
            0,
        ];
        let operands = tables.operands.run(row.operands);
        for (number, word) in words[4..].iter_mut().enumerate() {
            let Some(slot) = operands.get(number) else { break };
            *word = tables.values.get(slot.target)?.ty.bits();
        }
        Some(Signature(words))
    }
}

impl Hash for Signature {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for words in self.0.as_chunks::<2>().0 {
            hasher.write_u64(u64::from(words[0]) << 32 | u64::from(words[1]));
        }
    }
}

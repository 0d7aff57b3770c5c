//! Everything that the printed text of a small op depends on, read from the tables at once.

use super::handle::Stamped;
use super::tables::{NONE, Slot};
use super::{Ir, Op, Value};

/// An op's key in the printer's cache, and the values and blocks whose names the printer fills in.
pub(crate) struct Outline<'a> {
    pub(crate) key: OutlineKey,
    op: Op,
    has_result: bool,
    operands: &'a [Slot],
    successors: &'a [Slot],
}

/// An op's name, properties, attributes, types and number of successors.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct OutlineKey {
    head: u128,
    targets: u128,
}

impl Outline<'_> {
    /// The most operands and successors that fit, together.
    pub(crate) const TARGETS: usize = 4;

    /// The index of the result, if there is one.
    #[inline(always)]
    pub(crate) fn result(&self) -> Option<u32> {
        self.has_result.then(|| self.value_index(self.op.index))
    }

    /// The indices of the operands' values.
    #[inline(always)]
    pub(crate) fn operands(&self) -> impl ExactSizeIterator<Item = u32> {
        self.operands.iter().map(|slot| self.value_index(slot.target))
    }

    /// The indices of the successors.
    #[inline(always)]
    pub(crate) fn successors(&self) -> impl Iterator<Item = u32> {
        self.successors.iter().map(|slot| slot.target)
    }

    /// An index does not depend on the stamp, so the value's own need not be loaded.
    #[inline(always)]
    fn value_index(&self, id: u32) -> u32 {
        Value { index: id, stamp: self.op.stamp }.index()
    }
}

impl Op {
    /// `None` for an op with regions, several results, many or dropped operands and successors, or
    /// a dictionary that is not interned.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn outline(self, ir: &Ir) -> Option<Outline<'_>> {
        let (row, tables) = (self.row(ir), &ir.tables);
        let (shape, operands) = (row.shape(), tables.operand_slots(self.index));
        let successors = match shape.has_extra() {
            false => &[],
            true if shape.has_regions() || shape.has_several_results() => return None,
            true => tables.successors.run(tables.extra(self.index).successors),
        };
        let data = tables.data(self.index);
        if operands.len() + successors.len() > Outline::TARGETS || data.has_draft() {
            return None;
        }
        let append = |all: u128, word: u32| all << 32 | u128::from(word);
        let mut targets = 0;
        for slot in operands {
            targets = append(targets, tables.try_value(slot.target)?.ty?.bits());
        }
        for slot in successors {
            if slot.target == NONE {
                return None;
            }
            // No type has these bits.
            targets = append(targets, u32::MAX);
        }
        let head = append(shape.name().index() as u128, row.ty.map_or(0, |ty| ty.bits()));
        let head = append(head, data.properties.map_or(0, |all| all.bits()));
        let key = OutlineKey { head: append(head, data.attributes.bits()), targets };
        Some(Outline { key, op: self, has_result: row.ty.is_some(), operands, successors })
    }
}

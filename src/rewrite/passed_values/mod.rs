//! The values that a [`RegionBranch`](crate::definition::RegionBranch) op passes into, between and
//! out of its regions.

mod find;
mod simplify;

use std::ops::Range;

use smallvec::SmallVec;

use super::Rewriter;
use crate::definition::RegionTarget;
use crate::ir::{Ir, Op, Use, Value, ValueKind};

/// The operands and inputs that the edges of a [`RegionBranch`](crate::definition::RegionBranch) op
/// tie together.
///
/// A *slot* is one position in a list of passed values: the operands that feed it, and the block
/// arguments and the result that receive it. An `scf.for` has one for each initial value, which it
/// shares with an operand of the `scf.yield`. A slot can only be removed as a whole.
///
/// It stays valid while the op and its terminators keep their numbers of operands and inputs.
#[derive(Clone, Debug)]
pub struct PassedValues {
    op: Op,
    lists: SmallVec<[SlotList; 2]>,
}

/// Edges that share a source or a target, and so pass lists of the same length.
#[derive(Clone, Debug, Default)]
struct SlotList {
    /// The ops that pass the values, each with the number of the first operand.
    sources: SmallVec<[(Op, usize); 2]>,
    /// Where they arrive, each with the number of the first input.
    targets: SmallVec<[(RegionTarget, usize); 2]>,
    /// The numbers of its slots, which are consecutive across all lists.
    slots: Range<usize>,
}

impl PassedValues {
    /// The slots of a valid op. Linear in its blocks.
    ///
    /// `None` if it has none, or in these cases, where its slots cannot be removed one by one:
    ///
    /// - A block does not end with a terminator that the op knows.
    /// - A passed operand or result is required: it is declared as neither `Optional` nor `Variadic`.
    /// - Two edges pass to different inputs of one target, or from operands that partly overlap.
    /// - More than 32 targets have inputs.
    #[track_caller]
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        let has_arguments = |region| RegionTarget::Region(region).num_inputs(op, ir) != 0;
        if op.num_results(ir) == 0 && !op.regions(ir).any(has_arguments) {
            return None;
        }
        let lists = find::slot_lists(op.cast(ir)?, ir)?;
        (!lists.is_empty()).then_some(Self { op, lists })
    }

    /// The number of slots.
    pub fn num_slots(&self) -> usize {
        self.lists.last().map_or(0, |list| list.slots.end)
    }

    /// The operands that feed a slot.
    ///
    /// # Panics
    /// If there is no such slot.
    #[track_caller]
    pub fn operands(&self, slot: usize) -> impl Iterator<Item = Use> {
        let (list, position) = self.locate(slot);
        list.sources.iter().map(move |&(source, first)| Use::new(source, first + position))
    }

    /// The block arguments and the result that receive a slot.
    ///
    /// # Panics
    /// If there is no such slot.
    #[track_caller]
    pub fn receivers(&self, slot: usize, ir: &Ir) -> impl Iterator<Item = Value> + use<> {
        let (list, position) = self.locate(slot);
        let input =
            |&(target, first): &(RegionTarget, usize)| target.input(self.op, ir, first + position);
        list.targets.iter().map(input).collect::<SmallVec<[_; 2]>>().into_iter()
    }

    /// The slot that an operand feeds, if any. Linear in the terminators.
    pub fn slot_fed_by(&self, at: Use) -> Option<usize> {
        self.lists.iter().find_map(|list| {
            let mut own = list.sources.iter().filter(|(source, _)| *source == at.owner());
            own.find_map(|&(_, first)| list.slot_at(at.number(), first))
        })
    }

    /// The slot that `value` receives, if any.
    #[track_caller]
    pub fn slot_received_by(&self, value: Value, ir: &Ir) -> Option<usize> {
        let (target, number) = match value.kind(ir) {
            ValueKind::Result { op, number } if op == self.op => (RegionTarget::Exit, number),
            ValueKind::Argument { block, number } if block.is_entry(ir) => {
                (RegionTarget::Region(block.parent_region(ir)?), number)
            }
            _ => return None,
        };
        self.lists.iter().find_map(|list| {
            let &(_, first) = list.targets.iter().find(|(own, _)| *own == target)?;
            list.slot_at(number, first)
        })
    }

    /// Removes the slots that `remove` accepts, and returns the op, which is a new one if it has
    /// lost results. Linear in the slots and in the op's operands, results and blocks.
    ///
    /// # Panics
    /// If a receiver of such a slot has a use other than an operand that is removed with it.
    #[track_caller]
    pub fn remove_slots_if(self, rw: &mut Rewriter<'_>, remove: impl FnMut(usize) -> bool) -> Op {
        let is_removed: SmallVec<[bool; 16]> = (0..self.num_slots()).map(remove).collect();
        self.remove_flagged_slots(rw, &is_removed)
    }

    #[track_caller]
    fn remove_flagged_slots(self, rw: &mut Rewriter<'_>, is_removed: &[bool]) -> Op {
        if !is_removed.contains(&true) {
            return self.op;
        }
        assert!(!self.leaves_uses(is_removed, rw), "cannot remove a slot whose receiver is used");
        // Later operands go first, so that the numbers of an op's earlier ones still hold.
        let mut sources = SmallVec::<[_; 4]>::new();
        for list in &self.lists {
            sources.extend(list.sources.iter().map(|&(source, first)| (first, source, list)));
        }
        sources.sort_by_key(|&(first, ..)| std::cmp::Reverse(first));
        let removed_from = |list: &SlotList, number, first| {
            list.slot_at(number, first).is_some_and(|slot| is_removed[slot])
        };
        for (first, source, list) in sources {
            rw.remove_operands_if(source, |number| removed_from(list, number, first));
        }
        let mut results = None;
        for list in &self.lists {
            for &(target, first) in &list.targets {
                match target {
                    RegionTarget::Region(region) => {
                        let entry =
                            region.entry_block(rw).expect("a target with inputs has a block");
                        rw.remove_arguments_if(entry, |number| removed_from(list, number, first));
                    }
                    RegionTarget::Exit => results = Some((list, first)),
                }
            }
        }
        let Some((list, first)) = results else { return self.op };
        rw.remove_results_if(self.op, |number| removed_from(list, number, first))
    }

    /// Whether a receiver of a removed slot has a use other than an operand of a removed slot.
    fn leaves_uses(&self, is_removed: &[bool], ir: &Ir) -> bool {
        let removed = || (0..is_removed.len()).filter(|&slot| is_removed[slot]);
        let receivers = removed().flat_map(|slot| self.receivers(slot, ir));
        let all_uses: usize = receivers.map(|receiver| receiver.uses(ir).count()).sum();
        let is_removed_receiver =
            |&value: &Value| self.slot_received_by(value, ir).is_some_and(|slot| is_removed[slot]);
        let removed_uses =
            removed().flat_map(|slot| self.passed(slot, ir)).filter(is_removed_receiver);
        all_uses != 0 && all_uses != removed_uses.count()
    }

    /// The values of the operands that feed a slot.
    fn passed(&self, slot: usize, ir: &Ir) -> impl Iterator<Item = Value> {
        self.operands(slot).map(|at| at.owner().operand(ir, at.number()))
    }

    /// The list of a slot, and its position there.
    #[track_caller]
    fn locate(&self, slot: usize) -> (&SlotList, usize) {
        let list = self.lists.iter().find(|list| slot < list.slots.end);
        let list = list.expect("there is no such slot");
        (list, slot - list.slots.start)
    }
}

impl SlotList {
    /// The slot of the operand or input `number`, where the list starts at number `first`.
    fn slot_at(&self, number: usize, first: usize) -> Option<usize> {
        let slot = self.slots.start + number.checked_sub(first)?;
        (slot < self.slots.end).then_some(slot)
    }
}

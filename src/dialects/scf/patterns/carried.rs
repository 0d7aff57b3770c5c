//! The patterns for the values that an op passes into, between and out of its regions. MLIR has
//! them for each op with its region branch interface.
//!
//! A *slot* is one position in a list of passed values: the operands that feed it, and the block
//! argument and result that it arrives in.

use std::collections::VecDeque;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::regions::{Values, drop_results, is_defined_by_or_in};
use crate::context::OpName;
use crate::definition::TypedOp;
use crate::dialects::scf::{For, While, Yield};
use crate::dialects::ub::{Poison, Unreachable};
use crate::ir::{Block, FromOp, Ir, Op, Use, Value, ValueKind};
use crate::rewrite::{Change, PatternSet, Rewriter};

pub(super) fn add_patterns<T: FromOp + Into<Op>>(patterns: &mut PatternSet) {
    patterns.add_named("simplify_carried_values", 1, |op: T, rw| {
        let carried = CarriedValues::of(op.into(), rw)?;
        carried.replace_invariants(rw);
        carried.replace_duplicates(rw);
        carried.drop_unused(rw);
        Some(())
    });
}

/// Simplifies one slot as [`add_patterns`] does all, but does not remove it. When simplifying each
/// slot enables the next, every step then takes constant time, however many slots the op has.
pub(super) fn simplify_slot<T: Into<Op>>(
    op: T,
    change: Change,
    rw: &mut Rewriter<'_>,
) -> Option<()> {
    let carried = CarriedValues::of(op.into(), rw)?;
    match change {
        Change::Operand(at) => {
            let slot = carried.slot_fed_by(at)?;
            carried
                .replace_if_invariant(slot, rw)
                .or_else(|| carried.replace_if_duplicate(slot, rw))
        }
        Change::Unused(value) => {
            let slot = match value.kind(rw) {
                ValueKind::Result { number, .. } => number,
                ValueKind::Argument { .. } => carried.slot_of(value, rw)?,
            };
            OpName::registered(rw, Poison::DEF.name)?;
            carried.is_unused(slot, rw).then(|| carried.pass_poison(slot, rw))
        }
        #[allow(unreachable_patterns, reason = "other crates see `Change` as non-exhaustive")]
        _ => None,
    }
}

/// Searching this many slots or uses counts as constant time, and is cheaper than hashing them.
const FEW: usize = 8;

/// The lists of passed values of one op.
struct CarriedValues {
    op: Op,
    lists: SmallVec<[SlotList; 2]>,
}

struct SlotList {
    /// The ops that pass the values, each with the number of the first operand.
    sources: SmallVec<[(Op, usize); 2]>,
    /// The block that gets them, with the number of the first argument.
    block: Option<(Block, usize)>,
    has_results: bool,
    /// The numbers of its slots. Slots are numbered consecutively across all lists.
    slots: std::ops::Range<usize>,
}

/// What is known about the values that a slot can receive.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lattice {
    NoValue,
    /// Always this value from outside the op.
    Invariant(Value),
    Varying,
}

impl CarriedValues {
    /// `None` if nothing is passed, or a terminator does not say what it passes.
    fn of(op: Op, ir: &Ir) -> Option<Self> {
        let results = op.num_results(ir);
        let list =
            |sources, block| SlotList { sources, block, has_results: true, slots: 0..results };
        let lists = if let Some(while_op) = op.cast::<While>(ir) {
            let before = SlotList {
                sources: smallvec![(op, 0), (*while_op.yield_op(ir), 0)],
                block: Some((while_op.before_block(ir), 0)),
                has_results: false,
                slots: results..results + op.num_operands(ir),
            };
            let after = Some((while_op.after_block(ir), 0));
            smallvec![list(smallvec![(*while_op.condition_op(ir), 1)], after), before]
        } else if results == 0 {
            return None;
        } else if let Some(for_op) = op.cast::<For>(ir) {
            let sources = smallvec![(op, 3), (*for_op.terminator(ir), 0)];
            smallvec![list(sources, Some((for_op.block(ir), 1)))]
        } else {
            let mut sources = SmallVec::new();
            for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
                let last = block.last_op(ir)?;
                if last.is::<Yield>(ir) {
                    sources.push((last, 0));
                } else if last.num_successors(ir) == 0 && !last.is::<Unreachable>(ir) {
                    return None;
                }
            }
            smallvec![list(sources, None)]
        };
        Some(Self { op, lists })
    }

    /// Replaces the uses of each slot that can only ever receive one outside value by that value.
    fn replace_invariants(&self, rw: &mut Rewriter<'_>) {
        let mut states: SmallVec<[_; 8]> = smallvec![Lattice::NoValue; self.len()];
        let mut links = SmallVec::<[(usize, usize); 8]>::new();
        for slot in 0..self.len() {
            for value in self.passed(slot, rw) {
                match self.slot_of(value, rw) {
                    Some(from) => links.push((from, slot)),
                    None if is_defined_by_or_in(value, self.op, rw) => {
                        states[slot] = Lattice::Varying
                    }
                    None => states[slot] = states[slot].join(Lattice::Invariant(value)),
                }
            }
        }
        links.sort_unstable();
        let mut pending = links.clone();
        while let Some((from, to)) = pending.pop() {
            let joined = states[to].join(states[from]);
            if std::mem::replace(&mut states[to], joined) != joined {
                let onward = &links[links.partition_point(|link| link.0 < to)..];
                pending.extend(onward.iter().copied().take_while(|link| link.0 == to));
            }
        }
        for (slot, states) in states.into_iter().enumerate() {
            if let Lattice::Invariant(value) = states {
                self.receivers(slot, rw)
                    .for_each(|receiver| rw.replace_all_uses_with(receiver, value));
            }
        }
    }

    /// Among slots that receive the same values from every source, redirects all uses to one.
    fn replace_duplicates(&self, rw: &mut Rewriter<'_>) {
        let are_equal = |a, b| self.passed(a, rw).eq(self.passed(b, rw));
        let may_repeat = |SlotList { slots, .. }: &SlotList| {
            slots.len() > FEW || slots.clone().any(|b| (slots.start..b).any(|a| are_equal(a, b)))
        };
        if !self.lists.iter().any(may_repeat) {
            return;
        }
        let (mut seen, mut is_replaced) = (HashMap::new(), vec![false; self.len()]);
        let mut pending: VecDeque<usize> = (0..self.len()).collect();
        while let Some(slot) = pending.pop_front() {
            let key = (self.locate(slot).0.has_results, self.passed(slot, rw).collect::<Values>());
            if is_replaced[slot] || key.1.is_empty() {
                continue;
            }
            let first = *seen.entry(key).or_insert(slot);
            if first != slot {
                is_replaced[slot] = true;
                for (old, new) in self.receivers(slot, rw).zip(self.receivers(first, rw)) {
                    // The slots that it feeds may be duplicates now.
                    if old.defining_op(rw).is_none() {
                        pending.extend(old.uses(rw).filter_map(|at| self.slot_fed_by(at)));
                    }
                    rw.replace_all_uses_with(old, new);
                }
            }
        }
    }

    /// Removes the slots whose argument and result are both unused.
    fn drop_unused(&self, rw: &mut Rewriter<'_>) {
        let is_dropped: SmallVec<[bool; 16]> =
            (0..self.len()).map(|slot| self.is_unused(slot, rw)).collect();
        if !is_dropped.contains(&true) {
            return;
        }
        let dropped_from = |list: &SlotList, first: usize| {
            let flags = &is_dropped[list.slots.clone()];
            move |number: usize| number >= first && flags[number - first]
        };
        for list in &self.lists {
            for &(source, first) in &list.sources {
                rw.remove_operands_if(source, dropped_from(list, first));
            }
        }
        for list in &self.lists {
            if let Some((block, first)) = list.block {
                rw.remove_arguments_if(block, dropped_from(list, first));
            }
        }
        let results = &is_dropped[..self.op.num_results(rw)];
        if results.contains(&true) {
            drop_results(rw, self.op, results);
        }
    }

    /// As [`replace_invariants`](Self::replace_invariants), if few other slots lead to `slot`.
    fn replace_if_invariant(&self, slot: usize, rw: &mut Rewriter<'_>) -> Option<()> {
        let (mut feeding, mut done) = (SmallVec::<[usize; FEW]>::from_elem(slot, 1), 0);
        let mut states = Lattice::NoValue;
        while let Some(&next) = feeding.get(done) {
            for value in self.passed(next, rw) {
                match self.slot_of(value, rw) {
                    Some(from) if feeding.contains(&from) => {}
                    Some(from) if feeding.len() < FEW => feeding.push(from),
                    _ if is_defined_by_or_in(value, self.op, rw) => return None,
                    _ => states = states.join(Lattice::Invariant(value)),
                }
            }
            done += 1;
        }
        let Lattice::Invariant(value) = states else { return None };
        self.receivers(slot, rw).for_each(|receiver| rw.replace_all_uses_with(receiver, value));
        Some(())
    }

    /// As [`replace_duplicates`](Self::replace_duplicates), if the other slot is among the first few
    /// uses of a value that `slot` gets.
    fn replace_if_duplicate(&self, slot: usize, rw: &mut Rewriter<'_>) -> Option<()> {
        let uses = self.passed(slot, rw).flat_map(|value| value.uses(rw).take(FEW));
        let other = uses.filter_map(|at| self.slot_fed_by(at)).find(|&other| {
            other != slot
                && self.locate(slot).0.slots.contains(&other)
                && self.passed(slot, rw).eq(self.passed(other, rw))
        })?;
        let pairs = self.receivers(slot.max(other), rw).zip(self.receivers(slot.min(other), rw));
        pairs.for_each(|(old, new)| rw.replace_all_uses_with(old, new));
        Some(())
    }

    /// Passes poison to an unused slot, so that the ops that computed its values become dead.
    fn pass_poison(&self, slot: usize, rw: &mut Rewriter<'_>) {
        let (list, position) = self.locate(slot);
        for &(source, first) in &list.sources {
            let value = source.operand(rw, first + position);
            if value.constant(rw).is_none() {
                let poison = Poison::build(rw, value.ty(rw)).result(rw);
                rw.set_operand(source, first + position, poison);
            }
        }
    }

    fn is_unused(&self, slot: usize, ir: &Ir) -> bool {
        self.receivers(slot, ir).all(|receiver| receiver.use_empty(ir))
    }

    fn len(&self) -> usize {
        self.lists.last().map_or(0, |list| list.slots.end)
    }

    /// The list of a slot, and its position there.
    fn locate(&self, slot: usize) -> (&SlotList, usize) {
        let list = &self.lists[usize::from(slot >= self.lists[0].slots.end)];
        (list, slot - list.slots.start)
    }

    fn passed(&self, slot: usize, ir: &Ir) -> impl Iterator<Item = Value> {
        let (list, position) = self.locate(slot);
        list.sources.iter().map(move |&(source, first)| source.operand(ir, first + position))
    }

    /// The argument and the result that a slot arrives in.
    fn receivers(&self, slot: usize, ir: &Ir) -> impl Iterator<Item = Value> + use<> {
        let (list, position) = self.locate(slot);
        let argument = list.block.map(|(block, first)| block.argument(ir, first + position));
        argument.into_iter().chain(list.has_results.then(|| self.op.result(ir, position)))
    }

    /// Linear in the sources.
    fn slot_fed_by(&self, at: Use) -> Option<usize> {
        self.lists.iter().find_map(|list| {
            let &(_, first) = list.sources.iter().find(|(source, _)| *source == at.owner())?;
            Some(list.slots.start + at.number().checked_sub(first)?)
        })
    }

    /// The slot whose argument `value` is.
    fn slot_of(&self, value: Value, ir: &Ir) -> Option<usize> {
        let ValueKind::Argument { block, number } = value.kind(ir) else { return None };
        self.lists.iter().find_map(|list| {
            let (_, first) = list.block.filter(|&(own, _)| own == block)?;
            Some(list.slots.start + number.checked_sub(first)?)
        })
    }
}

impl Lattice {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::NoValue, either) | (either, Self::NoValue) => either,
            _ if self == other => self,
            _ => Self::Varying,
        }
    }
}

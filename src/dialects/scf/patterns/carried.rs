//! The patterns for the values that an op passes into, between and out of its regions. MLIR has
//! them for each op with its region branch interface.
//!
//! A *slot* is one position in a list of passed values: the operands that feed it, and the block
//! argument and result that it arrives in.

use std::collections::VecDeque;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::regions::{Values, drop_results, is_local};
use crate::context::OpName;
use crate::definition::TypedOp;
use crate::dialects::scf::{For, While, Yield};
use crate::dialects::ub::{Poison, Unreachable};
use crate::ir::{Block, FromOp, Ir, Op, Use, Value, ValueKind};
use crate::rewrite::{Change, PatternSet, Rewriter};

pub(super) fn add_patterns<T: FromOp + Into<Op>>(patterns: &mut PatternSet) {
    patterns.add_named("simplify_carried_values", 1, |op: T, rw| {
        let flow = Flow::of(op.into(), rw)?;
        flow.replace_invariants(rw);
        flow.replace_duplicates(rw);
        flow.drop_unused(rw);
        Some(())
    });
}

/// Does for one slot what [`add_patterns`] does for all, but leaves the slot in place. So a chain of
/// slots that each let the next one go does not cost the width of the op for each.
pub(super) fn simplify_slot<T: Into<Op>>(
    op: T,
    change: Change,
    rw: &mut Rewriter<'_>,
) -> Option<()> {
    let flow = Flow::of(op.into(), rw)?;
    match change {
        Change::Operand(at) => {
            let slot = flow.slot_fed_by(at)?;
            flow.replace_if_invariant(slot, rw).or_else(|| flow.replace_if_duplicate(slot, rw))
        }
        Change::Unused(value) => {
            let slot = match value.kind(rw) {
                ValueKind::Result { number, .. } => number,
                ValueKind::Argument { .. } => flow.slot_of(value, rw)?,
            };
            OpName::registered(rw, Poison::DEF.name)?;
            flow.is_unused(slot, rw).then(|| flow.release_sources(slot, rw))
        }
        #[allow(unreachable_patterns, reason = "other crates see `Change` as non-exhaustive")]
        _ => None,
    }
}

/// Searching this many slots or uses counts as constant time, and is cheaper than hashing them.
const FEW: usize = 8;

/// The lists of passed values of one op.
struct Flow {
    op: Op,
    lists: SmallVec<[List; 2]>,
}

struct List {
    /// The ops that pass the values, each with the number of the first operand.
    sources: SmallVec<[(Op, usize); 2]>,
    /// The block that gets them, with the number of the first argument.
    block: Option<(Block, usize)>,
    has_results: bool,
    /// The numbers of its slots, which count through all lists.
    slots: std::ops::Range<usize>,
}

/// What can arrive in a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrivals {
    Nothing,
    /// Always this value from outside the op.
    Only(Value),
    Various,
}

impl Flow {
    /// `None` if nothing is passed, or a terminator does not say what it passes.
    fn of(op: Op, ir: &Ir) -> Option<Self> {
        let results = op.num_results(ir);
        let list = |sources, block| List { sources, block, has_results: true, slots: 0..results };
        let lists = if let Some(repeat) = op.cast::<While>(ir) {
            let before = List {
                sources: smallvec![(op, 0), (*repeat.yield_op(ir), 0)],
                block: Some((repeat.before_block(ir), 0)),
                has_results: false,
                slots: results..results + op.num_operands(ir),
            };
            let after = Some((repeat.after_block(ir), 0));
            smallvec![list(smallvec![(*repeat.condition_op(ir), 1)], after), before]
        } else if results == 0 {
            return None;
        } else if let Some(counted) = op.cast::<For>(ir) {
            let sources = smallvec![(op, 3), (*counted.terminator(ir), 0)];
            smallvec![list(sources, Some((counted.block(ir), 1)))]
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

    /// Where only one value can ever arrive, that value is used.
    fn replace_invariants(&self, rw: &mut Rewriter<'_>) {
        let mut arrivals: SmallVec<[_; 8]> = smallvec![Arrivals::Nothing; self.len()];
        let mut links = SmallVec::<[(usize, usize); 8]>::new();
        for slot in 0..self.len() {
            for value in self.passed(slot, rw) {
                match self.slot_of(value, rw) {
                    Some(from) => links.push((from, slot)),
                    None if is_local(value, self.op, rw) => arrivals[slot] = Arrivals::Various,
                    None => arrivals[slot] = arrivals[slot].or(Arrivals::Only(value)),
                }
            }
        }
        links.sort_unstable();
        let mut pending = links.clone();
        while let Some((from, to)) = pending.pop() {
            let joined = arrivals[to].or(arrivals[from]);
            if std::mem::replace(&mut arrivals[to], joined) != joined {
                let onward = &links[links.partition_point(|link| link.0 < to)..];
                pending.extend(onward.iter().copied().take_while(|link| link.0 == to));
            }
        }
        for (slot, arrivals) in arrivals.into_iter().enumerate() {
            if let Arrivals::Only(value) = arrivals {
                self.inputs(slot, rw).for_each(|input| rw.replace_all_uses_with(input, value));
            }
        }
    }

    /// Of the slots that get the same values from every source, one is used.
    fn replace_duplicates(&self, rw: &mut Rewriter<'_>) {
        let are_equal = |a, b| self.passed(a, rw).eq(self.passed(b, rw));
        let may_repeat = |List { slots, .. }: &List| {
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
                for (old, new) in self.inputs(slot, rw).zip(self.inputs(first, rw)) {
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
        let dropped_from = |list: &List, first: usize| {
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
        let mut arrivals = Arrivals::Nothing;
        while let Some(&next) = feeding.get(done) {
            for value in self.passed(next, rw) {
                match self.slot_of(value, rw) {
                    Some(from) if feeding.contains(&from) => {}
                    Some(from) if feeding.len() < FEW => feeding.push(from),
                    _ if is_local(value, self.op, rw) => return None,
                    _ => arrivals = arrivals.or(Arrivals::Only(value)),
                }
            }
            done += 1;
        }
        let Arrivals::Only(value) = arrivals else { return None };
        self.inputs(slot, rw).for_each(|input| rw.replace_all_uses_with(input, value));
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
        let pairs = self.inputs(slot.max(other), rw).zip(self.inputs(slot.min(other), rw));
        pairs.for_each(|(old, new)| rw.replace_all_uses_with(old, new));
        Some(())
    }

    /// Passes poison to an unused slot, so that what was computed for it can go.
    fn release_sources(&self, slot: usize, rw: &mut Rewriter<'_>) {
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
        self.inputs(slot, ir).all(|input| input.use_empty(ir))
    }

    fn len(&self) -> usize {
        self.lists.last().map_or(0, |list| list.slots.end)
    }

    /// The list of a slot, and its position there.
    fn locate(&self, slot: usize) -> (&List, usize) {
        let list = &self.lists[usize::from(slot >= self.lists[0].slots.end)];
        (list, slot - list.slots.start)
    }

    fn passed(&self, slot: usize, ir: &Ir) -> impl Iterator<Item = Value> {
        let (list, position) = self.locate(slot);
        list.sources.iter().map(move |&(source, first)| source.operand(ir, first + position))
    }

    /// The argument and the result that a slot arrives in.
    fn inputs(&self, slot: usize, ir: &Ir) -> impl Iterator<Item = Value> + use<> {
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

impl Arrivals {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, either) | (either, Self::Nothing) => either,
            _ if self == other => self,
            _ => Self::Various,
        }
    }
}

//! The values that a [`RegionBranch`](crate::definition::RegionBranch) op passes into, between and
//! out of its regions.

mod simplify;

use std::ops::Range;

use smallvec::SmallVec;

use super::Rewriter;
use crate::definition::{AnyRegionBranch, RegionEdge, RegionTarget};
use crate::ir::{Ir, Op, Use, Value, ValueKind};

/// Targets are searched linearly, so an op that passes values to more is left alone.
const MAX_TARGETS: usize = 32;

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
    /// `None` if it has none, or if they cannot be told apart: a terminator is unknown to the op, two
    /// edges pass to different inputs of one target or from overlapping operands, or more than 32
    /// targets have inputs.
    #[track_caller]
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        let has_arguments = |region| RegionTarget::Region(region).num_inputs(op, ir) != 0;
        if op.num_results(ir) == 0 && !op.regions(ir).any(has_arguments) {
            return None;
        }
        let branch = op.cast::<AnyRegionBranch>(ir)?;
        let mut passed = Self { op, lists: SmallVec::new() };
        let mut reached = Reached::new();
        passed.add_source(op, &branch.entry_edges(ir, &|_| None), &mut reached, ir)?;
        for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
            let last = block.last_op(ir)?;
            if last.num_successors(ir) == 0 {
                passed.add_source(
                    last,
                    &branch.exit_edges(ir, last, &|_| None)?,
                    &mut reached,
                    ir,
                )?;
            }
        }
        let mut start = 0;
        for list in &mut passed.lists {
            list.slots = start..start + list.slots.len();
            start = list.slots.end;
        }
        (start != 0).then_some(passed)
    }

    /// The number of slots.
    pub fn num_slots(&self) -> usize {
        self.lists.last().map_or(0, |list| list.slots.end)
    }

    /// The operands that feed a slot.
    pub fn operands(&self, slot: usize) -> impl Iterator<Item = Use> {
        let (list, position) = self.locate(slot);
        list.sources.iter().map(move |&(source, first)| Use::new(source, first + position))
    }

    /// The block arguments and the result that receive a slot.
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
        if !is_removed.contains(&true) {
            return self.op;
        }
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

    /// The list of a slot, and its position there.
    #[track_caller]
    fn locate(&self, slot: usize) -> (&SlotList, usize) {
        let list = self.lists.iter().find(|list| slot < list.slots.end);
        let list = list.expect("there is no such slot");
        (list, slot - list.slots.start)
    }

    /// Adds all edges from one op. Until the lists are complete, their slots each start at zero.
    fn add_source(
        &mut self,
        source: Op,
        edges: &[RegionEdge],
        reached: &mut Reached,
        ir: &Ir,
    ) -> Option<()> {
        let mut own_ranges = SmallVec::<[Range<usize>; 2]>::new();
        for RegionEdge { target, operands, inputs } in edges {
            if target.num_inputs(self.op, ir) == 0 {
                continue;
            }
            match reached.iter().find(|(known, _)| known == target) {
                Some((_, known)) if known != inputs => return None,
                Some(_) => {}
                None if reached.len() == MAX_TARGETS => return None,
                None => reached.push((*target, inputs.clone())),
            }
            if operands.is_empty() {
                continue;
            }
            let is_new_source = !own_ranges.contains(operands);
            if is_new_source {
                if own_ranges.iter().any(|own| own.start < operands.end && operands.start < own.end)
                {
                    return None;
                }
                own_ranges.push(operands.clone());
            }
            self.link(
                (source, operands.start),
                is_new_source,
                (*target, inputs.start),
                inputs.len(),
            );
        }
        Some(())
    }

    /// Puts a source and a target in one list.
    fn link(
        &mut self,
        source: (Op, usize),
        is_new: bool,
        target: (RegionTarget, usize),
        len: usize,
    ) {
        let lists = &mut self.lists;
        // An op's edges come together, so its entry is among the last of its list.
        let has_source = |list: &SlotList| {
            list.sources.iter().rev().take_while(|own| own.0 == source.0).any(|own| *own == source)
        };
        let of_source = if is_new { None } else { lists.iter().position(has_source) };
        let of_target = lists.iter().position(|list| list.targets.contains(&target));
        match (of_source, of_target) {
            (None, None) => {
                let (sources, targets) =
                    (SmallVec::from_elem(source, 1), SmallVec::from_elem(target, 1));
                lists.push(SlotList { sources, targets, slots: 0..len });
            }
            (None, Some(index)) => lists[index].sources.push(source),
            (Some(index), None) => lists[index].targets.push(target),
            (Some(from), Some(to)) if from != to => {
                let SlotList { sources, targets, .. } = std::mem::take(&mut lists[from]);
                lists[to].sources.extend(sources);
                lists[to].sources.sort_by_key(|own| own.0 == source.0);
                lists[to].targets.extend(targets);
                lists.remove(from);
            }
            (Some(_), Some(_)) => {}
        }
    }
}

/// The targets with inputs that some edge leads to, each with the inputs that it passes.
type Reached = SmallVec<[(RegionTarget, Range<usize>); 4]>;

impl SlotList {
    /// The slot of the operand or input `number`, where the list starts at number `first`.
    fn slot_at(&self, number: usize, first: usize) -> Option<usize> {
        let slot = self.slots.start + number.checked_sub(first)?;
        (slot < self.slots.end).then_some(slot)
    }
}

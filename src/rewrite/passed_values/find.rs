//! Grouping the edges of an op into lists of slots.
//!
//! A *source* is a range of operands of the op or of a terminator. Each edge joins a source to a
//! target, and each connected set of sources and targets becomes one [`SlotList`].

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::SlotList;
use crate::definition::{
    AnyRegionBranch, Arity, RegionEdge, RegionTarget, Trait, ValueDescription,
};
use crate::ir::{Ir, Op};

/// Targets are searched linearly, so an op that passes values to more is left alone.
const MAX_TARGETS: usize = 32;

/// The lists of an op, or `None` in the cases that [`PassedValues::of`](super::PassedValues::of) names.
pub(super) fn slot_lists(branch: AnyRegionBranch, ir: &Ir) -> Option<SmallVec<[SlotList; 2]>> {
    let op = *branch;
    let mut grouping = Grouping { op, lists: SmallVec::new(), targets: SmallVec::new() };
    grouping.add_edges(op, &branch.entry_edges(ir, &|_| None), ir)?;
    for exit in branch.exits(ir) {
        let (terminator, edges) = exit?;
        if !terminator.might_have_trait(ir, Trait::Terminator) {
            return None;
        }
        grouping.add_edges(terminator, &edges, ir)?;
    }
    let mut start = 0;
    for list in &mut grouping.lists {
        list.slots = start..start + list.slots.len();
        start = list.slots.end;
    }
    Some(grouping.lists)
}

struct Grouping {
    op: Op,
    /// Until all edges are added, the slots of each list are numbered from zero.
    lists: SmallVec<[SlotList; 2]>,
    /// The targets seen so far that have inputs, each with the inputs that its edges pass.
    targets: SmallVec<[(RegionTarget, Range<usize>); 4]>,
}

impl Grouping {
    /// Adds all the edges that start at `from`.
    fn add_edges(&mut self, from: Op, edges: &[RegionEdge], ir: &Ir) -> Option<()> {
        let mut sources = SmallVec::<[&Range<usize>; 2]>::new();
        for RegionEdge { target, operands, inputs } in edges {
            if target.num_inputs(self.op, ir) == 0 {
                continue;
            }
            self.add_target(*target, inputs, ir)?;
            if operands.is_empty() {
                continue;
            }
            let source = (from, operands.start);
            let source_list = if sources.contains(&operands) {
                self.list_of(source)
            } else if sources.iter().any(|other| overlap(other, operands))
                || has_required_operand(from, operands, ir)
            {
                return None;
            } else {
                sources.push(operands);
                None
            };
            self.join(source, source_list, (*target, inputs.start), inputs.len());
        }
        Some(())
    }

    /// Records the inputs that an edge passes to `target`, which must be the same for each edge.
    fn add_target(&mut self, target: RegionTarget, inputs: &Range<usize>, ir: &Ir) -> Option<()> {
        if let Some((_, known)) = self.targets.iter().find(|(known, _)| *known == target) {
            return (known == inputs).then_some(());
        }
        let is_required = target == RegionTarget::Exit && has_required_result(self.op, inputs, ir);
        if is_required || self.targets.len() == MAX_TARGETS {
            return None;
        }
        self.targets.push((target, inputs.clone()));
        Some(())
    }

    /// The list that holds a source of the op whose edges are being added. That op's sources are the
    /// last of each list, so this does not search those of the other terminators.
    fn list_of(&self, source: (Op, usize)) -> Option<usize> {
        self.lists.iter().position(|list| {
            let mut latest = list.sources.iter().rev().take_while(|other| other.0 == source.0);
            latest.any(|other| *other == source)
        })
    }

    /// Puts a source and a target, which pass `len` values, in one list. `source_list` is the list
    /// that holds the source already, if one does.
    fn join(
        &mut self,
        source: (Op, usize),
        source_list: Option<usize>,
        target: (RegionTarget, usize),
        len: usize,
    ) {
        let lists = &mut self.lists;
        let target_list = lists.iter().position(|list| list.targets.contains(&target));
        match (source_list, target_list) {
            (None, None) => {
                let (sources, targets) = (smallvec![source], smallvec![target]);
                lists.push(SlotList { sources, targets, slots: 0..len });
            }
            (None, Some(index)) => lists[index].sources.push(source),
            (Some(index), None) => lists[index].targets.push(target),
            (Some(from), Some(to)) if from != to => {
                let SlotList { sources, targets, .. } = std::mem::take(&mut lists[from]);
                lists[to].sources.extend(sources);
                // `list_of` needs the current op's sources at the end.
                lists[to].sources.sort_by_cached_key(|other| usize::from(other.0 == source.0));
                lists[to].targets.extend(targets);
                lists.remove(from);
            }
            (Some(_), Some(_)) => {}
        }
    }
}

/// Whether `op` would lose its declared shape without one of these operands.
fn has_required_operand(op: Op, numbers: &Range<usize>, ir: &Ir) -> bool {
    let Some(def) = op.name(ir).description(ir) else { return false };
    single_groups(&def.operands).any(|group| overlap(&def.operand_range(op, ir, group), numbers))
}

/// Whether `op` would lose its declared shape without one of these results.
fn has_required_result(op: Op, numbers: &Range<usize>, ir: &Ir) -> bool {
    let Some(def) = op.name(ir).description(ir) else { return false };
    single_groups(&def.results).any(|group| overlap(&def.result_range(op, ir, group), numbers))
}

fn single_groups(groups: &[ValueDescription]) -> impl Iterator<Item = usize> {
    (0..groups.len()).filter(|&index| groups[index].group.arity == Arity::Single)
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

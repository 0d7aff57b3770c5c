//! Finding the definition that each read of a slot sees, and the merges that this takes.
//!
//! The *candidates* for merges are the iterated dominance frontier of the writes. A read sees the
//! nearest write or candidate that dominates it. A candidate is needed if a read sees it, or if it
//! reaches the end of a predecessor of one that is needed. That gives pruned SSA form without
//! computing where the slot is live, which would cost the blocks that it is live in.
//!
//! A needed merge lies on a path to some read, with no write in between. The nearest write that
//! dominates that read therefore dominates the merge too. So the search for candidates stays below
//! such writes, and a slot that is used only deep in a nest does not cost the depth.

use std::ops::Range;

use super::{Access, Definition, Flow, Merge, Plan, UNREACHABLE};
use crate::analysis::FlowNode;
use crate::definition::{AnyBranch, AnyRegionBranch, InterfaceCaster, RegionTarget};
use crate::ir::{Block, Ir};

/// The buffers for one slot at a time.
#[derive(Default)]
pub(super) struct MergeFinder {
    /// The definitions that dominate the current position, outermost first.
    visible: Vec<Visible>,
    /// The subtrees of the writes that a read in another node sees, if there are no merges.
    subtrees: Vec<Range<u32>>,
    candidates: Vec<Candidate>,
    /// For each node, whether the current slot has a merge there.
    has_merge: Vec<bool>,
    /// The definitions that have turned out to be needed.
    pending: Vec<Definition>,
}

struct Visible {
    definition: Definition,
    subtree: Range<u32>,
}

#[derive(Clone, Copy)]
struct Candidate {
    position: u32,
    node: u32,
}

impl MergeFinder {
    /// Completes the plan's last slot, whose accesses start at `first`. `None` if the slot's value
    /// cannot be passed along some edge, or its allocation does not dominate a user.
    pub(super) fn add_merges(
        &mut self,
        ir: &Ir,
        plan: &mut Plan,
        first: usize,
        flow: &mut Flow,
    ) -> Option<()> {
        // The users of a value come newest first.
        plan.accesses[first + 1..].reverse();
        Access::sort(&mut plan.accesses[first + 1..], ir);
        if let [allocation, user, ..] = &plan.accesses[first..]
            && user.compare(allocation, ir).is_lt()
        {
            return None;
        }
        self.candidates.clear();
        let first_change = plan.reaching.len();
        self.resolve_reads(plan, first, flow)?;
        self.find_candidates(&plan.accesses[first..], flow);
        plan.reaching.truncate(first_change);
        if self.candidates.is_empty() {
            return Some(());
        }
        self.resolve_reads(plan, first, flow)?;
        plan.slots.last_mut()?.reaching = first_change..plan.reaching.len();
        self.add_needed(ir, plan, first, flow)
    }

    /// Goes through the accesses and candidates in the dominator tree's pre-order. It tells each read
    /// what it sees, and fills `plan.reaching` and `self.subtrees`. The candidates are numbered as
    /// the plan's next definitions.
    fn resolve_reads(&mut self, plan: &mut Plan, first: usize, flow: &Flow) -> Option<()> {
        let Self { visible, subtrees, candidates, .. } = self;
        let Plan { accesses, reaching, num_definitions, .. } = plan;
        let initial = accesses[first].written?;
        let mut sweep = Sweep { visible, reaching, initial, flow };
        sweep.visible.clear();
        subtrees.clear();
        let mut candidates = candidates.iter().zip((*num_definitions..).map(Definition)).peekable();
        let reachable = accesses[first..].iter_mut().take_while(|at| at.position != UNREACHABLE);
        for (number, access) in reachable.enumerate() {
            while let Some((candidate, definition)) =
                candidates.next_if(|(candidate, _)| candidate.position <= access.position)
            {
                sweep.define(candidate.node, definition)?;
            }
            sweep.advance(access.position);
            if number != 0 {
                let nearest = sweep.visible.last()?;
                if let Some(read) = &mut access.read {
                    *read = nearest.definition;
                    if nearest.subtree.start != access.position {
                        subtrees.push(nearest.subtree.clone());
                    }
                }
            }
            if let Some(written) = access.written {
                sweep.define(access.node, written)?;
            }
        }
        for (candidate, definition) in candidates {
            sweep.define(candidate.node, definition)?;
        }
        sweep.advance(UNREACHABLE);
        Some(())
    }

    /// Finds the candidates that are strictly inside one of `self.subtrees`, sorted by position.
    fn find_candidates(&mut self, accesses: &[Access], flow: &mut Flow) {
        let Self { subtrees, candidates, .. } = self;
        subtrees.sort_unstable_by_key(|subtree| subtree.start);
        subtrees.dedup_by(|inner, outer| inner.start < outer.end);
        let is_inside = |position: u32| {
            let earlier = &subtrees[..subtrees.partition_point(|tree| tree.start < position)];
            earlier.last().is_some_and(|subtree| position < subtree.end)
        };
        let writes = accesses.iter().filter(|at| at.written.is_some() && is_inside(at.position));
        flow.dominators.iterated_frontier(writes.map(|at| at.node as usize), |node, subtree| {
            let candidate = Candidate { position: subtree.start as u32, node: node as u32 };
            let is_candidate = is_inside(candidate.position);
            if is_candidate {
                candidates.push(candidate);
            }
            is_candidate
        });
        candidates.sort_unstable_by_key(|candidate| candidate.position);
    }

    /// Adds to the plan the candidates that are needed, and the merges that have to come with them.
    fn add_needed(&mut self, ir: &Ir, plan: &mut Plan, first: usize, flow: &Flow) -> Option<()> {
        let (slot, first_candidate) = (plan.accesses[first].slot, plan.num_definitions);
        plan.num_definitions += self.candidates.len() as u32;
        if self.has_merge.len() < flow.graph.num_nodes() {
            self.has_merge.resize(flow.graph.num_nodes(), false);
        }
        self.pending.clear();
        self.pending.extend(plan.accesses[first..].iter().filter_map(|access| access.read));

        let (first_merge, branches) = (plan.merges.len(), InterfaceCaster::new(ir));
        // The merges from `next` on have yet to look at their predecessors.
        let (mut next, mut can_pass) = (first_merge, true);
        while can_pass {
            while let Some(definition) = self.pending.pop() {
                let number = definition.0.checked_sub(first_candidate);
                if let Some(candidate) = number.map(|number| self.candidates[number as usize]) {
                    self.add_merge(plan, Merge { node: candidate.node, slot, definition });
                }
            }
            let Some(&Merge { node, .. }) = plan.merges.get(next) else { break };
            next += 1;
            let sources = flow.graph.predecessors(node as usize);
            let passed = sources.clone().map(|at| plan.definition_at_end(slot, flow.position(at)));
            self.pending.extend(passed);
            let kind = flow.graph.node(node as usize);
            if let FlowNode::Start(block) = kind
                && !block.is_entry(ir)
            {
                can_pass = can_add_argument(ir, block, &branches);
                continue;
            }
            can_pass = can_add_input(ir, kind);
            // A source passes the same operands along all its edges.
            for tied in sources.flat_map(|source| flow.graph.successors(source)) {
                if !self.has_merge[tied] && can_add_input(ir, flow.graph.node(tied)) {
                    let definition = match self.candidate_at(flow.position(tied)) {
                        Some(number) => Definition(first_candidate + number),
                        None => plan.new_definition(),
                    };
                    self.add_merge(plan, Merge { node: tied as u32, slot, definition });
                }
            }
        }
        for merge in &plan.merges[first_merge..] {
            self.has_merge[merge.node as usize] = false;
        }
        can_pass.then_some(())
    }

    fn add_merge(&mut self, plan: &mut Plan, merge: Merge) {
        if !std::mem::replace(&mut self.has_merge[merge.node as usize], true) {
            plan.merges.push(merge);
        }
    }

    fn candidate_at(&self, position: u32) -> Option<u32> {
        let found = self.candidates.binary_search_by_key(&position, |candidate| candidate.position);
        found.ok().map(|number| number as u32)
    }
}

/// Keeps track of a slot's definitions while the position in the dominator tree's pre-order rises.
struct Sweep<'a> {
    visible: &'a mut Vec<Visible>,
    reaching: &'a mut Vec<(u32, Definition)>,
    initial: Definition,
    flow: &'a Flow,
}

impl Sweep<'_> {
    /// Drops the definitions that do not dominate `position`.
    fn advance(&mut self, position: u32) {
        while let Some(left) = self.visible.pop_if(|last| last.subtree.end <= position) {
            let outer = self.visible.last().map_or(self.initial, |outer| outer.definition);
            self.reaching.push((left.subtree.end, outer));
        }
    }

    fn define(&mut self, node: u32, definition: Definition) -> Option<()> {
        let Range { start, end } = self.flow.dominators.subtree(node as usize)?;
        self.advance(start as u32);
        self.visible.pop_if(|last| last.subtree.start == start as u32);
        self.visible.push(Visible { definition, subtree: start as u32..end as u32 });
        self.reaching.push((start as u32, definition));
        Some(())
    }
}

/// Whether every op that leads to `block` is a branch that ends a block of the same region.
fn can_add_argument(ir: &Ir, block: Block, branches: &InterfaceCaster<'_, AnyBranch>) -> bool {
    let region = block.parent_region(ir);
    block.users(ir).all(|user| {
        branches.cast(user, ir).is_some()
            && user.parent_region(ir) == region
            && user.next(ir).is_none()
    })
}

/// Whether the region or the results that `node` starts with can get another value.
fn can_add_input(ir: &Ir, node: FlowNode) -> bool {
    region_target(ir, node).is_some_and(|(op, target)| op.can_add_inputs(ir, target))
}

/// The op whose edges lead to `node`, and what they call it.
pub(super) fn region_target(ir: &Ir, node: FlowNode) -> Option<(AnyRegionBranch, RegionTarget)> {
    match node {
        FlowNode::Start(block) if block.is_entry(ir) => {
            let region = block.parent_region(ir)?;
            Some((region.parent_op(ir).cast(ir)?, RegionTarget::Region(region)))
        }
        FlowNode::After(op) => Some((op.cast(ir)?, RegionTarget::Exit)),
        FlowNode::Start(_) | FlowNode::Dispatch(_) => None,
    }
}

//! Promoting memory slots to values.
//!
//! This is the SSA construction of Cytron et al. on the [`FlowGraph`] of a function, so that
//! branches and structured control flow are one case. A *merge* is a place where several
//! definitions of a slot meet. It becomes a block argument, or a result of an op with regions.
//!
//! The slots of a function are promoted in *rounds*, and one round usually takes all of them:
//!
//! 1. [`accesses`] asks the users of each slot what they do.
//! 2. [`merges`] finds the definition that each read sees, and the merges that this takes. It looks
//!    only at the slot's own accesses and at their dominance frontiers, and never walks the blocks.
//! 3. [`promote`] makes the edits for all slots together, so that each terminator and each op with
//!    regions changes once.
//!
//! Nothing is edited for a slot that fails in the first two steps. No round changes the shape of the
//! graph, so it and its dominators are computed once.

mod accesses;
mod merges;
mod promote;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use self::merges::MergeFinder;
use self::promote::Promoter;
use super::allocations::{Scopes, Worklist, only_result};
use crate::analysis::{DataLayout, Dominance, FlowGraph, GraphDominators, PostDominance};
use crate::context::{Context, Type};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, ScratchMap, Value};
use crate::pass::{
    Analyses, AnyPromotableAllocation, MemorySlot, Options, Pass, PreservedAnalyses, Statistic,
};
use crate::rewrite::Rewriter;

/// `mem2reg`: replaces the loads and stores of a memory slot by values, and erases the slot. A
/// dialect takes part through [`PromotableAllocation`](crate::pass::PromotableAllocation) and
/// [`SlotUser`](crate::pass::SlotUser).
///
/// A value is passed to a block only if a load can read it there. Unlike MLIR's, the pass also
/// passes values through the regions of ops that
/// [allow it](crate::definition::RegionBranch::can_add_inputs). A slot stays in memory if it is
/// unreachable or in a graph region, if it is used in a region whose control flow is unknown, or if
/// a value would have to go through a terminator or op that cannot pass it.
///
/// It is linear in the function. Beyond that, a slot takes logarithmic time for each of its users,
/// and for each edge to a block where their stores meet.
#[doc(alias = "tryToPromoteMemorySlots")]
pub struct Mem2Reg {
    /// MLIR's pass has this option and ignores it, so pipelines that MLIR prints have it.
    region_simplify: bool,
    scopes: Scopes,
    worklist: Worklist,
    allocations: Vec<Op>,
    flow: Flow,
    plan: Plan,
    merge_finder: MergeFinder,
    promoter: Promoter,
    /// The slots and merges of the latest run.
    num_slots: usize,
    num_merges: usize,
}

/// The control flow of the current function.
#[derive(Default)]
struct Flow {
    graph: FlowGraph,
    /// They include the graph's nesting edges, so a definition that leaves a region meets a merge.
    dominators: GraphDominators,
}

/// What one round is going to do. Each slot has a range of most of these lists.
#[derive(Default)]
struct Plan {
    slots: Vec<Slot>,
    /// The users of each slot, with every alias before the users of its result.
    users: Vec<Op>,
    /// For each of `users`, the pointer that it takes.
    pointers: ScratchMap<Op, Value>,
    debug_records: Vec<Op>,
    accesses: Vec<Access>,
    /// The merges that are needed.
    merges: Vec<Merge>,
    /// For each slot, sorted by position: the definition that holds at the end of the nodes from
    /// that position in the dominator tree's pre-order on.
    reaching: Vec<(u32, Definition)>,
    num_definitions: u32,
}

/// The number of a value that some slot gets: from its allocation, from a write, or at a merge.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Definition(u32);

struct Slot {
    allocation: Op,
    ty: Type,
    initial: Definition,
    debug_records: Range<usize>,
    reaching: Range<usize>,
}

/// An op that allocates, reads, writes or marks a slot.
#[derive(Clone, Copy)]
struct Access {
    op: Op,
    action: Action,
    /// The number of the slot.
    slot: u32,
    node: u32,
    /// The node's position in the dominator tree's pre-order, or `UNREACHABLE`.
    position: u32,
    /// The definition that it sees, if it reads.
    read: Option<Definition>,
    written: Option<Definition>,
}

const UNREACHABLE: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Action {
    Allocate,
    Load,
    /// Stores the operand with this number.
    Store(u32),
    /// Calls the op's `promote` hook.
    Custom,
}

#[derive(Clone, Copy)]
struct Merge {
    node: u32,
    slot: u32,
    definition: Definition,
}

impl Mem2Reg {
    /// The pass.
    pub fn new() -> Self {
        Self {
            region_simplify: true,
            scopes: Scopes::default(),
            worklist: Worklist::default(),
            allocations: Vec::new(),
            flow: Flow::default(),
            plan: Plan::default(),
            merge_finder: MergeFinder::default(),
            promoter: Promoter::default(),
            num_slots: 0,
            num_merges: 0,
        }
    }

    fn promote_in(&mut self, ir: &mut Ir, scope: Op) -> Result<(), Diagnostic> {
        let Self { scopes, worklist, allocations, flow, plan, merge_finder, promoter, .. } = self;
        let mut has_flow = false;
        while worklist.next_round(allocations) {
            plan.clear();
            for &allocation in &*allocations {
                let Some(slot) = promotable_slot(ir, allocation) else { continue };
                if !std::mem::replace(&mut has_flow, true) {
                    flow.compute(ir, scope);
                }
                let added = plan.add_slot(ir, allocation, slot, flow, merge_finder, &scopes.layout);
                if let Err(obstacle) = added {
                    worklist.wait(allocation, obstacle);
                }
            }
            self.num_slots += plan.slots.len();
            self.num_merges += plan.merges.len();
            promoter.promote(ir, plan, flow, &scopes.layout)?;
            let rw = &mut Rewriter::new(ir);
            let allocations = plan.slots.iter().map(|slot| slot.allocation);
            for op in plan.users.iter().rev().copied().chain(allocations) {
                worklist.erase(rw, op)?;
            }
        }
        Ok(())
    }
}

impl Flow {
    fn compute(&mut self, ir: &Ir, scope: Op) {
        let Self { graph, dominators } = self;
        graph.build(ir, scope);
        dominators.compute(graph.num_nodes(), graph.edges().chain(graph.nesting_edges()));
    }

    fn position(&self, node: usize) -> u32 {
        self.dominators.subtree(node).map_or(UNREACHABLE, |subtree| subtree.start as u32)
    }
}

impl Plan {
    /// Adds all that it takes to promote a slot, or else nothing, and returns the op in the way.
    fn add_slot(
        &mut self,
        ir: &Ir,
        allocation: Op,
        slot: MemorySlot,
        flow: &mut Flow,
        merge_finder: &mut MergeFinder,
        layout: &DataLayout,
    ) -> Result<(), Op> {
        let (num_slots, num_users, num_records) =
            (self.slots.len(), self.users.len(), self.debug_records.len());
        let (num_accesses, num_merges, num_reaching) =
            (self.accesses.len(), self.merges.len(), self.reaching.len());
        let outcome = self
            .add_accesses(ir, allocation, slot, flow, layout)
            .and_then(|()| merge_finder.add_merges(ir, self, num_accesses, flow).ok_or(allocation));
        if outcome.is_err() {
            self.users.drain(num_users..).for_each(|user| _ = self.pointers.remove(user));
            self.slots.truncate(num_slots);
            self.debug_records.truncate(num_records);
            self.accesses.truncate(num_accesses);
            self.merges.truncate(num_merges);
            self.reaching.truncate(num_reaching);
        }
        outcome
    }

    fn new_definition(&mut self) -> Definition {
        self.num_definitions += 1;
        Definition(self.num_definitions - 1)
    }

    /// What a slot holds at the end of the node at `position`. Logarithmic.
    fn definition_at_end(&self, slot: u32, position: u32) -> Definition {
        let slot = &self.slots[slot as usize];
        let changes = &self.reaching[slot.reaching.clone()];
        let earlier = &changes[..changes.partition_point(|&(start, _)| start <= position)];
        earlier.last().map_or(slot.initial, |&(_, definition)| definition)
    }

    fn clear(&mut self) {
        self.slots.clear();
        self.users.clear();
        self.pointers.clear();
        self.debug_records.clear();
        self.accesses.clear();
        self.merges.clear();
        self.reaching.clear();
        self.num_definitions = 0;
    }
}

impl Access {
    fn sort(accesses: &mut [Self], ir: &Ir) {
        accesses.sort_unstable_by(|a, b| a.compare(b, ir));
    }

    /// An order in which each access comes after those that dominate it.
    fn compare(&self, other: &Self, ir: &Ir) -> Ordering {
        (self.position, self.node).cmp(&(other.position, other.node)).then_with(|| {
            if self.op == other.op {
                Ordering::Equal
            } else if self.op.is_before_in_block(ir, other.op) {
                Ordering::Less
            } else {
                Ordering::Greater
            }
        })
    }
}

/// As in MLIR, an allocation without users is left to dead code elimination.
fn promotable_slot(ir: &Ir, allocation: Op) -> Option<MemorySlot> {
    let pointer = only_result(allocation, ir).filter(|pointer| !pointer.use_empty(ir))?;
    let ty = allocation.cast::<AnyPromotableAllocation>(ir)?.slot_type(ir)?;
    allocation.parent_region(ir)?.is_ordered(ir).then_some(MemorySlot { pointer, ty })
}

impl Default for Mem2Reg {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Mem2Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mem2Reg").finish_non_exhaustive()
    }
}

impl Pass for Mem2Reg {
    fn name(&self) -> &str {
        "mem2reg"
    }

    fn title(&self) -> &str {
        "Mem2Reg"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    /// It changes no edge between blocks.
    fn preserves(&self) -> PreservedAnalyses {
        PreservedAnalyses::none().with::<Dominance>().with::<PostDominance>()
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        options.add("region-simplify", "Has no effect, as in MLIR", &mut self.region_simplify);
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic {
                name: "promoted slots",
                summary: "Slots replaced by values",
                value: self.num_slots,
            },
            Statistic {
                name: "new block args",
                summary: "Block arguments and results added",
                value: self.num_merges,
            },
        ]
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn can_be_nested(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        (self.num_slots, self.num_merges) = (0, 0);
        self.scopes.start(root);
        while let Some(scope) = self.scopes.next::<AnyPromotableAllocation>(ir, &mut self.worklist)
        {
            self.promote_in(ir, scope)?;
        }
        Ok(())
    }
}

//! Structured control flow: ops that pass control and values into, between and out of their regions.

use std::ops::Range;

use smallvec::SmallVec;

use super::Bound;
use crate::context::Attribute;
use crate::define_interface;
use crate::ir::{Builder, Ir, Op, Region, Value};

/// Where a [`RegionEdge`] leads.
#[doc(alias = "RegionSuccessor")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegionTarget {
    /// To the entry block of one of the op's regions, whose *inputs* are that block's arguments.
    Region(Region),
    /// To what follows the op, whose *inputs* are the op's results.
    Exit,
}

/// One way for control to go from a [`RegionBranch`] op, or from a terminator in one of its regions.
///
/// It passes a range of its source's operands to as many inputs of its target. The op itself
/// produces the other inputs, such as an induction variable, and nothing is known of those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RegionEdge {
    /// Where it leads.
    pub target: RegionTarget,
    /// The numbers of the operands that it passes.
    pub operands: Range<usize>,
    /// The numbers of the inputs that get them.
    pub inputs: Range<usize>,
}

/// The edges from one source.
pub type RegionEdges = SmallVec<[RegionEdge; 2]>;

/// Gives the value of an operand if that is known to be a constant. `&|_| None` knows none.
pub type KnownConstants<'a> = &'a dyn Fn(Value) -> Option<Attribute>;

/// A counter of a [`LoopLike`] op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InductionVariable {
    /// The block argument that holds it.
    pub value: Value,
    /// Its first value.
    pub lower_bound: Bound,
    /// The loop ends when the counter is no longer below this.
    pub upper_bound: Bound,
    /// What each iteration adds.
    pub step: Bound,
    /// Whether it is compared with the upper bound as an unsigned number.
    pub is_unsigned: bool,
}

define_interface! {
    /// An op that runs its regions as structured control flow, and does nothing else with the values
    /// that its edges pass. Nor do its terminators: an operand that is passed is not also the
    /// condition. The verifier compares the types at the two ends of each edge, and the
    /// dataflow analyses follow them. Without this hook, an op's regions may run at any time and with
    /// any arguments.
    ///
    /// `entry_edges` and `exit_edges` give the edges that may be taken, without those that the `known`
    /// constants rule out. If none is known, they give all edges. They are called only on an op that
    /// has passed its own checks. No edge leads to a region without blocks.
    #[doc(alias = "RegionBranchOpInterface", alias = "RegionBranchTerminatorOpInterface")]
    pub trait RegionBranch as AnyRegionBranch {
        /// The edges from the op itself, as it starts.
        #[doc(alias = "getEntrySuccessorRegions")]
        fn entry_edges(self, ir: &Ir, known: KnownConstants<'_>) -> RegionEdges;

        /// The edges from `terminator`, which ends a block of one of the op's regions and has no
        /// successors. `None` if it is not a terminator that the op knows.
        #[doc(alias = "getSuccessorRegions")]
        fn exit_edges(self, ir: &Ir, terminator: Op, known: KnownConstants<'_>) -> Option<RegionEdges>;

        /// Whether a pass may append inputs to `target`. That lets `mem2reg` carry a variable through
        /// the op. The default is no.
        ///
        /// Each source of an edge to the target then gets as many more operands, at its end, and must
        /// pass them along. So its other targets get the same inputs, if this method allows it. To
        /// get more results, the op is created anew.
        fn can_add_inputs(self, _ir: &Ir, _target: RegionTarget) -> bool {
            false
        }

        /// Called before inputs are added. An op that skips an empty region without passing anything
        /// fills it here, with a block that holds only a terminator.
        fn prepare_for_inputs(self, _builder: &mut Builder<'_>) {}
    }

    /// An op that may run its regions more than once. A value from outside it is the same in each
    /// iteration, and an op that is moved out of it goes just before it.
    #[doc(alias = "LoopLikeOpInterface")]
    pub trait LoopLike as AnyLoopLike {
        /// The numbers of the regions that repeat. The default is all.
        #[doc(alias = "getLoopRegions")]
        fn loop_regions(self, ir: &Ir) -> Range<usize> {
            0..self.num_regions(ir)
        }

        /// Its counters, if it is a counted loop.
        #[doc(alias = "getLoopInductionVars")]
        fn induction_variables(self, _ir: &Ir) -> Vec<InductionVariable> {
            Vec::new()
        }
    }
}

impl AnyRegionBranch {
    /// The ways out of the op's regions: for each block without successors, its terminator and all
    /// [edges](Self::exit_edges) from that. An item is `None` if the block is empty, or if the op
    /// does not know its terminator. Linear in the blocks.
    #[track_caller]
    pub fn exits(self, ir: &Ir) -> impl Iterator<Item = Option<(Op, RegionEdges)>> {
        let blocks = self.regions(ir).flat_map(|region| region.blocks(ir));
        let last_ops = blocks.map(|block| block.last_op(ir));
        let exits = last_ops.filter(|last| last.is_none_or(|last| last.num_successors(ir) == 0));
        exits.map(move |exit| Some((exit?, self.exit_edges(ir, exit?, &|_| None)?)))
    }
}

impl RegionEdge {
    /// An edge that passes nothing.
    pub fn to(target: RegionTarget) -> Self {
        Self { target, operands: 0..0, inputs: 0..0 }
    }

    /// The same edge, passing these operands to these inputs.
    pub fn passing(self, operands: Range<usize>, inputs: Range<usize>) -> Self {
        Self { operands, inputs, ..self }
    }
}

impl RegionTarget {
    /// How many inputs it has in `op`.
    #[track_caller]
    pub fn num_inputs(self, op: Op, ir: &Ir) -> usize {
        match self {
            Self::Region(region) => {
                region.entry_block(ir).map_or(0, |entry| entry.num_arguments(ir))
            }
            Self::Exit => op.num_results(ir),
        }
    }

    /// One of its inputs in `op`.
    ///
    /// # Panics
    /// If there is none with this number.
    #[track_caller]
    pub fn input(self, op: Op, ir: &Ir, number: usize) -> Value {
        match self {
            Self::Region(region) => {
                region.entry_block(ir).expect("the region has no block").argument(ir, number)
            }
            Self::Exit => op.result(ir, number),
        }
    }
}

//! Dominance between ops, values and blocks, across nested regions.

use std::fmt;

use super::DominatorTree;
use super::dataflow::Direction;
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, Region, Revision, SparseMap, Value, ValueKind};

/// Answers whether one thing comes before another on every path from the entry.
///
/// It computes what it needs on demand, and discards that when control flow or the nesting of
/// regions is edited. Other edits do not affect it. The first query across a region's blocks builds
/// the region's [`DominatorTree`]. Apart from that, a query is amortised logarithmic in the depth
/// of nesting. Within a graph region, every op dominates every other and itself.
///
/// So a loop that alternates between editing control flow and querying rebuilds a tree each time.
/// Make all queries first and edit afterwards, or hold a [`DominatorTree`] across edits that keep
/// its answers right.
///
/// ```
/// use ixir::analysis::Dominance;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f() { cf.br ^next  ^next: return }")?;
/// let [branch, exit, function, _] = module.walk(&ir).collect::<Vec<_>>()[..] else { panic!() };
///
/// let mut dominance = Dominance::new();
/// assert!(dominance.dominates(&ir, branch, exit));
/// assert!(dominance.dominates(&ir, function, exit));
/// assert!(!dominance.dominates(&ir, exit, branch));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "DominanceInfo")]
#[derive(Debug, Default)]
pub struct Dominance(Cache);

/// Answers whether one thing comes after another on every path to an exit, at the costs of
/// [`Dominance`].
#[doc(alias = "PostDominanceInfo")]
#[derive(Debug, Default)]
pub struct PostDominance(Cache);

impl Region {
    /// Whether uses in the region must come after their definitions. In an unknown op's region of
    /// one block, they need not.
    #[doc(alias = "hasSSADominance")]
    #[inline]
    #[track_caller]
    pub fn is_ordered(self, ir: &Ir) -> bool {
        self.single_block(ir).is_none()
            || !self.parent_op(ir).might_have_trait(ir, Trait::GraphRegion)
    }
}

impl Dominance {
    /// An analysis that has computed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `a` is `b`, contains it, or dominates it.
    #[track_caller]
    pub fn dominates(&mut self, ir: &Ir, a: Op, b: Op) -> bool {
        a == b || self.properly_dominates(ir, a, b)
    }

    /// Whether `a` dominates `b` or has it in a region.
    #[track_caller]
    pub fn properly_dominates(&mut self, ir: &Ir, a: Op, b: Op) -> bool {
        self.0.op_dominates(ir, Direction::Forward, a, b, true)
    }

    /// Whether the definition of `value` dominates `op`. Isolation from above plays no part.
    #[track_caller]
    pub fn value_dominates(&mut self, ir: &Ir, value: Value, op: Op) -> bool {
        match value.kind(ir) {
            ValueKind::Result { op: definition, .. } => {
                self.0.op_dominates(ir, Direction::Forward, definition, op, false)
            }
            ValueKind::Argument { block, .. } => {
                op.parent_block(ir).is_some_and(|inner| self.block_dominates(ir, block, inner))
            }
        }
    }

    /// Whether `a` is `b`, contains it, or dominates it or a block around it.
    #[track_caller]
    pub fn block_dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        self.0.block_dominates(ir, Direction::Forward, a, b)
    }

    /// The tree of a region's blocks, which is built now unless it is cached.
    #[track_caller]
    pub fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.0.tree(ir, Direction::Forward, region)
    }
}

impl PostDominance {
    /// An analysis that has computed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `a` is `b`, contains it, or post-dominates it.
    #[track_caller]
    pub fn post_dominates(&mut self, ir: &Ir, a: Op, b: Op) -> bool {
        a == b || self.properly_post_dominates(ir, a, b)
    }

    /// Whether `a` post-dominates `b` or has it in a region.
    #[track_caller]
    pub fn properly_post_dominates(&mut self, ir: &Ir, a: Op, b: Op) -> bool {
        self.0.op_dominates(ir, Direction::Backward, a, b, true)
    }

    /// Whether `a` is `b`, contains it, or post-dominates it or a block around it.
    #[track_caller]
    pub fn block_post_dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        self.0.block_dominates(ir, Direction::Backward, a, b)
    }

    /// The tree of a region's blocks, which is built now unless it is cached.
    #[track_caller]
    pub fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.0.tree(ir, Direction::Backward, region)
    }
}

#[derive(Default)]
struct Cache {
    revision: Option<Revision>,
    trees: SparseMap<Region, DominatorTree>,
    nesting: SparseMap<Region, Nesting>,
}

/// A region's depth, and a skew-binary jump that reaches any ancestor in logarithmic time.
#[derive(Clone, Copy)]
struct Nesting {
    depth: usize,
    jump: Region,
    /// The ancestor at depth 0.
    outermost: Region,
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").field("trees", &self.trees.len()).finish_non_exhaustive()
    }
}

impl Cache {
    /// Whether `a` properly dominates `b` in `direction`. `may_contain` says whether an op dominates
    /// the ops nested in it.
    #[track_caller]
    fn op_dominates(
        &mut self,
        ir: &Ir,
        direction: Direction,
        a: Op,
        b: Op,
        may_contain: bool,
    ) -> bool {
        let (a_block, Some(b_block)) = (a.parent_block(ir), b.parent_block(ir)) else {
            return false;
        };
        let Some(a_block) = a_block else {
            return may_contain && self.outermost_op(ir, b_block) == Some(a);
        };
        let ancestor = if a_block == b_block {
            Some(b)
        } else {
            self.ancestor_in_region(ir, a_block, b_block).map(|op| op.unwrap_or(b))
        };
        let Some((ancestor, ancestor_block)) =
            ancestor.and_then(|op| Some((op, op.parent_block(ir)?)))
        else {
            return false;
        };
        if a_block != ancestor_block {
            return self.block_dominates(ir, direction, a_block, ancestor_block);
        }
        let (first, second) =
            if direction == Direction::Forward { (a, ancestor) } else { (ancestor, a) };
        first.is_before_in_block(ir, second)
            || (may_contain && ancestor == a && ancestor != b)
            || a_block.parent_region(ir).is_some_and(|region| !region.is_ordered(ir))
    }

    #[track_caller]
    fn block_dominates(&mut self, ir: &Ir, direction: Direction, a: Block, b: Block) -> bool {
        let Some(ancestor) = self.ancestor_in_region(ir, a, b) else { return false };
        let b = ancestor.and_then(|op| op.parent_block(ir)).unwrap_or(b);
        a == b
            || a.parent_region(ir)
                .is_some_and(|region| self.tree(ir, direction, region).dominates(a, b))
    }

    /// The op around `inner` that is in the region of `outer`: `Some(None)` if `inner` itself is in
    /// that region, and `None` if it is not inside it at all.
    #[track_caller]
    fn ancestor_in_region(&mut self, ir: &Ir, outer: Block, inner: Block) -> Option<Option<Op>> {
        let (goal, start) = (outer.parent_region(ir), inner.parent_region(ir));
        if outer == inner || (goal == start && goal.is_some()) {
            return Some(None);
        }
        let Some(goal) = goal else {
            return self
                .outermost_op(ir, inner)
                .filter(|outermost_op| outermost_op.parent_block(ir) == Some(outer))
                .map(Some);
        };
        self.refresh(ir);
        let (mut region, depth) = (start?, self.nesting(ir, goal).depth + 1);
        while let Nesting { depth: here, jump, .. } = self.nesting(ir, region)
            && here > depth
        {
            region =
                if self.nesting[&jump].depth >= depth { jump } else { region.parent_region(ir)? };
        }
        (region.parent_region(ir) == Some(goal)).then(|| Some(region.parent_op(ir)))
    }

    /// The op around `block` that is in no region.
    fn outermost_op(&mut self, ir: &Ir, block: Block) -> Option<Op> {
        self.refresh(ir);
        Some(self.nesting(ir, block.parent_region(ir)?).outermost.parent_op(ir))
    }

    fn nesting(&mut self, ir: &Ir, region: Region) -> Nesting {
        let outward = std::iter::successors(Some(region), |region| region.parent_region(ir));
        let unknown: Vec<Region> =
            outward.take_while(|region| !self.nesting.contains_key(region)).collect();
        for &region in unknown.iter().rev() {
            let alone = Nesting { depth: 0, jump: region, outermost: region };
            let nesting = region.parent_region(ir).map_or(alone, |parent| {
                let near = self.nesting[&parent];
                let far = self.nesting[&near.jump];
                let is_even = near.depth - far.depth == far.depth - self.nesting[&far.jump].depth;
                let jump = if is_even { far.jump } else { parent };
                Nesting { depth: near.depth + 1, jump, ..near }
            });
            self.nesting.insert(region, nesting);
        }
        self.nesting[&region]
    }

    #[track_caller]
    fn tree(&mut self, ir: &Ir, direction: Direction, region: Region) -> &DominatorTree {
        self.refresh(ir);
        let make =
            if direction == Direction::Forward { DominatorTree::new } else { DominatorTree::post };
        self.trees.entry(region).or_insert_with(|| make(ir, region))
    }

    fn refresh(&mut self, ir: &Ir) {
        if self.revision != Some(ir.control_revision()) {
            *self = Self { revision: Some(ir.control_revision()), ..Self::default() };
        }
    }
}

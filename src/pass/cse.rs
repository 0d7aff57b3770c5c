//! Common subexpression elimination.
//!
//! Ops are visited in a pre-order of the dominator tree, and each is looked up among those that
//! dominate it. Ops are erased only at the end, as in MLIR, so that the results are the same.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;

use super::{Analyses, Pass};
use crate::analysis::{DominatorTree, EffectCache, Effects, Equivalence};
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, Region, ScopedTable, SparseMap};

/// `cse`: replaces an op by an equivalent one that dominates it, and erases plainly dead ops.
///
/// An op must be free of effects, or only read with no write between the two in their block. Ops
/// with regions of one block are merged too. It takes linear time, unless many ops differ only in
/// which of several like values their nested ops use.
pub struct Cse {
    known: ScopedTable<Known>,
    tasks: Vec<Task>,
    /// For each open block, outermost first, the number of ops known before it.
    scopes: Vec<usize>,
    doomed: Vec<Op>,
    /// For each op with regions that is free of effects.
    bodies: SparseMap<Op, Body>,
    effects: EffectCache,
    hasher: RandomState,
    /// The number of the latest [`Place::stretch`].
    stretches: u64,
}

#[derive(Clone, Copy)]
struct Known {
    op: Op,
    place: Place,
}

#[derive(Clone, Copy)]
struct Place {
    /// Differs between nested regions that cannot use each other's values.
    isolation: usize,
    /// Identifies a stretch of one block that is free of writes.
    stretch: u64,
    /// The number of open blocks, this one included.
    depth: usize,
    is_ordered: bool,
}

/// Hashes of what is nested in an op.
struct Body {
    shape: u64,
    /// The kinds of op that define the values used. An op further out cannot hash these values
    /// themselves, since only a search would tell whether they are inside it.
    definitions: u64,
}

enum Task {
    Block(Block, Place),
    /// An op whose regions are done, and the ops after it.
    Resume(Op, Place),
}

impl Cse {
    /// The pass.
    pub fn new() -> Self {
        Self {
            known: ScopedTable::new(),
            tasks: Vec::new(),
            scopes: Vec::new(),
            doomed: Vec::new(),
            bodies: SparseMap::default(),
            effects: EffectCache::default(),
            hasher: RandomState::default(),
            stretches: 0,
        }
    }

    fn push_regions(&mut self, ir: &Ir, op: Op, outer: Place) {
        let is_isolated = op.might_have_trait(ir, Trait::IsolatedFromAbove);
        let isolation = outer.isolation + usize::from(is_isolated);
        for region in op.regions(ir).rev() {
            let place = Place {
                isolation,
                depth: outer.depth + 1,
                is_ordered: region.is_ordered(ir),
                ..outer
            };
            match region.single_block(ir) {
                Some(block) => self.tasks.push(Task::Block(block, place)),
                None => self.push_blocks(ir, region, place),
            }
        }
    }

    fn push_blocks(&mut self, ir: &Ir, region: Region, place: Place) {
        let (start, mut ends) = (self.tasks.len(), Vec::new());
        for (number, (block, dominated)) in
            DominatorTree::by_last_ops(ir, region).pre_order().into_iter().enumerate()
        {
            while ends.pop_if(|end| *end <= number).is_some() {}
            self.tasks.push(Task::Block(block, Place { depth: place.depth + ends.len(), ..place }));
            ends.push(number + dominated);
        }
        self.tasks[start..].reverse();
    }

    /// Forgets the ops of all but the outermost `depth` open blocks.
    fn close_to(&mut self, depth: usize) {
        if let Some(&known) = self.scopes.get(depth) {
            self.known.truncate(known);
            self.scopes.truncate(depth);
        }
    }

    /// Visits ops from `next` on, until one has regions that must be visited first.
    fn visit_ops(&mut self, ir: &mut Ir, mut next: Option<Op>, mut place: Place) {
        while let Some(op) = next {
            if op.num_regions(ir) != 0 {
                self.tasks.push(Task::Resume(op, place));
                return self.push_regions(ir, op, place);
            }
            self.visit(ir, op, &mut place);
            next = op.next(ir);
        }
    }

    #[inline]
    fn visit(&mut self, ir: &mut Ir, op: Op, place: &mut Place) {
        let (traits, effects) = (op.name(ir).traits(ir), self.effects.of(op, ir));
        if effects == Effects::Any {
            place.stretch = self.new_stretch();
            return;
        } else if traits.contains(Trait::Terminator)
            || traits.contains(Trait::Symbol)
            || op.num_successors(ir) != 0
        {
            return;
        } else if op.use_empty(ir) {
            return self.doomed.push(op);
        }
        let only_reads = effects == Effects::Reads && !traits.contains(Trait::RecursiveEffects);
        let has_branches =
            op.regions(ir).any(|region| !region.is_empty(ir) && region.single_block(ir).is_none());
        if has_branches || !(effects == Effects::None || only_reads) {
            return;
        }
        // A read can only match one in its own stretch.
        let (isolation, stretch) = (place.isolation, only_reads.then_some(place.stretch));
        let hash = self.hash(ir, op, (isolation, stretch));
        let is_match = |known: &Known| {
            known.place.isolation == isolation
                && stretch.is_none_or(|stretch| stretch == known.place.stretch)
                && are_equivalent(ir, known.op, op)
        };
        match self.known.find(hash, is_match) {
            Some(&mut known) => self.replace(ir, op, known.op, place.is_ordered),
            None => self.known.push(hash, Known { op, place: *place }),
        }
    }

    fn replace(&mut self, ir: &mut Ir, op: Op, known: Op, is_ordered: bool) {
        if is_ordered {
            ir.replace_all_op_uses_with(op, known.results(ir));
        } else {
            // In a graph, a user may be in the table already, under a hash of its old operands.
            let block = op.parent_block(ir);
            ir.replace_op_uses_with_if(op, known.results(ir), |ir, at| {
                let user = at.owner();
                user.parent_block(ir) != block
                    || op.is_before_in_block(ir, user)
                    || !user.is_effect_free(ir)
            });
        }
        if op.use_empty(ir) {
            self.doomed.push(op);
        }
        if known.loc(ir).is_unknown() {
            ir.set_op_loc(known, op.loc(ir));
        }
    }

    /// All about the op and those nested in it, but for which values they use.
    #[inline(always)]
    fn hash_shape(&self, ir: &Ir, op: Op, hasher: &mut impl Hasher) {
        if let Some(signature) = op.signature(ir) {
            return signature.without_operands().hash(hasher);
        }
        (
            op.name(ir),
            op.properties(ir),
            op.attributes(ir),
            self.bodies.get(&op).map(|body| body.shape),
        )
            .hash(hasher);
        op.result_types(ir).for_each(|ty| ty.hash(hasher));
    }

    /// Sums up the regions of an op whose nested ops have been visited.
    fn note_body(&mut self, ir: &Ir, op: Op) {
        let nested = || op.regions(ir).flat_map(|region| region.ops(ir));
        let mut hasher = self.hasher.build_hasher();
        nested().for_each(|nested| {
            self.hash_shape(ir, nested, &mut hasher);
            if nested.num_regions(ir) != 0 {
                self.bodies.get(&nested).map(|body| body.definitions).hash(&mut hasher);
            }
        });
        let mut definitions = 0u64;
        if op.parent_op(ir).is_some_and(|parent| self.effects.of(parent, ir) == Effects::None) {
            for kind in nested()
                .flat_map(|op| op.operands(ir))
                .filter_map(|used| used.defining_op(ir)?.signature(ir))
            {
                definitions =
                    definitions.wrapping_add(self.hasher.hash_one(kind.without_operands()));
            }
        }
        self.bodies.insert(op, Body { shape: hasher.finish(), definitions });
    }

    /// The shape, the operands, and what the ops directly inside use from outside.
    #[inline(always)]
    fn hash(&self, ir: &Ir, op: Op, (isolation, stretch): (usize, Option<u64>)) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write_u64(stretch.unwrap_or(isolation as u64));
        self.hash_shape(ir, op, &mut hasher);
        if op.has_trait(ir, Trait::Commutative) {
            hasher.write_u64(
                op.operands(ir).fold(0, |sum, operand| sum.wrapping_add(operand.to_bits())),
            );
        } else {
            op.operands(ir).for_each(|operand| hasher.write_u64(operand.to_bits()));
        }
        for block in op.regions(ir).filter_map(|region| region.entry_block(ir)) {
            for nested in block.ops(ir) {
                let outer =
                    nested.operands(ir).filter(|operand| operand.parent_block(ir) != Some(block));
                hasher.write_u64(outer.fold(0, |sum, operand| sum.wrapping_add(operand.to_bits())));
            }
        }
        hasher.finish()
    }

    fn new_stretch(&mut self) -> u64 {
        self.stretches += 1;
        self.stretches
    }
}

impl Default for Cse {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Cse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cse").finish_non_exhaustive()
    }
}

impl Pass for Cse {
    fn name(&self) -> &str {
        "cse"
    }

    fn title(&self) -> &str {
        "CSE"
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.close_to(0);
        self.tasks.clear();
        self.doomed.clear();
        self.bodies = SparseMap::default();
        self.effects.clear();
        self.push_regions(ir, root, Place { isolation: 0, stretch: 0, depth: 0, is_ordered: true });
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Block(block, place) => {
                    self.close_to(place.depth - 1);
                    self.scopes.push(self.known.len());
                    let place = Place { stretch: self.new_stretch(), ..place };
                    self.visit_ops(ir, block.first_op(ir), place);
                }
                Task::Resume(op, mut place) => {
                    self.close_to(place.depth);
                    if self.effects.of(op, ir) == Effects::None {
                        self.note_body(ir, op);
                    }
                    self.visit(ir, op, &mut place);
                    self.visit_ops(ir, op.next(ir), place);
                }
            }
        }
        // Nested ops come before the ops around them.
        self.doomed.drain(..).for_each(|op| ir.erase_op(op));
        Ok(())
    }
}

#[inline]
fn are_equivalent(ir: &Ir, a: Op, b: Op) -> bool {
    Equivalence::new().commutative().holds(ir, a, b)
}

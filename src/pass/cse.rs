//! Common subexpression elimination.
//!
//! Ops are visited in a pre-order of the dominator tree, and each is looked up among those that
//! dominate it. Ops are erased only at the end, as in MLIR, so that the results are the same.
//!
//! An op with regions is first looked up by a hash that takes only their size from them. The first
//! op with such a hash stays under it. Later ones that differ from that op go under a hash of all
//! that is nested in them, so a nest is read only if it has a look-alike.

use std::fmt;
use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;

use super::op_hash::{hash_nest, hash_op};
use super::{Analyses, Pass};
use crate::analysis::{DominatorTree, EffectCache, Effects, Equivalence};
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, Region, ScopedTable, SparseSet, Value};

/// `cse`: replaces an op by an equivalent one that dominates it, and erases plainly dead ops.
///
/// An op must be free of effects, or only read with no write between the two in their block. Ops
/// with regions of one block are merged too. It takes linear time, plus the size of each op with
/// regions that another of the same kind, operands and size dominates.
///
/// An op stays if something outside it, such as a detached op, uses a value nested in it.
pub struct Cse {
    known: ScopedTable<Known>,
    tasks: Vec<Task>,
    /// For each open block, outermost first, the number of ops known before it.
    scopes: Vec<usize>,
    doomed: Vec<Op>,
    effects: EffectCache,
    hasher: RandomState,
    /// The number of the latest [`Place::stretch`].
    stretches: u64,
    /// The number of ops that have been visited.
    visited: u64,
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

enum Task {
    Block(Block, Place),
    /// An op whose regions are done, and the ops after it, with the number of ops that had been
    /// visited before those regions.
    Resume(Op, Place, u64),
}

impl Cse {
    /// The pass.
    pub fn new() -> Self {
        Self {
            known: ScopedTable::new(),
            tasks: Vec::new(),
            scopes: Vec::new(),
            doomed: Vec::new(),
            effects: EffectCache::default(),
            hasher: RandomState::default(),
            stretches: 0,
            visited: 0,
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
                self.tasks.push(Task::Resume(op, place, self.visited));
                return self.push_regions(ir, op, place);
            }
            self.visit(ir, op, 0, &mut place);
            next = op.next(ir);
        }
    }

    /// Visits an op that has `size` ops nested in it.
    #[inline]
    fn visit(&mut self, ir: &mut Ir, op: Op, size: u64, place: &mut Place) {
        self.visited += 1;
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
        let mut hasher = self.hasher.build_hasher();
        hasher.write_u64(stretch.unwrap_or(isolation as u64));
        hash_op(ir, op, &mut hasher, Value::to_bits);
        let is_match = |known: &Known| {
            known.place.isolation == isolation
                && stretch.is_none_or(|stretch| stretch == known.place.stretch)
                && are_equivalent(ir, known.op, op)
        };
        if size != 0 {
            hasher.write_u64(size);
        }
        let (mut hash, mut has_look_alike) = (hasher.finish(), false);
        let mut found = self.known.find(hash, |known| {
            has_look_alike = true;
            is_match(known)
        });
        if found.is_none() && has_look_alike && size != 0 {
            hash = hash_nest(ir, op, hasher);
            found = self.known.find(hash, is_match);
        }
        match found {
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
                    || self.effects.of(user, ir) != Effects::None
            });
        }
        if op.use_empty(ir) {
            self.doomed.push(op);
        }
        if known.loc(ir).is_unknown() {
            ir.set_op_loc(known, op.loc(ir));
        }
    }

    /// Nested ops come before the ops around them.
    fn erase_doomed(&mut self, ir: &mut Ir) {
        // The ops around one that could not be erased. Trying each would be quadratic in the depth.
        let mut kept = SparseSet::default();
        for op in self.doomed.drain(..) {
            if !kept.contains(&op) && ir.try_erase_op(op).is_err() {
                _ = op.ancestors(ir).all(|outer| kept.insert(outer));
            }
        }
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
                Task::Resume(op, mut place, visited) => {
                    self.close_to(place.depth);
                    self.visit(ir, op, self.visited - visited, &mut place);
                    self.visit_ops(ir, op.next(ir), place);
                }
            }
        }
        self.erase_doomed(ir);
        Ok(())
    }
}

#[inline]
fn are_equivalent(ir: &Ir, a: Op, b: Op) -> bool {
    Equivalence::new().commutative().holds(ir, a, b)
}

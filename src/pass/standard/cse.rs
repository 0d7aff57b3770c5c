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

use crate::analysis::{Dominance, PostDominance, DominatorTreeBuilder, EffectCache, Effects, Equivalence};
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, OpView, Region, ScopedTable, SparseSet, Value};
use crate::pass::{Analyses, Pass, PreservedAnalyses};

const EQUIVALENCE: Equivalence = Equivalence::new().commutative();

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
    dominators: DominatorTreeBuilder,
    hasher: RandomState,
    /// The latest number that was given to a [`Place::stretch`] or a [`Place::isolation`].
    serial: u64,
    seen: Seen,
}

#[derive(Clone, Copy)]
struct Known {
    op: Op,
    /// Its [`Place::stretch`] if it reads, and otherwise its [`Place::isolation`].
    scope: u64,
}

#[derive(Clone, Copy)]
struct Place {
    /// Differs between nested regions that cannot use each other's values.
    isolation: u64,
    /// Identifies a stretch of one block that is free of writes.
    stretch: u64,
    /// The number of open blocks, this one included.
    depth: usize,
    is_ordered: bool,
}

#[derive(Clone, Copy)]
struct Seen {
    /// The number of ops that have been visited.
    ops: u64,
    /// The effects of those in the regions of the innermost op that is not finished.
    effects: Effects,
}

enum Task {
    Block(Block, Place),
    /// An op whose regions are done, and the ops after it, with what had been seen before those
    /// regions.
    Resume(Op, Place, Seen),
}

/// Why [`Cse::scan`] has stopped.
enum Stop {
    End,
    Regions(Op),
    Duplicate { op: Op, known: Op },
}

impl Cse {
    /// The pass.
    pub fn new() -> Self {
        Self {
            known: ScopedTable::new(),
            tasks: Vec::with_capacity(16),
            scopes: Vec::new(),
            doomed: Vec::new(),
            effects: EffectCache::default(),
            dominators: DominatorTreeBuilder::default(),
            hasher: RandomState::default(),
            serial: 0,
            seen: Seen { ops: 0, effects: Effects::None },
        }
    }

    fn push_regions(&mut self, ir: &Ir, op: Op, outer: Place) {
        let is_isolated = op.might_have_trait(ir, Trait::IsolatedFromAbove);
        let isolation = if is_isolated { self.new_serial() } else { outer.isolation };
        for region in op.regions(ir).rev() {
            let place = Place {
                isolation,
                depth: outer.depth + 1,
                is_ordered: region.is_ordered(ir),
                ..outer
            };
            match region.single_block(ir) {
                Some(block) => self.tasks.push(Task::Block(block, place)),
                None if region.is_empty(ir) => {}
                None => self.push_blocks(ir, region, place),
            }
        }
    }

    fn push_blocks(&mut self, ir: &Ir, region: Region, place: Place) {
        let (start, mut ends) = (self.tasks.len(), Vec::new());
        let tree = self.dominators.build(ir, region);
        // Unreachable ops are not visited, but their effects count.
        for block in region.blocks(ir).filter(|&block| !tree.is_reachable(block)) {
            for op in block.ops(ir) {
                self.seen.effects = self.seen.effects.max(self.effects.of(op, ir));
            }
        }
        for (number, (block, dominated)) in tree.pre_order().into_iter().enumerate() {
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
            next = match self.scan(ir, op, &mut place) {
                Stop::End => None,
                Stop::Regions(op) => {
                    self.tasks.push(Task::Resume(op, place, self.seen));
                    self.seen.effects = Effects::None;
                    return self.push_regions(ir, op, place);
                }
                Stop::Duplicate { op, known } => {
                    self.replace(ir, op, known, place.is_ordered);
                    op.next(ir)
                }
            };
        }
    }

    /// Visits the ops from `op` on for as long as that takes no edit.
    #[inline(never)]
    fn scan(&mut self, ir: &Ir, first: Op, place: &mut Place) -> Stop {
        let mut view = first.view(ir);
        while !view.has_regions() {
            if let Some(known) = self.visit(view, Effects::own(view.op(), view.ir()), 0, place) {
                return Stop::Duplicate { op: view.op(), known };
            }
            let Some(next) = view.next() else { return Stop::End };
            view = next;
        }
        Stop::Regions(view.op())
    }

    /// Visits an op whose regions are done, given what had been seen before them.
    fn finish(&mut self, ir: &mut Ir, op: Op, place: &mut Place, before: Seen) {
        let mut effects = Effects::own(op, ir);
        if op.has_trait(ir, Trait::RecursiveEffects) {
            effects = effects.max(self.seen.effects);
        }
        self.seen.effects = before.effects;
        if let Some(known) = self.visit(op.view(ir), effects, self.seen.ops - before.ops, place) {
            self.replace(ir, op, known, place.is_ordered);
        }
    }

    /// Visits an op that has `size` ops nested in it, and returns the op that can replace it.
    #[inline(always)]
    fn visit(
        &mut self,
        view: OpView<'_>,
        effects: Effects,
        size: u64,
        place: &mut Place,
    ) -> Option<Op> {
        self.seen = Seen { ops: self.seen.ops + 1, effects: self.seen.effects.max(effects) };
        let (ir, op, traits) = (view.ir(), view.op(), view.traits());
        if effects == Effects::Any {
            place.stretch = self.new_serial();
            return None;
        } else if traits.contains(Trait::Terminator)
            || traits.contains(Trait::Symbol)
            || view.num_successors() != 0
        {
            return None;
        } else if view.use_empty() {
            self.doomed.push(op);
            return None;
        }
        let only_reads = effects == Effects::Reads && !traits.contains(Trait::RecursiveEffects);
        let has_branches = |region: Region| region.entry_block(ir) != region.last_block(ir);
        if !(effects == Effects::None || only_reads)
            || (view.has_regions() && op.regions(ir).any(has_branches))
        {
            return None;
        }
        // A read can only match one in its own stretch.
        let scope = if only_reads { place.stretch } else { place.isolation };
        let mut hasher = self.hasher.build_hasher();
        EQUIVALENCE.hash_shallow(view, &mut hasher);
        if size != 0 {
            hasher.write_u64(size);
        }
        let is_match = |known: &Known| known.scope == scope && are_equivalent(ir, known.op, op);
        let (mut hash, mut has_look_alike) = (hasher.finish().wrapping_add(scope), false);
        let mut found = self.known.find(hash, |known| {
            has_look_alike = true;
            is_match(known)
        });
        if found.is_none() && has_look_alike && size != 0 {
            hash = self.hash_with_regions(ir, op).wrapping_add(scope);
            found = self.known.find(hash, is_match);
        }
        let found = found.map(|known| known.op);
        if found.is_none() {
            self.known.push(hash, Known { op, scope });
        }
        found
    }

    #[inline(never)]
    fn hash_with_regions(&self, ir: &Ir, op: Op) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        EQUIVALENCE.hash_op_with(ir, op, &mut hasher, Value::to_bits);
        hasher.finish()
    }

    fn replace(&mut self, ir: &mut Ir, op: Op, known: Op, is_ordered: bool) {
        if is_ordered {
            for (old, new) in op.results(ir).zip(known.results(ir)) {
                ir.replace_all_uses_with(old, new);
            }
        } else if op.users(ir).any(|user| user == op) {
            // As in MLIR, an op that uses its own result is not merged.
            return;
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

    fn new_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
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

    fn stays_inside(&self) -> bool {
        true
    }

    /// It erases no branch, and no block except with the whole op around it.
    fn preserves(&self) -> PreservedAnalyses {
        PreservedAnalyses::none().with::<Dominance>().with::<PostDominance>()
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
                    let place = Place { stretch: self.new_serial(), ..place };
                    self.visit_ops(ir, block.first_op(ir), place);
                }
                Task::Resume(op, mut place, before) => {
                    self.close_to(place.depth);
                    self.finish(ir, op, &mut place, before);
                    self.visit_ops(ir, op.next(ir), place);
                }
            }
        }
        self.erase_doomed(ir);
        Ok(())
    }
}

#[inline(never)]
fn are_equivalent(ir: &Ir, a: Op, b: Op) -> bool {
    EQUIVALENCE.holds(ir, a, b)
}

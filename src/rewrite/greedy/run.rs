//! The rounds of one run of the greedy driver.

use super::constants::ConstantPool;
use super::order::{Survey, has_forward_use, queue_sweep};
use super::scopes::Scopes;
use super::tracker::Tracker;
use super::worklist::Task;
use super::{GreedyDriver, RegionSimplify};
use crate::analysis::EffectCache;
use crate::context::{Attribute, Location};
use crate::definition::InterfaceCaster;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SparseSet};
use crate::rewrite::pinned::UseCount;
use crate::rewrite::subtree::Subtree;
use crate::rewrite::{
    AnyFold, DeadCode, Listener, PatternSet, Pinned, Rewriter, redundant_arguments,
};

/// Lets a small input grow, as by unrolling.
pub(super) const SPARE_OPS: usize = 1000;

/// What each op adds to [`Run::budget`].
const BUDGET_PER_OP: usize = 16;

/// How many rewrites past the limit are watched to find the culprits.
const WATCHED: usize = 100;

pub(super) struct Run<'a, 'u> {
    pub(super) ir: &'a mut Ir,
    pub(super) root: Op,
    pub(super) patterns: &'a PatternSet,
    pub(super) folds: InterfaceCaster<'a, AnyFold>,
    pub(super) tracker: Tracker<'a, 'u>,
    pub(super) constants: &'a mut ConstantPool,
    /// The buffer for a fold hook's constants.
    pub(super) operand_values: Vec<Option<Attribute>>,
    pub(super) effects: &'a mut EffectCache,
    dead_code: &'a mut DeadCode,
    survey: &'a mut Survey,
    /// How many more edges and operands this round may visit to clean up single blocks. What is left
    /// then waits for the end of the round, which cleans up all blocks in linear time.
    pub(super) budget: usize,
    rewrites: usize,
    rewrites_per_op: usize,
    /// The number of rewrites after which the run gives up.
    limit: usize,
    culprits: Vec<String>,
}

/// What changed an op.
pub(super) enum Rewrite {
    /// It was dead, or a constant that the pool has. That is not counted, as it always ends.
    Erasure,
    Fold,
    Pattern(&'static str),
}

/// A rewriter that borrows only two fields of a `Run`.
macro_rules! rewriter {
    ($run:ident) => {
        &mut Rewriter::new($run.ir).with_listener(&mut $run.tracker)
    };
}
pub(super) use rewriter;

impl<'a, 'u> Run<'a, 'u> {
    #[track_caller]
    pub(super) fn new(
        driver: &'a mut GreedyDriver,
        ir: &'a mut Ir,
        root: Op,
        user: Option<&'a mut (dyn Listener + 'u)>,
    ) -> Self {
        let GreedyDriver {
            patterns,
            worklist,
            released,
            survey,
            constants,
            effects,
            dead_code,
            rewrites_per_op,
            region_simplify,
        } = driver;
        patterns.check_context(ir);
        worklist.clear();
        released.clear();
        let (subtree, scopes) = (Subtree::new(ir, root, &Pinned::default()), Scopes::new(root));
        Self {
            root,
            folds: InterfaceCaster::new(patterns.context()),
            tracker: Tracker {
                patterns,
                worklist,
                released,
                subtree,
                scopes,
                pinned: Pinned::default(),
                selection: None,
                is_aggressive: *region_simplify == RegionSimplify::Aggressive,
                user,
            },
            survey,
            operand_values: Vec::new(),
            budget: 0,
            rewrites: 0,
            rewrites_per_op: *rewrites_per_op,
            limit: 0,
            culprits: Vec::new(),
            patterns,
            constants,
            effects,
            dead_code,
            ir,
        }
    }

    /// Rewrites the ops in the root until nothing applies, and returns whether anything changed.
    pub(super) fn rewrite_all(&mut self) -> Result<bool, Diagnostic> {
        let (mut is_first_round, mut has_changed) = (true, false);
        while self.root.is_live(self.ir) {
            let before = self.ir.revision();
            self.start_round(is_first_round);
            has_changed |= self.ir.revision() != before;
            if is_first_round {
                self.allow_rewrites_for(self.survey.size() + SPARE_OPS);
                is_first_round = false;
            }
            let has_progressed = self.drain_worklist()?;
            let before = self.ir.revision();
            self.clean_up();
            if !has_progressed && self.ir.revision() == before {
                break;
            }
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Raises the limit on rewrites by the share of this many ops.
    pub(super) fn allow_rewrites_for(&mut self, num_ops: usize) {
        self.limit = self.limit.saturating_add(self.rewrites_per_op.saturating_mul(num_ops));
    }

    /// Erases what is unreachable, queues the ops, and pools the constants.
    fn start_round(&mut self, is_first: bool) {
        self.effects.clear();
        self.constants.clear();
        let may_be_pinned = is_first || !self.tracker.pinned.is_empty();
        let mut uses = may_be_pinned.then(UseCount::default);
        self.survey.take(self.ir, self.root, uses.as_mut());
        self.budget = BUDGET_PER_OP * self.survey.size();
        if let Some(uses) = uses {
            let is_alone = self.survey.size() == self.ir.num_ops();
            self.tracker.pinned = match is_alone {
                true => Pinned::default(),
                false => Pinned::find_counted(self.ir, self.root, uses),
            };
        }
        self.tracker.subtree = Subtree::new(self.ir, self.root, &self.tracker.pinned);
        let mut shuffled = self.erase_unreachable_blocks();
        let ir = &*self.ir;
        for &graph in &self.survey.branching {
            if !graph.is_live(ir) || graph.is_ordered(ir) {
                continue;
            }
            // To stay out of cycles, even a local rewrite may read the order of the ops in a graph.
            if graph.ops(ir).any(|op| op.num_operands(ir) != 0) {
                self.tracker.worklist.unsettle_all();
            }
            if has_forward_use(ir, graph) {
                shuffled.insert(graph.parent_op(ir));
            }
        }
        self.tracker.worklist.start_sweep();
        queue_sweep(ir, self.tracker.worklist, &self.survey.ops, &shuffled);
        self.pool_constants();
    }

    fn pool_constants(&mut self) {
        let before = self.ir.revision();
        let (mut block, mut scope) = (None, None);
        for index in 0..self.survey.constants.len() {
            let op = self.survey.constants[index];
            if !op.is_live(self.ir) {
                continue;
            }
            let has_patterns = !self.patterns.for_name(op.name(self.ir)).is_empty();
            if self.may_rewrite(op) {
                if op.parent_block(self.ir) != block {
                    (block, scope) =
                        (op.parent_block(self.ir), self.tracker.scopes.of(self.ir, op));
                }
                self.constants.simplify(&mut self.tracker.untracked(self.ir), scope, op, true);
            }
            if has_patterns && op.is_live(self.ir) {
                self.tracker.worklist.push(self.ir, op);
            }
        }
        if self.ir.revision() != before {
            self.tracker.worklist.unsettle_all();
        }
    }

    /// Empties the worklist, and says whether anything was rewritten or erased. Making and erasing
    /// constants for a fold that then fails does not count.
    pub(super) fn drain_worklist(&mut self) -> Result<bool, Diagnostic> {
        let mut has_progressed = false;
        let (mut swept, mut since_sweep) = (self.ir.control_revision(), 0);
        while let Some(task) = self.tracker.next_task(self.ir) {
            let (op, change) = match task {
                Task::Op(op) => (op, None),
                Task::Change(op, change) => (op, Some(change)),
                Task::Block(block) => {
                    has_progressed |= self.simplify_block(block);
                    continue;
                }
            };
            if !op.is_live(self.ir) || !self.may_rewrite(op) {
                continue;
            }
            let watched =
                (self.rewrites >= self.limit).then(|| (op.name(self.ir), op.loc(self.ir)));
            let rewrite = match change {
                None => self.simplify(op),
                Some(change) => self
                    .patterns
                    .apply_incremental(op, change, rewriter!(self))
                    .map(Rewrite::Pattern),
            };
            let Some(rewrite) = rewrite else { continue };
            has_progressed = true;
            let applied = match rewrite {
                Rewrite::Erasure => continue,
                Rewrite::Fold => None,
                Rewrite::Pattern(pattern) => Some(pattern),
            };
            (self.rewrites, since_sweep) = (self.rewrites + 1, since_sweep + 1);
            if !self.root.is_live(self.ir) {
                break;
            }
            if let Some((name, location)) = watched {
                self.culprits.push(match applied {
                    None => format!("the fold of '{}'", name.as_str(self.ir)),
                    Some(pattern) => format!("'{pattern}'"),
                });
                if self.culprits.len() == WATCHED {
                    return Err(self.no_fixed_point(location));
                }
            }
            // Code that has been cut off can hold cycles that no pattern expects. Looking for all of
            // it this rarely keeps a round linear.
            if since_sweep > self.survey.size()
                && self.ir.control_revision() != swept
                && self.tracker.selection.is_none()
            {
                self.dead_code.erase_unreachable_blocks(rewriter!(self), self.root);
                (swept, since_sweep) = (self.ir.control_revision(), 0);
            }
        }
        Ok(has_progressed)
    }

    #[inline(always)]
    fn may_rewrite(&mut self, op: Op) -> bool {
        self.tracker.subtree.contains(self.ir, op)
            && !self.tracker.pinned.contains(op)
            && self.select(op)
    }

    /// Erases what is dead in ways that the worklist cannot see.
    fn clean_up(&mut self) {
        self.erase_unreachable_blocks();
        if self.tracker.is_aggressive {
            self.replace_redundant_arguments();
        }
        let ir = &*self.ir;
        if self
            .survey
            .branching
            .iter()
            .any(|&region| region.is_live(ir) && self.dead_code.may_hide_dead_values(ir, region))
        {
            let pinned = self.current_pinned();
            self.dead_code.erase_dead_values_except(
                &mut self.tracker.untracked(self.ir),
                self.root,
                &pinned,
            );
        }
    }

    fn replace_redundant_arguments(&mut self) {
        let (before, pinned) = (self.ir.revision(), self.current_pinned());
        for &region in &self.survey.branching {
            // A detached branch may pass other values, and a pattern may have moved the region out.
            if region.is_live(self.ir)
                && !pinned.contains(region.parent_op(self.ir))
                && self.tracker.subtree.contains_region(self.ir, Some(region))
            {
                redundant_arguments::replace_in_region(
                    &mut self.tracker.untracked(self.ir),
                    region,
                );
            }
        }
        if self.ir.revision() != before {
            self.tracker.worklist.unsettle_all();
        }
    }

    /// Searches for pinned ops again, unless there were none at the start of the round.
    fn current_pinned(&self) -> Pinned {
        if self.tracker.pinned.is_empty() || !self.root.is_live(self.ir) {
            return Pinned::default();
        }
        Pinned::find(self.ir, self.root)
    }

    /// Returns the ops that are left with a block that comes before all its predecessors.
    fn erase_unreachable_blocks(&mut self) -> SparseSet<Op> {
        let mut shuffled = SparseSet::default();
        for &region in &self.survey.branching {
            if region.is_live(self.ir) && !self.dead_code.is_in_flow_order(self.ir, region) {
                self.dead_code.erase_unreachable_in(&mut self.tracker.untracked(self.ir), region);
                if !self.dead_code.is_in_flow_order(self.ir, region) {
                    shuffled.insert(region.parent_op(self.ir));
                }
            }
        }
        shuffled
    }

    #[cold]
    fn no_fixed_point(&mut self, location: Location) -> Diagnostic {
        self.culprits.sort();
        self.culprits.dedup();
        let (count, culprits) = (self.rewrites, self.culprits.join(", "));
        let message =
            format_args!("no fixed point after {count} rewrites; still applying: {culprits}");
        Diagnostic::error(location, message).located(self.ir)
    }
}

//! The rounds of one run of the greedy driver.

use super::constants::ConstantPool;
use super::options::Settings;
use super::order::{RootContents, has_forward_use, queue_sweep};
use super::scopes::Scopes;
use super::tracker::Tracker;
use super::worklist::Task;
use super::{GreedyDriver, RegionSimplify};
use crate::analysis::EffectCache;
use crate::context::{Attribute, Location};
use crate::definition::InterfaceCaster;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Revision};
use crate::rewrite::pinned::UseCount;
use crate::rewrite::subtree::Subtree;
use crate::rewrite::{AnyFold, DeadCode, Listener, PatternSet, Pinned, Rewriter};

/// Added to the number of ops for the limit on rewrites, so that a small input can grow a lot.
pub(super) const EXTRA_OPS: usize = 1000;

/// What each op adds to [`Run::budget`].
const BUDGET_PER_OP: usize = 16;

/// How many rewrites past the limit are recorded, to name the looping patterns in the error.
const REWRITES_TO_REPORT: usize = 100;

/// The state of one call of the driver.
pub(super) struct Run<'a, 'u> {
    pub(super) ir: &'a mut Ir,
    pub(super) root: Op,
    pub(super) patterns: &'a PatternSet,
    pub(super) folds: InterfaceCaster<'a, AnyFold>,
    pub(super) tracker: Tracker<'a, 'u>,
    pub(super) constants: &'a mut ConstantPool,
    /// A buffer for the constant values of an op's operands, which its fold hook receives.
    pub(super) operand_values: Vec<Option<Attribute>>,
    pub(super) effects: &'a mut EffectCache,
    pub(super) dead_code: &'a mut DeadCode,
    pub(super) contents: &'a mut RootContents,
    /// How many more edges and operands this round may visit to clean up single blocks. At zero,
    /// the rest waits for the end of the round, which cleans up all blocks in linear time.
    pub(super) budget: usize,
    /// The revision of the IR when dead values were last erased.
    pub(super) without_dead_values: Option<Revision>,
    rewrites: usize,
    pub(super) settings: Settings,
    /// The number of rewrites after which the run gives up.
    limit: usize,
    looping_rewrites: Vec<String>,
}

/// What changed an op.
pub(super) enum Rewrite {
    /// The op was dead, or a duplicate constant. Erasures cannot loop, so the limit ignores them.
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
        user_listener: Option<&'a mut (dyn Listener + 'u)>,
    ) -> Self {
        let GreedyDriver {
            patterns,
            worklist,
            values_to_recheck,
            contents,
            constants,
            effects,
            dead_code,
            settings,
        } = driver;
        patterns.check_context(ir);
        worklist.clear();
        values_to_recheck.clear();
        let (subtree, scopes) = (Subtree::new(ir, root, &Pinned::default()), Scopes::new(root));
        Self {
            root,
            folds: InterfaceCaster::new(patterns.context()),
            tracker: Tracker {
                patterns,
                worklist,
                values_to_recheck,
                subtree,
                scopes,
                pinned: Pinned::default(),
                selection: None,
                is_aggressive: settings.region_simplify == RegionSimplify::Aggressive,
                user_listener,
            },
            contents,
            operand_values: Vec::new(),
            budget: 0,
            without_dead_values: None,
            rewrites: 0,
            settings: *settings,
            limit: 0,
            looping_rewrites: Vec::new(),
            patterns,
            constants,
            effects,
            dead_code,
            ir,
        }
    }

    /// Rewrites the ops in the root until nothing applies, and returns whether anything changed.
    pub(super) fn rewrite_all(&mut self) -> Result<bool, Diagnostic> {
        let (mut rounds, mut has_changed) = (0, false);
        while self.may_start_round(rounds)? {
            let (before, is_first_round) = (self.ir.revision(), rounds == 0);
            rounds += 1;
            self.start_round(is_first_round);
            has_changed |= self.ir.revision() != before;
            if is_first_round {
                self.allow_rewrites_for(self.contents.size() + EXTRA_OPS);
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

    /// Whether the run goes on after this many `rounds`, each of which has changed something.
    pub(super) fn may_start_round(&self, rounds: usize) -> Result<bool, Diagnostic> {
        if !self.root.is_live(self.ir) {
            return Ok(false);
        }
        let is_allowed = rounds < self.settings.max_rounds;
        if !is_allowed && rounds != 0 && self.settings.requires_fixed_point {
            let message = format_args!("no fixed point: round {rounds} still made changes");
            return Err(self.root.error(self.ir, message).located(self.ir));
        }
        Ok(is_allowed)
    }

    /// Raises the limit on rewrites by the share of this many ops.
    pub(super) fn allow_rewrites_for(&mut self, num_ops: usize) {
        let share = self.settings.rewrites_per_op.saturating_mul(num_ops);
        self.limit = self.limit.saturating_add(share);
    }

    /// Erases what is unreachable, queues the ops, and pools the constants.
    fn start_round(&mut self, is_first: bool) {
        self.effects.clear();
        self.constants.clear();
        let may_be_pinned = is_first || !self.tracker.pinned.is_empty();
        let mut uses = may_be_pinned.then(UseCount::default);
        self.contents.collect(self.ir, self.root, uses.as_mut());
        self.budget = BUDGET_PER_OP * self.contents.size();
        if let Some(uses) = uses {
            let has_ops_outside = self.contents.size() != self.ir.num_ops();
            self.tracker.pinned = if has_ops_outside {
                Pinned::find_counted(self.ir, self.root, uses)
            } else {
                Pinned::default()
            };
        }
        self.tracker.subtree = Subtree::new(self.ir, self.root, &self.tracker.pinned);
        let mut out_of_order = self.erase_unreachable_blocks();
        let ir = &*self.ir;
        for &graph in &self.contents.nonlinear_regions {
            if !graph.is_live(ir) || graph.is_ordered(ir) {
                continue;
            }
            // To avoid cycles, even a local rewrite may depend on the order of a graph's ops.
            if graph.ops(ir).any(|op| op.num_operands(ir) != 0) {
                self.tracker.worklist.mark_all_dirty();
            }
            if has_forward_use(ir, graph) {
                out_of_order.insert(graph.parent_op(ir));
            }
        }
        self.tracker.worklist.start_sweep();
        if self.settings.is_bottom_up {
            self.contents.ops.iter().rev().for_each(|&op| self.tracker.worklist.append(op));
        } else {
            queue_sweep(ir, self.tracker.worklist, &self.contents.ops, &out_of_order);
        }
        self.pool_constants();
    }

    fn pool_constants(&mut self) {
        let before = self.ir.revision();
        let (mut block, mut scope) = (None, None);
        for index in 0..self.contents.constants.len() {
            let op = self.contents.constants[index];
            if !op.is_live(self.ir) {
                continue;
            }
            let has_patterns = !self.patterns.for_name(op.name(self.ir)).is_empty();
            if self.may_rewrite(op) {
                if op.parent_block(self.ir) != block {
                    (block, scope) =
                        (op.parent_block(self.ir), self.tracker.scopes.of(self.ir, op));
                }
                let rw = &mut self.tracker.untracked_rewriter(self.ir);
                self.constants.simplify(rw, scope, op, true);
            }
            if has_patterns && op.is_live(self.ir) {
                self.tracker.worklist.push(self.ir, op);
            }
        }
        if self.ir.revision() != before {
            self.tracker.worklist.mark_all_dirty();
        }
    }

    /// Empties the worklist, or drops the rest of it at the round's limit on rewrites. Returns whether
    /// anything was rewritten or erased. Constants that were created and erased again for a fold that
    /// failed do not count.
    pub(super) fn drain_worklist(&mut self) -> Result<bool, Diagnostic> {
        let mut has_progressed = false;
        let (mut cleaned_revision, mut rewrites_since_clean_up) = (self.ir.control_revision(), 0);
        let last_rewrite = self.rewrites.saturating_add(self.settings.max_rewrites_per_round);
        if self.rewrites == last_rewrite {
            self.tracker.clear_tasks();
            return Ok(false);
        }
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
            let to_report =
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
            self.rewrites += 1;
            rewrites_since_clean_up += 1;
            if !self.root.is_live(self.ir) {
                break;
            }
            if let Some((name, location)) = to_report {
                self.looping_rewrites.push(match applied {
                    None => format!("the fold of '{}'", name.as_str(self.ir)),
                    Some(pattern) => format!("'{pattern}'"),
                });
                if self.looping_rewrites.len() == REWRITES_TO_REPORT {
                    return Err(self.no_fixed_point(location));
                }
            }
            if self.rewrites == last_rewrite {
                self.tracker.clear_tasks();
                break;
            }
            // Unreachable code can hold cycles that no pattern expects, so it is erased during long
            // rounds too. Doing that once for as many rewrites as there are ops keeps the round
            // linear.
            if rewrites_since_clean_up > self.contents.size()
                && self.ir.control_revision() != cleaned_revision
                && self.tracker.selection.is_none()
            {
                self.dead_code.erase_unreachable_blocks(rewriter!(self), self.root);
                (cleaned_revision, rewrites_since_clean_up) = (self.ir.control_revision(), 0);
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

    #[cold]
    fn no_fixed_point(&self, location: Location) -> Diagnostic {
        let mut names = Vec::from_iter(self.looping_rewrites.iter().map(String::as_str));
        names.sort_unstable();
        names.dedup();
        let (count, names) = (self.rewrites, names.join(", "));
        let message =
            format_args!("no fixed point after {count} rewrites; still applying: {names}");
        Diagnostic::error(location, message).located(self.ir)
    }
}

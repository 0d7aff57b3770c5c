//! The greedy driver: folds, patterns and clean-up, until nothing changes.
//!
//! A round queues every op, top down, and works until the worklist is empty. Edits queue the ops
//! that they affect. A pattern can depend on anything, though, so only a whole round without a
//! change proves that the fixed point is reached. That round is cheap for an op whose fold and
//! patterns are [local](crate::definition::Trait::LocalFold): once nothing applies to it, it is
//! *clean*, and is skipped until it or the definition of an operand changes.

mod clean_up;
mod constants;
mod entry;
mod options;
mod order;
mod run;
mod scopes;
mod selection;
mod simplify;
mod tracker;
mod unreachable;
mod worklist;

use std::fmt;

use self::constants::ConstantPool;
use self::options::Settings;
pub use self::options::{RegionSimplify, Strictness};
use self::order::RootContents;
use self::run::Run;
use self::selection::{Selection, common_ancestor};
use self::worklist::Worklist;
use super::{DeadCode, Listener, PatternSet};
use crate::analysis::EffectCache;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Value};

/// Applies patterns and folds until none applies.
///
/// It also keeps one op for each constant, at the start of the nearest isolated region, and erases
/// dead ops, unreachable blocks, and block arguments that are unneeded or
/// [always receive the same value](RegionSimplify::Aggressive). Keep a driver to run it on many ops:
/// it reuses its memory.
#[doc(alias = "applyPatternsGreedily")]
pub struct GreedyDriver {
    patterns: PatternSet,
    settings: Settings,
    worklist: Worklist,
    values_to_recheck: Vec<Value>,
    contents: RootContents,
    constants: ConstantPool,
    effects: EffectCache,
    dead_code: DeadCode,
}

impl GreedyDriver {
    /// A driver for these patterns.
    pub fn new(patterns: PatternSet) -> Self {
        Self {
            settings: Settings::default(),
            worklist: Worklist::new(),
            values_to_recheck: Vec::new(),
            contents: RootContents::new(),
            constants: ConstantPool::new(),
            effects: EffectCache::default(),
            dead_code: DeadCode::new(),
            patterns,
        }
    }

    /// Sets the limit on rewrites, after which a run gives up: `rewrites_per_op` for each op that
    /// the run starts with, and for 1000 more. The default is 50.
    #[must_use]
    pub fn with_rewrites_per_op(mut self, rewrites_per_op: usize) -> Self {
        self.settings.rewrites_per_op = rewrites_per_op;
        self
    }

    /// Sets how much control flow is simplified. As in MLIR, the default is
    /// [`Aggressive`](RegionSimplify::Aggressive), while the `canonicalize` pass uses `Normal`.
    #[doc(alias = "setRegionSimplificationLevel")]
    #[must_use]
    pub fn with_region_simplify(mut self, region_simplify: RegionSimplify) -> Self {
        self.settings.region_simplify = region_simplify;
        self
    }

    /// Ends a run after this many rounds, even if patterns still apply. By default there is no limit.
    #[doc(alias = "setMaxIterations")]
    #[must_use]
    pub fn with_max_rounds(mut self, max_rounds: usize) -> Self {
        self.settings.max_rounds = max_rounds;
        self
    }

    /// Ends a round after this many folds and patterns have applied. Each round is still linear in
    /// the ops, so limit [their number](Self::with_max_rounds) too.
    #[doc(alias = "setMaxNumRewrites")]
    #[must_use]
    pub fn with_max_rewrites_per_round(mut self, max_rewrites: usize) -> Self {
        self.settings.max_rewrites_per_round = max_rewrites;
        self
    }

    /// Makes it an error if the [last round](Self::with_max_rounds) still changes something.
    #[must_use]
    pub fn requiring_fixed_point(mut self) -> Self {
        self.settings.requires_fixed_point = true;
        self
    }

    /// Makes each round of [`run`](Self::run) visit the last op first, so that a pattern for a user
    /// is tried before its operands are rewritten. That usually takes more rewrites.
    #[doc(alias = "setUseTopDownTraversal")]
    #[must_use]
    pub fn bottom_up(mut self) -> Self {
        self.settings.is_bottom_up = true;
        self
    }

    /// The context whose ops it rewrites.
    pub fn context(&self) -> &Context {
        self.patterns.context()
    }

    /// The patterns that it applies.
    pub fn patterns(&self) -> &PatternSet {
        &self.patterns
    }

    /// Rewrites the ops nested in `root`, which must verify, and returns whether anything changed.
    /// If an op outside `root`, such as a detached clone, uses a value or block in it, then the
    /// defining op and the ops around that are not rewritten or erased.
    ///
    /// It repeats rounds over the ops until one changes nothing. Each round is linear in the ops
    /// and in the rewrites that it makes.
    ///
    /// # Errors
    /// If it reaches the [limit on rewrites](Self::with_rewrites_per_op). The error names the
    /// patterns that were still applying. Also if it [must](Self::requiring_fixed_point) reach a
    /// fixed point, and runs out of rounds.
    ///
    /// # Panics
    /// If `ir` has another context than the patterns.
    #[track_caller]
    pub fn run(&mut self, ir: &mut Ir, root: Op) -> Result<bool, Diagnostic> {
        Run::new(self, ir, root, None).rewrite_all()
    }

    /// Like [`run`](Self::run), with a listener that is notified of every edit.
    #[track_caller]
    pub fn run_with(
        &mut self,
        ir: &mut Ir,
        root: Op,
        listener: &mut dyn Listener,
    ) -> Result<bool, Diagnostic> {
        Run::new(self, ir, root, Some(listener)).rewrite_all()
    }

    /// Folds the given ops, applies patterns to them and erases those that are dead, until nothing
    /// applies. Returns whether anything changed. Use it to clean up after a local transformation:
    /// its time depends on the ops that it visits, and not on the size of the IR around them.
    ///
    /// `strictness` says which other ops it visits. It never leaves the innermost op that contains
    /// all the given ones, and an op's regions are not selected with it. The ops are first visited
    /// in the given order, which should have definitions before uses.
    ///
    /// Unlike [`run`](Self::run), it creates a constant just before the op that folded to it, does
    /// not merge or hoist constants, and does not clean up blocks or their arguments.
    ///
    /// ```
    /// use ixir::dialects::arith::AddI;
    /// use ixir::prelude::*;
    /// use ixir::rewrite::{GreedyDriver, Strictness};
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("func.func @f(%x: i8) -> i8 {
    ///     %zero = arith.constant 0 : i8
    ///     %0 = arith.addi %x, %zero : i8
    ///     %1 = arith.ori %0, %x : i8
    ///     return %1 : i8
    /// }")?;
    /// let add = module.walk(&ir).find(|op| op.is::<AddI>(&ir)).unwrap();
    /// let mut driver = GreedyDriver::new(PatternSet::canonical(&ir));
    /// assert!(driver.run_on_ops(&mut ir, &[add], Strictness::ExistingOps)?);
    /// assert!(module.display(&ir).to_string().contains("arith.ori %arg0, %arg0"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// As [`run`](Self::run).
    ///
    /// # Panics
    /// If `ir` has another context than the patterns, or no op contains all the given ones. It does
    /// not search for detached users, so erasing an op panics if one uses a value nested in it.
    #[doc(alias = "applyOpPatternsGreedily")]
    #[track_caller]
    pub fn run_on_ops(
        &mut self,
        ir: &mut Ir,
        ops: &[Op],
        strictness: Strictness,
    ) -> Result<bool, Diagnostic> {
        self.run_on_selection(ir, ops, strictness, None)
    }

    /// Like [`run_on_ops`](Self::run_on_ops), with a listener that is notified of every edit.
    #[track_caller]
    pub fn run_on_ops_with(
        &mut self,
        ir: &mut Ir,
        ops: &[Op],
        strictness: Strictness,
        listener: &mut dyn Listener,
    ) -> Result<bool, Diagnostic> {
        self.run_on_selection(ir, ops, strictness, Some(listener))
    }

    #[track_caller]
    fn run_on_selection(
        &mut self,
        ir: &mut Ir,
        ops: &[Op],
        strictness: Strictness,
        listener: Option<&mut (dyn Listener + '_)>,
    ) -> Result<bool, Diagnostic> {
        if ops.is_empty() {
            return Ok(false);
        }
        let root = common_ancestor(ir, ops).expect("no op contains all the ops to rewrite");
        Run::new(self, ir, root, listener).rewrite_selection(Selection::new(ops, strictness))
    }
}

impl fmt::Debug for GreedyDriver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GreedyDriver")
            .field("patterns", &self.patterns)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}

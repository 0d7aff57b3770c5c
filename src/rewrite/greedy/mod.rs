//! The greedy driver: folds, patterns and clean-up, until nothing changes.
//!
//! A round queues every op, top down, and works until the worklist is empty. Edits queue the ops
//! that they touch. A pattern can depend on anything, though, so only a whole round without a
//! change proves the fixed point. That round is cheap for an op whose fold and patterns are
//! [local](crate::definition::Trait::LocalFold): it is *settled*, and passed over, for as long as
//! neither it nor the definition of an operand changes.

mod constants;
mod cut_off;
mod entry;
mod order;
mod run;
mod scopes;
mod simplify;
mod tracker;
mod worklist;

use std::fmt;

use self::constants::ConstantPool;
use self::order::Survey;
use self::run::Run;
use self::worklist::Worklist;
use super::{DeadCode, Listener, PatternSet};
use crate::analysis::EffectCache;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Value};

/// Applies patterns and folds until none applies.
///
/// It also keeps one op for each constant, at the start of the nearest isolated region, and erases
/// dead ops, unreachable blocks and unneeded block arguments. Keep a driver to run it on many ops:
/// it reuses its memory.
#[doc(alias = "applyPatternsGreedily")]
pub struct GreedyDriver {
    patterns: PatternSet,
    rewrites_per_op: usize,
    worklist: Worklist,
    released: Vec<Value>,
    survey: Survey,
    constants: ConstantPool,
    effects: EffectCache,
    dead_code: DeadCode,
}

impl GreedyDriver {
    /// A driver for these patterns.
    pub fn new(patterns: PatternSet) -> Self {
        Self {
            rewrites_per_op: 50,
            worklist: Worklist::new(),
            released: Vec::new(),
            survey: Survey::new(),
            constants: ConstantPool::new(),
            effects: EffectCache::default(),
            dead_code: DeadCode::new(),
            patterns,
        }
    }

    /// Sets how many rewrites a run may make for each op that it starts with, counting a thousand
    /// more, before it gives up. The default is 50.
    #[must_use]
    pub fn with_rewrites_per_op(self, rewrites_per_op: usize) -> Self {
        Self { rewrites_per_op, ..self }
    }

    /// The context whose ops it rewrites.
    pub fn context(&self) -> &Context {
        self.patterns.context()
    }

    /// The patterns that it applies.
    pub fn patterns(&self) -> &PatternSet {
        &self.patterns
    }

    /// Rewrites the ops nested in `root`, which must verify, and says whether anything changed.
    /// If an op outside `root`, such as a detached clone, uses a value or block in it, the op that
    /// defines that and the ops around it are not rewritten or erased.
    ///
    /// Each round over the ops is linear in them and in the rewrites, and the last changes nothing.
    ///
    /// # Errors
    /// If it runs out of rewrites. The error names the patterns that were still applying.
    ///
    /// # Panics
    /// If `ir` has another context than the patterns.
    #[track_caller]
    pub fn run(&mut self, ir: &mut Ir, root: Op) -> Result<bool, Diagnostic> {
        self.start(ir, root, None)
    }

    /// Like [`run`](Self::run), with a listener that is notified of every edit.
    #[track_caller]
    pub fn run_with(
        &mut self,
        ir: &mut Ir,
        root: Op,
        listener: &mut dyn Listener,
    ) -> Result<bool, Diagnostic> {
        self.start(ir, root, Some(listener))
    }

    #[track_caller]
    fn start(
        &mut self,
        ir: &mut Ir,
        root: Op,
        user: Option<&mut (dyn Listener + '_)>,
    ) -> Result<bool, Diagnostic> {
        self.patterns.check_context(ir);
        let rewrites_per_op = self.rewrites_per_op;
        Run::new(self, ir, root, user).until_stable(rewrites_per_op)
    }
}

impl fmt::Debug for GreedyDriver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GreedyDriver")
            .field("patterns", &self.patterns)
            .field("rewrites_per_op", &self.rewrites_per_op)
            .finish_non_exhaustive()
    }
}

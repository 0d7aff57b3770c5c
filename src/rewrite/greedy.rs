//! The greedy driver: folds, patterns and clean-up, until nothing changes.
//!
//! A round queues every op, top down, and works until the worklist is empty. Edits queue the ops
//! that they touch. A pattern can depend on anything, though, so only a whole round without a
//! change proves the fixed point.

use std::fmt;

use smallvec::SmallVec;

use super::constants::ConstantPool;
use super::subtree::Subtree;
use super::worklist::{Listeners, Worklist};
use super::{AnyFold, DeadCode, Folded, Listener, PatternSet, Rewriter};
use crate::analysis::EffectCache;
use crate::context::{Attribute, Context, Location};
use crate::definition::{InterfaceCaster, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Region, Walk};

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
    constants: ConstantPool,
    effects: EffectCache,
    dead_code: DeadCode,
}

/// Lets a small input grow, as by unrolling.
const SPARE_OPS: usize = 1000;

/// How many rewrites past the limit are watched to find the culprits.
const WATCHED: usize = 100;

impl GreedyDriver {
    /// A driver for these patterns.
    pub fn new(patterns: PatternSet) -> Self {
        Self {
            rewrites_per_op: 50,
            worklist: Worklist::new(),
            constants: ConstantPool::new(patterns.context()),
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

    /// Rewrites the ops nested in `root`, which must verify, and says whether anything changed.
    /// No op outside `root`, such as a detached clone, may use what is nested in it.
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

    /// Like [`run`](Self::run), with a listener that hears of every edit.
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
        let Self { patterns, worklist, constants, effects, dead_code, .. } = self;
        patterns.check_context(ir);
        let mut run = Run {
            root,
            folds: InterfaceCaster::new(patterns.context()),
            listeners: Listeners { worklist, subtree: Subtree::new(ir, root), user },
            branching: Vec::new(),
            size: 0,
            rewrites: 0,
            culprits: Vec::new(),
            patterns,
            constants,
            effects,
            dead_code,
            ir,
        };
        run.until_stable(self.rewrites_per_op)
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

/// What changed an op.
enum Rewrite {
    Fold,
    Pattern(&'static str),
}

struct Run<'a, 'u> {
    ir: &'a mut Ir,
    root: Op,
    patterns: &'a PatternSet,
    folds: InterfaceCaster<'a, AnyFold>,
    listeners: Listeners<'a, 'u>,
    constants: &'a mut ConstantPool,
    effects: &'a mut EffectCache,
    dead_code: &'a mut DeadCode,
    /// The regions with several blocks, or with a graph, at the start of the round.
    branching: Vec<Region>,
    /// The number of ops at the start of the round.
    size: usize,
    rewrites: usize,
    culprits: Vec<String>,
}

/// A rewriter that borrows only two fields of a `Run`.
macro_rules! rewriter {
    ($run:ident) => {
        &mut Rewriter::new($run.ir).with_listener(&mut $run.listeners)
    };
}

impl Run<'_, '_> {
    fn until_stable(&mut self, rewrites_per_op: usize) -> Result<bool, Diagnostic> {
        let (mut limit, mut has_changed) = (None, false);
        while self.root.is_live(self.ir) {
            let before = self.ir.revision();
            self.queue_all();
            has_changed |= self.ir.revision() != before;
            let limit = *limit.get_or_insert(rewrites_per_op.saturating_mul(self.size + SPARE_OPS));
            let has_progressed = self.work(limit)?;
            let before = self.ir.revision();
            self.clean_up();
            if !has_progressed && self.ir.revision() == before {
                break;
            }
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Queues the ops in program order, erases what is unreachable, and pools the constants.
    fn queue_all(&mut self) {
        self.effects.clear();
        self.constants.clear();
        self.listeners.worklist.clear();
        self.listeners.subtree.forget();
        self.branching.clear();
        let (mut ops, mut constants) = (Vec::with_capacity(256), Vec::with_capacity(64));
        for op in Walk::ops(self.root).pre_order().iter(self.ir) {
            for region in op.regions(self.ir) {
                let has_several = region.entry_block(self.ir) != region.last_block(self.ir);
                if has_several || !region.is_ordered(self.ir) {
                    self.branching.push(region);
                }
            }
            if op.has_trait(self.ir, Trait::Constant) { &mut constants } else { &mut ops }.push(op);
        }
        self.size = ops.len() + constants.len();
        ops.into_iter()
            .filter(|&op| op != self.root)
            .for_each(|op| self.listeners.worklist.push(op));
        self.listeners.worklist.reverse();
        self.erase_unreachable_blocks();
        for op in constants {
            if op.is_live(self.ir) && op != self.root {
                self.simplify_constant(op, true);
            }
            if op.is_live(self.ir) && self.patterns.has_any(op.name(self.ir)) {
                self.listeners.worklist.push(op);
            }
        }
    }

    /// Empties the worklist, and says whether any op was rewritten or erased. Making and erasing
    /// constants for a fold that then fails does not count.
    fn work(&mut self, limit: usize) -> Result<bool, Diagnostic> {
        let mut has_progressed = false;
        let (mut swept, mut since_sweep) = (self.ir.control_revision(), 0);
        while let Some(op) = self.listeners.worklist.pop(self.ir) {
            if !self.listeners.subtree.contains(self.ir, op) {
                continue;
            }
            let watched = (self.rewrites >= limit).then(|| (op.name(self.ir), op.loc(self.ir)));
            let rewrite = self.simplify(op);
            has_progressed |= rewrite.is_some() || !op.is_live(self.ir);
            let Some(rewrite) = rewrite else { continue };
            (self.rewrites, since_sweep) = (self.rewrites + 1, since_sweep + 1);
            if !self.root.is_live(self.ir) {
                break;
            }
            if let Some((name, location)) = watched {
                self.culprits.push(match rewrite {
                    Rewrite::Fold => format!("the fold of '{}'", name.as_str(self.ir)),
                    Rewrite::Pattern(pattern) => format!("'{pattern}'"),
                });
                if self.culprits.len() == WATCHED {
                    return Err(self.no_fixed_point(location));
                }
            }
            // Code that has been cut off can hold cycles that no pattern expects. Looking for it
            // this rarely keeps a round linear.
            if since_sweep > self.size && self.ir.control_revision() != swept {
                self.dead_code.erase_unreachable_blocks(rewriter!(self), self.root);
                (swept, since_sweep) = (self.ir.control_revision(), 0);
            }
        }
        Ok(has_progressed)
    }

    /// Makes at most one rewrite. Erasing and pooling are not counted, as they always end.
    #[inline]
    fn simplify(&mut self, op: Op) -> Option<Rewrite> {
        let (ir, name) = (&*self.ir, op.name(self.ir));
        if name.traits(ir).contains(Trait::Constant) {
            self.simplify_constant(op, false);
            if !op.is_live(self.ir) {
                return None;
            }
        } else if op.use_empty(ir)
            && self.effects.is_removable(op, ir)
            && (op.num_regions(ir) == 0 || op.is_removable(ir))
        {
            rewriter!(self).erase_op(op);
            return None;
        } else if self.fold(op)? {
            return Some(Rewrite::Fold);
        }
        if !self.patterns.has_any(name) {
            return None;
        }
        self.patterns.apply(op, rewriter!(self)).map(Rewrite::Pattern)
    }

    fn simplify_constant(&mut self, op: Op, is_in_order: bool) {
        self.refresh_scopes();
        if op.use_empty(self.ir) {
            rewriter!(self).erase_op(op);
        } else {
            self.constants.adopt(rewriter!(self), self.root, op, is_in_order);
        }
    }

    /// Whether the op was folded, or `None` if it is its own operand and best left alone.
    #[inline]
    fn fold(&mut self, op: Op) -> Option<bool> {
        let ir = &*self.ir;
        let mut constants = SmallVec::<[Option<Attribute>; 4]>::new();
        let (mut first_type, mut has_one_type) = (None, true);
        for operand in op.operands(ir) {
            has_one_type &= *first_type.get_or_insert(operand.ty(ir)) == operand.ty(ir);
            let definition = operand.defining_op(ir);
            if definition == Some(op) {
                return None;
            }
            let constant =
                definition.filter(|definition| definition.has_trait(ir, Trait::Constant));
            constants.push(constant.and_then(|constant| self.constants.value(ir, constant)));
        }
        if !has_one_type && op.has_mixed_types(ir) {
            return Some(false);
        }
        let mut folded = self.folds.cast(op, ir).and_then(|hook| hook.fold(ir, &constants));
        if folded.is_none() && !constants.is_sorted_by_key(Option::is_some) {
            folded = constants_last(op, ir, &constants);
        }
        let Some(folded) = folded else {
            return Some(false);
        };

        self.refresh_scopes();
        let rw = rewriter!(self);
        rw.focus(op);
        Some(rw.apply_fold(op, folded, |rw, value, ty| {
            self.constants.get(rw, self.root, op, value, ty)
        }))
    }

    /// Comes before each use of the constant pool.
    #[inline]
    fn refresh_scopes(&mut self) {
        if std::mem::take(&mut self.listeners.worklist.has_moved_regions) {
            self.constants.forget_scopes();
        }
    }

    /// Erases what is dead in ways that the worklist cannot see.
    fn clean_up(&mut self) {
        self.erase_unreachable_blocks();
        let ir = &*self.ir;
        if self
            .branching
            .iter()
            .any(|&region| region.is_live(ir) && self.dead_code.may_hide_dead_values(ir, region))
        {
            self.dead_code.erase_dead_values(rewriter!(self), self.root);
        }
    }

    fn erase_unreachable_blocks(&mut self) {
        for &region in &self.branching {
            if region.is_live(self.ir) && region.single_block(self.ir).is_none() {
                self.dead_code.erase_unreachable_in(rewriter!(self), region);
            }
        }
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

/// Moves the constant operands of a commutative op to the end.
fn constants_last(op: Op, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
    if !op.has_trait(ir, Trait::Commutative) {
        return None;
    }
    let with = |is_constant| {
        op.operands(ir)
            .zip(constants)
            .filter(move |(_, constant)| constant.is_some() == is_constant)
    };
    let operands = with(false).chain(with(true)).map(|(operand, _)| operand).collect();
    Some(Folded::InPlace { operands, properties: op.properties(ir) })
}

//! What an op may do, together with the ops nested in it. An unknown op may do anything.
//!
//! Every question is answered by one walk, [`summarize`], which takes the worst of the answers for
//! the individual ops. An [`EffectCache`] keeps its results for ops with regions.

use std::mem::replace;

use smallvec::SmallVec;

use crate::definition::{
    AnyConditionallySpeculatable, AnyMemoryEffects, Effect, EffectKind, EffectResource,
    Speculatability, Trait,
};
use crate::ir::{Block, Ir, Op, OpView, Region, SparseMap, SparseSet};

/// A summary of what an op may do. The cases are in rising order, and each covers those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effects {
    /// It has no effect.
    None,
    /// It reads memory.
    Reads,
    /// It allocates its own results, which nothing else can observe, and may read memory.
    AllocatesResults,
    /// It may do anything, or has a cycle of branches and so may never end.
    Any,
}

/// Answers questions about the effects of ops, and remembers the answers for ops with regions.
///
/// Asking [`Op::is_removable`] about each op of a deep nest is quadratic, and asking this cache is
/// linear. It does not notice edits: [`clear`](Self::clear) it after one that may add an effect.
#[derive(Debug, Default)]
pub struct EffectCache {
    effects: SparseMap<Op, Effects>,
    may_trap: SparseMap<Op, bool>,
}

/// Effects. An op with [`Trait::RecursiveEffects`] also has those of its nested ops, and a query on
/// it is linear in them. To ask about many ops, use an [`EffectCache`].
impl Op {
    /// Whether the op's effects are known and all pass `test`, which also gets the op that has
    /// each.
    #[inline]
    #[track_caller]
    pub fn all_effects(self, ir: &Ir, mut test: impl FnMut(Op, Effect) -> bool) -> bool {
        all_nested_effects(self, ir, |op, _, effect| test(op, effect))
    }

    /// Like [`all_effects`](Self::all_effects), but tests only the effects on one resource.
    #[inline]
    #[track_caller]
    pub fn all_effects_on(
        self,
        ir: &Ir,
        resource: EffectResource,
        mut test: impl FnMut(Op, Effect) -> bool,
    ) -> bool {
        all_nested_effects(self, ir, |op, on, effect| on != resource || test(op, effect))
    }

    /// Whether the op is known to have no effect.
    #[doc(alias = "isMemoryEffectFree")]
    #[inline]
    #[track_caller]
    pub fn is_effect_free(self, ir: &Ir) -> bool {
        self.all_effects(ir, |_, _| false)
    }

    /// Whether the op could be erased once its results are unused: it is no terminator or symbol,
    /// and it at most reads, or allocates its own results.
    ///
    /// A structured loop, such as an `scf.while`, promises to end or to have an effect, as in MLIR. A
    /// cycle of branches promises nothing, so an op that holds one stays.
    #[doc(alias = "wouldOpBeTriviallyDead")]
    #[inline]
    #[track_caller]
    pub fn is_removable(self, ir: &Ir) -> bool {
        is_removable(self, ir, None)
    }

    /// Whether the op is unused and [removable](Self::is_removable).
    #[doc(alias = "isOpTriviallyDead")]
    #[inline]
    #[track_caller]
    pub fn is_dead(self, ir: &Ir) -> bool {
        self.use_empty(ir) && self.is_removable(ir)
    }

    /// Whether the op is known to end without undefined behaviour, whatever values its operands
    /// take. If it is also [free of effects](Self::is_effect_free), it may be moved to where it
    /// runs more often, as out of a loop.
    #[doc(alias = "isSpeculatable")]
    #[inline]
    #[track_caller]
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        !may_trap(self, ir, None)
    }

    /// The nearest op around this one that frees what is allocated on the
    /// [stack](EffectResource::Stack) inside it. `None` if there is none, or if an unknown op, which
    /// might be one, is nearer. Linear in the depth.
    #[track_caller]
    pub fn allocation_scope(self, ir: &Ir) -> Option<Op> {
        let mut around = self.parent_op(ir)?.ancestors(ir);
        let nearest = around.find(|op| op.might_have_trait(ir, Trait::AutomaticAllocationScope))?;
        nearest.name(ir).is_registered(ir).then_some(nearest)
    }
}

impl Effects {
    /// The effects of an op without those that it has through the ops nested in it.
    #[inline(always)]
    #[track_caller]
    pub fn own(op: Op, ir: &Ir) -> Self {
        if op.has_trait(ir, Trait::NoMemoryEffect) { Self::None } else { Self::declared(op, ir) }
    }

    fn declared(op: Op, ir: &Ir) -> Self {
        let mut worst = Self::None;
        let are_known = for_each_own_effect(op, ir, |_, effect| {
            let is_on_result = effect.on.is_some_and(|value| value.defining_op(ir) == Some(op));
            worst = worst.max(match effect.kind {
                EffectKind::Read => Self::Reads,
                EffectKind::Allocate if is_on_result => Self::AllocatesResults,
                EffectKind::Allocate | EffectKind::Free | EffectKind::Write => Self::Any,
            });
        });
        let may_never_end = op.has_trait(ir, Trait::RecursiveEffects)
            && op.regions(ir).any(|region| branches_backwards(region, ir));
        if are_known && !may_never_end { worst } else { Self::Any }
    }
}

/// Whether a block branches to itself or to an earlier one, as some block of every cycle does.
#[inline(never)]
fn branches_backwards(region: Region, ir: &Ir) -> bool {
    // Nothing branches to an entry block.
    let mut earlier = SparseSet::default();
    region.blocks(ir).skip(1).any(|block| {
        earlier.insert(block);
        block.successors(ir).any(|next| earlier.contains(&next))
    })
}

impl EffectCache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the op may do, with the ops nested in it.
    #[inline(always)]
    #[track_caller]
    pub fn of(&mut self, op: Op, ir: &Ir) -> Effects {
        effects(op, ir, Some(&mut self.effects))
    }

    /// As [`Op::is_removable`].
    #[inline(always)]
    #[track_caller]
    pub fn is_removable(&mut self, op: Op, ir: &Ir) -> bool {
        is_removable(op, ir, Some(&mut self.effects))
    }

    /// As [`Op::is_speculatable`].
    #[inline]
    #[track_caller]
    pub fn is_speculatable(&mut self, op: Op, ir: &Ir) -> bool {
        !may_trap(op, ir, Some(&mut self.may_trap))
    }

    /// Forgets all answers.
    pub fn clear(&mut self) {
        clear_table(&mut self.effects);
        clear_table(&mut self.may_trap);
    }
}

/// Clearing a table takes time linear in its capacity, so one that a large function has grown is dropped.
fn clear_table<S>(table: &mut SparseMap<Op, S>) {
    const WORTH_KEEPING: usize = 256;
    if table.capacity() > WORTH_KEEPING {
        *table = SparseMap::default();
    }
    table.clear();
}

/// The finished summaries of ops whose nested ops count. `None` if the caller keeps no cache.
type Cache<'a, S> = Option<&'a mut SparseMap<Op, S>>;

#[inline(always)]
fn is_removable(op: Op, ir: &Ir, cache: Cache<'_, Effects>) -> bool {
    let traits = op.name(ir).traits(ir);
    !traits.contains(Trait::Terminator)
        && !traits.contains(Trait::Symbol)
        && effects(op, ir, cache) < Effects::Any
}

#[inline(always)]
fn effects(root: Op, ir: &Ir, cache: Cache<'_, Effects>) -> Effects {
    summarize(root, ir, cache, Effects::Any, |view| {
        let traits = view.traits();
        let has_none = traits.contains(Trait::NoMemoryEffect);
        let summary = if has_none { Effects::None } else { Effects::declared(view.op(), ir) };
        OpSummary { summary, counts_nested: traits.contains(Trait::RecursiveEffects) }
    })
}

#[inline]
fn all_nested_effects(
    root: Op,
    ir: &Ir,
    mut test: impl FnMut(Op, EffectResource, Effect) -> bool,
) -> bool {
    let has_failure = summarize(root, ir, None, true, |view| {
        let (op, mut all_pass) = (view.op(), true);
        let are_known = for_each_own_effect(op, ir, |resource, effect| {
            all_pass = all_pass && test(op, resource, effect);
        });
        let counts_nested = op.has_trait(ir, Trait::RecursiveEffects);
        OpSummary { summary: !(are_known && all_pass), counts_nested }
    });
    !has_failure
}

fn may_trap(root: Op, ir: &Ir, cache: Cache<'_, bool>) -> bool {
    summarize(root, ir, cache, true, |view| {
        let own = own_speculatability(view.op(), ir);
        OpSummary {
            summary: own == Speculatability::No,
            counts_nested: own == Speculatability::IfNestedAre,
        }
    })
}

/// What the op's traits and hook say, without a look at the ops nested in it.
#[inline]
fn own_speculatability(op: Op, ir: &Ir) -> Speculatability {
    let traits = op.name(ir).traits(ir);
    let is_recursive = traits.contains(Trait::RecursivelySpeculatable);
    if traits.contains(Trait::Pure) && !is_recursive {
        return Speculatability::Yes;
    }
    let declared = match op.cast::<AnyConditionallySpeculatable>(ir) {
        Some(hook) => hook.speculatability(ir),
        None if is_recursive => Speculatability::IfNestedAre,
        None => Speculatability::No,
    };
    // Each branch is speculatable by itself, but together they can loop forever.
    let may_loop = |region: Region| region.blocks(ir).nth(1).is_some();
    if declared == Speculatability::IfNestedAre && op.regions(ir).any(may_loop) {
        return Speculatability::No;
    }
    declared
}

/// Visits the effects that the op itself declares. Returns false if they are unknown.
#[inline]
fn for_each_own_effect(op: Op, ir: &Ir, mut visit: impl FnMut(EffectResource, Effect)) -> bool {
    if op.has_trait(ir, Trait::NoMemoryEffect) {
        return true;
    }
    let Some(hook) = op.cast::<AnyMemoryEffects>(ir) else {
        return op.has_trait(ir, Trait::RecursiveEffects);
    };
    hook.effects(ir).into_iter().for_each(|effect| visit(EffectResource::Memory, effect));
    hook.resource_effects(ir).into_iter().for_each(|(resource, effect)| visit(resource, effect));
    true
}

/// The answer for an op by itself.
struct OpSummary<S> {
    summary: S,
    /// Whether the ops nested in it add to its summary.
    counts_nested: bool,
}

/// The greatest summary among `root` and the nested ops that count. It stops at one that is `worst`.
#[inline(always)]
fn summarize<S: Copy + Ord>(
    root: Op,
    ir: &Ir,
    cache: Cache<'_, S>,
    worst: S,
    mut own: impl FnMut(OpView<'_>) -> OpSummary<S>,
) -> S {
    let OpSummary { summary, counts_nested } = own(root.view(ir));
    if counts_nested { summarize_nest(root, summary, ir, cache, worst, own) } else { summary }
}

/// The rest of [`summarize`], for a root whose nested ops count: a walk with an explicit stack.
#[inline(never)]
fn summarize_nest<S: Copy + Ord>(
    root: Op,
    of_root: S,
    ir: &Ir,
    mut cache: Cache<'_, S>,
    worst: S,
    mut own: impl FnMut(OpView<'_>) -> OpSummary<S>,
) -> S {
    let look_up = |cache: &Cache<'_, S>, op| cache.as_ref()?.get(&op).copied();
    if let Some(summary) = look_up(&cache, root) {
        return summary;
    }
    let mut outer = SmallVec::<[OpenOp<'_, S>; 8]>::new();
    let mut current = OpenOp::new(root, of_root);
    loop {
        while current.summary != worst
            && let Some(view) = current.next_nested(ir)
        {
            let OpSummary { summary, counts_nested } = own(view);
            let complete = if counts_nested { look_up(&cache, view.op()) } else { Some(summary) };
            match complete {
                Some(complete) => current.summary = complete.max(current.summary),
                None => outer.push(replace(&mut current, OpenOp::new(view.op(), summary))),
            }
        }
        let OpenOp { op, summary, .. } = current;
        if let Some(cache) = &mut cache {
            cache.insert(op, summary);
        }
        let Some(parent) = outer.pop() else { return summary };
        current = OpenOp { summary: summary.max(parent.summary), ..parent };
    }
}

/// An op whose nested ops are being summarized, and how far that has come.
struct OpenOp<'a, S> {
    op: Op,
    /// The greatest summary so far.
    summary: S,
    next_op: Option<OpView<'a>>,
    next_block: Option<Block>,
    next_region: usize,
}

impl<'a, S> OpenOp<'a, S> {
    fn new(op: Op, summary: S) -> Self {
        Self { op, summary, next_op: None, next_block: None, next_region: 0 }
    }

    /// The next op that is directly in one of its regions.
    #[inline(always)]
    fn next_nested(&mut self, ir: &'a Ir) -> Option<OpView<'a>> {
        loop {
            if let Some(view) = self.next_op {
                self.next_op = view.next();
                return Some(view);
            } else if let Some(block) = self.next_block {
                self.next_op = block.first_op(ir).map(|first| first.view(ir));
                self.next_block = block.next(ir);
            } else if self.next_region < self.op.num_regions(ir) {
                self.next_block = self.op.region(ir, self.next_region).entry_block(ir);
                self.next_region += 1;
            } else {
                return None;
            }
        }
    }
}

//! What an op may do, together with the ops nested in it. An unknown op may do anything.
//!
//! Every question is answered by one walk, [`summarize`], which takes the worst of the answers for
//! the single ops. An [`EffectCache`] keeps its results for ops with regions.

use smallvec::SmallVec;

use crate::definition::{
    AnyConditionallySpeculatable, AnyMemoryEffects, Effect, EffectKind, EffectResource,
    Speculatability, Trait,
};
use crate::ir::{Ir, Op, SparseMap, Walk};

/// A summary of what an op may do. The cases are in rising order, and each covers those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effects {
    /// It has no effect.
    None,
    /// It reads memory.
    Reads,
    /// It allocates its own results, which nothing else can observe.
    AllocatesResults,
    /// It may do anything.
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

/// Effects. Those of nested ops count where [`Trait::RecursiveEffects`] says so, and a question is
/// then linear in the op's size at most. To ask about many ops, use an [`EffectCache`].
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
        if are_known { worst } else { Self::Any }
    }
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

/// Clearing costs a table's capacity, which one large function should not leave behind.
fn clear_table<S>(table: &mut SparseMap<Op, S>) {
    const WORTH_KEEPING: usize = 256;
    if table.capacity() > WORTH_KEEPING {
        *table = SparseMap::default();
    }
    table.clear();
}

/// The summaries of the ops whose nested ops count, if they are being kept.
type Known<'a, S> = Option<&'a mut SparseMap<Op, S>>;

#[inline(always)]
fn is_removable(op: Op, ir: &Ir, known: Known<'_, Effects>) -> bool {
    let traits = op.name(ir).traits(ir);
    !traits.contains(Trait::Terminator)
        && !traits.contains(Trait::Symbol)
        && effects(op, ir, known) < Effects::Any
}

#[inline(always)]
fn effects(root: Op, ir: &Ir, known: Known<'_, Effects>) -> Effects {
    summarize(root, ir, known, Effects::Any, |op| OpSummary {
        summary: Effects::own(op, ir),
        counts_nested: op.has_trait(ir, Trait::RecursiveEffects),
    })
}

#[inline]
fn all_nested_effects(
    root: Op,
    ir: &Ir,
    mut test: impl FnMut(Op, EffectResource, Effect) -> bool,
) -> bool {
    let has_failure = summarize(root, ir, None, true, |op| {
        let mut all_pass = true;
        let are_known = for_each_own_effect(op, ir, |resource, effect| {
            all_pass = all_pass && test(op, resource, effect);
        });
        let counts_nested = op.has_trait(ir, Trait::RecursiveEffects);
        OpSummary { summary: !(are_known && all_pass), counts_nested }
    });
    !has_failure
}

fn may_trap(root: Op, ir: &Ir, known: Known<'_, bool>) -> bool {
    summarize(root, ir, known, true, |op| {
        let own = if op.has_trait(ir, Trait::Pure) {
            Speculatability::Yes
        } else if let Some(hook) = op.cast::<AnyConditionallySpeculatable>(ir) {
            hook.speculatability(ir)
        } else if op.has_trait(ir, Trait::RecursivelySpeculatable) {
            Speculatability::IfNestedAre
        } else {
            Speculatability::No
        };
        OpSummary {
            summary: own == Speculatability::No,
            counts_nested: own == Speculatability::IfNestedAre,
        }
    })
}

/// Visits the effects that the op itself declares. Answers false if they are unknown.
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
    counts_nested: bool,
}

/// The greatest summary among `root` and the nested ops that count. It stops at one that is `worst`.
#[inline(always)]
fn summarize<S: Copy + Ord>(
    root: Op,
    ir: &Ir,
    known: Known<'_, S>,
    worst: S,
    mut own: impl FnMut(Op) -> OpSummary<S>,
) -> S {
    let OpSummary { summary, counts_nested } = own(root);
    if counts_nested { summarize_nest(root, summary, ir, known, worst, own) } else { summary }
}

#[inline(never)]
fn summarize_nest<S: Copy + Ord>(
    root: Op,
    of_root: S,
    ir: &Ir,
    mut known: Known<'_, S>,
    worst: S,
    mut own: impl FnMut(Op) -> OpSummary<S>,
) -> S {
    let look_up = |known: &Known<'_, S>, op| known.as_ref()?.get(&op).copied();
    if let Some(summary) = look_up(&known, root) {
        return summary;
    }
    // The ops that the walk is inside of, each with the greatest summary seen in it so far.
    let mut open = SmallVec::<[(Op, S); 8]>::from_slice(&[(root, of_root)]);
    let close_innermost = |open: &mut SmallVec<[(Op, S); 8]>, known: &mut Known<'_, S>| {
        let (op, summary) = open.pop().expect("the root is closed last");
        if let Some(known) = known {
            known.insert(op, summary);
        }
        if let Some((_, outer)) = open.last_mut() {
            *outer = summary.max(*outer);
        }
        summary
    };
    let mut ops = Walk::ops(root).pre_order().iter(ir);
    ops.next();
    while open[open.len() - 1].1 != worst
        && let Some(op) = ops.next()
    {
        while Some(open[open.len() - 1].0) != op.parent_op(ir) {
            close_innermost(&mut open, &mut known);
        }
        let OpSummary { summary, counts_nested } = own(op);
        let complete = if counts_nested { look_up(&known, op) } else { Some(summary) };
        if let Some(complete) = complete {
            let (_, outer) = open.last_mut().expect("the root is open");
            *outer = complete.max(*outer);
            ops.skip_nested();
        } else {
            open.push((op, summary));
        }
    }
    loop {
        let summary = close_innermost(&mut open, &mut known);
        if open.is_empty() {
            return summary;
        }
    }
}

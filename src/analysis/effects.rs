//! The effects of ops together with those nested in them, each worked out once.

use crate::definition::{EffectKind, Trait};
use crate::ir::{Ir, Op, SparseMap, Walk};

/// A summary of what an op may do. The cases are in rising order, and each covers those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effects {
    None,
    Reads,
    /// It allocates its own results, which nothing else can observe.
    AllocatesResults,
    Any,
}

/// Keeps asking about each op of a deep nest linear. It does not notice edits.
#[derive(Default)]
pub(crate) struct EffectCache {
    recursive: SparseMap<Op, Effects>,
    open: Vec<Effects>,
}

impl EffectCache {
    #[inline]
    pub(crate) fn of(&mut self, op: Op, ir: &Ir) -> Effects {
        let traits = op.name(ir).traits(ir);
        match (traits.contains(Trait::RecursiveEffects), traits.contains(Trait::NoMemoryEffect)) {
            (true, _) => self.recursive.get(&op).copied().unwrap_or_else(|| self.summarize(op, ir)),
            (false, true) => Effects::None,
            (false, false) => own_effects(op, ir),
        }
    }

    /// As [`Op::is_removable`].
    #[inline]
    pub(crate) fn is_removable(&mut self, op: Op, ir: &Ir) -> bool {
        !op.has_trait(ir, Trait::Terminator)
            && !op.has_trait(ir, Trait::Symbol)
            && self.of(op, ir) < Effects::Any
    }

    pub(crate) fn clear(&mut self) {
        if !self.recursive.is_empty() {
            self.recursive = SparseMap::default();
        }
    }

    fn summarize(&mut self, root: Op, ir: &Ir) -> Effects {
        self.open.push(Effects::None);
        let mut stages = Walk::stages(root).iter(ir);
        while let Some(stage) = stages.next() {
            let op = stage.op();
            let is_recursive = op.has_trait(ir, Trait::RecursiveEffects);
            let effects = if !is_recursive
                || (stage.is_before_all_regions() && self.recursive.contains_key(&op))
            {
                stages.skip_nested();
                self.of(op, ir)
            } else {
                if stage.is_before_all_regions() {
                    self.open.push(own_effects(op, ir));
                }
                let Some(effects) = self.open.pop_if(|_| stage.is_after_all_regions()) else {
                    continue;
                };
                self.recursive.insert(op, effects);
                effects
            };
            let outer = self.open.last_mut().expect("the first entry collects the answer");
            *outer = effects.max(*outer);
        }
        self.open.pop().expect("the first entry collects the answer")
    }
}

fn own_effects(op: Op, ir: &Ir) -> Effects {
    let mut most = Effects::None;
    let is_bounded = op.all_own_effects(ir, &mut |op, effect| {
        most = most.max(if effect.kind == EffectKind::Read {
            Effects::Reads
        } else {
            Effects::AllocatesResults
        });
        effect.is_unobservable(op, ir)
    });
    if is_bounded { most } else { Effects::Any }
}

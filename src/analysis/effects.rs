//! The effects of ops together with those nested in them, each worked out once.

use crate::definition::{EffectKind, Trait};
use crate::ir::{Ir, Op, OpView, SparseMap};

/// A summary of what an op may do. The cases are in rising order, and each covers those before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effects {
    None,
    Reads,
    /// It allocates its own results, which nothing else can observe.
    AllocatesResults,
    Any,
}

/// A table up to this size is not worth shrinking.
const SMALL: usize = 256;

/// Keeps asking about each op of a deep nest linear. It does not notice edits.
#[derive(Default)]
pub(crate) struct EffectCache {
    recursive: SparseMap<Op, Effects>,
    /// The ops that are being summarized, each after its parent.
    nest: Vec<Summary>,
}

#[derive(Clone, Copy)]
struct Summary {
    op: Op,
    /// The place of the op around it.
    parent: usize,
    effects: Effects,
}

impl EffectCache {
    #[inline(always)]
    pub(crate) fn of(&mut self, op: Op, ir: &Ir) -> Effects {
        let view = op.view(ir);
        if view.traits().contains(Trait::RecursiveEffects) {
            self.summarize(op, ir)
        } else {
            Effects::own(view)
        }
    }

    /// As [`Op::is_removable`].
    #[inline(always)]
    pub(crate) fn is_removable(&mut self, op: Op, ir: &Ir) -> bool {
        let traits = op.view(ir).traits();
        !traits.contains(Trait::Terminator)
            && !traits.contains(Trait::Symbol)
            && self.of(op, ir) < Effects::Any
    }

    pub(crate) fn clear(&mut self) {
        // Clearing costs a table's capacity, which one large function should not leave behind.
        if self.recursive.capacity() > SMALL {
            self.recursive = SparseMap::default();
        }
        self.recursive.clear();
    }

    fn summarize(&mut self, root: Op, ir: &Ir) -> Effects {
        if let Some(&known) = self.recursive.get(&root) {
            return known;
        }
        self.nest.clear();
        self.nest.push(Summary { op: root, parent: 0, effects: Effects::None });
        let mut done = 0;
        while let Some(&Summary { op, .. }) = self.nest.get(done) {
            let mut effects = Effects::own(op.view(ir));
            for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
                for nested in block.ops(ir) {
                    let view = nested.view(ir);
                    if !view.traits().contains(Trait::RecursiveEffects) {
                        effects = effects.max(Effects::own(view));
                    } else if let Some(&known) = self.recursive.get(&nested) {
                        effects = effects.max(known);
                    } else {
                        self.nest.push(Summary {
                            op: nested,
                            parent: done,
                            effects: Effects::None,
                        });
                    }
                }
            }
            self.nest[done].effects = effects;
            done += 1;
        }
        for index in (0..done).rev() {
            let Summary { op, parent, effects } = self.nest[index];
            self.recursive.insert(op, effects);
            self.nest[parent].effects = effects.max(self.nest[parent].effects);
        }
        self.nest[0].effects
    }
}

impl Effects {
    /// The effects of an op without those that it has through the ops nested in it.
    #[inline(always)]
    pub(crate) fn own(op: OpView<'_>) -> Self {
        let has_none = op.traits().contains(Trait::NoMemoryEffect);
        if has_none { Self::None } else { declared_effects(op.op(), op.ir()) }
    }
}

fn declared_effects(op: Op, ir: &Ir) -> Effects {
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

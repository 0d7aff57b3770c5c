//! Memory effects, and what follows from them. An unknown op may have any effect.

use super::Trait;
use crate::define_interface;
use crate::ir::{Ir, Op, Value, Walk};

/// Something that an op does beside computing its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The value that stands for the memory concerned, if one does.
    pub on: Option<Value>,
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectKind {
    /// Allocates memory.
    Allocate,
    /// Frees memory.
    Free,
    /// Reads memory.
    Read,
    /// Writes memory, or changes the world in another way.
    Write,
}

define_interface! {
    /// An op whose effects are all known. One without any has [`Trait::Pure`] or
    /// [`Trait::NoMemoryEffect`] instead.
    ///
    /// ```
    /// use ixir::definition::{Effect, EffectKind, I64, MemoryEffects};
    /// use ixir::ir::Ir;
    ///
    /// ixir::define_op! {
    ///     pub struct Load = "demo.load" {
    ///         operands: [address: I64],
    ///         results: [value: I64],
    ///         hooks: [MemoryEffects],
    ///     }
    /// }
    ///
    /// impl MemoryEffects for Load {
    ///     fn effects(self, ir: &Ir) -> Vec<Effect> {
    ///         vec![Effect { kind: EffectKind::Read, on: Some(self.address(ir)) }]
    ///     }
    /// }
    /// ```
    #[doc(alias = "MemoryEffectOpInterface")]
    pub trait MemoryEffects as AnyMemoryEffects {
        /// The op's own effects, without those of nested ops.
        #[doc(alias = "getEffects")]
        fn effects(self, ir: &Ir) -> Vec<Effect>;
    }
}

impl Op {
    /// Whether the op's effects are known and all pass `test`, which also gets the op that has
    /// each. Those of nested ops count where [`Trait::RecursiveEffects`] says so, and it is then
    /// linear in the op's size at most.
    #[inline]
    #[track_caller]
    pub fn all_effects(self, ir: &Ir, mut test: impl FnMut(Op, Effect) -> bool) -> bool {
        let traits = self.name(ir).traits(ir);
        if !traits.contains(Trait::RecursiveEffects) {
            return traits.contains(Trait::NoMemoryEffect) || self.all_own_effects(ir, &mut test);
        }
        let mut ops = Walk::ops(self).pre_order().iter(ir);
        while let Some(op) = ops.next() {
            if !op.all_own_effects(ir, &mut test) {
                return false;
            }
            if !op.has_trait(ir, Trait::RecursiveEffects) {
                ops.skip_nested();
            }
        }
        true
    }

    /// Whether the op is known to have no effect, at the cost of
    /// [`all_effects`](Self::all_effects).
    #[doc(alias = "isMemoryEffectFree")]
    #[inline]
    #[track_caller]
    pub fn is_effect_free(self, ir: &Ir) -> bool {
        self.all_effects(ir, |_, _| false)
    }

    /// Whether the op could be erased once its results are unused: it is no terminator or symbol,
    /// and it at most reads, or allocates its own results. At the cost of
    /// [`all_effects`](Self::all_effects).
    #[doc(alias = "wouldOpBeTriviallyDead")]
    #[inline]
    #[track_caller]
    pub fn is_removable(self, ir: &Ir) -> bool {
        !self.has_trait(ir, Trait::Terminator)
            && !self.has_trait(ir, Trait::Symbol)
            && self.all_effects(ir, |op, effect| effect.is_unobservable(op, ir))
    }

    /// Whether the op is unused and [removable](Self::is_removable).
    #[doc(alias = "isOpTriviallyDead")]
    #[inline]
    #[track_caller]
    pub fn is_dead(self, ir: &Ir) -> bool {
        self.use_empty(ir) && self.is_removable(ir)
    }

    pub(crate) fn all_own_effects(
        self,
        ir: &Ir,
        test: &mut impl FnMut(Op, Effect) -> bool,
    ) -> bool {
        let traits = self.name(ir).traits(ir);
        if traits.contains(Trait::NoMemoryEffect) {
            return true;
        }
        match self.cast::<AnyMemoryEffects>(ir) {
            Some(op) => op.effects(ir).into_iter().all(|effect| test(self, effect)),
            None => traits.contains(Trait::RecursiveEffects),
        }
    }
}

impl Effect {
    /// Whether nothing but the results of `op`, which has the effect, could tell that it happened.
    pub(crate) fn is_unobservable(self, op: Op, ir: &Ir) -> bool {
        match self.kind {
            EffectKind::Read => true,
            EffectKind::Allocate => self.on.is_some_and(|value| value.defining_op(ir) == Some(op)),
            EffectKind::Free | EffectKind::Write => false,
        }
    }
}

//! Closures as this layer's hooks, for ops that are described at run time.

use std::sync::Arc;

use super::{
    Branch, ConditionallySpeculatable, Effect, EffectResource, MemoryEffects, Speculatability,
    SuccessorOperands,
};
use crate::context::{Context, OpName, Registry};
use crate::ir::{Ir, Op};

crate::define_model! {
    /// An op whose hooks call the closures that are stored under its name. The hooks of every layer
    /// that take closures are implemented for it.
    pub(crate) struct ByClosure;
}

/// What the registry stores for a hook's closure, whose type `F` tells the hooks apart.
struct Stored<F: ?Sized>(Arc<F>);

impl<F: ?Sized> Clone for Stored<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// The closure of type `F` that was attached to `name` along with the hook that calls it.
#[inline]
pub(crate) fn closure<F: ?Sized + 'static>(name: OpName, ctx: &Context) -> &F {
    &name.interface::<Stored<F>>(ctx).expect("a hook is attached together with its closure").0
}

type Query<T> = dyn Fn(Op, &Ir) -> T + Send + Sync;

impl ByClosure {
    fn call_closure<T: 'static>(self, ir: &Ir) -> T {
        closure::<Query<T>>(self.name(ir), ir)(*self, ir)
    }
}

/// Each of these gives a registered op a hook, in place of any that it had, and panics if no op is
/// registered as `op`.
impl Registry {
    /// Gives an op [`MemoryEffects`]: all its own effects, each with its resource.
    ///
    /// # Panics
    /// Also if the op has a trait that says that it has no effect.
    #[track_caller]
    pub fn attach_effects(
        &mut self,
        op: &str,
        effects: impl Fn(Op, &Ir) -> Vec<(EffectResource, Effect)> + Send + Sync + 'static,
    ) {
        self.assert_may_have_effects(op);
        self.attach_closure::<Query<_>>(op, Arc::new(effects));
        <ByClosure as MemoryEffects>::attach_to(self, op);
    }

    /// Makes an op [`ConditionallySpeculatable`].
    ///
    /// # Panics
    /// Also if the op is [`Pure`](super::Trait::Pure), and so always speculatable.
    #[track_caller]
    pub fn attach_speculatability(
        &mut self,
        op: &str,
        speculatability: impl Fn(Op, &Ir) -> Speculatability + Send + Sync + 'static,
    ) {
        self.assert_not_pure(op);
        self.attach_closure::<Query<_>>(op, Arc::new(speculatability));
        <ByClosure as ConditionallySpeculatable>::attach_to(self, op);
    }

    /// Makes an op a [`Branch`], whose other methods keep their defaults.
    #[track_caller]
    pub fn attach_branch(
        &mut self,
        op: &str,
        successor_operands: impl Fn(Op, &Ir) -> SuccessorOperands + Send + Sync + 'static,
    ) {
        self.attach_closure::<Query<_>>(op, Arc::new(successor_operands));
        <ByClosure as Branch>::attach_to(self, op);
    }

    #[track_caller]
    pub(crate) fn attach_closure<F: ?Sized + Send + Sync + 'static>(
        &mut self,
        op: &str,
        f: Arc<F>,
    ) {
        self.attach(op, Stored(f));
    }
}

impl MemoryEffects for ByClosure {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        let all = self.call_closure::<Vec<(EffectResource, Effect)>>(ir).into_iter();
        all.filter(|(on, _)| *on == EffectResource::Memory).map(|(_, effect)| effect).collect()
    }

    fn resource_effects(self, ir: &Ir) -> Vec<(EffectResource, Effect)> {
        let mut all: Vec<(EffectResource, Effect)> = self.call_closure(ir);
        all.retain(|(on, _)| *on != EffectResource::Memory);
        all
    }
}

impl ConditionallySpeculatable for ByClosure {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        self.call_closure(ir)
    }
}

impl Branch for ByClosure {
    fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        self.call_closure(ir)
    }
}

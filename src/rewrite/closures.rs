//! Closures as the hooks for folding, for ops and dialects that are described at run time.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Fold, Folded, MaterializeConstant, Rewriter};
use crate::context::{Attribute, Context, Registry, Type};
use crate::definition::{ByClosure, closure};
use crate::diagnostic::Diagnostic;
use crate::ir::{Build, Ir, Op};

impl Registry {
    /// Gives an op a [`Fold`] hook, in place of any that it had. If the op has the trait
    /// [`LocalFold`](crate::definition::Trait::LocalFold), the closure must keep that promise.
    ///
    /// # Panics
    /// If no op is registered as `op`.
    #[track_caller]
    pub fn attach_fold(
        &mut self,
        op: &str,
        fold: impl Fn(Op, &Ir, &[Option<Attribute>]) -> Option<Folded> + Send + Sync + 'static,
    ) {
        self.attach_closure::<FoldOp>(op, Arc::new(fold));
        <ByClosure as Fold>::attach_to(self, op);
        self.warn_until_materializer_is_attached(op);
    }

    /// Gives a dialect a closure that is called in place of its [`MaterializeConstant`].
    pub fn attach_materializer(
        &mut self,
        dialect: impl Into<Cow<'static, str>>,
        materialize: impl Fn(&mut Rewriter<'_>, Attribute, Type) -> Option<Op> + Send + Sync + 'static,
    ) {
        self.attach_to_dialect(dialect, Materializer::Closure(Arc::new(materialize)));
    }

    /// A dialect whose folds give only values needs no [`MaterializeConstant`], so the lack of one
    /// shows only when a fold gives a constant. Until the dialect of `op` has its own, it gets one
    /// that warns.
    pub(crate) fn warn_until_materializer_is_attached(&mut self, op: &str) {
        let (dialect, _) = op.split_once('.').expect("a registered name has a dialect");
        if self.dialect_interface::<MaterializeConstant>(dialect).is_none() {
            self.attach_to_dialect(dialect.to_owned(), MaterializeConstant(warn_of_lost_fold));
        }
    }
}

type FoldOp = dyn Fn(Op, &Ir, &[Option<Attribute>]) -> Option<Folded> + Send + Sync;
type Materialize = dyn Fn(&mut Rewriter<'_>, Attribute, Type) -> Option<Op> + Send + Sync;

impl Fold for ByClosure {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        closure::<FoldOp>(self.name(ir), ir)(*self, ir, constants)
    }
}

/// A dialect's hook for building constants. It is cloned out of the context, so that it can be
/// called with a mutable rewriter.
#[derive(Clone)]
pub(super) enum Materializer {
    Function(MaterializeConstant),
    Closure(Arc<Materialize>),
}

impl Materializer {
    pub(super) fn of(dialect: &str, ctx: &Context) -> Option<Self> {
        let closure = ctx.dialect_interface::<Self>(dialect).cloned();
        closure.or_else(|| ctx.dialect_interface(dialect).copied().map(Self::Function))
    }

    #[inline]
    pub(super) fn build(
        &self,
        rewriter: &mut Rewriter<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Op> {
        match self {
            Self::Function(MaterializeConstant(materialize)) => materialize(rewriter, value, ty),
            Self::Closure(materialize) => materialize(rewriter, value, ty),
        }
    }
}

fn warn_of_lost_fold(rewriter: &mut Rewriter<'_>, value: Attribute, _: Type) -> Option<Op> {
    let message = format!(
        "an op folds to '{}', but stays because its dialect has no 'MaterializeConstant'",
        value.brief(rewriter)
    );
    rewriter.emit(Diagnostic::warning(rewriter.loc(), message));
    None
}

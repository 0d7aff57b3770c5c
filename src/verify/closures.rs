//! Closures as the verifier's hooks, for ops that are described at run time.

use std::sync::Arc;

use super::{SymbolUser, Verify};
use crate::analysis::SymbolScope;
use crate::context::Registry;
use crate::definition::{ByClosure, closure};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// Each of these gives a registered op a hook, and panics if no op is registered as `op`.
///
/// Either of `attach_verifier` and `attach_region_verifier` replaces the whole [`Verify`] that the op's
/// wrapper implements. To add a check to another dialect's op, give it a
/// [trait](Self::add_verified_trait). If the op has the trait
/// [`LocalVerify`](crate::definition::Trait::LocalVerify), the closures must keep that promise.
impl Registry {
    /// Gives an op [`Verify::verify`].
    #[track_caller]
    pub fn attach_verifier(
        &mut self,
        op: &str,
        verify: impl Fn(Op, &Ir) -> Result<(), Diagnostic> + Send + Sync + 'static,
    ) {
        self.verifiers(op).before_regions = Some(Arc::new(verify));
    }

    /// Gives an op [`Verify::verify_regions`].
    #[track_caller]
    pub fn attach_region_verifier(
        &mut self,
        op: &str,
        verify: impl Fn(Op, &Ir) -> Result<(), Diagnostic> + Send + Sync + 'static,
    ) {
        self.verifiers(op).after_regions = Some(Arc::new(verify));
    }

    /// Makes an op a [`SymbolUser`].
    #[track_caller]
    pub fn attach_symbol_verifier(
        &mut self,
        op: &str,
        verify: impl Fn(Op, &Ir, &mut SymbolScope<'_>) -> Result<(), Diagnostic> + Send + Sync + 'static,
    ) {
        self.attach_closure::<VerifyUses>(op, Arc::new(verify));
        <ByClosure as SymbolUser>::attach_to(self, op);
    }

    #[track_caller]
    fn verifiers(&mut self, op: &str) -> &mut Verifiers {
        <ByClosure as Verify>::attach_to(self, op);
        self.slot(op).get_or_insert_default()
    }
}

type VerifyOp = dyn Fn(Op, &Ir) -> Result<(), Diagnostic> + Send + Sync;
type VerifyUses = dyn Fn(Op, &Ir, &mut SymbolScope<'_>) -> Result<(), Diagnostic> + Send + Sync;

#[derive(Clone, Default)]
struct Verifiers {
    before_regions: Option<Arc<VerifyOp>>,
    after_regions: Option<Arc<VerifyOp>>,
}

impl Verifiers {
    fn of(op: Op, ir: &Ir) -> &Self {
        op.name(ir).interface(ir).expect("the hook is attached together with its closures")
    }
}

impl Verify for ByClosure {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        Verifiers::of(*self, ir).before_regions.as_ref().map_or(Ok(()), |verify| verify(*self, ir))
    }

    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        Verifiers::of(*self, ir).after_regions.as_ref().map_or(Ok(()), |verify| verify(*self, ir))
    }
}

impl SymbolUser for ByClosure {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        closure::<VerifyUses>(self.name(ir), ir)(*self, ir, symbols)
    }
}

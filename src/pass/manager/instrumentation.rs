//! Observers of a running pipeline.

use super::{Pass, Pipeline, Report};
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// Hooks around each pass and each nested pipeline. Each does nothing unless it is overridden.
///
/// An error from a hook stops the pipeline. A `before` hook that succeeds is always followed by its
/// `after` hook. To read what an instrumentation has gathered afterwards, give the manager a `&mut`
/// reference to it.
#[doc(alias = "PassInstrumentation")]
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Instrumentation {
    /// A nested pipeline is about to run on an op.
    fn before_pipeline(&mut self, ir: &Ir, pipeline: &Pipeline<'_>, site: Site<'_>) {}

    /// A nested pipeline has finished or [failed](Site::failure).
    fn after_pipeline(&mut self, ir: &Ir, pipeline: &Pipeline<'_>, site: Site<'_>) {}

    /// A pass is about to run.
    fn before_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// A pass has run and its changes have been verified, or there was a [failure](Site::failure).
    #[doc(alias = "runAfterPassFailed")]
    fn after_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// A copy for one of the [threads](super::PassManager::threads) that are about to run a nested
    /// pipeline. If any instrumentation gives `None`, the pipeline runs on the calling thread.
    ///
    /// The hooks for that pipeline are then called on the copies, with the workers' own `Ir`s. As
    /// for a [pass](Pass::for_worker), their work may be discarded, so they should only gather
    /// [reports](Self::take_report).
    fn for_worker(&mut self) -> Option<Box<dyn Instrumentation + Send>> {
        None
    }

    /// Called on a worker's copy after each hook, to take what it has gathered.
    fn take_report(&mut self) -> Option<Report> {
        None
    }

    /// Called on the original with each report of its copies. Reports and diagnostics arrive in the
    /// order in which one thread would have made them.
    fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
        Ok(())
    }
}

/// Where a pass or a nested pipeline runs and, in an `after` hook, whether it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site<'a> {
    /// The op that it runs on. Afterwards, that may no longer be [live](Op::is_live).
    pub op: Op,
    /// Its index in the enclosing pipeline, which distinguishes two uses of the same pass.
    pub position: usize,
    /// The error that stops the pipeline: that of a pass, the verifier or another instrumentation.
    pub failure: Option<&'a Diagnostic>,
}

impl<I: Instrumentation + ?Sized> Instrumentation for &mut I {
    fn before_pipeline(&mut self, ir: &Ir, pipeline: &Pipeline<'_>, site: Site<'_>) {
        (**self).before_pipeline(ir, pipeline, site);
    }

    fn after_pipeline(&mut self, ir: &Ir, pipeline: &Pipeline<'_>, site: Site<'_>) {
        (**self).after_pipeline(ir, pipeline, site);
    }

    fn before_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        (**self).before_pass(ir, pass, site)
    }

    fn after_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        (**self).after_pass(ir, pass, site)
    }

    fn for_worker(&mut self) -> Option<Box<dyn Instrumentation + Send>> {
        (**self).for_worker()
    }

    fn take_report(&mut self) -> Option<Report> {
        (**self).take_report()
    }

    fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
        (**self).add_report(ctx, report)
    }
}

//! The interface of a pass.

use super::{Analyses, Analysis, Options, PreservedAnalyses};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// A transformation or inspection of one op and all that is nested in it.
///
/// The same object runs on every op that its pipeline visits, so it can reuse its buffers.
pub trait Pass {
    /// The name in pipelines and on the command line, such as `symbol-dce`.
    #[doc(alias = "getArgument")]
    fn name(&self) -> &str;

    /// The name in IR dumps and timing reports, such as `SymbolDCE`.
    #[doc(alias = "getName")]
    fn title(&self) -> &str {
        self.name()
    }

    /// The name of the op that the pass requires, or `None` if it runs on any.
    #[doc(alias = "getOpName")]
    fn anchor(&self) -> Option<&str> {
        None
    }

    /// Whether the latest run edited only the properties, attributes and location of the pass's op,
    /// and what is nested in that op. If so, the manager does not verify the op's siblings again.
    fn stays_inside(&self) -> bool {
        false
    }

    /// The analyses that are still valid after every successful run. The manager keeps those of the
    /// pass's op, of the ops in it and of the ops around it, even though the pass has edited them.
    ///
    /// This only saves time. Without it, [`Analyses`] drops whatever an edit may have made stale,
    /// and keeps all if nothing was edited. A false promise gives later passes stale results.
    ///
    /// The promise applies to results from before the pass's first edit. The pass may hold such a
    /// result and update it as it edits. If it asks [`Analyses`] again after an edit, it gets a
    /// fresh result, to which the promise does not apply.
    ///
    /// ```
    /// use ixir::analysis::Dominance;
    /// use ixir::pass::{Analyses, Pass, PreservedAnalyses};
    /// # use ixir::{context::Attribute, diagnostic::Diagnostic, ir::{Ir, Op}};
    ///
    /// struct MarkCold;
    ///
    /// impl Pass for MarkCold {
    ///     fn name(&self) -> &str {
    ///         "mark-cold"
    ///     }
    ///
    ///     fn preserves(&self) -> PreservedAnalyses {
    ///         PreservedAnalyses::none().with::<Dominance>()
    ///     }
    ///
    ///     fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
    ///         ir.set_attribute(op, "demo.cold", Attribute::unit(ir));
    ///         Ok(())
    ///     }
    /// }
    /// ```
    #[doc(alias = "markAnalysesPreserved")]
    fn preserves(&self) -> PreservedAnalyses {
        PreservedAnalyses::none()
    }

    /// Declares the fields that `key=value` text can set.
    fn options<'a>(&'a mut self, _options: &mut Options<'a>) {}

    /// Runs the pass. `op` is isolated from above, and nothing outside it uses a value or block in
    /// it. The pass must keep that true. Note that a detached clone which it leaves behind still
    /// uses its operands.
    ///
    /// The pass may edit anything. If it erases or moves `op`, no further passes run on that op.
    /// Edits outside `op` are verified only after the pipeline has run on all of `op`'s siblings.
    ///
    /// # Errors
    /// An error stops the pipeline. The edits made so far stay.
    #[doc(alias = "runOnOperation")]
    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result<(), Diagnostic>;
}

/// Makes a pass whose [`run`](Pass::run) is the given closure.
pub fn from_fn<F>(name: &'static str, run: F) -> FromFn<F>
where
    F: FnMut(&mut Ir, Op, &mut Analyses) -> Result<(), Diagnostic>,
{
    FromFn { name, run, preserved: PreservedAnalyses::none() }
}

/// The pass that [`from_fn`] makes.
#[derive(Clone, Debug)]
pub struct FromFn<F> {
    name: &'static str,
    run: F,
    preserved: PreservedAnalyses,
}

impl<F> FromFn<F> {
    /// Promises that the pass [preserves](Pass::preserves) the analysis `A`.
    #[must_use]
    pub fn preserving<A: Analysis>(self) -> Self {
        Self { preserved: self.preserved.with::<A>(), ..self }
    }
}

impl<F> Pass for FromFn<F>
where
    F: FnMut(&mut Ir, Op, &mut Analyses) -> Result<(), Diagnostic>,
{
    fn name(&self) -> &str {
        self.name
    }

    fn preserves(&self) -> PreservedAnalyses {
        self.preserved.clone()
    }

    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result<(), Diagnostic> {
        (self.run)(ir, op, analyses)
    }
}

impl<P: Pass + ?Sized> Pass for Box<P> {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn title(&self) -> &str {
        (**self).title()
    }

    fn anchor(&self) -> Option<&str> {
        (**self).anchor()
    }

    fn stays_inside(&self) -> bool {
        (**self).stays_inside()
    }

    fn preserves(&self) -> PreservedAnalyses {
        (**self).preserves()
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        (**self).options(options);
    }

    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result<(), Diagnostic> {
        (**self).run(ir, op, analyses)
    }
}

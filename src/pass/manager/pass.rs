//! The interface of a pass.

use std::any::Any;

use super::{Analyses, Analysis, Options, PreservedAnalyses};
use crate::context::Context;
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

    /// What the latest run has counted, for [`Statistics`](crate::pass::Statistics) to add up. Every
    /// run must list the same names.
    fn statistics(&self) -> Vec<Statistic> {
        Vec::new()
    }

    /// A copy of the pass, with the same options, for one of the
    /// [threads](super::PassManager::threads) that run a nested pipeline. If any of its passes gives
    /// `None`, the pipeline runs on the calling thread.
    ///
    /// The copy runs on a copy of its op, in another `Ir` on the same context. That `Ir` also has
    /// the ops around it, and the symbols that it refers to. Among those, a function or another op
    /// that the pipeline runs on has only its entry blocks, which are empty. For everything else,
    /// use [`Analyses::read_parent`]. By making a copy, a pass promises that:
    ///
    /// - Its result does not depend on the ops that it has run on before, nor on what the pipeline
    ///   changes in the other ops.
    /// - It has no side effects but edits, diagnostics and [reports](Self::take_report). A worker's
    ///   run is discarded if an earlier op fails, and may be discarded and repeated.
    /// - It edits nothing outside its op, except that it may add symbols to the module.
    ///
    /// A run that adds a symbol, erases or renames its op, or [gets](Analyses::get) an analysis of
    /// the module is repeated on the calling thread. If many do, the threads gain nothing.
    #[doc(alias = "clonePass")]
    fn for_worker(&self, _ctx: &Context) -> Option<Box<dyn Pass + Send>> {
        None
    }

    /// Called on a [worker's copy](Self::for_worker) after each run, to take what the run has
    /// gathered, such as text to print.
    fn take_report(&mut self) -> Option<Report> {
        None
    }

    /// Called on the original with each [report](Self::take_report) of its copies, in the order in
    /// which one thread would have made them.
    ///
    /// # Errors
    /// An error stops the pipeline. The later ops of the same batch keep their results.
    fn add_report(&mut self, _ctx: &Context, _report: Report) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Whether a run on a module does to `child` just what a run on `child` does, or nothing if
    /// `child` is not isolated from above. The pass must also leave the module op itself alone.
    /// `child` has no operands, results or successors, and is not [removable](Op::is_removable).
    ///
    /// `ixir-opt` nests a pass that is given as a flag if this holds for all ops of a large module,
    /// so that it can use threads.
    fn can_be_nested(&self, _ir: &Ir, _child: Op) -> bool {
        false
    }
}

/// What a worker's copy of a [pass](Pass::take_report) or an
/// [instrumentation](super::Instrumentation::take_report) sends to its original.
pub type Report = Box<dyn Any + Send>;

/// A number that a pass [has counted](Pass::statistics).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistic {
    /// A short name.
    pub name: &'static str,
    /// A one-line description.
    pub summary: &'static str,
    /// The count.
    pub value: usize,
}

/// Makes a pass whose [`run`](Pass::run) is the given closure.
pub fn from_fn<F>(name: &'static str, run: F) -> FromFn<F>
where
    F: FnMut(&mut Ir, Op, &mut Analyses) -> Result<(), Diagnostic>,
{
    FromFn { name, run, preserved: PreservedAnalyses::none(), copy: None }
}

/// The pass that [`from_fn`] makes.
#[derive(Clone, Debug)]
pub struct FromFn<F> {
    name: &'static str,
    run: F,
    preserved: PreservedAnalyses,
    copy: Option<CopyPass<Self>>,
}

type CopyPass<P> = fn(&P) -> Box<dyn Pass + Send>;

impl<F> FromFn<F> {
    /// Promises that the pass [preserves](Pass::preserves) the analysis `A`.
    #[must_use]
    pub fn preserving<A: Analysis>(self) -> Self {
        Self { preserved: self.preserved.with::<A>(), ..self }
    }

    /// Gives each worker a clone of the closure, which must keep the promises of
    /// [`Pass::for_worker`].
    #[must_use]
    pub fn on_workers(self) -> Self
    where
        Self: Pass + Clone + Send + 'static,
    {
        Self { copy: Some(|pass| Box::new(pass.clone())), ..self }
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

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        self.copy.map(|copy| copy(self))
    }
}

macro_rules! forward_pass {
    ($pointer:ty) => {
        impl<P: Pass + ?Sized> Pass for $pointer {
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

            fn run(
                &mut self,
                ir: &mut Ir,
                op: Op,
                analyses: &mut Analyses,
            ) -> Result<(), Diagnostic> {
                (**self).run(ir, op, analyses)
            }

            fn statistics(&self) -> Vec<Statistic> {
                (**self).statistics()
            }

            fn for_worker(&self, ctx: &Context) -> Option<Box<dyn Pass + Send>> {
                (**self).for_worker(ctx)
            }

            fn take_report(&mut self) -> Option<Report> {
                (**self).take_report()
            }

            fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
                (**self).add_report(ctx, report)
            }

            fn can_be_nested(&self, ir: &Ir, child: Op) -> bool {
                (**self).can_be_nested(ir, child)
            }
        }
    };
}
forward_pass!(Box<P>);
forward_pass!(&mut P);

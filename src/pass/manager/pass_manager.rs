//! The pass manager: its settings, and the checks before a run.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use super::run::{Outcome, Runner, with_context};
use super::{Analyses, Instrumentation, Pipeline, Reproducer};
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::text::PrintOptions;
use crate::threads::Threads;
use crate::verify::VerifyCache;

/// Runs a [`Pipeline`]. It derefs to that pipeline, so passes are added to it directly.
///
/// After a pass that changed anything, it verifies the pass's op. After a nested pipeline that
/// changed anything, it verifies the enclosing op once, which checks calls and other uses of
/// symbols. If all the nested passes [stay inside](super::Pass::stays_inside) their ops, only those
/// uses are checked again inside them.
pub struct PassManager<'a> {
    pipeline: Pipeline<'a>,
    instrumentations: Vec<Box<dyn Instrumentation + 'a>>,
    /// `None` if verification is skipped.
    verifier: Option<VerifyCache>,
    threads: Threads,
    nests_passes: bool,
    /// Where and how a reproducer is written.
    reproducer: Option<(PathBuf, PrintOptions)>,
}

impl<'a> PassManager<'a> {
    /// A manager with an empty pipeline for ops named `anchor`, or for [`Pipeline::ANY`].
    pub fn new(anchor: &str) -> Self {
        Pipeline::new(anchor).into()
    }

    /// Turns verification off. The passes must then leave valid IR, and the caller must ensure that
    /// nothing outside the op uses a value or block in it.
    #[doc(alias = "enableVerifier")]
    pub fn skip_verification(&mut self) -> &mut Self {
        self.verifier = None;
        self
    }

    /// Lets nested pipelines run on several ops at once, with the same result as on one thread. That
    /// takes [passes](super::Pass::for_worker) and [instrumentations](Instrumentation::for_worker)
    /// that can be copied, and ops that are directly in a symbol table, such as a module.
    ///
    /// Workers edit copies, which replace the originals. So **the handles of all that is nested in
    /// an op that has changed become stale**, including its blocks and their arguments. Those of the
    /// op and of its regions stay valid, unless a pass replaces the op. A rollback restores them all.
    ///
    /// If a pass panics on a worker, the ops before its own keep their results, the others are
    /// unchanged, and the panic goes on in the calling thread.
    #[doc(alias = "enableMultithreading")]
    pub fn threads(&mut self, threads: Threads) -> &mut Self {
        self.threads = threads;
        self
    }

    /// Makes consecutive passes that [can be nested](super::Pass::can_be_nested) run as one nested
    /// pipeline. If one of them panics, the manager loses them.
    #[cfg(feature = "cli")]
    pub(crate) fn nest_passes(&mut self) {
        self.nests_passes = true;
    }

    /// If a pass fails, leaves invalid IR or panics, writes a file that [repeats](Reproducer) the run:
    /// the op as it was before the first pass, with the pipeline. The error then names that file.
    ///
    /// Options that would leave something out of the text are ignored. Each run starts with a
    /// snapshot, which is linear in the `Ir`.
    #[doc(alias = "enableCrashReproducerGeneration")]
    pub fn write_reproducer_on_failure(
        &mut self,
        path: impl Into<PathBuf>,
        options: PrintOptions,
    ) -> &mut Self {
        self.reproducer = Some((path.into(), options));
        self
    }

    /// Adds an instrumentation. They are called in the order of addition before a pass, and in
    /// reverse order after it.
    #[doc(alias = "addInstrumentation")]
    pub fn instrument(&mut self, instrumentation: impl Instrumentation + 'a) -> &mut Self {
        self.instrumentations.push(Box::new(instrumentation));
        self
    }

    /// Runs the pipeline on `op`, which must be valid. As with [`Op::verify`], uses of symbols that
    /// are outside `op` are not checked.
    ///
    /// A nested pipeline runs on the ops that are present when it starts. It skips those that have
    /// been erased or moved by the time it reaches them.
    ///
    /// # Errors
    /// Before any pass runs: if the pipeline does not suit `op`, if a nested one is for ops that
    /// are not registered or not isolated from above, or if an op outside `op`, such as a detached
    /// clone, uses what is in it.
    ///
    /// Later, if a pass fails or leaves invalid IR. The message then ends with its name.
    #[track_caller]
    pub fn run(&mut self, ir: &mut Ir, op: Op) -> Result<(), Diagnostic> {
        let name = op.name(ir).as_str(ir);
        if !self.accepts(name) {
            return Err(
                op.op_error(ir, format_args!("cannot run a pipeline for '{}'", self.anchor()))
            );
        }
        if let Some(pass) = self.first_unsuitable_pass(name) {
            let (pass, anchor) = (pass.name(), pass.anchor().unwrap_or_default());
            return Err(op.op_error(ir, format_args!("cannot run '{pass}', a pass for '{anchor}'")));
        }
        check_isolated(op, ir)?;
        self.check_anchors(ir).map_err(|message| op.error(ir, message))?;
        if self.verifier.is_some() && !self.steps.is_empty() {
            check_no_outside_users(op, ir, self.threads)?;
        }
        let outcome = match self.reproducer.clone() {
            Some((path, options)) => self.run_with_reproducer(ir, op, &path, options),
            None => self.run_steps(ir, op),
        };
        outcome.map_err(|error| error.located(ir))
    }

    fn run_with_reproducer(
        &mut self,
        ir: &mut Ir,
        op: Op,
        path: &Path,
        options: PrintOptions,
    ) -> Outcome {
        let reproducer = Reproducer {
            pipeline: Some(self.pipeline.to_string()),
            disable_threading: Some(self.threads == Threads::One),
            verify_each: Some(self.verifier.is_some()),
        };
        let snapshot = ir.clone();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.run_steps(ir, op)));
        let Some(failure) = outcome.map(Result::err).transpose() else { return Ok(()) };
        let written = reproducer.write(snapshot, op, path, options);
        let error = failure.unwrap_or_else(|panic| panic::resume_unwind(panic));
        let path = path.display();
        Err(match written {
            Ok(()) => with_context(&error, format_args!("the reproducer is in '{path}'")),
            Err(why) => {
                with_context(&error, format_args!("cannot write the reproducer '{path}': {why}"))
            }
        })
    }

    fn run_steps(&mut self, ir: &mut Ir, op: Op) -> Outcome {
        let analyses = Analyses::with_threads(self.threads);
        let mut runner = Runner::new(analyses, &mut self.instrumentations, self.verifier.as_mut());
        let steps = &mut self.pipeline.steps;
        if self.nests_passes {
            runner.run_steps_nested(ir, steps, op)
        } else {
            runner.run_steps(ir, steps, op)
        }
    }
}

impl<'a> From<Pipeline<'a>> for PassManager<'a> {
    fn from(pipeline: Pipeline<'a>) -> Self {
        Self {
            pipeline,
            instrumentations: Vec::new(),
            verifier: Some(VerifyCache::default()),
            threads: Threads::One,
            nests_passes: false,
            reproducer: None,
        }
    }
}

impl<'a> Deref for PassManager<'a> {
    type Target = Pipeline<'a>;

    fn deref(&self) -> &Pipeline<'a> {
        &self.pipeline
    }
}

impl DerefMut for PassManager<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.pipeline
    }
}

impl fmt::Debug for PassManager<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PassManager").field("pipeline", &self.pipeline).finish_non_exhaustive()
    }
}

fn check_isolated(op: Op, ir: &Ir) -> Outcome {
    if op.has_trait(ir, Trait::IsolatedFromAbove) {
        return Ok(());
    }
    let reason = if op.name(ir).is_registered(ir) { "is not" } else { "is not known to be" };
    Err(op.op_error(ir, format_args!("{reason} isolated from above, so passes cannot run on it")))
}

/// Passes assume that they can erase a whole region, and the verifier does not see uses from
/// outside.
fn check_no_outside_users(op: Op, ir: &Ir, threads: Threads) -> Outcome {
    let holds_all_ops = op.count_ops_on(ir, threads) == ir.num_ops();
    let user = if holds_all_ops { None } else { op.outside_user(ir) };
    user.map_or(Ok(()), |user| {
        Err(user
            .op_error(ir, "is outside the op that the passes run on, but uses something inside it"))
    })
}

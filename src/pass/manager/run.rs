//! Running a pipeline.
//!
//! A pass may erase or move anything, so handles are checked again after every pass.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::pipeline::{Joined, Step};
use super::{Analyses, Instrumentation, Pass, Pipeline, Site};
use crate::context::OpName;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Revision};
use crate::verify::{Extent, VerifyCache};

/// Runs a [`Pipeline`]. It derefs to that pipeline, so passes are added to it directly.
///
/// After a pass that changed anything, it verifies the pass's op. After a nested pipeline that
/// changed anything, it verifies the enclosing op once, which checks calls and other uses of
/// symbols. If all the nested passes [stay inside](Pass::stays_inside) their ops, only those uses
/// are checked again inside them.
pub struct PassManager<'a> {
    pipeline: Pipeline<'a>,
    instrumentations: Vec<Box<dyn Instrumentation + 'a>>,
    /// `None` if verification is skipped.
    verifier: Option<VerifyCache>,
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
            check_no_outside_users(op, ir)?;
        }
        let mut runner = Runner {
            ir,
            analyses: Analyses::new(),
            instrumentations: &mut self.instrumentations,
            verifier: self.verifier.as_mut(),
            runs_that_may_edit_outside: 0,
        };
        runner.run_steps(&mut self.pipeline.steps, op).map_err(|error| error.located(ir))
    }
}

impl<'a> From<Pipeline<'a>> for PassManager<'a> {
    fn from(pipeline: Pipeline<'a>) -> Self {
        Self { pipeline, instrumentations: Vec::new(), verifier: Some(VerifyCache::default()) }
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

type Outcome = Result<(), Diagnostic>;

struct Runner<'r, 'a> {
    ir: &'r mut Ir,
    analyses: Analyses,
    instrumentations: &'r mut [Box<dyn Instrumentation + 'a>],
    verifier: Option<&'r mut VerifyCache>,
    /// The number of runs that changed the IR without promising to stay inside their op.
    runs_that_may_edit_outside: usize,
}

impl Runner<'_, '_> {
    fn run_steps(&mut self, steps: &mut [Step<'_>], op: Op) -> Outcome {
        let parent = op.parent_op(self.ir);
        for (position, step) in steps.iter_mut().enumerate() {
            let site = Site { op, position, failure: None };
            match step {
                Step::Pass(pass, _) => self.run_pass(&mut **pass, site)?,
                Step::Nested(group) => self.run_group(group, site)?,
            }
            if !self.is_still_in(op, parent) {
                break;
            }
        }
        Ok(())
    }

    fn run_pass(&mut self, pass: &mut dyn Pass, site: Site<'_>) -> Outcome {
        let mut num_notified = 0;
        let mut outcome = self.instrumentations.iter_mut().try_for_each(|instrumentation| {
            instrumentation.before_pass(self.ir, pass, site).map(|()| num_notified += 1)
        });
        outcome = outcome.and_then(|()| self.run_and_verify(pass, site.op));
        for instrumentation in self.instrumentations[..num_notified].iter_mut().rev() {
            let site = Site { failure: outcome.as_ref().err(), ..site };
            let observed = instrumentation.after_pass(self.ir, pass, site);
            outcome = outcome.and(observed);
        }
        outcome
    }

    fn run_and_verify(&mut self, pass: &mut dyn Pass, op: Op) -> Outcome {
        let before = self.ir.revision();
        self.analyses.begin_pass(self.ir, op, pass.preserves());
        pass.run(self.ir, op, &mut self.analyses)
            .map_err(|error| with_context(&error, format_args!("in the pass '{}'", pass.name())))?;
        self.analyses.end_pass(self.ir);
        if self.ir.revision() != before && !pass.stays_inside() {
            self.runs_that_may_edit_outside += 1;
        }
        self.verify_if_changed(op, before, Extent::Whole)
            .map_err(|error| with_context(&error, format_args!("after the pass '{}'", pass.name())))
    }

    fn run_group(&mut self, group: &mut [Pipeline<'_>], site: Site<'_>) -> Outcome {
        let (before, parent) = (self.ir.revision(), site.op);
        let runs_that_may_edit_outside = self.runs_that_may_edit_outside;
        for (op, index) in schedule(group, parent, self.ir) {
            if self.is_still_in(op, Some(parent)) {
                self.run_nested(&mut group[index], Site { op, ..site })?;
            }
        }
        let extent = if self.runs_that_may_edit_outside == runs_that_may_edit_outside {
            Extent::Shallow
        } else {
            Extent::Whole
        };
        self.verify_if_changed(parent, before, extent)
            .map_err(|error| with_context(&error, format_args!("after '{}'", Joined(group, ","))))
    }

    fn run_nested(&mut self, pipeline: &mut Pipeline<'_>, site: Site<'_>) -> Outcome {
        for instrumentation in self.instrumentations.iter_mut() {
            instrumentation.before_pipeline(self.ir, pipeline, site);
        }
        let outcome = self.run_steps(&mut pipeline.steps, site.op);
        let site = Site { failure: outcome.as_ref().err(), ..site };
        for instrumentation in self.instrumentations.iter_mut().rev() {
            instrumentation.after_pipeline(self.ir, pipeline, site);
        }
        outcome
    }

    fn verify_if_changed(&mut self, op: Op, before: Revision, extent: Extent) -> Outcome {
        match &mut self.verifier {
            Some(verifier) if self.ir.revision() != before && op.is_live(self.ir) => {
                verifier.verify(self.ir, op, extent)
            }
            _ => Ok(()),
        }
    }

    fn is_still_in(&self, op: Op, parent: Option<Op>) -> bool {
        op.is_live(self.ir) && op.parent_op(self.ir) == parent
    }
}

/// The ops directly in `parent` that match a pipeline of `group`, each with that pipeline's index.
fn schedule(group: &[Pipeline<'_>], parent: Op, ir: &Ir) -> Vec<(Op, usize)> {
    let choose = |op: Op| {
        let name = op.name(ir).as_str(ir);
        group.iter().position(|pipeline| {
            pipeline.anchor() == name && !pipeline.is_any()
                || pipeline.is_any()
                    && op.has_trait(ir, Trait::IsolatedFromAbove)
                    && pipeline.first_unsuitable_pass(name).is_none()
        })
    };
    let mut scheduled = Vec::new();
    let mut last: Option<(OpName, Option<usize>)> = None;
    for op in parent.regions(ir).flat_map(|region| region.ops(ir)) {
        let index = match last {
            Some((name, index)) if name == op.name(ir) => index,
            _ => last.insert((op.name(ir), choose(op))).1,
        };
        scheduled.extend(index.map(|index| (op, index)));
    }
    scheduled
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
fn check_no_outside_users(op: Op, ir: &Ir) -> Outcome {
    let holds_all_ops = op.walk(ir).count() == ir.num_ops();
    let user = if holds_all_ops { None } else { op.outside_user(ir) };
    user.map_or(Ok(()), |user| {
        Err(user
            .op_error(ir, "is outside the op that the passes run on, but uses something inside it"))
    })
}

/// Appends `context` to the message. As a note, it would need an `expected-note` in every test.
#[cold]
fn with_context(error: &Diagnostic, context: fmt::Arguments<'_>) -> Diagnostic {
    let extended =
        Diagnostic::error(error.location(), format_args!("{} ({context})", error.message()));
    error
        .notes()
        .iter()
        .fold(extended, |extended, note| extended.note_at(note.location(), note.message()))
}

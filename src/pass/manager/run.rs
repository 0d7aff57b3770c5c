//! Running a pipeline.
//!
//! A pass may have erased or moved anything, so a handle is checked whenever one has run.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::pipeline::{Joined, Step};
use super::{Analyses, Instrumentation, Pass, Pipeline, Site};
use crate::context::OpName;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Revision};
use crate::verify::{Extent, VerifyCache};

/// Runs a [`Pipeline`], which it derefs to.
///
/// After a pass that changed anything, it verifies the pass's op. After a nested pipeline that did,
/// it verifies the op around them once, which checks calls and other uses of symbols. If all those
/// passes [stay inside](Pass::stays_inside) their ops, it checks nothing else in those ops again.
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

    /// Trusts the passes to leave valid IR, and the caller that nothing outside the op uses what is
    /// in it.
    #[doc(alias = "enableVerifier")]
    pub fn skip_verification(&mut self) -> &mut Self {
        self.verifier = None;
        self
    }

    /// Adds an observer. The first to be added is the first before a pass and the last after it.
    #[doc(alias = "addInstrumentation")]
    pub fn instrument(&mut self, instrumentation: impl Instrumentation + 'a) -> &mut Self {
        self.instrumentations.push(Box::new(instrumentation));
        self
    }

    /// Runs the pipeline on `op`, which must be valid. As with [`Op::verify`], uses of symbols that
    /// are outside `op` are not checked.
    ///
    /// A nested pipeline runs on the ops that are there when it starts, and still there in their
    /// turn.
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
        if !self.admits(name) {
            return Err(
                op.op_error(ir, format_args!("cannot run a pipeline for '{}'", self.anchor()))
            );
        }
        if let Some(pass) = self.misfit(name) {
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
            unconfined_runs: 0,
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
    /// How often a pass that may edit outside its op has changed anything.
    unconfined_runs: usize,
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
            if !self.is_in(op, parent) {
                break;
            }
        }
        Ok(())
    }

    fn run_pass(&mut self, pass: &mut dyn Pass, site: Site<'_>) -> Outcome {
        let mut told = 0;
        let mut outcome = self
            .instrumentations
            .iter_mut()
            .try_for_each(|each| each.before_pass(self.ir, pass, site).map(|()| told += 1));
        outcome = outcome.and_then(|()| self.apply(pass, site.op));
        for each in self.instrumentations[..told].iter_mut().rev() {
            let site = Site { failure: outcome.as_ref().err(), ..site };
            let observed = each.after_pass(self.ir, pass, site);
            outcome = outcome.and(observed);
        }
        outcome
    }

    fn apply(&mut self, pass: &mut dyn Pass, op: Op) -> Outcome {
        let before = self.ir.revision();
        self.analyses.begin_pass(self.ir, op, pass.preserves());
        pass.run(self.ir, op, &mut self.analyses)
            .map_err(|error| blame(&error, format_args!("in the pass '{}'", pass.name())))?;
        self.analyses.end_pass(self.ir);
        if self.ir.revision() != before && !pass.stays_inside() {
            self.unconfined_runs += 1;
        }
        self.verify_if_changed(op, before, Extent::Whole)
            .map_err(|error| blame(&error, format_args!("after the pass '{}'", pass.name())))
    }

    fn run_group(&mut self, group: &mut [Pipeline<'_>], site: Site<'_>) -> Outcome {
        let (before, parent) = (self.ir.revision(), site.op);
        let unconfined_runs = self.unconfined_runs;
        for (op, place) in schedule(group, parent, self.ir) {
            if self.is_in(op, Some(parent)) {
                self.run_nested(&mut group[place], Site { op, ..site })?;
            }
        }
        let extent =
            if self.unconfined_runs == unconfined_runs { Extent::Shallow } else { Extent::Whole };
        self.verify_if_changed(parent, before, extent)
            .map_err(|error| blame(&error, format_args!("after '{}'", Joined(group, ","))))
    }

    fn run_nested(&mut self, pipeline: &mut Pipeline<'_>, site: Site<'_>) -> Outcome {
        for each in self.instrumentations.iter_mut() {
            each.before_pipeline(self.ir, pipeline, site);
        }
        let outcome = self.run_steps(&mut pipeline.steps, site.op);
        let site = Site { failure: outcome.as_ref().err(), ..site };
        for each in self.instrumentations.iter_mut().rev() {
            each.after_pipeline(self.ir, pipeline, site);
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

    fn is_in(&self, op: Op, parent: Option<Op>) -> bool {
        op.is_live(self.ir) && op.parent_op(self.ir) == parent
    }
}

/// The ops directly in `parent` that a pipeline of `group` is for, each with that one's place.
fn schedule(group: &[Pipeline<'_>], parent: Op, ir: &Ir) -> Vec<(Op, usize)> {
    let choose = |op: Op| {
        let name = op.name(ir).as_str(ir);
        group.iter().position(|pipeline| {
            pipeline.anchor() == name && !pipeline.is_any()
                || pipeline.is_any()
                    && op.has_trait(ir, Trait::IsolatedFromAbove)
                    && pipeline.misfit(name).is_none()
        })
    };
    let mut scheduled = Vec::new();
    let mut last: Option<(OpName, Option<usize>)> = None;
    for op in parent.regions(ir).flat_map(|region| region.ops(ir)) {
        let place = match last {
            Some((name, place)) if name == op.name(ir) => place,
            _ => last.insert((op.name(ir), choose(op))).1,
        };
        scheduled.extend(place.map(|place| (op, place)));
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

/// A pass takes it that it may erase a region whole, and the verifier sees no use from outside.
fn check_no_outside_users(op: Op, ir: &Ir) -> Outcome {
    let is_alone = op.walk(ir).count() == ir.num_ops();
    let user = if is_alone { None } else { op.outside_user(ir) };
    user.map_or(Ok(()), |user| {
        Err(user
            .op_error(ir, "is outside the op that the passes run on, but uses something inside it"))
    })
}

/// Names the culprit in the message: a note would be one more thing for tests to expect.
#[cold]
fn blame(error: &Diagnostic, culprit: fmt::Arguments<'_>) -> Diagnostic {
    let blamed =
        Diagnostic::error(error.location(), format_args!("{} ({culprit})", error.message()));
    error
        .notes()
        .iter()
        .fold(blamed, |blamed, note| blamed.note_at(note.location(), note.message()))
}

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
use crate::ir::{Ir, Op};

/// Runs a [`Pipeline`], which it derefs to.
///
/// After a pass that changed anything, it verifies the pass's op. After a nested pipeline that did,
/// it verifies the op around them once, which checks calls and other uses of symbols.
pub struct PassManager<'a> {
    pipeline: Pipeline<'a>,
    instrumentations: Vec<Box<dyn Instrumentation + 'a>>,
    verifies: bool,
}

impl<'a> PassManager<'a> {
    /// A manager with an empty pipeline for ops named `anchor`, or for [`Pipeline::ANY`].
    pub fn new(anchor: &str) -> Self {
        Pipeline::new(anchor).into()
    }

    /// Trusts the passes to leave valid IR.
    #[doc(alias = "enableVerifier")]
    pub fn skip_verification(&mut self) -> &mut Self {
        self.verifies = false;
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
    /// If a pipeline does not suit its op, or a pass fails or leaves invalid IR. The message then
    /// ends with the pass's name.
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
        let mut runner = Runner {
            ir,
            analyses: Analyses::new(),
            instrumentations: &mut self.instrumentations,
            verifies: self.verifies,
        };
        runner.run_steps(&mut self.pipeline, op).map_err(|error| error.located(ir))
    }
}

impl<'a> From<Pipeline<'a>> for PassManager<'a> {
    fn from(pipeline: Pipeline<'a>) -> Self {
        Self { pipeline, instrumentations: Vec::new(), verifies: true }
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
    verifies: bool,
}

impl Runner<'_, '_> {
    fn run_steps(&mut self, pipeline: &mut Pipeline<'_>, op: Op) -> Outcome {
        let parent = op.parent_op(self.ir);
        for (position, step) in pipeline.steps.iter_mut().enumerate() {
            let site = Site { op, position };
            match step {
                Step::Pass(pass, _) => self.run_pass(&mut **pass, site)?,
                Step::Nested(group) => self.run_nested(group, site)?,
            }
            if !self.is_in(op, parent) {
                break;
            }
        }
        Ok(())
    }

    fn run_pass(&mut self, pass: &mut dyn Pass, site: Site) -> Outcome {
        let (ir, op) = (&mut *self.ir, site.op);
        self.instrumentations.iter_mut().try_for_each(|each| each.before_pass(ir, pass, site))?;
        let before = ir.revision();
        let mut outcome = pass
            .run(ir, op, &mut self.analyses)
            .map_err(|error| blame(&error, format_args!("in the pass '{}'", pass.name())));
        if outcome.is_ok() && self.verifies && ir.revision() != before && op.is_live(ir) {
            outcome = op
                .verify(ir)
                .map_err(|error| blame(&error, format_args!("after the pass '{}'", pass.name())));
        }
        for each in self.instrumentations.iter_mut().rev() {
            let observed = each.after_pass(ir, pass, site, outcome.as_ref().err());
            outcome = outcome.and(observed);
        }
        outcome
    }

    fn run_nested(&mut self, group: &mut [Pipeline<'_>], site: Site) -> Outcome {
        let (before, parent) = (self.ir.revision(), site.op);
        for (op, place) in schedule(group, parent, self.ir)? {
            if !self.is_in(op, Some(parent)) {
                continue;
            }
            let (pipeline, site) = (&mut group[place], Site { op, ..site });
            for each in self.instrumentations.iter_mut() {
                each.before_pipeline(self.ir, pipeline, site);
            }
            let outcome = self.run_steps(pipeline, op);
            for each in self.instrumentations.iter_mut().rev() {
                each.after_pipeline(self.ir, pipeline, site);
            }
            outcome?;
        }
        let ir = &*self.ir;
        if !self.verifies || ir.revision() == before || !parent.is_live(ir) {
            return Ok(());
        }
        parent
            .verify(ir)
            .map_err(|error| blame(&error, format_args!("after '{}'", Joined(group, ","))))
    }

    fn is_in(&self, op: Op, parent: Option<Op>) -> bool {
        op.is_live(self.ir) && op.parent_op(self.ir) == parent
    }
}

/// The ops directly in `parent` that a pipeline of `group` is for, each with that one's place.
fn schedule(group: &[Pipeline<'_>], parent: Op, ir: &Ir) -> Result<Vec<(Op, usize)>, Diagnostic> {
    let choose = |op: Op| {
        let name = op.name(ir).as_str(ir);
        let place = group.iter().position(|pipeline| {
            pipeline.anchor() == name && !pipeline.is_any()
                || pipeline.is_any()
                    && op.has_trait(ir, Trait::IsolatedFromAbove)
                    && pipeline.misfit(name).is_none()
        });
        place.map(|place| check_isolated(op, ir).map(|()| place)).transpose()
    };
    let mut scheduled = Vec::new();
    let mut last: Option<(OpName, Option<usize>)> = None;
    for op in parent.regions(ir).flat_map(|region| region.ops(ir)) {
        let place = match last {
            Some((name, place)) if name == op.name(ir) => place,
            _ => last.insert((op.name(ir), choose(op)?)).1,
        };
        scheduled.extend(place.map(|place| (op, place)));
    }
    Ok(scheduled)
}

fn check_isolated(op: Op, ir: &Ir) -> Outcome {
    if op.has_trait(ir, Trait::IsolatedFromAbove) {
        return Ok(());
    }
    let reason = if op.name(ir).is_registered(ir) { "is not" } else { "is not known to be" };
    Err(op.op_error(ir, format_args!("{reason} isolated from above, so passes cannot run on it")))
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

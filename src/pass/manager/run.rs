//! Running a pipeline, on the calling thread or on a worker.
//!
//! A pass may erase or move anything, so handles are checked again after every pass.

use std::fmt;

use super::gather::{num_nestable, threads_for};
use super::pipeline::{Joined, Step};
use super::workers::{self, Event, GroupJob, Log};
use super::{Analyses, Instrumentation, Pass, Pipeline, Site};
use crate::context::OpName;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Revision};
use crate::threads::Threads;
use crate::verify::{Extent, VerifyCache};

pub(super) type Outcome = Result<(), Diagnostic>;

pub(super) struct Runner<'r, 'a> {
    pub(super) analyses: Analyses,
    pub(super) instrumentations: &'r mut [Box<dyn Instrumentation + 'a>],
    pub(super) verifier: Option<&'r mut VerifyCache>,
    /// The number of runs that changed the IR without promising to stay inside their op.
    pub(super) runs_that_may_edit_outside: usize,
    /// On a worker, where the reports go.
    pub(super) log: Option<&'r Log<Event>>,
    /// For each nested pipeline that is running, its index in its group and its current position.
    path: Vec<(usize, usize)>,
}

impl<'r, 'a> Runner<'r, 'a> {
    pub(super) fn new(
        analyses: Analyses,
        instrumentations: &'r mut [Box<dyn Instrumentation + 'a>],
        verifier: Option<&'r mut VerifyCache>,
    ) -> Self {
        let (log, path) = (None, Vec::new());
        Self { analyses, instrumentations, verifier, runs_that_may_edit_outside: 0, log, path }
    }

    pub(super) fn run_steps(&mut self, ir: &mut Ir, steps: &mut [Step<'_>], op: Op) -> Outcome {
        let parent = op.parent_op(ir);
        for (position, step) in steps.iter_mut().enumerate() {
            self.run_step(ir, step, Site { op, position, failure: None })?;
            if !is_still_in(ir, op, parent) {
                break;
            }
        }
        Ok(())
    }

    /// Like `run_steps`, but runs the passes that can be nested as nested pipelines.
    pub(super) fn run_steps_nested(
        &mut self,
        ir: &mut Ir,
        steps: &mut Vec<Step<'_>>,
        op: Op,
    ) -> Outcome {
        let (parent, mut position) = (op.parent_op(ir), 0);
        while position < steps.len() && is_still_in(ir, op, parent) {
            let site = Site { op, position, failure: None };
            let count = num_nestable(&steps[position..], ir, op);
            if count == 0 {
                self.run_step(ir, &mut steps[position], site)?;
            } else {
                let threads = threads_for(count, self.analyses.threads());
                let mut nested = Pipeline::new(Pipeline::ANY);
                nested.steps.extend(steps.drain(position..position + count));
                let outcome = self.run_group(ir, std::slice::from_mut(&mut nested), site, threads);
                steps.splice(position..position, nested.steps);
                outcome?;
            }
            position += count.max(1);
        }
        Ok(())
    }

    /// Runs the pipeline with this `index` in `group` on `op`, if that is still in `site.op`.
    pub(super) fn run_child(
        &mut self,
        ir: &mut Ir,
        group: &mut [Pipeline<'_>],
        index: usize,
        site: Site<'_>,
        op: Op,
    ) -> Outcome {
        if !is_still_in(ir, op, Some(site.op)) {
            return Ok(());
        }
        let (pipeline, site) = (&mut group[index], Site { op, ..site });
        for number in 0..self.instrumentations.len() {
            self.notify(number, |each| each.before_pipeline(ir, pipeline, site));
        }
        self.path.push((index, 0));
        let outcome = self.run_steps(ir, &mut pipeline.steps, op);
        self.path.pop();
        let site = Site { failure: outcome.as_ref().err(), ..site };
        for number in (0..self.instrumentations.len()).rev() {
            self.notify(number, |each| each.after_pipeline(ir, pipeline, site));
        }
        outcome
    }

    fn run_step(&mut self, ir: &mut Ir, step: &mut Step<'_>, site: Site<'_>) -> Outcome {
        if let Some((_, position)) = self.path.last_mut() {
            *position = site.position;
        }
        match step {
            Step::Pass(pass, _) => self.run_pass(ir, &mut **pass, site),
            Step::Nested(group) => self.run_group(ir, group, site, self.analyses.threads()),
        }
    }

    fn run_pass(&mut self, ir: &mut Ir, pass: &mut dyn Pass, site: Site<'_>) -> Outcome {
        let mut num_notified = 0;
        let mut outcome = (0..self.instrumentations.len()).try_for_each(|number| {
            self.notify(number, |each| each.before_pass(ir, pass, site)).map(|()| num_notified += 1)
        });
        outcome = outcome.and_then(|()| self.run_and_verify(ir, pass, site.op));
        for number in (0..num_notified).rev() {
            let site = Site { failure: outcome.as_ref().err(), ..site };
            let observed = self.notify(number, |each| each.after_pass(ir, pass, site));
            outcome = outcome.and(observed);
        }
        outcome
    }

    fn run_and_verify(&mut self, ir: &mut Ir, pass: &mut dyn Pass, op: Op) -> Outcome {
        let before = ir.revision();
        self.analyses.begin_pass(ir, op, pass.preserves());
        let outcome = pass.run(ir, op, &mut self.analyses);
        if let Some(log) = self.log
            && let Some(report) = pass.take_report()
        {
            log.push(Event::Pass(self.path.clone(), report));
        }
        outcome
            .map_err(|error| with_context(&error, format_args!("in the pass '{}'", pass.name())))?;
        self.analyses.end_pass(ir);
        if ir.revision() != before && !pass.stays_inside() {
            self.runs_that_may_edit_outside += 1;
        }
        self.verify_if_changed(ir, op, before, Extent::Whole)
            .map_err(|error| with_context(&error, format_args!("after the pass '{}'", pass.name())))
    }

    fn run_group(
        &mut self,
        ir: &mut Ir,
        group: &mut [Pipeline<'_>],
        site: Site<'_>,
        threads: Threads,
    ) -> Outcome {
        let (before, parent) = (ir.revision(), site.op);
        let runs_that_may_edit_outside = self.runs_that_may_edit_outside;
        let (ops, choices) = &schedule(group, parent, ir);
        workers::run(
            ir,
            parent,
            ops,
            threads,
            &mut GroupJob { runner: self, group, site, ops, choices },
        )?;
        let extent = if self.runs_that_may_edit_outside == runs_that_may_edit_outside {
            Extent::Shallow
        } else {
            Extent::Whole
        };
        self.verify_if_changed(ir, parent, before, extent)
            .map_err(|error| with_context(&error, format_args!("after '{}'", Joined(group, ","))))
    }

    /// Calls a hook of the instrumentation with this number.
    fn notify<R>(&mut self, number: usize, hook: impl FnOnce(&mut dyn Instrumentation) -> R) -> R {
        let instrumentation = &mut *self.instrumentations[number];
        let result = hook(instrumentation);
        if let Some(log) = self.log
            && let Some(report) = instrumentation.take_report()
        {
            log.push(Event::Instrumentation(number, report));
        }
        result
    }

    fn verify_if_changed(&mut self, ir: &Ir, op: Op, before: Revision, extent: Extent) -> Outcome {
        match &mut self.verifier {
            Some(verifier) if ir.revision() != before && op.is_live(ir) => {
                verifier.verify_on(ir, op, extent, self.analyses.threads())
            }
            _ => Ok(()),
        }
    }
}

fn is_still_in(ir: &Ir, op: Op, parent: Option<Op>) -> bool {
    op.is_live(ir) && op.parent_op(ir) == parent
}

/// The ops directly in `parent` that match a pipeline of `group`, and the index of that pipeline for each.
fn schedule(group: &[Pipeline<'_>], parent: Op, ir: &Ir) -> (Vec<Op>, Vec<usize>) {
    let choose = |op: Op| {
        let name = op.name(ir).as_str(ir);
        group.iter().position(|pipeline| {
            pipeline.anchor() == name && !pipeline.is_any()
                || pipeline.is_any()
                    && op.has_trait(ir, Trait::IsolatedFromAbove)
                    && pipeline.first_unsuitable_pass(name).is_none()
        })
    };
    let mut scheduled = (Vec::new(), Vec::new());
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

/// Appends `context` to the message. As a note, it would need an `expected-note` in every test.
#[cold]
pub(super) fn with_context(error: &Diagnostic, context: fmt::Arguments<'_>) -> Diagnostic {
    let extended =
        Diagnostic::error(error.location(), format_args!("{} ({context})", error.message()));
    error
        .notes()
        .iter()
        .fold(extended, |extended, note| extended.note_at(note.location(), note.message()))
}

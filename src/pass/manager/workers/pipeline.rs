//! Nested pipelines as a job for workers, each of which has a copy of every pass and instrumentation.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use super::{Job, Task, Worker};
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::manager::pipeline::Step;
use crate::pass::manager::run::{Outcome, Runner};
use crate::pass::{Analyses, Instrumentation, OptionInfo, Pass, Pipeline, Report, Site};
use crate::verify::VerifyCache;

/// One run of a group of nested pipelines on the ops in `site.op`.
pub(in crate::pass::manager) struct GroupJob<'j, 'r, 'a, 'p> {
    pub(in crate::pass::manager) runner: &'j mut Runner<'r, 'a>,
    pub(in crate::pass::manager) group: &'j mut [Pipeline<'p>],
    pub(in crate::pass::manager) site: Site<'j>,
    pub(in crate::pass::manager) ops: &'j [Op],
    /// For each op, the index of its pipeline in `group`.
    pub(in crate::pass::manager) choices: &'j [usize],
}

/// What a worker logs.
pub(in crate::pass::manager) enum Event {
    /// A report for the pass that the path leads to: for each level of nesting, the index of a
    /// pipeline in its group, and the position of a step in that pipeline.
    Pass(Vec<(usize, usize)>, Report),
    /// A report for the instrumentation with this index.
    Instrumentation(usize, Report),
    /// A pass has changed the IR without promising to stay inside its op.
    MayHaveEditedOutside,
    Failure(Diagnostic),
}

pub(in crate::pass::manager) struct GroupWorker<'j> {
    group: Vec<PipelineCopy>,
    instrumentations: Vec<Box<dyn Instrumentation + Send>>,
    verifier: Option<VerifyCache>,
    position: usize,
    choices: &'j [usize],
}

/// Like a [`Pipeline`], but it can be sent to another thread.
struct PipelineCopy {
    anchor: Box<str>,
    steps: Vec<StepCopy>,
}

enum StepCopy {
    Pass(Box<dyn Pass + Send>, Vec<OptionInfo>),
    Nested(Vec<PipelineCopy>),
}

impl<'j> Job for GroupJob<'j, '_, '_, '_> {
    type Worker = GroupWorker<'j>;

    fn new_worker(&mut self, ctx: &Context) -> Option<GroupWorker<'j>> {
        let instrumentations = self.runner.instrumentations.iter_mut();
        Some(GroupWorker {
            group: copy_group(self.group, ctx)?,
            instrumentations: instrumentations
                .map(|each| each.for_worker())
                .collect::<Option<_>>()?,
            verifier: self.runner.verifier.as_ref().map(|_| VerifyCache::default()),
            position: self.site.position,
            choices: self.choices,
        })
    }

    fn run_in_place(&mut self, ir: &mut Ir, mut items: Range<usize>) -> Outcome {
        items.try_for_each(|item| {
            self.runner.run_child(ir, self.group, self.choices[item], self.site, self.ops[item])
        })
    }

    fn replay(&mut self, ir: &Ir, event: Event) -> Outcome {
        match event {
            Event::Pass(path, report) => pass_at(self.group, &path).add_report(ir, report),
            Event::Instrumentation(index, report) => {
                self.runner.instrumentations[index].add_report(ir, report)
            }
            Event::MayHaveEditedOutside => {
                self.runner.runs_that_may_edit_outside += 1;
                Ok(())
            }
            Event::Failure(error) => Err(error),
        }
    }
}

impl Worker for GroupWorker<'_> {
    type Event = Event;

    fn run(&mut self, task: Task<'_, Event>) -> bool {
        let Task { excerpt, first_item, original, log, changed } = task;
        let mut group = borrow_group(&mut self.group);
        let copies = self.instrumentations.iter_mut();
        let mut instrumentations =
            Vec::from_iter(copies.map(|each| Box::new(&mut **each) as Box<dyn Instrumentation>));
        let analyses =
            Analyses::for_worker(original.clone(), excerpt.parent, excerpt.outline_ops());
        let mut runner = Runner::new(analyses, &mut instrumentations, self.verifier.as_mut());
        runner.log = Some(log);

        let (ir, site) =
            (&mut excerpt.ir, Site { op: excerpt.parent, position: self.position, failure: None });
        for (&op, &choice) in excerpt.ops.iter().zip(&self.choices[first_item..]) {
            let before = ir.revision();
            let run = || runner.run_child(ir, &mut group, choice, site, op);
            let outcome = panic::catch_unwind(AssertUnwindSafe(run));
            // An analysis of the outline is incomplete, which may also be why a pass has panicked.
            if runner.analyses.has_read_outline() {
                return false;
            }
            let outcome = outcome.unwrap_or_else(|payload| panic::resume_unwind(payload));
            changed.push(ir.revision() != before);
            if let Err(error) = outcome {
                log.push(Event::Failure(error));
                break;
            }
        }
        if runner.runs_that_may_edit_outside != 0 {
            log.push(Event::MayHaveEditedOutside);
        }
        true
    }
}

fn copy_group(group: &[Pipeline<'_>], ctx: &Context) -> Option<Vec<PipelineCopy>> {
    let copy_step = |step: &Step<'_>| match step {
        Step::Pass(pass, options) => Some(StepCopy::Pass(pass.for_worker(ctx)?, options.clone())),
        Step::Nested(group) => copy_group(group, ctx).map(StepCopy::Nested),
    };
    let copy_pipeline = |pipeline: &Pipeline<'_>| {
        let steps = pipeline.steps.iter().map(copy_step).collect::<Option<_>>()?;
        Some(PipelineCopy { anchor: pipeline.anchor().into(), steps })
    };
    group.iter().map(copy_pipeline).collect()
}

fn borrow_group(group: &mut [PipelineCopy]) -> Vec<Pipeline<'_>> {
    let mut pipelines = Vec::new();
    for PipelineCopy { anchor, steps } in group {
        let mut pipeline = Pipeline::new(anchor);
        pipeline.steps.extend(steps.iter_mut().map(|step| match step {
            StepCopy::Pass(pass, options) => Step::Pass(Box::new(&mut **pass), options.clone()),
            StepCopy::Nested(group) => Step::Nested(borrow_group(group)),
        }));
        pipelines.push(pipeline);
    }
    pipelines
}

fn pass_at<'g, 'p>(
    group: &'g mut [Pipeline<'p>],
    path: &[(usize, usize)],
) -> &'g mut (dyn Pass + 'p) {
    let (index, position) = path[0];
    match &mut group[index].steps[position] {
        Step::Pass(pass, _) => &mut **pass,
        Step::Nested(group) => pass_at(group, &path[1..]),
    }
}

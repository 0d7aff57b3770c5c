//! Wall time by pipeline and pass.

mod report;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::report::Line;
pub use self::report::TimingReport;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::Ir;
use crate::pass::{Instrumentation, Pass, Pipeline, Report, Site};

/// An instrumentation that adds up the time of each pass, verification included. It displays as
/// MLIR's timing report.
///
/// The total runs from its creation to the moment that it is displayed. A pipeline that runs on
/// several threads shows its wall time, copying included. Its passes share that time in proportion
/// to what they took on all threads.
#[doc(alias = "enableTiming")]
#[derive(Clone, Debug)]
pub struct Timing {
    created: Instant,
    /// A tree, in the order of first use. The first row is the root.
    rows: Vec<Row>,
    running: Vec<(usize, Instant)>,
    /// When the workers started, or last reported.
    last_report: Instant,
    /// In a worker's copy, the rows as of some earlier report. Only their times change often.
    reported_rows: Arc<[Row]>,
}

/// A worker's report: its rows, and the time of each since the last report.
struct Times(Arc<[Row]>, Vec<Duration>);

#[derive(Clone, Debug, Default)]
struct Row {
    name: String,
    is_pipeline: bool,
    position: usize,
    parent: usize,
    /// On the calling thread, while no workers ran.
    time: Duration,
    /// Summed over the workers.
    worker_time: Duration,
    /// For a pipeline that was shared among workers, the wall time of that.
    shared_time: Duration,
    children: Vec<usize>,
}

impl Timing {
    /// Starts the clock.
    pub fn new() -> Self {
        let (created, rows) = (Instant::now(), vec![Row::default()]);
        Self {
            created,
            rows,
            running: Vec::new(),
            last_report: created,
            reported_rows: Arc::default(),
        }
    }

    /// Adds the time of other work, such as parsing, to the row of this name.
    pub fn measure<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> T {
        self.start(name, false, 0);
        let result = work();
        self.stop();
        result
    }

    /// Like [`measure`](Self::measure), for work that has been timed already.
    pub fn add(&mut self, name: &str, time: Duration) {
        let row = self.row(name, false, 0);
        self.rows[row].time += time;
    }

    /// The times so far, to be displayed in another form.
    pub fn report(&self) -> TimingReport {
        // The scale turns time on the workers into wall time.
        let below = |row: usize, depth: usize, scale: f64| {
            self.rows[row].children.iter().rev().map(move |&child| (child, depth, scale))
        };
        let (mut stack, mut lines) = (Vec::from_iter(below(0, 0, 0.0)), Vec::new());
        while let Some((number, depth, mut scale)) = stack.pop() {
            let row = &self.rows[number];
            if !row.shared_time.is_zero() {
                scale = row.shared_time.div_duration_f64(row.worker_time);
            }
            let name =
                if row.is_pipeline { format!("'{}' Pipeline", row.name) } else { row.name.clone() };
            lines.push(Line { name, depth, time: row.time + row.worker_time.mul_f64(scale) });
            stack.extend(below(number, depth + 1, scale));
        }
        TimingReport::new(lines, self.created.elapsed())
    }

    fn start(&mut self, name: &str, is_pipeline: bool, position: usize) {
        let row = self.row(name, is_pipeline, position);
        self.running.push((row, Instant::now()));
    }

    /// Finds or adds a row below the one that is running.
    fn row(&mut self, name: &str, is_pipeline: bool, position: usize) -> usize {
        self.row_below(self.running_row(), name, is_pipeline, position)
    }

    fn running_row(&self) -> usize {
        self.running.last().map_or(0, |&(row, _)| row)
    }

    fn row_below(
        &mut self,
        parent: usize,
        name: &str,
        is_pipeline: bool,
        position: usize,
    ) -> usize {
        let known = self.rows[parent].children.iter().copied().find(|&child| {
            let row = &self.rows[child];
            row.position == position && row.is_pipeline == is_pipeline && row.name == name
        });
        known.unwrap_or_else(|| {
            let row = self.rows.len();
            self.rows.push(Row {
                name: name.into(),
                is_pipeline,
                position,
                parent,
                ..Row::default()
            });
            self.rows[parent].children.push(row);
            row
        })
    }

    fn stop(&mut self) {
        if let Some((row, start)) = self.running.pop() {
            self.rows[row].time += start.elapsed();
        }
    }
}

impl Default for Timing {
    fn default() -> Self {
        Self::new()
    }
}

impl Instrumentation for Timing {
    fn before_pipeline(&mut self, _: &Ir, pipeline: &Pipeline<'_>, site: Site<'_>) {
        self.start(pipeline.anchor(), true, site.position);
    }

    fn after_pipeline(&mut self, _: &Ir, _: &Pipeline<'_>, _: Site<'_>) {
        self.stop();
    }

    fn before_pass(&mut self, _: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        self.start(pass.title(), false, site.position);
        Ok(())
    }

    fn after_pass(&mut self, _: &Ir, _: &dyn Pass, _: Site<'_>) -> Result<(), Diagnostic> {
        self.stop();
        Ok(())
    }

    fn for_worker(&mut self) -> Option<Box<dyn Instrumentation + Send>> {
        self.last_report = Instant::now();
        Some(Box::new(Self::new()))
    }

    fn take_report(&mut self) -> Option<Report> {
        if !self.running.is_empty() {
            return None;
        }
        if self.reported_rows.len() != self.rows.len() {
            self.reported_rows = self.rows[..].into();
        }
        let times = self.rows.iter_mut().map(|row| std::mem::take(&mut row.time));
        Some(Box::new(Times(Arc::clone(&self.reported_rows), times.collect())))
    }

    fn add_report(&mut self, _: &Context, report: Report) -> Result<(), Diagnostic> {
        let Times(rows, times) = *report.downcast().expect("a copy reports its times");
        let previous = std::mem::replace(&mut self.last_report, Instant::now());
        // The row here of each of the worker's. A parent comes before its children.
        let mut own_rows = Vec::with_capacity(rows.len());
        own_rows.push(self.running_row());
        for (row, time) in rows.iter().zip(times).skip(1) {
            let own =
                self.row_below(own_rows[row.parent], &row.name, row.is_pipeline, row.position);
            own_rows.push(own);
            self.rows[own].worker_time += time;
            if row.parent == 0 && !time.is_zero() {
                self.rows[own].shared_time += self.last_report - previous;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report().fmt(f)
    }
}

//! Wall time by pipeline and pass.

use std::fmt;
use std::time::{Duration, Instant};

use crate::diagnostic::Diagnostic;
use crate::ir::Ir;
use crate::pass::{Instrumentation, Pass, Pipeline, Site};

/// An instrumentation that adds up the time of each pass, verification included. It displays as
/// MLIR's timing report.
///
/// The total runs from its creation to the moment that it is displayed.
#[doc(alias = "enableTiming")]
#[derive(Clone, Debug)]
pub struct Timing {
    created: Instant,
    /// A tree, in the order of first use. The first row is the root.
    rows: Vec<Row>,
    running: Vec<(usize, Instant)>,
}

#[derive(Clone, Debug, Default)]
struct Row {
    name: String,
    is_pipeline: bool,
    position: usize,
    time: Duration,
    children: Vec<usize>,
}

impl Timing {
    /// Starts the clock.
    pub fn new() -> Self {
        Self { created: Instant::now(), rows: vec![Row::default()], running: Vec::new() }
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

    fn start(&mut self, name: &str, is_pipeline: bool, position: usize) {
        let row = self.row(name, is_pipeline, position);
        self.running.push((row, Instant::now()));
    }

    /// Finds or adds a row below the one that is running.
    fn row(&mut self, name: &str, is_pipeline: bool, position: usize) -> usize {
        let parent = self.running.last().map_or(0, |&(row, _)| row);
        let known = self.rows[parent].children.iter().copied().find(|&child| {
            let row = &self.rows[child];
            row.position == position && row.is_pipeline == is_pipeline && row.name == name
        });
        known.unwrap_or_else(|| {
            let row = self.rows.len();
            self.rows.push(Row { name: name.into(), is_pipeline, position, ..Row::default() });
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
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.created.elapsed().max(Duration::from_nanos(1));
        let rule = format!("==={:-<73}===", "");
        writeln!(f, "{rule}\n{:25}... Execution time report ...\n{rule}", "")?;
        writeln!(f, "  Total Execution Time: {:.4} seconds\n", total.as_secs_f64())?;
        writeln!(f, "  ----Wall Time----  ----Name----")?;
        let mut line = |time: Duration, depth: usize, name: &dyn fmt::Display| {
            let (seconds, share) = (time.as_secs_f64(), 100.0 * time.div_duration_f64(total));
            writeln!(f, "  {seconds:8.4} ({share:5.1}%)  {:1$}{name}", "", 2 * depth)
        };
        let below = |row: usize, depth: usize| {
            self.rows[row].children.iter().rev().map(move |&child| (child, depth))
        };
        let mut stack: Vec<_> = below(0, 0).collect();
        let measured = stack.iter().map(|&(row, _)| self.rows[row].time).sum();
        while let Some((row, depth)) = stack.pop() {
            let Row { name, time, is_pipeline, .. } = &self.rows[row];
            if *is_pipeline {
                line(*time, depth, &format_args!("'{name}' Pipeline"))?;
            } else {
                line(*time, depth, name)?;
            }
            stack.extend(below(row, depth + 1));
        }
        line(total.saturating_sub(measured), 0, &"Rest")?;
        line(total, 0, &"Total")
    }
}

//! The timing report: a tree or a list, as text or JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use super::super::report::{json_string, write_heading};

/// The times of a [`Timing`](super::Timing). By default it displays as a tree, in text.
#[derive(Clone, Debug)]
#[must_use]
pub struct TimingReport {
    /// In pre-order.
    lines: Vec<Line>,
    /// The time that no line accounts for.
    rest: Duration,
    total: Duration,
    is_list: bool,
    is_json: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) name: String,
    pub(super) depth: usize,
    pub(super) time: Duration,
}

impl TimingReport {
    pub(super) fn new(lines: Vec<Line>, total: Duration) -> Self {
        let measured = lines.iter().filter(|line| line.depth == 0).map(|line| line.time).sum();
        let (rest, total) = (total.saturating_sub(measured), total.max(Duration::from_nanos(1)));
        Self { lines, rest, total, is_list: false, is_json: false }
    }

    /// Adds up the lines that have one name, and lists the slowest first.
    #[doc(alias = "setDisplayMode")]
    pub fn list(self) -> Self {
        Self { is_list: true, ..self }
    }

    /// Displays as JSON.
    pub fn json(self) -> Self {
        Self { is_json: true, ..self }
    }

    fn merged_lines(&self) -> Vec<Line> {
        let mut times = BTreeMap::<&str, Duration>::new();
        self.lines.iter().for_each(|line| *times.entry(&line.name).or_default() += line.time);
        let times = [("root", self.total)].into_iter().chain(times);
        let mut lines = Vec::from_iter(times.map(|(name, time)| Line::outermost(name, time)));
        lines[1..].sort_by_key(|line| Reverse(line.time));
        lines
    }

    fn seconds_and_percentage(&self, line: &Line) -> (f64, f64) {
        (line.time.as_secs_f64(), 100.0 * line.time.div_duration_f64(self.total))
    }

    fn write_text(&self, f: &mut fmt::Formatter<'_>, lines: &[Line], sums: &[Line]) -> fmt::Result {
        write_heading(f, "Execution time report")?;
        writeln!(f, "  Total Execution Time: {:.4} seconds\n", self.total.as_secs_f64())?;
        writeln!(f, "  ----Wall Time----  ----Name----")?;
        lines.iter().chain(sums).try_for_each(|line| {
            let ((seconds, share), indent) = (self.seconds_and_percentage(line), 2 * line.depth);
            writeln!(f, "  {seconds:8.4} ({share:5.1}%)  {:indent$}{}", "", line.name)
        })
    }

    fn write_json(&self, f: &mut fmt::Formatter<'_>, lines: &[Line], sums: &[Line]) -> fmt::Result {
        writeln!(f, "[")?;
        for (index, line) in lines.iter().enumerate() {
            self.open_object(f, line)?;
            if self.is_list {
                writeln!(f, "}},")?;
                continue;
            }
            // As in MLIR, each list of passes ends with an empty object.
            writeln!(f, r#", "passes": ["#)?;
            let next_depth = lines.get(index + 1).map_or(0, |next| next.depth);
            for depth in (next_depth..=line.depth).rev() {
                writeln!(f, "{:1$}{{}}]}},", "", 2 * depth)?;
            }
        }
        for (index, line) in sums.iter().enumerate() {
            self.open_object(f, line)?;
            writeln!(f, "}}{}", if index + 1 < sums.len() { "," } else { "" })?;
        }
        writeln!(f, "]")
    }

    fn open_object(&self, f: &mut fmt::Formatter<'_>, line: &Line) -> fmt::Result {
        let ((seconds, share), indent) = (self.seconds_and_percentage(line), 2 * line.depth);
        write!(f, r#"{:indent$}{{"wall": {{"duration": {seconds:8.4}, "#, "")?;
        write!(f, r#""percentage": {share:5.1}}}, "name": {}"#, json_string(&line.name))
    }
}

impl Line {
    fn outermost(name: &str, time: Duration) -> Self {
        Self { name: name.into(), depth: 0, time }
    }
}

impl fmt::Display for TimingReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = if self.is_list { &self.merged_lines() } else { &self.lines };
        let sums = &[Line::outermost("Rest", self.rest), Line::outermost("Total", self.total)];
        if self.is_json { self.write_json(f, lines, sums) } else { self.write_text(f, lines, sums) }
    }
}

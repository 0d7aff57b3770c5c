//! What the passes have counted, summed over their runs.

use std::collections::BTreeMap;
use std::{fmt, mem};

use super::report::write_heading;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::Ir;
use crate::pass::{Instrumentation, Pass, Pipeline, Report, Site, Statistic};

/// An instrumentation that adds up the [statistics](Pass::statistics) of each pass that runs. It
/// displays as MLIR's report, in the shape of the pipeline. The sums do not depend on threads.
///
/// ```
/// use ixir::pass::{Cse, PassManager, Statistics};
///
/// # let mut ir = ixir::ir::Ir::new(&ixir::context::Context::new(ixir::dialects::registry()));
/// let module = ir.parse("%unused = arith.constant 1 : i8")?;
/// let mut statistics = Statistics::new();
/// let mut passes = PassManager::new("builtin.module");
/// passes.instrument(&mut statistics).add(Cse::new());
/// passes.run(&mut ir, module)?;
/// drop(passes);
/// assert_eq!(statistics.total("CSE", "num-dce'd"), 1);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "enableStatistics")]
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    /// The nested pipelines that are running.
    running: Path,
    sums: Sums,
}

/// The way to a pass: the position and anchor of each nested pipeline, then its own position and title.
type Path = Vec<(usize, String)>;

/// The statistics of each pass, sorted by name. The paths sort in the order of the pipeline.
type Sums = BTreeMap<Path, Vec<Statistic>>;

const TITLE: &str = "Pass statistics report";

impl Statistics {
    /// Starts with no counts.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sum of the statistic `name` over all passes with this [title](Pass::title).
    pub fn total(&self, title: &str, name: &str) -> usize {
        let all = self.by_title().remove(title).unwrap_or_default();
        all.iter().find(|statistic| statistic.name == name).map_or(0, |statistic| statistic.value)
    }

    /// The report with one entry for all uses of a pass, sorted by title.
    pub fn display_as_list(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            write_heading(f, TITLE)?;
            self.by_title().iter().try_for_each(|(title, all)| write_pass(f, 2, title, all))?;
            writeln!(f)
        })
    }

    fn by_title(&self) -> BTreeMap<&str, Vec<Statistic>> {
        let mut merged = BTreeMap::new();
        for (path, statistics) in &self.sums {
            let (_, title) = path.last().expect("a path ends at a pass");
            add_all(merged.entry(title.as_str()).or_default(), statistics);
        }
        merged
    }

    /// Adds to the pass that `path` leads to from the running pipeline.
    fn add(&mut self, path: Path, statistics: &[Statistic]) {
        let path = self.running.iter().cloned().chain(path).collect();
        add_all(self.sums.entry(path).or_default(), statistics);
    }
}

impl Instrumentation for Statistics {
    fn before_pipeline(&mut self, _: &Ir, pipeline: &Pipeline<'_>, site: Site<'_>) {
        self.running.push((site.position, pipeline.anchor().into()));
    }

    fn after_pipeline(&mut self, _: &Ir, _: &Pipeline<'_>, _: Site<'_>) {
        self.running.pop();
    }

    fn after_pass(&mut self, _: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        self.add(vec![(site.position, pass.title().into())], &pass.statistics());
        Ok(())
    }

    fn for_worker(&mut self) -> Option<Box<dyn Instrumentation + Send>> {
        Some(Box::new(Self::new()))
    }

    fn take_report(&mut self) -> Option<Report> {
        self.running.is_empty().then(|| Box::new(mem::take(&mut self.sums)) as _)
    }

    fn add_report(&mut self, _: &Context, report: Report) -> Result<(), Diagnostic> {
        let sums: Sums = *report.downcast().expect("a copy reports its sums");
        sums.into_iter().for_each(|(path, statistics)| self.add(path, &statistics));
        Ok(())
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_heading(f, TITLE)?;
        let mut open: &[(usize, String)] = &[];
        for (path, statistics) in &self.sums {
            let ((_, title), pipelines) = path.split_last().expect("a path ends at a pass");
            let shared = pipelines.iter().zip(open).take_while(|(new, old)| new == old).count();
            for (depth, (_, anchor)) in pipelines.iter().enumerate().skip(shared) {
                writeln!(f, "{:1$}'{anchor}' Pipeline", "", 2 * depth)?;
            }
            write_pass(f, 2 * pipelines.len(), title, statistics)?;
            open = pipelines;
        }
        writeln!(f)
    }
}

fn add_all(sums: &mut Vec<Statistic>, statistics: &[Statistic]) {
    for &statistic in statistics {
        match sums.binary_search_by_key(&statistic.name, |sum| sum.name) {
            Ok(index) => sums[index].value += statistic.value,
            Err(index) => sums.insert(index, statistic),
        }
    }
}

fn write_pass(
    f: &mut fmt::Formatter<'_>,
    indent: usize,
    title: &str,
    all: &[Statistic],
) -> fmt::Result {
    writeln!(f, "{:indent$}{title}", "")?;
    let digits = all.iter().map(|each| each.value.to_string().len()).max().unwrap_or(0);
    let width = all.iter().map(|each| each.name.len()).max().unwrap_or(0);
    all.iter().try_for_each(|Statistic { name, summary, value }| {
        writeln!(f, "{:indent$}  (S) {value:digits$} {name:width$} - {summary}", "")
    })
}

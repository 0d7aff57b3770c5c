//! The flags that report on a run of passes: dumps of the IR, statistics and timing.

use clap::{Arg, ArgAction, ArgMatches};

use super::arguments::{is_on, option, switch};
use crate::pass::{PassRegistry, PrintIr, Statistics, Timing};

pub(super) struct ReportFlags {
    pub(super) dumps_pipeline: bool,
    before: Option<Passes>,
    after: Option<Passes>,
    after_change: bool,
    after_failure: bool,
    module_scope: bool,
    statistics: Option<Layout>,
    timing: Option<Layout>,
    timing_is_json: bool,
}

/// The passes around which the IR is printed.
enum Passes {
    All,
    Named(Vec<String>),
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Tree,
    List,
}

impl ReportFlags {
    pub(super) fn declare() -> [Arg; 13] {
        let passes = |name, help| {
            option(name, help).value_name("PASSES").value_delimiter(',').action(ArgAction::Append)
        };
        let choice = |name, help, values: [&'static str; 2]| {
            option(name, help).value_name("FORM").value_parser(values).default_value(values[0])
        };
        [
            switch("dump-pass-pipeline", "Print the pipeline before it runs"),
            passes("mlir-print-ir-before", "Print the IR before these passes"),
            passes("mlir-print-ir-after", "Print the IR after these passes"),
            switch("mlir-print-ir-before-all", "Print the IR before each pass"),
            switch("mlir-print-ir-after-all", "Print the IR after each pass"),
            switch(
                "mlir-print-ir-after-change",
                "Leave out a dump after a pass that changed nothing",
            ),
            switch("mlir-print-ir-after-failure", "Print the IR after a pass only if it fails"),
            switch("mlir-print-ir-module-scope", "Show the whole module in each dump"),
            switch("mlir-pass-statistics", "Report what the passes have counted"),
            choice(
                "mlir-pass-statistics-display",
                "The layout of that report",
                ["pipeline", "list"],
            ),
            switch("mlir-timing", "Report the time of each pass"),
            choice("mlir-timing-display", "The layout of that report", ["tree", "list"]),
            choice("mlir-output-format", "The format of that report", ["text", "json"]),
        ]
    }

    pub(super) fn read(matches: &ArgMatches, registry: &PassRegistry) -> Result<Self, String> {
        let is = |name, value| matches.get_one::<String>(name).is_some_and(|own| own == value);
        let layout = |name, display| {
            let layout = if is(display, "list") { Layout::List } else { Layout::Tree };
            is_on(matches, name).then_some(layout)
        };
        let passes = |name, all| {
            let names =
                Vec::from_iter(matches.get_many::<String>(name).into_iter().flatten().cloned());
            match names.iter().find(|pass| registry.get(pass).is_none()) {
                Some(pass) => Err(format!("--{name} names '{pass}', which is no pass")),
                None if is_on(matches, all) => Ok(Some(Passes::All)),
                None if names.is_empty() => Ok(None),
                None => Ok(Some(Passes::Named(names))),
            }
        };
        Ok(Self {
            dumps_pipeline: is_on(matches, "dump-pass-pipeline"),
            before: passes("mlir-print-ir-before", "mlir-print-ir-before-all")?,
            after: passes("mlir-print-ir-after", "mlir-print-ir-after-all")?,
            after_change: is_on(matches, "mlir-print-ir-after-change"),
            after_failure: is_on(matches, "mlir-print-ir-after-failure"),
            module_scope: is_on(matches, "mlir-print-ir-module-scope"),
            statistics: layout("mlir-pass-statistics", "mlir-pass-statistics-display"),
            timing: layout("mlir-timing", "mlir-timing-display"),
            timing_is_json: is("mlir-output-format", "json"),
        })
    }

    pub(super) fn dumps(&self) -> Vec<PrintIr> {
        let before = self.before.as_ref().map(|passes| match passes {
            Passes::All => PrintIr::before_all(),
            Passes::Named(names) => PrintIr::before(names),
        });
        let after = match &self.after {
            _ if self.after_failure => Some(PrintIr::after_failure()),
            Some(Passes::All) => Some(PrintIr::after_all()),
            Some(Passes::Named(names)) => Some(PrintIr::after(names)),
            None => None,
        };
        let after = after.map(|dump| if self.after_change { dump.only_changes() } else { dump });
        let dumps = before.into_iter().chain(after);
        dumps.map(|dump| if self.module_scope { dump.module_scope() } else { dump }).collect()
    }

    pub(super) fn has_statistics(&self) -> bool {
        self.statistics.is_some()
    }

    pub(super) fn has_timing(&self) -> bool {
        self.timing.is_some()
    }

    pub(super) fn statistics_text(&self, statistics: &Statistics) -> Option<String> {
        Some(match self.statistics? {
            Layout::Tree => statistics.to_string(),
            Layout::List => statistics.display_as_list().to_string(),
        })
    }

    pub(super) fn timing_text(&self, timing: &Timing) -> Option<String> {
        let report = match self.timing? {
            Layout::Tree => timing.report(),
            Layout::List => timing.report().list(),
        };
        Some(if self.timing_is_json { report.json() } else { report }.to_string())
    }
}

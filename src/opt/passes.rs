//! The flags that choose passes, and running the chosen passes.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::arguments::{is_on, option, switch};
use super::reports::ReportFlags;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::Module;
use crate::ir::{Ir, Op};
use crate::pass::{PassInfo, PassManager, PassRegistry, Pipeline, Reproducer, Statistics, Timing};
use crate::text::PrintOptions;
use crate::threads::Threads;

pub(super) struct PassFlags<'a> {
    registry: &'a PassRegistry,
    pipeline: Option<String>,
    /// The passes that were given as flags, in order, with their options.
    listed: Vec<(&'a PassInfo, String)>,
    verifies: bool,
    /// Where to write a reproducer.
    reproducer: Option<PathBuf>,
    runs_reproducer: bool,
    pub(super) reports: ReportFlags,
    pub(super) threads: Threads,
}

impl<'a> PassFlags<'a> {
    /// Adds the flags. A pass with the name of another flag can be used only in a pipeline.
    pub(super) fn declare(command: Command, registry: &PassRegistry) -> Command {
        let command = command.next_help_heading("Running passes").args([
            option(PIPELINE, "The passes to run, as in 'builtin.module(func.func(cse))'")
                .value_name("PIPELINE")
                .short('p')
                .alias("p"),
            switch("verify-each", "Verify after each pass that changed something [default: true]"),
            switch("mlir-disable-threading", "Do all work on one thread"),
            option(REPRODUCER, "If a pass fails or panics, write a file that repeats the run")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf)),
            switch("run-reproducer", "Run the pipeline that is stored in the input"),
        ]);
        let command =
            command.next_help_heading("Reports on standard error").args(ReportFlags::declare());
        let is_free = |pass: &&PassInfo| {
            let mut taken = command.get_arguments().filter_map(Arg::get_long);
            !taken.any(|name| name == pass.name())
                && !["help", "version", "o", "p"].contains(&pass.name())
        };
        let passes: Vec<_> = registry.iter().filter(is_free).map(pass_flag).collect();
        command.next_help_heading("Passes, which run in the order given").args(passes)
    }

    /// Gives the flags of the passes their help, which an ordinary run need not format.
    pub(super) fn describe(command: Command, registry: &PassRegistry) -> Command {
        command.mut_args(|flag| {
            let pass = flag.get_long().and_then(|name| registry.get(name));
            match pass.filter(|pass| *flag.get_id() == id(pass)) {
                Some(pass) => flag.help(pass_help(pass)),
                None => flag,
            }
        })
    }

    pub(super) fn read(matches: &ArgMatches, registry: &'a PassRegistry) -> Result<Self, String> {
        let mut listed = Vec::new();
        for pass in registry.iter() {
            let id = id(pass);
            if let Ok(Some(options)) = matches.try_get_many::<String>(&id) {
                let positions = matches.indices_of(&id).into_iter().flatten();
                listed.extend(
                    positions.zip(options).map(|(position, text)| (position, (pass, text.clone()))),
                );
            }
        }
        listed.sort_by_key(|&(position, _)| position);
        Ok(Self {
            registry,
            pipeline: matches.get_one(PIPELINE).cloned(),
            listed: listed.into_iter().map(|(_, pass)| pass).collect(),
            verifies: matches.get_one("verify-each") != Some(&false),
            reproducer: matches.get_one(REPRODUCER).cloned(),
            runs_reproducer: is_on(matches, "run-reproducer"),
            reports: ReportFlags::read(matches, registry)?,
            threads: threads_unless(is_on(matches, "mlir-disable-threading")),
        })
    }

    /// Creates new instances of the passes. Those that were given as flags are added to `start`,
    /// while `--pass-pipeline` replaces it. An error comes with the text that its location refers to.
    pub(super) fn pipeline<'p>(
        &self,
        ctx: &Context,
        mut start: Pipeline<'p>,
    ) -> Result<Pipeline<'p>, (Diagnostic, &str)> {
        if let Some(text) = self.pipeline.as_deref() {
            return self.registry.parse(ctx, text).map_err(|error| (error, text));
        }
        for (pass, options) in &self.listed {
            start.add(pass.create(ctx, options).map_err(|error| (error, &**options))?);
        }
        Ok(start)
    }

    pub(super) fn run(
        &self,
        ir: &mut Ir,
        root: Op,
        print: PrintOptions,
        timing: &mut Timing,
        stderr: &mut dyn Write,
    ) -> Result<(), Diagnostic> {
        let (stderr, mut statistics) = (RefCell::new(stderr), Statistics::new());
        // There is nowhere to report a failure to write.
        let report = |text: String| _ = stderr.borrow_mut().write_all(text.as_bytes());
        let stored =
            if self.runs_reproducer { Reproducer::take(ir, root)? } else { Reproducer::default() };
        let mut manager = self.manager(ir, root, &stored)?;
        if let Some(path) = &self.reproducer {
            manager.write_reproducer_on_failure(path, print);
        }
        if self.reports.dumps_pipeline {
            report(format!("Pass Manager with {} passes:\n{:#}\n\n", manager.len(), *manager));
        }
        let dumps = self.reports.dumps();
        let has_pipeline_text = self.pipeline.is_some() || stored.pipeline.is_some();
        // Dumps and statistics have to show the pipeline as the user has given it.
        let shows_pipeline = !dumps.is_empty() || self.reports.has_statistics();
        if !has_pipeline_text && !shows_pipeline && root.is::<Module>(ir) {
            manager.nest_passes();
        }
        for dump in dumps {
            manager.instrument(dump.with_options(print).with_writer(SharedWriter(&stderr)));
        }
        if self.reports.has_statistics() {
            manager.instrument(&mut statistics);
        }
        // It comes last, so that the time of the dumps is not counted as a pass's.
        if self.reports.has_timing() {
            manager.instrument(timing);
        }
        // Without passes, the root need not be an op that passes can run on.
        let has_work = has_pipeline_text || !manager.is_empty();
        let outcome = if has_work { manager.run(ir, root) } else { Ok(()) };
        drop(manager);
        self.reports.statistics_text(&statistics).into_iter().for_each(report);
        outcome
    }

    /// A manager with the pipeline and settings of the flags and of the input's reproducer.
    fn manager<'p>(
        &self,
        ir: &Ir,
        root: Op,
        stored: &Reproducer,
    ) -> Result<PassManager<'p>, Diagnostic> {
        let start = match &stored.pipeline {
            Some(text) => self.registry.parse(ir, text).map_err(|error| {
                root.error(ir, format_args!("the reproducer's pipeline is invalid: {error}"))
            })?,
            None => Pipeline::new(root.name(ir).as_str(ir)),
        };
        let mut manager = PassManager::from(self.pipeline(ir, start).map_err(|(error, _)| error)?);
        manager.threads(stored.disable_threading.map_or(self.threads, threads_unless));
        if !stored.verify_each.unwrap_or(self.verifies) {
            manager.skip_verification();
        }
        Ok(manager)
    }
}

const PIPELINE: &str = "pass-pipeline";
const REPRODUCER: &str = "mlir-pass-pipeline-crash-reproducer";

fn threads_unless(is_disabled: bool) -> Threads {
    if is_disabled { Threads::One } else { Threads::Pool }
}

fn id(pass: &PassInfo) -> String {
    ["pass ", pass.name()].concat()
}

fn pass_help(pass: &PassInfo) -> String {
    let options = pass.options().iter().map(|option| match &*option.value {
        "" => format!("\n  {}: {}", option.key, option.summary),
        _ => format!("\n  {option}: {}", option.summary),
    });
    pass.summary().to_owned() + &options.collect::<String>()
}

fn pass_flag(pass: &PassInfo) -> Arg {
    Arg::new(id(pass))
        .long(pass.name().to_owned())
        .value_name("OPTIONS")
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("")
        .action(ArgAction::Append)
        .conflicts_with(PIPELINE)
}

/// Lets several instrumentations write to one stream.
struct SharedWriter<'a, W>(&'a RefCell<W>);

impl<W: Write> Write for SharedWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

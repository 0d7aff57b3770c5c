//! The flags that choose passes, and running the chosen passes.

use std::cell::RefCell;
use std::io::{self, Write};

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::arguments::{is_on, option, switch};
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{PassInfo, PassManager, PassRegistry, Pipeline, PrintIr, Timing};
use crate::text::PrintOptions;
use crate::threads::Threads;

pub(super) struct PassFlags<'a> {
    registry: &'a PassRegistry,
    pipeline: Option<String>,
    /// The passes that were given as flags, in order, with their options.
    listed: Vec<(&'a PassInfo, String)>,
    verifies: bool,
    prints_before: bool,
    prints_after: bool,
    pub(super) reports_timing: bool,
    pub(super) threads: Threads,
}

impl<'a> PassFlags<'a> {
    /// Adds the flags. A pass with the name of another flag can be used only in a pipeline.
    pub(super) fn declare(command: Command, registry: &PassRegistry) -> Command {
        let command = command.next_help_heading("Running passes").args([
            option(PIPELINE, "The passes to run, as in 'builtin.module(func.func(cse))'")
                .value_name("PIPELINE"),
            switch("verify-each", "Verify after each pass that changed something [default: true]"),
            switch("mlir-print-ir-before-all", "Print the IR before each pass"),
            switch("mlir-print-ir-after-all", "Print the IR after each pass"),
            switch("mlir-timing", "Report the time of each pass"),
            switch("mlir-disable-threading", "Do all work on one thread"),
        ]);
        let is_free = |pass: &&PassInfo| {
            let mut taken = command.get_arguments().filter_map(Arg::get_long);
            !taken.any(|name| name == pass.name())
                && !["help", "version", "o"].contains(&pass.name())
        };
        let passes: Vec<_> = registry.iter().filter(is_free).map(pass_flag).collect();
        command.next_help_heading("Passes, which run in the order given").args(passes)
    }

    pub(super) fn read(matches: &ArgMatches, registry: &'a PassRegistry) -> Self {
        let mut listed = Vec::new();
        for pass in registry.iter() {
            if let Ok(Some(options)) = matches.try_get_many::<String>(&id(pass)) {
                let positions = matches.indices_of(&id(pass)).into_iter().flatten();
                listed.extend(
                    positions.zip(options).map(|(position, text)| (position, (pass, text.clone()))),
                );
            }
        }
        listed.sort_by_key(|&(position, _)| position);
        Self {
            registry,
            pipeline: matches.get_one(PIPELINE).cloned(),
            listed: listed.into_iter().map(|(_, pass)| pass).collect(),
            verifies: matches.get_one("verify-each") != Some(&false),
            prints_before: is_on(matches, "mlir-print-ir-before-all"),
            prints_after: is_on(matches, "mlir-print-ir-after-all"),
            reports_timing: is_on(matches, "mlir-timing"),
            threads: if is_on(matches, "mlir-disable-threading") {
                Threads::One
            } else {
                Threads::Pool
            },
        }
    }

    /// Creates new instances of the passes. An error comes with the text that its location refers to.
    pub(super) fn pipeline<'p>(&self, ctx: &Context) -> Result<Pipeline<'p>, (Diagnostic, &str)> {
        if let Some(text) = self.pipeline.as_deref() {
            return self.registry.parse(ctx, text).map_err(|error| (error, text));
        }
        let mut pipeline = Pipeline::new("builtin.module");
        for (pass, options) in &self.listed {
            pipeline.add(pass.create(ctx, options).map_err(|error| (error, &**options))?);
        }
        Ok(pipeline)
    }

    pub(super) fn run(
        &self,
        ir: &mut Ir,
        module: Op,
        print: PrintOptions,
        timing: &mut Timing,
        stderr: &mut dyn Write,
    ) -> Result<(), Diagnostic> {
        let stderr = RefCell::new(stderr);
        let mut manager = PassManager::from(self.pipeline(ir).map_err(|(error, _)| error)?);
        manager.threads(self.threads);
        // A dump has to show the op that the user has run the pass on.
        if self.pipeline.is_none() && !self.prints_before && !self.prints_after {
            manager.nest_passes();
        }
        if !self.verifies {
            manager.skip_verification();
        }
        let dumps = [
            (self.prints_before, PrintIr::before_all()),
            (self.prints_after, PrintIr::after_all()),
        ];
        for (_, dump) in dumps.into_iter().filter(|&(is_wanted, _)| is_wanted) {
            manager.instrument(dump.with_options(print).with_writer(SharedWriter(&stderr)));
        }
        // It comes last, so that the time of the dumps is not counted as a pass's.
        if self.reports_timing {
            manager.instrument(timing);
        }
        manager.run(ir, module)
    }
}

const PIPELINE: &str = "pass-pipeline";

fn id(pass: &PassInfo) -> String {
    format!("pass {}", pass.name())
}

fn pass_flag(pass: &PassInfo) -> Arg {
    let options = pass.options().iter().map(|option| format!("\n  {option}: {}", option.summary));
    Arg::new(id(pass))
        .long(pass.name().to_owned())
        .help(pass.summary().to_owned() + &options.collect::<String>())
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

//! The tool's flags and their values. If a flag is repeated, the last one counts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, value_parser};

use super::arguments::{self, flag, is_on, option, switch};
use super::dialects::DialectFlags;
use super::emit::Emit;
use super::passes::PassFlags;
use super::print_flags;
use crate::pass::PassRegistry;
use crate::text::PrintOptions;

pub(super) struct Flags<'a> {
    /// `None` for standard input.
    pub(super) input: Option<PathBuf>,
    /// `None` for standard output.
    pub(super) output: Option<PathBuf>,
    pub(super) allow_unregistered: bool,
    pub(super) implicit_module: bool,
    pub(super) verifies_round_trip: bool,
    pub(super) shows_dialects: bool,
    pub(super) lists_passes: bool,
    pub(super) dialects: DialectFlags,
    /// The marker at which the input is split. Never empty.
    pub(super) input_marker: Option<String>,
    pub(super) output_marker: String,
    pub(super) check: Option<Check>,
    pub(super) emit: Emit,
    pub(super) print: PrintOptions,
    pub(super) passes: PassFlags<'a>,
}

/// How diagnostics are compared with the input's `expected-error` comments.
#[derive(Clone, Copy)]
pub(super) enum Check {
    All,
    OnlyExpected,
}

impl<'a> Flags<'a> {
    /// A request for the help or the version is returned as an error that holds the text to print.
    pub(super) fn parse(
        mut arguments: impl Iterator<Item = OsString>,
        passes: &'a PassRegistry,
    ) -> clap::error::Result<Self> {
        let program = arguments.next().unwrap_or_default();
        let name = Path::new(&program).file_stem().unwrap_or("ixir-opt".as_ref());
        let declare = || PassFlags::declare(command(name.to_string_lossy().into_owned()), passes);
        let command = declare();
        let arguments = arguments::normalize(&command, arguments);
        let matches = match command.try_get_matches_from(&arguments) {
            Err(error) if error.kind() == ErrorKind::DisplayHelp => {
                PassFlags::describe(declare(), passes).try_get_matches_from(arguments)
            }
            matches => matches,
        };
        Self::read(&matches?, passes)
            .map_err(|message| clap::Error::raw(ErrorKind::InvalidValue, message))
    }

    fn read(matches: &ArgMatches, passes: &'a PassRegistry) -> Result<Self, String> {
        let text = |name| matches.get_one::<String>(name).cloned();
        let path =
            |name| matches.get_one::<PathBuf>(name).filter(|path| path.as_os_str() != "-").cloned();
        let flags = Self {
            input: path("input"),
            output: path("output"),
            allow_unregistered: is_on(matches, "allow-unregistered-dialect"),
            implicit_module: !is_on(matches, "no-implicit-module"),
            verifies_round_trip: is_on(matches, "verify-roundtrip"),
            shows_dialects: is_on(matches, "show-dialects"),
            lists_passes: is_on(matches, "list-passes"),
            dialects: DialectFlags::read(matches),
            input_marker: text("split-input-file").filter(|marker| !marker.is_empty()),
            output_marker: text("output-split-marker").unwrap_or_default(),
            check: text("verify-diagnostics")
                .map(|mode| if mode == "only-expected" { Check::OnlyExpected } else { Check::All }),
            emit: Emit::read(matches)?,
            print: print_flags::read(matches),
            passes: PassFlags::read(matches, passes)?,
        };
        if let Some(file) = flags.emit.binary_name()
            && flags.input_marker.is_some()
        {
            return Err(format!("{file} has only one part, so the input cannot be split"));
        }
        Ok(flags)
    }
}

const MARKER: &str = "// -----";

fn command(name: String) -> Command {
    let file = |name| Arg::new(name).value_name("FILE").value_parser(value_parser!(PathBuf));
    Command::new(name)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, checks, transforms and writes MLIR text or bytecode")
        .after_help("A flag may have one dash or two. @FILE stands for the arguments in that file.")
        .no_binary_name(true)
        .args_override_self(true)
        .arg(file("input").help("The file to read, or - for standard input [default: -]"))
        .arg(
            file("output")
                .short('o')
                .long("output")
                .alias("o")
                .help("The file to write, which is left alone after an error [default: -]"),
        )
        .args(Emit::flags())
        .arg(switch(
            "allow-unregistered-dialect",
            "Accept ops, types and attributes of unknown dialects",
        ))
        .args(DialectFlags::declare())
        .arg(
            flag(
                "split-input-file",
                MARKER,
                "Treat the parts between '// -----' as separate files",
            )
            .value_name("MARKER"),
        )
        .arg(
            option("output-split-marker", "The line that is printed between the parts")
                .value_name("MARKER")
                .default_value(MARKER),
        )
        .arg(
            flag(
                "verify-diagnostics",
                "all",
                "Check diagnostics against 'expected-error' comments",
            )
            .value_name("WHICH")
            .value_parser(["all", "only-expected"]),
        )
        .args([
            switch("no-implicit-module", "Read a single top-level op, and wrap it in no module"),
            switch("verify-roundtrip", "Check that the input reads back as it is written"),
            switch("show-dialects", "List the dialects, and what the loaded ones lack, and exit"),
            switch("list-passes", "List the passes and exit"),
        ])
        .next_help_heading("Printing")
        .args(print_flags::declare())
}

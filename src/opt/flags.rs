//! The command line, in the spelling of LLVM's tools.
//!
//! A flag has one dash or two, a switch may be given a truth value after `=`, and of a flag that is
//! repeated the last counts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};

use super::passes::PassFlags;
use crate::pass::PassRegistry;
use crate::text::PrintOptions;

pub(super) struct Flags<'a> {
    /// `None` for standard input.
    pub(super) input: Option<PathBuf>,
    /// `None` for standard output.
    pub(super) output: Option<PathBuf>,
    pub(super) allow_unregistered: bool,
    /// What the input is split at. Never empty.
    pub(super) input_marker: Option<String>,
    pub(super) output_marker: String,
    pub(super) check: Option<Check>,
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
    /// A request for the help or the version comes back as an error that holds the answer.
    pub(super) fn parse(
        mut arguments: impl Iterator<Item = OsString>,
        passes: &'a PassRegistry,
    ) -> clap::error::Result<Self> {
        let program = arguments.next().unwrap_or_default();
        let name = Path::new(&program).file_stem().unwrap_or("ixir-opt".as_ref());
        let command = PassFlags::declare(command(name.to_string_lossy().into_owned()), passes);
        let arguments = respell(&command, arguments);
        Ok(Self::read(&command.try_get_matches_from(arguments)?, passes))
    }

    fn read(matches: &ArgMatches, passes: &'a PassRegistry) -> Self {
        let is_on = |name| matches.get_one(name) == Some(&true);
        let text = |name| matches.get_one::<String>(name).cloned();
        let path =
            |name| matches.get_one::<PathBuf>(name).filter(|path| path.as_os_str() != "-").cloned();
        let print_flags = PRINT_FLAGS.iter().filter(|(name, ..)| is_on(name));
        Self {
            input: path("input"),
            output: path("output"),
            allow_unregistered: is_on("allow-unregistered-dialect"),
            input_marker: text("split-input-file").filter(|marker| !marker.is_empty()),
            output_marker: text("output-split-marker").unwrap_or_default(),
            check: text("verify-diagnostics")
                .map(|mode| if mode == "only-expected" { Check::OnlyExpected } else { Check::All }),
            print: print_flags.fold(PrintOptions::new(), |options, (_, _, set)| set(options)),
            passes: PassFlags::read(matches, passes),
        }
    }
}

/// What is wrong with the command line, and any tip, without the usage that clap adds.
pub(super) fn complaint(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with("Usage:"))).join("\n")
}

const MARKER: &str = "// -----";

type PrintFlag = (&'static str, &'static str, fn(PrintOptions) -> PrintOptions);

const PRINT_FLAGS: [PrintFlag; 4] = [
    ("mlir-print-op-generic", "Print every op in generic form", PrintOptions::generic),
    ("mlir-print-debuginfo", "Print locations", PrintOptions::debug_info),
    ("mlir-print-local-scope", "Print without aliases and resources", PrintOptions::local_scope),
    ("mlir-print-value-users", "Name each value's users in a comment", PrintOptions::value_users),
];

fn command(name: String) -> Command {
    let file = |name| Arg::new(name).value_name("FILE").value_parser(value_parser!(PathBuf));
    Command::new(name)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, checks, transforms and prints MLIR text")
        .after_help("A flag may have one dash or two.")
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
        .arg(switch(
            "allow-unregistered-dialect",
            "Accept ops, types and attributes of unknown dialects",
        ))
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
        .args(PRINT_FLAGS.map(|(name, help, _)| switch(name, help)))
}

/// `--name=value` or `--name value`.
pub(super) fn option(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help)
}

/// `--name=value`, or `--name` alone for the `implied` value.
fn flag(name: &'static str, implied: &'static str, help: &'static str) -> Arg {
    option(name, help).num_args(0..=1).require_equals(true).default_missing_value(implied)
}

pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    flag(name, "true", help).value_name("BOOL").value_parser(|value: &str| match value {
        "true" | "True" | "TRUE" | "1" => Ok(true),
        "false" | "False" | "FALSE" | "0" => Ok(false),
        _ => Err("use true or false"),
    })
}

/// Puts the arguments in a form that leaves clap no doubt: each flag as `--name` or `--name=value`,
/// then `--` and the files. What could not be a flag's name, such as `-a.mlir`, is a file.
fn respell(command: &Command, mut arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let (mut flags, mut files) = (Vec::new(), vec![OsString::from("--")]);
    while let Some(argument) = arguments.next().filter(|argument| argument != "--") {
        let bytes = argument.as_encoded_bytes();
        let dashes = bytes.iter().take(2).take_while(|&&byte| byte == b'-').count();
        let name = bytes[dashes..].split(|&byte| byte == b'=').next().unwrap_or_default();
        let is_name = name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
        if dashes == 0 || name.is_empty() || !is_name {
            files.push(argument);
            continue;
        }
        let declared = command.get_arguments().find(|arg| {
            let mut names =
                arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
            names.any(|known| known.as_bytes() == name)
        });
        let needs_value = declared.is_some_and(|arg| !arg.is_require_equals_set());
        let is_short = dashes == 1 && matches!(name, b"h" | b"V");
        let mut flag = OsString::from(if dashes == 2 || is_short { "" } else { "-" });
        match (&bytes[dashes + name.len()..], needs_value) {
            (b"", true) => {
                flag.push(&argument);
                flag.extend(arguments.next().into_iter().flat_map(|value| ["=".into(), value]));
            }
            (b"=", false) => flag.push(&*String::from_utf8_lossy(&bytes[..bytes.len() - 1])),
            _ => flag.push(&argument),
        }
        flags.push(flag);
    }
    flags.into_iter().chain(files).chain(arguments).collect()
}

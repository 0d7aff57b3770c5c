//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};

use crate::text::PrintOptions;

pub(super) struct Flags {
    /// `None` for standard input.
    pub(super) input: Option<PathBuf>,
    pub(super) allow_unregistered: bool,
    pub(super) print: PrintOptions,
}

type PrintFlag = (&'static str, &'static str, fn(PrintOptions) -> PrintOptions);

const PRINT_FLAGS: [PrintFlag; 4] = [
    ("mlir-print-op-generic", "Print every op in generic form", PrintOptions::generic),
    ("mlir-print-debuginfo", "Print locations", PrintOptions::debug_info),
    ("mlir-print-local-scope", "Print without aliases and resources", PrintOptions::local_scope),
    ("mlir-print-value-users", "Name each value's users in a comment", PrintOptions::value_users),
];

impl Flags {
    /// Ends the process on a bad command line, or after printing the help.
    pub(super) fn from_command_line() -> Self {
        let switch = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
        let matches = Command::new("ixir-opt")
            .arg(Arg::new("input").value_parser(value_parser!(PathBuf)))
            .arg(switch(
                "allow-unregistered-dialect",
                "Accept ops, types and attributes of unknown dialects",
            ))
            .args(PRINT_FLAGS.map(|(name, help, _)| switch(name, help)))
            .get_matches_from(std::env::args_os().map(with_two_dashes));
        let given = PRINT_FLAGS.iter().filter(|(name, ..)| matches.get_flag(name));
        Self {
            input: matches
                .get_one::<PathBuf>("input")
                .filter(|path| path.as_os_str() != "-")
                .cloned(),
            allow_unregistered: matches.get_flag("allow-unregistered-dialect"),
            print: given.fold(PrintOptions::new(), |options, (_, _, set)| set(options)),
        }
    }
}

/// Like LLVM's tools, this one takes a long flag with one dash too.
fn with_two_dashes(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', b'a'..=b'z', _, ..] => ["-".as_ref(), argument.as_os_str()].into_iter().collect(),
        _ => argument,
    }
}

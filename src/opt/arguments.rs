//! Flags in the spelling of LLVM's tools, on top of clap.
//!
//! A flag has one dash or two, and a switch may be given a truth value after `=`.

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Command};

/// `--name=value` or `--name value`.
pub(super) fn option(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help)
}

/// `--name=value`, or `--name` alone for the `implied` value.
pub(super) fn flag(name: &'static str, implied: &'static str, help: &'static str) -> Arg {
    option(name, help).num_args(0..=1).require_equals(true).default_missing_value(implied)
}

/// `--name`, `--name=true` or `--name=false`.
pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    flag(name, "true", help).value_name("BOOL").value_parser(|value: &str| match value {
        "true" | "True" | "TRUE" | "1" => Ok(true),
        "false" | "False" | "FALSE" | "0" => Ok(false),
        _ => Err("use true or false"),
    })
}

/// Whether a [`switch`] was turned on.
pub(super) fn is_on(matches: &ArgMatches, name: &str) -> bool {
    matches.get_one(name) == Some(&true)
}

/// Puts the arguments in a form that is unambiguous to clap: each flag as `--name` or `--name=value`,
/// then `--` and the files. What could not be a flag's name, such as `-a.mlir`, is a file.
pub(super) fn normalize(
    command: &Command,
    mut arguments: impl Iterator<Item = OsString>,
) -> Vec<OsString> {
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

/// What is wrong with the command line, and any tip, without the usage that clap adds.
pub(super) fn error_message(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with("Usage:"))).join("\n")
}

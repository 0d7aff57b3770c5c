//! The forms in which the tool can write a program.

use std::io::{self, Write};

use clap::{Arg, ArgMatches};

use super::arguments::{is_on, option, switch};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::Timing;
#[cfg(feature = "llvm")]
use crate::target::llvm;
#[cfg(feature = "native")]
use crate::target::native::{self, OptLevel, Options, Target};
use crate::text::PrintOptions;
use crate::threads::Threads;

/// A value of `--emit`.
pub(super) enum Emit {
    Mlir,
    #[cfg(feature = "bytecode")]
    Bytecode,
    #[cfg(feature = "llvm")]
    Llvm,
    #[cfg(feature = "native")]
    Object(Target),
}

/// A program that is ready to be written. Only the writing itself can still fail.
pub(super) enum Product {
    /// It is printed as it is written.
    Module(Op),
    /// It is encoded as it is written, since the encoding borrows from the IR.
    #[cfg(feature = "bytecode")]
    Bytecode(Op),
    #[cfg(feature = "llvm")]
    Llvm(llvm::Exported),
    #[cfg(feature = "native")]
    Bytes(Vec<u8>),
}

/// The first is the default. The binary forms are always listed, so that an error can say how to get
/// them.
const FORMS: &[&str] = &[
    "mlir",
    "bytecode",
    #[cfg(feature = "llvm")]
    "llvm",
    "object",
];

impl Emit {
    pub(super) fn flags() -> [Arg; 5] {
        [
            option("emit", "The form of the output")
                .value_name("FORM")
                .value_parser(FORMS.to_vec())
                .default_value(FORMS[0]),
            switch("emit-bytecode", "The same as --emit=bytecode"),
            option("emit-bytecode-version", "The version of the bytecode that is written")
                .value_name("VERSION")
                .value_parser(["6"]),
            option("opt-level", "How much --emit=object optimises machine code [default: none]")
                .value_name("LEVEL")
                .value_parser(["none", "speed"]),
            option("target", "The machine that --emit=object is for [default: this one]")
                .value_name("TRIPLE"),
        ]
    }

    pub(super) fn read(matches: &ArgMatches) -> Result<Self, String> {
        let text = |name| matches.get_one::<String>(name).map(String::as_str);
        let form = match (text("emit"), is_on(matches, "emit-bytecode")) {
            (Some("mlir" | "bytecode"), true) => Some("bytecode"),
            (_, true) => return Err("--emit-bytecode and --emit ask for different forms".into()),
            (form, false) => form,
        };
        if text("emit-bytecode-version").is_some() && form != Some("bytecode") {
            return Err("--emit-bytecode-version needs --emit-bytecode".into());
        }
        match form {
            Some("object") => Self::object(text("target"), text("opt-level")),
            _ if text("target").or(text("opt-level")).is_some() => {
                Err("--target and --opt-level need --emit=object".into())
            }
            #[cfg(feature = "bytecode")]
            Some("bytecode") => Ok(Self::Bytecode),
            #[cfg(not(feature = "bytecode"))]
            Some("bytecode") => {
                Err("bytecode needs a build with ixir's Cargo feature 'bytecode'".into())
            }
            #[cfg(feature = "llvm")]
            Some("llvm") => Ok(Self::Llvm),
            _ => Ok(Self::Mlir),
        }
    }

    #[cfg(feature = "native")]
    fn object(triple: Option<&str>, level: Option<&str>) -> Result<Self, String> {
        let level = if level == Some("speed") { OptLevel::Speed } else { OptLevel::None };
        let target =
            triple.map_or_else(|| Target::host(level), |triple| Target::new(triple, level));
        target.map(Self::Object).map_err(|error| error.to_string())
    }

    #[cfg(not(feature = "native"))]
    fn object(_: Option<&str>, _: Option<&str>) -> Result<Self, String> {
        Err("--emit=object needs a build with ixir's Cargo feature 'native': \
             cargo install ixir --features native"
            .into())
    }

    /// What messages call the output, unless it is text.
    pub(super) fn binary_name(&self) -> Option<&'static str> {
        match self {
            #[cfg(feature = "bytecode")]
            Self::Bytecode => Some("a bytecode file"),
            #[cfg(feature = "native")]
            Self::Object(_) => Some("an object file"),
            _ => None,
        }
    }
}

impl Product {
    /// Brings `module` into this form.
    #[cfg_attr(not(feature = "llvm"), expect(unused_variables))]
    pub(super) fn prepare(
        ir: &mut Ir,
        module: Op,
        form: &Emit,
        threads: Threads,
        timing: &mut Timing,
    ) -> Result<Self, Diagnostic> {
        match form {
            Emit::Mlir => Ok(Self::Module(module)),
            #[cfg(feature = "bytecode")]
            Emit::Bytecode => Ok(Self::Bytecode(module)),
            #[cfg(feature = "llvm")]
            Emit::Llvm => {
                let export = || llvm::export_on(ir, module, threads);
                timing.measure("Export", export).map(Self::Llvm)
            }
            #[cfg(feature = "native")]
            Emit::Object(target) => {
                let options = Options::new().timing(timing).threads(threads);
                native::object(ir, module, target, options).map(Self::Bytes)
            }
        }
    }

    /// A fault of the program is returned as an error that holds a [`Diagnostic`].
    pub(super) fn write_to(
        &self,
        ir: &Ir,
        options: PrintOptions,
        threads: Threads,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Module(module) => {
                let printed = module.display(ir).with_options(options);
                printed.threads(threads).write_to(&mut *out)?;
                writeln!(out)
            }
            #[cfg(feature = "bytecode")]
            Self::Bytecode(module) => {
                module.to_bytecode(ir).map_err(io::Error::other)?.write_to(out)
            }
            #[cfg(feature = "llvm")]
            Self::Llvm(text) => text.write_to(out),
            #[cfg(feature = "native")]
            Self::Bytes(bytes) => out.write_all(bytes),
        }
    }
}

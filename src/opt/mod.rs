//! The command-line driver, as a library. A tool with dialects of its own is a few lines:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     let mut registry = ixir::dialects::registry();
//!     // my_dialect::register(&mut registry);
//!     ixir::opt::main(registry)
//! }
//! ```

mod flags;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use crate::context::{Context, Registry};
use crate::diagnostic::Renderer;
use crate::ir::Ir;
use crate::text::ParseOptions;
use flags::Flags;

/// Does what the command line says, with the dialects in `registry`.
#[doc(alias = "MlirOptMain")]
pub fn main(registry: Registry) -> ExitCode {
    let flags = Flags::from_command_line();
    match run(&Context::new(registry), &flags) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(ctx: &Context, flags: &Flags) -> io::Result<bool> {
    let mut source = Vec::new();
    let name = match &flags.input {
        Some(path) => std::fs::File::open(path)?
            .read_to_end(&mut source)
            .map(|_| path.as_os_str().as_encoded_bytes()),
        None => io::stdin().read_to_end(&mut source).map(|_| &b"<stdin>"[..]),
    }?;
    let mut options = ParseOptions::new().file_name(name);
    if flags.allow_unregistered {
        options = options.allow_unregistered_dialects();
    }
    let mut ir = Ir::new(ctx);
    match ir.parse_with(&source, options).and_then(|module| module.verify(&ir).map(|()| module)) {
        Ok(module) => {
            let mut out = io::stdout().lock();
            module.display(&ir).with_options(flags.print).write_to(&mut out)?;
            writeln!(out).map(|()| true)
        }
        Err(error) => {
            let mut renderer = Renderer::for_stderr();
            renderer.add_source(name, &source[..]);
            renderer.eprint(ctx, &error);
            Ok(false)
        }
    }
}

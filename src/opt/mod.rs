//! The command-line driver, as a library. A tool with dialects of its own is a few lines:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     let mut registry = ixir::dialects::registry();
//!     // my_dialect::register(&mut registry);
//!     ixir::opt::main(registry)
//! }
//! ```
//!
//! A tool that also has passes of its own passes a [`Setup`].
//!
//! Standard output is what `mlir-opt` writes. The exit status is 1 after any error, and 0 otherwise.

mod arguments;
mod dialects;
mod emit;
mod flags;
mod input;
mod listings;
mod output;
mod part;
mod passes;
mod print_flags;
mod reports;
mod response_files;
mod round_trip;
mod text;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::{env, fmt, mem};

use crate::context::{Context, Location, Registry};
use crate::diagnostic::{Diagnostic, Renderer, Severity};
use crate::ir::Ir;
use crate::pass::{PassRegistry, Pipeline, Timing};
use emit::Product;
use flags::Flags;
use input::Input;
use output::{Output, TerminalWriter};

/// A tool's dialects and passes. A [`Registry`] converts to a `Setup` with the standard passes and
/// the [lowerings](crate::lower).
pub struct Setup {
    /// The dialects that it can read.
    pub dialects: Registry,
    /// The passes that flags and pipelines can name.
    pub passes: PassRegistry,
}

impl From<Registry> for Setup {
    fn from(dialects: Registry) -> Self {
        let mut passes = PassRegistry::standard();
        crate::lower::register(&mut passes);
        Self { dialects, passes }
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").field("passes", &self.passes).finish_non_exhaustive()
    }
}

/// Runs the tool on the process's command line and standard streams.
///
/// To exit sooner, it does not free its memory. A program that continues afterwards calls [`run`].
#[doc(alias = "MlirOptMain")]
pub fn main(setup: impl Into<Setup>) -> ExitCode {
    let Setup { dialects, passes } = setup.into();
    let mut tool = Tool::new(dialects, Renderer::for_stderr(), io::stderr());
    tool.stderr_is_terminal = tool.stderr.is_terminal();
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let is_terminal = stdout.is_terminal();
    let status =
        tool.run(&passes, env::args_os(), &mut stdin, Output::stdout(&mut stdout, is_terminal));
    mem::forget(tool);
    status
}

/// Like [`main`], with the arguments and streams given, and without colour. The first argument is
/// the tool's name. A pass that writes a report keeps the writer that it was registered with.
///
/// ```
/// let (text, mut out) = ("module @a {}".as_bytes(), Vec::new());
/// let arguments = ["my-opt", "--mlir-print-local-scope"];
/// let status = ixir::opt::run(ixir::dialects::registry(), arguments, text, &mut out, std::io::stderr());
/// assert_eq!(status, std::process::ExitCode::SUCCESS);
/// assert_eq!(out, b"module @a {\n}\n");
/// ```
pub fn run(
    setup: impl Into<Setup>,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    mut stdin: impl Read,
    mut stdout: impl Write,
    stderr: impl Write,
) -> ExitCode {
    let Setup { dialects, passes } = setup.into();
    let arguments = arguments.into_iter().map(Into::into);
    let stdout = Output::stdout(&mut stdout, false);
    Tool::new(dialects, Renderer::new(), stderr).run(&passes, arguments, &mut stdin, stdout)
}

struct Tool<E> {
    /// All that the tool has. The context may know fewer.
    dialects: Registry,
    /// Holds the part of the input that is being worked on.
    ir: Ir,
    renderer: Renderer<'static>,
    stderr: E,
    stderr_is_terminal: bool,
    failed: bool,
}

impl<E: Write> Tool<E> {
    fn new(dialects: Registry, renderer: Renderer<'static>, stderr: E) -> Self {
        let ir = Ir::new(&Context::new(dialects.clone()));
        Self { dialects, ir, renderer, stderr, stderr_is_terminal: false, failed: false }
    }

    fn run(
        &mut self,
        passes: &PassRegistry,
        arguments: impl Iterator<Item = OsString>,
        stdin: &mut dyn Read,
        stdout: Output<'_>,
    ) -> ExitCode {
        if let Err(message) = self.follow_flags(passes, arguments, stdin, stdout) {
            self.report(&Diagnostic::error(Location::unknown(&self.ir), message));
        }
        ExitCode::from(u8::from(self.failed))
    }

    fn follow_flags(
        &mut self,
        passes: &PassRegistry,
        arguments: impl Iterator<Item = OsString>,
        stdin: &mut dyn Read,
        mut stdout: Output<'_>,
    ) -> Result<(), String> {
        match Flags::parse(response_files::expand(arguments)?.into_iter(), passes) {
            Ok(flags) if flags.lists_passes && !flags.shows_dialects => {
                stdout.write(|out| listings::write_passes(passes, out))
            }
            Ok(flags) => self.process(&flags, stdin, stdout),
            Err(error) if error.use_stderr() => Err(arguments::error_message(&error)),
            Err(help) => stdout.write(|out| write!(out, "{help}")),
        }
    }

    /// Fails if a file cannot be read or written. Errors in the text are reported, not returned.
    fn process<'a>(
        &mut self,
        flags: &'a Flags<'_>,
        stdin: &mut dyn Read,
        mut stdout: Output<'a>,
    ) -> Result<(), String> {
        if let Some(ctx) = flags.dialects.context(&mut self.dialects)? {
            self.ir = Ir::new(&ctx);
        }
        if flags.shows_dialects {
            let mut names = self.dialects.dialects();
            names.retain(|name| self.ir.has_dialect(name));
            return stdout.write(|out| listings::write_dialects(&names, &self.ir, out));
        }
        if let Err((error, text)) = flags.passes.pipeline(&self.ir, Pipeline::new(Pipeline::ANY)) {
            self.renderer.add_source(PassRegistry::FILE_NAME, text.to_owned());
            self.report(&error);
            return Ok(());
        }
        let mut timing = Timing::new();
        let input = Input::read(flags.input.as_deref(), stdin, flags.passes.threads)?;
        input.add_to(&mut self.renderer, flags.input.as_deref());
        if let Some(error) = input.encoding_error(&self.ir) {
            self.report(&error);
            return Ok(());
        }
        let mut output = match &flags.output {
            Some(path) => Output::file(path)?,
            None => stdout,
        };
        if let Some(file) = flags.emit.binary_name()
            && output.is_terminal()
        {
            return Err(format!("{file} is not written to a terminal: name a file with -o"));
        }
        for (number, part) in
            input.into_parts(flags.input_marker.as_deref()).into_iter().enumerate()
        {
            if number > 0 {
                self.ir = Ir::new(self.ir.context());
                output.write(|out| writeln!(out, "{}", flags.output_marker))?;
            }
            let reports: &mut dyn Write = if self.stderr_is_terminal {
                &mut TerminalWriter(&mut self.stderr)
            } else {
                &mut self.stderr
            };
            let (product, diagnostics) =
                part.process(&mut self.ir, &self.dialects, flags, &mut timing, reports);
            diagnostics.iter().for_each(|diagnostic| self.report(diagnostic));
            if let Some(product) = product {
                timing
                    .measure("Output", || output.write(|out| self.write(&product, flags, out)))?;
            }
        }
        if let Some(text) = flags.passes.reports.timing_text(&timing) {
            self.write_to_stderr(&text);
        }
        if self.failed { Ok(()) } else { output.commit() }
    }

    /// Reports a program that its form cannot hold, and returns any other error.
    fn write(
        &mut self,
        product: &Product,
        flags: &Flags<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let result = product.write_to(&self.ir, flags.print, flags.passes.threads, out);
        result.or_else(|error| error.downcast().map(|diagnostic| self.report(&diagnostic)))
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.failed |= diagnostic.severity() == Severity::Error;
        let text = self.renderer.display(&self.ir, diagnostic).to_string();
        self.write_to_stderr(&text);
    }

    fn write_to_stderr(&mut self, text: &str) {
        // There is nowhere left to report a failure to.
        _ = self.stderr.write_all(text.as_bytes()).and_then(|()| self.stderr.flush());
    }
}

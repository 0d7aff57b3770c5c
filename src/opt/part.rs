//! Parsing, verifying and transforming one part of the input.

use std::io::Write;
use std::sync::Arc;

use super::emit::Product;
use super::flags::{Check, Flags};
use super::round_trip;
use super::text::Text;
use crate::context::{Context, Registry};
use crate::diagnostic::{Diagnostic, Expectations};
use crate::ir::{Ir, Op};
use crate::pass::Timing;
use crate::text::ParseOptions;

/// A whole file, or what lies between two of its split markers.
pub(super) struct Part {
    pub(super) file: Arc<[u8]>,
    /// From the start of the line on which the part starts.
    pub(super) text: Text,
    pub(super) is_bytecode: bool,
    pub(super) line: u32,
    pub(super) column: u32,
}

impl Part {
    /// What to write, if anything, and the diagnostics to show.
    pub(super) fn process(
        self,
        ir: &mut Ir,
        dialects: &Registry,
        flags: &Flags<'_>,
        timing: &mut Timing,
        stderr: &mut dyn Write,
    ) -> (Option<Product>, Vec<Diagnostic>) {
        let collector = ir.handlers_mut().collect();
        let module = self.read(ir, flags, timing);
        let module = module.map_err(|error| self.advise_on_dialects(error, ir, dialects, flags));
        // Only a check needs the text any longer, so otherwise it is freed here.
        let check = flags.check.map(|check| (self, check));
        let result = module.and_then(|module| transform(ir, module, flags, timing, stderr));
        let result = result.and_then(|module| {
            Product::prepare(ir, module, &flags.emit, flags.passes.threads, timing)
        });
        let mut emitted = collector.take();
        let product = result.map_err(|error| emitted.push(error)).ok();
        match check {
            Some((part, check)) => (product, part.mismatches(ir, emitted, check)),
            None => (product, emitted),
        }
    }

    /// Parses and verifies.
    fn read(&self, ir: &mut Ir, flags: &Flags<'_>, timing: &mut Timing) -> Result<Op, Diagnostic> {
        let module = timing.measure("Parser", || self.parse(ir, flags))?;
        timing.measure("Verifier", || module.verify_on(ir, flags.passes.threads))?;
        Ok(module)
    }

    fn parse(&self, ir: &mut Ir, flags: &Flags<'_>) -> Result<Op, Diagnostic> {
        #[cfg(feature = "bytecode")]
        if self.is_bytecode {
            let mut options = crate::bytecode::ReadOptions::new().file_name(&*self.file);
            if flags.allow_unregistered {
                options = options.allow_unregistered_dialects();
            }
            if !flags.implicit_module {
                options = options.no_implicit_module();
            }
            return ir.read_bytecode_with(self.text.as_ref(), options);
        }
        let mut options = ParseOptions::new().file_name(&*self.file).threads(flags.passes.threads);
        options = options.starting_at(self.line, self.column);
        if flags.allow_unregistered {
            options = options.allow_unregistered_dialects();
        }
        if !flags.implicit_module {
            options = options.no_implicit_module();
        }
        ir.parse_with(self.text.as_ref(), options)
    }

    /// Adds a note to `error` if the text is valid once only the core dialects are known. Generic
    /// form from another version of MLIR often is. Finding that out reads the text again.
    fn advise_on_dialects(
        &self,
        error: Diagnostic,
        ir: &Ir,
        dialects: &Registry,
        flags: &Flags<'_>,
    ) -> Diagnostic {
        if !flags.allow_unregistered || flags.check.is_some() || flags.dialects.loads_any() {
            return error;
        }
        let core = crate::dialects::registry();
        let known = dialects.dialects().into_iter().filter(|name| ir.has_dialect(name));
        let (kept, others): (Vec<_>, Vec<_>) = known.partition(|name| core.has_dialect(name));
        if others.is_empty() {
            return error;
        }
        let ctx = Context::with_dialects(dialects.clone(), &kept).expect("the registry has them");
        let mut trial = Ir::new(&ctx);
        let _silenced = trial.handlers_mut().collect();
        if self.read(&mut trial, flags, &mut Timing::new()).is_err() {
            return error;
        }
        let location = error.location();
        error.note_at(location, format_args!(
            "if the text is for another version of this dialect, --dialects={} keeps its ops as unknown ones",
            kept.join(",")
        ))
    }

    fn mismatches(&self, ir: &Ir, emitted: Vec<Diagnostic>, check: Check) -> Vec<Diagnostic> {
        let text =
            if self.is_bytecode { &[] } else { &self.text.as_ref()[self.column as usize - 1..] };
        match (Expectations::parse(ir, &*self.file, text, self.line), check) {
            (Ok(expectations), Check::All) => expectations.mismatches(ir, &emitted),
            (Ok(expectations), Check::OnlyExpected) => expectations.unmet(ir, &emitted),
            (Err(error), _) => vec![error],
        }
    }
}

/// Runs the passes, and returns the module to print.
fn transform(
    ir: &mut Ir,
    module: Op,
    flags: &Flags<'_>,
    timing: &mut Timing,
    stderr: &mut dyn Write,
) -> Result<Op, Diagnostic> {
    if flags.verifies_round_trip {
        round_trip::verify(ir, module)?;
    }
    let location = module.loc(ir);
    flags.passes.run(ir, module, flags.print, timing, stderr)?;
    if !module.is_live(ir) {
        return Err(Diagnostic::error(location, "a pass has erased the module"));
    }
    Ok(module)
}

//! Parsing, verifying and transforming one part of the input.

use std::io::Write;

use super::flags::{Check, Flags};
use crate::diagnostic::{Diagnostic, Expectations};
use crate::ir::{Ir, Op};
use crate::pass::Timing;
use crate::text::ParseOptions;

/// A whole file, or what lies between two of its split markers.
pub(super) struct Part<'a> {
    pub(super) file: &'a [u8],
    /// From the start of the line on which the part starts.
    pub(super) text: &'a [u8],
    pub(super) line: u32,
    pub(super) column: u32,
}

impl Part<'_> {
    /// The module to print, if there is one, and the diagnostics to show.
    pub(super) fn process(
        &self,
        ir: &mut Ir,
        flags: &Flags<'_>,
        timing: &mut Timing,
        stderr: &mut dyn Write,
    ) -> (Option<Op>, Vec<Diagnostic>) {
        let collector = ir.handlers_mut().collect();
        let result = self.compile(ir, flags, timing, stderr);
        let module = result.as_ref().ok().copied();
        let mut emitted = collector.take();
        emitted.extend(result.err());
        match flags.check {
            Some(check) => (module, self.mismatches(ir, emitted, check)),
            None => (module, emitted),
        }
    }

    /// The steps from text to the module that is printed.
    fn compile(
        &self,
        ir: &mut Ir,
        flags: &Flags<'_>,
        timing: &mut Timing,
        stderr: &mut dyn Write,
    ) -> Result<Op, Diagnostic> {
        let mut options =
            ParseOptions::new().file_name(self.file).starting_at(self.line, self.column);
        if flags.allow_unregistered {
            options = options.allow_unregistered_dialects();
        }
        let module = timing.measure("Parser", || ir.parse_with(self.text, options))?;
        timing.measure("Verifier", || module.verify(ir))?;
        let location = module.loc(ir);
        flags.passes.run(ir, module, flags.print, timing, stderr)?;
        if !module.is_live(ir) {
            return Err(Diagnostic::error(location, "a pass has erased the module"));
        }
        Ok(module)
    }

    fn mismatches(&self, ir: &Ir, emitted: Vec<Diagnostic>, check: Check) -> Vec<Diagnostic> {
        let text = &self.text[self.column as usize - 1..];
        match (Expectations::parse(ir, self.file, text, self.line), check) {
            (Ok(expectations), Check::All) => expectations.mismatches(ir, &emitted),
            (Ok(expectations), Check::OnlyExpected) => expectations.unmet(ir, &emitted),
            (Err(error), _) => vec![error],
        }
    }
}

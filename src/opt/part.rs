//! What is done to each part of the input, up to printing.

use super::flags::{Check, Flags};
use crate::diagnostic::{Diagnostic, Expectations};
use crate::ir::{Ir, Op};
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
    pub(super) fn process(&self, ir: &mut Ir, flags: &Flags) -> (Option<Op>, Vec<Diagnostic>) {
        let result = self.compile(ir, flags);
        let module = result.as_ref().ok().copied();
        let emitted = Vec::from_iter(result.err());
        match flags.check {
            Some(check) => (module, self.mismatches(ir, emitted, check)),
            None => (module, emitted),
        }
    }

    /// The steps from text to the module that is printed.
    fn compile(&self, ir: &mut Ir, flags: &Flags) -> Result<Op, Diagnostic> {
        let mut options =
            ParseOptions::new().file_name(self.file).starting_at(self.line, self.column);
        if flags.allow_unregistered {
            options = options.allow_unregistered_dialects();
        }
        let module = ir.parse_with(self.text, options)?;
        module.verify(ir)?;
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

//! Printing the IR between passes.

use std::io::{self, Write};

use super::report::write_report;
use crate::diagnostic::Diagnostic;
use crate::ir::Ir;
use crate::pass::{Instrumentation, Pass, Site};
use crate::text::PrintOptions;

/// Prints the op of each pass under a header, at a cost that is linear in that op.
#[doc(alias = "enableIRPrinting")]
#[derive(Debug)]
#[must_use]
pub struct PrintIr<W = io::Stderr> {
    moment: Moment,
    options: PrintOptions,
    out: W,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Moment {
    Before,
    After,
}

impl PrintIr {
    /// Prints before each pass, to standard error.
    pub fn before_all() -> Self {
        Self { moment: Moment::Before, options: PrintOptions::new(), out: io::stderr() }
    }

    /// Prints after each pass, to standard error.
    pub fn after_all() -> Self {
        Self { moment: Moment::After, ..Self::before_all() }
    }
}

impl<W: Write> PrintIr<W> {
    /// Prints with these options. An op that has a parent always gets a local scope.
    pub fn with_options(self, options: PrintOptions) -> Self {
        Self { options, ..self }
    }

    /// Prints to `out`.
    pub fn with_writer<V: Write>(self, out: V) -> PrintIr<V> {
        PrintIr { moment: self.moment, options: self.options, out }
    }

    /// Prints if this is its moment.
    fn dump(
        &mut self,
        moment: Moment,
        ir: &Ir,
        pass: &dyn Pass,
        site: Site<'_>,
    ) -> Result<(), Diagnostic> {
        if moment != self.moment {
            return Ok(());
        }
        let (op, remark) = (site.op, site.failure.map_or("", |_| " Failed"));
        write_report(ir, &mut self.out, |out| {
            let (title, name) = (pass.title(), pass.name());
            writeln!(out, "// -----// IR Dump {moment:?} {title}{remark} ({name}) //----- //")?;
            if op.is_live(ir) {
                let options =
                    op.parent_block(ir).map_or(self.options, |_| self.options.local_scope());
                op.display(ir).with_options(options).write_to(&mut *out)?;
            } else {
                write!(out, "// The op has been erased.")?;
            }
            out.write_all(b"\n\n")
        })
    }
}

impl<W: Write> Instrumentation for PrintIr<W> {
    fn before_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        self.dump(Moment::Before, ir, pass, site)
    }

    fn after_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        self.dump(Moment::After, ir, pass, site)
    }
}

//! Printing the IR between passes.

use std::io::{self, Write};

use super::report::Output;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::Ir;
use crate::pass::{Instrumentation, Pass, Report, Site};
use crate::text::PrintOptions;

/// An instrumentation that prints the op before or after each pass, in time linear in that op.
#[doc(alias = "enableIRPrinting")]
#[derive(Debug)]
#[must_use]
pub struct PrintIr<W = io::Stderr> {
    when: When,
    options: PrintOptions,
    out: Output<W>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    Before,
    After,
}

impl PrintIr {
    /// Prints before each pass, to standard error.
    pub fn before_all() -> Self {
        Self { when: When::Before, options: PrintOptions::new(), out: Output::Writer(io::stderr()) }
    }

    /// Prints after each pass, to standard error.
    pub fn after_all() -> Self {
        Self { when: When::After, ..Self::before_all() }
    }
}

impl<W: Write> PrintIr<W> {
    /// Prints with these options. An op that has a parent always gets a local scope.
    pub fn with_options(self, options: PrintOptions) -> Self {
        Self { options, ..self }
    }

    /// Prints to `out`.
    pub fn with_writer<V: Write>(self, out: V) -> PrintIr<V> {
        PrintIr { when: self.when, options: self.options, out: Output::Writer(out) }
    }

    /// Prints the op, if `when` is the time that this instrumentation is for.
    fn dump(
        &mut self,
        when: When,
        ir: &Ir,
        pass: &dyn Pass,
        site: Site<'_>,
    ) -> Result<(), Diagnostic> {
        if when != self.when {
            return Ok(());
        }
        let (op, remark) = (site.op, site.failure.map_or("", |_| " Failed"));
        self.out.write(ir, |out| {
            let (title, name) = (pass.title(), pass.name());
            writeln!(out, "// -----// IR Dump {when:?} {title}{remark} ({name}) //----- //")?;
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
        self.dump(When::Before, ir, pass, site)
    }

    fn after_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        self.dump(When::After, ir, pass, site)
    }

    fn for_worker(&mut self) -> Option<Box<dyn Instrumentation + Send>> {
        Some(Box::new(PrintIr {
            when: self.when,
            options: self.options,
            out: Output::for_worker(),
        }))
    }

    fn take_report(&mut self) -> Option<Report> {
        self.out.take_report()
    }

    fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
        self.out.add_report(ctx, report)
    }
}

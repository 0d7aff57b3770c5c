//! Observers of a running pipeline, and the one that prints the IR.

use std::io::{self, Write};

use super::{Pass, Pipeline, write_report};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::text::PrintOptions;

/// Hooks around each pass and each nested pipeline. An error from one stops the pipeline.
///
/// Give the manager `&mut instrumentation` to read what it has gathered afterwards.
#[doc(alias = "PassInstrumentation")]
pub trait Instrumentation {
    /// A nested pipeline is about to run on an op.
    fn before_pipeline(&mut self, _ir: &Ir, _pipeline: &Pipeline<'_>, _site: Site) {}

    /// It has run, to its end or not.
    fn after_pipeline(&mut self, _ir: &Ir, _pipeline: &Pipeline<'_>, _site: Site) {}

    /// A pass is about to run.
    fn before_pass(&mut self, _ir: &Ir, _pass: &dyn Pass, _site: Site) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// It has run, and what it changed has been verified. `failure` is the error of either step.
    #[doc(alias = "runAfterPassFailed")]
    fn after_pass(
        &mut self,
        _ir: &Ir,
        _pass: &dyn Pass,
        _site: Site,
        _failure: Option<&Diagnostic>,
    ) -> Result<(), Diagnostic> {
        Ok(())
    }
}

/// Where a pass or a nested pipeline runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// The op that it runs on. Afterwards, that may no longer be [live](Op::is_live).
    pub op: Op,
    /// The number of its step in the pipeline around it, which tells two uses of a pass apart.
    pub position: usize,
}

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

    fn dump(&mut self, ir: &Ir, pass: &dyn Pass, op: Op, remark: &str) -> Result<(), Diagnostic> {
        write_report(ir, &mut self.out, |out| {
            let (moment, title, name) = (self.moment, pass.title(), pass.name());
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
    fn before_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site) -> Result<(), Diagnostic> {
        match self.moment {
            Moment::Before => self.dump(ir, pass, site.op, ""),
            Moment::After => Ok(()),
        }
    }

    fn after_pass(
        &mut self,
        ir: &Ir,
        pass: &dyn Pass,
        site: Site,
        failure: Option<&Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match self.moment {
            Moment::Before => Ok(()),
            Moment::After => self.dump(ir, pass, site.op, failure.map_or("", |_| " Failed")),
        }
    }
}

impl<I: Instrumentation + ?Sized> Instrumentation for &mut I {
    fn before_pipeline(&mut self, ir: &Ir, pipeline: &Pipeline<'_>, site: Site) {
        (**self).before_pipeline(ir, pipeline, site);
    }

    fn after_pipeline(&mut self, ir: &Ir, pipeline: &Pipeline<'_>, site: Site) {
        (**self).after_pipeline(ir, pipeline, site);
    }

    fn before_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site) -> Result<(), Diagnostic> {
        (**self).before_pass(ir, pass, site)
    }

    fn after_pass(
        &mut self,
        ir: &Ir,
        pass: &dyn Pass,
        site: Site,
        failure: Option<&Diagnostic>,
    ) -> Result<(), Diagnostic> {
        (**self).after_pass(ir, pass, site, failure)
    }
}

//! Printing the IR between passes.

use std::io::{self, Write};

use super::report::Output;
use crate::analysis::Equivalence;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Instrumentation, Pass, Report, Site};
use crate::text::PrintOptions;

/// An instrumentation that prints the op before or after passes, in time linear in that op.
#[doc(alias = "enableIRPrinting")]
#[derive(Debug)]
#[must_use]
pub struct PrintIr<W = io::Stderr> {
    settings: Settings,
    out: Output<W>,
    /// With `only_changes`, the hash of the op before the running pass.
    hash_before: Option<u64>,
    /// With `module_scope`, the outermost op and a description of the pass's op, from before the
    /// running pass.
    scope: Option<(Op, String)>,
}

#[derive(Clone, Debug)]
struct Settings {
    when: When,
    /// `None` for all.
    passes: Option<Vec<String>>,
    only_changes: bool,
    only_failures: bool,
    module_scope: bool,
    options: PrintOptions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    Before,
    After,
}

impl PrintIr {
    /// Prints before each pass, to standard error.
    pub fn before_all() -> Self {
        Self::at(When::Before)
    }

    /// Prints after each pass, to standard error.
    pub fn after_all() -> Self {
        Self::at(When::After)
    }

    /// Prints before the passes with these [names](Pass::name), to standard error.
    pub fn before(passes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::before_all().only_for(passes)
    }

    /// Prints after the passes with these [names](Pass::name), to standard error.
    pub fn after(passes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::after_all().only_for(passes)
    }

    /// Prints after a pass that fails or leaves invalid IR, to standard error.
    #[doc(alias = "printAfterOnlyOnFailure")]
    pub fn after_failure() -> Self {
        let mut dump = Self::after_all();
        dump.settings.only_failures = true;
        dump
    }

    fn at(when: When) -> Self {
        let settings = Settings {
            when,
            passes: None,
            only_changes: false,
            only_failures: false,
            module_scope: false,
            options: PrintOptions::new(),
        };
        Self::new(settings, Output::Writer(io::stderr()))
    }

    fn only_for(mut self, passes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.passes = Some(passes.into_iter().map(Into::into).collect());
        self
    }
}

impl<W: Write> PrintIr<W> {
    fn new(settings: Settings, out: Output<W>) -> Self {
        Self { settings, out, hash_before: None, scope: None }
    }

    /// Prints after a pass only if it has changed its op, or failed. To tell, it hashes the op before
    /// and after. This does not affect what is printed before a pass.
    #[doc(alias = "printAfterOnlyOnChange")]
    pub fn only_changes(mut self) -> Self {
        self.settings.only_changes = self.settings.when == When::After;
        self
    }

    /// Prints the outermost op around the pass's op, each time in full. Nested pipelines then run on
    /// one thread.
    #[doc(alias = "printModuleScope")]
    pub fn module_scope(mut self) -> Self {
        self.settings.module_scope = true;
        self
    }

    /// Prints with these options. An op that has a parent always gets a local scope.
    pub fn with_options(mut self, options: PrintOptions) -> Self {
        self.settings.options = options;
        self
    }

    /// Prints to `out`.
    pub fn with_writer<V: Write>(self, out: V) -> PrintIr<V> {
        PrintIr::new(self.settings, Output::Writer(out))
    }

    fn is_for(&self, pass: &dyn Pass) -> bool {
        self.settings.passes.as_ref().is_none_or(|all| all.iter().any(|name| name == pass.name()))
    }

    fn dump(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        let Settings { when, options, .. } = self.settings;
        let (op, place) = match self.scope.take() {
            Some((outermost, _)) if site.op.is_live(ir) => (outermost, describe(site.op, ir)),
            Some(before) => before,
            None => (site.op, String::new()),
        };
        let remark = site.failure.map_or("", |_| " Failed");
        self.out.write(ir, |out| {
            let (title, name) = (pass.title(), pass.name());
            writeln!(
                out,
                "// -----// IR Dump {when:?} {title}{remark} ({name}){place} //----- //"
            )?;
            if op.is_live(ir) {
                let options = op.parent_block(ir).map_or(options, |_| options.local_scope());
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
        if !self.is_for(pass) {
            return Ok(());
        }
        if self.settings.module_scope {
            let outermost = site.op.ancestors(ir).last().unwrap_or(site.op);
            self.scope = Some((outermost, describe(site.op, ir)));
        }
        if self.settings.only_changes {
            self.hash_before = hash(site.op, ir);
        }
        if self.settings.when == When::Before { self.dump(ir, pass, site) } else { Ok(()) }
    }

    fn after_pass(&mut self, ir: &Ir, pass: &dyn Pass, site: Site<'_>) -> Result<(), Diagnostic> {
        let Settings { when, only_changes, only_failures, .. } = self.settings;
        if when != When::After || !self.is_for(pass) {
            return Ok(());
        }
        let is_left_out = site.failure.is_none()
            && (only_failures || (only_changes && hash(site.op, ir) == self.hash_before));
        if is_left_out { Ok(()) } else { self.dump(ir, pass, site) }
    }

    fn for_worker(&mut self) -> Option<Box<dyn Instrumentation + Send>> {
        // A worker has only an excerpt of the module.
        if self.settings.module_scope {
            return None;
        }
        Some(Box::new(PrintIr::new(self.settings.clone(), Output::for_worker())))
    }

    fn take_report(&mut self) -> Option<Report> {
        self.out.take_report()
    }

    fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
        self.out.add_report(ctx, report)
    }
}

/// `None` if the op has been erased.
fn hash(op: Op, ir: &Ir) -> Option<u64> {
    op.is_live(ir).then(|| Equivalence::new().locations().hash_op(ir, op))
}

/// As in ` ('func.func' operation: @f)`.
fn describe(op: Op, ir: &Ir) -> String {
    let symbol = op.symbol_name(ir).map(|name| String::from_utf8_lossy(name.as_bytes(ir)));
    let symbol = symbol.map(|name| format!(": @{}", name.escape_debug())).unwrap_or_default();
    format!(" ('{}' operation{symbol})", op.name(ir).as_str(ir))
}

//! The IR as a Graphviz picture.

mod labels;
mod writer;

use std::io::{self, Write};

use self::writer::write_graph;
use super::report::Output;
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Options, Pass, Report};

/// `view-op-graph`: draws ops, uses and blocks in Graphviz's language, for `dot -Tsvg`.
///
/// An op is a box with its operands on top and its results below, named as in the text. A block is
/// a frame headed by its label and arguments. Uses are thin arrows, and branches bold blue ones.
#[derive(Debug)]
#[must_use]
pub struct ViewOpGraph<W = io::Stderr> {
    style: Style,
    out: Output<W>,
}

#[derive(Clone, Copy, Debug)]
struct Style {
    max_label: usize,
    attributes: bool,
    types: bool,
    uses: bool,
    order: bool,
}

impl ViewOpGraph {
    /// Writes to standard error.
    pub fn new() -> Self {
        let style =
            Style { max_label: 32, attributes: true, types: true, uses: true, order: false };
        Self { style, out: Output::Writer(io::stderr()) }
    }
}

impl Default for ViewOpGraph {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Write> ViewOpGraph<W> {
    /// Writes to `out`.
    pub fn with_writer<V: Write>(self, out: V) -> ViewOpGraph<V> {
        ViewOpGraph { style: self.style, out: Output::Writer(out) }
    }
}

impl<W: Write> Pass for ViewOpGraph<W> {
    fn name(&self) -> &str {
        "view-op-graph"
    }

    fn title(&self) -> &str {
        "ViewOpGraph"
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        let Style { max_label, attributes, types, uses, order } = &mut self.style;
        options.add(
            "max-label-len",
            "Cut attributes and types after this many characters",
            max_label,
        );
        options.add("print-attrs", "Show properties and attributes", attributes);
        options.add("print-result-types", "Show the types of values", types);
        options.add("print-data-flow-edges", "Join each value to its uses", uses);
        options.add("print-control-flow-edges", "Join each op to the next", order);
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(ViewOpGraph { style: self.style, out: Output::for_worker() }))
    }

    fn take_report(&mut self) -> Option<Report> {
        self.out.take_report()
    }

    fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
        self.out.add_report(ctx, report)
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.out.write(ir, |out| write_graph(ir, root, self.style, out))
    }
}

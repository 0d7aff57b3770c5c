//! Counting ops by name.

use std::io::{self, Write};

use hashbrown::HashMap;

use super::report::{Output, json_string};
use crate::context::{Context, Escaped};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Options, Pass, Report};

/// `print-op-stats`: lists how many ops there are of each name.
#[derive(Debug)]
#[must_use]
pub struct PrintOpStats<W = io::Stderr> {
    json: bool,
    out: Output<W>,
}

impl PrintOpStats {
    /// Writes a table to standard error.
    pub fn new() -> Self {
        Self { json: false, out: Output::Writer(io::stderr()) }
    }
}

impl Default for PrintOpStats {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Write> PrintOpStats<W> {
    /// Writes a JSON object, as the option `json` does.
    pub fn json(self) -> Self {
        Self { json: true, ..self }
    }

    /// Writes to `out`.
    pub fn with_writer<V: Write>(self, out: V) -> PrintOpStats<V> {
        PrintOpStats { json: self.json, out: Output::Writer(out) }
    }
}

impl<W: Write> Pass for PrintOpStats<W> {
    fn name(&self) -> &str {
        "print-op-stats"
    }

    fn title(&self) -> &str {
        "PrintOpStats"
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        options.add("json", "Write a JSON object, not a table", &mut self.json);
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(PrintOpStats { json: self.json, out: Output::for_worker() }))
    }

    fn take_report(&mut self) -> Option<Report> {
        self.out.take_report()
    }

    fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
        self.out.add_report(ctx, report)
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        let mut counts = HashMap::new();
        root.walk(ir).for_each(|op| *counts.entry(op.name(ir)).or_insert(0) += 1);
        let mut counts: Vec<_> = counts.into_iter().map(|(name, n)| (name.as_str(ir), n)).collect();
        counts.sort_unstable();
        let write = if self.json { write_json } else { write_table };
        self.out.write(ir, |out| write(&counts, out))
    }
}

/// One very long name must not lengthen every line.
const MAX_COLUMN: usize = 128;

fn write_table(counts: &[(&str, usize)], out: &mut dyn Write) -> io::Result<()> {
    let split = |&(name, count): &(&str, usize)| {
        let name = Escaped(name.as_bytes()).to_string();
        let dot = name.find('.').filter(|dot| dot + 1 < name.len());
        let (dialect, rest) = name.split_at(dot.map_or(0, |dot| dot + 1));
        (dialect.to_owned(), rest.to_owned(), count)
    };
    let rows: Vec<_> = counts.iter().map(split).collect();
    let left = rows.iter().map(|row| row.0.len()).fold(1, usize::max).min(MAX_COLUMN);
    let right = rows.iter().map(|row| row.1.len()).fold(0, usize::max).min(MAX_COLUMN);
    writeln!(out, "Operations encountered:\n{:-<23}", "")?;
    rows.iter()
        .try_for_each(|(dialect, rest, n)| writeln!(out, "  {dialect:>left$}{rest:<right$} , {n}"))
}

fn write_json(counts: &[(&str, usize)], out: &mut dyn Write) -> io::Result<()> {
    for (index, (name, count)) in counts.iter().enumerate() {
        let opening = if index == 0 { '{' } else { ',' };
        write!(out, "{opening}\n  {} : {count}", json_string(name))?;
    }
    writeln!(out, "\n}}")
}

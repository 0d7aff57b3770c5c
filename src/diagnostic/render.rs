//! Rendering diagnostics with source excerpts.
//!
//! Everything that may come from the input (file names, messages, source lines) is escaped when it
//! is written.

use std::cmp::Ordering;
use std::io::{self, IsTerminal, Write};
use std::{env, fmt};

use hashbrown::{HashMap, HashSet};

use super::message::Message;
use super::source::{Excerpt, Source};
use super::{Diagnostic, Severity};
use crate::context::{Context, Escaped, FilePosition, Location, LocationKind};

/// Shows diagnostics with the source lines that they point at.
///
/// A diagnostic is shown at the first file position in its location. The callers of a call site,
/// and the other parts of a fused location, follow as notes. A range is underlined up to the end
/// of its first line.
///
/// ```
/// use ixir::context::{Context, Location};
/// use ixir::diagnostic::{Diagnostic, Renderer};
///
/// let ctx = Context::default();
/// let mut renderer = Renderer::new();
/// renderer.add_source("a.mlir", "return %x");
/// let error = Diagnostic::error(Location::file(&ctx, "a.mlir", 1, 8), "no such value");
/// assert_eq!(
///     renderer.display(&ctx, &error).to_string(),
///     "a.mlir:1:8: error: no such value\nreturn %x\n       ^\n",
/// );
/// ```
#[doc(alias = "SourceMgrDiagnosticHandler")]
#[derive(Default)]
pub struct Renderer<'a> {
    sources: HashMap<Box<[u8]>, Source<'a>>,
    colored: bool,
}

impl<'a> Renderer<'a> {
    /// A renderer of plain text, with no sources yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A renderer that uses colour if standard error is a terminal, unless `NO_COLOR` or `TERM`
    /// says not to.
    pub fn for_stderr() -> Self {
        let colored = io::stderr().is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|value| value != "dumb");
        Self { colored, ..Self::default() }
    }

    /// Turns on ANSI colours.
    #[must_use]
    pub fn colored(self) -> Self {
        Self { colored: true, ..self }
    }

    /// Adds the text, borrowed or owned, of the file that locations call `name`. It replaces any
    /// earlier text of that name. The renderer never opens a file itself.
    pub fn add_source(
        &mut self,
        name: impl AsRef<[u8]>,
        text: impl AsRef<[u8]> + Send + Sync + 'a,
    ) {
        self.sources.insert(name.as_ref().into(), Source::new(text));
    }

    /// Displays `diagnostic` and its notes, ending with a newline. The first diagnostic that points
    /// into a source takes time linear in that source.
    ///
    /// # Panics
    /// When displayed, if a location belongs to another context.
    pub fn display(&self, ctx: &Context, diagnostic: &Diagnostic) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            self.write(f, ctx, diagnostic)?;
            diagnostic.notes().iter().try_for_each(|note| self.write(f, ctx, note))
        })
    }

    /// Writes `diagnostic` to standard error in one piece, so that threads do not interleave.
    ///
    /// # Panics
    /// If a location belongs to another context.
    pub fn eprint(&self, ctx: &Context, diagnostic: &Diagnostic) {
        // There is nowhere left to report a failure to.
        _ = io::stderr().write_all(self.display(ctx, diagnostic).to_string().as_bytes());
    }

    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        ctx: &Context,
        diagnostic: &Diagnostic,
    ) -> fmt::Result {
        let mut found = Spans::default();
        found.collect(ctx, diagnostic.location(), FUSED);
        if let (None, Some(name)) = (found.spans.first(), found.name) {
            write!(f, "{}: ", self.paint(BOLD, format_args!("\"{}\"", Escaped(name))))?;
        }
        let mut spans = found.spans.iter();
        self.write_entry(
            f,
            spans.next().map(|&(span, _)| span),
            diagnostic.severity(),
            diagnostic.message(),
        )?;
        for &(span, role) in spans.by_ref().take(MAX_FURTHER_PLACES) {
            self.write_entry(f, Some(span), Severity::Note, role)?;
        }
        match spans.next() {
            Some(_) => self.write_entry(f, None, Severity::Note, "further places are left out"),
            None => Ok(()),
        }
    }

    fn write_entry(
        &self,
        f: &mut fmt::Formatter<'_>,
        span: Option<Span<'_>>,
        severity: Severity,
        message: &str,
    ) -> fmt::Result {
        if let Some(span) = span {
            write!(f, "{}: ", self.paint(BOLD, span.start))?;
        }
        let color = match severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Remark => "1;34",
            Severity::Note => "1;36",
        };
        writeln!(f, "{}: {}", self.paint(color, severity), self.paint(BOLD, Message(message)))?;
        let excerpt = span.and_then(|Span { start, end_column }| {
            self.sources.get(start.file)?.excerpt(start.line, start.column..end_column)
        });
        let Some(Excerpt { text, indent, width }) = excerpt else { return Ok(()) };
        writeln!(f, "{text}\n{:indent$}{}", "", self.paint(color, format_args!("{:~<width$}", '^')))
    }

    fn paint(&self, style: &str, text: impl fmt::Display) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if self.colored { write!(f, "\x1b[{style}m{text}\x1b[0m") } else { text.fmt(f) }
        })
    }
}

impl fmt::Debug for Renderer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("colored", &self.colored).finish_non_exhaustive()
    }
}

const BOLD: &str = "1";
const CALLER: &str = "called from here";
const FUSED: &str = "also comes from here";
const MAX_FURTHER_PLACES: usize = 10;

/// A position, and how far the underline goes on its line.
#[derive(Clone, Copy)]
struct Span<'a> {
    start: FilePosition<'a>,
    end_column: u32,
}

/// The first few distinct positions in a location, each with the note that says how it was reached.
#[derive(Default)]
struct Spans<'a> {
    spans: Vec<(Span<'a>, &'static str)>,
    /// The first name, which is shown if there is no position.
    name: Option<&'a [u8]>,
    seen: HashSet<Location>,
}

impl<'a> Spans<'a> {
    /// `None` once there are more positions than can be shown.
    fn collect(&mut self, ctx: &'a Context, location: Location, role: &'static str) -> Option<()> {
        if !self.seen.insert(location) {
            return Some(());
        }
        match location.kind(ctx) {
            LocationKind::Unknown => {}
            LocationKind::File(start) => {
                self.spans.push((Span { start, end_column: start.column }, role));
            }
            LocationKind::FileRange { start, end_line, end_column } => {
                let end_column = match end_line.cmp(&start.line) {
                    Ordering::Less => start.column,
                    Ordering::Equal => end_column,
                    Ordering::Greater => u32::MAX,
                };
                self.spans.push((Span { start, end_column }, role));
            }
            LocationKind::Name { name, child } => {
                self.name.get_or_insert(name.as_bytes(ctx));
                self.collect(ctx, child, role)?;
            }
            LocationKind::CallSite { callee, caller } => {
                self.collect(ctx, callee, role)?;
                self.collect(ctx, caller, CALLER)?;
            }
            LocationKind::Fused { locations, .. } => {
                for &part in locations {
                    self.collect(ctx, part, role)?;
                }
            }
        }
        (self.spans.len() <= 1 + MAX_FURTHER_PLACES).then_some(())
    }
}

//! Output of the passes and instrumentations that print something.

use std::fmt;
use std::io::{self, Write};

use crate::context::{Context, Location};
use crate::diagnostic::Diagnostic;
use crate::pass::Report;

/// Where the text goes.
#[derive(Debug)]
pub(super) enum Output<W> {
    Writer(W),
    /// In a worker's copy, the text that has yet to be sent to the original.
    Buffer(Vec<u8>),
}

impl Output<io::Sink> {
    pub(super) fn for_worker() -> Self {
        Self::Buffer(Vec::new())
    }
}

impl<W: Write> Output<W> {
    /// Writes through a buffer. A broken pipe is ignored, so that compilation goes on.
    pub(super) fn write(
        &mut self,
        ctx: &Context,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let written = match self {
            Self::Writer(out) => {
                let mut out = io::BufWriter::new(out);
                write(&mut out).and_then(|()| out.flush())
            }
            Self::Buffer(text) => write(text),
        };
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostic::error(
                Location::unknown(ctx),
                format_args!("cannot write the report: {error}"),
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn take_report(&mut self) -> Option<Report> {
        match self {
            Self::Buffer(text) if !text.is_empty() => Some(Box::new(std::mem::take(text))),
            _ => None,
        }
    }

    pub(super) fn add_report(&mut self, ctx: &Context, report: Report) -> Result<(), Diagnostic> {
        let text = report.downcast::<Vec<u8>>().expect("a copy reports its text");
        self.write(ctx, |out| out.write_all(&text))
    }
}

/// The three lines that open a report.
pub(super) fn write_heading(f: &mut fmt::Formatter<'_>, title: &str) -> fmt::Result {
    let rule = format!("==={:-<73}===", "");
    writeln!(f, "{rule}\n{:25}... {title} ...\n{rule}", "")
}

/// `text` as a JSON string, in ASCII.
pub(super) fn json_string(text: &str) -> impl fmt::Display {
    fmt::from_fn(|f| {
        f.write_str("\"")?;
        for unit in text.encode_utf16() {
            match u8::try_from(unit).map(char::from) {
                Ok(c @ ('"' | '\\')) => write!(f, "\\{c}")?,
                Ok(c @ ' '..='~') => write!(f, "{c}")?,
                _ => write!(f, "\\u{unit:04x}")?,
            }
        }
        f.write_str("\"")
    })
}

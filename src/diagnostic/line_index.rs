//! From byte offsets in a source to locations.

use std::ops::Range;

use super::source::line_starts;
use crate::context::{Context, FileName, Location};

/// Turns byte offsets in one source file, such as a lexer gives, into [`Location`]s.
///
/// It counts lines and columns as a [`Renderer`](super::Renderer) does, and does not keep the text.
///
/// ```
/// use ixir::context::{Context, Location};
/// use ixir::diagnostic::LineIndex;
///
/// let ctx = Context::default();
/// let lines = LineIndex::new(&ctx, "a.toy", "one\ntwo");
/// assert_eq!(lines.location(5), Location::file(&ctx, "a.toy", 2, 2));
/// ```
#[doc(alias = "SourceMgr", alias = "getEncodedSourceLocation")]
#[derive(Clone, Debug)]
pub struct LineIndex {
    ctx: Context,
    file: FileName,
    line_starts: Vec<usize>,
    len: usize,
}

impl LineIndex {
    /// Indexes `text`, the contents of the file that locations will call `name`. Linear in it.
    pub fn new(ctx: &Context, name: impl AsRef<[u8]>, text: impl AsRef<[u8]>) -> Self {
        let (file, text) = (FileName::new(ctx, name.as_ref()), text.as_ref());
        Self { ctx: ctx.clone(), file, line_starts: line_starts(text), len: text.len() }
    }

    /// The location of the byte at `offset`, or of the end of the text. Logarithmic in the lines.
    ///
    /// # Panics
    /// If `offset` is past the end.
    #[track_caller]
    pub fn location(&self, offset: usize) -> Location {
        let (line, column) = self.line_and_column(offset);
        Location::in_file(&self.ctx, self.file, line, column)
    }

    /// The location of a range of bytes, which a renderer underlines. Unlike a single position, a
    /// range is interned, so it costs a hash lookup and stays in the context.
    ///
    /// # Panics
    /// If the range runs backwards or past the end.
    #[track_caller]
    pub fn range(&self, bytes: Range<usize>) -> Location {
        assert!(bytes.start <= bytes.end, "the range {bytes:?} runs backwards");
        let (start, end) = (self.line_and_column(bytes.start), self.line_and_column(bytes.end));
        Location::range_in_file(&self.ctx, self.file, start, end)
    }

    #[track_caller]
    fn line_and_column(&self, offset: usize) -> (u32, u32) {
        assert!(offset <= self.len, "offset {offset} is past the end of {} bytes", self.len);
        // The first line starts after any byte order mark.
        let offset = offset.max(self.line_starts[0]);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let saturated = |count| u32::try_from(count).unwrap_or(u32::MAX);
        (saturated(line), saturated(1 + offset - self.line_starts[line - 1]))
    }
}

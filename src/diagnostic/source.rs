//! Source text, and the excerpts of it that diagnostics show.
//!
//! Lines are indexed once, on first use. After that an excerpt takes constant time, however long
//! its line.

use std::iter::{once, repeat_n};
use std::ops::Range;
use std::sync::OnceLock;

use unicode_width::UnicodeWidthStr;

use crate::context::Escaped;

/// What some editors put before UTF-8 text. Columns do not count it.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Source<'a> {
    text: Box<dyn AsRef<[u8]> + Send + Sync + 'a>,
    line_starts: OnceLock<Vec<usize>>,
}

/// A line, or part of one, that is safe to print.
pub(super) struct Excerpt {
    pub(super) text: String,
    /// The number of terminal cells before the marked range.
    pub(super) indent: usize,
    /// The number of cells that the marked range covers.
    pub(super) width: usize,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: impl AsRef<[u8]> + Send + Sync + 'a) -> Self {
        Source { text: Box::new(text), line_starts: OnceLock::new() }
    }

    /// The text around the start of the byte `columns` of `line`, all counted from one. `None` if
    /// there is no such line.
    pub(super) fn excerpt(&self, line: u32, columns: Range<u32>) -> Option<Excerpt> {
        let line = self.line(line)?;
        let offset =
            |column: u32| char_start(line, line.len().min(column.saturating_sub(1) as usize));
        let caret = offset(columns.start);
        let start = caret.saturating_sub(MAX_BYTES / 2).min(line.len().saturating_sub(MAX_BYTES));
        let (start, end) =
            (char_start(line, start), char_start(line, line.len().min(start + MAX_BYTES)));

        let mut text = String::from(if start > 0 { "..." } else { "" });
        push_expanded(&mut text, &line[start..caret]);
        let indent = text.width();
        let marked_end = offset(columns.end).clamp(caret, end);
        push_expanded(&mut text, &line[caret..marked_end]);
        let width = text.width().saturating_sub(indent);
        push_expanded(&mut text, &line[marked_end..end]);
        text.push_str(if end < line.len() { "..." } else { "" });
        Some(Excerpt { text, indent, width })
    }

    fn line(&self, number: u32) -> Option<&[u8]> {
        let text = (*self.text).as_ref();
        let starts = self.line_starts.get_or_init(|| line_starts(text));
        let start = *starts.get(number.checked_sub(1)? as usize)?;
        let line = &text[start..starts.get(number as usize).map_or(text.len(), |next| next - 1)];
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }
}

/// The offset of each line, of which there is at least one.
pub(super) fn line_starts(text: &[u8]) -> Vec<usize> {
    let first = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    once(first).chain(memchr::memchr_iter(b'\n', text).map(|at| at + 1)).collect()
}

/// How much of a line is shown.
const MAX_BYTES: usize = 160;

const TAB_STOP: usize = 8;

/// Backs up from `at` to the first byte of its UTF-8 character.
fn char_start(line: &[u8], at: usize) -> usize {
    let starts_char = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    (at.saturating_sub(3)..=at).rfind(starts_char).unwrap_or(at)
}

/// Appends `bytes` escaped, and with spaces for tabs so that the caret lines up on any terminal.
fn push_expanded(text: &mut String, bytes: &[u8]) {
    for (index, piece) in bytes.split(|&byte| byte == b'\t').enumerate() {
        if index > 0 {
            text.extend(repeat_n(' ', TAB_STOP - text.width() % TAB_STOP));
        }
        text.push_str(&Escaped(piece).to_string());
    }
}

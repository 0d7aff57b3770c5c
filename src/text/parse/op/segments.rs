//! Guessing from the layout of a text where the ops of its module start.
//!
//! Printers give those ops one indentation, and end a function with a line that starts with `}`.
//! A wrong guess costs only time, since the parser checks each.

use std::ops::Range;

use memchr::memchr_iter;

use crate::text::parse::Position;
use crate::threads::Threads;

/// The text is searched for one start in each window. A longer segment makes better use of its
/// parser's caches, and a shorter one balances the threads better.
const WINDOWS_PER_THREAD: usize = 16;
const WINDOW_LEN: Range<usize> = 1 << 16..1 << 20;

/// With [`Threads::Always`].
const TINY_WINDOW_LEN: usize = 40;

/// Text that probably holds whole ops. It ends where the next segment starts.
pub(super) struct Segment {
    pub(super) start: Position,
    pub(super) end: usize,
    pub(super) num_lines: usize,
}

/// The segments from `first` on, which is the start of an op. There are none unless it starts its
/// line.
pub(super) fn find(source: &[u8], first: Position, threads: Threads) -> Vec<Segment> {
    let indentation = &source[first.offset + 1 - first.column as usize..first.offset];
    if !indentation.iter().all(u8::is_ascii_whitespace) {
        return Vec::new();
    }
    let len = source.len() - first.offset;
    let window_len = match threads {
        Threads::Always => TINY_WINDOW_LEN,
        _ => (len / (WINDOWS_PER_THREAD * threads.count())).clamp(WINDOW_LEN.start, WINDOW_LEN.end),
    };
    let search = |number: usize| {
        let start = first.offset + number * window_len;
        search_window(source, start..source.len().min(start + window_len), indentation)
    };
    let (mut starts, mut line) = (vec![first], first.line);
    let windows = threads.map(len.div_ceil(window_len), search);
    for (number, (found, num_lines)) in windows.into_iter().enumerate() {
        if let Some((offset, lines_before)) = found.filter(|_| number != 0) {
            starts.push(Position { offset, line: line.saturating_add(lines_before), ..first });
        }
        line = line.saturating_add(num_lines);
    }
    starts.push(Position { offset: source.len(), line, ..first });
    let segment = |pair: &[Position]| Segment {
        start: pair[0],
        end: pair[1].offset,
        num_lines: (pair[1].line - pair[0].line) as usize + 1,
    };
    starts.windows(2).map(segment).collect()
}

/// Whether an op without results can start with this byte.
pub(super) fn starts_op(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'"'
}

/// Searches the lines after the line breaks in `window`. Returns the offset of an op with the number
/// of line breaks before it, and the number of all line breaks. An op after a `}` is preferred.
fn search_window(
    source: &[u8],
    window: Range<usize>,
    indentation: &[u8],
) -> (Option<(usize, u32)>, u32) {
    let mut breaks = memchr_iter(b'\n', &source[window.clone()]);
    let (mut found, mut num_breaks, mut follows_brace) = (None, 0, false);
    for at in breaks.by_ref() {
        num_breaks += 1;
        let line = &source[window.start + at + 1..];
        let Some(&byte) = line.get(indentation.len()).filter(|_| line.starts_with(indentation))
        else {
            continue;
        };
        if starts_op(byte) && (follows_brace || found.is_none()) {
            found = Some((source.len() - line.len() + indentation.len(), num_breaks));
            if follows_brace {
                break;
            }
        }
        follows_brace = byte == b'}' || (follows_brace && byte == b'\n');
    }
    (found, num_breaks + breaks.count() as u32)
}

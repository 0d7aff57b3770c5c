//! Moving through the source: punctuation, keywords, lists, positions and errors.

use std::fmt;

use super::{Parser, Result};
use crate::context::{Escaped, InvalidValue, Location};
use crate::diagnostic::Diagnostic;
use crate::text::chars::{bare_id_len, continues_bare_id};

/// A position in the text being parsed.
#[doc(alias = "SMLoc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// In bytes from the start of the text.
    pub offset: usize,
    /// Counted from one.
    pub line: u32,
    /// In bytes, counted from one.
    pub column: u32,
}

/// The methods for lists. They are a macro because `Parser` and `OpParser` each pass their own type
/// to `item`.
macro_rules! list_methods {
    () => {
        /// One item or more, with commas between them.
        #[doc(alias = "parseCommaSeparatedList")]
        #[inline(always)]
        pub fn comma_list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
            loop {
                item(self)?;
                if !self.eat(",") {
                    return Ok(());
                }
            }
        }

        /// Any number of items with commas between them, inside `open` and `close`.
        #[inline(always)]
        pub fn delimited_list(
            &mut self,
            open: &str,
            close: &str,
            item: impl FnMut(&mut Self) -> Result<()>,
        ) -> Result<()> {
            self.expect(open)?;
            if !self.at(close) {
                self.comma_list(item)?;
            }
            if self.eat(close) { Ok(()) } else { Err(self.expected_comma_or(close)) }
        }
    };
}
pub(super) use list_methods;

impl<'a> Parser<'a> {
    /// Where the next token starts.
    #[inline]
    pub fn position(&self) -> Position {
        self.cursor.position()
    }

    /// A position as a location in the file being parsed.
    #[inline]
    pub fn location_at(&self, at: Position) -> Location {
        Location::in_file(self.ctx, self.file, at.line, at.column)
    }

    /// The first byte of the next token, or zero at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte_at(self.cursor.offset)
    }

    /// Whether no token is left.
    #[inline]
    pub fn at_end(&self) -> bool {
        self.cursor.offset >= self.source.len()
    }

    /// Whether the next token is this punctuation, such as `(` or `->`.
    #[inline(always)]
    pub fn at(&self, punctuation: &str) -> bool {
        match punctuation.as_bytes() {
            b"-" => self.peek() == b'-' && !self.rest().starts_with(b"->"),
            b"{" => self.peek() == b'{' && !self.rest().starts_with(b"{-#"),
            &[byte] => self.peek() == byte,
            longer => self.rest().starts_with(longer),
        }
    }

    /// Consumes this punctuation if it is next.
    #[inline(always)]
    pub fn eat(&mut self, punctuation: &str) -> bool {
        let found = self.at(punctuation);
        if found {
            self.advance(punctuation.len());
        }
        found
    }

    /// Consumes this punctuation.
    #[inline(always)]
    pub fn expect(&mut self, punctuation: &str) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected_token(punctuation)) }
    }

    /// Whether the next token is this bare identifier.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.rest().starts_with(keyword.as_bytes())
            && !continues_bare_id(self.byte_at(self.cursor.offset + keyword.len()))
    }

    /// Consumes this bare identifier if it is next.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.at_keyword(keyword);
        if found {
            self.advance(keyword.len());
        }
        found
    }

    /// Consumes this bare identifier.
    #[inline]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected_token(keyword)) }
    }

    /// Consumes any bare identifier, if one is next.
    #[inline]
    pub fn keyword(&mut self) -> Option<&'a str> {
        self.word().map(|word| str::from_utf8(word).expect("a bare identifier is ASCII"))
    }

    /// As [`keyword`](Self::keyword), in bytes.
    #[inline]
    pub(super) fn word(&mut self) -> Option<&'a [u8]> {
        let word = self.peek_word();
        if word.is_empty() {
            return None;
        }
        self.advance(word.len());
        Some(word)
    }

    list_methods!();

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl fmt::Display) -> Diagnostic {
        self.error_at(self.position(), message)
    }

    /// An error at an earlier position.
    #[cold]
    pub fn error_at(&self, at: Position, message: impl fmt::Display) -> Diagnostic {
        // No token starts with an ANSI escape, so if one is next, it is the real cause of the
        // error.
        let error = match self.rest() {
            [0x1B, b'[', ..] => Diagnostic::error(
                self.location_at(self.position()),
                "this is a terminal's ANSI escape code; save the text without colours",
            ),
            _ => Diagnostic::error(self.location_at(at), message),
        };
        error.located(self.ctx)
    }

    /// The error "expected `what`". It is placed at the next token, or at the end of the previous
    /// one if a line or the input ends there, since that is where something is missing.
    #[cold]
    pub fn expected(&self, what: impl fmt::Display) -> Diagnostic {
        // A no-break space or a curly quote looks like what is expected, so it is named.
        if self.rest().first().is_some_and(|byte| !byte.is_ascii_graphic()) {
            let start = &self.rest()[..self.rest().len().min(char::MAX_LEN_UTF8)];
            let found =
                match start.utf8_chunks().next().and_then(|text| text.valid().chars().next()) {
                    Some(found) => format!("the character U+{:04X}", u32::from(found)),
                    None => format!("the byte 0x{:02X}", start[0]),
                };
            return self.error(format_args!("expected {what}, but found {found}"));
        }
        let (next, previous) = (self.position(), self.cursor_at_token_end().position());
        let is_cut_off = previous.offset > 0 && (previous.line < next.line || self.at_end());
        self.error_at(if is_cut_off { previous } else { next }, format_args!("expected {what}"))
    }

    /// Runs `parse` between `<` and `>`.
    pub(super) fn in_angles<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("<")?;
        let value = parse(self)?;
        self.expect(">").map(|()| value)
    }

    /// The source from the next token on.
    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.source[self.cursor.offset..]
    }

    /// Consumes `len` bytes that hold no line break, and the space after them.
    #[inline(always)]
    pub(crate) fn advance(&mut self, len: usize) {
        let mut offset = self.cursor.offset + len;
        self.cursor.token_end = offset;
        // Most tokens are followed by another at once, or after one space.
        offset += usize::from(self.byte_at(offset) == b' ');
        self.cursor.offset = offset;
        let next = self.byte_at(offset);
        if next <= b' ' || next == b'/' {
            self.skip_space();
        }
    }

    /// The bare identifier at the cursor, which is empty if there is none.
    #[inline]
    pub(crate) fn peek_word(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..bare_id_len(rest)]
    }

    /// Turns a failure to intern a value into an error at `at`, where the value starts.
    #[inline]
    pub fn checked<T>(
        &self,
        at: Position,
        value: std::result::Result<T, InvalidValue>,
    ) -> Result<T> {
        value.map_err(|reason| self.error_at(at, reason))
    }

    #[inline(always)]
    pub(super) fn byte_at(&self, offset: usize) -> u8 {
        self.source.get(offset).copied().unwrap_or(0)
    }

    /// The cursor as it was before it skipped the space after the last token.
    pub(super) fn cursor_at_token_end(&self) -> Cursor {
        let mut cursor = Cursor { offset: self.cursor.token_end, ..self.cursor };
        if cursor.offset < cursor.line_start {
            let (before, after) = self.source[..cursor.line_start].split_at(cursor.offset);
            cursor.line =
                cursor.line.saturating_sub(memchr::memchr_iter(b'\n', after).count() as u32);
            cursor.line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        }
        cursor
    }

    /// The position of the name at `offset`, which has been consumed. Names do not store their line,
    /// so this counts back from the cursor in linear time, and is meant for errors only.
    pub(super) fn position_of(&self, offset: u32) -> Position {
        let (here, offset) = (self.position(), offset as usize);
        let (before, between) = self.source[..here.offset].split_at(offset);
        let line = here.line.saturating_sub(memchr::memchr_iter(b'\n', between).count() as u32);
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        Position { offset, line, column: (offset - line_start + 1) as u32 }
    }

    /// Moves to the token that starts `len` bytes on, however many lines lie between.
    pub(super) fn jump(&mut self, len: usize) {
        let passed = &self.rest()[..len];
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            let lines = memchr::memchr_iter(b'\n', passed).count() as u32;
            self.cursor.line = self.cursor.line.saturating_add(lines);
            self.cursor.line_start = self.cursor.offset + last + 1;
        }
        self.advance(len);
    }

    fn skip_space(&mut self) {
        let (source, mut offset) = (self.source, self.cursor.offset);
        while let Some(&byte) = source.get(offset) {
            match byte {
                b'\n' => {
                    offset += 1;
                    self.cursor.start_line(offset);
                    offset += indentation(&source[offset..]);
                }
                b' ' | b'\t' | b'\r' | 0 => offset += 1,
                b'/' if source.get(offset + 1) == Some(&b'/') => {
                    let comment = &source[offset..];
                    offset += memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len());
                }
                _ => break,
            }
        }
        self.cursor.offset = offset;
    }

    #[cold]
    fn expected_token(&self, token: &str) -> Diagnostic {
        self.expected(format_args!("'{token}'"))
    }

    #[cold]
    pub(super) fn expected_comma_or(&self, close: &str) -> Diagnostic {
        self.expected(format_args!("',' or '{close}'"))
    }
}

/// The parser's position. Restoring a copy of it backtracks.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) offset: usize,
    /// Where the last token that was consumed ends.
    pub(super) token_end: usize,
    line: u32,
    line_start: usize,
}

impl Cursor {
    pub(super) fn new(line: u32) -> Self {
        Self { offset: 0, token_end: 0, line, line_start: 0 }
    }

    /// At a token that is the first on its line.
    pub(super) fn at(Position { offset, line, column }: Position) -> Self {
        Self { offset, token_end: 0, line, line_start: offset + 1 - column as usize }
    }

    #[inline]
    pub(super) fn start_line(&mut self, offset: usize) {
        self.line = self.line.saturating_add(1);
        self.line_start = offset;
    }

    /// Whether the next token is the first on its line.
    #[inline]
    pub(super) fn starts_line(&self) -> bool {
        self.token_end <= self.line_start
    }

    #[inline]
    fn position(&self) -> Position {
        let column = u32::try_from(self.offset - self.line_start + 1).unwrap_or(u32::MAX);
        Position { offset: self.offset, line: self.line, column }
    }
}

/// Text from the input as a message may show it: escaped, and cut short.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 80;
    let ellipsis = if text.len() > LONGEST { "..." } else { "" };
    format!("{}{ellipsis}", Escaped(&text[..text.len().min(LONGEST)]))
}

/// Counts leading spaces eight at a time. It may miss some in the last bytes of the input.
#[inline]
fn indentation(line: &[u8]) -> usize {
    let mut count = 0;
    for word in line.as_chunks::<8>().0 {
        let others = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return count + others.trailing_zeros() as usize / 8;
        }
        count += 8;
    }
    count
}

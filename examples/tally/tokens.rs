//! Source text as a stream of tokens, each with its [`Location`].

use ixir::diagnostic::LineIndex;
use ixir::prelude::*;

use crate::Result;

pub(crate) struct Tokens<'a> {
    lines: LineIndex,
    source: &'a str,
    /// The next token, which is empty at the end, and all after it.
    next: &'a str,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(ctx: &Context, file: &str, source: &'a str) -> Self {
        let (lines, rest) =
            (LineIndex::new(ctx, file, source), source.trim_start_matches('\u{feff}'));
        let mut tokens = Self { lines, source, next: "", rest };
        tokens.advance();
        tokens
    }

    pub(crate) fn peek(&self) -> &'a str {
        self.next
    }

    /// Where the next token starts.
    pub(crate) fn loc(&self) -> Location {
        self.lines.location(self.source.len() - self.rest.len() - self.next.len())
    }

    /// Moves past a token, and returns its location.
    pub(crate) fn advance(&mut self) -> Location {
        let loc = self.loc();
        let mut rest = self.rest.trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n').trim_start();
        }
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.' && is_number;
        let len = match rest.chars().next() {
            Some(first) if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            _ if ["==", "!=", "<=", ">=", "->"].iter().any(|pair| rest.starts_with(pair)) => 2,
            first => first.map_or(0, char::len_utf8),
        };
        (self.next, self.rest) = rest.split_at(len);
        loc
    }

    pub(crate) fn eat(&mut self, token: &str) -> bool {
        (self.next == token).then(|| self.advance()).is_some()
    }

    pub(crate) fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("'{token}'"))) }
    }

    pub(crate) fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(self.loc(), format_args!("expected {what}"))
    }
}

//! The types and attributes of unregistered dialects.
//!
//! Their *body* is kept as text, apart from its references to aliases, symbols, distinct attributes
//! and resources. It is not tokenised: `//` starts no comment there, and white space is kept. So
//! inside a body the cursor moves byte by byte, and rests on a token again only after the closing
//! bracket.

use smallvec::SmallVec;

use super::literals::{scan_string, scan_symbol};
use super::{Parser, Result};
use crate::context::{AliasName, AttributeKind, Interned, Opaque, Piece, closing_bracket};
use crate::text::chars::{bare_id_len, continues_bare_id, digits_len, plain_body_len};

impl Parser<'_> {
    /// `#dialect.name`, `#dialect.name<body>` or `#dialect<body>`, or the same after `!`.
    pub(super) fn opaque(&mut self) -> Result<Opaque> {
        let name = self.name_after_sigil();
        let (dialect, mnemonic) = match name.split_once('.') {
            Some((dialect, mnemonic)) => (dialect, Some(mnemonic)),
            None => (name, None),
        };
        let dialect = match &self.last_unregistered {
            Some(last) if **last == *dialect => last.clone(),
            _ => {
                self.check_unregistered(dialect)?;
                self.last_unregistered.insert(dialect.into()).clone()
            }
        };
        self.cursor.offset += 1 + name.len();
        let start = self.cursor.offset - mnemonic.map_or(0, str::len);
        let mut pieces = SmallVec::new();
        if self.peek() != b'<' {
            pieces.push(self.text_since(start, 0));
        } else if starts_resource(&self.source[start..]) {
            // This is how `#dialect<dense_resource<name>>` is printed.
            self.cursor.offset = start;
            pieces.push(self.resource_in_body()?);
            self.cursor = self.cursor_at_token_end();
        } else {
            // In `#dialect.name<...>` the brackets are part of the body. In `#dialect<...>` they
            // are not.
            let bracket = usize::from(mnemonic.is_none());
            let start = self.opaque_body(start + bracket, &mut pieces)?;
            pieces.push(self.text_since(start, bracket));
        }
        self.advance(0);
        Ok(Opaque::with_shared_name(dialect, pieces))
    }

    /// Consumes the `<...>` at the cursor, and adds all of it to `pieces`.
    pub(super) fn bracketed_pieces(&mut self, pieces: &mut SmallVec<[Piece; 1]>) -> Result<()> {
        let start = self.opaque_body(self.cursor.offset, pieces)?;
        pieces.push(self.text_since(start, 0));
        self.advance(0);
        Ok(())
    }

    /// Fails if the input may not use `dialect` without its being registered.
    pub(super) fn check_unregistered(&self, dialect: &str) -> Result<()> {
        self.ctx.check_dialect(dialect, self.allow_unregistered).map_err(|why| self.error(why))
    }

    /// Moves from the `<` at the cursor to just after its `>`, collecting the references and the
    /// text before each, from `start` on. Returns where the text after the last one starts.
    fn opaque_body(
        &mut self,
        mut start: usize,
        pieces: &mut SmallVec<[Piece; 1]>,
    ) -> Result<usize> {
        let at = self.position();
        self.cursor.offset += 1;
        let mut closers = SmallVec::<[u8; 16]>::from_slice(b">");
        while !closers.is_empty() {
            self.cursor.offset += plain_body_len(self.rest());
            let (offset, rest) = (self.cursor.offset, self.rest());
            if let Some(reference) = self.reference_in_body()? {
                pieces.extend([Piece::Text(self.source[start..offset].into()), reference]);
                start = self.cursor.offset;
                continue;
            }
            self.cursor.offset += match *rest {
                [] | [0, ..] => return Err(self.error_at(at, "this '<' is never closed")),
                [b'"', ..] => scan_string(rest).map_err(|reason| self.error(reason))?.1,
                [b'-', b'>', ..] => 2,
                [b'\r', ..] => {
                    // Drop every `\r` before a line feed. If only one went, each round trip would
                    // change the text.
                    let returns = rest.iter().take_while(|&&byte| byte == b'\r').count();
                    if rest.get(returns) == Some(&b'\n') {
                        pieces.push(self.text_since(start, 0));
                        start = offset + returns;
                    }
                    returns
                }
                [b'\n', ..] => {
                    self.cursor.start_line(offset + 1);
                    1
                }
                [close @ (b'>' | b')' | b']' | b'}'), ..] => {
                    if closers.pop() != Some(close) {
                        return Err(
                            self.error(format_args!("this '{}' is unbalanced", close as char))
                        );
                    }
                    1
                }
                [byte, ..] => {
                    if let Some(close) = closing_bracket(byte) {
                        closers.push(close);
                    }
                    1
                }
            };
        }
        Ok(start)
    }

    /// The source from `start` to `omitted` bytes before the cursor.
    fn text_since(&self, start: usize, omitted: usize) -> Piece {
        Piece::Text(self.source[start..self.cursor.offset - omitted].into())
    }

    /// Consumes the alias, symbol, distinct attribute or resource at the cursor, if one is there.
    #[inline]
    fn reference_in_body(&mut self) -> Result<Option<Piece>> {
        let piece = match self.peek() {
            b'#' | b'!' => return self.alias_in_body(),
            b'@' => return self.symbol_in_body(),
            b'd' if continues_bare_id(self.source[self.cursor.offset - 1]) => return Ok(None),
            b'd' if starts_distinct(self.rest()) => Piece::Attribute(self.attribute()?),
            b'd' if starts_resource(self.rest()) => self.resource_in_body()?,
            _ => return Ok(None),
        };
        self.cursor = self.cursor_at_token_end();
        Ok(Some(piece))
    }

    fn resource_in_body(&mut self) -> Result<Piece> {
        self.expect_keyword("dense_resource")?;
        self.resource_reference().map(Piece::Resource)
    }

    /// Consumes a reference to a defined alias. Any other name stays text, which may mean something
    /// to the dialect.
    fn alias_in_body(&mut self) -> Result<Option<Piece>> {
        let Some(name) = self.peek_alias(self.peek()) else { return Ok(None) };
        let Some(value) = self.alias_value(name) else { return Ok(None) };
        let at = self.position();
        let hint = AliasName(self.identifier(at, &name.text(self.source)[1..])?);
        self.cursor.offset += name.len as usize;
        Ok(Some(match value {
            Interned::Type(ty) => Piece::TypeAlias(hint, ty),
            _ => Piece::AttributeAlias(hint, self.as_attribute(at, value)?),
        }))
    }

    fn symbol_in_body(&mut self) -> Result<Option<Piece>> {
        let (at, mut rest) = (self.position(), self.rest());
        let mut path = Vec::new();
        while let Ok((name, len)) = scan_symbol(rest) {
            // Printed without its quotes, the name would run into what follows.
            if rest.get(len).is_some_and(|&next| continues_bare_id(next)) {
                break;
            }
            path.push(self.identifier(at, &name)?);
            self.cursor.offset = self.source.len() - rest.len() + len;
            match &rest[len..] {
                [b':', b':', nested @ ..] if nested.starts_with(b"@") => rest = nested,
                _ => break,
            }
        }
        if path.is_empty() {
            return Ok(None);
        }
        self.intern(at, AttributeKind::SymbolRef(path.into()))
            .map(|path| Some(Piece::Attribute(path)))
    }
}

fn starts_distinct(text: &[u8]) -> bool {
    text.strip_prefix(b"distinct[").is_some_and(|id| {
        let digits = digits_len(id);
        digits > 0 && id[digits..].starts_with(b"]<")
    })
}

/// Whether `text` starts with `dense_resource<name>`. With anything else in the brackets, it is
/// plain text of the dialect.
fn starts_resource(text: &[u8]) -> bool {
    text.strip_prefix(b"dense_resource<").map(<[u8]>::trim_ascii_start).is_some_and(|name| {
        let len = match name {
            [b'"', ..] => scan_string(name).map_or(0, |(_, len)| len),
            _ => bare_id_len(name),
        };
        len > 0 && name[len..].trim_ascii_start().starts_with(b">")
    })
}

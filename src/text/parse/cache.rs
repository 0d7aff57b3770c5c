//! Remembering what stretches of text parsed to, since programs repeat their types and attributes.
//!
//! The extent of a value is guessed without parsing it. A guess may be wrong: text is remembered
//! only if parsing then consumed exactly that much, and each guess ends where nothing that follows
//! could extend the value. Equal text has equal meaning until an alias is defined, whose name an
//! unknown body may have held as mere text.

use hashbrown::HashMap;

use super::{Parser, Result};
use crate::text::chars::suffix_id_len;

pub(super) type TextCache<'a, T> = HashMap<&'a [u8], T>;

/// Bounds the work of a guess, which would otherwise be quadratic on one long line.
const LOOK_AHEAD: usize = 4096;

impl<'a> Parser<'a> {
    /// The value of the text that `guess` measures, from `cache` or else from `parse`.
    #[inline(always)]
    pub(super) fn cached<T: Copy>(
        &mut self,
        cache: impl Fn(&mut Self) -> &mut TextCache<'a, T>,
        guess: impl FnOnce(&[u8]) -> Option<usize>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (rest, start) = (self.rest(), self.cursor.offset);
        let text = guess(&rest[..rest.len().min(LOOK_AHEAD)]).map(|len| &rest[..len]);
        if let Some(text) = text
            && let Some(&value) = cache(self).get(text)
        {
            self.advance(text.len());
            return Ok(value);
        }
        let value = self.nested(parse)?;
        if let Some(text) = text.filter(|text| start + text.len() == self.cursor.token_end) {
            cache(self).insert(text, value);
        }
        Ok(value)
    }

    /// Drops the tables, since clearing a large one over and over would be quadratic.
    pub(super) fn forget_cached(&mut self) {
        (self.known_types, self.known_dictionaries) = Default::default();
    }
}

/// Up to the brace that closes the one at the start.
#[inline]
pub(super) fn dictionary_extent(text: &[u8]) -> Option<usize> {
    let (mut len, mut open) = (1, 1);
    while open > 0 {
        len += memchr::memchr3(b'}', b'{', b'\n', text.get(len..)?)?;
        match text[len] {
            b'}' => open -= 1,
            b'{' => open += 1,
            _ => return None,
        }
        len += 1;
    }
    Some(len)
}

/// The rest of the line, less a trailing location: where a generic op has its type.
#[inline]
pub(super) fn function_type_extent(text: &[u8]) -> Option<usize> {
    let line = &text[..memchr::memchr(b'\n', text)?];
    Some(without_location(line.strip_suffix(b"\r").unwrap_or(line)).len())
}

/// A line without the `loc(...)` that it seems to end with.
#[inline]
pub(super) fn without_location(line: &[u8]) -> &[u8] {
    let [inside @ .., b')'] = line else { return line };
    let open = inside.iter().rposition(|&byte| byte == b'(');
    open.and_then(|open| inside[..open].strip_suffix(b" loc")).unwrap_or(line)
}

/// A name, and the angle brackets that directly follow it.
#[inline]
pub(super) fn named_type_extent(text: &[u8]) -> Option<usize> {
    let mut len = 1 + suffix_id_len(&text[1..]);
    if *text.get(len)? != b'<' {
        // After a builtin name, the brackets might still come after a space.
        return (text[0] == b'!').then_some(len);
    }
    let mut open = 0;
    loop {
        match text.get(len)? {
            b'<' => open += 1,
            b'>' if text[len - 1] == b'-' => {}
            b'>' if open == 1 => return Some(len + 1),
            b'>' => open -= 1,
            b'\n' => return None,
            _ => {}
        }
        len += 1;
    }
}

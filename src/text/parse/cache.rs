//! A cache from the text of a type or dictionary to its interned value, since programs repeat them.
//!
//! The key is found by guessing where the value ends, without parsing it. A wrong guess is
//! harmless: text is cached only if parsing then consumed exactly that much, and each guess ends
//! where no following text could extend the value.
//!
//! Defining an alias clears the cache. In the body of an unknown type or attribute, `#name` is
//! plain text before the definition and a reference after it.

use hashbrown::HashMap;

use super::{Parser, Result};
use crate::text::backoff::{Backoff, MAX_ENTRIES};
use crate::text::chars::suffix_id_len;
use crate::text::chunk::find_any;

pub(super) struct TextCache<'a, T> {
    known: HashMap<&'a [u8], T>,
    backoff: Backoff,
}

/// Bounds the work of a guess, which would otherwise be quadratic on one long line.
const LOOK_AHEAD: usize = 4096;

impl<T> Default for TextCache<'_, T> {
    fn default() -> Self {
        Self { known: HashMap::new(), backoff: Backoff::default() }
    }
}

impl<T> TextCache<'_, T> {
    /// Frees the table instead of reusing it, since clearing a large one for each alias would be
    /// slow.
    #[inline]
    pub(super) fn clear(&mut self) {
        if !self.known.is_empty() {
            self.known = HashMap::new();
        }
    }
}

impl<'a> Parser<'a> {
    /// Parses a value through `cache`. `guess` returns the likely length of its text, and `parse`
    /// runs on a miss.
    #[inline(always)]
    pub(super) fn cached<T: Copy>(
        &mut self,
        cache: impl Fn(&mut Self) -> &mut TextCache<'a, T>,
        guess: impl FnOnce(&[u8]) -> Option<usize>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (rest, start, mut text) = (self.rest(), self.cursor.offset, None);
        let TextCache { known, backoff } = cache(self);
        if backoff.should_try() {
            text = guess(&rest[..rest.len().min(LOOK_AHEAD)]).map(|len| &rest[..len]);
            if let Some(text) = text
                && let Some(&value) = known.get(text)
            {
                backoff.hit();
                self.advance(text.len());
                return Ok(value);
            }
            backoff.miss();
        }
        let value = self.nested(parse)?;
        if let Some(text) = text.filter(|text| start + text.len() == self.cursor.token_end) {
            let known = &mut cache(self).known;
            if known.len() == MAX_ENTRIES {
                known.clear();
            }
            known.insert(text, value);
        }
        Ok(value)
    }
}

/// The likely length of the dictionary that starts `text`: up to the matching brace on the same
/// line.
#[inline]
pub(super) fn dictionary_extent(text: &[u8]) -> Option<usize> {
    let (mut len, mut open) = (1, 1);
    while open > 0 {
        len += find_any(text.get(len..)?, *b"}{\n")?;
        match text[len] {
            b'}' => open -= 1,
            b'{' => open += 1,
            _ => return None,
        }
        len += 1;
    }
    Some(len)
}

/// The likely length of the type that starts `text`: a name, and the angle brackets that directly
/// follow it.
#[inline]
pub(super) fn named_type_extent(text: &[u8]) -> Option<usize> {
    let mut len = 1 + suffix_id_len(&text[1..]);
    if *text.get(len)? != b'<' {
        // After a builtin name, the brackets might still come after a space.
        return (text[0] == b'!').then_some(len);
    }
    let mut open = 0;
    loop {
        len += find_any(&text[len..], *b"<>\n")?;
        match text[len] {
            b'<' => open += 1,
            b'>' if text[len - 1] == b'-' => {}
            b'>' if open == 1 => return Some(len + 1),
            b'>' => open -= 1,
            _ => return None,
        }
        len += 1;
    }
}

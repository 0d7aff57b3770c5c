//! A cache from the text of a type or dictionary to its interned value, since programs repeat them.
//!
//! The key is found by guessing where the value ends, without parsing it. A wrong guess is
//! harmless: text is cached only if parsing then consumed exactly that much, and each guess ends
//! where no following text could extend the value.
//!
//! Defining an alias clears the cache. In the body of an unknown type or attribute, `#name` is
//! plain text before the definition and a reference after it.

use std::hash::Hash;

use hashbrown::HashMap;

use super::{Parser, Result};
use crate::text::backoff::{Backoff, MAX_ENTRIES};
use crate::text::chars::suffix_id_len;
use crate::text::chunk::find_any;

pub(super) struct Cache<K, T> {
    known: HashMap<K, T>,
    backoff: Backoff,
}

pub(super) type TextCache<'a, T> = Cache<&'a [u8], T>;

/// Bounds the work of a guess, which would otherwise be quadratic on one long line.
const LOOK_AHEAD: usize = 4096;

impl<K, T> Default for Cache<K, T> {
    fn default() -> Self {
        Self { known: HashMap::new(), backoff: Backoff::default() }
    }
}

impl<K: Hash + Eq, T: Clone> Cache<K, T> {
    /// The value for the key that `key` makes, unless it is new or this lookup is skipped. The error
    /// is the key under which to [`insert`](Self::insert) the value, if any.
    #[inline(always)]
    pub(super) fn get(
        &mut self,
        key: impl FnOnce() -> Option<K>,
    ) -> std::result::Result<(K, T), Option<K>> {
        if !self.backoff.should_try() {
            return Err(None);
        }
        match key().map(|key| (self.known.get(&key).cloned(), key)) {
            Some((Some(value), key)) => {
                self.backoff.hit();
                Ok((key, value))
            }
            missed => {
                self.backoff.miss();
                Err(missed.map(|(_, key)| key))
            }
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, key: K, value: T) {
        if self.known.len() == MAX_ENTRIES {
            self.known.clear();
        }
        self.known.insert(key, value);
    }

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
        let (rest, start) = (self.rest(), self.cursor.offset);
        let guessed = || guess(&rest[..rest.len().min(LOOK_AHEAD)]).map(|len| &rest[..len]);
        let text = match cache(self).get(guessed) {
            Ok((text, value)) => {
                self.advance(text.len());
                return Ok(value);
            }
            Err(text) => text,
        };
        let value = self.nested(parse)?;
        if let Some(text) = text.filter(|text| start + text.len() == self.cursor.token_end) {
            cache(self).insert(text, value);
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

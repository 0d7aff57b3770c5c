//! Which bytes the names of the text format may hold, and which words start a builtin value.
//!
//! A *bare identifier* is a keyword, an op name or a dictionary key without quotes. A *suffix
//! identifier* is the name after a `%`, `^`, `#` or `!`.

use super::FloatFormat;

/// Whether a bare identifier can start with `byte`.
pub(crate) const fn starts_bare_id(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// Whether `byte` can stand in a bare identifier after its first.
pub(crate) const fn continues_bare_id(byte: u8) -> bool {
    starts_bare_id(byte) || byte.is_ascii_digit() || matches!(byte, b'$' | b'.')
}

/// Whether `byte` can stand in a suffix identifier that is not just digits.
pub(crate) const fn continues_suffix_id(byte: u8) -> bool {
    continues_bare_id(byte) || byte == b'-'
}

/// Whether all of `text` is one bare identifier.
pub(crate) fn is_bare_id(text: &str) -> bool {
    text.bytes().next().is_some_and(starts_bare_id) && text.bytes().all(continues_bare_id)
}

/// Whether the bare identifier `word` starts a builtin type.
#[inline]
pub(crate) fn is_type_keyword(word: &[u8]) -> bool {
    match word {
        b"tensor" | b"memref" | b"vector" | b"complex" | b"tuple" | b"index" | b"none" => true,
        [b'i', width @ ..] | [b's' | b'u', b'i', width @ ..] => {
            !width.is_empty() && width.iter().all(u8::is_ascii_digit)
        }
        _ => FloatFormat::from_name(word).is_some(),
    }
}

/// Whether the bare identifier `word` starts a builtin attribute, which may be a type.
#[inline]
pub(crate) fn is_attribute_keyword(word: &[u8]) -> bool {
    match word {
        b"true" | b"false" | b"unit" | b"affine_map" | b"affine_set" | b"array" | b"dense"
        | b"dense_resource" | b"sparse" | b"strided" | b"loc" | b"distinct" => true,
        _ => is_type_keyword(word),
    }
}

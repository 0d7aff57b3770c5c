//! Which bytes the names of the text format may hold.
//!
//! A *bare identifier* is a keyword, an op name or a dictionary key without quotes. A *suffix
//! identifier* is the name after a `%`, `^`, `#` or `!`.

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

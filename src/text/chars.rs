//! The classes of bytes that names are made of, shared by the parser and the printer.

/// The length of the bare identifier at the start of `text`: a letter or `_`, then those, digits,
/// `$` and `.`.
#[inline]
pub(super) fn bare_id_len(text: &[u8]) -> usize {
    if text.first().is_some_and(|&byte| is(byte, BARE_START)) { run(text, BARE) } else { 0 }
}

/// The length of the name at the start of `text`, which follows a `%`, `^`, `#` or `!`: either
/// digits alone, or what a bare identifier may hold and `-`.
#[inline]
pub(super) fn suffix_id_len(text: &[u8]) -> usize {
    if text.first().is_some_and(u8::is_ascii_digit) { digits_len(text) } else { run(text, SUFFIX) }
}

#[inline]
pub(super) fn digits_len(text: &[u8]) -> usize {
    text.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len())
}

#[inline]
pub(super) fn continues_bare_id(byte: u8) -> bool {
    is(byte, BARE)
}

/// The length of a run of bytes that mean nothing to us in the body of an unknown type or
/// attribute: none is a bracket, a quote or a line break, or could start a reference.
#[inline]
pub(super) fn plain_body_len(text: &[u8]) -> usize {
    run(text, PLAIN)
}

/// The value of a hexadecimal digit, or more than 15 for any other byte.
#[inline]
pub(super) fn hex_value(byte: u8) -> u8 {
    HEX_VALUES[usize::from(byte)]
}

const BARE_START: u8 = 1;
const BARE: u8 = 2;
const SUFFIX: u8 = 4;
const PLAIN: u8 = 8;

#[inline]
fn is(byte: u8, class: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

#[inline]
fn run(text: &[u8], class: u8) -> usize {
    text.iter().position(|&byte| !is(byte, class)).unwrap_or(text.len())
}

static CLASSES: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = match byte as u8 {
            // It starts `distinct` and `dense_resource`.
            b'd' => BARE_START | BARE | SUFFIX,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => BARE_START | BARE | SUFFIX | PLAIN,
            b'0'..=b'9' | b'$' | b'.' => BARE | SUFFIX | PLAIN,
            b' ' | b',' | b'=' | b':' => PLAIN,
            b'-' => SUFFIX,
            _ => 0,
        };
        byte += 1;
    }
    table
};

static HEX_VALUES: [u8; 256] = {
    let (mut table, mut byte) = ([u8::MAX; 256], 0);
    while byte < table.len() {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            table[byte] = value as u8;
        }
        byte += 1;
    }
    table
};

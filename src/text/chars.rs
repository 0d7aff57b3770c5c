//! The classes of bytes that names are made of, shared by the parser and the printer.

use wide::u8x16;

use crate::context::names;

/// The length of the bare identifier at the start of `text`: a letter or `_`, then those, digits,
/// `$` and `.`.
#[inline]
pub(super) fn bare_id_len(text: &[u8]) -> usize {
    if text.first().is_some_and(|&byte| is(byte, BARE_START)) { run(text, BARE) } else { 0 }
}

#[cfg(feature = "bytecode")]
pub(crate) fn is_bare_identifier(text: &[u8]) -> bool {
    !text.is_empty() && bare_id_len(text) == text.len()
}

/// The length of the name at the start of `text`, which follows a `%`, `^`, `#` or `!`: either
/// digits alone, or letters, digits, `_`, `$`, `.` and `-`.
#[inline(always)]
pub(super) fn suffix_id_len(text: &[u8]) -> usize {
    match text.first_chunk().map(suffix_id_len_in_vector) {
        Some(len @ ..16) => len,
        Some(_) if !text[0].is_ascii_digit() => 16 + run(&text[16..], SUFFIX),
        _ => suffix_id_len_by_bytes(text),
    }
}

/// The SIMD version, which returns 16 for any longer name. Names differ in length at random, so a
/// loop over their bytes would end in a mispredicted branch.
#[inline(always)]
fn suffix_id_len_in_vector(bytes: &[u8; 16]) -> usize {
    let (bytes, splat) = (u8x16::new(*bytes), u8x16::splat);
    let within = |bytes: u8x16, low, high| bytes.max(splat(low)).min(splat(high)).simd_eq(bytes);
    let digits = within(bytes, b'0', b'9').to_bitmask();
    let others = within(bytes | splat(b'a' - b'A'), b'a', b'z')
        | within(bytes, b'-', b'.')
        | bytes.simd_eq(splat(b'_'))
        | bytes.simd_eq(splat(b'$'));
    // After a digit at the start, only digits count.
    let unless_numbered = (digits & 1).wrapping_sub(1);
    (digits | (others.to_bitmask() & unless_numbered)).trailing_ones() as usize
}

fn suffix_id_len_by_bytes(text: &[u8]) -> usize {
    if text.first().is_some_and(u8::is_ascii_digit) { digits_len(text) } else { run(text, SUFFIX) }
}

#[inline]
pub(super) fn digits_len(text: &[u8]) -> usize {
    text.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len())
}

/// The value and the length of the decimal digits at the start of `text`, if there are one to seven
/// and `text` has eight bytes. All digits are converted at once in one word (SWAR), without a
/// branch.
#[inline(always)]
pub(super) fn short_decimal(text: &[u8]) -> Option<(u32, usize)> {
    let each = |byte| u64::from_le_bytes([byte; 8]);
    let values = u64::from_le_bytes(*text.first_chunk()?) ^ each(b'0');
    let above_nine = (values.wrapping_add(each(0x80 - 10)) | values) & each(0x80);
    let len @ 1..8 = above_nine.trailing_zeros() as usize / 8 else { return None };
    let ones = values << (64 - 8 * len);
    let twos = (ones * 10 + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some((fours as u32 * 10_000 + (fours >> 32) as u32, len))
}

#[inline]
pub(super) fn continues_bare_id(byte: u8) -> bool {
    is(byte, BARE)
}

/// The number of bytes at the start of `text` that the parser can skip in the body of an unknown
/// type or attribute: none is a bracket, a quote or a line break, or could start a reference.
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

const fn class_if(is_member: bool, class: u8) -> u8 {
    if is_member { class } else { 0 }
}

static CLASSES: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < table.len() {
        let byte = index as u8;
        // A `d` may start `distinct` or `dense_resource`.
        let is_plain = byte != b'd' && names::continues_bare_id(byte)
            || matches!(byte, b' ' | b',' | b'=' | b':');
        table[index] = class_if(names::starts_bare_id(byte), BARE_START)
            | class_if(names::continues_bare_id(byte), BARE)
            | class_if(names::continues_suffix_id(byte), SUFFIX)
            | class_if(is_plain, PLAIN);
        index += 1;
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

//! Strings, numbers and symbol names.

use std::borrow::Cow;

use super::{Parser, Position, Result};
use crate::context::{Float, FloatFormat, Int, Signedness, Type};
use crate::text::chars::{bare_id_len, digits_len, hex_value};

impl<'a> Parser<'a> {
    /// A string in quotes, with its escapes decoded.
    #[inline]
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let (bytes, len) = scan_string(self.rest()).map_err(|reason| self.error(reason))?;
        self.advance(len);
        Ok(bytes)
    }

    /// A bare identifier or a string.
    #[inline]
    pub fn keyword_or_string(&mut self) -> Result<Cow<'a, [u8]>> {
        match self.peek_word() {
            [] if self.peek() == b'"' => self.string(),
            [] => Err(self.expected("a name or a string")),
            word => {
                self.advance(word.len());
                Ok(word.into())
            }
        }
    }

    /// The value of the case whose name is next, as a bare identifier or a string.
    pub(in crate::text) fn one_of<T: Copy>(&mut self, cases: &[(&str, T)]) -> Result<T> {
        let (at, word) = (self.position(), self.keyword_or_string().ok());
        let case = cases.iter().find(|(name, _)| Some(name.as_bytes()) == word.as_deref());
        case.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = cases.iter().map(|&(name, _)| name).collect();
            self.error_at(at, format_args!("expected one of {}", names.join(", ")))
        })
    }

    /// `@name` or `@"name"`, without the `@`.
    pub fn symbol_name(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'@' {
            return Err(self.expected("a symbol name, such as '@main'"));
        }
        let (name, len) = scan_symbol(self.rest()).map_err(|reason| self.error(reason))?;
        self.advance(len);
        Ok(name)
    }

    /// A decimal or hexadecimal integer that fits an `i64`, with an optional minus.
    pub fn integer(&mut self) -> Result<i64> {
        self.integer_as()
    }

    /// Like [`integer`](Self::integer), for the range of `T`. The magnitude has at most 64 bits.
    pub fn integer_as<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let number = self.number("an integer")?;
        let Some(radix) = number.radix else {
            return Err(self.error_at(number.at, "expected an integer, not a float"));
        };
        let magnitude = Int::from_literal(64, false, number.digits, radix).and_then(|n| n.to_u64());
        let value = magnitude.map(|n| if number.negative { -i128::from(n) } else { n.into() });
        // An unsigned number has no minus, not even before a zero.
        let value = value.filter(|_| !number.negative || T::try_from(-1).is_ok());
        let value = value.and_then(|value| T::try_from(value).ok());
        value.ok_or_else(|| self.error_at(number.at, "the integer is out of range"))
    }

    /// An integer or float literal, whose meaning depends on a type that may come later.
    #[inline]
    pub(super) fn number(&mut self, what: &str) -> Result<Number<'a>> {
        let at = self.position();
        let negative = self.eat("-");
        let rest = self.rest();
        let (start, len, radix) = match (rest, digits_len(rest)) {
            (_, 0) => return Err(self.expected(what)),
            ([b'0', b'x', first, ..], _) if first.is_ascii_hexdigit() => {
                let digits = rest[2..].iter().take_while(|byte| byte.is_ascii_hexdigit());
                (2, 2 + digits.count(), Some(16))
            }
            (_, whole) if rest.get(whole) == Some(&b'.') => {
                let point = whole + 1 + digits_len(&rest[whole + 1..]);
                (0, point + exponent_len(&rest[point..]), None)
            }
            (_, len) => (0, len, Some(10)),
        };
        self.advance(len);
        Ok(Number { at, negative, digits: &rest[start..len], radix })
    }

    /// The literal as a constant of `ty`, which has `width` bits.
    #[inline]
    pub(super) fn int_value(&self, number: Number<'_>, ty: Type, width: u32) -> Result<Int> {
        let Some(radix) = number.radix else {
            return Err(self.error_at(number.at, "a float literal needs a float type"));
        };
        let value = Int::from_literal(width, number.negative, number.digits, radix);
        let fits = |value: &Int| match (number.negative, value.is_negative()) {
            (false, false) => true,
            (true, false) => false,
            (true, true) => ty.signedness(self.ctx) != Some(Signedness::Unsigned),
            (false, true) => ty.signedness(self.ctx).is_some_and(|sign| sign != Signedness::Signed),
        };
        value.filter(fits).ok_or_else(|| {
            let ty = ty.brief(self.ctx);
            self.error_at(number.at, format_args!("the integer is out of range for {ty}"))
        })
    }

    /// The literal rounded once into `format`, or taken as its bits if it is hexadecimal.
    pub(super) fn float_value(&self, number: Number<'_>, format: FloatFormat) -> Result<Float> {
        let value = match number.radix {
            None => {
                let text = String::from_utf8_lossy(number.digits);
                let text = if number.negative { format!("-{text}").into() } else { text };
                Float::from_decimal(format, &text).ok_or("the float type cannot hold this value")
            }
            Some(16) if number.negative => Err("the bits of a float cannot have a minus"),
            Some(16) => number
                .digits
                .iter()
                .try_fold(0u128, |bits, &digit| {
                    Some(bits.checked_mul(16)? | u128::from(hex_value(digit)))
                })
                .filter(|bits| u128::BITS - bits.leading_zeros() <= format.width())
                .map(|bits| Float::from_bits(format, bits))
                .ok_or("there are more bits than the float type has"),
            Some(_) => Err("a decimal float needs a point, as in '1.0'"),
        };
        value.map_err(|reason| self.error_at(number.at, reason))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub(super) at: Position,
    negative: bool,
    digits: &'a [u8],
    /// `None` for a float literal.
    pub(super) radix: Option<u32>,
}

/// What a token means and how long it is, or what is wrong with it.
type Scanned<'a> = std::result::Result<(Cow<'a, [u8]>, usize), &'static str>;

/// `text` starts with a quote.
#[inline]
pub(super) fn scan_string(text: &[u8]) -> Scanned<'_> {
    let mut decoded = Vec::new();
    let mut rest = &text[1..];
    loop {
        let stop = memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
        let (plain, special) = rest.split_at(stop);
        let (byte, len) = match *special {
            [b'"', ..] if decoded.is_empty() => return Ok((plain.into(), stop + 2)),
            [b'"', ..] => {
                decoded.extend_from_slice(plain);
                return Ok((decoded.into(), text.len() - special.len() + 1));
            }
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', high, low, ..] if hex_value(high) | hex_value(low) < 16 => {
                (hex_value(high) << 4 | hex_value(low), 3)
            }
            [b'\\', ..] => return Err("the string has an unknown escape"),
            _ => return Err("the string is not closed on its line"),
        };
        decoded.extend_from_slice(plain);
        decoded.push(byte);
        rest = &special[len..];
    }
}

/// `text` starts with `@`.
pub(super) fn scan_symbol(text: &[u8]) -> Scanned<'_> {
    match (&text[1..], bare_id_len(&text[1..])) {
        (quoted @ [b'"', ..], _) => scan_string(quoted).map(|(name, len)| (name, len + 1)),
        (_, 0) => Err("expected a letter, '_' or a string after '@'"),
        (bare, len) => Ok((bare[..len].into(), len + 1)),
    }
}

/// The bytes that a string such as `0x01FF` spells.
pub(super) fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    let (pairs, []) = text.strip_prefix(b"0x")?.as_chunks::<2>() else { return None };
    let mut seen = 0;
    let decode = |pair: &[u8; 2]| {
        let [high, low] = pair.map(hex_value);
        seen |= high | low;
        high << 4 | low
    };
    let bytes = pairs.iter().map(decode).collect();
    (seen < 16).then_some(bytes)
}

fn exponent_len(text: &[u8]) -> usize {
    let start = match text {
        [b'e' | b'E', b'+' | b'-', ..] => 2,
        [b'e' | b'E', ..] => 1,
        _ => return 0,
    };
    match digits_len(&text[start..]) {
        0 => 0,
        digits => start + digits,
    }
}

//! Strings, numbers and symbol names.

use std::borrow::Cow;

use super::{Parser, Position, Result};
use crate::context::{Float, FloatFormat, Int, Signedness, Type};
use crate::text::chars::{bare_id_len, digits_len, hex_value, short_decimal};
use crate::text::chunk::{Chunk, find_any};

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

    /// One of the names in `cases`, as a bare identifier or a string. Gives that name's value.
    /// Linear in the cases.
    pub fn one_of<T: Copy>(&mut self, cases: &[(impl AsRef<str>, T)]) -> Result<T> {
        let (at, word) = (self.position(), self.keyword_or_string().ok());
        let case = cases.iter().find(|(name, _)| Some(name.as_ref().as_bytes()) == word.as_deref());
        case.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = cases.iter().map(|(name, _)| name.as_ref()).collect();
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
        if let Some((value, len)) = short_integer(self.rest())
            && let Ok(value) = T::try_from(value.into())
        {
            self.advance(len);
            return Ok(value);
        }
        let number = self.number("an integer")?;
        let Some(radix) = number.radix else {
            return Err(self.error_at(number.at, "expected an integer, not a float"));
        };
        let magnitude = Int::from_literal(64, false, number.digits, radix).and_then(|n| n.to_u64());
        let is_unsigned = T::try_from(-1).is_err();
        let value = match magnitude.map(i128::from) {
            // An unsigned number has no minus, not even before a zero.
            Some(_) if number.negative && is_unsigned => None,
            Some(n) => T::try_from(if number.negative { -n } else { n }).ok(),
            None => None,
        };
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
                let magnitude = str::from_utf8(number.digits).expect("a number is ASCII");
                Float::from_signed_decimal(format, number.negative, magnitude)
                    .ok_or("the float type cannot hold this value")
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

/// The decoded bytes of a token and the length of its text, or an error message.
type Scanned<'a> = std::result::Result<(Cow<'a, [u8]>, usize), &'static str>;

/// The value and the length of the commonest kind of number, if one starts `text`: a decimal integer
/// of a few digits, other than `-0`.
#[inline(always)]
pub(super) fn short_integer(text: &[u8]) -> Option<(i64, usize)> {
    let sign_len = usize::from(*text.first()? == b'-');
    let (magnitude, digits) = short_decimal(&text[sign_len..])?;
    let (len, sign) = (sign_len + digits, 1 - 2 * sign_len as i64);
    // The comparison is true only for `-0`.
    let needs_slow_path = matches!(text[len], b'.' | b'x') || (magnitude as usize) < sign_len;
    (!needs_slow_path).then_some((sign * i64::from(magnitude), len))
}

/// Decodes the string literal whose opening quote starts `text`.
#[inline(always)]
pub(super) fn scan_string(text: &[u8]) -> Scanned<'_> {
    let inside = &text[1..];
    match find_any(inside, STRING_STOPS) {
        Some(len) if inside[len] == b'"' => Ok((inside[..len].into(), len + 2)),
        _ => scan_escaped_string(text),
    }
}

const STRING_STOPS: [u8; 3] = *b"\"\\\n";

fn scan_escaped_string(text: &[u8]) -> Scanned<'_> {
    let (mut decoded, mut rest) = (Vec::new(), &text[1..]);
    loop {
        let chunk = Chunk::at(rest);
        let plain = chunk.len_before(STRING_STOPS).min(rest.len());
        chunk.append_to(&mut decoded, plain);
        rest = &rest[plain..];
        let (byte, len) = match *rest {
            _ if plain == Chunk::LEN => continue,
            [b'"', ..] => return Ok((decoded.into(), text.len() - rest.len() + 1)),
            [b'\\', high, low, ..] if hex_value(high) | hex_value(low) < 16 => {
                (hex_value(high) << 4 | hex_value(low), 3)
            }
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', ..] => return Err("the string has an unknown escape"),
            _ => return Err("the string is not closed on its line"),
        };
        decoded.push(byte);
        rest = &rest[len..];
    }
}

/// Decodes the symbol name whose `@` starts `text`.
pub(super) fn scan_symbol(text: &[u8]) -> Scanned<'_> {
    match (&text[1..], bare_id_len(&text[1..])) {
        (quoted @ [b'"', ..], _) => scan_string(quoted).map(|(name, len)| (name, len + 1)),
        (_, 0) => Err("expected a letter, '_' or a string after '@'"),
        (bare, len) => Ok((bare[..len].into(), len + 1)),
    }
}

/// Decodes hexadecimal data such as `0x01FF`.
pub(super) fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    if text.starts_with(b"0x") { const_hex::decode(text).ok() } else { None }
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

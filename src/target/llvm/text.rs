//! LLVM's tokens. All text is ASCII: other bytes, and those that could end a string, are escaped.

use std::ops::Range;

use crate::context::{Float, FloatFormat, Int};
use crate::target::Unsupported;

/// A part of a buffer that holds many short texts. It can be copied without a call of `memcpy`, by
/// copying a fixed number of bytes and dropping those that follow it.
#[derive(Clone, Copy, Default)]
pub(super) struct Piece<'a> {
    /// From its start to the end of the buffer.
    rest: &'a [u8],
    len: usize,
}

impl<'a> Piece<'a> {
    #[inline(always)]
    pub(super) fn of(buffer: &'a [u8], range: Range<usize>) -> Self {
        Self { rest: &buffer[range.start..], len: range.end - range.start }
    }
}

impl<'a> From<&'a [u8]> for Piece<'a> {
    #[inline(always)]
    fn from(all: &'a [u8]) -> Self {
        Self { rest: all, len: all.len() }
    }
}

/// Appends tokens to a buffer.
pub(super) trait Text {
    /// The exporter's own words, as they are.
    fn text(&mut self, text: &str);

    fn piece(&mut self, piece: Piece<'_>);

    /// A space and then `word`.
    fn word(&mut self, word: &str) {
        self.text(" ");
        self.text(word);
    }

    /// A space and then `word`, if it `is_set`.
    fn flag(&mut self, is_set: bool, word: &str) {
        if is_set {
            self.word(word);
        }
    }

    fn decimal(&mut self, number: impl itoa::Integer);

    /// Any bytes, in quotes.
    fn string(&mut self, bytes: &[u8]);

    /// `@name`, `%name` or `$name`, in quotes unless it is a plain word.
    fn name(&mut self, sigil: u8, name: &[u8]) -> Result<(), Unsupported>;

    /// An integer without its type.
    fn int(&mut self, value: &Int);

    /// The exact bits of a float, without its type. A format that LLVM lacks is written as an integer.
    fn float(&mut self, value: Float);

    /// Items with commas between them.
    fn list<T, E>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> Result<(), E>,
    ) -> Result<(), E>;
}

impl Text for Vec<u8> {
    #[inline]
    fn text(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn piece(&mut self, Piece { rest, len }: Piece<'_>) {
        match rest.first_chunk::<32>() {
            Some(chunk) if len <= chunk.len() => {
                let end = self.len() + len;
                self.extend_from_slice(chunk);
                self.truncate(end);
            }
            _ => self.extend_from_slice(&rest[..len]),
        }
    }

    #[inline]
    fn decimal(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number));
    }

    fn string(&mut self, bytes: &[u8]) {
        self.reserve(bytes.len() + 2);
        self.push(b'"');
        for &byte in bytes {
            if matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\' {
                self.push(byte);
            } else {
                self.push(b'\\');
                hexadecimal(self, "", byte.into(), 2);
            }
        }
        self.push(b'"');
    }

    fn name(&mut self, sigil: u8, name: &[u8]) -> Result<(), Unsupported> {
        let Some(first) = name.first() else {
            return Err(Unsupported::new("a name in LLVM IR cannot be empty"));
        };
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
        self.push(sigil);
        if !first.is_ascii_digit() && name.iter().all(is_plain) {
            self.extend_from_slice(name);
        } else if name.contains(&0) {
            return Err(Unsupported::new("a name in LLVM IR cannot hold a zero byte"));
        } else {
            self.string(name);
        }
        Ok(())
    }

    fn int(&mut self, value: &Int) {
        match value.width() {
            1 => self.text(if value.is_zero() { "false" } else { "true" }),
            _ => value.write_signed(self),
        }
    }

    fn float(&mut self, value: Float) {
        let bits = value.bits();
        match value.format() {
            FloatFormat::F16 => hexadecimal(self, "0xH", bits, 4),
            FloatFormat::BF16 => hexadecimal(self, "0xR", bits, 4),
            FloatFormat::F32 => hexadecimal(self, "0x", widen(bits as u32).into(), 16),
            FloatFormat::F64 => hexadecimal(self, "0x", bits, 16),
            FloatFormat::F80 => hexadecimal(self, "0xK", bits, 20),
            // The low half comes first.
            FloatFormat::F128 => hexadecimal(self, "0xL", bits.rotate_left(64), 32),
            other => self.int(&Int::from_le_bytes(other.width(), &bits.to_le_bytes())),
        }
    }

    fn list<T, E>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<(), E>,
    ) -> Result<(), E> {
        for (number, item) in items.into_iter().enumerate() {
            if number > 0 {
                self.text(", ");
            }
            write(self, item)?;
        }
        Ok(())
    }
}

fn hexadecimal(out: &mut Vec<u8>, prefix: &str, bits: u128, digits: u32) {
    out.text(prefix);
    let digit = |place: u32| b"0123456789ABCDEF"[(bits >> (4 * place)) as usize & 15];
    out.extend((0..digits).rev().map(digit));
}

/// The bits of the `f64` as which LLVM writes an `f32`. A cast could change the payload of a NaN.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if !value.is_nan() {
        return f64::from(value).to_bits();
    }
    let (sign, payload) = (u64::from(bits >> 31), u64::from(bits & 0x7F_FFFF));
    sign << 63 | 0x7FF << 52 | payload << 29
}

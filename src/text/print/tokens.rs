//! Text, numbers, strings, names and lists.

use super::Printer;
use crate::context::Type;
use crate::text::chars::bare_id_len;
use crate::text::chunk::append_start;

/// The methods for lists. They are a macro because `Printer` and `OpPrinter` each pass their own
/// type to `print`, and print types differently.
macro_rules! list_methods {
    () => {
        /// The items with `, ` between them.
        #[doc(alias = "interleaveComma")]
        #[inline]
        pub fn comma_list<T>(
            &mut self,
            items: impl IntoIterator<Item = T>,
            mut print: impl FnMut(&mut Self, T),
        ) {
            for (index, item) in items.into_iter().enumerate() {
                if index > 0 {
                    if self.is_past_limit() {
                        return;
                    }
                    self.text(", ");
                }
                print(self, item);
            }
        }

        /// Types with commas between them.
        #[inline]
        pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
            self.comma_list(types, Self::ty);
        }

        /// `(inputs) -> result` or `(inputs) -> (results)`.
        #[doc(alias = "printFunctionalType")]
        #[inline]
        pub fn function_type(
            &mut self,
            inputs: impl IntoIterator<Item = Type>,
            results: impl IntoIterator<Item = Type>,
        ) {
            self.text("(");
            self.types(inputs);
            self.text(")");
            self.arrow_types(results);
        }

        /// ` -> type` for one type that is not a function type, and otherwise ` -> (types)`.
        #[doc(alias = "printArrowTypeList")]
        #[inline]
        pub fn arrow_types(&mut self, types: impl IntoIterator<Item = Type>) {
            let mut types = types.into_iter().peekable();
            match (types.next(), types.peek()) {
                (Some(only), None) if only.as_function(self.context()).is_none() => {
                    self.text(" -> ");
                    self.ty(only);
                }
                (first, _) => {
                    self.text(" -> (");
                    self.types(first.into_iter().chain(types));
                    self.text(")");
                }
            }
        }
    };
}
pub(super) use list_methods;

impl Printer<'_> {
    /// Text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// An integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: i64) {
        self.decimal(value);
    }

    /// A bare identifier if `bytes` are one, and otherwise a string.
    pub fn keyword_or_string(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() && bare_id_len(bytes) == bytes.len() {
            self.out.extend_from_slice(bytes);
        } else {
            self.string(bytes);
        }
    }

    /// `@name`, in quotes if it needs them.
    pub fn symbol_name(&mut self, name: &[u8]) {
        self.text("@");
        self.keyword_or_string(name);
    }

    list_methods!();

    pub(crate) fn decimal(&mut self, value: impl itoa::Integer + TryInto<u32>) {
        match value.try_into() {
            Ok(number @ ..LONG_NUMBERS) => self.short_number("", number),
            _ => self.text(itoa::Buffer::new().format(value)),
        }
    }

    /// A `prefix` of a few bytes, and a number in decimal. It is the printer's innermost loop, so it
    /// has no branch on the number of digits.
    #[inline(always)]
    pub(super) fn short_number(&mut self, prefix: &str, number: u32) {
        if number >= LONG_NUMBERS {
            self.text(prefix);
            return self.text(itoa::Buffer::new().format(number));
        }
        let (high, low) = (DIGITS[number as usize / 10_000], DIGITS[number as usize % 10_000]);
        let digits = u64::from(high) | u64::from(low) << 32;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
        let text =
            prefix.bytes().rfold(u128::from(text), |text, byte| text << 8 | u128::from(byte));
        append_start(&mut self.out, &text.to_le_bytes(), prefix.len() + 8 - zeros as usize);
    }
}

/// The smallest number whose digits do not fit in one word.
const LONG_NUMBERS: u32 = 100_000_000;

/// The values of the four digits of each number, with the first in the lowest byte.
static DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 0);
    while n < table.len() {
        table[n] = ((n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24) as u32;
        n += 1;
    }
    table
};

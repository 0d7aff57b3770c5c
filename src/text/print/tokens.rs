//! Text, numbers, strings, names and lists.

use super::Printer;
use crate::context::Type;
use crate::text::chars::bare_id_len;

/// The methods for lists, which each printer has for itself since each has its own way with items.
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

        /// ` -> type` for one type that is no function, and otherwise ` -> (types)`.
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

    /// A string in quotes, with whatever is not printable ASCII escaped.
    pub fn string(&mut self, mut bytes: &[u8]) {
        self.text("\"");
        while let Some(special) = bytes.iter().position(|&byte| needs_escape(byte)) {
            self.out.extend_from_slice(&bytes[..special]);
            self.text("\\");
            match bytes[special] {
                b'\\' => self.text("\\"),
                byte => self.out.extend(hex_digits(byte)),
            }
            bytes = &bytes[special + 1..];
        }
        self.out.extend_from_slice(bytes);
        self.text("\"");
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

    #[inline]
    pub(crate) fn decimal(&mut self, value: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// `prefix`, and a number in decimal. It is the printer's innermost loop, so eight digits are
    /// computed side by side in one word.
    #[inline(always)]
    pub(super) fn short_number(&mut self, prefix: &str, number: u32) {
        self.text(prefix);
        if number >= 100_000_000 {
            return self.decimal(number);
        }
        let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
        let high = (fours * 10_486) >> 20 & 0x7F_0000_007F;
        let twos = high | (fours - 100 * high) << 16;
        let high = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
        let digits = high | (twos - 10 * high) << 8;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
        self.start_of(&text.to_le_bytes(), 8 - zeros as usize);
    }

    /// The first `len` bytes of a block. Copying all of it and cutting back needs no call.
    #[inline(always)]
    pub(super) fn start_of<const N: usize>(&mut self, block: &[u8; N], len: usize) {
        let end = self.out.len() + len;
        self.out.extend_from_slice(block);
        self.out.truncate(end);
    }

    /// `"0x..."`, of all the parts in a row.
    pub(super) fn hex_string(&mut self, parts: &[&[u8]]) {
        self.text("\"0x");
        for bytes in parts {
            self.out.extend(bytes.iter().flat_map(|&byte| hex_digits(byte)));
        }
        self.text("\"");
    }
}

fn needs_escape(byte: u8) -> bool {
    !(b' '..=b'~').contains(&byte) || byte == b'"' || byte == b'\\'
}

fn hex_digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789ABCDEF"[usize::from(digit)])
}

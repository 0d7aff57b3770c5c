//! Compile-time messages for mistakes in [`define_op!`](crate::define_op) and
//! [`define_data!`](crate::define_data).
//!
//! When a declaration matches no rule of a macro, rustc reports only an unexpected token. So the
//! macros pass such a declaration here as text, in a constant whose evaluation panics with the reason.

use super::OpDef;
use super::support::same;

/// Reports what is wrong with `body`, the text between the braces of the declaration of `name`.
/// `keys` are those that it may have, in order.
pub const fn report_malformed(name: &str, body: &str, keys: &[&str]) -> ! {
    let mut rest = body;
    // Brackets of any kind, and the bars around a closure's parameters, count as nesting.
    let (mut depth, mut in_bars, mut in_attribute) = (0, false, false);
    let (mut previous, mut next_key) = (",", 0);
    while let Some((token, after)) = next_token(rest) {
        let is_outermost = depth == 0 && !in_bars;
        if (is_outermost || depth == 1) && ends_entry(previous) && starts_entry(token, depth) {
            report(name, &["a comma is missing between `", previous, "` and `", token, "`"], &[]);
        }
        if is_outermost && same(previous, ",") {
            next_key = key_index(name, token, keys, next_key) + 1;
        }
        (previous, rest) = (token, after);
        match token.as_bytes() {
            b"(" | b"[" | b"{" => depth += 1,
            b")" | b"]" | b"}" => depth -= 1,
            b"|" if depth == 0 => in_bars = !in_bars,
            b"#" if depth == 1 => in_attribute = true,
            _ => {}
        }
        if in_attribute && depth == 1 && same(token, "]") {
            (previous, in_attribute) = (",", false);
        }
    }
    if !same(previous, ",") {
        report(name, &["a comma is missing after the value of `", keys[next_key - 1], "`"], &[]);
    }
    report(name, &["an entry has none of the forms that the macro's documentation lists"], &[])
}

/// Reports a `$name` in `format` that the op does not declare. Registering the op checks the rest.
pub const fn check_format_names(def: &OpDef, format: &str) {
    let (mut rest, mut in_literal) = (format, false);
    while let Some(&first) = rest.as_bytes().first() {
        let word_len = word_len(rest.as_bytes());
        rest = rest.split_at(if word_len == 0 { 1 } else { word_len }).1;
        in_literal ^= first == b'`' || first == b'"';
        if first == b'$' && !in_literal {
            let variable = rest.split_at(self::word_len(rest.as_bytes())).0;
            if !variable.is_empty() && !def.declares(variable) {
                let problem = ["the format has `$", variable, "`, which the op does not declare"];
                report(def.name, &problem, &[]);
            }
        }
    }
}

/// The index of `token` among the keys, which must be `first` or later.
const fn key_index(name: &str, token: &str, keys: &[&str], first: usize) -> usize {
    let mut place = 0;
    while place < keys.len() && !same(keys[place], token) {
        place += 1;
    }
    if place == keys.len() {
        report(name, &["there is no key `", token, "`. The keys are"], keys);
    }
    if place < first {
        report(name, &["`", token, "` is repeated or out of order. The order is"], keys);
    }
    place
}

const fn ends_entry(token: &str) -> bool {
    matches!(token.as_bytes(), b")" | b"]" | b"}" | b">") || is_atom(token)
}

/// In a list, a `#` starts the doc comment of an entry.
const fn starts_entry(token: &str, depth: usize) -> bool {
    is_atom(token) || (depth == 1 && same(token, "#"))
}

/// Whether the token is a name or a literal, and not a keyword that joins two of them.
const fn is_atom(token: &str) -> bool {
    let first = token.as_bytes()[0];
    (is_word_byte(first) || first == b'"') && !same(token, "as") && !same(token, "match")
}

/// A word, a string or one other character, and the text after it.
const fn next_token(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_ascii_start();
    let bytes = text.as_bytes();
    let len = match bytes {
        [] => return None,
        [b'"', ..] => string_len(bytes, 0),
        [b'r', b'"', ..] => string_len(bytes, 1),
        [b'r', b'#', name @ ..] => 2 + word_len(name),
        [first, ..] if is_word_byte(*first) => word_len(bytes),
        _ => 1,
    };
    Some(text.split_at(len))
}

/// The length of the string whose opening quote is at `quote`.
const fn string_len(bytes: &[u8], quote: usize) -> usize {
    let mut end = quote + 1;
    while end < bytes.len() && bytes[end] != b'"' {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    if end < bytes.len() { end + 1 } else { bytes.len() }
}

const fn word_len(bytes: &[u8]) -> usize {
    let mut len = 0;
    while len < bytes.len() && is_word_byte(bytes[len]) {
        len += 1;
    }
    len
}

const fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Panics with the pieces of `problem`, and then the `list`.
const fn report(name: &str, problem: &[&str], list: &[&str]) -> ! {
    let mut message = Message { bytes: [0; 512], len: 0 };
    message.push(&["in the declaration of '", name, "', "]);
    message.push(problem);
    let mut index = 0;
    while index < list.len() {
        message.push(&[if index == 0 { " " } else { ", " }, list[index]]);
        index += 1;
    }
    match str::from_utf8(message.bytes.split_at(message.len).0) {
        Ok(text) => panic!("{}", text),
        Err(_) => panic!("the message consists of whole strings"),
    }
}

struct Message {
    bytes: [u8; 512],
    len: usize,
}

impl Message {
    /// Appends those of the pieces that fit.
    const fn push(&mut self, mut pieces: &[&str]) {
        while let [piece, rest @ ..] = pieces {
            let free = self.bytes.split_at_mut(self.len).1;
            if let Some((place, _)) = free.split_at_mut_checked(piece.len()) {
                place.copy_from_slice(piece.as_bytes());
                self.len += piece.len();
            }
            pieces = rest;
        }
    }
}

//! Text from the IR, shortened and escaped for Graphviz's HTML-like labels.

use std::fmt::{Display, Write};

use crate::context::Escaped;

/// The first `limit` characters of `text`, in a form that an HTML-like label shows as they are.
pub(super) fn label(text: &[u8], limit: usize) -> String {
    // A character has at most four bytes.
    let text =
        Escaped(&text[..text.len().min(limit.saturating_add(1).saturating_mul(4))]).to_string();
    let (mut label, mut chars) = (String::new(), text.chars());
    for c in chars.by_ref().take(limit) {
        match c {
            '&' | '<' | '>' | '"' | '\'' | '[' | ']' => _ = write!(label, "&#{};", u32::from(c)),
            '\\' => label.push_str(r"\\"),
            // XML has no way to hold these two.
            '\u{fffe}' | '\u{ffff}' => label.push(char::REPLACEMENT_CHARACTER),
            _ => label.push(c),
        }
    }
    label.extend(chars.next().map(|_| '…'));
    label
}

/// The [`label`] of a type or attribute. Printing stops once the label is full.
pub(super) fn value_label(value: impl Display, limit: usize) -> String {
    let text = match u16::try_from(limit.saturating_add(1)) {
        Ok(precision) => format!("{value:.*}", precision.into()),
        Err(_) => value.to_string(),
    };
    label(text.as_bytes(), limit)
}

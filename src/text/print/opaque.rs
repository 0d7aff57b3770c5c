//! The types and attributes of unregistered dialects.

use std::mem::take;

use super::Printer;
use crate::context::{Identifier, Interned, Opaque, Piece, is_balanced};

impl Printer<'_> {
    /// `#dialect.body` if the body allows it, and otherwise `#dialect<body>`.
    pub(super) fn opaque(&mut self, sigil: &str, opaque: &Opaque, owner: Interned) {
        self.text(sigil);
        self.text(opaque.dialect());
        let separator = self.out.len();
        self.text(".");
        self.opaque_body(opaque, owner, 0);
        self.bracket_name_if_needed(separator);
        self.mark_if_too_large(owner);
    }

    /// The body without its first `skipped` bytes, which are text.
    pub(super) fn opaque_body(&mut self, opaque: &Opaque, owner: Interned, mut skipped: usize) {
        for piece in opaque.body() {
            if self.is_past_limit() {
                return;
            }
            match *piece {
                Piece::Text(ref text) => {
                    let text = &text[take(&mut skipped)..];
                    self.out.extend_from_slice(&text[..text.len().min(self.length_limit)]);
                }
                Piece::Attribute(attribute) => self.attribute(attribute),
                Piece::Resource(resource) => self.resource_reference(resource),
                Piece::AttributeAlias(name, value) => {
                    self.alias_in_body(owner, name.0, value.into())
                }
                Piece::TypeAlias(name, value) => self.alias_in_body(owner, name.0, value.into()),
            }
        }
    }

    /// Turns the `dialect.body` that has just been printed, whose dot is at `separator`, into
    /// `dialect<body>` if the body cannot follow a dot.
    pub(super) fn bracket_name_if_needed(&mut self, separator: usize) {
        let body = &self.out[separator + 1..];
        let has_dot = if self.is_past_limit() {
            // The body may be cut short, so its brackets cannot be matched.
            matches!(after_name(body), Some([] | [b'<', ..]))
        } else {
            can_follow_dot(body)
        };
        if !has_dot {
            self.out[separator] = b'<';
            self.text(">");
        }
    }

    /// Prints a value that the body of `owner` refers to by the alias `name`. If this printer has
    /// no alias for it, the value is written out in place, unless that would exceed the size limit.
    fn alias_in_body(&mut self, owner: Interned, name: Identifier, value: Interned) {
        if self.alias(value) || self.kept_alias(value) {
            return;
        }
        if owner.can_be_inlined(self.ctx) {
            return self.value_in_full(value);
        }
        self.text(if matches!(value, Interned::Type(_)) { "!" } else { "#" });
        self.out.extend_from_slice(name.as_bytes(self.ctx));
    }
}

/// Whether `#dialect.body` would parse back to this body: it is a name, perhaps with one `<...>`
/// after it.
pub(super) fn can_follow_dot(body: &[u8]) -> bool {
    match after_name(body) {
        // After a dot, the body ends where its first bracket closes.
        Some([b'<', inside @ .., b'>']) => is_balanced([inside]),
        Some(rest) => rest.is_empty(),
        None => false,
    }
}

/// What follows the name that `body` starts with, if it starts with one.
fn after_name(body: &[u8]) -> Option<&[u8]> {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
    let rest = &body[body.iter().take_while(is_in_name).count()..];
    body.first().is_some_and(u8::is_ascii_alphabetic).then_some(rest)
}

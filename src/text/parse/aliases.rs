//! Alias definitions, and telling an alias from a dialect's type or attribute.

use super::cursor::excerpt;
use super::{Parser, Result};
use crate::context::{Attribute, AttributeKind, Type, TypeKind};
use crate::diagnostic::Diagnostic;
use crate::text::chars::suffix_id_len;

impl<'a> Parser<'a> {
    /// `#name = attribute` or `!name = type`.
    pub(crate) fn alias_definition(&mut self) -> Result<()> {
        let sigil = self.peek();
        let Some(name) = self.peek_alias(b'#').or_else(|| self.peek_alias(b'!')) else {
            return Err(self.error("expected the name of an alias, which has no '.'"));
        };
        let is_taken = match sigil {
            b'#' => self.attribute_aliases.contains_key(name),
            _ => self.type_aliases.contains_key(name),
        };
        if is_taken {
            return Err(self.alias_error(name, "is defined twice"));
        }
        self.advance(1 + name.len());
        self.expect("=")?;
        if sigil == b'#' {
            let attribute = self.attribute()?;
            self.attribute_aliases.insert(name, attribute);
        } else {
            let ty = self.ty()?;
            self.type_aliases.insert(name, ty);
        }
        Ok(())
    }

    pub(super) fn dialect_type_or_alias(&mut self) -> Result<Type> {
        if let Some(name) = self.peek_alias(b'!') {
            return self.consume_alias(name, self.type_aliases.get(name).copied());
        }
        let (at, opaque) = (self.position(), self.opaque()?);
        self.checked(at, Type::new(self.ctx, TypeKind::Opaque(opaque)))
    }

    pub(super) fn dialect_attribute_or_alias(&mut self, ty: Option<Type>) -> Result<Attribute> {
        if let Some(name) = self.peek_alias(b'#') {
            return self.consume_alias(name, self.attribute_aliases.get(name).copied());
        }
        let (at, opaque) = (self.position(), self.nested(Self::opaque)?);
        let ty = self.trailing_type(ty)?;
        self.intern(at, AttributeKind::Opaque { opaque, ty })
    }

    /// The name after `sigil` at the cursor, if it has neither a dot nor a body, as a dialect's has.
    #[inline]
    pub(super) fn peek_alias(&self, sigil: u8) -> Option<&'a [u8]> {
        let name = (self.peek() == sigil).then(|| self.name_after_sigil(self.cursor.offset))?;
        let has_body = self.byte_at(self.cursor.offset + 1 + name.len()) == b'<';
        (!name.is_empty() && !has_body && !name.contains(&b'.')).then_some(name)
    }

    #[inline]
    pub(super) fn name_after_sigil(&self, offset: usize) -> &'a [u8] {
        let text = &self.source[offset + 1..];
        &text[..suffix_id_len(text)]
    }

    fn consume_alias<T>(&mut self, name: &[u8], value: Option<T>) -> Result<T> {
        let value = value.ok_or_else(|| self.alias_error(name, "is not defined"))?;
        self.advance(1 + name.len());
        Ok(value)
    }

    #[cold]
    fn alias_error(&self, name: &[u8], problem: &str) -> Diagnostic {
        self.error(format_args!("the alias '{}{}' {problem}", self.peek() as char, excerpt(name)))
    }
}

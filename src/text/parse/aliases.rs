//! Alias definitions, and telling an alias from a dialect's type or attribute.

use super::cursor::excerpt;
use super::{Parser, Result};
use crate::context::{Attribute, AttributeKind, Sort, Type, TypeKind};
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
        self.forget_cached();
        Ok(())
    }

    pub(super) fn dialect_type_or_alias(&mut self) -> Result<Type> {
        if let Some(name) = self.peek_alias(b'!') {
            return self.consume_alias(name, self.type_aliases.get(name).copied());
        }
        let at = self.position();
        let kind = match self.registered_value(Sort::Type)? {
            Some(value) => TypeKind::Dialect(value),
            None => TypeKind::Opaque(self.opaque()?),
        };
        self.checked(at, Type::new(self.ctx, kind))
    }

    pub(super) fn dialect_attribute_or_alias(&mut self, ty: Option<Type>) -> Result<Attribute> {
        if let Some(name) = self.peek_alias(b'#') {
            return self.consume_alias(name, self.attribute_aliases.get(name).copied());
        }
        let at = self.position();
        let kind = self.nested(|p| {
            let Some(value) = p.registered_value(Sort::Attribute)? else {
                return Ok(AttributeKind::Opaque { opaque: p.opaque()?, ty: p.trailing_type(ty)? });
            };
            // As in MLIR, a type after an attribute that takes none is read and dropped.
            let is_typed =
                value.definition(p.ctx, Sort::Attribute).is_some_and(|data| data.is_typed);
            Ok(AttributeKind::Dialect { value, ty: p.trailing_type(ty)?.filter(|_| is_typed) })
        })?;
        self.intern(at, kind)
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

//! Alias definitions, and telling an alias from a dialect's type or attribute.

use super::cursor::excerpt;
use super::{Parser, Position, Result};
use crate::context::{Attribute, AttributeKind, DataKind, Interned, Type, TypeKind};
use crate::diagnostic::Diagnostic;
use crate::text::chars::suffix_id_len;
use crate::text::chunk::Chunk;

/// Where the name of an alias stands in the source, with its `#` or `!`.
#[derive(Clone, Copy, Debug)]
pub(super) struct AliasUse {
    offset: u32,
    pub(super) len: u32,
}

impl AliasUse {
    #[inline]
    pub(super) fn text(self, source: &[u8]) -> &[u8] {
        &source[self.offset as usize..][..self.len as usize]
    }
}

impl<'a> Parser<'a> {
    /// `#name = attribute` or `!name = type`.
    pub(crate) fn alias_definition(&mut self) -> Result<()> {
        let sigil = self.peek();
        let Some(name) = self.peek_alias(sigil) else {
            return Err(self.error("expected the name of an alias, which has no '.'"));
        };
        if self.alias_value(name).is_some() {
            return Err(self.alias_error(name, "is defined twice"));
        }
        self.advance(name.len as usize);
        self.expect("=")?;
        let value = match sigil {
            b'!' => self.ty()?.into(),
            _ if self.at_keyword("loc") => self.nested(Self::location)?.into(),
            _ => self.attribute()?.into(),
        };
        let text = name.text(self.source);
        self.definitions_mut()?.aliases.insert(text, value);
        self.clear_caches();
        Ok(())
    }

    pub(super) fn dialect_type_or_alias(&mut self) -> Result<Type> {
        if let Some(name) = self.peek_alias(b'!') {
            let Interned::Type(ty) = self.consume_alias(name)? else {
                unreachable!("an alias with '!' is defined by a type");
            };
            return Ok(ty);
        }
        let at = self.position();
        let kind = match self.registered_value(DataKind::Type)? {
            Some(value) => TypeKind::Dialect(value),
            None => TypeKind::Opaque(self.opaque()?),
        };
        self.checked(at, Type::new(self.ctx, kind))
    }

    pub(super) fn dialect_attribute_or_alias(&mut self, ty: Option<Type>) -> Result<Attribute> {
        if let Some(name) = self.peek_alias(b'#') {
            let (at, value) = (self.position(), self.consume_alias(name)?);
            return self.as_attribute(at, value);
        }
        let at = self.position();
        let kind = self.nested(|p| {
            let Some(value) = p.registered_value(DataKind::Attribute)? else {
                return Ok(AttributeKind::Opaque { opaque: p.opaque()?, ty: p.trailing_type(ty)? });
            };
            // As in MLIR, a type after an attribute that takes none is read and dropped.
            let is_typed =
                value.definition(p.ctx, DataKind::Attribute).is_some_and(|data| data.is_typed);
            Ok(AttributeKind::Dialect { value, ty: p.trailing_type(ty)?.filter(|_| is_typed) })
        })?;
        self.intern(at, kind)
    }

    /// The alias name at the cursor. A name with a dot or a `<` body is not an alias, but a
    /// dialect's type or attribute.
    #[inline]
    pub(super) fn peek_alias(&self, sigil: u8) -> Option<AliasUse> {
        if self.peek() != sigil {
            return None;
        }
        let rest = self.rest();
        let len = 1 + suffix_id_len(&rest[1..]);
        let has_dot = match Chunk::at(rest).len_before([b'.']) {
            Chunk::LEN if len > Chunk::LEN => rest[..len].contains(&b'.'),
            first_dot => first_dot < len,
        };
        if len == 1 || has_dot || rest.get(len) == Some(&b'<') {
            return None;
        }
        Some(AliasUse { offset: self.cursor.offset as u32, len: len as u32 })
    }

    /// The value of an alias, if it has been defined yet.
    #[inline]
    pub(super) fn alias_value(&self, name: AliasUse) -> Option<Interned> {
        self.definitions.aliases.get(name.text(self.source))
    }

    /// `value` as an attribute. A type or location is wrapped in one.
    pub(super) fn as_attribute(&self, at: Position, value: Interned) -> Result<Attribute> {
        match value {
            Interned::Attribute(attribute) => Ok(attribute),
            Interned::Location(location) => self.intern(at, AttributeKind::Location(location)),
            Interned::Type(ty) => self.intern(at, AttributeKind::Type(ty)),
        }
    }

    /// The name that follows the sigil at the cursor.
    #[inline]
    pub(super) fn name_after_sigil(&self) -> &'a str {
        let text = &self.rest()[1..];
        str::from_utf8(&text[..suffix_id_len(text)]).expect("a name is ASCII")
    }

    fn consume_alias(&mut self, name: AliasUse) -> Result<Interned> {
        let value =
            self.alias_value(name).ok_or_else(|| self.alias_error(name, "is not defined"))?;
        self.advance(name.len as usize);
        Ok(value)
    }

    #[cold]
    pub(super) fn alias_error(&self, name: AliasUse, problem: &str) -> Diagnostic {
        let text = excerpt(name.text(self.source));
        self.error_at(self.position_of(name.offset), format_args!("the alias '{text}' {problem}"))
    }
}

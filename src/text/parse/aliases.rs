//! Alias definitions, and telling an alias from a dialect's type or attribute.

use super::cursor::excerpt;
use super::scope::Name;
use super::{Parser, Position, Result};
use crate::context::{Attribute, AttributeKind, DataKind, Interned, Type, TypeKind};
use crate::diagnostic::Diagnostic;
use crate::text::chars::suffix_id_len;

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
        self.definitions_mut()?.aliases.push(name, sigil.into(), value);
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
    pub(super) fn peek_alias(&self, sigil: u8) -> Option<Name> {
        if self.peek() != sigil {
            return None;
        }
        let rest = self.rest();
        let name = Name::at(rest, self.cursor.offset)?;
        let (text, after) = rest.split_at(name.len as usize);
        // Names are too short for `memchr` to pay.
        let has_dot = text.iter().fold(false, |found, &byte| found | (byte == b'.'));
        let is_of_dialect = has_dot || after.first() == Some(&b'<');
        if is_of_dialect { None } else { Some(name) }
    }

    /// The value of an alias, if it has been defined yet.
    #[inline]
    pub(super) fn alias_value(&self, name: Name) -> Option<Interned> {
        let sigil = self.source[name.offset as usize];
        self.definitions.aliases.get(name, sigil.into()).copied()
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

    fn consume_alias(&mut self, name: Name) -> Result<Interned> {
        let value =
            self.alias_value(name).ok_or_else(|| self.alias_error(name, "is not defined"))?;
        self.advance(name.len as usize);
        Ok(value)
    }

    #[cold]
    pub(super) fn alias_error(&self, name: Name, problem: &str) -> Diagnostic {
        let text = excerpt(name.text(self.source));
        self.error_at(self.position_of(name), format_args!("the alias '{text}' {problem}"))
    }
}

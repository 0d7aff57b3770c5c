//! The types and attributes of registered dialects.

use std::any::Any;
use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::cursor::excerpt;
use super::{Parser, Result};
use crate::context::{
    Attribute, AttributeKind, DataKind, DialectValue, Interned, Opaque, OpenData, Piece,
    RegisteredData, Type, TypeKind,
};
use crate::definition::{DataDefinition, cast_interned, kind_of};
use crate::text::data_syntax::{Brackets, SyntaxHook};

impl Parser<'_> {
    /// A value of `D` without its name, as in the `<nsw>` of `overflow<nsw>`, and for a typed
    /// attribute its `: type`. An alias or the whole value is read too.
    ///
    /// # Panics
    /// If `D` is not registered.
    #[doc(alias = "parseCustomAttributeWithFallback")]
    #[track_caller]
    pub fn data_body<D: DataDefinition>(&mut self) -> Result<D> {
        let (at, kind) = (self.position(), kind_of::<D>());
        let is_registered = self.ctx.registered_data(kind, D::NAME).is_some();
        assert!(is_registered, "'{}' is not registered in this Context", D::NAME);
        let value = self.stripped(kind, D::NAME)?;
        cast_interned(self.ctx, value).ok_or_else(|| {
            self.error_at(at, format_args!("expected '{}{}'", kind.sigil(), D::NAME))
        })
    }

    /// As [`Self::data_body`], for the attribute with this name. It may give any other attribute.
    pub(crate) fn attribute_body(&mut self, name: &str) -> Result<Attribute> {
        match self.stripped(DataKind::Attribute, name)? {
            Interned::Attribute(attribute) => Ok(attribute),
            _ => unreachable!("an attribute was asked for"),
        }
    }

    /// Reads a value of the definition `name` without that name, or any value that starts with its
    /// sigil.
    pub(in crate::text) fn stripped(&mut self, kind: DataKind, name: &str) -> Result<Interned> {
        let Some(definition) = self.ctx.registered_data(kind, name) else {
            return self.stripped_unknown(kind, name);
        };
        Ok(match kind {
            DataKind::Type if self.at("!") => self.ty()?.into(),
            DataKind::Attribute if self.at("#") && definition.is_typed => self.attribute()?.into(),
            // Giving a type keeps the attribute from taking a `:` that belongs to the op.
            DataKind::Attribute if self.at("#") => {
                self.attribute_of_type(Type::none(self.ctx))?.into()
            }
            _ => {
                let at = self.position();
                let value = self.nested(|p| p.dialect_value(kind, name, definition, true))?;
                let ty = if definition.needs_type { self.trailing_type(None)? } else { None };
                self.checked(at, value.intern(self.ctx, kind, ty))?
            }
        })
    }

    /// The same for a definition that is not registered. Only a body in angle brackets has an end
    /// that can be found without its parser.
    fn stripped_unknown(&mut self, kind: DataKind, name: &str) -> Result<Interned> {
        let (ctx, at, sigil) = (self.ctx, self.position(), kind.sigil());
        match kind {
            DataKind::Type if self.at("!") => return self.ty().map(Interned::from),
            DataKind::Attribute if self.at("#") => return self.attribute().map(Interned::from),
            _ if !self.at("<") => {
                return Err(self.error(format_args!(
                    "expected '<' or '{sigil}': the syntax of '{sigil}{name}' is not known"
                )));
            }
            _ => {}
        }
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        self.check_unregistered(dialect)?;
        let mut pieces = smallvec![Piece::Text(mnemonic.into())];
        self.nested(|p| p.bracketed_pieces(&mut pieces))?;
        let opaque = Opaque::new(dialect, pieces);
        let value = match kind {
            DataKind::Type => Type::new(ctx, TypeKind::Opaque(opaque)).map(Interned::from),
            DataKind::Attribute => {
                Attribute::new(ctx, AttributeKind::Opaque { opaque, ty: None }).map(Interned::from)
            }
        };
        self.checked(at, value)
    }

    /// `#dialect.name<...>` or `#dialect<name<...>>`, or the same after `!`, unless it is to
    /// stay unknown.
    pub(super) fn registered_value(&mut self, kind: DataKind) -> Result<Option<DialectValue>> {
        let (at, start) = (self.position(), self.cursor);
        let written = self.name_after_sigil();
        let (mut name, dotted) = (Cow::from(written), written.split_once('.'));
        let dialect = dotted.map_or(written, |(dialect, _)| dialect);
        if !self.ctx.has_dialect(dialect) {
            return Ok(None);
        }
        let is_bracketed = dotted.is_none();
        let ctx = self.ctx;
        let is_open = || ctx.dialect_interface::<OpenData>(dialect).is_some();
        self.advance(1 + name.len());
        if is_bracketed {
            self.expect("<")?;
            match self.keyword() {
                Some(mnemonic) => name = format!("{name}.{mnemonic}").into(),
                None if is_open() => {}
                None => return Err(self.expected("a name")),
            }
        }
        let Some(definition) = self.ctx.registered_data(kind, &name) else {
            // `!d.a-b` would be printed as `!d<a-b>`, where the name is `a`.
            if is_open() && !name[dialect.len()..].contains('-') {
                self.cursor = start;
                return Ok(None);
            }
            let (sigil, name) = (kind.sigil(), excerpt(name.as_bytes()));
            return Err(
                self.error_at(at, format_args!("'{sigil}{name}' is unknown to its dialect"))
            );
        };
        let value = self.dialect_value(kind, &name, definition, is_bracketed)?;
        if is_bracketed {
            self.expect(">")?;
        }
        Ok(Some(value))
    }

    /// Reads the parameters. Unless the value `is_enclosed` in brackets or in an op's syntax, they
    /// must be in brackets that touch the name, or a tool that lacks the dialect would end the
    /// value early.
    pub(super) fn dialect_value(
        &mut self,
        kind: DataKind,
        name: &str,
        definition: &RegisteredData,
        is_enclosed: bool,
    ) -> Result<DialectValue> {
        if self.fork.as_ref().is_some_and(|fork| !fork.is_in_value) {
            return self.noted_dialect_value(kind, name, definition, is_enclosed);
        }
        let hook = SyntaxHook::of(definition);
        let parse = |parser: &mut Self| match hook {
            Some(hook) => (hook.parse)(parser),
            None => parameter_list(parser),
        };
        let has_brackets =
            self.at("<") && (is_enclosed || self.cursor.token_end == self.cursor.offset);
        let parameters = match hook.filter(|hook| hook.is_whole_body()).map(|hook| hook.brackets) {
            Some(_) if is_enclosed => parse(self),
            Some(Brackets::Own) if has_brackets => parse(self),
            Some(Brackets::AroundName) if has_brackets => self.within_brackets(parse),
            None if has_brackets => self.in_angles(parse),
            _ => self.without_input(parse),
        }?;
        Ok(DialectValue::new(self.ctx, name, parameters).expect("the name is registered"))
    }

    /// What a dialect's syntax remembers while one text is parsed, such as the names that it has
    /// defined. There is one value of each type, which starts as its default.
    ///
    /// The parser reuses what it has read from the same text without calling the syntax again. If
    /// the state changes what a text means, call [`clear_caches`](Self::clear_caches). With
    /// [threads](super::ParseOptions::threads), the syntax may also be called more than once for one
    /// place in the text, on copies of the state.
    pub fn state<T: Any + Clone + Default + Send + Sync>(&mut self) -> &mut T {
        if let Some(fork) = &mut self.fork {
            fork.has_used_state = true;
        }
        self.dialect_state.get_or_default()
    }

    /// Forgets the text of the types and dictionaries that have been read, so that each is read
    /// afresh when it occurs again.
    pub fn clear_caches(&mut self) {
        self.num_cache_clears += 1;
        self.known_types.clear();
        self.known_dictionaries.clear();
    }

    /// Runs `parse` as if the source ended after the `<...>` at the cursor, all of which it must read.
    fn within_brackets<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (source, start) = (self.source, self.cursor);
        self.bracketed_pieces(&mut SmallVec::new())?;
        let end = self.cursor;
        (self.source, self.cursor) = (&source[..end.token_end], start);
        let value = parse(self).and_then(|value| match self.at_end() {
            true => Ok(value),
            false => Err(self.expected("'>'")),
        });
        (self.source, self.cursor) = (source, end);
        value
    }

    /// Runs `parse` as if the source ended after the last token.
    fn without_input<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (source, cursor) = (self.source, self.cursor);
        self.cursor = self.cursor_at_token_end();
        self.source = &source[..self.cursor.offset];
        let value = parse(self);
        (self.source, self.cursor) = (source, cursor);
        value
    }
}

/// The syntax of a definition that has none of its own.
fn parameter_list(parser: &mut Parser<'_>) -> Result<Vec<Attribute>> {
    let mut parameters = Vec::new();
    if !parser.at_end() && !parser.at(">") {
        parser.comma_list(|p| p.attribute().map(|parameter| parameters.push(parameter)))?;
    }
    Ok(parameters)
}

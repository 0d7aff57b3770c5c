//! Reading a property or parameter as its [`Spelling`](crate::definition::Spelling) says.

use smallvec::SmallVec;

use super::cursor::excerpt;
use super::{Parser, Position, Result};
use crate::context::{Attribute, AttributeKind, DataKind, DenseArray, Name, Type};
use crate::definition::{AsAttribute, Notation};

impl Parser<'_> {
    /// A value in its [`Spelling`](crate::definition::Spelling), as a format string reads it. For an
    /// enum it is linear in the cases.
    ///
    /// # Panics
    /// If `P` is a dialect's attribute that is not registered.
    #[doc(alias = "FieldParser")]
    pub fn spelled_value<P: AsAttribute>(&mut self) -> Result<P> {
        let (at, attribute) = (self.position(), self.spelled(&P::SPELLING.into())?);
        let value = P::from_attribute(self.ctx, attribute);
        value.ok_or_else(|| self.error_at(at, format_args!("expected {}", P::summary())))
    }

    pub(in crate::text) fn spelled(&mut self, notation: &Notation) -> Result<Attribute> {
        let (ctx, at) = (self.ctx, self.position());
        match *notation {
            Notation::Attribute => self.attribute(),
            Notation::Integer(width) | Notation::Unsigned(width) => {
                self.attribute_of_type(Type::integer(ctx, width))
            }
            Notation::Float(format) => self.attribute_of_type(Type::float(ctx, format)),
            Notation::Keyword(width, ref cases) => {
                Ok(Attribute::from_i64(ctx, Type::integer(ctx, width), self.one_of(cases)?))
            }
            Notation::String if self.at("\"") => self.attribute_of_type(Type::none(ctx)),
            Notation::String => self.attribute(),
            Notation::List(width) => {
                let mut numbers = Vec::new();
                self.delimited_list("[", "]", |p| {
                    numbers.push(if width == 32 {
                        p.integer_as::<i32>()?.into()
                    } else {
                        p.integer()?
                    });
                    Ok(())
                })?;
                self.int_array(width, &numbers, at)
            }
            Notation::Body(ref name) => self.attribute_body(name),
            Notation::Presence => Ok(Attribute::unit(ctx)),
            Notation::Flags { width, ref separator, ref cases, is_bare } => {
                let flags = self.named_flags(separator.trim(), cases, is_bare)?;
                Ok(Attribute::from_i64(ctx, Type::integer(ctx, width), flags))
            }
            Notation::Items { open, ref item, close } => self.items(open, item, close),
            Notation::SymbolName => {
                let name = self.symbol_name()?;
                self.identifier(at, &name).map(Attribute::from)
            }
            Notation::OfType(ref make) => self.attribute_of_type(make(ctx)),
            Notation::Elements(ref element) if self.at("[") => {
                let element = element(ctx);
                let (kind, mut bytes) = (self.scalar_kind(at, element)?, Vec::new());
                self.delimited_list("[", "]", |p| p.array_element(&kind, &mut bytes))?;
                let array = self.checked(at, DenseArray::from_bytes(ctx, element, bytes))?;
                self.intern(at, AttributeKind::DenseArray(array))
            }
            Notation::Elements(_) => self.attribute(),
            Notation::Stripped(ref name) => self.attribute_body(name),
            Notation::StrippedType(ref name) => {
                let ty = self.stripped(DataKind::Type, name)?;
                self.as_attribute(at, ty)
            }
            Notation::Named(ref keyword, ref inner) => {
                self.expect_keyword(keyword)?;
                self.in_angles(|p| p.spelled(inner))
            }
            Notation::Optional(ref item) => {
                let item = (!self.eat_keyword("none")).then(|| self.spelled(item)).transpose()?;
                self.checked(at, Attribute::try_array(ctx, item.as_slice()))
            }
        }
    }

    /// A dense array of integers of `width` bits, which were read at `at`.
    pub(in crate::text) fn int_array(
        &self,
        width: u32,
        numbers: &[i64],
        at: Position,
    ) -> Result<Attribute> {
        let (ctx, ty) = (self.ctx, Type::integer(self.ctx, width));
        let low_bytes = |number: &i64| number.to_le_bytes().into_iter().take(width as usize / 8);
        let bytes = Vec::from_iter(numbers.iter().flat_map(low_bytes));
        let array = self.checked(at, DenseArray::from_bytes(ctx, ty, bytes))?;
        self.checked(at, Attribute::new(ctx, AttributeKind::DenseArray(array)))
    }

    /// Whether a value in this notation starts here.
    pub(in crate::text) fn at_spelled(&self, notation: &Notation) -> bool {
        match notation {
            Notation::Keyword(_, cases) | Notation::Flags { cases, .. } => {
                let word = self.peek_word();
                self.at("\"")
                    || (!word.is_empty() && cases.iter().any(|(case, _)| case.as_bytes() == word))
            }
            Notation::Integer(_) | Notation::Unsigned(_) | Notation::Float(_) => {
                self.at("-") || self.peek().is_ascii_digit()
            }
            Notation::String => self.at("\""),
            Notation::List(_) => self.at("["),
            Notation::Body(_) => self.at("<") || self.at("#"),
            Notation::Items { open: "", item, .. } => self.at_spelled(item),
            Notation::Items { open, .. } => self.at(open),
            Notation::SymbolName => self.at("@"),
            Notation::Elements(_) => self.at("[") || self.at("#") || self.at_keyword("array"),
            // A `<{` starts the op's properties.
            Notation::Stripped(_) => self.at("#") || (self.at("<") && !self.at("<{")),
            Notation::StrippedType(_) => self.at("!") || self.at("<"),
            Notation::Named(keyword, _) => self.at_keyword(keyword),
            Notation::Optional(item) => self.at_keyword("none") || self.at_spelled(item),
            Notation::Attribute | Notation::Presence | Notation::OfType(_) => self.at_attribute(),
        }
    }

    /// The same inside a type or attribute, where the body of another may start with any token.
    pub(in crate::text) fn at_parameter(&self, notation: &Notation) -> bool {
        match notation {
            Notation::Stripped(_) | Notation::StrippedType(_) => {
                !self.at_closing_bracket() && !self.at(",") && !self.at(":")
            }
            Notation::OfType(make) if make(self.ctx).int_width(self.ctx).is_some() => {
                self.at_spelled(&Notation::Integer(64))
                    || matches!(self.peek_word(), b"true" | b"false")
            }
            Notation::Items { open: "", item, .. } => self.at_parameter(item),
            _ => self.at_spelled(notation),
        }
    }

    /// Whether a closing bracket or the end of the input is next.
    pub(in crate::text) fn at_closing_bracket(&self) -> bool {
        self.at_end() || matches!(self.peek(), b'>' | b')' | b']' | b'}')
    }

    /// `A` or `"A|B"`. MLIR prints some flags as `A|B`, so that is read too.
    fn named_flags(
        &mut self,
        separator: &str,
        cases: &[(Name, i64)],
        is_bare: bool,
    ) -> Result<i64> {
        let mut flags = 0;
        loop {
            let (at, text) = (self.position(), self.keyword_or_string()?);
            for word in String::from_utf8_lossy(&text).split(separator).map(str::trim) {
                let Some((_, bits)) = cases.iter().find(|(name, _)| name == word) else {
                    let word = excerpt(word.as_bytes());
                    return Err(self.error_at(at, format_args!("there is no flag '{word}'")));
                };
                flags |= bits;
            }
            let after_flag = self.cursor;
            let goes_on = match separator {
                "|" => self.eat("|"),
                _ => is_bare && self.eat(separator) && !self.at_key(),
            };
            if !goes_on {
                self.cursor = after_flag;
                return Ok(flags);
            }
        }
    }

    /// Without brackets, the list ends before a comma that no item follows.
    fn items(&mut self, open: &str, item: &Notation, close: &str) -> Result<Attribute> {
        let (at, mut items) = (self.position(), SmallVec::<[_; 8]>::new());
        if open.is_empty() {
            loop {
                items.push(self.spelled(item)?);
                let after_item = self.cursor;
                if !(self.eat(",") && self.at_parameter(item) && !self.at_key()) {
                    self.cursor = after_item;
                    break;
                }
            }
        } else {
            self.delimited_list(open, close, |p| p.spelled(item).map(|value| items.push(value)))?;
        }
        self.checked(at, Attribute::try_array(self.ctx, &items))
    }

    /// Whether `name =` is next.
    fn at_key(&mut self) -> bool {
        let start = self.cursor;
        let is_key = self.word().is_some() && self.at("=");
        self.cursor = start;
        is_key
    }
}

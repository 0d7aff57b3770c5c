//! Builtin attributes, apart from those that hold elements.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::cache::dictionary_extent;
use super::cursor::excerpt;
use super::{Parser, Position, Result};
use crate::context::names::is_attribute_keyword;
use crate::context::{
    Attribute, AttributeKind, Distinct, FloatFormat, Identifier, InvalidValue, NamedAttribute, Type,
};
use crate::diagnostic::Diagnostic;

impl Parser<'_> {
    /// An attribute.
    #[doc(alias = "parseAttribute")]
    pub fn attribute(&mut self) -> Result<Attribute> {
        self.any_attribute(None)?.ok_or_else(|| self.expected("an attribute"))
    }

    /// An attribute written without the `: type` that `ty` stands for. Kinds that have no type
    /// ignore it.
    pub fn attribute_of_type(&mut self, ty: Type) -> Result<Attribute> {
        self.any_attribute(Some(ty))?.ok_or_else(|| self.expected("an attribute"))
    }

    /// An attribute, if one starts here.
    pub fn optional_attribute(&mut self) -> Result<Option<Attribute>> {
        self.any_attribute(None)
    }

    /// Whether an attribute starts here.
    pub fn at_attribute(&self) -> bool {
        match self.peek_word() {
            b"" => {
                matches!(self.peek(), b'0'..=b'9' | b'"' | b'[' | b'@' | b'#')
                    || self.at("-")
                    || self.at("{")
                    || self.at_type()
            }
            word => is_attribute_keyword(word),
        }
    }

    /// `{name = value, flag}`.
    pub fn dictionary(&mut self) -> Result<Attribute> {
        self.cached(|p| &mut p.known_dictionaries, dictionary_extent, Self::new_dictionary)
    }

    /// Interns an attribute. An error points at `at`, where its text starts.
    pub(super) fn intern(&self, at: Position, kind: AttributeKind) -> Result<Attribute> {
        self.checked(at, Attribute::new(self.ctx, kind))
    }

    /// `given`, or else the type after a colon if there is one.
    pub(super) fn trailing_type(&mut self, given: Option<Type>) -> Result<Option<Type>> {
        if given.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(given) }
    }

    fn any_attribute(&mut self, ty: Option<Type>) -> Result<Option<Attribute>> {
        match self.peek() {
            b'0'..=b'9' | b'-' if !self.at("->") => self.number_attribute(ty),
            b'"' => self.string_attribute(ty),
            b'[' => self.nested(Self::array),
            b'{' => self.dictionary(),
            b'@' => self.symbol_ref(),
            b'#' => self.dialect_attribute_or_alias(ty),
            _ => return self.keyword_attribute(ty),
        }
        .map(Some)
    }

    fn keyword_attribute(&mut self, ty: Option<Type>) -> Result<Option<Attribute>> {
        let (at, word) = (self.position(), self.peek_word());
        let parse: fn(&mut Self, Option<Type>) -> Result<AttributeKind> = match word {
            b"true" | b"false" => {
                self.advance(word.len());
                return Ok(Some(Attribute::bool(self.ctx, word == b"true")));
            }
            b"unit" => |_, _| Ok(AttributeKind::Unit),
            b"affine_map" => |p, _| p.in_angles(Self::affine_map).map(AttributeKind::AffineMap),
            b"affine_set" => |p, _| p.in_angles(Self::integer_set).map(AttributeKind::IntegerSet),
            b"array" => |p, _| p.dense_array(),
            b"dense" => Self::dense,
            b"dense_resource" => Self::dense_resource,
            b"sparse" => Self::sparse,
            b"strided" => |p, _| p.strided(),
            b"loc" => |p, _| p.parenthesized_location().map(AttributeKind::Location),
            b"distinct" => return self.nested(Self::distinct).map(Some),
            _ => return self.type_attribute(),
        };
        self.advance(word.len());
        let kind = self.nested(|p| parse(p, ty))?;
        self.intern(at, kind).map(Some)
    }

    fn type_attribute(&mut self) -> Result<Option<Attribute>> {
        let at = self.position();
        let ty = self.nested(Self::optional_type)?;
        ty.map(|ty| self.intern(at, AttributeKind::Type(ty))).transpose()
    }

    fn number_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let (ctx, number) = (self.ctx, self.number("a number")?);
        let ty = self.trailing_type(ty)?.unwrap_or_else(|| match number.radix {
            Some(_) => Type::integer(ctx, 64),
            None => Type::float(ctx, FloatFormat::F64),
        });
        let kind = if let Some(width) = ty.constant_width(ctx) {
            self.checked(number.at, AttributeKind::check_constant_width(width))?;
            AttributeKind::Int { ty, value: self.int_value(number, ty, width)? }
        } else if let Some(format) = ty.float_format(ctx) {
            AttributeKind::Float(self.float_value(number, format)?)
        } else {
            return Err(self.error_at(number.at, "a number needs an integer, index or float type"));
        };
        self.intern(number.at, kind)
    }

    fn string_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let (at, bytes) = (self.position(), self.string()?);
        match self.trailing_type(ty)? {
            None => self.identifier(at, &bytes).map(Attribute::from),
            ty => self.intern(at, AttributeKind::String { bytes: bytes.into(), ty }),
        }
    }

    /// A string in quotes, as a name. No type can follow it.
    pub fn string_identifier(&mut self) -> Result<Identifier> {
        let (at, bytes) = (self.position(), self.string()?);
        self.identifier(at, &bytes)
    }

    pub(super) fn identifier(&self, at: Position, bytes: &[u8]) -> Result<Identifier> {
        self.checked(at, Identifier::try_new(self.ctx, bytes))
    }

    fn array(&mut self) -> Result<Attribute> {
        let (at, mut items) = (self.position(), SmallVec::<[_; 8]>::new());
        self.delimited_list("[", "]", |p| p.attribute().map(|item| items.push(item)))?;
        self.checked(at, Attribute::try_array(self.ctx, &items))
    }

    fn new_dictionary(&mut self) -> Result<Attribute> {
        let at = self.position();
        let mut entries = SmallVec::<[NamedAttribute; 8]>::new();
        let mut keys = SmallVec::<[(Identifier, Position); 8]>::new();
        self.delimited_list("{", "}", |p| {
            let (at, name) = (p.position(), p.keyword_or_string()?);
            let name = p.identifier(at, &name)?;
            let value = if p.eat("=") { p.attribute()? } else { Attribute::unit(p.ctx) };
            entries.push(NamedAttribute { name, value });
            keys.push((name, at));
            Ok(())
        })?;
        Attribute::try_dictionary(self.ctx, &mut entries)
            .map_err(|reason| self.dictionary_error(at, &keys, reason))
    }

    /// The error for an invalid dictionary. It points at the empty or repeated key, if there is
    /// one.
    #[cold]
    fn dictionary_error(
        &self,
        start: Position,
        keys: &[(Identifier, Position)],
        reason: InvalidValue,
    ) -> Diagnostic {
        let mut seen = HashSet::new();
        for &(key, at) in keys {
            let name = key.as_bytes(self.ctx);
            if name.is_empty() {
                return self.error_at(at, reason);
            } else if !seen.insert(key) {
                return self
                    .error_at(at, format_args!("the key '{}' appears twice", excerpt(name)));
            }
        }
        self.error_at(start, reason)
    }

    fn symbol_ref(&mut self) -> Result<Attribute> {
        let (at, mut path) = (self.position(), SmallVec::<[_; 2]>::new());
        loop {
            let name = self.symbol_name()?;
            path.push(self.identifier(at, &name)?);
            let after_name = self.cursor;
            if !(self.eat(":") && self.eat(":")) {
                self.cursor = after_name;
                return self.intern(at, AttributeKind::SymbolRef(path[..].into()));
            }
        }
    }

    fn strided(&mut self) -> Result<AttributeKind> {
        let stride = |p: &mut Self| if p.eat("?") { Ok(None) } else { p.integer().map(Some) };
        let (mut strides, mut offset) = (Vec::new(), Some(0));
        self.expect("<")?;
        self.delimited_list("[", "]", |p| stride(p).map(|stride| strides.push(stride)))?;
        if self.eat(",") {
            self.expect_keyword("offset")?;
            self.expect(":")?;
            offset = stride(self)?;
        }
        self.expect(">")?;
        Ok(AttributeKind::Strided { strides: strides.into(), offset })
    }

    /// `distinct[id]<referenced>`. An id names one attribute throughout the file.
    fn distinct(&mut self) -> Result<Attribute> {
        let (ctx, at) = (self.ctx, self.position());
        self.expect_keyword("distinct")?;
        self.expect("[")?;
        let id = self.integer_as::<u64>()?;
        self.expect("]")?;
        self.expect("<")?;
        let referenced = if self.at(">") { Attribute::unit(ctx) } else { self.attribute()? };
        self.expect(">")?;
        let Some(&known) = self.definitions.distinct_ids.get(&id) else {
            let new = self.intern(at, AttributeKind::Distinct(Distinct::new(ctx, referenced)))?;
            self.definitions_mut()?.distinct_ids.insert(id, new);
            return Ok(new);
        };
        match known.kind(ctx) {
            AttributeKind::Distinct(distinct) if distinct.referenced() == referenced => Ok(known),
            _ => Err(self
                .error_at(at, format_args!("distinct[{id}] referred to another attribute before"))),
        }
    }
}

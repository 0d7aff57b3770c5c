//! Builtin types.

use smallvec::SmallVec;

use super::cache::named_type_extent;
use super::{Parser, Result};
use crate::context::names::is_type_keyword;
use crate::context::{Attribute, Dim, FloatFormat, Signedness, Type, TypeKind};
use crate::text::chars::{digits_len, short_decimal};

pub(super) type Types = SmallVec<[Type; 4]>;

impl Parser<'_> {
    /// A type.
    #[doc(alias = "parseType")]
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        self.optional_type()?.ok_or_else(|| self.expected("a type"))
    }

    /// A type, if one starts here.
    pub fn optional_type(&mut self) -> Result<Option<Type>> {
        let parse: fn(&mut Self) -> Result<Type> = match self.peek_word() {
            b"" if self.peek() == b'(' => return self.function_type().map(Some),
            b"" if self.peek() == b'!' => Self::dialect_type_or_alias,
            b"tensor" => Self::tensor,
            b"memref" => Self::memref,
            b"vector" => Self::vector,
            b"complex" => Self::complex,
            b"tuple" => Self::tuple,
            word => return self.scalar_type(word),
        };
        self.cached(|p| &mut p.known_types, named_type_extent, parse).map(Some)
    }

    /// One type or more, with commas between them.
    #[doc(alias = "parseTypeList")]
    pub fn types(&mut self) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        self.comma_list(|p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// `-> type` or `-> (types)`, if an arrow is next.
    #[doc(alias = "parseOptionalArrowTypeList")]
    pub fn optional_arrow_types(&mut self) -> Result<Vec<Type>> {
        let mut types = Types::new();
        if self.eat("->") {
            self.result_types(&mut types)?;
        }
        Ok(types.into_vec())
    }

    /// `(inputs) -> result` or `(inputs) -> (results)`.
    pub fn function_type(&mut self) -> Result<Type> {
        if self.peek() != b'(' {
            return Err(self.expected("a function type"));
        }
        let (at, mut inputs, mut results) = (self.position(), Types::new(), Types::new());
        self.function_type_lists(&mut inputs, &mut results)?;
        self.checked(at, Type::try_function(self.ctx, &inputs, &results))
    }

    /// Reads a function type without interning it.
    pub(super) fn function_type_lists(
        &mut self,
        inputs: &mut Types,
        results: &mut Types,
    ) -> Result<()> {
        self.nested(|p| {
            p.type_list("(", ")", inputs)?;
            p.expect("->")?;
            p.result_types(results)
        })
    }

    fn result_types(&mut self, types: &mut Types) -> Result<()> {
        match self.peek() {
            b'(' => self.type_list("(", ")", types),
            _ => self.ty().map(|ty| types.push(ty)),
        }
    }

    #[inline(always)]
    fn type_list(&mut self, open: &str, close: &str, types: &mut Types) -> Result<()> {
        self.delimited_list(open, close, |p| p.ty().map(|ty| types.push(ty)))
    }

    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        match self.peek_word() {
            b"" => matches!(self.peek(), b'(' | b'!'),
            word => is_type_keyword(word),
        }
    }

    fn scalar_type(&mut self, word: &[u8]) -> Result<Option<Type>> {
        let ctx = self.ctx;
        let ty = match word {
            b"i32" => Some(Type::integer(ctx, 32)),
            b"i64" => Some(Type::integer(ctx, 64)),
            b"i1" => Some(Type::integer(ctx, 1)),
            b"i8" => Some(Type::integer(ctx, 8)),
            b"i16" => Some(Type::integer(ctx, 16)),
            b"index" => Some(Type::index(ctx)),
            b"none" => Some(Type::none(ctx)),
            [b'i', width @ ..] => self.integer_type(width, Signedness::Signless)?,
            [b's', b'i', width @ ..] => self.integer_type(width, Signedness::Signed)?,
            [b'u', b'i', width @ ..] => self.integer_type(width, Signedness::Unsigned)?,
            _ => FloatFormat::from_name(word).map(|format| Type::float(ctx, format)),
        };
        if ty.is_some() {
            self.advance(word.len());
        }
        Ok(ty)
    }

    fn integer_type(&self, digits: &[u8], signedness: Signedness) -> Result<Option<Type>> {
        if digits.is_empty() || digits_len(digits) < digits.len() {
            return Ok(None);
        }
        let width = u32::try_from(saturating_decimal(digits)).unwrap_or(u32::MAX);
        let ty = Type::new(self.ctx, TypeKind::Integer { width, signedness });
        self.checked(self.position(), ty).map(Some)
    }

    /// `keyword<...>`, with `body` reading what is in the brackets.
    #[inline]
    fn bracketed_type(&mut self, body: impl FnOnce(&mut Self) -> Result<TypeKind>) -> Result<Type> {
        let at = self.position();
        self.advance(self.peek_word().len());
        self.expect("<")?;
        let kind = body(self)?;
        self.expect(">")?;
        self.checked(at, Type::new(self.ctx, kind))
    }

    fn complex(&mut self) -> Result<Type> {
        self.bracketed_type(|p| p.ty().map(TypeKind::Complex))
    }

    fn tuple(&mut self) -> Result<Type> {
        let (at, mut types) = (self.position(), Types::new());
        self.expect_keyword("tuple")?;
        self.type_list("<", ">", &mut types)?;
        self.checked(at, Type::new(self.ctx, TypeKind::Tuple(types.into_boxed_slice())))
    }

    fn vector(&mut self) -> Result<Type> {
        self.bracketed_type(|p| Ok(TypeKind::Vector { shape: p.dimensions()?, element: p.ty()? }))
    }

    fn tensor(&mut self) -> Result<Type> {
        self.bracketed_type(|p| {
            let (shape, element) = (p.shape()?, p.ty()?);
            let encoding = if p.eat(",") { p.optional_attribute()? } else { None };
            match (shape, encoding) {
                (Some(shape), _) => Ok(TypeKind::Tensor { shape, element, encoding }),
                (None, None) => Ok(TypeKind::UnrankedTensor { element }),
                (None, Some(_)) => Err(p.error("an unranked tensor cannot have an encoding")),
            }
        })
    }

    fn memref(&mut self) -> Result<Type> {
        self.bracketed_type(|p| {
            let (shape, element) = (p.shape()?, p.ty()?);
            match (shape, p.layout_and_memory_space()?) {
                (Some(shape), (layout, memory_space)) => {
                    Ok(TypeKind::MemRef { shape, element, layout, memory_space })
                }
                (None, (None, memory_space)) => {
                    Ok(TypeKind::UnrankedMemRef { element, memory_space })
                }
                (None, _) => Err(p.error("an unranked memref cannot have a layout")),
            }
        })
    }

    /// What may follow a memref's element type. A dialect's attribute could be the layout or the
    /// memory space, and counts as the layout only if another attribute follows it.
    fn layout_and_memory_space(&mut self) -> Result<(Option<Attribute>, Option<Attribute>)> {
        if !self.eat(",") {
            return Ok((None, None));
        }
        let first = self.attribute()?;
        if self.eat(",") {
            return Ok((Some(first), Some(self.attribute()?)));
        }
        let is_layout = first.kind(self.ctx).layout_rank().is_some();
        Ok(if is_layout { (Some(first), None) } else { (None, Some(first)) })
    }

    /// The dimensions, or `None` for `*x`.
    fn shape(&mut self) -> Result<Option<Box<[Dim]>>> {
        if self.eat("*") { self.expect("x").map(|()| None) } else { self.dimensions().map(Some) }
    }

    /// `4x?x[8]x`. Interning the type checks later which kinds of size it allows.
    fn dimensions(&mut self) -> Result<Box<[Dim]>> {
        let mut shape = SmallVec::<[Dim; 8]>::new();
        loop {
            shape.push(if self.peek().is_ascii_digit() {
                Dim::Fixed(self.size()?)
            } else if self.eat("?") {
                Dim::Dynamic
            } else if self.eat("[") {
                let size = self.size()?;
                self.expect("]")?;
                Dim::Scalable(size)
            } else {
                return Ok(shape[..].into());
            });
            self.expect("x")?;
        }
    }

    /// One size of a shape. It is always decimal: `0x4` is two dimensions.
    fn size(&mut self) -> Result<u64> {
        if let Some((size, len)) = short_decimal(self.rest()) {
            self.advance(len);
            return Ok(size.into());
        }
        let digits = &self.rest()[..digits_len(self.rest())];
        if digits.is_empty() {
            return Err(self.expected("a size"));
        }
        self.advance(digits.len());
        Ok(saturating_decimal(digits))
    }
}

fn saturating_decimal(digits: &[u8]) -> u64 {
    digits
        .iter()
        .fold(0, |n: u64, digit| n.saturating_mul(10).saturating_add((digit - b'0').into()))
}

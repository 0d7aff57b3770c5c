//! `dense`, `sparse` and `array` attributes.
//!
//! The type of a literal comes after it, so the parser first skips the literal, and comes back
//! for its values once the type is known. Neither pass recurses.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::literals::decode_hex;
use super::scalars::ScalarKind;
use super::{Parser, Position, Result};
use crate::context::{
    Attribute, AttributeKind, DenseArray, DenseElements, Dim, Scalars, Type, TypeKind, is_numeric,
    scalar_type, static_shape,
};
use crate::text::chunk::find_any;

/// A literal whose values have not been read yet.
struct Literal<'a> {
    start: Cursor,
    at: Position,
    form: Form<'a>,
}

enum Form<'a> {
    Empty,
    /// One number, or pair of numbers, for all elements.
    Single,
    /// One string for all elements, or hexadecimal data.
    String(Cow<'a, [u8]>),
    Lists(Vec<Dim>),
    /// Lists that were jumped over, so that their syntax and shape are yet to be checked.
    UncheckedLists,
}

impl<'a> Parser<'a> {
    /// `<i32: 1, 2>`.
    pub(super) fn dense_array(&mut self) -> Result<AttributeKind> {
        self.expect("<")?;
        let (at, element) = (self.position(), self.ty()?);
        let (kind, mut bytes) = (self.scalar_kind(at, element)?, Vec::new());
        if self.eat(":") {
            self.comma_list(|p| p.array_element(&kind, &mut bytes))?;
        }
        self.expect(">")?;
        self.checked(at, DenseArray::from_bytes(self.ctx, element, bytes))
            .map(AttributeKind::DenseArray)
    }

    #[inline]
    pub(super) fn array_element(&mut self, kind: &ScalarKind, bytes: &mut Vec<u8>) -> Result<()> {
        if kind.width == 1 && self.peek_word().is_empty() {
            return Err(self.expected("'true' or 'false'"));
        }
        self.scalar(kind, bytes)
    }

    /// `<literal> : type`.
    pub(super) fn dense(&mut self, ty: Option<Type>) -> Result<AttributeKind> {
        self.expect("<")?;
        let literal = self.jump_over_lists().map_or_else(|| self.skip_literal(), Ok)?;
        let ty = self.expect(">").and_then(|()| self.elements_type(ty));
        ty.and_then(|ty| self.elements(&literal, ty)).or_else(|error| {
            // The lists may have been skipped unchecked. If they have a syntax error, report that
            // instead: it comes first in the text, and may be the cause.
            self.cursor = literal.start;
            self.skip_literal()?;
            self.expect(">").and(Err(error))
        })
    }

    /// `<indices, values> : type`, or `<> : type`.
    pub(super) fn sparse(&mut self, ty: Option<Type>) -> Result<AttributeKind> {
        self.expect("<")?;
        let indices = self.skip_literal()?;
        if !matches!(indices.form, Form::Empty) {
            self.expect(",")?;
        }
        let values = self.skip_literal()?;
        self.expect(">")?;
        let ty = self.elements_type(ty)?;
        let (element, _) = self.checked(indices.at, static_shape(self.ctx, ty))?;
        let rank = Dim::Fixed(ty.shape(self.ctx).map_or(0, <[Dim]>::len) as u64);
        let indices_shape = match &indices.form {
            Form::Empty => &[Dim::Fixed(0), rank][..],
            Form::Lists(shape) => shape,
            // MLIR prints indices that are all equal as one number, however many values there are.
            _ => &[self.outer_len(&values, element), rank],
        };
        let values_shape = match &values.form {
            Form::Lists(shape) => shape,
            _ => &indices_shape[..1],
        };
        Ok(AttributeKind::Sparse {
            ty,
            indices: self.tensor_of(&indices, indices_shape, Type::integer(self.ctx, 64))?,
            values: self.tensor_of(&values, values_shape, element)?,
        })
    }

    pub(super) fn elements_type(&mut self, given: Option<Type>) -> Result<Type> {
        given.map_or_else(|| self.expect(":").and_then(|()| self.ty()), Ok)
    }

    /// The number of values in a literal of rank one. It is one where the text does not show it.
    fn outer_len(&self, literal: &Literal<'_>, element: Type) -> Dim {
        if let Form::Lists(shape) = &literal.form {
            return shape[0];
        }
        let (scalar, is_complex) = scalar_type(self.ctx, element);
        match (&self.source[literal.start.offset..], Scalars::width_of(self.ctx, scalar)) {
            ([b'"', b'0', b'x', data @ ..], Ok(width @ 1..)) => {
                let digits = data.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
                if width == 1 && !is_complex && digits > 2 {
                    // Packed bits do not show how many of the last byte are padding. As further
                    // values at the same index they change nothing, since the first one counts.
                    return Dim::Fixed(digits as u64 / 2 * 8);
                }
                let digits_each = 2 * Scalars::stride_of(width) * if is_complex { 2 } else { 1 };
                Dim::Fixed((digits / digits_each).max(1) as u64)
            }
            _ => Dim::Fixed(1),
        }
    }

    fn tensor_of(
        &mut self,
        literal: &Literal<'_>,
        shape: &[Dim],
        element: Type,
    ) -> Result<Attribute> {
        let kind = TypeKind::Tensor { shape: shape.into(), element, encoding: None };
        let ty = self.checked(literal.at, Type::new(self.ctx, kind))?;
        let kind = self.elements(literal, ty)?;
        self.intern(literal.at, kind)
    }

    /// The fast way to skip a literal of lists: search for the `>` after it. `None` if a string or
    /// comment, which could hold a `>`, comes first.
    fn jump_over_lists(&mut self) -> Option<Literal<'a>> {
        let (start, at) = (self.cursor, self.position());
        if !self.at("[") {
            return None;
        }
        let len = find_any(self.rest(), *b">\"/")?;
        if self.rest()[len] != b'>' {
            return None;
        }
        self.jump(len);
        Some(Literal { start, at, form: Form::UncheckedLists })
    }

    fn skip_literal(&mut self) -> Result<Literal<'a>> {
        let (start, at) = (self.cursor, self.position());
        if self.at("\"") {
            return Ok(Literal { start, at, form: Form::String(self.string()?) });
        }
        let form = self.literal(|p| {
            if !p.eat("(") {
                return p.skip_scalar();
            }
            p.comma_list(Self::skip_scalar)?;
            p.expect(")")
        })?;
        Ok(Literal { start, at, form })
    }

    fn skip_scalar(&mut self) -> Result<()> {
        if self.peek() == b'"' {
            self.string()?;
        } else if self.boolean().is_none() {
            self.number("a number, a string, 'true' or 'false'")?;
        }
        Ok(())
    }

    /// Goes back to read the values of `literal` as elements of `ty`.
    fn elements(&mut self, literal: &Literal<'_>, ty: Type) -> Result<AttributeKind> {
        let (element, len) = self.checked(literal.at, static_shape(self.ctx, ty))?;
        self.check_shape(literal.at, &literal.form, ty, len)?;
        if !is_numeric(self.ctx, element) {
            let mut values = Vec::new();
            self.reread(literal, ty, len, |p| p.string().map(|value| values.push(value.into())))?;
            return Ok(AttributeKind::DenseStrings { ty, values: values.into() });
        }
        let (scalar, is_complex) = scalar_type(self.ctx, element);
        let kind = self.scalar_kind(literal.at, scalar)?;
        let mut bytes = Vec::new();
        if let Form::String(text) = &literal.form {
            let problem = "expected \"0x\" and pairs of hexadecimal digits";
            bytes = decode_hex(text).ok_or_else(|| self.error_at(literal.at, problem))?;
            if kind.width == 1 && !is_complex {
                let elements = DenseElements::from_bit_data(self.ctx, ty, bytes);
                return self.checked(literal.at, elements).map(AttributeKind::DenseElements);
            }
        } else if is_complex {
            self.reread(literal, ty, len, |p| {
                p.expect("(")?;
                p.scalar(&kind, &mut bytes)?;
                p.expect(",")?;
                p.scalar(&kind, &mut bytes)?;
                p.expect(")")
            })?;
        } else {
            self.reread(literal, ty, len, |p| p.scalar(&kind, &mut bytes))?;
        }
        let elements = DenseElements::from_bytes(self.ctx, ty, bytes);
        self.checked(literal.at, elements).map(AttributeKind::DenseElements)
    }

    /// Goes back to a literal that was skipped, calls `element` to parse each leaf, and restores
    /// the cursor.
    fn reread(
        &mut self,
        literal: &Literal<'_>,
        ty: Type,
        len: u64,
        element: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let end = std::mem::replace(&mut self.cursor, literal.start);
        let form = self.literal(element)?;
        if let Form::UncheckedLists = literal.form {
            self.expect(">")?;
            self.check_shape(literal.at, &form, ty, len)?;
        }
        self.cursor = end;
        Ok(())
    }

    /// Checks that a literal of this form fits `ty`, which has `len` elements.
    fn check_shape(&self, at: Position, form: &Form<'_>, ty: Type, len: u64) -> Result<()> {
        let sizes = ty.shape(self.ctx).unwrap_or_default().iter().map(|dim| dim.size());
        let fits = match form {
            Form::Empty => len == 0,
            Form::Lists(shape) => sizes.eq(shape.iter().map(|dim| dim.size())),
            Form::Single | Form::String(_) | Form::UncheckedLists => true,
        };
        let problem = "the elements do not have the shape of their type";
        if fits { Ok(()) } else { Err(self.error_at(at, problem)) }
    }

    /// Parses nested lists, which must be rectangular, and calls `element` to parse each leaf.
    fn literal(&mut self, mut element: impl FnMut(&mut Self) -> Result<()>) -> Result<Form<'a>> {
        match self.peek() {
            b'>' => return Ok(Form::Empty),
            b'[' => {}
            _ => return element(self).map(|()| Form::Single),
        }
        const RAGGED: &str = "the lists of elements are not all of one shape";
        // The length so far of each open list. The first list to close at a depth sets its size.
        let mut open: Vec<u64> = Vec::new();
        let mut shape = Vec::new();
        loop {
            let mut is_empty_list = false;
            while self.eat("[") {
                is_empty_list = self.at("]");
                open.push(u64::from(!is_empty_list));
            }
            if shape.is_empty() {
                shape = vec![Dim::Dynamic; open.len()];
            } else if shape.len() != open.len() {
                return Err(self.error(RAGGED));
            }
            if !is_empty_list {
                element(self)?;
            }
            while let Some(len) = open.pop_if(|_| self.at("]")) {
                let size = &mut shape[open.len()];
                if size.size().is_some_and(|size| size != len) {
                    return Err(self.error(RAGGED));
                }
                *size = Dim::Fixed(len);
                self.advance(1);
            }
            let Some(len) = open.last_mut() else { return Ok(Form::Lists(shape)) };
            *len += 1;
            if !self.eat(",") {
                return Err(self.expected("',' or ']'"));
            }
        }
    }
}

//! `dense`, `sparse` and `array` attributes.
//!
//! The type of a literal comes after it, so a literal is read twice: once for its shape, and once
//! the type is known, for its values. Nothing is kept in between, and neither pass recurses.

use super::cursor::Cursor;
use super::literals::decode_hex;
use super::{Parser, Position, Result};
use crate::context::{
    Attribute, AttributeKind, DenseArray, DenseElements, Dim, Scalars, Type, TypeKind, is_numeric,
    scalar_type, static_shape,
};

/// A literal whose values have not been read yet.
struct Literal {
    start: Cursor,
    at: Position,
    form: Form,
}

enum Form {
    Empty,
    /// One element for all, or a string of hexadecimal data.
    Single,
    Lists(Vec<Dim>),
}

impl Parser<'_> {
    /// `<i32: 1, 2>`.
    pub(super) fn dense_array(&mut self) -> Result<AttributeKind> {
        self.expect("<")?;
        let (at, element) = (self.position(), self.ty()?);
        let width = self.checked(at, Scalars::width_of(self.ctx, element))?;
        let mut bytes = Vec::new();
        if self.eat(":") {
            self.comma_list(|p| {
                if width == 1 && p.peek_word().is_empty() {
                    return Err(p.expected("'true' or 'false'"));
                }
                p.scalar(element, width, &mut bytes)
            })?;
        }
        self.expect(">")?;
        self.checked(at, DenseArray::from_bytes(self.ctx, element, bytes))
            .map(AttributeKind::DenseArray)
    }

    /// `<literal> : type`.
    pub(super) fn dense(&mut self, ty: Option<Type>) -> Result<AttributeKind> {
        self.expect("<")?;
        let literal = self.skip_literal()?;
        self.expect(">")?;
        let ty = self.elements_type(ty)?;
        self.elements(&literal, ty)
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
            // MLIR prints indices that are all equal as one number, however many values there are.
            Form::Single => &[self.outer_len(&values, element), rank],
            Form::Lists(shape) => shape,
        };
        let values_shape = match &values.form {
            Form::Empty | Form::Single => &indices_shape[..1],
            Form::Lists(shape) => shape,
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
    fn outer_len(&self, literal: &Literal, element: Type) -> Dim {
        if let Form::Lists(shape) = &literal.form {
            return shape[0];
        }
        let (scalar, is_complex) = scalar_type(self.ctx, element);
        match (&self.source[literal.start.offset..], Scalars::width_of(self.ctx, scalar)) {
            ([b'"', b'0', b'x', data @ ..], Ok(width @ 2..)) => {
                let digits = data.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
                let digits_each = 2 * Scalars::stride_of(width) * if is_complex { 2 } else { 1 };
                Dim::Fixed((digits / digits_each).max(1) as u64)
            }
            _ => Dim::Fixed(1),
        }
    }

    fn tensor_of(&mut self, literal: &Literal, shape: &[Dim], element: Type) -> Result<Attribute> {
        let kind = TypeKind::Tensor { shape: shape.into(), element, encoding: None };
        let ty = self.checked(literal.at, Type::new(self.ctx, kind))?;
        let kind = self.elements(literal, ty)?;
        self.intern(literal.at, kind)
    }

    fn skip_literal(&mut self) -> Result<Literal> {
        let (start, at) = (self.cursor, self.position());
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
    fn elements(&mut self, literal: &Literal, ty: Type) -> Result<AttributeKind> {
        let (element, len) = self.checked(literal.at, static_shape(self.ctx, ty))?;
        let sizes = ty.shape(self.ctx).unwrap_or_default().iter().map(|dim| dim.size());
        let fits = match &literal.form {
            Form::Empty => len == 0,
            Form::Single => true,
            Form::Lists(shape) => sizes.eq(shape.iter().map(|dim| dim.size())),
        };
        if !fits {
            return Err(
                self.error_at(literal.at, "the elements do not have the shape of their type")
            );
        }
        let end = std::mem::replace(&mut self.cursor, literal.start);
        let kind = if is_numeric(self.ctx, element) {
            let bytes = self.numeric_data(element, len)?;
            let elements = DenseElements::from_bytes(self.ctx, ty, bytes);
            AttributeKind::DenseElements(self.checked(literal.at, elements)?)
        } else {
            let mut values = Vec::new();
            self.literal(|p| p.string().map(|value| values.push(value.into())))?;
            AttributeKind::DenseStrings { ty, values: values.into() }
        };
        self.cursor = end;
        Ok(kind)
    }

    fn numeric_data(&mut self, element: Type, len: u64) -> Result<Vec<u8>> {
        let at = self.position();
        let (scalar, is_complex) = scalar_type(self.ctx, element);
        let width = self.checked(at, Scalars::width_of(self.ctx, scalar))?;
        if self.peek() == b'"' {
            let bytes = decode_hex(&self.string()?);
            let bytes = bytes.ok_or_else(|| {
                self.error_at(at, "expected \"0x\" and pairs of hexadecimal digits")
            })?;
            if width != 1 || is_complex {
                return Ok(bytes);
            }
            let problem = "the data has neither a bit nor a byte of 0 or 1 for each element";
            return unpack_bits(bytes, len).ok_or_else(|| self.error_at(at, problem));
        }
        let mut bytes = Vec::new();
        self.literal(|p| {
            if !is_complex {
                return p.scalar(scalar, width, &mut bytes);
            }
            p.expect("(")?;
            p.scalar(scalar, width, &mut bytes)?;
            p.expect(",")?;
            p.scalar(scalar, width, &mut bytes)?;
            p.expect(")")
        })?;
        Ok(bytes)
    }

    /// Appends one number of type `ty`, which has `width` bits.
    fn scalar(&mut self, ty: Type, width: u32, bytes: &mut Vec<u8>) -> Result<()> {
        let end = bytes.len() + Scalars::stride_of(width);
        if width == 1
            && let Some(value) = self.boolean()
        {
            bytes.push(value.into());
            return Ok(());
        }
        let number = self.number("a number")?;
        match ty.float_format(self.ctx) {
            Some(format) => bytes.extend(self.float_value(number, format)?.bits().to_le_bytes()),
            None => self.int_value(number, ty, width)?.write_le_bytes(bytes),
        }
        bytes.resize(end, 0);
        Ok(())
    }

    pub(super) fn boolean(&mut self) -> Option<bool> {
        if self.eat_keyword("true") {
            Some(true)
        } else {
            self.eat_keyword("false").then_some(false)
        }
    }

    /// Runs through nested lists, which must be rectangular, with `element` reading each leaf.
    fn literal(&mut self, mut element: impl FnMut(&mut Self) -> Result<()>) -> Result<Form> {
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

/// A byte for each of `len` one-bit elements, or one for all, from their hexadecimal data.
///
/// MLIR 22 packs eight elements into a byte, and writes a splat as one byte of equal bits. JAX and
/// later versions of MLIR write a byte for each element. The length tells the two apart, but for
/// `0x01` with two to eight elements, which is read as MLIR 22 reads it.
fn unpack_bits(data: Vec<u8>, len: u64) -> Option<Vec<u8>> {
    if let [all @ (0 | 0xFF)] = data[..] {
        return Some(vec![all & 1]);
    }
    if data.len() as u64 == len.div_ceil(8) {
        return Some((0..len as usize).map(|index| data[index / 8] >> (index % 8) & 1).collect());
    }
    let is_splat_or_whole = data.len() == 1 || data.len() as u64 == len;
    (is_splat_or_whole && data.iter().all(|&byte| byte <= 1)).then_some(data)
}

//! The numbers in dense arrays and dense elements.

use std::ops::Range;

use super::literals::short_integer;
use super::{Parser, Position, Result};
use crate::context::{FloatFormat, Scalars, Signedness, Type};
use crate::text::chunk::append_start;

/// The facts about an element type that are looked up once for all the numbers of an attribute.
pub(super) struct ScalarKind {
    ty: Type,
    pub(super) width: u32,
    stride: usize,
    format: Option<FloatFormat>,
    /// The integers for the fast path: the type can hold them, and stores them as the low bytes of
    /// an `i64`.
    fast_range: Range<i64>,
}

impl Parser<'_> {
    /// Fails with an error at `at` unless `ty` is an integer, index or float type.
    pub(super) fn scalar_kind(&self, at: Position, ty: Type) -> Result<ScalarKind> {
        let width = self.checked(at, Scalars::width_of(self.ctx, ty))?;
        let (format, half) = (ty.float_format(self.ctx), 1 << (width.clamp(1, 32) - 1));
        let fast_range = match ty.signedness(self.ctx) {
            _ if format.is_some() || !(1..=64).contains(&width) => 0..0,
            Some(Signedness::Signless) => -half..2 * half,
            Some(Signedness::Unsigned) => 0..2 * half,
            Some(Signedness::Signed) | None => -half..half,
        };
        Ok(ScalarKind { ty, width, stride: Scalars::stride_of(width), format, fast_range })
    }

    /// Reads one number, and appends its bytes. The unused high bits may be set.
    #[inline(always)]
    pub(super) fn scalar(&mut self, kind: &ScalarKind, bytes: &mut Vec<u8>) -> Result<()> {
        match short_integer(self.rest()) {
            Some((value, len)) if kind.fast_range.contains(&value) => {
                append_start(bytes, &value.to_le_bytes(), kind.stride);
                self.advance(len);
                Ok(())
            }
            _ => self.any_scalar(kind, bytes),
        }
    }

    fn any_scalar(&mut self, kind: &ScalarKind, bytes: &mut Vec<u8>) -> Result<()> {
        if kind.width == 1
            && let Some(value) = self.boolean()
        {
            bytes.push(value.into());
            return Ok(());
        }
        let (number, end) = (self.number("a number")?, bytes.len() + kind.stride);
        match kind.format {
            Some(format) => bytes.extend(self.float_value(number, format)?.bits().to_le_bytes()),
            None => self.int_value(number, kind.ty, kind.width)?.write_le_bytes(bytes),
        }
        bytes.resize(end, 0);
        Ok(())
    }

    #[inline]
    pub(super) fn boolean(&mut self) -> Option<bool> {
        if self.eat_keyword("true") {
            Some(true)
        } else {
            self.eat_keyword("false").then_some(false)
        }
    }
}

//! The cursor over one entry, which the builtin dialect and all others decode with.

use std::fmt;

use super::DataReader;
use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::{DecodeError, Result};
use crate::context::{
    Attribute, AttributeKind, Context, DataKind, Float, FloatFormat, Identifier, Int, Interned,
    InvalidValue, Type,
};
use crate::text::{conversion_to_generic_form, excerpt};

/// Reads one type, one attribute or the properties of one op, as an
/// [`EntryWriter`](crate::bytecode::EntryWriter) wrote them. Each method has one of the same name
/// there.
///
/// Every method that reads fails if the entry ends too soon or refers to something invalid, and none
/// panics on bad input. See [`DialectEncoding`](crate::bytecode::DialectEncoding) for an example.
#[doc(alias = "DialectBytecodeReader")]
pub struct EntryReader<'r, 'a> {
    pub(super) ctx: &'r Context,
    pub(super) data: &'r mut DataReader<'a>,
    pub(super) bytes: Decoder<'a>,
    /// The index of the entry's dialect, if the dialect has an encoding or the entry needs one.
    dialect: Option<usize>,
}

impl<'r, 'a> EntryReader<'r, 'a> {
    /// The context in which values are interned.
    #[inline]
    pub fn context(&self) -> &'r Context {
        self.ctx
    }

    /// The [version](crate::bytecode::DialectEncoding::version) that the file has of the entry's
    /// dialect. It is empty if the file has none.
    #[doc(alias = "getDialectVersion")]
    pub fn dialect_version(&self) -> &[u64] {
        self.dialect.map_or(&[], |dialect| &self.data.dialects[dialect].version)
    }

    /// An error at the cursor.
    #[cold]
    pub fn error(&self, message: impl fmt::Display) -> DecodeError {
        self.bytes.error(message)
    }

    /// Turns the reason why a value is invalid into an error at the cursor.
    #[inline]
    pub fn checked<T>(&self, value: std::result::Result<T, InvalidValue>) -> Result<T> {
        value.map_err(|reason| self.error(reason))
    }

    /// An unsigned number.
    #[inline]
    pub fn varint(&mut self) -> Result<u64> {
        self.bytes.varint()
    }

    /// A signed number.
    #[inline]
    pub fn signed_varint(&mut self) -> Result<i64> {
        self.bytes.signed_varint()
    }

    /// One byte that is zero or one.
    #[inline]
    pub fn bool(&mut self) -> Result<bool> {
        match self.bytes.byte()? {
            byte @ (0 | 1) => Ok(byte == 1),
            byte => Err(self.error(format_args!("expected a byte of 0 or 1, not {byte}"))),
        }
    }

    /// An integer whose width is known. It fails past the
    /// [limit](crate::context::limits::MAX_CONSTANT_WIDTH) on that.
    #[doc(alias = "readAPIntWithKnownWidth")]
    pub fn int(&mut self, width: u32) -> Result<Int> {
        self.checked(AttributeKind::check_constant_width(width))?;
        Ok(match width {
            0..=8 => Int::from_u64(width, self.bytes.byte()?.into()),
            9..=64 => Int::from_i64(width, self.signed_varint()?),
            _ => {
                let words = self.list(|r| r.signed_varint().map(i64::to_le_bytes))?;
                Int::from_le_bytes(width, words.as_flattened())
            }
        })
    }

    /// A float whose format is known.
    #[doc(alias = "readAPFloatWithKnownSemantics")]
    pub fn float(&mut self, format: FloatFormat) -> Result<Float> {
        let mut bytes = Vec::with_capacity(16);
        self.int(format.width())?.write_le_bytes(&mut bytes);
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Ok(Float::from_bits(format, bits))
    }

    /// A string from the file's table of strings. It fails once the strings that have been read add up
    /// to 16 times the file's size, and to 1 MiB.
    #[inline]
    pub fn string(&mut self) -> Result<&'a [u8]> {
        let string = self.data.tables.strings.read(&mut self.bytes)?;
        self.data.tables.strings.count_copy(string.len(), self.bytes.offset())?;
        Ok(string)
    }

    /// A [string](Self::string), interned.
    pub fn identifier(&mut self) -> Result<Identifier> {
        let string = self.string()?;
        self.checked(Identifier::try_new(self.ctx, string))
    }

    /// Bytes that are stored in the entry, after their number.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let len = self.varint()?;
        self.bytes.bytes(len)
    }

    /// A reference to a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        let (at, index) = (self.bytes.offset(), self.varint()?);
        self.data.ty(self.ctx, index, at)
    }

    /// A reference to an attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        let (at, index) = (self.bytes.offset(), self.varint()?);
        self.data.attribute(self.ctx, index, at)
    }

    /// A reference to an attribute that may be absent.
    pub fn optional_attribute(&mut self) -> Result<Option<Attribute>> {
        let (at, (index, is_present)) = (self.bytes.offset(), self.bytes.varint_with_flag()?);
        if is_present { self.data.attribute(self.ctx, index, at).map(Some) } else { Ok(None) }
    }

    /// A count, and that many items, each of which takes at least one byte.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.bytes.count()?;
        // An item may take more memory than its bytes, and a false count must not reserve that.
        let mut items =
            Vec::with_capacity(count.min(self.bytes.remaining() / size_of::<T>().max(1) + 16));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    #[inline]
    pub(super) fn new(
        ctx: &'r Context,
        data: &'r mut DataReader<'a>,
        bytes: Decoder<'a>,
        dialect: Option<usize>,
    ) -> Self {
        Self { ctx, data, bytes, dialect }
    }

    /// Reads the whole of an entry of the builtin dialect.
    pub(super) fn builtin(&mut self, kind: DataKind) -> Result<Interned> {
        let code = self.varint()?;
        let value = match kind {
            DataKind::Type => self.builtin_type(code)?.into(),
            DataKind::Attribute => match self.builtin_location(code)? {
                Some(location) => location.into(),
                None => self.builtin_attribute(code)?.into(),
            },
        };
        self.finish(kind, value)
    }

    /// Reads the whole of an entry of another dialect.
    pub(super) fn of_dialect(&mut self, kind: DataKind) -> Result<Interned> {
        let encoding = self.dialect.and_then(|index| self.data.dialects[index].encoding.clone());
        let value = match (kind, encoding) {
            (DataKind::Type, Some(encoding)) => encoding.read_type(self)?.into(),
            (DataKind::Type, None) => return Err(self.unknown_encoding("a type")),
            (DataKind::Attribute, Some(encoding)) => {
                Interned::from(encoding.read_attribute(self)?).unwrapped(self.ctx)
            }
            (DataKind::Attribute, None) => return Err(self.unknown_encoding("an attribute")),
        };
        self.finish(kind, value)
    }

    /// The error for an entry that its dialect cannot decode.
    #[cold]
    pub(in crate::bytecode::data) fn unknown_encoding(&self, what: &str) -> DecodeError {
        let name = self.dialect.map_or("builtin", |index| self.data.tables.dialects[index].name);
        self.error(format_args!(
            "{what} of the dialect '{}' is in an encoding that is not known here; {}",
            excerpt(name.as_bytes()),
            conversion_to_generic_form(name)
        ))
    }

    #[inline]
    pub(super) fn count_expanded_items(&mut self, items: usize) -> Result<()> {
        self.data.count_expanded_items(self.bytes.offset(), items)
    }

    /// A reference to a string attribute that has no type.
    pub(super) fn name(&mut self) -> Result<Identifier> {
        let name = self.attribute()?.as_identifier(self.ctx);
        name.ok_or_else(|| self.error("expected a string without a type"))
    }

    fn finish(&self, kind: DataKind, value: Interned) -> Result<Interned> {
        let what = if kind == DataKind::Type { "a type" } else { "an attribute" };
        self.bytes.finish(what).map(|()| value)
    }
}

impl fmt::Debug for EntryReader<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EntryReader").field("offset", &self.bytes.offset()).finish_non_exhaustive()
    }
}

//! The buffer for one entry, which the builtin dialect and all others encode with.

use std::fmt;

use super::DataWriter;
use crate::bytecode::encoder::Encoder;
use crate::context::{Attribute, Context, Float, Int, Type};

/// Writes one type, one attribute or the properties of one op, for an
/// [`EntryReader`](crate::bytecode::EntryReader) to read. The bytes are those that MLIR's methods of
/// the same purpose write.
///
/// Each method panics if it is given a value of another context. See
/// [`DialectEncoding`](crate::bytecode::DialectEncoding) for an example.
#[doc(alias = "DialectBytecodeWriter")]
pub struct EntryWriter<'w, 'a> {
    pub(super) data: &'w mut DataWriter<'a>,
    pub(super) bytes: Encoder,
    /// Element data that ends the entry, and is not copied.
    pub(super) tail: &'a [u8],
}

impl<'w, 'a> EntryWriter<'w, 'a> {
    /// The context of the values that are written.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.data.ctx
    }

    /// An unsigned number. A small one takes fewer bytes.
    #[inline]
    pub fn varint(&mut self, value: u64) {
        self.bytes.varint(value);
    }

    /// A signed number. One near zero takes fewer bytes.
    #[inline]
    pub fn signed_varint(&mut self, value: i64) {
        self.bytes.signed_varint(value);
    }

    /// One byte.
    #[inline]
    pub fn bool(&mut self, value: bool) {
        self.bytes.byte(value.into());
    }

    /// An integer without its width, which the reader must know.
    #[doc(alias = "writeAPIntWithKnownWidth")]
    pub fn int(&mut self, value: &Int) {
        match (value.width(), value.to_u64()) {
            (0..=8, Some(bits)) => self.bytes.byte(bits as u8),
            (9..=64, Some(bits)) => self.signed_varint(bits.cast_signed()),
            _ => {
                let mut bytes = Vec::new();
                value.write_le_bytes(&mut bytes);
                let words = (value.width() - value.leading_zeros()).div_ceil(64).max(1);
                bytes.resize(8 * words as usize, 0);
                self.list(bytes.as_chunks().0, |w, &word| {
                    w.signed_varint(i64::from_le_bytes(word))
                });
            }
        }
    }

    /// A float without its format, which the reader must know.
    #[doc(alias = "writeAPFloatWithKnownSemantics")]
    pub fn float(&mut self, value: Float) {
        self.int(&Int::from_le_bytes(value.format().width(), &value.bits().to_le_bytes()));
    }

    /// A reference to the file's table of strings, which holds each string once.
    #[doc(alias = "writeOwnedString")]
    pub fn string(&mut self, string: &[u8]) {
        self.bytes.varint(self.data.tables.strings.add(string));
    }

    /// Bytes that are stored in the entry, after their number.
    #[doc(alias = "writeOwnedBlob")]
    pub fn blob(&mut self, bytes: &[u8]) {
        self.bytes.usize(bytes.len());
        self.bytes.bytes(bytes);
    }

    /// A reference to a type.
    ///
    /// # Panics
    /// If it is, or holds, the value that is being written.
    pub fn ty(&mut self, ty: Type) {
        self.bytes.varint(self.data.ty(ty));
    }

    /// A reference to an attribute.
    ///
    /// # Panics
    /// If it is, or holds, the value that is being written.
    pub fn attribute(&mut self, attribute: Attribute) {
        self.bytes.varint(self.data.attribute(attribute));
    }

    /// A reference to an [attribute](Self::attribute) that may be absent.
    pub fn optional_attribute(&mut self, attribute: Option<Attribute>) {
        let index = attribute.map(|attribute| self.data.attribute(attribute));
        self.bytes.varint_with_flag(index.unwrap_or(0), index.is_some());
    }

    /// A count, and each of the items, for which `write` must write at least one byte.
    pub fn list<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: I,
        mut write: impl FnMut(&mut Self, I::Item),
    ) {
        let items = items.into_iter();
        self.bytes.usize(items.len());
        for item in items {
            write(self, item);
        }
    }

    pub(super) fn new(data: &'w mut DataWriter<'a>) -> Self {
        Self { bytes: data.spare_buffers.pop().unwrap_or_default(), data, tail: &[] }
    }

    /// As [`blob`](Self::blob), for the last part of a type or attribute.
    pub(super) fn final_blob(&mut self, bytes: &'a [u8]) {
        self.bytes.usize(bytes.len());
        self.tail = bytes;
    }
}

impl fmt::Debug for EntryWriter<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EntryWriter").field("len", &self.bytes.len()).finish_non_exhaustive()
    }
}

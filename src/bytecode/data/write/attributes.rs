//! The builtin dialect's attributes, apart from locations.

use super::super::codes::attribute::*;
use super::EntryWriter;
use crate::context::limits::BYTES_PER_SIZE_UNIT;
use crate::context::{
    Attribute, AttributeKind, DenseElements, Identifier, NamedAttribute, Scalars, Type,
};

impl<'a> EntryWriter<'_, 'a> {
    /// Writes an attribute, unless it has to be text.
    pub(super) fn builtin_attribute(&mut self, attribute: Attribute) -> bool {
        let ctx = self.context();
        match *attribute.kind(ctx) {
            AttributeKind::Unit => self.varint(UNIT),
            AttributeKind::Int { ty, ref value } => {
                self.code_and_type(INTEGER, ty);
                self.int(value);
            }
            AttributeKind::Float(value) => {
                self.code_and_type(FLOAT, Type::float(ctx, value.format()));
                self.float(value);
            }
            AttributeKind::String { ref bytes, ty: None } => {
                self.varint(STRING);
                self.string(bytes);
            }
            AttributeKind::String { ref bytes, ty: Some(ty) } if is_short(bytes.len(), 1) => {
                self.varint(TYPED_STRING);
                self.string(bytes);
                self.ty(ty);
            }
            AttributeKind::Type(ty) => self.code_and_type(TYPE, ty),
            AttributeKind::Array(ref items) => {
                self.varint(ARRAY);
                self.list(items.iter().copied(), Self::attribute);
            }
            AttributeKind::Dictionary(ref entries) => self.dictionary(entries),
            AttributeKind::SymbolRef(ref path) => self.symbol_ref(path),
            // MLIR stores no byte for a number of no bits.
            AttributeKind::DenseArray(ref array) if array.values().width() > 0 => {
                self.code_and_type(DENSE_ARRAY, array.element_type());
                self.bytes.usize(array.values().len());
                self.final_blob(array.values().as_bytes());
            }
            AttributeKind::DenseElements(ref elements) if elements.values().width() > 0 => {
                self.dense_elements(elements);
            }
            AttributeKind::DenseStrings { ty, ref values }
                if is_short(values.iter().map(|value| value.len()).sum(), values.len()) =>
            {
                self.code_and_type(DENSE_STRINGS, ty);
                self.varint((values.len() == 1).into());
                values.iter().for_each(|value| self.string(value));
            }
            AttributeKind::Sparse { ty, indices, values } => {
                self.code_and_type(SPARSE, ty);
                self.attribute(indices);
                self.attribute(values);
            }
            AttributeKind::DenseResource { ty, resource } => {
                self.code_and_type(DENSE_RESOURCE, ty);
                self.bytes.varint(self.data.tables.resource(resource));
            }
            AttributeKind::Distinct(ref distinct) => {
                self.varint(DISTINCT);
                self.attribute(distinct.referenced());
            }
            _ => return false,
        }
        true
    }

    pub(super) fn dictionary(&mut self, entries: &[NamedAttribute]) {
        self.varint(DICTIONARY);
        self.list(entries, |w, entry| {
            w.attribute(entry.name.into());
            w.attribute(entry.value);
        });
    }

    fn symbol_ref(&mut self, path: &[Identifier]) {
        let (&root, nested) = path.split_first().expect("a symbol reference has a name");
        self.varint(if nested.is_empty() { FLAT_SYMBOL_REF } else { SYMBOL_REF });
        self.attribute(root.into());
        if !nested.is_empty() {
            let ctx = self.context();
            self.list(nested, |w, name| {
                w.attribute(Attribute::symbol_ref(ctx, name.as_bytes(ctx)))
            });
        }
    }

    fn dense_elements(&mut self, elements: &'a DenseElements) {
        let values = elements.values();
        self.code_and_type(DENSE_ELEMENTS, elements.ty());
        if values.width() != 1 || elements.is_complex() {
            self.final_blob(values.as_bytes());
        } else if let Some(packed) = values.as_packed_bits() {
            self.final_blob(packed);
        } else if elements.is_splat() {
            self.blob(&[values.as_bytes()[0] * 0xFF]);
        } else {
            self.blob(&Scalars::pack_bits(values.as_bytes()));
        }
    }

    fn code_and_type(&mut self, code: u64, ty: Type) {
        self.varint(code);
        self.ty(ty);
    }
}

/// Whether `count` strings of `bytes` bytes in all may be references to the table of strings. Longer
/// ones are written as text, since many references to one could take the reader past its limit.
fn is_short(bytes: usize, count: usize) -> bool {
    bytes <= BYTES_PER_SIZE_UNIT * count
}

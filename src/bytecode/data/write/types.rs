//! The builtin dialect's types.

use super::super::codes::ty::*;
use super::super::codes::{DYNAMIC_SIZE, FLOAT_FORMATS, SIGNEDNESS};
use super::EntryWriter;
use crate::context::{AffineMap, Attribute, AttributeKind, Dim, Type, TypeKind};

impl EntryWriter<'_, '_> {
    /// Writes a type, unless it has to be text.
    pub(super) fn builtin_type(&mut self, ty: Type) -> bool {
        match *ty.kind(self.context()) {
            TypeKind::None => self.varint(NONE),
            TypeKind::Index => self.varint(INDEX),
            TypeKind::Integer { width, signedness } => {
                let low_bits = SIGNEDNESS.iter().position(|&case| case == signedness);
                self.varint(INTEGER);
                self.varint(u64::from(width) << 2 | low_bits.expect("all are listed") as u64);
            }
            TypeKind::Float(format) => match FLOAT_FORMATS.iter().position(|&own| own == format) {
                Some(place) => self.varint(FIRST_FLOAT + place as u64),
                None => return false,
            },
            TypeKind::Complex(element) => {
                self.varint(COMPLEX);
                self.ty(element);
            }
            TypeKind::Tuple(ref types) => {
                self.varint(TUPLE);
                self.types(types);
            }
            TypeKind::Function { ref inputs, ref results } => {
                self.varint(FUNCTION);
                self.types(inputs);
                self.types(results);
            }
            TypeKind::Vector { ref shape, element } => {
                let is_scalable = |dim: &Dim| matches!(dim, Dim::Scalable(_));
                if shape.iter().any(is_scalable) {
                    self.varint(SCALABLE_VECTOR);
                    self.list(shape.iter().map(is_scalable), Self::bool);
                } else {
                    self.varint(VECTOR);
                }
                self.shaped(shape, element);
            }
            TypeKind::Tensor { ref shape, element, encoding } => {
                self.code_and_attribute([TENSOR, ENCODED_TENSOR], encoding);
                self.shaped(shape, element);
            }
            TypeKind::UnrankedTensor { element } => {
                self.varint(UNRANKED_TENSOR);
                self.ty(element);
            }
            TypeKind::MemRef { ref shape, element, layout, memory_space } => {
                let Some(layout) = layout.or_else(|| self.identity(shape, memory_space)) else {
                    return false;
                };
                self.code_and_attribute([MEMREF, MEMREF_IN_SPACE], memory_space);
                self.shaped(shape, element);
                self.attribute(layout);
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                self.code_and_attribute([UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE], memory_space);
                self.ty(element);
            }
            TypeKind::Dialect(_) | TypeKind::Opaque(_) => return false,
        }
        true
    }

    /// The layout of a memref that has none of its own. There is none if its memory space is a
    /// dialect's attribute: that may be a layout to the dialect, which only text leaves open.
    fn identity(&self, shape: &[Dim], memory_space: Option<Attribute>) -> Option<Attribute> {
        let ctx = self.context();
        if memory_space.is_some_and(|space| space.kind(ctx).is_of_dialect()) {
            return None;
        }
        Attribute::new(ctx, AttributeKind::AffineMap(AffineMap::identity(shape.len() as u32))).ok()
    }

    /// The first code, or the second and the attribute.
    fn code_and_attribute(&mut self, codes: [u64; 2], attribute: Option<Attribute>) {
        self.varint(codes[usize::from(attribute.is_some())]);
        if let Some(attribute) = attribute {
            self.attribute(attribute);
        }
    }

    fn shaped(&mut self, shape: &[Dim], element: Type) {
        let size = |dim: &Dim| dim.size().map_or(DYNAMIC_SIZE, u64::cast_signed);
        self.list(shape.iter().map(size), Self::signed_varint);
        self.ty(element);
    }

    fn types(&mut self, types: &[Type]) {
        self.list(types.iter().copied(), Self::ty);
    }
}

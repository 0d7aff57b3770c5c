//! The builtin dialect's types.

use super::super::codes::ty::*;
use super::super::codes::{DYNAMIC_SIZE, FLOAT_FORMATS, SIGNEDNESS};
use super::EntryReader;
use crate::bytecode::error::Result;
use crate::context::{Attribute, Dim, Type, TypeKind};

impl EntryReader<'_, '_> {
    /// Reads what follows `code`. The fields below are read in the order in which they are written.
    pub(super) fn builtin_type(&mut self, code: u64) -> Result<Type> {
        let kind = match code {
            NONE => TypeKind::None,
            INDEX => TypeKind::Index,
            INTEGER => self.integer_type()?,
            FIRST_FLOAT..=LAST_FLOAT => {
                TypeKind::Float(FLOAT_FORMATS[(code - FIRST_FLOAT) as usize])
            }
            COMPLEX => TypeKind::Complex(self.ty()?),
            TUPLE => TypeKind::Tuple(self.types()?),
            FUNCTION => TypeKind::Function { inputs: self.types()?, results: self.types()? },
            VECTOR => TypeKind::Vector { shape: self.shape()?, element: self.ty()? },
            SCALABLE_VECTOR => self.scalable_vector()?,
            TENSOR | ENCODED_TENSOR => TypeKind::Tensor {
                encoding: self.attribute_if(code == ENCODED_TENSOR)?,
                shape: self.shape()?,
                element: self.ty()?,
            },
            UNRANKED_TENSOR => TypeKind::UnrankedTensor { element: self.ty()? },
            MEMREF | MEMREF_IN_SPACE => TypeKind::MemRef {
                memory_space: self.attribute_if(code == MEMREF_IN_SPACE)?,
                shape: self.shape()?,
                element: self.ty()?,
                layout: Some(self.attribute()?),
            },
            UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => TypeKind::UnrankedMemRef {
                memory_space: self.attribute_if(code == UNRANKED_MEMREF_IN_SPACE)?,
                element: self.ty()?,
            },
            _ => return Err(self.error(format_args!("no builtin type has the code {code}"))),
        };
        self.checked(Type::new(self.ctx, kind))
    }

    fn integer_type(&mut self) -> Result<TypeKind> {
        let bits = self.varint()?;
        let Some(&signedness) = SIGNEDNESS.get(bits as usize & 3) else {
            return Err(self.error("an integer type is both signed and unsigned"));
        };
        // Interning refuses a width that is past the limit.
        Ok(TypeKind::Integer { width: u32::try_from(bits >> 2).unwrap_or(u32::MAX), signedness })
    }

    fn scalable_vector(&mut self) -> Result<TypeKind> {
        let (is_scalable, mut shape) = (self.list(Self::bool)?, self.shape()?);
        if is_scalable.len() != shape.len() {
            return Err(self.error("a vector needs one flag for each of its sizes"));
        }
        for (dim, is_scalable) in shape.iter_mut().zip(is_scalable) {
            if let (Dim::Fixed(size), true) = (*dim, is_scalable) {
                *dim = Dim::Scalable(size);
            }
        }
        Ok(TypeKind::Vector { shape, element: self.ty()? })
    }

    /// A negative size comes out as 2⁶³ or more, which interning refuses.
    fn shape(&mut self) -> Result<Box<[Dim]>> {
        let dim = |size: i64| match size {
            DYNAMIC_SIZE => Dim::Dynamic,
            _ => Dim::Fixed(size.cast_unsigned()),
        };
        self.list(|r| r.signed_varint().map(dim)).map(Box::from)
    }

    fn types(&mut self) -> Result<Box<[Type]>> {
        self.list(Self::ty).map(Box::from)
    }

    pub(super) fn attribute_if(&mut self, is_present: bool) -> Result<Option<Attribute>> {
        if is_present { self.attribute().map(Some) } else { Ok(None) }
    }
}

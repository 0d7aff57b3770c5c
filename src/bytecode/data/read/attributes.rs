//! The builtin dialect's attributes, apart from locations.

use super::super::codes::attribute::*;
use super::EntryReader;
use crate::bytecode::error::Result;
use crate::context::limits::BYTES_PER_SIZE_UNIT;
use crate::context::{
    Attribute, AttributeKind, DenseArray, DenseElements, Distinct, Identifier, NamedAttribute,
    Type, scalar_type, static_shape,
};

/// Comparing this many bytes of a key counts as one expanded item.
const KEY_BYTES_PER_ITEM: usize = 256;

impl EntryReader<'_, '_> {
    /// Reads what follows `code`.
    pub(super) fn builtin_attribute(&mut self, code: u64) -> Result<Attribute> {
        // One call for all kinds keeps this frame small, which each level of nesting pays for.
        let read: fn(&mut Self) -> Result<AttributeKind> = match code {
            STRING => return self.identifier().map(Attribute::from),
            UNIT => return Ok(Attribute::unit(self.ctx)),
            ARRAY => |r| Ok(AttributeKind::Array(r.list(Self::attribute)?.into())),
            DICTIONARY => |r| Ok(AttributeKind::Dictionary(r.list(Self::named_attribute)?.into())),
            TYPED_STRING => {
                |r| Ok(AttributeKind::String { bytes: r.string()?.into(), ty: Some(r.ty()?) })
            }
            FLAT_SYMBOL_REF => |r| Ok(AttributeKind::SymbolRef([r.name()?].into())),
            SYMBOL_REF => Self::nested_symbol_ref,
            TYPE => |r| r.ty().map(AttributeKind::Type),
            INTEGER => Self::integer_attribute,
            FLOAT => Self::float_attribute,
            DENSE_RESOURCE => Self::dense_resource,
            DENSE_ARRAY => Self::dense_array,
            DENSE_ELEMENTS => Self::dense_elements,
            DENSE_STRINGS => Self::dense_strings,
            SPARSE => Self::sparse,
            DISTINCT => |r| Ok(AttributeKind::Distinct(Distinct::new(r.ctx, r.attribute()?))),
            _ => return Err(self.error(format_args!("no builtin attribute has the code {code}"))),
        };
        let kind = read(self)?;
        self.checked(Attribute::new(self.ctx, kind))
    }

    fn named_attribute(&mut self) -> Result<NamedAttribute> {
        let name = self.name()?;
        // Interning compares the keys, which any number of dictionaries may share.
        self.count_expanded_items(name.as_bytes(self.ctx).len() / KEY_BYTES_PER_ITEM)?;
        Ok(NamedAttribute { name, value: self.attribute()? })
    }

    fn nested_symbol_ref(&mut self) -> Result<AttributeKind> {
        let (root, mut path) = (self.name()?, self.list(Self::flat_symbol_ref)?);
        path.insert(0, root);
        Ok(AttributeKind::SymbolRef(path.into()))
    }

    fn flat_symbol_ref(&mut self) -> Result<Identifier> {
        match self.attribute()?.as_symbol_ref(self.ctx) {
            Some(&[name]) => Ok(name),
            _ => Err(self.error("expected a symbol reference without nested names")),
        }
    }

    fn integer_attribute(&mut self) -> Result<AttributeKind> {
        let ty = self.ty()?;
        let width = ty.constant_width(self.ctx);
        let width = width.ok_or_else(|| self.error("an integer needs an integer type"))?;
        Ok(AttributeKind::Int { ty, value: self.int(width)? })
    }

    fn float_attribute(&mut self) -> Result<AttributeKind> {
        let format = self.ty()?.float_format(self.ctx);
        let format = format.ok_or_else(|| self.error("a float needs a float type"))?;
        self.float(format).map(AttributeKind::Float)
    }

    fn dense_resource(&mut self) -> Result<AttributeKind> {
        let ty = self.ty()?;
        let index = self.bytes.index(self.data.tables.resources.len(), "resource")?;
        let resource = self.data.tables.resources[index].as_ref().map(|own| own.get(self.ctx));
        let resource = resource.ok_or_else(|| self.error("the resource is another dialect's"))?;
        Ok(AttributeKind::DenseResource { ty, resource })
    }

    fn dense_array(&mut self) -> Result<AttributeKind> {
        let (element, len, bytes) = (self.ty()?, self.varint()?, self.blob()?);
        let array = self.checked(DenseArray::from_bytes(self.ctx, element, bytes.to_vec()))?;
        if array.values().len() as u64 != len {
            return Err(self.error(format_args!("the data is not that of {len} elements")));
        }
        Ok(AttributeKind::DenseArray(array))
    }

    fn dense_elements(&mut self) -> Result<AttributeKind> {
        let (ctx, ty, bytes) = (self.ctx, self.ty()?, self.blob()?);
        let (element, len) = self.shaped(ty)?;
        let (scalar, is_complex) = scalar_type(ctx, element);
        let elements = match scalar.int_width(ctx) {
            Some(1) if !is_complex => DenseElements::from_bit_data(ctx, ty, bytes.to_vec()),
            // An element of no bits takes no byte in the file, and one here.
            Some(0) if bytes.is_empty() && len > 0 => {
                DenseElements::from_bytes(ctx, ty, vec![0; 1 + usize::from(is_complex)])
            }
            _ => DenseElements::from_bytes(ctx, ty, bytes.to_vec()),
        };
        self.checked(elements).map(AttributeKind::DenseElements)
    }

    fn dense_strings(&mut self) -> Result<AttributeKind> {
        let (ty, is_splat) = (self.ty()?, self.varint()? != 0);
        let (_, len) = self.shaped(ty)?;
        let count = self.bytes.check_count(if is_splat { 1 } else { len })?;
        let values = (0..count).map(|_| self.string().map(Box::from));
        Ok(AttributeKind::DenseStrings { ty, values: values.collect::<Result<_>>()? })
    }

    fn sparse(&mut self) -> Result<AttributeKind> {
        let (ty, indices, values) = (self.ty()?, self.attribute()?, self.attribute()?);
        // Interning checks every size and index, also if another attribute has the same ones.
        self.shaped(ty)?;
        let checked = indices.as_dense_elements(self.ctx).map_or(0, |all| all.values().len());
        self.count_expanded_items(checked / BYTES_PER_SIZE_UNIT)?;
        Ok(AttributeKind::Sparse { ty, indices, values })
    }

    /// The element type and the number of elements, which takes time linear in the rank.
    fn shaped(&mut self, ty: Type) -> Result<(Type, u64)> {
        self.count_expanded_items(ty.shape(self.ctx).map_or(0, <[_]>::len) / BYTES_PER_SIZE_UNIT)?;
        self.checked(static_shape(self.ctx, ty))
    }
}

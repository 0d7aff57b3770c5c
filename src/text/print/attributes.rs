//! Builtin attributes, apart from those that hold elements.

use super::Printer;
use super::bulk::Postponed;
use crate::context::{
    Attribute, AttributeKind, DataKind, FloatFormat, FloatSpelling, Identifier, Int,
    NamedAttribute, Signedness, Type,
};

/// When an attribute is followed by `: type`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeSuffix {
    Always,
    /// Unless the parser would assume that type.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// An attribute, or its alias.
    #[doc(alias = "printAttribute")]
    #[inline]
    pub fn attribute(&mut self, attribute: Attribute) {
        let key = attribute.raw(self.ctx).bits();
        if !self.known_attributes.copy_to(key, &mut self.out) {
            let print = |p: &mut Self| p.attribute_with(attribute, TypeSuffix::Always);
            self.print_and_cache(|p| (&mut p.known_attributes, &p.out), key, print);
        }
    }

    /// An attribute without its `: type`, for syntax that implies the type.
    pub fn attribute_without_type(&mut self, attribute: Attribute) {
        self.attribute_with(attribute, TypeSuffix::Never);
    }

    /// `name = value`, or the name alone if the value is `unit`.
    pub fn named_attribute(&mut self, NamedAttribute { name, value }: NamedAttribute) {
        self.keyword_or_string(name.as_bytes(self.ctx));
        if !value.is_unit(self.ctx) {
            self.text(" = ");
            self.attribute(value);
        }
    }

    pub(super) fn attribute_with(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        if !self.alias(attribute.into()) {
            self.attribute_in_full(attribute, suffix);
        }
    }

    /// Prints the attribute itself even if it has an alias. Its parts may still use theirs.
    pub(super) fn attribute_in_full(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        if self.is_past_limit() {
            return;
        }
        let ctx = self.ctx;
        let mut has_default_type = false;
        match attribute.kind(ctx) {
            AttributeKind::Unit => self.text("unit"),
            AttributeKind::Int { ty, value } if *ty == Type::integer(ctx, 1) => {
                return self.boolean(!value.is_zero());
            }
            AttributeKind::Int { ty, value } => {
                self.int(value, ty.signedness(ctx));
                has_default_type = *ty == Type::integer(ctx, 64);
            }
            AttributeKind::Float(value) => {
                let spelling = value.write(&mut self.out);
                has_default_type =
                    spelling == FloatSpelling::Decimal && value.format() == FloatFormat::F64;
            }
            AttributeKind::String { bytes, .. } => self.long_string(bytes),
            AttributeKind::Type(ty) => self.ty(*ty),
            AttributeKind::Array(items) => {
                self.text("[");
                self.comma_list(items, |p, &item| {
                    p.attribute_with(item, TypeSuffix::UnlessDefault)
                });
                self.text("]");
            }
            AttributeKind::Dictionary(entries) => {
                self.text("{");
                self.comma_list(entries.iter().copied(), Self::named_attribute);
                self.text("}");
            }
            AttributeKind::SymbolRef(path) => self.symbol_ref(path),
            AttributeKind::DenseArray(array) => self.dense_array(array),
            AttributeKind::DenseElements(_) | AttributeKind::DenseStrings { .. } => {
                self.dense(attribute)
            }
            AttributeKind::Sparse { indices, values, .. } => self.sparse(*indices, *values),
            AttributeKind::DenseResource { resource, .. } => self.resource_reference(*resource),
            AttributeKind::AffineMap(map) => {
                self.text("affine_map<");
                self.affine_map(map);
                self.text(">");
            }
            AttributeKind::IntegerSet(set) => {
                self.text("affine_set<");
                self.integer_set(set);
                self.text(">");
            }
            AttributeKind::Strided { strides, offset } => self.strided(strides, *offset),
            AttributeKind::Distinct(distinct) => self.distinct(attribute, distinct.referenced()),
            AttributeKind::Location(location) => self.location_in_full(*location),
            AttributeKind::Dialect { value, .. } => {
                self.dialect_value(DataKind::Attribute, value, attribute.into())
            }
            AttributeKind::Opaque { opaque, .. } => self.opaque("#", opaque, attribute.into()),
        }
        if let Some(ty) = attribute.ty(ctx)
            && (suffix == TypeSuffix::Always
                || suffix == TypeSuffix::UnlessDefault && !has_default_type)
        {
            self.text(" : ");
            self.ty(ty);
        }
    }

    pub(super) fn boolean(&mut self, value: bool) {
        self.text(if value { "true" } else { "false" });
    }

    pub(super) fn int(&mut self, value: &Int, signedness: Option<Signedness>) {
        match signedness {
            _ if let Some(small @ 0..) = value.to_i64() => self.integer(small),
            Some(Signedness::Unsigned) => value.write_unsigned(&mut self.out),
            _ => value.write_signed(&mut self.out),
        }
    }

    fn symbol_ref(&mut self, path: &[Identifier]) {
        for (index, name) in path.iter().take(self.length_limit).enumerate() {
            if index > 0 {
                self.text("::");
            }
            self.symbol_name(name.as_bytes(self.ctx));
        }
    }

    fn strided(&mut self, strides: &[Option<i64>], offset: Option<i64>) {
        let stride = |p: &mut Self, stride: Option<i64>| match stride {
            Some(stride) => p.integer(stride),
            None => p.text("?"),
        };
        self.text("strided<[");
        self.comma_list(strides.iter().copied(), stride);
        self.text("]");
        if offset != Some(0) {
            self.text(", offset: ");
            stride(self, offset);
        }
        self.text(">");
    }

    /// Ids count up in the order in which the attributes first stand in the text.
    pub(super) fn write_distinct_id(&mut self, attribute: Attribute) {
        let next = self.distinct_ids.len();
        let id = *self.distinct_ids.entry(attribute).or_insert(next);
        self.decimal(id);
    }

    fn distinct(&mut self, attribute: Attribute, referenced: Attribute) {
        self.text("distinct[");
        match self.distinct_ids.get(&attribute) {
            Some(&id) => self.decimal(id),
            None => self.postpone(Postponed::DistinctId(attribute)),
        }
        self.text("]<");
        if !referenced.is_unit(self.ctx) {
            self.attribute(referenced);
        }
        self.text(">");
    }
}

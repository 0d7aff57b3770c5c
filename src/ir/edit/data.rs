//! Setting the interned data of ops and values: types, locations, properties and attributes.

use crate::context::{Attribute, Context, Location, RawAttribute, Type};
use crate::ir::handle::Checked;
use crate::ir::tables::Definition;
use crate::ir::{Ir, Op, Value};

/// Types, locations, properties and attributes.
///
/// Changing one entry of a dictionary interns a new one, which is linear in its size. That panics
/// as [`Attribute::with`] does, for an empty name or past a limit.
impl Ir {
    /// Sets the type of a value.
    #[inline]
    #[track_caller]
    pub fn set_type(&mut self, value: Value, ty: Type) {
        let (value, ty) = (value.check(self), ty.raw(self));
        edit!(self, |tables, j| tables.values.edit(j, value).ty = ty);
    }

    /// Sets the location of an op.
    #[inline]
    #[track_caller]
    pub fn set_op_loc(&mut self, op: Op, location: Location) {
        let (op, location) = (op.check(self), location.raw(self));
        edit!(self, |tables, j| tables.op_data.edit(j, op).location = location);
    }

    /// Sets the location of a block argument, or of the op that defines a result.
    #[doc(alias = "setLoc")]
    #[track_caller]
    pub fn set_value_loc(&mut self, value: Value, location: Location) {
        let (definition, location) = (value.row(self).definition.get(), location.raw(self));
        edit!(self, |tables, j| match definition {
            Definition::Result(op) => tables.op_data.edit(j, op).location = location,
            Definition::Argument(row) => tables.arguments.edit(j, row).location = location,
        });
    }

    /// Replaces all properties of an op.
    #[inline]
    #[track_caller]
    pub fn set_properties(&mut self, op: Op, properties: Option<Attribute>) {
        let op = op.check(self);
        let properties = properties.map(|properties| properties.raw(self));
        edit!(self, |tables, j| tables.op_data.edit(j, op).properties = properties);
    }

    /// Sets one property.
    ///
    /// # Panics
    /// If the op has properties that are not a dictionary.
    #[doc(alias = "setInherentAttr")]
    #[track_caller]
    pub fn set_property(&mut self, op: Op, name: &str, value: Attribute) {
        let old = op.properties(self).unwrap_or_else(|| Attribute::empty_dictionary(self));
        self.set_properties(op, Some(old.with(self, name, value)));
    }

    /// Removes one property, and returns it if it was there. After the last one, the op has no
    /// dictionary of properties.
    #[track_caller]
    pub fn remove_property(&mut self, op: Op, name: &str) -> Option<Attribute> {
        let removed = op.property(self, name)?;
        let rest = op.properties(self)?.without(self, name);
        self.set_properties(
            op,
            Some(rest).filter(|&rest| rest != Attribute::empty_dictionary(self)),
        );
        Some(removed)
    }

    /// Replaces all attributes of an op.
    ///
    /// # Panics
    /// Unless `attributes` is a dictionary.
    #[doc(alias = "setDiscardableAttrs", alias = "setAttrs")]
    #[track_caller]
    pub fn set_attributes(&mut self, op: Op, attributes: Attribute) {
        let (op, attributes) = (op.check(self), raw_dictionary(self, attributes));
        edit!(self, |tables, j| tables.op_data.edit(j, op).attributes = attributes);
    }

    /// Sets one attribute.
    #[doc(alias = "setDiscardableAttr", alias = "setAttr")]
    #[track_caller]
    pub fn set_attribute(&mut self, op: Op, name: &str, value: Attribute) {
        self.set_attributes(op, op.attributes(self).with(self, name, value));
    }

    /// Removes one attribute, and returns it if it was there.
    #[doc(alias = "removeDiscardableAttr", alias = "removeAttr")]
    #[track_caller]
    pub fn remove_attribute(&mut self, op: Op, name: &str) -> Option<Attribute> {
        let removed = op.attribute(self, name)?;
        self.set_attributes(op, op.attributes(self).without(self, name));
        Some(removed)
    }
}

#[inline]
#[track_caller]
pub(super) fn raw_dictionary(ctx: &Context, attributes: Attribute) -> RawAttribute {
    let raw = attributes.raw(ctx);
    let is_dictionary = raw == RawAttribute::default() || attributes.as_dictionary(ctx).is_some();
    assert!(is_dictionary, "an op's attributes must be a dictionary");
    raw
}

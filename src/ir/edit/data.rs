//! Setting the interned data of ops and values: types, locations, properties and attributes.

use crate::context::segments::grow_segment;
use crate::context::{
    Attribute, Context, Draft, InvalidValue, Location, MIN_DRAFT_LEN, RawAttribute, Type,
};
use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Definition, Dictionary};
use crate::ir::{Ir, Op, Value};

/// Types, locations, properties and attributes.
///
/// Setting or removing one entry of a dictionary takes logarithmic time. A large dictionary is
/// interned only when it is next asked for as a whole, which is linear in its size.
impl Ir {
    /// Sets the type of a value.
    #[inline]
    #[track_caller]
    pub fn set_type(&mut self, value: Value, ty: Type) {
        let (value, ty) = (value.check(self), self.with_blobs_held(ty).raw(self));
        edit!(self, |tables, j| tables.value_mut(j, value).ty = Some(ty));
    }

    /// Sets the location of an op.
    #[inline]
    #[track_caller]
    pub fn set_op_loc(&mut self, op: Op, location: Location) {
        let (op, location) = (op.check(self), self.with_blobs_held(location).raw(self));
        edit!(self, |tables, j| tables.op_data.edit(j, op).location = location);
    }

    /// Sets the location of a block argument, or of the op that defines a result.
    #[doc(alias = "setLoc")]
    #[track_caller]
    pub fn set_value_loc(&mut self, value: Value, location: Location) {
        let definition = self.tables.definition(value.check(self));
        let location = self.with_blobs_held(location).raw(self);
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
        let properties = properties.map(|all| self.with_blobs_held(all).raw(self));
        self.set_dictionary(op, Dictionary::Properties, properties);
    }

    /// Sets one property.
    ///
    /// # Panics
    /// If the op has properties that are not a dictionary, or where
    /// [`try_set_property`](Self::try_set_property) fails.
    #[doc(alias = "setInherentAttr")]
    #[track_caller]
    pub fn set_property(&mut self, op: Op, name: &str, value: Attribute) {
        or_panic(self.try_set_property(op, name, value));
    }

    /// Like [`set_property`](Self::set_property).
    ///
    /// # Errors
    /// If the name is empty, or the dictionary would pass a [limit](crate::context::limits).
    #[track_caller]
    pub fn try_set_property(
        &mut self,
        op: Op,
        name: &str,
        value: Attribute,
    ) -> Result<(), InvalidValue> {
        self.set_entry(op, Dictionary::Properties, name, Some(value))
    }

    /// Removes one property, and returns it if it was there. After the last one, the op has no
    /// dictionary of properties.
    #[track_caller]
    pub fn remove_property(&mut self, op: Op, name: &str) -> Option<Attribute> {
        self.remove_entry(op, Dictionary::Properties, name)
    }

    /// Raises one of the [segment sizes](Op::segment) in the property `key` by `added`.
    ///
    /// # Panics
    /// If there is no such segment.
    #[track_caller]
    pub fn grow_segment(&mut self, op: Op, key: &str, segment: usize, added: usize) {
        assert!(op.segment(self, key, segment).is_some(), "there is no such segment");
        let which = Dictionary::Properties;
        let has_few_sizes = |properties: &Attribute| {
            let sizes = properties.get(self, key).and_then(|sizes| sizes.as_i32_array(self));
            sizes.is_some_and(|sizes| sizes.len() < MIN_DRAFT_LEN)
        };
        if let Some(old) = self.small_dictionary(op, which).filter(has_few_sizes) {
            self.set_properties(op, Some(grow_segment(self, old, key, segment, added)));
        } else {
            self.edit_draft(op, which, |draft, ctx| draft.grow_segment(ctx, key, segment, added));
        }
    }

    /// Replaces all attributes of an op.
    ///
    /// # Panics
    /// Unless `attributes` is a dictionary.
    #[doc(alias = "setDiscardableAttrs", alias = "setAttrs")]
    #[track_caller]
    pub fn set_attributes(&mut self, op: Op, attributes: Attribute) {
        let op = op.check(self);
        let attributes = raw_dictionary(self, self.with_blobs_held(attributes));
        self.set_dictionary(op, Dictionary::Attributes, Some(attributes));
    }

    /// Sets one attribute.
    ///
    /// # Panics
    /// Where [`try_set_attribute`](Self::try_set_attribute) fails.
    #[doc(alias = "setDiscardableAttr", alias = "setAttr")]
    #[track_caller]
    pub fn set_attribute(&mut self, op: Op, name: &str, value: Attribute) {
        or_panic(self.try_set_attribute(op, name, value));
    }

    /// Like [`set_attribute`](Self::set_attribute).
    ///
    /// # Errors
    /// If the name is empty, or the dictionary would pass a [limit](crate::context::limits).
    #[track_caller]
    pub fn try_set_attribute(
        &mut self,
        op: Op,
        name: &str,
        value: Attribute,
    ) -> Result<(), InvalidValue> {
        self.set_entry(op, Dictionary::Attributes, name, Some(value))
    }

    /// Removes one attribute, and returns it if it was there.
    #[doc(alias = "removeDiscardableAttr", alias = "removeAttr")]
    #[track_caller]
    pub fn remove_attribute(&mut self, op: Op, name: &str) -> Option<Attribute> {
        self.remove_entry(op, Dictionary::Attributes, name)
    }

    #[inline]
    fn set_dictionary(&mut self, op: u32, which: Dictionary, dictionary: Option<RawAttribute>) {
        self.tables.drafts.remove(op, which);
        edit!(self, |tables, j| tables.set_dictionary(j, op, which, dictionary));
    }

    #[track_caller]
    fn remove_entry(&mut self, op: Op, which: Dictionary, name: &str) -> Option<Attribute> {
        let removed = op.entry(self, which, name)?;
        or_panic(self.set_entry(op, which, name, None));
        Some(removed)
    }

    #[track_caller]
    fn set_entry(
        &mut self,
        op: Op,
        which: Dictionary,
        name: &str,
        value: Option<Attribute>,
    ) -> Result<(), InvalidValue> {
        let value = value.map(|value| self.with_blobs_held(value));
        if let Some(old) = self.small_dictionary(op, which) {
            let new = old.with_entry(self, name.as_bytes(), value)?.raw(self);
            self.set_dictionary(op.index, which, (new != RawAttribute::default()).then_some(new));
            return Ok(());
        }
        let is_empty = self.edit_draft(op, which, |draft, ctx| {
            draft.set(ctx, name, value).map(|()| draft.is_empty())
        })?;
        if is_empty {
            self.set_dictionary(op.index, which, None);
        }
        Ok(())
    }

    /// The dictionary, if it is interned and so small that interning a changed copy is cheap.
    #[track_caller]
    fn small_dictionary(&self, op: Op, which: Dictionary) -> Option<Attribute> {
        let raw = op.stored_dictionary(self, which).unwrap_or_default();
        if raw == RawAttribute::DRAFT {
            return None;
        }
        let dictionary = raw.to_handle(self);
        let entries = dictionary.as_dictionary(self).expect("the attribute is not a dictionary");
        (entries.len() < MIN_DRAFT_LEN).then_some(dictionary)
    }

    /// Applies `change` to the dictionary's uninterned copy, which is made now if there is none.
    fn edit_draft<R>(
        &mut self,
        op: Op,
        which: Dictionary,
        change: impl FnOnce(&mut Draft, &Context) -> R,
    ) -> R {
        let old = op.stored_dictionary(self, which).unwrap_or_default();
        let marker = Some(RawAttribute::DRAFT);
        edit!(self, |tables, j| tables.set_dictionary(j, op.index, which, marker));
        let ctx = &self.context;
        let draft =
            self.tables.drafts.edit(op.index, which, || Draft::new(ctx, old.to_handle(ctx)));
        change(draft, ctx)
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

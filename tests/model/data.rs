//! Actions that set types, locations, properties and attributes.

use ixir::context::{Attribute, NamedAttribute};
use ixir::ir::Ir;

use super::Driver;
use super::refusal::Refusal;
use super::state::Entries;

const NAMES: [&str; 3] = ["a", "b", "c"];

pub(super) fn dictionary(ir: &Ir, entries: &Entries) -> Attribute {
    let entries = entries.iter().map(|(name, &value)| NamedAttribute::new(ir, name, value));
    Attribute::dictionary(ir, entries)
}

impl Driver<'_> {
    pub(super) fn set_data(&mut self, ir: &mut Ir) -> Option<()> {
        match self.input.below(5) {
            0 => self.set_value_data(ir),
            _ => self.set_op_data(ir),
        }
    }

    pub(super) fn entries(&mut self, ir: &Ir) -> Entries {
        let has = self.input.mask();
        (0..3).filter(|&n| has(n)).map(|n| (NAMES[n], Attribute::unit(ir))).collect()
    }

    /// Mostly the dictionary of `entries`.
    pub(super) fn attributes(&mut self, ir: &Ir, entries: &Entries) -> Attribute {
        let is_wrong = self.input.one_in(16);
        self.refuse_if(is_wrong, Refusal::Panic("must be a dictionary"));
        if is_wrong { self.attribute(ir) } else { dictionary(ir, entries) }
    }

    fn set_value_data(&mut self, ir: &mut Ir) -> Option<()> {
        let value = self.value()?;
        if self.input.one_in(2) {
            let ty = self.ty(ir);
            self.attempt(ir, |ir| ir.set_type(value, ty))?;
            self.model.values.get_mut(&value).unwrap().ty = ty;
            return Some(());
        }
        let location = self.location(ir);
        self.attempt(ir, |ir| ir.set_value_loc(value, location))?;
        let data = self.model.values.get_mut(&value).unwrap();
        match data.owner.op() {
            Some(op) => self.model.ops.get_mut(&op).unwrap().location = location,
            None => data.location = Some(location),
        }
        Some(())
    }

    fn set_op_data(&mut self, ir: &mut Ir) -> Option<()> {
        let (op, name) = (self.op()?, NAMES[self.input.below(3)]);
        macro_rules! data {
            () => {
                self.model.ops.get_mut(&op).unwrap()
            };
        }
        match self.input.below(7) {
            0 => {
                let location = self.location(ir);
                self.attempt(ir, |ir| ir.set_op_loc(op, location))?;
                data!().location = location;
            }
            1 => {
                let entries = self.input.one_in(2).then(|| self.entries(ir));
                let properties = entries.as_ref().map(|entries| dictionary(ir, entries));
                self.attempt(ir, |ir| ir.set_properties(op, properties))?;
                data!().properties = entries;
            }
            2 => {
                let value = self.attribute(ir);
                self.attempt(ir, |ir| ir.set_property(op, name, value))?;
                data!().properties.get_or_insert_default().insert(name, value);
            }
            3 => {
                let removed = self.attempt(ir, |ir| ir.remove_property(op, name))?;
                let properties = &mut data!().properties;
                assert_eq!(removed, properties.as_mut().and_then(|entries| entries.remove(name)));
                properties.take_if(|entries| removed.is_some() && entries.is_empty());
            }
            4 => {
                let entries = self.entries(ir);
                let attributes = self.attributes(ir, &entries);
                self.attempt(ir, |ir| ir.set_attributes(op, attributes))?;
                data!().attributes = entries;
            }
            5 => {
                let value = self.attribute(ir);
                self.attempt(ir, |ir| ir.set_attribute(op, name, value))?;
                data!().attributes.insert(name, value);
            }
            _ => {
                let removed = self.attempt(ir, |ir| ir.remove_attribute(op, name))?;
                assert_eq!(removed, data!().attributes.remove(name));
            }
        }
        Some(())
    }
}

//! Replacing types and attributes throughout many ops, all or nothing.
//!
//! Making a type or attribute can fail, so all new ones are made before any is stored.

use crate::context::{Attribute, Interned, InvalidValue, Replacer, Type};
use crate::ir::{Ir, Op, Value};

/// Edits that have been worked out and not yet made. It lists only what changes.
#[derive(Default)]
pub(crate) struct ReplacementPlan {
    pub(crate) ops: Vec<(Op, Dictionaries)>,
    pub(crate) values: Vec<(Value, Type)>,
}

/// The properties and attributes of an op.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Dictionaries {
    pub(crate) properties: Option<Attribute>,
    pub(crate) attributes: Attribute,
}

impl ReplacementPlan {
    /// Applies `replacer` to the properties and attributes of `op`, and to the types of its results
    /// and of its blocks' arguments. Nested ops are not visited.
    #[track_caller]
    pub(crate) fn add(
        &mut self,
        ir: &Ir,
        op: Op,
        replacer: &mut Replacer<'_, impl FnMut(Interned) -> Option<Interned>>,
    ) -> Result<(), InvalidValue> {
        for value in op.defined_values(ir) {
            let ty = replacer.replace(value.ty(ir))?;
            if ty != value.ty(ir) {
                self.values.push((value, ty));
            }
        }
        let old = Dictionaries::of(op, ir);
        let new = Dictionaries {
            properties: old.properties.map(|all| replacer.replace(all)).transpose()?,
            attributes: replacer.replace(old.attributes)?,
        };
        if new != old {
            self.ops.push((op, new));
        }
        Ok(())
    }

    /// The planned dictionaries of `op`, to change further. It must be the op that was added last.
    pub(super) fn dictionaries_mut(&mut self, ir: &Ir, op: Op) -> &mut Dictionaries {
        if self.ops.last().is_none_or(|&(last, _)| last != op) {
            self.ops.push((op, Dictionaries::of(op, ir)));
        }
        &mut self.ops.last_mut().expect("the op has an entry").1
    }

    pub(crate) fn apply(self, ir: &mut Ir) {
        self.ops.into_iter().for_each(|(op, dictionaries)| dictionaries.store(ir, op));
        self.values.into_iter().for_each(|(value, ty)| ir.set_type(value, ty));
    }
}

impl Dictionaries {
    pub(super) fn of(op: Op, ir: &Ir) -> Self {
        Self { properties: op.properties(ir), attributes: op.attributes(ir) }
    }

    pub(super) fn store(self, ir: &mut Ir, op: Op) {
        ir.set_properties(op, self.properties);
        ir.set_attributes(op, self.attributes);
    }
}

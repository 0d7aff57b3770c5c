//! Giving symbols new names, together with the references to them.
//!
//! Making a type or attribute can fail, so all new ones are made before any is stored.

use std::cell::{Cell, RefCell};

use hashbrown::HashMap;

use super::reference_graph::{as_reference, may_hold_references};
use super::{SYMBOL_NAME, SymbolScope};
use crate::context::{
    Attribute, AttributeKind, Identifier, Interned, InvalidValue, Replacer, Type,
};
use crate::ir::{Ir, Op, SparseMap, Value, Walk};

/// The edits that rename some symbols.
#[derive(Default)]
pub(super) struct Renaming {
    ops: Vec<(Op, Data)>,
    values: Vec<(Value, Type)>,
}

impl Renaming {
    /// Plans to give the symbols in `root` their `names`. Linear in `root`.
    pub(super) fn plan(
        ir: &Ir,
        root: Op,
        names: &SparseMap<Op, Identifier>,
    ) -> Result<Self, InvalidValue> {
        let (scope, failure) = (RefCell::new(SymbolScope::empty(ir)), Cell::new(None));
        let decide = |value| match as_reference(ir, value) {
            Some(reference) => {
                let path = scope.borrow_mut().path(reference);
                let new = renamed(ir, reference, &path, names);
                Some(new.map_err(|error| failure.set(Some(error))).map_or(value, Into::into))
            }
            None => (!may_hold_references(ir, value)).then_some(value),
        };
        // A replacer remembers what it has rebuilt, which holds only within one namespace.
        let (mut plan, mut replacers) = (Self::default(), HashMap::new());
        for stage in Walk::stages(root).iter(ir) {
            let op = stage.op();
            if stage.is_before_all_regions() {
                let namespace = scope.borrow().namespace();
                let replacer =
                    replacers.entry(namespace).or_insert_with(|| Replacer::new(ir, decide));
                plan.add(ir, op, names.get(&op).copied(), replacer)?;
            }
            scope.borrow_mut().follow(stage);
        }
        failure.take().map_or(Ok(plan), Err)
    }

    pub(super) fn apply(self, ir: &mut Ir) {
        self.ops.into_iter().for_each(|(op, data)| data.store(ir, op));
        self.values.into_iter().for_each(|(value, ty)| ir.set_type(value, ty));
    }

    fn add(
        &mut self,
        ir: &Ir,
        op: Op,
        name: Option<Identifier>,
        replacer: &mut Replacer<'_, impl FnMut(Interned) -> Option<Interned>>,
    ) -> Result<(), InvalidValue> {
        let mut data = Data::of(op, ir);
        replacer.replace_in(&mut data.properties)?;
        replacer.replace_in(&mut data.attributes)?;
        if let Some(name) = name {
            data = data.with_name(ir, name)?;
        }
        if data != Data::of(op, ir) {
            self.ops.push((op, data));
        }
        for value in op.defined_values(ir) {
            let mut ty = value.ty(ir);
            replacer.replace_in(&mut ty)?;
            if ty != value.ty(ir) {
                self.values.push((value, ty));
            }
        }
        Ok(())
    }
}

/// The reference whose names lead to `path`, once those symbols have their `names`.
fn renamed(
    ir: &Ir,
    reference: Attribute,
    path: &[Op],
    names: &SparseMap<Op, Identifier>,
) -> Result<Attribute, InvalidValue> {
    if !path.iter().any(|symbol| names.contains_key(symbol)) {
        return Ok(reference);
    }
    let mut parts: Box<[_]> = reference.as_symbol_ref(ir).unwrap_or_default().into();
    for (part, symbol) in parts.iter_mut().zip(path) {
        *part = names.get(symbol).copied().unwrap_or(*part);
    }
    Attribute::new(ir, AttributeKind::SymbolRef(parts))
}

/// What an op is to hold.
#[derive(PartialEq)]
pub(super) struct Data {
    properties: Option<Attribute>,
    attributes: Attribute,
}

impl Data {
    pub(super) fn of(op: Op, ir: &Ir) -> Self {
        Self { properties: op.properties(ir), attributes: op.attributes(ir) }
    }

    /// Puts a symbol's name where its old one is.
    pub(super) fn with_name(mut self, ir: &Ir, name: Identifier) -> Result<Self, InvalidValue> {
        let key = Identifier::new(ir, SYMBOL_NAME);
        for all in self.properties.iter_mut().chain([&mut self.attributes]) {
            let mut entries: Box<[_]> = all.as_dictionary(ir).unwrap_or_default().into();
            if let Some(entry) = entries.iter_mut().find(|entry| entry.name == key) {
                entry.value = name.into();
                *all = Attribute::new(ir, AttributeKind::Dictionary(entries))?;
                break;
            }
        }
        Ok(self)
    }

    pub(super) fn store(self, ir: &mut Ir, op: Op) {
        ir.set_properties(op, self.properties);
        ir.set_attributes(op, self.attributes);
    }
}

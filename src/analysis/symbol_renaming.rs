//! Planning the edits that rename symbols and the references to them.

use std::cell::{Cell, RefCell};

use hashbrown::HashMap;

use super::reference_graph::may_hold_references;
use super::replacement_plan::{Dictionaries, ReplacementPlan};
use super::{SYMBOL_NAME, SymbolScope};
use crate::context::{Attribute, AttributeKind, Identifier, Interned, InvalidValue, Replacer};
use crate::definition::Trait;
use crate::ir::{Ir, Op, SparseMap, Walk};

/// Plans to give the symbols in `root` their new `names`, and to update every reference that
/// resolves to one of them. Linear in `root`.
pub(super) fn plan_renames(
    ir: &Ir,
    root: Op,
    names: &SparseMap<Op, Identifier>,
) -> Result<ReplacementPlan, InvalidValue> {
    let (scope, failure) = (RefCell::new(SymbolScope::empty(ir)), Cell::new(None));
    let rename = |reference, path: &mut [Identifier]| {
        for (name, symbol) in path.iter_mut().zip(scope.borrow_mut().path(reference)) {
            *name = names.get(&symbol).copied().unwrap_or(*name);
        }
    };
    // A replacer caches its results, which are right only within one namespace.
    let (mut plan, mut replacers) = (ReplacementPlan::default(), HashMap::new());
    for stage in Walk::stages(root).iter(ir) {
        let op = stage.op();
        if stage.is_before_all_regions() {
            let namespace = scope.borrow().namespace();
            let replacer = replacers
                .entry(namespace)
                .or_insert_with(|| reference_replacer(ir, &failure, rename));
            plan.add(ir, op, replacer)?;
            if let Some(&name) = names.get(&op) {
                let dictionaries = plan.dictionaries_mut(ir, op);
                *dictionaries = with_symbol_name(ir, *dictionaries, name)?;
            }
        }
        scope.borrow_mut().follow(stage);
    }
    failure.take().map_or(Ok(plan), Err)
}

/// Plans to replace the first name of each reference that starts with `old`, in the ops nested in
/// `root` but not inside the symbol tables among them.
#[track_caller]
pub(super) fn plan_redirect(
    ir: &Ir,
    root: Op,
    old: Identifier,
    new: Identifier,
) -> Result<ReplacementPlan, InvalidValue> {
    let failure = Cell::new(None);
    let mut replacer = reference_replacer(ir, &failure, |_, path| {
        if path[0] == old {
            path[0] = new;
        }
    });
    let mut plan = ReplacementPlan::default();
    let mut ops = Walk::ops(root).pre_order().iter(ir);
    // The root's own references are resolved outside it.
    ops.next();
    while let Some(op) = ops.next() {
        plan.add(ir, op, &mut replacer)?;
        if op.has_trait(ir, Trait::SymbolTable) {
            ops.skip_nested();
        }
    }
    failure.take().map_or(Ok(plan), Err)
}

/// Replaces the symbol name in whichever dictionary has it.
pub(super) fn with_symbol_name(
    ir: &Ir,
    mut dictionaries: Dictionaries,
    name: Identifier,
) -> Result<Dictionaries, InvalidValue> {
    let key = Identifier::new(ir, SYMBOL_NAME);
    for dictionary in dictionaries.properties.iter_mut().chain([&mut dictionaries.attributes]) {
        let mut entries: Box<[_]> = dictionary.as_dictionary(ir).unwrap_or_default().into();
        if let Some(entry) = entries.iter_mut().find(|entry| entry.name == key) {
            entry.value = name.into();
            *dictionary = Attribute::new(ir, AttributeKind::Dictionary(entries))?;
            break;
        }
    }
    Ok(dictionaries)
}

/// A replacer that lets `rename` change the names of each symbol reference. If a new reference is
/// invalid, the old one stays and the error is put in `failure`.
fn reference_replacer<'a>(
    ir: &'a Ir,
    failure: &'a Cell<Option<InvalidValue>>,
    rename: impl Fn(Attribute, &mut [Identifier]),
) -> Replacer<'a, impl FnMut(Interned) -> Option<Interned>> {
    Replacer::new(ir, move |value| {
        let Some(reference) = value.as_reference(ir) else {
            return (!may_hold_references(ir, value)).then_some(value);
        };
        let mut path: Box<[_]> = reference.as_symbol_ref(ir).unwrap_or_default().into();
        rename(reference, &mut path);
        match Attribute::new(ir, AttributeKind::SymbolRef(path)) {
            Ok(renamed) => Some(renamed.into()),
            Err(error) => {
                failure.set(Some(error));
                Some(value)
            }
        }
    })
}

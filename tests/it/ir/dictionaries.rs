//! Editing an op's dictionaries entry by entry.

use std::collections::BTreeMap;

use ixir::context::limits::MAX_NESTING;
use ixir::context::{Attribute, NamedAttribute};
use ixir::ir::Mapping;
use quickcheck::{Arbitrary, Gen};

use super::*;

fn number(ctx: &Context, value: usize) -> Attribute {
    Attribute::from_i64(ctx, Type::index(ctx), value as i64)
}

#[test]
fn a_name_is_found_whatever_the_other_names_start_with() {
    let ctx = &Context::default();
    let names = ["0", "A", "_", "a", "ab", "abc", "b", "ba", "m", "y", "z", "zz", "~", "é", "ü"];
    for subset in (0..1 << names.len()).step_by(7) {
        let value = |index: usize| (subset >> index & 1 == 1).then(|| number(ctx, index));
        let entry = |index| Some(NamedAttribute::new(ctx, names[index], value(index)?));
        let dictionary = Attribute::dictionary(ctx, (0..names.len()).filter_map(entry));
        for (index, name) in names.iter().enumerate() {
            assert_eq!(dictionary.get(ctx, name), value(index));
        }
        assert_eq!(dictionary.get(ctx, ""), None);
    }
}

#[test]
fn adding_entries_one_by_one_takes_linear_memory() {
    let (mut ir, op, _) = start();
    for n in 0..3000 {
        ir.set_attribute(op, &format!("a{n}"), number(&ir, n));
        ir.set_property(op, &format!("p{n}"), number(&ir, n));
        assert_eq!(op.attribute(&ir, &format!("a{}", n / 2)), Some(number(&ir, n / 2)));
    }
    assert_eq!(op.attributes(&ir).as_dictionary(&ir).unwrap().len(), 3000);
    (0..3000).for_each(|n| assert!(ir.remove_property(op, &format!("p{n}")).is_some()));
    assert_eq!(op.properties(&ir), None);
    assert!(ir.context().memory_usage().total() < 2 << 20);
}

#[test]
fn a_large_dictionary_refuses_what_a_small_one_does() {
    let (mut ir, op, _) = start();
    let deep =
        (0..MAX_NESTING).fold(Attribute::unit(&ir), |inner, _| Attribute::array(&ir, &[inner]));
    for n in 0..50 {
        assert!(ir.try_set_attribute(op, "", number(&ir, n)).is_err());
        assert!(ir.try_set_attribute(op, "deep", deep).is_err());
        ir.set_attribute(op, &format!("a{n}"), number(&ir, n));
    }
    assert_eq!(op.attributes(&ir).as_dictionary(&ir).unwrap().len(), 50);
}

/// Copies, snapshots and rollbacks all share a dictionary that is being edited.
#[test]
fn random_edits_agree_with_a_map() {
    let mut source = Gen::from_size_and_seed(100, 1);
    let mut below = |bound: usize| u32::arbitrary(&mut source) as usize % bound;
    let check = |ir: &Ir, op: Op, model: &BTreeMap<String, usize>| {
        let entries = model.iter().map(|(name, &n)| NamedAttribute::new(ir, name, number(ir, n)));
        assert_eq!(op.attributes(ir), Attribute::dictionary(ir, entries));
        ir.check_integrity().unwrap();
    };
    let ((mut ir, mut op, _), mut model, mut open) = (start(), BTreeMap::new(), Vec::new());
    let mut earlier = (ir.clone(), op, model.clone());
    for step in 0..4000 {
        let name = format!("a{}", below(80));
        assert_eq!(op.attribute(&ir, &name), model.get(&name).map(|&n| number(&ir, n)));
        match below(40) {
            0 => open.push((ir.checkpoint(), op, model.clone())),
            1 | 2 if let Some(saved) = open.pop() => {
                ir.roll_back(saved.0);
                (_, op, model) = saved;
            }
            3 if let Some((checkpoint, ..)) = open.pop() => ir.commit(checkpoint),
            4 => {
                let copy = ir.clone_op(op);
                ir.set_attribute(op, &name, Attribute::unit(&ir));
                ir.erase_op(std::mem::replace(&mut op, copy));
            }
            5 => {
                check(&earlier.0, earlier.1, &earlier.2);
                earlier = (ir.clone(), op, model.clone());
            }
            6 => {
                let mut other = Ir::new(&ir);
                let copy = other.import_op(&ir, op, &mut Mapping::default());
                check(&other, copy, &model);
            }
            7 if open.is_empty() => op = ir.compact().ops[op],
            8..16 => {
                assert_eq!(ir.remove_attribute(op, &name).is_some(), model.remove(&name).is_some())
            }
            _ => {
                ir.set_attribute(op, &name, number(&ir, step));
                model.insert(name, step);
            }
        }
    }
    check(&ir, op, &model);
}

#[test]
fn a_rollback_restores_the_large_dictionaries_of_many_ops() {
    let (mut ir, model, _) = start();
    (0..40).for_each(|n| ir.set_attribute(model, &format!("a{n}"), number(&ir, n)));
    (0..40).for_each(|n| ir.set_property(model, &format!("p{n}"), number(&ir, n)));
    let ops = Vec::from_iter((0..600).map(|_| ir.clone_op(model)));
    for (n, &op) in ops.iter().enumerate() {
        ir.set_attribute(op, "own", number(&ir, n));
        ir.set_property(op, "own", number(&ir, n + 1000));
    }
    let has_its_own = |ir: &Ir, n: usize| {
        ops[n].attribute(ir, "own") == Some(number(ir, n))
            && ops[n].property(ir, "own") == Some(number(ir, n + 1000))
    };

    let mut transaction = ir.transaction();
    ops[..300].iter().for_each(|&op| transaction.erase_op(op));
    ops[300..].iter().step_by(2).for_each(|&op| _ = transaction.remove_attribute(op, "own"));
    assert!((300..600).all(|n| has_its_own(&transaction, n) == (n % 2 == 1)));
    transaction.check_integrity().unwrap();
    transaction.roll_back();

    assert!((0..600).all(|n| has_its_own(&ir, n)));
    ir.check_integrity().unwrap();
}

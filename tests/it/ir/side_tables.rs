//! Maps keyed by handles.

use ixir::ir::{DenseMap, ScopedTable, ScratchMap, ScratchSet, SparseMap, SparseSet};

use super::*;

#[test]
fn a_dense_map_is_a_map() {
    let (mut ir, root, block) = start();
    let [a, b] = ["a", "b"].map(|name| add(&mut ir, block, name, &[]));
    let mut map = DenseMap::from_iter([(b, 1)]);
    assert_eq!((map.get(a), map.get(b)), (None, Some(&1)));
    assert_eq!((map.insert(a, 2), map.insert(a, 3)), (None, Some(2)));
    map[a] += 1;
    assert_eq!((map.remove(a), map.remove(a), map.remove(root)), (Some(4), None, None));
    map.clear();
    assert!(!map.contains_key(b));
}

#[test]
fn an_entry_does_not_pass_to_what_takes_the_row() {
    let (mut ir, _, block) = start();
    let old = add_value(&mut ir, block, "old");
    let (mut dense, sparse) = (DenseMap::from_iter([(old, 1)]), SparseMap::from_iter([(old, 1)]));
    ir.erase_op(old.defining_op(&ir).unwrap());
    let new = add_value(&mut ir, block, "new");
    assert_eq!((dense.get(new), sparse.get(&new)), (None, None));
    assert_eq!((dense.remove(new), dense[old]), (None, 1));
    assert_eq!(dense.insert(new, 2), None);
    assert_eq!((dense.get(old), dense[new]), (None, 2));
}

#[test]
fn handles_of_another_ir_find_nothing() {
    let ((_, _, ours), (_, _, theirs)) = (start(), start());
    assert!(!DenseMap::from_iter([(ours, ())]).contains_key(theirs));
    assert!(!SparseSet::from_iter([ours]).contains(&theirs));
}

#[test]
fn a_far_row_takes_no_more_memory_than_a_near_one() {
    // A vector as long as this row's number would take over 4 TiB.
    let far = Op::from_bits(u64::MAX).unwrap();
    let mut map = DenseMap::from_iter([(far, [7_u8; 1024])]);
    map[far][0] += 1;
    assert_eq!((map.len(), map.remove(far).map(|bytes| bytes[0])), (1, Some(8)));
    assert!(map.is_empty());
}

#[test]
fn entries_stay_while_a_dense_map_fills_up() {
    let (mut ir, _, block) = start();
    let ops = Vec::from_iter((0..1000).map(|_| add(&mut ir, block, "op", &[])));
    for stride in [1, 377, 999] {
        let order = Vec::from_iter((1..=1000).map(|n| ops[n * stride % 1000]));
        let map = DenseMap::from_iter(order.iter().copied().zip(0..1000));
        assert!(order.iter().map(|&op| map[op]).eq(0..1000));
        assert_eq!(map.len(), 1000);
    }
}

#[test]
fn an_entry_is_still_there_when_a_rollback_brings_its_key_back() {
    let (mut ir, _, block) = start();
    let a = add(&mut ir, block, "a", &[]);
    let mut map = DenseMap::from_iter([(a, 1)]);
    let outer = ir.checkpoint();
    let mut inner = ir.transaction();
    inner.erase_op(a);
    inner.commit();
    map.insert(add(&mut ir, block, "b", &[]), 2);
    ir.roll_back(outer);
    assert_eq!(map.get(a), Some(&1));
}

#[test]
fn a_stale_key_does_not_evict_a_live_one() {
    let (mut ir, _, block) = start();
    let old = add(&mut ir, block, "old", &[]);
    ir.erase_op(old);
    let new = add(&mut ir, block, "new", &[]);
    let mut map = DenseMap::from_iter([(new, 1), (old, 2)]);
    assert_eq!((map.len(), map.remove(new), map.remove(old)), (2, Some(1), Some(2)));
}

#[test]
fn iteration_gives_back_every_key_with_its_value() {
    let (mut ir, root, block) = start();
    let other = add_block(&mut ir, root, 0, 3);
    let mut values = Vec::from_iter(other.arguments(&ir));
    values.extend((0..500).map(|_| add_value(&mut ir, block, "op")));
    // A sparse choice leaves some keys outside the vector.
    for stride in [1, 100] {
        let entries = Vec::from_iter(values.iter().copied().zip(0..503).rev().step_by(stride));
        let mut map = DenseMap::from_iter(entries.iter().copied());
        map.values_mut().for_each(|number| *number += 1);
        (&mut map).into_iter().for_each(|(_, number)| *number -= 1);
        assert!(map.keys().zip(map.values()).eq(&map));
        let mut found = Vec::from_iter(map);
        found.sort_by_key(|&(_, number)| -number);
        assert_eq!(found, entries);
    }
}

#[test]
fn the_order_of_iteration_does_not_depend_on_hashing() {
    let keys = (1..50).map(|n| Op::from_bits((1 << 32) + n * 1_000_000).unwrap());
    let map = DenseMap::from_iter(keys.clone().rev().map(|key| (key, ())));
    assert!(map.keys().eq(keys));
}

#[test]
fn an_entry_inserts_only_what_is_missing_and_stale_keys_can_be_dropped() {
    let (mut ir, _, block) = start();
    let [a, b] = ["a", "b"].map(|name| add(&mut ir, block, name, &[]));
    let mut map = DenseMap::new();
    for op in [a, b, b] {
        map.entry(op).and_modify(|count| *count += 1).or_insert(1);
    }
    assert_eq!((map[a], *map.entry(b).or_insert_with(|| unreachable!())), (1, 2));
    ir.erase_op(a);
    map.retain(|op, _| op.is_live(&ir));
    assert_eq!((map.len(), Vec::from_iter(map)), (1, vec![(b, 2)]));
}

#[test]
fn a_scratch_map_holds_any_rows_until_it_is_cleared() {
    let (mut ir, _, block) = start();
    let ops = Vec::from_iter((0..2000).map(|_| add(&mut ir, block, "a", &[])));
    let mut map = ScratchMap::new();
    for step in [701, 7, 1] {
        for (number, &op) in ops.iter().enumerate().rev().filter(|(number, _)| number % step == 0) {
            assert_eq!((map.insert(op, 0), map.insert(op, number)), (None, Some(0)));
        }
        for (number, &op) in ops.iter().enumerate() {
            assert_eq!(map.get(op), (number % step == 0).then_some(number));
        }
        assert_eq!((map.remove(ops[step]), map.remove(ops[step])), (Some(step), None));
        map.clear();
    }
}

#[test]
#[should_panic(expected = "stale handle")]
fn a_stale_handle_cannot_evict_a_live_one_from_a_scratch_set() {
    let (mut ir, _, block) = start();
    let (old, mut set) = (add(&mut ir, block, "old", &[]), ScratchSet::new());
    assert!(set.insert(old) && !set.insert(old));
    ir.erase_op(old);
    let new = add(&mut ir, block, "new", &[]);
    assert!(!set.contains(new) && !set.remove(new) && set.contains(old));
    assert!(set.insert(new) && !set.contains(old));
    set.insert(old);
}

#[test]
fn leaving_a_scope_uncovers_the_items_that_it_shadowed() {
    let mut table = ScopedTable::new();
    (0..100).for_each(|key| table.push(key, (key, "outer")));
    let scope = table.len();
    (50..1000).for_each(|key| table.push(key, (key, "inner")));
    let find = |table: &ScopedTable<(u64, &'static str)>| {
        [0, 50, 999].map(|key| table.find(key, |item| item.0 == key).map(|item| item.1))
    };
    assert_eq!(find(&table), [Some("outer"), Some("inner"), Some("inner")]);
    assert_eq!(table.since(scope).next(), Some(&(50, "inner")));
    table.truncate(scope);
    table.truncate(scope + 1);
    assert_eq!(find(&table), [Some("outer"), Some("outer"), None]);
}

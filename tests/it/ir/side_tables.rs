//! Maps keyed by handles.

use ixir::ir::{DenseMap, SparseMap, SparseSet};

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

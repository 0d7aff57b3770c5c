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

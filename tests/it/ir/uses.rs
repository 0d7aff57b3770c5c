//! Values, their use-lists, and lists of operands and arguments.

use ixir::ir::{EditErrorKind, Use, ValueKind};

use super::*;

/// Values `x` and `y`, and ops `a(x)`, `b(x, y, x)` and `c(x)`.
fn sample() -> (Ir, [Value; 2], [Op; 3]) {
    let (mut ir, _, block) = start();
    let [x, y] = ["x", "y"].map(|name| add_value(&mut ir, block, name));
    let users = [("a", &[x][..]), ("b", &[x, y, x]), ("c", &[x])];
    let users = users.map(|(name, operands)| add(&mut ir, block, name, operands));
    (ir, [x, y], users)
}

/// Checks a use-list, in which each use is its op's name and its number.
#[track_caller]
fn check(ir: &Ir, value: Value, expected: &str) {
    ir.check_integrity().unwrap();
    let uses = value.uses(ir).map(|at| format!("{}{}", names(ir, [at.owner()]), at.number()));
    assert_eq!(Vec::from_iter(uses).join(" "), expected);
}

#[test]
fn a_value_knows_its_definition() {
    let (mut ir, root, _) = start();
    let block = add_block(&mut ir, root, 0, 2);
    let op = add(&mut ir, block, "op", &[]);
    let (result, argument) = (op.result(&ir, 0), block.argument(&ir, 1));
    assert_eq!(result.kind(&ir), ValueKind::Result { op, number: 0 });
    assert_eq!(argument.kind(&ir), ValueKind::Argument { block, number: 1 });
    assert_eq!((result.defining_op(&ir), argument.defining_op(&ir)), (Some(op), None));

    let (ty, location) = (Type::integer(&ir, 7), Location::file(&ir, "here", 1, 2));
    for value in [result, argument] {
        ir.set_type(value, ty);
        ir.set_value_loc(value, location);
        assert_eq!((value.ty(&ir), value.loc(&ir)), (ty, location));
        assert_eq!(value.parent_block(&ir), Some(block));
        assert_eq!(value.parent_region(&ir), Some(root.region(&ir, 0)));
        assert_eq!(Value::from_bits(value.to_bits()), Some(value));
    }
    assert_eq!(op.loc(&ir), location);
    assert_eq!(Value::from_bits(0), None);
    assert!(!Value::from_bits(u64::MAX).unwrap().is_live(&ir));
}

#[test]
fn the_newest_use_comes_first() {
    let (mut ir, [x, y], [a, ..]) = sample();
    check(&ir, x, "c0 b2 b0 a0");
    assert_eq!(names(&ir, x.users(&ir)), "c b b a");
    assert_eq!(names(&ir, x.distinct_users(&ir)), "c b a");
    assert!(x.has_n_uses(&ir, 4) && x.has_n_uses_or_more(&ir, 3) && !x.has_n_uses(&ir, 3));
    assert!(y.has_one_use(&ir) && a.result(&ir, 0).use_empty(&ir));
    ir.set_operand(a, 0, x);
    check(&ir, x, "a0 c0 b2 b0");
}

#[test]
fn a_cursor_survives_edits_of_the_use_behind_it() {
    let (mut ir, [x, y], [_, b, c]) = sample();
    let mut cursor = x.first_use(&ir);
    while let Some(at) = cursor {
        cursor = at.next(&ir);
        if at.owner() == b { ir.set_use(at, y) } else { ir.drop_use(at) }
    }
    check(&ir, x, "");
    check(&ir, y, "b0 b2 b1");
    assert_eq!(Use::<Value>::new(c, 0).get(&ir), None);
}

#[test]
fn replacing_reverses_the_uses() {
    let (mut ir, [x, y], _) = sample();
    ir.replace_all_uses_with(x, x);
    check(&ir, x, "c0 b2 b0 a0");
    ir.replace_all_uses_with(x, y);
    check(&ir, x, "");
    check(&ir, y, "a0 b0 b2 c0 b1");
}

#[test]
fn some_uses_are_replaced() {
    let (mut ir, [x, y], [_, b, _]) = sample();
    ir.replace_all_uses_except(x, y, [b]);
    check(&ir, x, "b2 b0");
    check(&ir, y, "a0 c0 b1");
    ir.replace_uses_with_if(x, y, |_, at| at.number() == 2);
    check(&ir, y, "b2 a0 c0 b1");
    ir.replace_all_op_uses_with(y.defining_op(&ir).unwrap(), [x]);
    check(&ir, x, "b1 c0 a0 b2 b0");
    ir.drop_all_uses(x);
    check(&ir, x, "");
    assert!(b.has_dropped_uses(&ir));
}

#[test]
fn a_use_in_a_nested_block_is_outside() {
    let (mut ir, [x, _], _) = sample();
    let block = x.parent_block(&ir).unwrap();
    assert!(!x.is_used_outside_of_block(&ir, block));
    let (_, body) = add_nest(&mut ir, block, "outer");
    add(&mut ir, body, "inner", &[x]);
    assert!(x.is_used_outside_of_block(&ir, block));
}

#[test]
fn only_a_permutation_shuffles() {
    let (mut ir, [x, _], _) = sample();
    for indices in [&[][..], &[0, 1, 2], &[0, 1, 2, 3, 4], &[0, 1, 1, 3], &[0, 1, 2, usize::MAX]] {
        let error = ir.shuffle_use_list(x, indices).unwrap_err();
        assert_eq!(error.kind(), EditErrorKind::NotAPermutation);
        check(&ir, x, "c0 b2 b0 a0");
    }
    ir.shuffle_use_list(x, &[1, 2, 3, 0]).unwrap();
    check(&ir, x, "a0 c0 b2 b0");
}

#[test]
fn a_long_use_list_shuffles() {
    let (mut ir, _, block) = start();
    let value = add_value(&mut ir, block, "value");
    add(&mut ir, block, "user", &[value; 100]);
    ir.shuffle_use_list(value, &Vec::from_iter((0..100).rev())).unwrap();
    assert!(value.uses(&ir).map(Use::number).eq(0..100));
}

#[test]
fn shifted_operands_keep_their_places_in_use_lists() {
    let (mut ir, [x, y], [_, b, _]) = sample();
    ir.insert_operands(b, 0, &[y, y]);
    check(&ir, x, "c0 b4 b2 a0");
    ir.remove_operands(b, 1..3);
    check(&ir, x, "c0 b2 a0");
    check(&ir, y, "b0 b1");
}

#[test]
fn operands_are_replaced_by_fewer() {
    let (mut ir, [x, y], [_, b, _]) = sample();
    ir.set_operands(b, &[y]);
    check(&ir, x, "c0 a0");
    check(&ir, y, "b0");
}

#[test]
fn operand_lists_grow_and_shrink_through_the_size_classes() {
    let (mut ir, _, block) = start();
    let values = ["x", "y", "z"].map(|name| add_value(&mut ir, block, name));
    let (op, mut expected) = (add(&mut ir, block, "user", &[]), Vec::new());
    let check = |ir: &Ir, expected: &[Value]| {
        ir.check_integrity().unwrap();
        assert_eq!(Vec::from_iter(op.operands(ir)), expected);
    };
    for len in 0..300 {
        ir.insert_operands(op, len / 2, &[values[len % 3]]);
        expected.insert(len / 2, values[len % 3]);
        check(&ir, &expected);
    }
    for len in (0..300).rev() {
        ir.remove_operands(op, len / 3..=len / 3);
        expected.remove(len / 3);
        check(&ir, &expected);
    }
    let lengths = [0, 1, 7, 8, 9, 15, 16, 17, 32, 33, 1024, 1025];
    for len in lengths.into_iter().flat_map(|from| lengths.map(|to| [from, to])).flatten() {
        let operands = Vec::from_iter(values.into_iter().cycle().skip(len).take(len));
        ir.set_operands(op, &operands);
        check(&ir, &operands);
    }
}

#[test]
fn arguments_keep_their_handles_when_the_list_changes() {
    let (mut ir, root, _) = start();
    let block = add_block(&mut ir, root, 0, 3);
    let [first, second, third] = [0, 1, 2].map(|number| block.argument(&ir, number));
    let user = add(&mut ir, block, "user", &[third]);
    ir.insert_arguments(block, 1, &[(Type::index(&ir), Location::unknown(&ir)); 20]);
    assert_eq!(third.kind(&ir), ValueKind::Argument { block, number: 22 });
    let error = ir.try_remove_arguments_if(block, |_| true).unwrap_err();
    assert_eq!(error.kind(), EditErrorKind::StillUsed(user));
    ir.remove_arguments(block, ..21);
    assert_eq!(Vec::from_iter(block.arguments(&ir)), [second, third]);
    assert!(!first.is_live(&ir));
    check(&ir, third, "user0");
}

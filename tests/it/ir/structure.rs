//! Placing, erasing and copying ops and blocks.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::ir::{Build, Builder, EditErrorKind, Mapping};

use super::*;

#[test]
fn ops_are_inserted_moved_detached_and_erased() {
    let (mut ir, root, block) = start();
    let [a, b, c] = ["a", "b", "c"].map(|name| add(&mut ir, block, name, &[]));
    let d = ir.create_op(new(&ir, "d"));
    ir.insert_op(d, InsertPoint::After(a));
    check_shape(&ir, root, "root{a d b c}");
    ir.move_op(c, InsertPoint::Start(block));
    ir.move_op(a, InsertPoint::After(a));
    check_shape(&ir, root, "root{c a d b}");
    assert_eq!((a.prev(&ir), a.next(&ir)), (Some(c), Some(d)));
    assert!(c.is_before_in_block(&ir, b) && !b.is_before_in_block(&ir, c));
    ir.detach_op(d);
    ir.erase_op(b);
    check_shape(&ir, root, "root{c a}");
    assert_eq!((d.parent_block(&ir), b.is_live(&ir), ir.num_ops()), (None, false, 4));
}

#[test]
fn blocks_are_split_spliced_and_merged() {
    let (mut ir, root, first) = start();
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| add(&mut ir, first, name, &[]));
    let second = ir.split_block(InsertPoint::Before(b));
    let third = ir.split_block(InsertPoint::After(c));
    check_shape(&ir, root, "root{a | b c | d}");
    ir.splice_blocks(second..=third, BlockPoint::Before(first));
    ir.splice_ops(b..=c, InsertPoint::After(d));
    check_shape(&ir, root, "root{ | d b c | a}");

    let argument = ir.add_argument(third, Type::index(&ir), Location::unknown(&ir));
    ir.set_operands(c, &[argument]);
    ir.merge_block(third, InsertPoint::End(first), &[a.result(&ir, 0)]);
    check_shape(&ir, root, "root{ | a d b c}");
    assert_eq!(c.operand(&ir, 0).defining_op(&ir), Some(a));
    assert!(!third.is_live(&ir) && !argument.is_live(&ir));
}

#[test]
fn ancestors_and_predecessors_are_found() {
    let (mut ir, root, entry) = start();
    let (outer, body) = add_nest(&mut ir, entry, "outer");
    let inner = add(&mut ir, body, "inner", &[]);
    assert_eq!(names(&ir, inner.ancestors(&ir)), "inner outer root");
    assert_eq!(entry.find_ancestor(&ir, inner), Some(outer));
    assert!(root.contains(&ir, inner) && !inner.contains(&ir, root));

    let [side, exit] = [(); 2].map(|()| add_block(&mut ir, root, 0, 0));
    ir.create_op_at(InsertPoint::End(entry), new(&ir, "switch").successors(&[side, exit, exit]));
    ir.create_op_at(InsertPoint::End(side), new(&ir, "br").successors(&[exit]));
    assert_eq!(Vec::from_iter(exit.predecessors(&ir)), [side, entry, entry]);
    assert_eq!((side.single_predecessor(&ir), exit.single_predecessor(&ir)), (Some(entry), None));
}

#[test]
fn a_builder_keeps_the_order_of_creation() {
    let (mut ir, root, block) = start();
    let a = add(&mut ir, block, "a", &[]);
    let location = Location::file(&ir, "here", 1, 2);
    let mut builder = Builder::at(&mut ir, InsertPoint::Start(block));
    builder.set_loc(location);
    let [b, _] = ["b", "c"].map(|name| builder.create(new(&builder, name)));
    builder.set_insert_point(InsertPoint::After(a));
    let [_, e] = ["d", "e"].map(|name| builder.create(new(&builder, name)));
    check_shape(&ir, root, "root{b c a d e}");
    assert_eq!([b.loc(&ir), e.loc(&ir)], [location; 2]);
}

#[test]
fn a_copy_follows_forward_references_and_the_mapping() {
    let (mut ir, _, block) = start();
    let [kept, old, stand_in] = ["kept", "old", "new"].map(|name| add_value(&mut ir, block, name));
    let (outer, entry) = add_nest(&mut ir, block, "outer");
    let exit = add_block(&mut ir, outer, 0, 1);
    let late = add_value(&mut ir, exit, "late");
    let argument = exit.argument(&ir, 0);
    let early = add(&mut ir, entry, "early", &[late, argument, kept, old]);
    ir.set_successors(early, &[exit]);

    let mut mapping = Mapping::default();
    mapping.values.insert(old, stand_in);
    let copy = ir.clone_op_with(outer, &mut mapping);
    check_shape(&ir, copy, "outer{early | late}");
    let (early, exit) = (mapping.ops[&early], copy.region(&ir, 0).last_block(&ir).unwrap());
    let expected =
        [exit.first_op(&ir).unwrap().result(&ir, 0), exit.argument(&ir, 0), kept, stand_in];
    assert_eq!(Vec::from_iter(early.operands(&ir)), expected);
    assert_eq!(early.successor(&ir, 0), exit);
    assert!(late.has_one_use(&ir));
}

#[test]
fn impossible_edits_are_refused() {
    let (mut ir, root, block) = start();
    let (outer, body) = add_nest(&mut ir, block, "outer");
    let value = add_value(&mut ir, body, "inner");
    let user = add(&mut ir, block, "user", &[value]);
    let refusals = [
        (ir.try_erase_op(outer), EditErrorKind::StillUsed(user)),
        (ir.try_move_op(root, InsertPoint::End(body)), EditErrorKind::InsideItself),
        (ir.try_insert_op(user, InsertPoint::End(body)), EditErrorKind::Attached),
        (ir.try_move_op(user, InsertPoint::After(root)), EditErrorKind::Detached),
        (ir.try_splice_ops(user..=outer, InsertPoint::End(block)), EditErrorKind::NotARange),
    ];
    for (outcome, kind) in refusals {
        assert_eq!(outcome.unwrap_err().kind(), kind);
    }
    check_shape(&ir, root, "root{outer{inner} user}");
    ir.erase_op(root);
    assert_eq!(ir.num_ops(), 0);
}

#[test]
#[should_panic = "cannot erase what still has uses: 'user'"]
fn erasing_what_is_used_names_the_user() {
    let (mut ir, _, block) = start();
    let value = add_value(&mut ir, block, "used");
    add(&mut ir, block, "user", &[value]);
    ir.erase_op(value.defining_op(&ir).unwrap());
}

#[test]
#[should_panic = "stale handle"]
fn a_handle_does_not_name_what_took_its_row() {
    let (mut ir, _, block) = start();
    let old = add(&mut ir, block, "old", &[]);
    ir.erase_op(old);
    add(&mut ir, block, "new", &[]);
    old.name(&ir);
}

/// Inserts many ops, each at the point that `choose` makes of the first and the latest.
#[track_caller]
fn check_order(choose: impl Fn(Op, Op, usize) -> InsertPoint) {
    let (mut ir, _, block) = start();
    let [first, _] = ["first", "terminator"].map(|name| add(&mut ir, block, name, &[]));
    let (op, mut latest) = (new(&ir, "op"), first);
    for n in 0..200_000 {
        latest = ir.create_op_at(choose(first, latest, n), op);
        assert!(latest.prev(&ir).is_none_or(|prev| prev.is_before_in_block(&ir, latest)));
        assert!(latest.next(&ir).is_none_or(|next| latest.is_before_in_block(&ir, next)));
    }
    assert!(block.ops(&ir).is_sorted_by(|a, b| a.is_before_in_block(&ir, *b)));
}

#[test]
fn order_holds_when_ops_go_to_one_point() {
    check_order(|first, _, _| InsertPoint::After(first));
    check_order(|first, _, _| InsertPoint::Before(first));
}

#[test]
fn order_holds_when_ops_go_before_a_terminator() {
    check_order(|_, latest, _| InsertPoint::After(latest));
}

#[test]
fn order_holds_when_ops_go_to_the_middle() {
    check_order(|_, latest, n| [InsertPoint::After, InsertPoint::Before][n % 2](latest));
}

/// Moving one op round and round uses up the numbers at an end without taking memory.
#[test]
fn order_holds_when_ops_go_to_the_front_or_back_for_ever() {
    let (mut ir, root, block) = start();
    for name in ["a", "b", "c"] {
        add(&mut ir, block, name, &[]);
    }
    for _ in 0..1_200_000 {
        let (first, last) = (block.first_op(&ir).unwrap(), block.last_op(&ir).unwrap());
        ir.move_op(last, InsertPoint::Start(block));
        assert!(last.is_before_in_block(&ir, first));
    }
    for _ in 0..9_000_000 {
        let (first, last) = (block.first_op(&ir).unwrap(), block.last_op(&ir).unwrap());
        ir.move_op(first, InsertPoint::End(block));
        assert!(last.is_before_in_block(&ir, first));
    }
    check_shape(&ir, root, "root{a b c}");
}

#[test]
fn a_builder_whose_mark_is_erased_refuses_until_it_is_moved() {
    let (mut ir, root, block) = start();
    let (mark, op) = (add(&mut ir, block, "mark", &[]), new(&ir, "op"));
    let mut builder = Builder::at(&mut ir, InsertPoint::Before(mark));
    builder.with_insert_point(InsertPoint::End(block), |builder| builder.erase_op(mark));
    let panic = catch_unwind(AssertUnwindSafe(|| builder.create(op))).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().starts_with("stale handle"));
    builder.set_insert_point(InsertPoint::End(block));
    builder.create(op);
    check_shape(&ir, root, "root{op}");
    assert_eq!(ir.num_ops(), 2);
}

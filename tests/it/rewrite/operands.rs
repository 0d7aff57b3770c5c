//! Inserting and removing operands keeps the others in their groups.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::definition::{AnyBranch, OPERAND_SEGMENTS};
use ixir::ir::{Edit, Ir, Op, Value};
use ixir::rewrite::Rewriter;

use crate::program::{core, parse};

/// A function with these blocks, its first terminator, and its arguments `%a`, `%b` and `%c`.
fn branch(body: &str) -> (Ir, Op, AnyBranch, [Value; 3]) {
    let source = format!("func.func @f(%a: i32, %b: i32, %c: i32, %p: i1) {{ {body} }}");
    let (ir, module) = parse(&core(), &source);
    let branch: AnyBranch = module.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
    let entry = branch.parent_block(&ir).unwrap();
    let arguments = [0, 1, 2].map(|number| entry.argument(&ir, number));
    (ir, module, branch, arguments)
}

fn passed(ir: &Ir, branch: AnyBranch) -> Vec<Vec<Value>> {
    let edges = branch.successor_operands(ir);
    edges.iter().map(|numbers| numbers.clone().map(|n| branch.operand(ir, n)).collect()).collect()
}

const COND_BR: &str = "cf.cond_br %p, ^x(%a : i32), ^x(%b : i32)  ^x(%x: i32): return";
const SWITCH: &str = "cf.switch %a : i32, [default: ^x(%a : i32), 1: ^x(%b : i32), 2: ^x(%a : i32)]
    ^x(%x: i32): return";

#[test]
fn a_removal_and_an_insertion_move_no_operand_to_another_successor() {
    let (mut ir, module, op, [_, b, c]) = branch(COND_BR);
    let mut rw = Rewriter::new(&mut ir);
    rw.remove_operands_if(*op, |number| number == 1);
    rw.insert_operands(*op, 2, &[c]);
    assert_eq!(passed(&ir, op), [vec![], vec![b, c]]);
    assert!(module.verify(&ir).is_err());
}

#[test]
fn an_operand_that_is_put_back_goes_where_one_is_missing() {
    for (body, operands) in [(COND_BR, 3), (SWITCH, 4)] {
        for number in 0..operands {
            let (mut ir, module, op, _) = branch(body);
            let (before, value) = (passed(&ir, op), op.operand(&ir, number));
            let mut rw = Rewriter::new(&mut ir);
            rw.remove_operands_if(*op, |other| other == number);
            rw.insert_operands(*op, number, &[value]);
            module.verify(&ir).unwrap();
            assert_eq!(passed(&ir, op), before);
        }
    }
}

#[test]
fn sizes_that_were_set_first_are_left_alone() {
    let (mut ir, _, op, [_, b, _]) = branch(COND_BR);
    let mut rw = Rewriter::new(&mut ir);
    rw.set_properties(*op, op.properties_without(&rw, &[1]));
    rw.remove_operands_if(*op, |number| number == 1);
    assert_eq!(passed(&ir, op), [vec![], vec![b]]);
}

#[test]
fn appending_to_every_case_of_a_switch_takes_linear_memory() {
    const CASES: usize = 3000;
    let cases = String::from_iter((0..CASES).map(|n| format!(", {n}: ^x")));
    let body = format!("cf.switch %a : i32, [default: ^x{cases}]  ^x(%x: i32): return");
    for is_rewritten in [false, true] {
        let (mut ir, module, op, values) = branch(&body);
        let before = ir.context().memory_usage().total();
        for successor in 0..=CASES {
            let value = &[values[successor % 3]];
            if is_rewritten {
                op.append_successor_operands(&mut Rewriter::new(&mut ir), successor, value);
            } else {
                op.append_successor_operands(&mut ir, successor, value);
            }
        }
        module.verify(&ir).unwrap();
        assert!(
            passed(&ir, op).concat().into_iter().eq(values.into_iter().cycle().take(CASES + 1))
        );
        assert!(ir.context().memory_usage().total() - before < 400 * CASES);
    }
}

#[test]
fn an_insertion_between_two_groups_has_to_name_one() {
    let source = "func.func @f(%n: index) { scf.parallel (%i) = (%n) to (%n) step (%n) {} return }";
    let (mut ir, module) = parse(&core(), source);
    let op = crate::program::find(&ir, module, "scf.parallel");
    let (rw, key) = (&mut Rewriter::new(&mut ir), OPERAND_SEGMENTS);
    let values = [op.operand(rw, 0)];
    assert!(catch_unwind(AssertUnwindSafe(|| rw.insert_operands(op, 1, &values))).is_err());
    assert_eq!((op.num_operands(rw), op.segment_sizes(rw, key)), (3, Some(vec![1, 1, 1, 0])));
    rw.grow_segment(op, key, 1, 1);
    rw.insert_operands(op, 1, &values);
    rw.remove_operands_if(op, |number| number == 0);
    assert_eq!(op.segment_sizes(rw, key), Some(vec![0, 2, 1, 0]));
}

#[test]
fn inserting_into_every_case_of_a_switch_takes_linear_memory() {
    const CASES: usize = 500;
    let cases = String::from_iter((0..CASES).map(|n| format!(", {n}: ^x")));
    let body = format!("cf.switch %a : i32, [default: ^x{cases}]  ^x(%x: i32): return");
    let (mut ir, module, op, [a, ..]) = branch(&body);
    let before = ir.context().memory_usage().total();
    (0..=CASES)
        .for_each(|successor| Rewriter::new(&mut ir).insert_operands(*op, 1 + successor, &[a]));
    module.verify(&ir).unwrap();
    assert!(ir.context().memory_usage().total() - before < 400 * CASES);
}

#[test]
fn the_operands_of_one_successor_can_be_replaced_by_fewer_or_more() {
    for (body, successors) in
        [("cf.br ^x(%a : i32)  ^x(%x: i32): return", 1), (COND_BR, 2), (SWITCH, 3)]
    {
        for (successor, count) in (0..successors).flat_map(|n| [(n, 0), (n, 1), (n, 3)]) {
            let (mut ir, module, op, [a, b, c]) = branch(body);
            let (original, values) = (passed(&ir, op), &[c, b, a][..count]);
            let mut expected = original.clone();
            expected[successor] = values.to_vec();
            let mut rw = Rewriter::new(&mut ir);
            rw.set_successor_operands(*op, successor, values);
            assert_eq!(passed(&rw, op), expected);
            rw.set_successor_operands(*op, successor, &original[successor]);
            module.verify(&ir).unwrap();
        }
    }
}

#[test]
fn the_operands_of_all_successors_can_be_edited_at_once() {
    let cases = super::each(50, ", ", |n| format!("{n}: ^x(%b : i32)"));
    let wide = format!("cf.switch %a : i32, [default: ^x(%a : i32), {cases}] ^x(%x: i32): return");
    for body in [COND_BR, SWITCH, &wide] {
        let (mut ir, module, op, [_, _, c]) = branch(body);
        let original = passed(&ir, op);
        let edit =
            |successor: usize, values: &mut Vec<Value>| values.resize((successor + 2) % 4, c);
        let mut expected = original.clone();
        expected.iter_mut().enumerate().for_each(|(successor, values)| edit(successor, values));

        let mut rw = Rewriter::new(&mut ir);
        rw.edit_successor_operands(*op, |_, _, _| {});
        rw.set_successor_operands(*op, 1, &original[1]);
        assert!(!rw.has_changed());
        rw.edit_successor_operands(*op, |_, successor, values| edit(successor, values));
        assert_eq!(passed(&rw, op), expected);
        rw.edit_successor_operands(*op, |_, n, values| values.clone_from(&original[n]));
        module.verify(&ir).unwrap();
        assert_eq!(passed(&ir, op), original);
    }
}

#[test]
fn bad_successor_operands_are_refused_before_anything_changes() {
    let (mut ir, module, op, [_, _, c]) = branch(COND_BR);
    let (_, _, _, [foreign, ..]) = branch(COND_BR);
    let edits: [&dyn Fn(&mut Rewriter<'_>); 4] = [
        &|rw| rw.set_successor_operands(*op, 0, &[c, foreign]),
        &|rw| rw.set_successor_operands(*op, 2, &[c]),
        &|rw| rw.set_successor_operands(module, 0, &[]),
        &|rw| rw.edit_successor_operands(*op, |_, n, values| values.push([c, foreign][n])),
    ];
    let mut rw = Rewriter::new(&mut ir);
    for edit in edits {
        assert!(catch_unwind(AssertUnwindSafe(|| edit(&mut rw))).is_err());
        assert!(!rw.has_changed());
    }
}

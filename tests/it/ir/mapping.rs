//! Copies through a mapping that has replacements for block arguments.

use ixir::ir::Mapping;

use super::*;

/// An op whose block has two arguments and one user of both, and a value from outside.
fn callee() -> (Ir, Op, Block, Value) {
    let (mut ir, _, outer) = start();
    let (outside, op) = (add_value(&mut ir, outer, "x"), ir.create_op(new(&ir, "f").regions(1)));
    let body = add_block(&mut ir, op, 0, 2);
    let arguments = Vec::from_iter(body.arguments(&ir));
    add(&mut ir, body, "user", &arguments);
    (ir, op, body, outside)
}

#[test]
fn a_mapped_argument_keeps_its_stand_in_and_is_left_out_of_the_copy() {
    let (mut ir, op, body, outside) = callee();
    let (first, second) = (body.argument(&ir, 0), body.argument(&ir, 1));
    let mut mapping = Mapping::default();
    mapping.values.insert(first, outside);
    let point = BlockPoint::After(outside.parent_block(&ir).unwrap());
    for whole_op in [false, true, false] {
        if whole_op {
            ir.clone_op_with(op, &mut mapping);
        } else {
            ir.clone_region(op.region(&ir, 0), point, &mut mapping);
        }
        let copy = mapping.blocks[&body];
        assert_eq!(mapping.values[&first], outside);
        assert!(copy.arguments(&ir).eq([mapping.values[&second]]));
        assert!(copy.first_op(&ir).unwrap().operands(&ir).eq([outside, copy.argument(&ir, 0)]));
        ir.check_integrity().unwrap();
    }
}

#[test]
fn an_import_keeps_a_mapped_argument_too() {
    let ((source, op, body, _), mut mapping) = (callee(), Mapping::default());
    let mut ir = Ir::new(&source);
    let block = ir.create_block();
    let stand_in = add_value(&mut ir, block, "x");
    mapping.values.insert(body.argument(&source, 1), stand_in);
    ir.import_op(&source, op, &mut mapping);
    let copy = mapping.blocks[&body];
    assert!(copy.first_op(&ir).unwrap().operands(&ir).eq([copy.argument(&ir, 0), stand_in]));
    ir.check_integrity().unwrap();
}

#[test]
#[should_panic = "stale handle: a replacement"]
fn a_stale_stand_in_for_an_argument_is_refused() {
    let (mut ir, op, body, outside) = callee();
    let mut mapping = Mapping::default();
    mapping.values.insert(body.argument(&ir, 0), outside);
    ir.erase_op(outside.defining_op(&ir).unwrap());
    ir.clone_op_with(op, &mut mapping);
}

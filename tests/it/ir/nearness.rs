//! New ops get rows near their neighbours, and the table still follows the live IR.

use ixir::ir::Walk;

use super::*;

const OPS: usize = 20_000;

/// A stride that visits every index below `OPS` once, in an order without locality.
fn scattered() -> impl Iterator<Item = usize> {
    (0..OPS).map(|n| n * 7919 % OPS)
}

fn row(op: Op) -> u32 {
    op.to_bits() as u32
}

#[test]
fn replacing_every_op_in_any_order_leaves_neighbours_near() {
    let (mut ir, _, block) = start();
    let mut ops = Vec::from_iter((0..OPS).map(|_| add(&mut ir, block, "op", &[])));
    for place in (0..3).flat_map(|_| scattered()) {
        let new = ir.create_op_at(InsertPoint::Before(ops[place]), new(&ir, "op"));
        ir.erase_op(std::mem::replace(&mut ops[place], new));
    }
    let far = ops.windows(2).filter(|pair| row(pair[0]).abs_diff(row(pair[1])) > 512).count();
    assert!(far < OPS / 10, "{far} ops are far from the next");
    ir.check_integrity().unwrap();
}

#[test]
fn holes_far_from_the_new_ops_are_used_again() {
    let (mut ir, root, mut block) = start();
    let ops = Vec::from_iter((0..OPS).map(|_| add(&mut ir, block, "op", &[])));
    let mut ops = Vec::from_iter(scattered().map(|place| ops[place]));
    for _ in 0..10 {
        block = add_block(&mut ir, root, 0, 0);
        for op in ops.iter_mut().step_by(2) {
            ir.erase_op(std::mem::replace(op, root));
            *op = add(&mut ir, block, "op", &[]);
        }
        ops.rotate_left(1);
    }
    let rows = Walk::ops(root).iter(&ir).map(row).max().unwrap() as usize;
    assert!(rows < OPS + OPS / 12, "{rows} rows");
    ir.check_integrity().unwrap();
}

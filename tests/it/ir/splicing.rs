//! Splitting, merging and splicing write only to the smaller side. The undo log counts the writes.

use ixir::ir::Walk;

use super::*;

const LONG: usize = 4000;

fn fill(ir: &mut Ir, block: Block, count: usize) -> Vec<Op> {
    (0..count).map(|_| add(ir, block, "op", &[])).collect()
}

#[track_caller]
fn check_writes_little(ir: &mut Ir, edit: impl FnOnce(&mut Ir)) {
    let before = ir.memory_usage().ops;
    let mut transaction = ir.transaction();
    edit(&mut transaction);
    let logged = transaction.memory_usage().ops - before;
    assert!(logged < LONG, "{logged} bytes were logged");
    transaction.commit();
    ir.check_integrity().unwrap();
}

#[test]
fn a_split_costs_the_shorter_part() {
    for at in [0, 2, LONG - 2] {
        let (mut ir, _, block) = start();
        let ops = fill(&mut ir, block, LONG);
        check_writes_little(&mut ir, |ir| _ = ir.split_block(InsertPoint::Before(ops[at])));
        let tail = block.next(&ir).unwrap();
        assert!(block.ops(&ir).eq(ops[..at].iter().copied()));
        assert!(tail.ops(&ir).eq(ops[at..].iter().copied()));
    }
}

#[test]
fn a_merge_costs_the_shorter_block() {
    for (outer, inner, at) in [(3, LONG, 0), (3, LONG, 1), (3, LONG, 3), (LONG, 3, 7)] {
        let (mut ir, root, target) = start();
        let source = add_block(&mut ir, root, 0, 0);
        let (mut ops, merged) = (fill(&mut ir, target, outer), fill(&mut ir, source, inner));
        let point = ops.get(at).map_or(InsertPoint::End(target), |&op| InsertPoint::Before(op));
        check_writes_little(&mut ir, |ir| ir.merge_block(source, point, &[]));
        ops.splice(at..at, merged);
        assert!(target.ops(&ir).eq(ops));
    }
}

#[test]
fn splicing_most_of_a_block_costs_the_rest() {
    let (mut ir, root, source) = start();
    let target = add_block(&mut ir, root, 0, 0);
    let (ops, others) = (fill(&mut ir, source, LONG), fill(&mut ir, target, 2));
    let point = InsertPoint::After(others[0]);
    check_writes_little(&mut ir, |ir| ir.splice_ops(ops[1]..=ops[LONG - 2], point));
    assert!(source.ops(&ir).eq([ops[0], ops[LONG - 1]]));
    assert!(target.ops(&ir).eq([&others[..1], &ops[1..LONG - 1], &others[1..]].concat()));
}

#[test]
fn a_walk_loses_only_the_ops_that_were_spliced_away() {
    let (mut ir, _, block) = start();
    let (ops, elsewhere, mut visited) = (fill(&mut ir, block, 10), ir.create_block(), Vec::new());
    ir.walk(Walk::ops(block), |ir, op| {
        if op == ops[0] {
            ir.splice_ops(ops[1]..=ops[8], InsertPoint::End(elsewhere));
        }
        visited.push(op);
    });
    assert_eq!(visited, [ops[0], ops[9]]);
}

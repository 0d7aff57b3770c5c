//! Depth takes no stack, and history takes no memory.

use ixir::ir::Walk;

use super::*;

#[test]
fn a_million_levels_need_no_stack() {
    const DEPTH: usize = 1_000_000;
    let test = || {
        let (mut ir, root, mut block) = start();
        let value = add_value(&mut ir, block, "outermost");
        for _ in 0..DEPTH {
            block = add_nest(&mut ir, block, "level").1;
        }
        let innermost = add(&mut ir, block, "innermost", &[value]);
        let ops = DEPTH + 3;
        assert!(root.contains(&ir, innermost));
        assert_eq!(root.walk(&ir).count(), ops);
        assert_eq!(Walk::blocks(root).reverse().by_dominance().iter(&ir).count(), DEPTH + 1);
        assert_eq!(Walk::stages(root).iter(&ir).count(), ops + DEPTH + 1);

        let copy = ir.clone_op(root);
        assert_eq!(ir.num_ops(), 2 * ops);
        ir.check_integrity().unwrap();
        ir.erase_op(root);
        let mut visits = 0;
        ir.walk(Walk::ops(copy).reverse(), |ir, op| {
            ir.erase_op(op);
            visits += 1;
        });
        assert_eq!((visits, ir.num_ops()), (ops, 0));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn ten_million_creations_and_erasures_leave_memory_flat() {
    let (mut ir, _, block) = start();
    let operands = [add_value(&mut ir, block, "value"); 20];
    let (op, types) = (new(&ir, "op"), [Type::index(&ir); 2]);
    let churn = |ir: &mut Ir, cycles: usize| {
        for n in 0..cycles {
            let op = match n % 64 {
                0 => op.operands(&operands).regions(2).successors(std::slice::from_ref(&block)),
                _ => op.operands(&operands[..n % 4]).results(&types[..n % 3]),
            };
            let op = ir.create_op_at(InsertPoint::End(block), op);
            if n % 64 == 0 {
                let body = add_block(ir, op, 1, 3);
                add(ir, body, "inner", &operands[..9]);
                ir.remove_operands(op, 3..);
            }
            ir.erase_op(op);
        }
    };
    churn(&mut ir, 1000);
    let usage = ir.memory_usage();
    churn(&mut ir, 10_000_000);
    assert_eq!(ir.memory_usage(), usage);
    ir.check_integrity().unwrap();
}

#[test]
fn memory_usage_counts_rows_and_undo_logs() {
    let (mut ir, _, block) = start();
    let value = add_value(&mut ir, block, "value");
    let before = ir.memory_usage();
    let user = add(&mut ir, block, "user", &[value; 1024]);
    let grown = ir.memory_usage();
    assert_eq!(grown.operands - before.operands, 1024 * 16);
    assert!(grown.total() - before.total() >= 1024 * 16);

    let mut transaction = ir.transaction();
    transaction.erase_op(user);
    assert!(transaction.memory_usage().total() >= grown.total() + 1024 * 16);
}

#[test]
fn a_short_lived_ir_uses_up_only_the_stamps_of_its_handles() {
    let ctx = Context::default();
    let first_stamp = || (Ir::new(&ctx).create_block().to_bits() >> 32) as u32;
    // Tests on other threads draw stamps too, but not between every two of these.
    let gaps = (0..1000).map(|_| (first_stamp(), first_stamp()));
    assert_eq!(gaps.map(|(first, second)| second.wrapping_sub(first)).min(), Some(1));
}

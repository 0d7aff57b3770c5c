//! Copies of a whole `Ir`, and of an op from one `Ir` into another.

use ixir::analysis::Dominance;
use ixir::ir::{EditErrorKind, Ir, Mapping};

use super::{handles, optimize, start, text};
use crate::program::{core, find, parse};

#[test]
fn handles_work_in_both_copies_and_edits_stay_in_one() {
    let (mut ir, module) = start();
    let (before, snapshot) = ((text(&ir, module), handles(&ir, module)), ir.clone());
    optimize(&mut ir, module);
    assert_ne!(text(&ir, module), before.0);
    assert_eq!((text(&snapshot, module), handles(&snapshot, module)), before);
    ir.clone_from(&snapshot);
    assert_eq!((text(&ir, module), handles(&ir, module)), before);
}

#[test]
fn what_either_copy_creates_is_foreign_to_the_other() {
    let (mut ir, module) = start();
    let mut snapshot = ir.clone();
    let (ours, theirs) = (ir.clone_op(module), snapshot.clone_op(module));
    for (owner, op, other) in [(&ir, ours, &snapshot), (&snapshot, theirs, &ir)] {
        let (ops, values) = handles(owner, op);
        assert!(ops.iter().all(|op| !op.is_live(other)));
        assert!(values.iter().all(|(value, _)| !value.is_live(other)));
    }
}

#[test]
fn a_snapshot_keeps_what_its_original_rolls_back() {
    let (mut ir, module) = start();
    let mut attempt = ir.transaction();
    optimize(&mut attempt, module);
    let (optimized, snapshot) = (text(&attempt, module), Ir::clone(&attempt));
    attempt.roll_back();
    assert_eq!(text(&snapshot, module), optimized);
}

#[test]
fn clone_from_keeps_the_memory_of_an_earlier_snapshot() {
    let (mut ir, module) = start();
    let small = ir.clone();
    ir.clone_op(module);
    let usage = ir.memory_usage();
    ir.clone_from(&small);
    assert_eq!((ir.memory_usage(), ir.num_ops()), (usage, small.num_ops()));
}

#[test]
fn clone_from_ends_the_transactions_of_its_target() {
    let (mut ir, _) = start();
    let (snapshot, checkpoint) = (ir.clone(), ir.checkpoint());
    ir.clone_from(&snapshot);
    assert!(!ir.can_end(checkpoint) && ir.can_compact());
}

#[test]
fn dominance_does_not_outlive_the_return_to_a_snapshot() {
    let ((mut ir, module), mut dominance) = (start(), Dominance::new());
    let (snapshot, branch) = (ir.clone(), find(&ir, module, "cf.cond_br"));
    let left = branch.successor(&ir, 0);
    let join = find(&ir, module, "last").parent_block(&ir).unwrap();
    ir.set_successor(branch, 1, left);
    assert!(dominance.block_dominates(&ir, left, join));
    ir.clone_from(&snapshot);
    assert!(!dominance.block_dominates(&ir, left, join));
}

#[test]
fn an_import_keeps_the_order_of_uses_and_fills_the_mapping() {
    let (source, module) = start();
    let (mut ir, mut mapping) = (Ir::new(&source), Mapping::default());
    let copy = ir.import_op(&source, module, &mut mapping);
    assert_eq!(text(&ir, copy), text(&source, module));
    assert!(module.walk(&source).map(|op| mapping.ops[&op]).eq(copy.walk(&ir)));
}

#[test]
fn an_import_needs_stand_ins_for_what_is_outside() {
    let (source, module) = start();
    let (mut ir, other) = parse(&source, "%0 = arith.constant 1 : i32");
    let (op, one) =
        (find(&source, module, "last"), find(&ir, other, "arith.constant").result(&ir, 0));
    let (mut mapping, revision) = (Mapping::default(), ir.revision());
    for operand in op.operands(&source) {
        let error = ir.try_import_op(&source, op, &mut mapping).unwrap_err();
        assert_eq!((error.kind(), ir.revision()), (EditErrorKind::NoStandIn, revision));
        mapping.values.insert(operand, one);
    }
    let copy = ir.import_op(&source, op, &mut mapping);
    assert!(copy.operands(&ir).eq([one, one]));
}

#[test]
fn the_metadata_of_a_file_follows_its_module() {
    let file = r#"module {} {-# external_resources: { tool: { key: "value" } } #-}"#;
    let (mut ir, module) = parse(&core(), file);
    let (expected, mut other) = (text(&ir, module), Ir::new(&ir));
    assert!(expected.contains(r#"key: "value""#));
    assert_eq!(text(&ir.clone(), module), expected);
    let copy = other.import_op(&ir, module, &mut Mapping::default());
    assert_eq!(text(&other, copy), expected);
    let module = ir.compact().ops[module];
    assert_eq!(text(&ir, module), expected);
}

#[test]
fn each_of_many_modules_keeps_its_own_metadata() {
    let (mut ir, mut kept) = (Ir::new(&core()), Vec::new());
    for n in 0..100 {
        let file = format!(r#"module {{}} {{-# external_resources: {{ t: {{ k: "{n}" }} }} #-}}"#);
        let module = ir.parse(file).unwrap();
        if n % 3 == 0 { kept.push((n, module)) } else { ir.erase_op(module) }
    }
    assert!(kept.iter().all(|&(n, module)| text(&ir, module).contains(&format!(r#"k: "{n}""#))));
}

#[test]
#[should_panic(expected = "stale handle")]
fn an_erased_module_has_no_metadata_to_ask_for() {
    let (mut ir, module) = start();
    ir.erase_op(module);
    ir.file_metadata(module);
}

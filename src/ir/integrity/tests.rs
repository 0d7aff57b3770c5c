//! The integrity check notices each kind of broken link.

use crate::context::{Context, Location, OpName, Type};
use crate::ir::tables::{Back, Control, Definition, Direct, NONE, Next, Run, Tables};
use crate::ir::{BlockPoint, InsertPoint, Ir, NewOp};

/// Breaks an IR in which op 0 has blocks 0 and 1. Block 0 has value 0 as its argument, and holds
/// ops 1, 2 and 3. Each of those uses that value, branches to block 1, and has one result. Op 4
/// has been erased.
#[track_caller]
fn check(corrupt: impl FnOnce(&mut Tables), expected: &str) {
    let mut ir = Ir::new(&Context::default());
    let (new, types) = (NewOp::new(OpName::new(&ir, "t.op")), [Type::index(&ir)]);
    let end = BlockPoint::End(ir.create_op(new.regions(1)).region(&ir, 0));
    let entry = ir.create_block_at(end, &types, Location::unknown(&ir));
    let exit = [ir.create_block_at(end, &[], Location::unknown(&ir))];
    let argument = [entry.argument(&ir, 0)];
    let new = new.operands(&argument).results(&types).successors(&exit);
    let [.., last] = [(); 4].map(|()| ir.create_op_at(InsertPoint::End(entry), new));
    ir.erase_op(last);
    assert_eq!(ir.check_integrity(), Ok(()));

    corrupt(&mut ir.tables);
    let message = ir.check_integrity().expect_err("the corruption goes unnoticed").to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn links_between_ops() {
    check(|t| *t.op_next.edit(Direct, 1) = Next::Op(3).pack(), "wrong predecessor");
    check(|t| *t.op_next.edit(Direct, 3) = Next::Op(1).pack(), "wrong predecessor");
    check(|t| *t.op_next.edit(Direct, 3) = Next::Op(4).pack(), "lists the erased");
    check(|t| *t.op_next.edit(Direct, 3) = Next::Op(99).pack(), "lists the erased");
    check(|t| *t.op_next.edit(Direct, 3) = Next::DETACHED.pack(), "ends the wrong block");
    check(|t| *t.op_next.edit(Direct, 0) = Next::Op(1).pack(), "has siblings");
    check(|t| t.op_details.edit(Direct, 2).prev = NONE, "wrong predecessor");
    check(|t| t.op_details.edit(Direct, 2).order = t.op_details[1].order, "does not rise");
    check(|t| t.op_details.edit(Direct, 2).list = 1, "disowns");
    check(|t| t.op_details.edit(Direct, 0).list = 1, "ends the wrong block");
    let claim_a_parent = |t: &mut Tables| {
        t.op_details.edit(Direct, 0).list = 1;
        *t.op_next.edit(Direct, 0) = Next::End(1).pack();
    };
    check(claim_a_parent, "are listed");
    check(|t| t.blocks.edit(Direct, 0).ops.first = 2, "wrong predecessor");
    check(|t| t.blocks.edit(Direct, 0).ops.last = 2, "wrong last child");
    check(|t| t.attach_op(Direct, 0, 1, NONE), "inside itself");
}

#[test]
fn links_between_blocks() {
    check(|t| t.blocks.edit(Direct, 0).next = NONE, "wrong last child");
    check(|t| *t.block_lists.edit(Direct, 1) = 0, "does not own its op list");
    check(|t| t.blocks.edit(Direct, 1).prev = NONE, "wrong predecessor");
    check(|t| t.blocks.edit(Direct, 1).region = NONE, "disowns");
    check(|t| t.regions.edit(Direct, 0).blocks.first = 1, "wrong predecessor");
    check(|t| t.regions.edit(Direct, 0).blocks.last = 0, "wrong last child");
}

#[test]
fn use_lists() {
    check(|t| t.values.edit(Direct, 0).first_use = NONE, "in no use-list");
    check(|t| t.values.edit(Direct, 1).first_use = 3, "is not a use");
    check(|t| t.operands.edit(Direct, 0).next = 2, "listed twice");
    check(|t| t.operands.edit(Direct, 1).next = NONE, "in no use-list");
    check(|t| t.operands.edit(Direct, 1).target = 1, "wrong use-list");
    check(|t| t.operands.edit(Direct, 1).back = Back::Head(2).pack(), "wrong back link");
    check(|t| t.blocks.edit(Direct, 1).first_use = NONE, "in no use-list");
    check(|t| t.successors.edit(Direct, 1).target = 0, "wrong use-list");
    check(|t| t.successors.edit(Direct, 2).back = Back::Slot(1).pack(), "wrong back link");
}

#[test]
fn owners() {
    check(|t| t.operands.edit(Direct, 0).op = 2, "operand row 0 disagrees");
    check(|t| t.successors.edit(Direct, 0).op = 2, "successor row 0 disagrees");
    check(|t| t.regions.edit(Direct, 0).op = 1, "region row 0 disagrees");
    check(|t| t.arguments.edit(Direct, 0).block = 1, "argument row 0 disagrees");
    check(|t| t.arguments.edit(Direct, 0).value = 1, "value row 1 is missing or shared");
    check(|t| t.values.edit(Direct, 1).stamp = t.ops[2].stamp, "value row 1 disagrees");
    let definition = Definition::Result(0).pack();
    check(|t| t.values.edit(Direct, 0).definition = definition, "value row 0 disagrees");
    check(|t| t.ops.edit(Direct, 2).operands = Run::one(0), "operand row 0 is missing or shared");
    check(
        |t| t.op_details.edit(Direct, 2).results = Run::one(99),
        "value row 99 is missing or shared",
    );
    check(|t| t.ops.edit(Direct, 2).control = t.ops[1].control, "control row 2 is missing");
    check(|t| t.ops.edit(Direct, 0).control = Control::new(1, Run::default()), "wrong tag");
}

#[test]
fn free_lists_and_counts() {
    check(|t| *t.ops.free.edit(Direct, 1) = NONE, "neither in use nor free");
    check(|t| *t.operands.free.edit(Direct, 1) = 0, "operand row 0 is missing or shared");
    check(|t| t.ops.edit(Direct, 4).operands.start = 4, "op row 4 is missing or shared");
    check(|t| t.values.edit(Direct, 4).stamp = t.ops[0].stamp, "value row 4 disagrees");
    check(|t| t.live_ops += 1, "count of live ops");
    check(|t| t.op_next.put(Direct, 5, Next::DETACHED.pack()), "differ in length");
}

//! The integrity check notices each kind of broken link.

use crate::context::{Context, Location, OpName, Type};
use crate::ir::tables::{Back, Definition, Direct, MIDDLE, NONE, Next, POOLED, Run, Tables};
use crate::ir::{BlockPoint, InsertPoint, Ir, NewOp};

/// Breaks an IR in which op 0 has blocks 0 and 1. Block 0 has pooled value 0 as its argument, and
/// holds ops 1, 2 and 3. Each of those uses that value and branches to block 1. Op 3 uses it three
/// times and has two results, and the others have one. Op 4, another like it, has been erased.
#[track_caller]
fn check(corrupt: impl FnOnce(&mut Tables), expected: &str) {
    let mut ir = Ir::new(&Context::default());
    let (new, types) = (NewOp::new(OpName::new(&ir, "t.op")), [Type::index(&ir)]);
    let end = BlockPoint::End(ir.create_op(new.regions(1)).region(&ir, 0));
    let entry = ir.create_block_at(end, &types, Location::unknown(&ir));
    let exit = [ir.create_block_at(end, &[], Location::unknown(&ir))];
    let argument = [entry.argument(&ir, 0)];
    let new = new.operands(&argument).results(&types).successors(&exit);
    let (operands, types) = ([argument[0]; 3], [types[0]; 2]);
    let wide = new.operands(&operands).results(&types);
    let [.., last] =
        [new, new, wide, wide].map(|new| ir.create_op_at(InsertPoint::End(entry), new));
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
    check(|t| t.op_places.edit(Direct, 2).prev = NONE, "wrong predecessor");
    check(|t| t.op_places.edit(Direct, 2).order = t.op_places[1].order, "does not rise");
    check(|t| t.op_places.edit(Direct, 2).list = 1, "disowns");
    check(|t| t.op_places.edit(Direct, 0).list = 1, "ends the wrong block");
    let claim_a_parent = |t: &mut Tables| {
        t.op_places.edit(Direct, 0).list = 1;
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
    check(|t| t.ops.edit(Direct, 1).first_use = MIDDLE + 3, "is not a use");
    check(|t| t.ops.edit(Direct, 0).first_use = 2, "is used, but is no value");
    check(|t| t.operands.edit(Direct, MIDDLE + 2).next = MIDDLE + 4, "listed twice");
    check(|t| t.operands.edit(Direct, MIDDLE + 4).next = NONE, "in no use-list");
    check(|t| t.operands.edit(Direct, MIDDLE - 2).target = 1, "wrong use-list");
    check(|t| t.operands.edit(Direct, MIDDLE - 2).back = Back::Head(2).pack(), "wrong back link");
    check(|t| t.blocks.edit(Direct, 1).first_use = NONE, "in no use-list");
    check(|t| t.successors.edit(Direct, 1).target = 0, "wrong use-list");
    check(|t| t.successors.edit(Direct, 2).back = Back::Slot(1).pack(), "wrong back link");
}

#[test]
fn owners() {
    check(|t| t.operand_owners.edit(Direct, 0).op = 2, "operand row 0 disagrees");
    check(|t| t.successor_owners.edit(Direct, 0).op = 2, "successor row 0 disagrees");
    check(|t| t.regions.edit(Direct, 0).op = 1, "region row 0 disagrees");
    check(|t| t.arguments.edit(Direct, 0).block = 1, "argument row 0 disagrees");
    check(|t| t.arguments.edit(Direct, 0).value = POOLED + 1, "value row 1 is missing or shared");
    check(|t| t.values.edit(Direct, 1).stamp = t.ops[2].stamp, "value row 1 disagrees");
    check(
        |t| t.values.edit(Direct, 0).set_definition(Definition::Result(0)),
        "value row 0 disagrees",
    );
    check(|t| t.operands.edit(Direct, MIDDLE + 6).next = 0, "is missing or shared");
    check(|t| t.operands.edit(Direct, MIDDLE + 6).target = 2, "that it has room for");
    check(|t| t.extras.edit(Direct, 3).results.start += 99, "value row 100 is missing or shared");
    check(|t| t.ops.edit(Direct, 3).ty = t.ops[1].ty, "results in two places");
    check(|t| t.op_data.edit(Direct, 2).extra_or_attributes = 1, "extra row 1 is missing");
    check(|t| t.extras.edit(Direct, 0).regions = Run::EMPTY, "wrong flags");
}

#[test]
fn free_lists_and_counts() {
    check(|t| *t.pages.free.edit(Direct, 0) = 0, "either in use or free");
    check(|t| *t.pages.free.edit(Direct, 0) |= 1, "either in use or free");
    check(|t| *t.operand_owners.free.edit(Direct, 3) = NONE, "neither in use nor free");
    check(|t| *t.operand_owners.free.edit(Direct, 1) = 0, "operand row 0 is missing or shared");
    check(|t| t.values.edit(Direct, 3).stamp = t.ops[0].stamp, "value row 3 disagrees");
    check(|t| t.live_ops += 1, "count of live ops");
    check(|t| t.op_next.push(Next::DETACHED.pack()), "differ in length");
}

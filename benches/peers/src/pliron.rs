//! The workloads in pliron.

use pliron::basic_block::BasicBlock;
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::{Context, Ptr};
use pliron::derive::pliron_op;
use pliron::linked_list::ContainsLinkedList;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::value::Value;

use crate::{Sample, build, read, timed};

#[pliron_op(name = "bench.add", format, verifier = "succ")]
struct Add;

pub(crate) fn run() -> Vec<Sample> {
    let ctx = &mut Context::new();
    let ty = IntegerType::get(ctx, 32, Signedness::Signless).into();
    let add = |ctx: &mut Context, operands: [Value; 2]| {
        Operation::new(ctx, Add::get_concrete_op_info(), vec![ty], operands.into(), vec![], 0)
    };
    let block = BasicBlock::new(ctx, None, vec![ty]);
    let argument = block.deref(ctx).get_argument(0);
    let cost = build(argument, |operands| {
        let op = add(ctx, operands);
        op.insert_at_back(block, ctx);
        result(ctx, op)
    });
    let built = Sample { cost, checksum: block.deref(ctx).iter(ctx).count() };
    let walk = read(|| block.deref(ctx).iter(ctx).map(|op| op.deref(ctx).get_num_operands()).sum());

    let results =
        |ctx: &Context| Vec::from_iter(block.deref(ctx).iter(ctx).map(|op| result(ctx, op)));
    let values = results(ctx);
    let uses = read(|| sum_uses(ctx, &values));

    let ops: Vec<_> = block.deref(ctx).iter(ctx).collect();
    let cost = timed(|| {
        for &op in &ops {
            let operands = [0, 1].map(|number| op.deref(ctx).get_operand(number));
            let copy = add(ctx, operands);
            copy.insert_before(ctx, op);
            result(ctx, op).replace_all_uses_with(ctx, &result(ctx, copy));
            Operation::erase(op, ctx);
        }
    });
    vec![built, walk, uses, Sample { cost, checksum: sum_uses(ctx, &results(ctx)) }]
}

fn result(ctx: &Context, op: Ptr<Operation>) -> Value {
    op.deref(ctx).get_result(0)
}

fn sum_uses(ctx: &Context, values: &[Value]) -> usize {
    let uses = values.iter().flat_map(|value| value.uses(ctx));
    uses.map(|at| at.find_index(ctx) + 8 * at.user_op().deref(ctx).get_num_operands()).sum()
}

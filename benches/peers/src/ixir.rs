//! The workloads in ixir.

use ixir::context::{Context, Location, OpName, Type};
use ixir::ir::{InsertPoint, Ir, NewOp, Op, Value};

use crate::{Sample, build, read, timed};

pub(crate) fn run() -> Vec<Sample> {
    let ir = &mut Ir::new(&Context::default());
    let (new, types) = (NewOp::new(OpName::new(ir, "bench.add")), [Type::integer(ir, 32)]);
    let block = ir.create_block();
    let argument = ir.add_argument(block, types[0], Location::unknown(ir));
    let cost = build(argument, |operands| {
        let add = new.operands(&operands).results(&types);
        ir.create_op_at(InsertPoint::End(block), add).result(ir, 0)
    });
    let built = Sample { cost, checksum: block.ops(ir).count() };
    let walk = read(|| block.ops(ir).map(|op| op.num_operands(ir)).sum());

    let results = |ir: &Ir| Vec::from_iter(block.ops(ir).map(|op| op.result(ir, 0)));
    let values = results(ir);
    let uses = read(|| sum_uses(ir, &values));

    let ops: Vec<Op> = block.ops(ir).collect();
    let cost = timed(|| {
        for &op in &ops {
            let operands = [op.operand(ir, 0), op.operand(ir, 1)];
            let add = new.operands(&operands).results(&types);
            let copy = ir.create_op_at(InsertPoint::Before(op), add);
            ir.replace_all_uses_with(op.result(ir, 0), copy.result(ir, 0));
            ir.erase_op(op);
        }
    });
    vec![built, walk, uses, Sample { cost, checksum: sum_uses(ir, &results(ir)) }]
}

fn sum_uses(ir: &Ir, values: &[Value]) -> usize {
    let uses = values.iter().flat_map(|value| value.uses(ir));
    uses.map(|at| at.number() + 8 * at.owner().num_operands(ir)).sum()
}

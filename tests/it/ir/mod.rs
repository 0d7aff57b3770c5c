//! The IR through its API, with what these tests share. Ops are told apart by their names.

mod building;
mod dictionaries;
mod from_mlir;
mod mapping;
mod nearness;
mod random;
mod scale;
mod side_tables;
mod splicing;
mod structure;
mod uses;
mod walks;

use ixir::context::{Context, Location, OpName, Type};
use ixir::ir::{Block, BlockPoint, InsertPoint, Ir, NewOp, Op, Value};

/// An `Ir` with an op named `root`, and its one empty block.
fn start() -> (Ir, Op, Block) {
    let mut ir = Ir::new(&Context::default());
    let root = ir.create_op(new(&ir, "root").regions(1));
    let block = add_block(&mut ir, root, 0, 0);
    (ir, root, block)
}

fn new(ir: &Ir, name: &str) -> NewOp<'static> {
    NewOp::new(OpName::new(ir, name))
}

/// Appends an op with one result.
fn add(ir: &mut Ir, block: Block, name: &str, operands: &[Value]) -> Op {
    let types = [Type::index(ir)];
    ir.create_op_at(InsertPoint::End(block), new(ir, name).operands(operands).results(&types))
}

fn add_value(ir: &mut Ir, block: Block, name: &str) -> Value {
    add(ir, block, name, &[]).result(ir, 0)
}

/// Appends an op with one region, and returns it with that region's empty block.
fn add_nest(ir: &mut Ir, block: Block, name: &str) -> (Op, Block) {
    let op = ir.create_op_at(InsertPoint::End(block), new(ir, name).regions(1));
    (op, add_block(ir, op, 0, 0))
}

fn add_block(ir: &mut Ir, op: Op, region: usize, arguments: usize) -> Block {
    let (end, types) = (BlockPoint::End(op.region(ir, region)), vec![Type::index(ir); arguments]);
    ir.create_block_at(end, &types, Location::unknown(ir))
}

fn names(ir: &Ir, ops: impl IntoIterator<Item = Op>) -> String {
    ops.into_iter().map(|op| op.name(ir).as_str(ir)).collect::<Vec<_>>().join(" ")
}

/// Checks the integrity of `ir` and the nesting in `op`, with regions in braces and bars between
/// blocks.
#[track_caller]
fn check_shape(ir: &Ir, op: Op, expected: &str) {
    fn shape(ir: &Ir, op: Op) -> String {
        let block = |block: Block| Vec::from_iter(block.ops(ir).map(|op| shape(ir, op))).join(" ");
        let regions = op.regions(ir).map(|region| Vec::from_iter(region.blocks(ir).map(block)));
        regions.fold(names(ir, [op]), |text, blocks| format!("{text}{{{}}}", blocks.join(" | ")))
    }
    ir.check_integrity().unwrap();
    assert_eq!(shape(ir, op), expected);
}

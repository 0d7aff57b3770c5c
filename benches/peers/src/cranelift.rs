//! The workloads in Cranelift's IR. It keeps no use-lists, and so marks the floor.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{Function, InstBuilder, types};

use crate::{Sample, build, read};

pub(crate) fn run() -> Vec<Sample> {
    let mut function = Function::new();
    let block = function.dfg.make_block();
    function.layout.append_block(block);
    let argument = function.dfg.append_block_param(block, types::I32);
    let mut cursor = FuncCursor::new(&mut function).at_bottom(block);
    let cost = build(argument, |[lhs, rhs]| cursor.ins().iadd(lhs, rhs));
    let ops = || function.layout.block_insts(block);
    let walk = read(|| ops().map(|op| function.dfg.inst_args(op).len()).sum());
    vec![Sample { cost, checksum: ops().count() }, walk]
}

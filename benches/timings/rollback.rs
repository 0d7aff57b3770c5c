//! Rolling back the same number of edits in a small module and in a large one.

use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion};
use ixir::ir::{InsertPoint, Ir, Op};

use crate::steps::{leaf_ops, replace_with_copy};
use crate::{core, parse, program};

const EDITS: usize = 100;

pub(crate) fn run(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rollback");
    for size in [10_000, 1_000_000] {
        let mut input = None;
        group.bench_function(BenchmarkId::new("100_edits", size), |bencher| {
            let (ir, ops) = input.get_or_insert_with(|| module(size));
            bencher.iter_custom(|runs| (0..runs).map(|_| time_rollback(ir, ops)).sum());
        });
    }
}

/// A module of about `size` ops, and the ops to edit, which are spread evenly over it.
fn module(size: usize) -> (Ir, Vec<Op>) {
    let (mut ir, module) = parse(&core(), program::generic(5, 100));
    let body = module.region(&ir, 0).entry_block(&ir).expect("a module has a block");
    let functions: Vec<Op> = body.ops(&ir).collect();
    for &function in functions.iter().cycle() {
        if ir.num_ops() >= size {
            break;
        }
        let copy = ir.clone_op(function);
        ir.insert_op(copy, InsertPoint::End(body));
    }
    let ops = leaf_ops(module, &ir);
    (ir, (0..EDITS).map(|n| ops[n * ops.len() / EDITS]).collect())
}

fn time_rollback(ir: &mut Ir, ops: &[Op]) -> Duration {
    let mut attempt = ir.transaction();
    ops.iter().for_each(|&op| replace_with_copy(op, &mut attempt));
    let start = Instant::now();
    attempt.roll_back();
    start.elapsed()
}

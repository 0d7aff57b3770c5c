//! Loops that a naive IR makes quadratic. Their throughput should not fall with the size.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use ixir::ir::{InsertPoint, Ir, Op};
use ixir::text::{Numbering, PrintOptions};

use crate::{core, parse};

/// Works on the ops of a function's block, once for each.
type Loop = fn(&mut Ir, &[Op]);

const LOOPS: [(&str, Loop); 4] = [
    ("move_and_order", move_and_order),
    ("split_from_end", split_from_end),
    ("split_from_front", split_from_front),
    ("display_values", display_values),
];

pub(crate) fn run(criterion: &mut Criterion) {
    for (name, work) in LOOPS {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        for size in [1000, 10_000, 100_000, 1_000_000] {
            let input = LazyCell::new(|| function(size));
            group.throughput(Throughput::Elements(size as u64));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                let (ir, ops) = &*input;
                bencher.iter_batched_ref(
                    || ir.clone(),
                    |ir| work(ir, ops),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

/// A function with `size` additions, and those.
fn function(size: usize) -> (Ir, Vec<Op>) {
    let lines = (1..=size).map(|n| format!("%{n} = arith.addi %{}, %0 : i32\n", n - 1));
    let text = format!("func.func @f(%0: i32) {{\n{}return\n}}", String::from_iter(lines));
    let (ir, module) = parse(&core(), text);
    let ops = module.walk(&ir).take(size).collect();
    (ir, ops)
}

/// Every op goes into the same gap, which is the worst case for order numbers.
fn move_and_order(ir: &mut Ir, ops: &[Op]) {
    for pair in ops[1..].windows(2) {
        ir.move_op(pair[1], InsertPoint::After(ops[0]));
        assert!(pair[1].is_before_in_block(ir, pair[0]));
    }
}

fn split_from_end(ir: &mut Ir, ops: &[Op]) {
    for &op in ops.iter().rev() {
        ir.split_block(InsertPoint::Before(op));
    }
}

fn split_from_front(ir: &mut Ir, ops: &[Op]) {
    for &op in ops {
        ir.split_block(InsertPoint::Before(op));
    }
}

fn display_values(ir: &mut Ir, ops: &[Op]) {
    let function = ops[0].parent_op(ir).expect("the ops are in a function");
    let numbering = Numbering::new(ir, function, PrintOptions::new());
    for op in ops {
        black_box(op.result(ir, 0).display(ir).with_numbering(&numbering).to_string());
    }
}

//! Edits of short and long use-lists.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use ixir::context::{OpName, Type};
use ixir::ir::{Ir, NewOp, Use, Value};

use crate::core;

pub(crate) fn run(criterion: &mut Criterion) {
    // Ten uses take turns, so that the cache plays no part. They start out spread over the list.
    let mut group = criterion.benchmark_group("unlink_and_link");
    for size in [10, 1_000_000] {
        let mut input = None;
        group.throughput(Throughput::Elements(10));
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
            let (ir, value, uses) = input.get_or_insert_with(|| list(size));
            let uses: Vec<Use> = uses.iter().copied().step_by(size / 10).collect();
            bencher.iter(|| {
                for &at in &uses {
                    ir.drop_use(at);
                    black_box(&mut *ir).set_use(at, *value);
                }
            });
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("shuffle_use_list");
    for size in [1000, 10_000, 100_000, 1_000_000] {
        let mut input = None;
        group.throughput(Throughput::Elements(size as u64));
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
            let (ir, value, _) = input.get_or_insert_with(|| list(size));
            let reversal: Vec<usize> = (0..size).rev().collect();
            bencher.iter(|| ir.shuffle_use_list(*value, &reversal).expect("it is a permutation"));
        });
    }
}

/// A value, and its uses by `size` ops.
fn list(size: usize) -> (Ir, Value, Vec<Use>) {
    let mut ir = Ir::new(&core());
    let (new, types) = (NewOp::new(OpName::new(&ir, "bench.op")), [Type::index(&ir)]);
    let value = ir.create_op(new.results(&types)).result(&ir, 0);
    let uses = (0..size).map(|_| Use::new(ir.create_op(new.operands(&[value])), 0)).collect();
    (ir, value, uses)
}

//! Creating a context, and sharing one between threads.

use std::thread;
use std::time::Duration;

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use ixir::context::Context;
use ixir::pass::{Canonicalizer, PassManager};

use crate::{INPUT, core, parse};

pub(crate) fn run(criterion: &mut Criterion) {
    criterion.benchmark_group("context").bench_function("create", |bencher| {
        bencher.iter_batched(|| (), |()| core(), BatchSize::PerIteration);
    });

    // The throughput is in modules. The context is new each time, so the threads race to fill it.
    let mut group = criterion.benchmark_group("threads");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.measurement_time(Duration::from_secs(10));
    for threads in [1, 2] {
        group.throughput(Throughput::Elements(threads));
        group.bench_function(BenchmarkId::new("parse_and_canonicalize", threads), |bencher| {
            let text = &INPUT[..];
            let work = |ctx: &mut Context| {
                thread::scope(|scope| {
                    for _ in 0..threads {
                        scope.spawn(|| compile(ctx, text));
                    }
                });
            };
            bencher.iter_batched_ref(core, work, BatchSize::PerIteration);
        });
    }
}

fn compile(ctx: &Context, text: &[u8]) {
    let ((mut ir, module), mut manager) = (parse(ctx, text), PassManager::new("builtin.module"));
    manager.skip_verification().nest("func.func").add(Canonicalizer::new());
    manager.run(&mut ir, module).expect("the pass failed");
}

//! Reading IR that is fresh from the parser, scattered by rewrites, and compacted after them.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode};
use ixir::ir::{Ir, Op};

use crate::steps::{age, all_values, uses_digest, walk_digest};
use crate::{INPUT, core, parse};

type Make = fn() -> (Ir, Op);

pub(crate) fn run(criterion: &mut Criterion) {
    for (state, make) in [("fresh", fresh as Make), ("aged", aged), ("compacted", compacted)] {
        let input = LazyCell::new(make);
        let mut group = criterion.benchmark_group("walk");
        group.sampling_mode(SamplingMode::Flat).bench_function(state, |bencher| {
            let (ir, root) = &*input;
            bencher.iter(|| walk_digest(*root, black_box(ir)));
        });
        group.finish();
        let mut group = criterion.benchmark_group("uses");
        group.sampling_mode(SamplingMode::Flat).bench_function(state, |bencher| {
            let (ir, root) = &*input;
            let values = all_values(*root, ir);
            bencher.iter(|| uses_digest(&values, black_box(ir)));
        });
    }
}

fn fresh() -> (Ir, Op) {
    parse(&core(), &*INPUT)
}

fn aged() -> (Ir, Op) {
    let (mut ir, root) = fresh();
    age(root, &mut ir);
    (ir, root)
}

fn compacted() -> (Ir, Op) {
    let (mut ir, root) = aged();
    let root = ir.compact().ops[root];
    (ir, root)
}

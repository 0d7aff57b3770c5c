//! Copying a whole `Ir`.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use ixir::ir::Ir;

use crate::{INPUT, core, parse};

pub(crate) fn run(criterion: &mut Criterion) {
    let original = LazyCell::new(|| parse(&core(), &*INPUT).0);
    let mut group = criterion.benchmark_group("snapshot");
    group.sampling_mode(SamplingMode::Flat);

    // A copy that was dropped would leave its pages, already touched, to the next. So all are
    // kept, and the run is short to keep them few.
    let mut copies = Vec::new();
    group.sample_size(10).warm_up_time(Duration::from_millis(20));
    group.measurement_time(Duration::from_millis(250)).bench_function("fresh", |bencher| {
        let original: &Ir = &original;
        bencher.iter(|| copies.push(original.clone()));
    });
    drop(copies);

    group.measurement_time(Duration::from_secs(2)).bench_function("clone_from", |bencher| {
        let mut snapshot = Ir::clone(&original);
        bencher.iter(|| black_box(&mut snapshot).clone_from(&original));
    });
}

//! What the comparisons of several threads with one share.

use std::fmt::Write;
use std::sync::LazyLock;

use ixir::ir::{Ir, Op, SparseMap, Usable, Use, Walk};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| {
    [1, 2, 7].map(|count| ThreadPoolBuilder::new().num_threads(count).build().unwrap())
});

/// A line for each value and block, with its uses in order.
pub(crate) fn use_lists(ir: &Ir, module: Op) -> String {
    fn add<T: Usable>(
        out: &mut String,
        numbers: &SparseMap<Op, usize>,
        uses: impl Iterator<Item = Use<T>>,
    ) {
        uses.for_each(|at| write!(out, "{}:{} ", numbers[&at.owner()], at.number()).unwrap());
        out.push('\n');
    }
    let (numbers, mut out) = (module.walk(ir).zip(0..).collect(), String::new());
    for block in Walk::blocks(module).iter(ir) {
        add(&mut out, &numbers, block.uses(ir));
        for value in block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir))) {
            add(&mut out, &numbers, value.uses(ir));
        }
    }
    out
}

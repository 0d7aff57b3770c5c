//! Threads for a pass that runs on a whole module, but does most of its work function by function.

use std::ops::Range;

use super::{Job, Task, Worker};
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::threads::Threads;

/// Calls `edit` with consecutive batches of the ops directly in `parent`, and returns the results in
/// order. On one thread, there is one batch.
///
/// With threads, `edit` gets copies in another `Ir`, under the rules of
/// [`Pass::for_worker`](crate::pass::Pass::for_worker). It may also replace an op by a symbol of
/// the same name. The handles of what is nested in the ops become stale. A lowering uses this to
/// convert functions together with their signatures.
///
/// ```
/// use ixir::prelude::*;
/// use ixir::threads::Threads;
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse("func.func @f() { return } func.func @g() { return }")?;
/// let counts = ixir::pass::edit_in_batches(&mut ir, module, Threads::Pool, |ir, functions| {
///     let unit = Attribute::unit(ir);
///     functions.iter().for_each(|&function| _ = ir.set_attribute(function, "demo.seen", unit));
///     functions.len()
/// });
/// assert_eq!(counts.iter().sum::<usize>(), 2);
/// # Ok::<(), Diagnostic>(())
/// ```
///
/// # Panics
/// A panic of `edit` is resumed on the calling thread, after the earlier batches have been merged.
#[track_caller]
pub fn edit_in_batches<T: Send + 'static>(
    ir: &mut Ir,
    parent: Op,
    threads: Threads,
    edit: impl Fn(&mut Ir, &[Op]) -> T + Sync,
) -> Vec<T> {
    let ops = Vec::from_iter(parent.regions(ir).flat_map(|region| region.ops(ir)));
    let mut job = EditJob { edit: &edit, ops: &ops, results: Vec::new() };
    super::run(ir, parent, &ops, threads, &mut job).expect("the job has no errors");
    job.results
}

type Edit<'a, T> = &'a (dyn Fn(&mut Ir, &[Op]) -> T + Sync);

struct EditJob<'a, T> {
    edit: Edit<'a, T>,
    ops: &'a [Op],
    results: Vec<T>,
}

impl<'a, T: Send + 'static> Job for EditJob<'a, T> {
    type Worker = Edit<'a, T>;

    fn new_worker(&mut self, _: &Context) -> Option<Self::Worker> {
        Some(self.edit)
    }

    fn run_in_place(&mut self, ir: &mut Ir, items: Range<usize>) -> Result<(), Diagnostic> {
        let live = Vec::from_iter(self.ops[items].iter().copied().filter(|op| op.is_live(ir)));
        self.results.push((self.edit)(ir, &live));
        Ok(())
    }

    fn replay(&mut self, _: &Ir, result: T) -> Result<(), Diagnostic> {
        self.results.push(result);
        Ok(())
    }
}

impl<T: Send + 'static> Worker for Edit<'_, T> {
    type Event = T;

    fn run(&mut self, Task { excerpt, log, changed, .. }: Task<'_, T>) -> bool {
        let before = excerpt.ir.revision();
        log.push(self(&mut excerpt.ir, &excerpt.ops));
        changed.resize(excerpt.ops.len(), excerpt.ir.revision() != before);
        true
    }
}

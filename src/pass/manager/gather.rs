//! Finding the passes of a module's pipeline that can run as one nested pipeline instead.

use super::pipeline::Step;
use super::workers::stands_alone;
use crate::definition::Trait;
use crate::ir::{Ir, MIN_SHARED_OPS, Op, Walk};
use crate::threads::Threads;

/// How many of the first `steps` are passes that [can be nested](super::Pass::can_be_nested) in
/// `module` as it is now. None are in a module that is too small for threads. The answer does not
/// depend on the number of threads, so neither can the result.
pub(super) fn num_nestable(steps: &[Step<'_>], ir: &Ir, module: Op) -> usize {
    if ir.num_ops() < MIN_SHARED_OPS {
        return 0;
    }
    let Some(ops) = outer_ops(ir, module) else { return 0 };
    let can_be_nested = |step: &&Step<'_>| match step {
        Step::Pass(pass, _) => ops.iter().all(|&op| pass.can_be_nested(ir, op)),
        Step::Nested(_) => false,
    };
    steps.iter().take_while(can_be_nested).count()
}

/// The threads for this many nested passes. Copying a function to a worker and back costs about as
/// much as one standard pass, so a single pass gains nothing from a second thread.
pub(super) fn threads_for(num_passes: usize, threads: Threads) -> Threads {
    if num_passes == 1 && threads.count() <= 2 { Threads::One } else { threads }
}

/// The ops in `module` that are in no other isolated op. `None` if a pass may have something to do
/// with one of them, as with a constant or with an initializer that is not isolated.
fn outer_ops(ir: &Ir, module: Op) -> Option<Vec<Op>> {
    let (mut ops, mut walk) = (Vec::new(), Walk::ops(module).pre_order().iter(ir));
    walk.next();
    while let Some(op) = walk.next() {
        if op.has_trait(ir, Trait::IsolatedFromAbove) {
            walk.skip_nested();
            if op.parent_op(ir) != Some(module) {
                return None;
            }
        } else if op.num_regions(ir) != 0 && !op.has_trait(ir, Trait::SymbolTable) {
            return None;
        }
        if !stands_alone(op, ir) || op.is_removable(ir) {
            return None;
        }
        ops.push(op);
    }
    Some(ops)
}

//! Verifying the ops of a module's block on several threads.
//!
//! The block is one without an order of execution, so no check of an op relies on the checks of
//! another. Each worker starts from a copy of the open regions. The first error in program order is
//! the one that a single thread would have found.

use super::CheckResult;
use super::symbols::SharedUsers;
use super::walk::{CheckedSoFar, Verifier};
use crate::ir::{Ir, Op, SplitBlock};
use crate::threads::Threads;

/// The block in `root` whose ops are to be verified in parallel, if there is one.
pub(super) fn split(ir: &Ir, root: Op, threads: Threads) -> Option<SplitBlock> {
    SplitBlock::find(ir, root, threads, |block| {
        block.parent_region(ir).is_some_and(|region| !region.is_ordered(ir))
    })
}

impl Verifier<'_> {
    /// Checks all ops of the current block, which is that of `split`.
    pub(super) fn check_in_parallel(&mut self, split: &SplitBlock) -> CheckResult {
        let (ir, root, extent, regions) = (self.ir, self.root, self.extent, &self.regions);
        let mut users = SharedUsers::new(ir, root, split);
        split.batches().run(
            || Some(CheckedSoFar::inside(regions.clone())),
            |state, parts| {
                // After an error the state is unusable, and the worker's later batches do not matter.
                let Some(mut checked) = state.take() else { return Ok(Vec::new()) };
                let verifier = Verifier::new(ir, root, extent, &mut checked);
                let deferred = verifier.run_on_siblings(split.ops(ir, parts))?;
                *state = Some(checked);
                Ok(deferred)
            },
            |deferred| deferred.map(|deferred| users.add_batch(deferred)),
        )?;
        self.symbols.add_shared(users);
        Ok(())
    }
}

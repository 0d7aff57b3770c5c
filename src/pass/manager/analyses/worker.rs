//! How a pass that runs on a worker's copy reads the rest of the program.

use std::any::TypeId;

use super::{Analyses, Key, Scope};
use crate::analysis::DataLayout;
use crate::ir::{Ir, Op, SparseSet};
use crate::pass::manager::workers::Shared;
use crate::threads::Threads;

/// What the cache of a worker knows beside its analyses.
pub(super) struct WorkerState {
    original: Shared,
    /// The analyses of the original.
    analyses: Analyses,
    /// The worker's copy of the op whose children are being edited.
    parent: Op,
    /// The worker's ops that only stand for those of the original.
    outline: SparseSet<Op>,
    has_read_outline: bool,
}

impl Analyses {
    /// The threads that the running pass may use for its own work: those of its
    /// [manager](crate::pass::PassManager::threads), or one if it already runs on a worker.
    pub fn threads(&self) -> Threads {
        self.threads
    }

    /// Calls `read` with the op around `op`, the `Ir` that has it, and the analyses of that `Ir`.
    /// This is how a pass on a [worker](crate::pass::Pass::for_worker) reads the whole module, of
    /// which its own `Ir` has only a part. On one thread, `read` simply gets `ir` and this cache.
    ///
    /// Handles from `read` are not valid in `ir`, but types, attributes and names are. The ops that
    /// the pipeline runs on, `op` included, may be in their state from before or after it. Other
    /// workers' results wait while `read` runs, so keep it short, and use no threads in it.
    ///
    /// ```
    /// use ixir::analysis::SymbolTable;
    /// use ixir::context::Identifier;
    /// use ixir::pass::{self, PassManager};
    /// use ixir::prelude::*;
    /// use ixir::threads::Threads;
    ///
    /// let mark = pass::from_fn("mark", |ir, function, analyses| {
    ///     let has_main = analyses.read_parent(ir, function, |ir, module, analyses| {
    ///         let name = Identifier::new(ir, "main");
    ///         analyses.get::<SymbolTable>(ir, module).lookup(ir, name).is_some()
    ///     });
    ///     ir.set_attribute(function, "demo.in_program", Attribute::bool(ir, has_main));
    ///     Ok(())
    /// });
    /// let mut manager = PassManager::new("builtin.module");
    /// manager.threads(Threads::Pool).nest("func.func").add(mark.on_workers());
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("func.func @main() { return }")?;
    /// manager.run(&mut ir, module)?;
    /// assert!(module.display(&ir).to_string().contains("demo.in_program = true"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    ///
    /// # Panics
    /// If `op` is in no other op.
    #[doc(alias = "getCachedParentAnalysis")]
    #[track_caller]
    pub fn read_parent<R>(
        &mut self,
        ir: &Ir,
        op: Op,
        read: impl FnOnce(&Ir, Op, &mut Analyses) -> R,
    ) -> R {
        let parent = op.parent_op(ir).expect("the op is in no other op");
        self.add_dependencies(&[Scope::Everything]);
        match &mut self.worker {
            Some(worker) if worker.parent == parent => {
                let original = worker.original.read();
                read(&original.ir, original.parent, &mut worker.analyses)
            }
            _ => read(ir, parent, self),
        }
    }

    pub(in crate::pass::manager) fn with_threads(threads: Threads) -> Self {
        Self { threads, ..Self::new() }
    }

    pub(in crate::pass::manager) fn for_worker(
        original: Shared,
        parent: Op,
        outline: SparseSet<Op>,
    ) -> Self {
        let analyses = Self::new();
        let state = WorkerState { original, analyses, parent, outline, has_read_outline: false };
        Self { worker: Some(Box::new(state)), ..Self::new() }
    }

    /// Whether an analysis has been asked for that needs more than the worker's `Ir` has.
    pub(in crate::pass::manager) fn has_read_outline(&self) -> bool {
        self.worker.as_ref().is_some_and(|worker| worker.has_read_outline)
    }
}

impl WorkerState {
    pub(super) fn note_request(&mut self, (ty, op): Key) {
        // The data layout reads only the ops around its own, which the outline has.
        self.has_read_outline |= self.outline.contains(&op) && ty != TypeId::of::<DataLayout>();
    }
}

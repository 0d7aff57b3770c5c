//! Passes, and the manager that runs them.
//!
//! A [`Pipeline`] lists passes, and nests other pipelines by op name. A [`PassManager`] runs a
//! pipeline, and verifies the IR after each pass that changed it. A [`PassRegistry`] parses a
//! pipeline from text.
//!
//! ```
//! use ixir::pass::{self, PassManager};
//!
//! let ctx = ixir::context::Context::new(ixir::dialects::registry());
//! let mut ir = ixir::ir::Ir::new(&ctx);
//! let module = ir.parse("module @a {} module @b {}")?;
//!
//! let mut manager = PassManager::new("builtin.module");
//! manager.nest("builtin.module").add(pass::from_fn("erase", |ir, op, _| {
//!     ir.erase_op(op);
//!     Ok(())
//! }));
//! manager.run(&mut ir, module)?;
//! assert_eq!(ir.num_ops(), 1);
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```
//!
//! # Writing a pass
//!
//! The standard passes use only the public API, so their source shows how to write a fast one.
//!
//! | To | Use |
//! |---|---|
//! | Share results with other passes | [`Analyses`], [`Pass::preserves`] |
//! | Run on several functions at once | [`Pass::for_worker`], [`Analyses::read_parent`], [`edit_in_batches`] |
//! | Read many ops quickly | [`OpView`](crate::ir::OpView) |
//! | Mark ops, values or blocks, one function after another | [`ScratchSet`](crate::ir::ScratchSet), [`ScratchMap`](crate::ir::ScratchMap) |
//! | Look up an equivalent op that dominates this one | [`Equivalence`](crate::analysis::Equivalence), [`ScopedTable`](crate::ir::ScopedTable), [`DominatorTreeBuilder`](crate::analysis::DominatorTreeBuilder) |
//! | Ask what may be erased or moved | [`EffectCache`](crate::analysis::EffectCache), [`SymbolLiveness`](crate::analysis::SymbolLiveness) |
//! | Propagate facts through branches, regions and calls | [`dataflow`](crate::analysis::dataflow) |
//! | Clean up afterwards | [`DeadCode`](crate::rewrite::DeadCode), [`GreedyDriver`](crate::rewrite::GreedyDriver) |

mod manager;
mod memory_slot;
mod standard;

pub use manager::{
    Analyses, Analysis, FromFn, Instrumentation, OptionInfo, Options, Pass, PassInfo, PassManager,
    PassRegistry, Pipeline, PreservedAnalyses, Report, Reproducer, Site, Statistic,
    edit_in_batches, from_fn,
};
pub use memory_slot::{
    AnyPartUser, AnyPromotableAllocation, AnySlotUser, AnySplittableAllocation, MemorySlot,
    PartUser, PartUses, PromotableAllocation, SlotAccess, SlotPart, SlotUser, SplittableAllocation,
};
pub use standard::{
    Canonicalizer, Cse, Dce, InlineCandidate, Inliner, LoopInvariantCodeMotion, Mem2Reg, PrintIr,
    PrintOpStats, RemoveDeadValues, Sccp, Sroa, Statistics, StripDebugInfo, SymbolDce,
    SymbolPrivatize, Timing, TimingReport, ViewOpGraph,
};

impl PassRegistry {
    /// A registry with the library's passes.
    pub fn standard() -> Self {
        let mut registry = Self::new();
        registry.add("Fold and simplify until nothing changes", Canonicalizer::new);
        registry.add("Merge equivalent ops", Cse::new);
        registry.add("Erase unreachable blocks and unneeded values", Dce::new);
        registry.add("Replace calls by the bodies of their callees", Inliner::new);
        registry.add("Move invariant ops out of loops", LoopInvariantCodeMotion::new);
        registry.add("Replace variables in memory by values", Mem2Reg::new);
        registry.add("Count the ops of each name", PrintOpStats::new);
        registry.add("Erase unneeded values, across regions and calls", RemoveDeadValues::new);
        registry.add("Replace the values that are always one constant", Sccp::new);
        registry.add("Split allocations of aggregates into their parts", Sroa::new);
        registry.add("Make all locations unknown", StripDebugInfo::new);
        registry.add("Erase the symbols that nothing refers to", SymbolDce::new);
        registry.add("Make symbols private", SymbolPrivatize::new);
        registry.add("Draw ops, uses and blocks for Graphviz", ViewOpGraph::new);
        registry
    }
}

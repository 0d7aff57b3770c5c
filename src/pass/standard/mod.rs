//! The passes and instrumentations that come with the library. They depend on traits and interfaces,
//! and on no dialect.
//!
//! They use the public API alone: `tests/public_api.rs` compiles this folder outside the crate.

mod allocations;
mod canonicalize;
mod cse;
mod dce;
mod inline;
mod loop_invariant;
mod mem2reg;
mod op_graph;
mod op_stats;
mod print_ir;
mod remove_dead_values;
mod report;
mod sccp;
mod sroa;
mod statistics;
mod strip_debug_info;
mod symbol_dce;
mod symbol_privatize;
mod timing;

pub use canonicalize::Canonicalizer;
pub use cse::Cse;
pub use dce::Dce;
pub use inline::{InlineCandidate, Inliner};
pub use loop_invariant::LoopInvariantCodeMotion;
pub use mem2reg::Mem2Reg;
pub use op_graph::ViewOpGraph;
pub use op_stats::PrintOpStats;
pub use print_ir::PrintIr;
pub use remove_dead_values::RemoveDeadValues;
pub use sccp::Sccp;
pub use sroa::Sroa;
pub use statistics::Statistics;
pub use strip_debug_info::StripDebugInfo;
pub use symbol_dce::SymbolDce;
pub use symbol_privatize::SymbolPrivatize;
pub use timing::{Timing, TimingReport};

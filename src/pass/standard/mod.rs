//! The passes and instrumentations that come with the library. They depend on traits and interfaces,
//! and on no dialect.

mod canonicalize;
mod cse;
mod dce;
mod op_graph;
mod op_hash;
mod op_stats;
mod print_ir;
mod report;
mod strip_debug_info;
mod symbol_dce;
mod timing;

pub use canonicalize::Canonicalizer;
pub use cse::Cse;
pub use dce::Dce;
pub use op_graph::ViewOpGraph;
pub use op_stats::PrintOpStats;
pub use print_ir::PrintIr;
pub use strip_debug_info::StripDebugInfo;
pub use symbol_dce::SymbolDce;
pub use timing::Timing;

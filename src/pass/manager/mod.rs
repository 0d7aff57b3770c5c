//! The pass infrastructure: the [`Pass`] trait, pipelines, the manager that runs them, and the cache
//! of analyses. Nothing here depends on a particular pass.

mod analyses;
mod gather;
mod instrumentation;
mod option_text;
mod options;
mod parse;
mod pass;
mod pass_manager;
mod pipeline;
mod registry;
mod reproducer;
mod run;
mod workers;

pub use analyses::{Analyses, Analysis, PreservedAnalyses};
pub use instrumentation::{Instrumentation, Site};
pub use options::{OptionInfo, Options};
pub use pass::{FromFn, Pass, Report, Statistic, from_fn};
pub use pass_manager::PassManager;
pub use pipeline::Pipeline;
pub use registry::{PassInfo, PassRegistry};
pub use reproducer::Reproducer;
pub use workers::edit_in_batches;

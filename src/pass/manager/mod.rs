//! The pass infrastructure: the [`Pass`] trait, pipelines, the manager that runs them, and the cache
//! of analyses. Nothing here depends on a particular pass.

mod analyses;
mod instrumentation;
mod options;
mod parse;
mod pass;
mod pipeline;
mod registry;
mod run;

pub use analyses::{Analyses, Analysis, PreservedAnalyses};
pub use instrumentation::{Instrumentation, Site};
pub use options::{OptionInfo, Options};
pub use pass::{FromFn, Pass, from_fn};
pub use pipeline::Pipeline;
pub use registry::{PassInfo, PassRegistry};
pub use run::PassManager;

//! Lowerings from one dialect to another, written against the public API alone.
//!
//! Each is a [pass](crate::pass::Pass), and can be called as a function too.

pub mod reconcile_casts;
mod rollback_option;
pub mod scf_to_cf;
#[cfg(feature = "llvm")]
pub mod to_llvm;

use crate::pass::PassRegistry;

/// Adds the lowerings to the passes that a pipeline can name.
///
/// # Panics
/// If one of their names is taken.
#[doc(alias = "registerConversionPasses")]
#[track_caller]
pub fn register(passes: &mut PassRegistry) {
    passes.add("Turn structured control flow into branches", scf_to_cf::ScfToCf::new);
    #[cfg(feature = "llvm")]
    passes.add("Lower to the llvm dialect", to_llvm::ToLlvm::new);
    passes.add("Remove the casts that cancel out", reconcile_casts::ReconcileCasts::new);
}

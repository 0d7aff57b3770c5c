//! The names of `ixir.ir._core`, whose stubs are in `ixir/ir/_core.pyi`.

/// Contexts, diagnostics, scopes and passes.
#[pyo3::pymodule(submodule, gil_used = true, module = "ixir.ir")]
pub(crate) mod _core {
    #[pymodule_export]
    use crate::{
        classes::InsertionPoint,
        diagnostics::{DiagnosticInfo, DiagnosticSeverity},
        errors::MLIRError,
        state::Context,
        transaction::Transaction,
        walk::{WalkOrder, WalkResult},
    };

    use crate::passes;
    use pyo3::prelude::*;

    /// Adds what `ixir.passmanager` needs, and keeps it out of `__all__`.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.setattr("_parse_pipeline", wrap_pyfunction!(passes::parse_pipeline, module)?)?;
        module.setattr("_run_pipeline", wrap_pyfunction!(passes::run_pipeline, module)?)
    }
}

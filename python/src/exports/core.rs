//! The names of `ixir.ir._core`, whose stubs are in `ixir/ir/_core.pyi`.

/// Contexts, diagnostics, scopes and passes.
#[pyo3::pymodule(submodule, gil_used = true, module = "ixir.ir")]
pub(crate) mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        classes::InsertionPoint,
        diagnostics::{Diagnostic, DiagnosticInfo, DiagnosticSeverity},
        dialect_info::{
            Dialect, DialectDescriptor, DialectRegistry, Dialects, get_dialect_registry,
        },
        errors::MLIRError,
        handlers::DiagnosticHandler,
        state::Context,
        transaction::Transaction,
        walk::{WalkOrder, WalkResult},
    };
    use crate::{passes, stack};

    /// Adds what `ixir.passmanager` and `ixir.rewrite` need, and keeps it out of `__all__`.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let functions = [
            wrap_pyfunction!(passes::fold_greedily, module)?,
            wrap_pyfunction!(passes::nested_ops, module)?,
            wrap_pyfunction!(passes::parse_pipeline, module)?,
            wrap_pyfunction!(passes::registered_passes, module)?,
            wrap_pyfunction!(stack::check, module)?,
        ];
        for function in functions {
            module.setattr(function.getattr("__name__")?.extract::<String>()?, &function)?;
        }
        module.setattr("_PipelineRun", module.py().get_type::<passes::PipelineRun>())
    }
}

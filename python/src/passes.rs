//! The native half of `ixir.passmanager`.
//!
//! A pipeline cannot go from one thread to another, so Python keeps its text.

use ixir::pass::{PassManager, PassRegistry, Pipeline};
use pyo3::prelude::*;

use crate::classes::Operation;
use crate::diagnostics::mlir_error;
use crate::errors::value_error;
use crate::operation::verify;
use crate::scope;
use crate::state::Context;

/// Checks a pipeline, and returns its context and its text with all options spelled out.
#[pyfunction]
pub(crate) fn parse_pipeline<'py>(
    py: Python<'py>,
    text: &str,
    context: Option<Bound<'py, Context>>,
) -> PyResult<(Bound<'py, Context>, String)> {
    let context = scope::context(py, context)?;
    let text = parse(context.get(), text)?.to_string();
    Ok((context, text))
}

/// Verifies an op, and runs a pipeline on it.
#[pyfunction]
pub(crate) fn run_pipeline(
    text: &str,
    context: &Bound<'_, Context>,
    operation: &Operation,
) -> PyResult<()> {
    Context::check_same(context, &operation.0.context, "operation")?;
    let mut manager = PassManager::from(parse(context.get(), text)?);
    let (mut state, op) = operation.0.lock(context.py())?;
    state.sweep();
    let outcome = verify(&mut state, op).and_then(|()| state.run_passes(|ir| manager.run(ir, op)));
    drop(state);
    outcome.map_err(|error| mlir_error(context, "Failure while executing pass pipeline", error))
}

fn parse(context: &Context, text: &str) -> PyResult<Pipeline<'static>> {
    let mut passes = PassRegistry::standard();
    ixir::lower::register(&mut passes);
    passes.parse(&context.interner, text).map_err(value_error)
}

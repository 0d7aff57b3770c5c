//! The native half of `ixir.passmanager`.
//!
//! A pipeline cannot go from one thread to another, so Python keeps its text.

use foldhash::HashSet;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op, Walk};
use ixir::pass::{PassManager, PassRegistry, Pipeline};
use pyo3::prelude::*;

use crate::context::Context;
use crate::errors::{failed, refused};
use crate::operation::{Operation, verify};
use crate::scope;
use crate::state::users_of_parts;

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
    let outcome = verify(&state, op)
        .and_then(|()| check_no_outside_users(&state, op))
        .and_then(|()| state.run_passes(|ir| manager.run(ir, op)));
    drop(state);
    outcome.map_err(|error| failed(context, "Failure while executing pass pipeline", error))
}

fn parse(context: &Context, text: &str) -> PyResult<Pipeline<'static>> {
    PassRegistry::standard().parse(&context.interner, text).map_err(refused)
}

/// A pass takes it that it may erase a region whole. The verifier does not see a use from outside,
/// as by the clone of a nested op.
fn check_no_outside_users(ir: &Ir, root: Op) -> Result<(), Diagnostic> {
    let inside: HashSet<Op> = Walk::ops(root).iter(ir).collect();
    let mut users = Walk::ops(root).iter(ir).flat_map(|op| {
        users_of_parts(ir, op).skip(if op == root { root.users(ir).count() } else { 0 })
    });
    match users.find(|user| !inside.contains(user)) {
        Some(user) => Err(user.op_error(
            ir,
            "is outside the op that the passes run on, but uses something inside it",
        )),
        None => Ok(()),
    }
}

//! Walks whose callback is Python code, which may edit the IR or raise.

use ixir::ir::{Ir, Op, Step, Walk};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;

use crate::classes::Operation;
use crate::state::{Context, Held, Locked};

/// Whether a walk visits an op before or after the ops in it.
#[pyclass(
    frozen,
    eq,
    hash,
    from_py_object,
    rename_all = "SCREAMING_SNAKE_CASE",
    module = "ixir.ir"
)]
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum WalkOrder {
    PreOrder,
    PostOrder,
}

/// What a callback returns: continue, stop, or skip the ops nested in this one.
#[pyclass(frozen, eq, hash, rename_all = "UPPERCASE", module = "ixir.ir")]
#[derive(PartialEq, Hash)]
pub(crate) enum WalkResult {
    Advance,
    Interrupt,
    Skip,
}

pub(crate) fn walk(root: &Held<Op>, callback: &Bound<'_, PyAny>, order: WalkOrder) -> PyResult<()> {
    crate::stack::check()?;
    let (mut state, op) = root.lock(callback.py())?;
    let (context, mut ir) = (state.context(), state.begin_walk()?);
    drop(state);
    let walk = match order {
        WalkOrder::PreOrder => Walk::ops(op).pre_order(),
        WalkOrder::PostOrder => Walk::ops(op),
    };
    let outcome = ir.walk(walk, |ir, op| {
        visit(context, ir, op, callback).unwrap_or_else(|error| Step::Interrupt(Err(error)))
    });
    Locked::new(context)?.end_walk(ir);
    outcome.unwrap_or(Ok(()))
}

/// All Python code, finalisers included, runs between the two swaps.
fn visit(
    context: &Bound<'_, Context>,
    ir: &mut Ir,
    op: Op,
    callback: &Bound<'_, PyAny>,
) -> PyResult<Step<PyResult<()>>> {
    let mut state = Locked::new(context)?;
    state.swap(ir);
    let (op, depth) = (Operation(Held::new(&mut state, op)), state.transaction_depth());
    drop(state);

    let mut step = callback.call1((op,)).and_then(|answer| to_step(&answer));

    let mut state = Locked::new(context)?;
    if state.transaction_depth() > depth {
        state.roll_back_to(depth);
        step = step.and(Err(PyRuntimeError::new_err(
            "a walk's callback left a transaction open, which was rolled back",
        )));
    }
    state.swap(ir);
    step
}

fn to_step(answer: &Bound<'_, PyAny>) -> PyResult<Step<PyResult<()>>> {
    if answer.is_none() {
        return Ok(Step::Advance);
    }
    match answer.cast_exact::<WalkResult>().map(Bound::get) {
        Ok(WalkResult::Advance) => Ok(Step::Advance),
        Ok(WalkResult::Skip) => Ok(Step::Skip),
        Ok(WalkResult::Interrupt) => Ok(Step::Interrupt(Ok(()))),
        Err(_) => Err(PyTypeError::new_err("a walk's callback must return a WalkResult or None")),
    }
}

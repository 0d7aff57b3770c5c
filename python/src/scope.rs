//! Each thread's stack of `with` blocks, which supplies default arguments.
//!
//! A block inherits the location and insertion point of the one around it, if their contexts agree.

use std::cell::RefCell;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::classes::{InsertionPoint, Location};
use crate::state::Context;

/// The object of a `with` block.
pub(crate) enum Entered {
    Context(Py<Context>),
    Location(Py<Location>),
    Point(Py<InsertionPoint>),
}

struct Frame {
    entered: Py<PyAny>,
    context: Py<Context>,
    location: Option<Py<Location>>,
    point: Option<Py<InsertionPoint>>,
}

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn enter(context: &Bound<'_, Context>, entered: Entered) {
    let py = context.py();
    let inherits = innermost(py, |frame| Some(&frame.context)).is_some_and(|top| top.is(context));
    let mut location = innermost(py, |frame| frame.location.as_ref().filter(|_| inherits));
    let mut point = innermost(py, |frame| frame.point.as_ref().filter(|_| inherits));
    let entered = match entered {
        Entered::Context(new) => new.into_any(),
        Entered::Location(new) => location.insert(new.into_bound(py)).clone().into_any().unbind(),
        Entered::Point(new) => point.insert(new.into_bound(py)).clone().into_any().unbind(),
    };
    let frame = Frame {
        entered,
        context: context.clone().unbind(),
        location: location.map(Bound::unbind),
        point: point.map(Bound::unbind),
    };
    FRAMES.with_borrow_mut(|frames| frames.push(frame));
}

pub(crate) fn exit(object: &Bound<'_, PyAny>) -> PyResult<()> {
    let frame = FRAMES.with_borrow_mut(|frames| frames.pop_if(|top| top.entered.is(object)));
    frame.map(drop).ok_or_else(|| PyRuntimeError::new_err("this is not the innermost `with` block"))
}

/// `given`, or else the current context.
pub(crate) fn context<'py>(
    py: Python<'py>,
    given: Option<Bound<'py, Context>>,
) -> PyResult<Bound<'py, Context>> {
    given.or_else(|| innermost(py, |frame| Some(&frame.context))).ok_or_else(|| {
        PyRuntimeError::new_err("there is no context: pass `context=`, or use `with Context():`")
    })
}

/// `given`, or else the current location.
pub(crate) fn location<'py>(
    py: Python<'py>,
    given: Option<Bound<'py, Location>>,
) -> PyResult<Bound<'py, Location>> {
    given.or_else(|| innermost(py, |frame| frame.location.as_ref())).ok_or_else(|| {
        PyRuntimeError::new_err(
            "there is no location: pass `loc=`, or use `with Location.unknown():`",
        )
    })
}

pub(crate) fn point(py: Python<'_>) -> Option<Bound<'_, InsertionPoint>> {
    innermost(py, |frame| frame.point.as_ref())
}

/// The descriptor behind a class's `current`.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) enum Current {
    Context,
    Location,
    InsertionPoint,
}

#[pymethods]
impl Current {
    fn __get__(
        &self,
        py: Python<'_>,
        _instance: &Bound<'_, PyAny>,
        _owner: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Py<PyAny>> {
        match self {
            Self::Context => context(py, None).ok().into_py_any(py),
            Self::Location => location(py, None).ok().into_py_any(py),
            Self::InsertionPoint => point(py)
                .ok_or_else(|| PyValueError::new_err("there is no current insertion point"))?
                .into_py_any(py),
        }
    }
}

fn innermost<T>(
    py: Python<'_>,
    pick: impl FnOnce(&Frame) -> Option<&Py<T>>,
) -> Option<Bound<'_, T>> {
    FRAMES.with_borrow(|frames| Some(pick(frames.last()?)?.bind(py).clone()))
}

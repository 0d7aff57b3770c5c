//! The class `OpView`, and the choice of a subclass of it for each op.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use ixir::ir::Op;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::classes::Operation;
use crate::stack;
use crate::state::Held;

/// An op with named parts. `ixir.dialects` has a subclass for each kind of op, and once that is
/// imported, the ops of its kind are instances of it. A view is an `Operation` too.
#[pyclass(frozen, subclass, extends = Operation, module = "ixir.ir")]
pub(crate) struct OpView;

impl OpView {
    pub(crate) fn of(op: Held<Op>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Operation(op)).add_subclass(Self)
    }
}

/// An op that converts to an instance of the view class for its name. The state must not be locked.
pub(crate) struct AnyOp(pub(crate) Held<Op>);

impl<'py> IntoPyObject<'py> for AnyOp {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let mut class = None;
        if !classes().is_empty()
            && let Ok(name) = self.0.read(py, Op::name)
        {
            class = view_class(py, name.as_str(&self.0.context.get().interner));
        }
        match class {
            Some(class) => view_as(&class, self.0),
            None => Bound::new(py, OpView::of(self.0)).map(Bound::into_any),
        }
    }
}

/// Makes ops of `view_class.OPERATION_NAME` instances of `view_class`. Returns the class that they
/// had.
#[pyfunction]
pub(crate) fn register_view(view_class: Bound<'_, PyType>) -> PyResult<Option<Py<PyType>>> {
    if !view_class.is_subclass_of::<OpView>()? {
        return Err(PyTypeError::new_err("the class must be a subclass of OpView"));
    }
    let name = operation_name(&view_class)?;
    Ok(classes().insert(name, view_class.unbind()))
}

/// The view class for ops of this name, or `None`.
#[pyfunction]
pub(crate) fn view_class<'py>(py: Python<'py>, name: &str) -> Option<Bound<'py, PyType>> {
    classes().get(name).map(|class| class.bind(py).clone())
}

/// No Python code may run while this is locked.
fn classes() -> MutexGuard<'static, HashMap<String, Py<PyType>>> {
    static CLASSES: LazyLock<Mutex<HashMap<String, Py<PyType>>>> = LazyLock::new(Mutex::default);
    CLASSES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The argument that makes `OpView.__new__` wrap an op, where it would otherwise build one.
#[pyclass]
pub(crate) struct Existing(pub(crate) Option<Held<Op>>);

/// Only a call of `__new__` can make an instance of a class that is written in Python.
pub(crate) fn view_as<'py>(
    class: &Bound<'py, PyType>,
    op: Held<Op>,
) -> PyResult<Bound<'py, PyAny>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = class.py();
    stack::check()?;
    let new =
        NEW.get_or_try_init(py, || py.get_type::<OpView>().getattr("__new__").map(Bound::unbind))?;
    new.bind(py).call1((class, Existing(Some(op))))
}

pub(crate) fn operation_name(class: &Bound<'_, PyType>) -> PyResult<String> {
    class.getattr(intern!(class.py(), "OPERATION_NAME"))?.extract()
}

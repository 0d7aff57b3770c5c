//! The functions with which users give types and attributes classes of their own.

use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::stack;
use crate::subclass::Object;
use crate::type_id::TypeID;

/// Python functions by a key, for the whole process.
pub(crate) struct Functions(PyOnceLock<Py<PyDict>>);

impl Functions {
    pub(crate) const fn new() -> Self {
        Self(PyOnceLock::new())
    }

    /// The function for a key, which is not computed until some function is registered.
    #[inline]
    pub(crate) fn get<'py, K: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        key: impl FnOnce() -> PyResult<K>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.get(py).map_or(Ok(None), |all| all.bind(py).get_item(key()?))
    }
}

static TYPE_CASTERS: Functions = Functions::new();
static VALUE_CASTERS: Functions = Functions::new();

/// A type or attribute, or what the caster for its `typeid` makes of it.
#[inline]
pub(crate) fn cast_type(py: Python<'_>, object: Py<PyAny>) -> Object {
    apply(TYPE_CASTERS.get(py, || object.getattr(py, intern!(py, "typeid")))?, object)
}

/// A value, or what the caster for its type's `typeid` makes of it.
#[inline]
pub(crate) fn cast_value(py: Python<'_>, object: Py<PyAny>) -> Object {
    let id = || object.getattr(py, intern!(py, "type"))?.getattr(py, intern!(py, "typeid"));
    apply(VALUE_CASTERS.get(py, id)?, object)
}

#[inline]
fn apply(caster: Option<Bound<'_, PyAny>>, object: Py<PyAny>) -> Object {
    let Some(caster) = caster else { return Ok(object) };
    stack::check()?;
    Ok(caster.call1((object,))?.unbind())
}

/// A decorator that registers its function.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct Registration {
    pub(crate) functions: &'static Functions,
    pub(crate) key: Py<PyAny>,
    /// Whether the key has a function that is not in `functions`.
    pub(crate) has_builtin: bool,
    pub(crate) replace: bool,
}

#[pymethods]
impl Registration {
    pub(crate) fn __call__<'py>(&self, function: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = function.py();
        let all = self.functions.0.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        if !self.replace && (self.has_builtin || all.contains(&self.key)?) {
            let key = &self.key;
            return Err(PyRuntimeError::new_err(format!(
                "a function is already registered for {key}: pass `replace=True` to replace it"
            )));
        }
        all.set_item(&self.key, &function)?;
        Ok(function)
    }
}

/// A decorator for a function that is given each type or attribute of one `typeid` as it is read
/// or parsed, and returns the object to use for it.
#[pyfunction]
#[pyo3(signature = (typeid, *, replace=false))]
pub(crate) fn register_type_caster(typeid: Py<TypeID>, replace: bool) -> Registration {
    Registration { functions: &TYPE_CASTERS, key: typeid.into_any(), has_builtin: false, replace }
}

/// A decorator for a function that is given each value whose type has one `typeid` as it is read,
/// and returns the object to use for it.
#[pyfunction]
#[pyo3(signature = (typeid, *, replace=false))]
pub(crate) fn register_value_caster(typeid: Py<TypeID>, replace: bool) -> Registration {
    Registration { functions: &VALUE_CASTERS, ..register_type_caster(typeid, replace) }
}
